"""The pages for goals and for exploring."""
