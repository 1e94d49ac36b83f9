"""Courses, their lessons and members, and what their teachers approve or reject."""
