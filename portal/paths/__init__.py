"""Goals, the paths that lead to them, and explorations of the knowledge graph."""
