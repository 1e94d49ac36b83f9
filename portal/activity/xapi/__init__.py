"""xAPI statements as events."""
