"""Builds a record from the values that a reader found, as they were written."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, cast

from portal.catalogue import vocabularies
from portal.catalogue.formats import fields
from portal.catalogue.record import Record
from portal.catalogue.visibility import Visibility
from portal.core.report import Report, quoted
from portal.core.tables import values
from portal.core.tables.dates import Dates
from portal.core.tables.reader import CellError

MAX_VALUES = 500

Written = Mapping[str, Sequence[str]]
"""Each field's values. A field that holds one takes the first that makes sense."""
Placed = tuple[str, Record]


class Field(NamedTuple):
    parse: Callable[[str], object]
    """Parses a value. It raises ValueError for a bad one, and returns None outside a vocabulary."""
    empty: object = ""
    is_list: bool = False


def _list(parse: Callable[[str], object]) -> Field:
    return Field(parse, is_list=True)


FIELDS = {
    "identifier": Field(fields.identifier),
    "title": Field(fields.title),
    "description": Field(fields.paragraphs),
    "url": Field(fields.web_address),
    "subjects": _list(fields.subject_path),
    "keywords": _list(fields.line),
    "language": Field(vocabularies.language_tag),
    "format": Field(fields.media_type),
    "types": _list(vocabularies.RESOURCE_TYPE.term),
    "difficulty": Field(vocabularies.DIFFICULTY.term),
    "duration": Field(values.seconds, None),
    "learning_time": Field(values.seconds, None),
    "size": Field(values.size, None),
    "cost": Field(fields.cost),
    "date": Field(lambda text: Dates.for_value(text).day(text), None),
    "ages": Field(fields.line),
    "authors": _list(fields.line),
    "publisher": Field(fields.line),
    "licence": Field(fields.line),
    "requires": _list(fields.identifier),
    "coverage": Field(fields.line),
    "version": Field(fields.line),
    "structure": Field(vocabularies.STRUCTURE.term),
    "aggregation_level": Field(vocabularies.AGGREGATION.term),
    "status": Field(vocabularies.STATUS.term),
    "interactivity_type": Field(vocabularies.INTERACTIVITY.term),
    "interactivity_level": Field(vocabularies.DEGREE.term),
    "semantic_density": Field(vocabularies.DEGREE.term),
    "end_users": _list(vocabularies.END_USER.term),
    "contexts": _list(vocabularies.CONTEXT.term),
    "quality": Field(values.share, None),
    "visibility": Field(fields.visibility, Visibility.EVERYONE),
    "text": Field(fields.paragraphs),
    "repository": Field(fields.name),
}
ESSENTIAL = ("identifier", "title", "visibility", "repository")


class Builder(NamedTuple):
    report: Report
    place: Callable[[str], str]
    """Says where a field is in the file, for messages. Given "", it says where the record is."""
    is_strict: bool = False
    """Whether a bad value refuses the record. Nobody here can correct another repository's."""
    fields: Mapping[str, Field] = FIELDS

    def build(self, written: Written, original: str) -> list[Placed]:
        """Returns a list of the one record, or an empty list if it was refused."""
        try:
            record = {name: self._value(name, texts) for name, texts in written.items()}
            if not record.get("title"):
                raise CellError("title", "every object needs a title")
            if not record.get("identifier"):
                fallback = "url" if record.get("url") else "title"
                record["identifier"] = _fallback_identifier(fallback, str(record[fallback]))
        except CellError as error:
            self.report.refuse(self.place(error.column), str(error))
            return []
        return [(self.place(""), cast(Record, record | {"original": fields.paragraphs(original)}))]

    def _value(self, name: str, written: Sequence[str]) -> object:
        field = self.fields[name]
        texts = list(filter(None, map(str.strip, written)))
        if name not in ("identifier", "title") and any(map(values.is_blank, texts)):
            # Among several keywords, "null" is a word and does not stand for none.
            has_words = field.is_list and len(texts) > 1
            texts = [t for t in texts if (has_words and t.isalpha()) or not values.is_blank(t)]
        if not field.is_list:
            return self._first(name, texts) if texts else field.empty
        if len(texts) > MAX_VALUES:
            self._reject(name, f"it has over {MAX_VALUES} values")
        parsed = (self._first(name, [text]) for text in texts[:MAX_VALUES])
        return list(dict.fromkeys(filter(None, parsed)))

    def _first(self, name: str, texts: Sequence[str]) -> object:
        field, problem = self.fields[name], None
        for text in texts:
            try:
                if (value := field.parse(text)) is not None:
                    return value
            except ValueError as error:
                problem = problem or str(error)
        if problem:
            self._reject(name, problem)
            return field.empty
        cause = f"{quoted(texts[0])} is not a known value; it is kept, and counts as unknown"
        self.report.warn(self.place(name), cause)
        return fields.line(texts[0])

    def _reject(self, name: str, problem: str) -> None:
        if self.is_strict or name in ESSENTIAL:
            raise CellError(name, problem)
        self.report.warn(self.place(name), f"{problem}; it is left out")


def _fallback_identifier(name: str, text: str) -> str:
    try:
        return fields.identifier(text)
    except ValueError as error:
        raise CellError(name, f"{error}, so the object needs an id") from None


def builder_at(place: str, report: Report, *, is_strict: bool = False) -> Builder:
    return Builder(report, lambda name: f"{place}, {name}" if name else place, is_strict)
