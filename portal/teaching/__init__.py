"""What teachers do: build courses, keep a class, judge suggestions and follow progress."""
