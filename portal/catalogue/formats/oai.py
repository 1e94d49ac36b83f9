"""Reads OAI-PMH responses, and any other XML that holds records."""

from collections.abc import Iterator

from portal.catalogue.formats import fields
from portal.catalogue.formats.building import Placed, builder_at
from portal.catalogue.formats.dublin_core import is_dublin_core, read_dublin_core
from portal.catalogue.formats.lom import is_lom, read_lom
from portal.catalogue.formats.xml import Element, attribute, find, first_text, name_of, source_of
from portal.core.errors import UserError
from portal.core.report import Report, quoted


def described(element: Element) -> Iterator[tuple[Element, dict[str, list[str]]]]:
    """Yields each outermost LOM or Dublin Core record, and its values."""
    if is_lom(element):
        yield element, read_lom(element)
    elif is_dublin_core(element):
        yield element, read_dublin_core(element)
    else:
        for child in element:
            yield from described(child)


def oai_error(root: Element) -> tuple[str, str]:
    """Returns a response's error code and message, which are empty if there is no error."""
    errors = find(root, "error")
    return (
        (attribute(errors[0], "code") or "error", first_text(root, "error")) if errors else ("", "")
    )


def listed(root: Element) -> dict[str, Element]:
    """Returns a response's records, by identifier."""
    records = find(root, "listrecords|getrecord/record")
    return {
        fields.line(first_text(r, "header/identifier")) or f"#{at}": r
        for at, r in enumerate(records, 1)
    }


def read_response(root: Element, place: str, report: Report) -> Iterator[Placed]:
    for identifier, record in listed(root).items():
        at = f"{place}, record {quoted(identifier)}"
        if any(
            attribute(header, "status").lower() == "deleted" for header in find(record, "header")
        ):
            yield at, {"identifier": identifier, "is_withdrawn": True}
        elif found := [one for metadata in find(record, "metadata") for one in described(metadata)]:
            element, written = found[0]
            if first_text(record, "header/identifier"):
                written["identifier"] = [identifier]
            written.pop("repository", None)
            yield from builder_at(at, report).build(written, source_of(element))
        else:
            report.refuse(at, "it holds neither LOM nor Dublin Core")


def read_document(root: Element, place: str, report: Report) -> Iterator[Placed]:
    """Yields a document's records. If it holds none, raises UserError that says what it is."""
    if name_of(root) == "oai-pmh":
        if not listed(root):
            code, verb = oai_error(root)[0], name_of(root[-1]) if len(root) else "nothing"
            what = f"error, {code}" if code else f"answer to {verb.title()}"
            raise UserError(f"{place} holds no record: it is an OAI-PMH {what}.")
        yield from read_response(root, place, report)
        return
    records = list(described(root))
    if not records:
        raise UserError(f"{place} holds no record of LOM or Dublin Core.")
    for number, (element, written) in enumerate(records, start=1):
        at = f"{place}, record {number}" if len(records) > 1 else place
        yield from builder_at(at, report).build(written, source_of(element))
