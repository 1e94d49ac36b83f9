"""Admins' pages."""
