"""The rule language, and how its arguments attack, defeat and reinstate one another."""
