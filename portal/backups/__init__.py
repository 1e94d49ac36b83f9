"""Writes and restores one archive of the database, the uploads and the keys."""
