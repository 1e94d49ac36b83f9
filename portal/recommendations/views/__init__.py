"""The pages that explain a recommendation, and a student's interests."""
