"""Reads XML as producers really write it, without regard to namespaces or letter case."""

import re
from collections.abc import Iterator
from html.entities import name2codepoint
from typing import Any

from django.utils.translation import gettext as _
from lxml import etree

from portal.catalogue.formats.fields import CONTROLS
from portal.core.errors import UserError
from portal.core.report import Report
from portal.core.text import decoded

MAX_MEGABYTES = 100

Element = etree._Element

_OPTIONS: dict[str, Any] = {
    "recover": True,
    "resolve_entities": "internal",
    "remove_comments": True,
    "remove_pis": True,
}
_DECLARATION = re.compile(r"<\?xml\s[^>]{0,200}\?>")
_REFERENCE = re.compile(
    r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(#x[0-9a-fA-F]{1,6};|#\d{1,7};|[\w.:-]{1,50};)?", re.S
)


def parse_xml(data: bytes | str, place: str, report: Report) -> Element:
    """Parses a document, or raises UserError unless it is whole.

    No entity is fetched from outside.
    """
    text = data if isinstance(data, str) else decoded(data) or ""
    text = _REFERENCE.sub(_mended, _DECLARATION.sub("", text, count=1))
    text, dropped = CONTROLS.subn("", text)
    if dropped:
        report.warn(place, "characters that XML does not allow were dropped")
    # Only a recovering parser reads faulty namespaces, so every other fault is looked for below.
    parser = etree.XMLParser(**_OPTIONS)
    try:
        root = etree.fromstring(text.encode(), parser)
    except etree.XMLSyntaxError:
        root = None
    for fault in parser.error_log:
        if fault.domain_name != "NAMESPACE" and fault.level_name != "WARNING":
            cause = fault.message.strip().splitlines()[0]
            problem = _("%(file)s is not valid XML: %(cause)s (line %(line)d).")
            raise UserError(problem % {"file": place, "cause": cause, "line": fault.line})
    if root is None:
        raise UserError(f"{place} is not valid XML: it is empty.")
    return root


def _mended(match: re.Match[str]) -> str:
    """Escapes a bare ampersand, numbers HTML's entities, and spells out a forbidden character."""
    reference = (match[1] or "")[:-1]
    if reference.startswith("#"):
        code = int(reference[2:], 16) if reference[1] == "x" else int(reference[1:])
        return "\0" if code > 0x10FFFF or CONTROLS.match(chr(code)) else match[0]
    if reference in name2codepoint:
        return f"&#{name2codepoint[reference]};"
    return "&amp;" if match[0] == "&" else match[0]


def name_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2].rpartition(":")[2].lower()


def attribute(element: Element, name: str) -> str:
    found = (
        value for key, value in element.items() if re.split("[}:]", str(key))[-1].lower() == name
    )
    return str(next(found, ""))


def find(element: Element, path: str) -> list[Element]:
    """Returns the elements at a path such as `general/title`. A step may give choices, as `a|b`."""
    found = [element]
    for step in path.split("/"):
        names = step.split("|")
        found = [child for parent in found for child in parent if name_of(child) in names]
    return found


def outermost(element: Element, *names: str) -> Iterator[Element]:
    if name_of(element) in names:
        yield element
    else:
        for child in element:
            yield from outermost(child, *names)


def text_of(element: Element) -> str:
    return "".join(map(str, element.itertext())).strip()


def first_text(element: Element, path: str) -> str:
    return next(filter(None, map(text_of, find(element, path))), "")


def source_of(element: Element) -> str:
    return etree.tostring(element, encoding="unicode", with_tail=False)
