"""The pages where students open objects, react to them, and correct their history."""
