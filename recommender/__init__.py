"""The recommender: it takes arrays and returns argued rankings. It knows nothing of Django.

Objects, students and subjects are numbered from 1, and that number is their row in every table.
Here "id" means that number. A snapshot carries maps to the database's ids, for the portal to use.
"""
