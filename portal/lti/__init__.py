"""LTI 1.3: launches from Moodle, Canvas and other platforms, and deep links back to them."""
