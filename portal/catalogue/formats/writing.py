"""Writes records as JSON lines, CSV or LOM, each of which the readers take back whole."""

import csv
import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TextIO

from lxml import etree

from portal.catalogue.formats import fields
from portal.catalogue.formats.building import FIELDS
from portal.catalogue.formats.lom import EXTENSIONS, PATHS
from portal.catalogue.formats.xml import Element
from portal.core.text import spreadsheet_safe

LOM = "http://ltsc.ieee.org/xsd/LOM"
ERGO = "urn:ergo:metadata"
_STRINGS = {"title", "description", "keywords", "coverage", "version", "ages", "licence"}
_BARE = {"language", "format", "size", "url"}

Exported = Mapping[str, Any]
"""An object's value for every field, with subjects as written paths."""


def _texts(value: object) -> list[str]:
    return [
        str(item)
        for item in (value if isinstance(value, list) else [value])
        if item not in (None, "")
    ]


def write_json_lines(records: Iterable[Exported], out: TextIO) -> None:
    for record in records:
        out.write(json.dumps(record, ensure_ascii=False, default=str) + "\n")


def write_csv(records: Iterable[Exported], out: TextIO) -> None:
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(["id" if name == "identifier" else name for name in FIELDS])
    for record in records:
        cells = (
            (fields.joined if field.is_list else "".join)(_texts(record[name]))
            for name, field in FIELDS.items()
        )
        writer.writerow(map(spreadsheet_safe, cells))


def write_lom(records: Iterable[Exported], out: TextIO) -> None:
    out.write('<?xml version="1.0" encoding="UTF-8"?>\n<records>\n')
    for record in records:
        out.write(etree.tostring(_lom(record), encoding="unicode", pretty_print=True))
    out.write("</records>\n")


def _add(parent: Element, path: str, text: str | None = None, namespace: str = LOM) -> Element:
    for name in path.split("/"):
        parent = etree.SubElement(parent, f"{{{namespace}}}{name}")
    parent.text = text
    return parent


def _add_term(parent: Element, name: str, term: str) -> None:
    element = _add(parent, name)
    _add(element, "source", "LOMv1.0")
    _add(element, "value", term)


def _add_identifier(parent: Element, catalogue: str, entry: str) -> None:
    element = _add(parent, "identifier")
    _add(element, "catalog", catalogue)
    _add(element, "entry", entry)


def _lom(record: Exported) -> Element:
    lom = etree.Element(f"{{{LOM}}}lom", nsmap={None: LOM, "ergo": ERGO})  # type: ignore[dict-item]
    names = dict.fromkeys(path.partition("/")[0] for path in PATHS.values())
    categories = {name: _add(lom, name) for name in names}
    _add_identifier(categories["general"], record["repository"], record["identifier"])
    for field, path in PATHS.items():
        category, name = path.split("/")
        for text in _texts(record[field]):
            if field in _STRINGS:
                _add(categories[category], f"{name}/string", text)
            elif field in _BARE:
                _add(categories[category], name, text)
            elif field in ("duration", "learning_time"):
                _add(categories[category], f"{name}/duration", f"PT{text}S")
            else:
                _add_term(categories[category], name, text)
    _add_contributions(categories["lifeCycle"], record)
    for identifier in record["requires"]:
        relation = _add(lom, "relation")
        _add_term(relation, "kind", "requires")
        _add_identifier(_add(relation, "resource"), record["repository"], identifier)
    for subject in record["subjects"]:
        classification = _add(lom, "classification")
        _add_term(classification, "purpose", "discipline")
        taxa = _add(classification, "taxonPath")
        for name in fields.subject_path(subject):
            _add(taxa, "taxon/entry/string", name)
    extension = _add(lom, "ergo", namespace=ERGO)
    for name in EXTENSIONS:
        _add(extension, name, "".join(_texts(record[name])), ERGO)
    return lom


def _add_contributions(life_cycle: Element, record: Exported) -> None:
    for role, names, dates in (
        ("author", record["authors"], []),
        ("publisher", record["publisher"], record["date"]),
    ):
        if names or dates:
            contribution = _add(life_cycle, "contribute")
            _add_term(contribution, "role", role)
            for name in _texts(names):
                escaped = name.replace(",", "\\,").replace(";", "\\;")
                _add(contribution, "entity", f"BEGIN:VCARD\nVERSION:3.0\nFN:{escaped}\nEND:VCARD")
            for date in _texts(dates):
                _add(contribution, "date/dateTime", date)


WRITERS: dict[str, Callable[[Iterable[Exported], TextIO], None]] = {
    "jsonl": write_json_lines,
    "csv": write_csv,
    "lom": write_lom,
}
