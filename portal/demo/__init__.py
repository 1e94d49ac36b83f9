"""A small campus that works offline: real lessons and links, and simulated people."""
