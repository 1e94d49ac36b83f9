"""The welcome page, and the pages under Profile."""
