"""Builds the tables and learns the weights. Only workers import this: it loads scikit-learn."""
