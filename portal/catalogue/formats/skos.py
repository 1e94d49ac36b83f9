"""Reads SKOS taxonomies, in Turtle, N-Triples or RDF/XML."""

from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from rdflib import RDF, SKOS, Graph, Literal, Namespace
from rdflib.term import Node

from portal.catalogue.formats import fields
from portal.catalogue.formats.xml import MAX_MEGABYTES, parse_xml, source_of
from portal.catalogue.models import NAME_LENGTH
from portal.core.errors import UserError
from portal.core.report import Report, quoted
from portal.core.tables.reader import read_bytes
from portal.core.text import decoded

SKOS_XL = Namespace("http://www.w3.org/2008/05/skos-xl#")


class Concept(NamedTuple):
    uri: str
    labels: dict[str, str]
    """The concept's names by language. The language may be blank."""
    synonyms: list[str]
    broader: list[str]


def read_concepts(path: Path, report: Report) -> list[Concept]:
    graph = _graph(path, report)
    nodes = {*graph.subjects(RDF.type, SKOS.Concept), *graph.objects(None, SKOS.hasTopConcept)}
    for link in (SKOS.broader, SKOS.narrower):
        nodes |= set(graph.subjects(link))
    concepts = []
    for node in sorted(nodes, key=str):
        labels = dict(reversed(_labels(graph, node, "prefLabel")))
        if not labels:
            report.refuse(f"{path}, concept {quoted(str(node))}", "it has no preferred label")
            continue
        synonyms = [
            text for kind in ("altLabel", "hiddenLabel") for _, text in _labels(graph, node, kind)
        ]
        broader = {*graph.objects(node, SKOS.broader), *graph.subjects(SKOS.narrower, node)} - {
            node
        }
        concepts.append(
            Concept(str(node), labels, list(dict.fromkeys(synonyms)), sorted(map(str, broader)))
        )
    if not concepts:
        raise UserError(f"{path} holds no SKOS concept.")
    return concepts


def _graph(path: Path, report: Report) -> Graph:
    data = read_bytes(path, MAX_MEGABYTES)
    text = decoded(data) or ""
    is_xml = path.suffix.lower() not in (".ttl", ".nt", ".n3") and text.lstrip().startswith("<")
    if is_xml:
        # Through the guarded parser first, since rdflib's own would expand any entity.
        text = source_of(parse_xml(data, str(path), report))
    base = f"https://taxonomy.invalid/{quote(path.stem)}/"
    try:
        return Graph().parse(data=text, format="xml" if is_xml else "turtle", publicID=base)
    except Exception as error:  # rdflib's parsers raise errors of many unrelated kinds.
        cause = " ".join(str(error).split())[:150]
        raise UserError(
            f"{path} is not valid {'RDF/XML' if is_xml else 'Turtle'}: {cause}"
        ) from None


def _labels(graph: Graph, node: Node, kind: str) -> list[tuple[str, str]]:
    literals = [
        *graph.objects(node, SKOS[kind]),
        *graph.objects(node, SKOS_XL[kind] / SKOS_XL.literalForm),
    ]
    found = (
        ((text.language or "").partition("-")[0].lower(), fields.line(text)[:NAME_LENGTH].strip())
        for text in literals
        if isinstance(text, Literal)
    )
    return sorted(label for label in found if label[1])
