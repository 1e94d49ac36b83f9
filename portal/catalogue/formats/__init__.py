"""Readers that turn a file into records."""
