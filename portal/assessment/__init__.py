"""Quizzes: writing them, taking them, and marking the attempts."""
