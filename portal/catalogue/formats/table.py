"""Objects from a spreadsheet, one to a row."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, cast

from portal.catalogue import vocabularies
from portal.catalogue.formats import fields
from portal.catalogue.record import Record
from portal.core.report import Report, quoted
from portal.core.tables import values
from portal.core.tables.dates import Dates, Order
from portal.core.tables.reader import CellError, MissingColumnError, read_table
from portal.core.text import folded


class Column(NamedTuple):
    headings: str
    """Besides the field's own name, separated by commas, best first."""
    text: Callable[[str], object] | None = None
    number: Callable[[str], object] | None = None
    term: Callable[[str], str | None] | None = None
    terms: Callable[[str], str | None] | None = None


COLUMNS = {
    "identifier": Column("id, identificador, object id, código, code, uuid", fields.identifier),
    "title": Column("título, name, nombre", fields.title),
    "description": Column("descripción, summary, abstract, resumen", fields.paragraphs),
    "url": Column("link, enlace, location, address, dirección, vínculo", fields.web_address),
    "subjects": Column(
        "subject, materias, materia, temas, tema, asignatura, topics, topic, categories, category, "
        "categorías, categoría, discipline",
        fields.subject_paths,
    ),
    "keywords": Column("keyword, palabras clave, tags, etiquetas", fields.several),
    "language": Column("idioma, lengua, lang", term=vocabularies.language_tag),
    "format": Column("formato, file format, mime type", term=fields.media_type),
    "types": Column(
        "type, tipo, learning resource type, resource type, tipo de recurso",
        terms=vocabularies.RESOURCE_TYPE.term,
    ),
    "difficulty": Column("dificultad, level, nivel", term=vocabularies.DIFFICULTY.term),
    "duration": Column("duración, length, duration seconds", number=values.seconds),
    "learning_time": Column("typical learning time, tiempo de aprendizaje", number=values.seconds),
    "size": Column("tamaño, bytes, file size, size bytes", number=values.size),
    "cost": Column("coste, costo, price, precio", term=fields.cost),
    "date": Column("fecha, publication date, published, updated, year, año"),
    "ages": Column("age, age range, typical age range, edades, edad", fields.line),
    "authors": Column("author, autores, autor, creator, creators", fields.several),
    "publisher": Column("editorial, editor", fields.line),
    "licence": Column("license, licencia, rights, derechos", fields.line),
    "requires": Column("prerequisites, requiere, requisitos, prerrequisitos", fields.identifiers),
    "coverage": Column("cobertura, ámbito, period, época", fields.line),
    "version": Column("", fields.line),
    "structure": Column("estructura", term=vocabularies.STRUCTURE.term),
    "aggregation_level": Column("nivel de agregación", term=vocabularies.AGGREGATION.term),
    "status": Column("estado", term=vocabularies.STATUS.term),
    "interactivity_type": Column(
        "interactivity, tipo de interactividad, interactividad",
        term=vocabularies.INTERACTIVITY.term,
    ),
    "interactivity_level": Column("nivel de interactividad", term=vocabularies.DEGREE.term),
    "semantic_density": Column("densidad semántica", term=vocabularies.DEGREE.term),
    "end_users": Column(
        "end user, intended end user role, destinatario", terms=vocabularies.END_USER.term
    ),
    "contexts": Column("context, contexto", terms=vocabularies.CONTEXT.term),
    "quality": Column("calidad", number=values.share),
    "visibility": Column("visibilidad", fields.visibility),
    "text": Column("texto, markdown", fields.paragraphs),
}
HEADINGS = {
    name: [heading for heading in column.headings.split(", ") if heading]
    for name, column in COLUMNS.items()
}
NAMES = ("name", "nombre")
OBJECT_SIGNS = ("url", "format", "duration", "keywords", "licence")


class ObjectTable:
    """Raises UserError on opening if the file is unreadable or ambiguous."""

    def __init__(self, path: Path, order: Order | None, report: Report) -> None:
        self.report = report
        self.table = read_table(path, HEADINGS, ["title"], report)
        _, written, positions = self.table.headings
        # A list of people has a Name column too, and must never be published as objects.
        if folded(written[positions["title"]]) in NAMES and positions.keys().isdisjoint(
            OBJECT_SIGNS
        ):
            raise MissingColumnError(path, ["title"])
        written_dates = (row.get("date", "") for _, row in self.table.rows(Report()))
        self.dates = Dates.for_column(written_dates, str(path), order)

    def records(self) -> Iterator[tuple[str, Record]]:
        """Each good row, with its place. Bad rows go to the report."""
        for number, row in self.table.rows(self.report):
            try:
                yield self.table.place(number), self._record(number, row)
            except CellError as error:
                self.report.refuse(self.table.place(number, error.column), str(error))

    def _record(self, number: int, row: dict[str, str]) -> Record:
        record: dict[str, object] = {}
        for name, text in row.items():
            try:
                record[name] = self._value(number, name, text)
            except ValueError as error:
                raise CellError(name, str(error)) from None
        if not record["title"]:
            raise CellError("title", "every object needs a title")
        if not record.get("identifier"):
            stand_in = "url" if record.get("url") else "title"
            try:
                record["identifier"] = fields.identifier(str(record[stand_in]))
            except ValueError as error:
                raise CellError(stand_in, f"{error}, so the row needs an id") from None
        return cast(Record, record)

    def _value(self, number: int, name: str, text: str) -> object:
        column = COLUMNS[name]
        if name not in ("identifier", "title") and values.is_blank(text):
            text = ""
        if column.text:
            return column.text(text)
        if column.term:
            return text and self._term(number, name, column.term, fields.line(text))
        if column.terms:
            return [self._term(number, name, column.terms, word) for word in fields.several(text)]
        return (column.number or self.dates.day)(text) if text else None

    def _term(self, number: int, name: str, lookup: Callable[[str], str | None], text: str) -> str:
        term = lookup(text)
        if term is None:
            cause = f"{quoted(text)} is not a known value; it is kept, and counts as unknown"
            self.report.warn(self.table.place(number, name), cause)
        return term or text
