class UserError(Exception):
    """A mistake that the person can put right. Its message is one clear line."""
