"""Small inline charts. Each is decoration for figures that the page also gives as text."""

from collections.abc import Sequence

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

register = template.Library()

FRAME = (
    '<svg class="{}" viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">{}</svg>'
)


@register.simple_tag
def bar(total: float, done: float, begun: float = 0) -> SafeString:
    """Draws a bar of `done` and then `begun`, as shares of `total`."""
    widths = (("begun", done + begun), ("done", done))
    parts = ((name, f"{100 * value / (total or 1):.1f}") for name, value in widths)
    rectangles = format_html_join("", '<rect class="{}" width="{}" height="100"/>', parts)
    return format_html(FRAME, "bar", rectangles)


@register.simple_tag
def columns(values: Sequence[float], highest: float = 0) -> SafeString:
    step, top = 100 / max(len(values), 1), highest or max(values, default=0) or 1
    heights = (max(100 * value / top, 1.5) for value in values)
    boxes = (
        [f"{number:.1f}" for number in ((at + 0.1) * step, 100 - height, 0.8 * step, height)]
        for at, height in enumerate(heights)
    )
    rectangles = format_html_join("", '<rect x="{}" y="{}" width="{}" height="{}"/>', boxes)
    return format_html(FRAME, "columns", rectangles)
