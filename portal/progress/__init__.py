"""How far a student, or a whole class, has got through a course."""
