"""The Celery agents. Each loads rows, calls the recommender, and stores what it returns."""
