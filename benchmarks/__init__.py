"""Measurements of accuracy and speed. `docs/` gives each one's command and its figures."""
