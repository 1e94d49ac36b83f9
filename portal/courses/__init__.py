"""Courses, their lessons, quizzes and members, and what their teachers decide."""
