"""What students say about themselves: interests, preferences, learning style and devices."""
