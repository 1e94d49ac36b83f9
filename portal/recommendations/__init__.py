"""Recommendations and their justifications, for students, teachers and the API."""
