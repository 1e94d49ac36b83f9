"""Measures Ergo, its methods and the paper's hybrids on a portal's own log."""
