"""Searching the library: matching words, facets, and the order of results."""
