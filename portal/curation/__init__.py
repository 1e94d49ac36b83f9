"""Filling and tending the catalogue: harvests, uploads, link checks and tagging."""
