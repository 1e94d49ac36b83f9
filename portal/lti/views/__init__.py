"""A platform's way in, a teacher's way to place an object, and admins' registrations."""
