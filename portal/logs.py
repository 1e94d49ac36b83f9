"""Formats logs so that they say where a fault lies, and never whose data it met."""

import logging
from traceback import format_tb
from typing import Any

ABOUT_THE_MACHINE = ("OperationalError", "OSError")


class PrivacyFormatter(logging.Formatter):
    """Leaves most exceptions' messages out of the log, since one may quote a row or a cell."""

    def formatException(self, details: Any) -> str:  # noqa: N802
        kind, error, traceback = details
        is_safe = any(parent.__name__ in ABOUT_THE_MACHINE for parent in kind.__mro__)
        cause = f": {getattr(error, 'strerror', None) or error}" if is_safe else ""
        return f"{''.join(format_tb(traceback))}{kind.__name__}{cause}"
