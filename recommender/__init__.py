"""The recommender: arrays in, argued rankings out. It knows nothing of Django or the database.

Objects, students and subjects are positive integers, and an id is its own row in every table.
"""
