"""Chooses the reader for a file."""

from collections.abc import Iterable
from pathlib import Path

from portal.catalogue.formats import json_records, oai, packages, table
from portal.catalogue.formats.building import Placed
from portal.catalogue.formats.xml import MAX_MEGABYTES, name_of, outermost, parse_xml
from portal.core.errors import UserError
from portal.core.report import Report
from portal.core.tables import reader
from portal.core.tables.dates import Order
from portal.core.text import decoded

ARCHIVES = (".zip", ".imscc", ".pif")
XML = (".xml", ".lom", ".rdf")
TEXT_READERS = {
    **dict.fromkeys((".json", ".jsonld"), json_records.read_json),
    **dict.fromkeys((".jsonl", ".ndjson"), json_records.read_json_lines),
    **dict.fromkeys((".html", ".htm"), json_records.read_web_page),
}
SUFFIXES = (*reader.SUFFIXES, *ARCHIVES, *XML, *TEXT_READERS, ".ttl")
TAXONOMY = "holds no record: it is a taxonomy, for `ergo import_subjects`"


def read_file(path: Path, dates: Order | None, report: Report) -> Iterable[Placed]:
    """Returns a file's records. Raises UserError, before any, if it is unreadable or holds none."""
    suffix = path.suffix.lower()
    if suffix in ARCHIVES:
        return packages.read_archive(path, report)
    if suffix in TEXT_READERS:
        megabytes = reader.MAX_TEXT_MEGABYTES if suffix == ".jsonl" else MAX_MEGABYTES
        return TEXT_READERS[suffix](
            decoded(reader.read_bytes(path, megabytes)) or "", str(path), report
        )
    if suffix == ".ttl":
        raise UserError(f"{path} {TAXONOMY}.")
    if suffix not in XML:
        return table.read_objects(path, dates, report)
    root = parse_xml(reader.read_bytes(path, MAX_MEGABYTES), str(path), report)
    if name_of(root) == "manifest":
        return packages.read_manifest(root, path, report)
    if name_of(root) == "rdf" and list(outermost(root, "preflabel")):
        raise UserError(f"{path} {TAXONOMY}.")
    return oai.read_document(root, str(path), report)
