"""Turns xAPI statements into events."""
