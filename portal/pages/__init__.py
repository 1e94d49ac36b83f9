"""The pages that join several features: home, a course, a lesson and an object."""
