"""The pages for taking a quiz and for editing one."""
