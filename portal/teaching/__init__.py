"""Teachers' pages: the course editor, class lists, and the queue of suggestions."""
