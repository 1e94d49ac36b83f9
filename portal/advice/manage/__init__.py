"""Admins' pages for the rules and their accuracy."""
