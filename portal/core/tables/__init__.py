"""One reader for every spreadsheet, and parsers for the values that people type in them."""
