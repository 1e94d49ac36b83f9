"""Admins' and teachers' pages for the catalogue."""
