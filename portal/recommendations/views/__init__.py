"""The pages that hold recommendations."""
