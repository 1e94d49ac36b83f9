"""People, their roles, their profiles and their API tokens."""
