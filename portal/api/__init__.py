"""The REST API. It reads and writes through the same functions as the pages."""
