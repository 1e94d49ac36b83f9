"""Filters for lengths, languages and Markdown."""

from django import template
from django.conf.locale import LANG_INFO
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from markdown_it import MarkdownIt

register = template.Library()
_markdown = MarkdownIt("commonmark", {"html": False}).enable("table")


@register.filter
def markdown(text: str) -> SafeString:
    """Renders Markdown as HTML.

    HTML in the source is escaped, and links to scripts are left as text.
    """
    return SafeString(_markdown.render(text))


@register.filter
def length_of_time(seconds: float) -> str:
    hours, minutes = divmod(max(round(seconds / 60), 1), 60)
    if not hours:
        return _("%(minutes)d min") % {"minutes": minutes}
    if not minutes:
        return _("%(hours)d h") % {"hours": hours}
    return _("%(hours)d h %(minutes)d min") % {"hours": hours, "minutes": minutes}


@register.filter
def name_of_language(tag: str) -> str:
    """Returns a language's name as it is written inside a sentence in the active language."""
    try:
        name = LANG_INFO[tag.partition("-")[0]]["name"]
    except KeyError:
        return tag
    return _(name) if get_language() == "en" else _(name).lower()
