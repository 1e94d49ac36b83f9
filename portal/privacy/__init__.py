"""Downloading a person's data, erasing it, and deleting it when it is old."""
