"""Reads objects from a spreadsheet, one to a row."""

from collections.abc import Iterator
from functools import lru_cache, partial
from pathlib import Path

import orjson

from portal.catalogue.formats import fields
from portal.catalogue.formats.building import FIELDS, Builder, Field, Placed
from portal.core.report import Report
from portal.core.tables.dates import Dates, Order
from portal.core.tables.reader import MissingColumnError, read_table
from portal.core.text import folded

# Besides each field's own name, and best first.
SYNONYMS = {
    "identifier": "id, identificador, object id, código, code, uuid",
    "title": "título, name, nombre",
    "description": "descripción, summary, abstract, resumen",
    "url": "link, enlace, location, address, dirección, vínculo",
    "subjects": "subject, materias, materia, temas, tema, asignatura, topics, topic, categories, "
    "category, categorías, categoría, discipline",
    "keywords": "keyword, palabras clave, tags, etiquetas",
    "language": "idioma, lengua, lang",
    "format": "formato, file format, mime type, media type",
    "types": "type, tipo, learning resource type, resource type, tipo de recurso",
    "difficulty": "dificultad, level, nivel, proficiency level",
    "duration": "duración, length, duration seconds",
    "learning_time": "typical learning time, tiempo de aprendizaje",
    "size": "tamaño, bytes, file size, size bytes",
    "cost": "coste, costo, price, precio",
    "date": "fecha, publication date, published, updated, year, año",
    "ages": "age, age range, typical age range, edades, edad",
    "authors": "author, autores, autor, creator, creators",
    "publisher": "editorial, editor",
    "licence": "license, licencia, rights, derechos",
    "requires": "prerequisites, requiere, requisitos, prerrequisitos",
    "coverage": "cobertura, ámbito, period, época",
    "structure": "estructura",
    "aggregation_level": "nivel de agregación",
    "status": "estado",
    "interactivity_type": "interactivity, tipo de interactividad, interactividad",
    "interactivity_level": "nivel de interactividad",
    "semantic_density": "densidad semántica",
    "end_users": "end user, intended end user role, destinatario, target group",
    "contexts": "context, contexto",
    "quality": "calidad",
    "visibility": "visibilidad",
    "text": "texto, markdown",
}
HEADINGS = {name: SYNONYMS.get(name, name).split(", ") for name in FIELDS}
FIRST_OF_SEVERAL = ("url", "language", "format", "difficulty")
REPETITIVE = ("subjects", "language", "format", "types", "difficulty", "duration", "cost", "date")
NAMES = ("name", "nombre")
OBJECT_SIGNS = ("url", "format", "duration", "keywords", "licence")


def read_objects(path: Path, order: Order | None, report: Report) -> Iterator[Placed]:
    """Yields a record for each row.

    Raises UserError before the first if the file is unreadable or ambiguous.
    """
    table = read_table(path, HEADINGS, ["title"], report)
    _, headings, positions = table.headings
    # A list of people has a Name column too, and must never be published as objects.
    if folded(headings[positions["title"]]) in NAMES and positions.keys().isdisjoint(OBJECT_SIGNS):
        raise MissingColumnError(path, ["title"])
    written_dates = (row.get("date", "") for _, row in table.rows(Report()))
    parsers = FIELDS | {"date": Field(Dates.for_column(written_dates, str(path), order).day, None)}
    for name in REPETITIVE:
        parsers[name] = parsers[name]._replace(parse=lru_cache(10_000)(parsers[name].parse))
    for number, row in table.rows(report):
        builder = Builder(report, partial(table.place, number), is_strict=True, fields=parsers)
        written = {name: _values(name, text) for name, text in row.items()}
        filled = {headings[positions[name]]: text for name, text in row.items() if text}
        yield from builder.build(written, orjson.dumps(filled).decode())


def _values(name: str, text: str) -> list[str]:
    if FIELDS[name].is_list:
        return fields.split(text)
    return text.split(" * ") if name in FIRST_OF_SEVERAL else [text]
