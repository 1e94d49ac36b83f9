"""Paths to a goal, and explorations of the knowledge graph."""
