"""Renders a PDF's pages as pictures, since most phones' browsers cannot show a PDF in a page."""

import io
from collections.abc import Iterator
from contextlib import closing, contextmanager
from threading import Lock
from typing import Any, NamedTuple

import pypdfium2

MOST_PAGES = 1000
PIXELS_WIDE = 1100
MOST_PIXELS_HIGH = 4000
UNREADABLE = (pypdfium2.PdfiumError, OSError)

# PDFium must never run on two threads at once, even for different files.
_turn = Lock()


class PageSize(NamedTuple):
    width: int
    height: int


@contextmanager
def _opened(path: str) -> Iterator[Any]:
    with _turn, closing(pypdfium2.PdfDocument(path)) as document:
        yield document


def page_sizes(path: str) -> list[PageSize]:
    """Returns the size of each page, or [] if the file is damaged, locked or too long to show."""
    try:
        with _opened(path) as document:
            pages = range(len(document) * (len(document) <= MOST_PAGES))
            return [PageSize(*map(round, document.get_page_size(page))) for page in pages]
    except UNREADABLE:
        return []


def page_picture(path: str, number: int) -> bytes | None:
    """Renders one page as WebP. Pages count from 1."""
    picture = io.BytesIO()
    try:
        with _opened(path) as document, closing(document[number - 1]) as page:
            width, height = page.get_size()
            scale = min(PIXELS_WIDE / width, MOST_PIXELS_HIGH / height)
            with closing(page.render(scale)) as bitmap:
                image = bitmap.to_pil().copy()
    except UNREADABLE:
        return None
    image.save(picture, "WEBP", quality=70, method=2)
    return picture.getvalue()
