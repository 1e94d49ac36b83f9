"""People, their roles, signing in, API tokens, and detecting their devices."""
