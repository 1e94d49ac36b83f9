"""A small school that works offline: real lessons and links, and simulated people."""
