"""Learning objects, the repositories that hold them, and the subjects that they are about."""
