"""People, their roles, their profiles, their devices and their API tokens."""
