"""The tables that agents precompute and evidence reads. Each is empty by default."""
