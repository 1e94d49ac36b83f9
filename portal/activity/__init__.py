"""The event log, and the interests and preferences that students declare."""
