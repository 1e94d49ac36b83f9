"""Courses, their lessons and members, their teachers' decisions, and who sees what."""
