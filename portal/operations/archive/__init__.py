"""A backup: one zip file of every table, every upload and the secret key, for either database."""
