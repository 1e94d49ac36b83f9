"""Reads a Common Cartridge as a course: its modules, and their pages, links, files and quizzes."""

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import unquote
from zipfile import ZipInfo

from bs4 import BeautifulSoup
from django.utils.translation import gettext as _
from markdownify import MarkdownConverter

from portal.catalogue.formats import fields
from portal.catalogue.formats.packages import FILE_BASE, Archive, default_outline, files_of, inside
from portal.catalogue.formats.qti import Choice, read_questions
from portal.catalogue.formats.tidying import plain_text
from portal.catalogue.formats.withheld import Withheld
from portal.catalogue.formats.xml import (
    Element,
    attribute,
    find,
    first_text,
    outermost,
    parse_xml,
)
from portal.core.errors import UserError
from portal.core.report import Report, quoted
from portal.core.tables.reader import MAX_CELL_CHARACTERS

MOST_ITEMS = 2000
PAGES = (".html", ".htm", ".xhtml")


@dataclass
class Item:
    """One thing in a module: a quiz, a file, or an object's `values`."""

    key: str
    """Identifies the thing, and is the same in each module that lists it."""
    title: str
    values: dict[str, Any] = field(default_factory=dict)
    file: ZipInfo | None = None
    questions: list[Choice] = field(default_factory=list)
    withheld: str = ""
    """Why students must not see it, if they must not."""
    is_attachment: bool = False
    """True for a file that a page links to."""


class Cartridge:
    def __init__(self, archive: Archive, report: Report) -> None:
        self.archive, self.report, manifest = archive, report, archive.manifest
        self.resources = {
            attribute(r, "identifier"): r for r in find(manifest, "resources/resource")
        }
        self.outline = default_outline(manifest)
        if max(len(self.resources), len(list(manifest.iter("{*}item")))) > MOST_ITEMS:
            raise UserError(_("A cartridge has at most %(most)d items.") % {"most": MOST_ITEMS})
        self.title, self.description = (
            plain_text(first_text(manifest, f"metadata/lom/general/{name}/string|langstring"))
            for name in ("title", "description")
        )
        self.withheld = Withheld(self.resources, self._xml)

    def modules(self) -> list[tuple[str, list[Item]]]:
        """Returns each module's title and items.

        In a cartridge without modules, everything forms one.
        """
        tops = [] if self.outline is None else find(self.outline, "item")
        if len(tops) == 1 and not attribute(tops[0], "identifierref") and not _title(tops[0]):
            tops = find(tops[0], "item")
        if tops:
            modules = [(_title(top), list(self._listed(top))) for top in tops]
            items = [item for _title, own in modules for item in own]
            # A link from a page does not open a file that the modules withhold.
            _withhold_like(items, [item for item in items if not item.is_attachment])
            return modules
        loose = [item for resource in self.resources.values() for item in self._items(resource, "")]
        # A file that only withheld pages link to is part of them.
        _withhold_like(loose, [item for item in loose if item.is_attachment])
        return [(self.title, loose)]

    def _listed(self, entry: Element, withheld: str = "") -> Iterator[Item]:
        withheld = withheld or self.withheld.entry(attribute(entry, "identifier"))
        if reference := attribute(entry, "identifierref"):
            resource = self.resources.get(reference)
            if resource is None:
                self._skip(_title(entry), _("the cartridge lacks its file"))
            for item in () if resource is None else self._items(resource, _title(entry)):
                item.withheld = item.withheld or withheld
                yield item
        for child in find(entry, "item"):
            yield from self._listed(child, withheld)

    def _items(self, resource: Element, title: str) -> list[Item]:
        names, href = files_of(resource), attribute(resource, "href")
        name = next((name for name in names if self.archive.member(name)), "")
        first = (names[:1] or [""])[0]
        is_settings = first.startswith("course_settings/") or first.endswith("/assessment_meta.xml")
        if is_settings and not title:
            return []
        try:
            items = self._read(attribute(resource, "type").lower(), name, title, href)
            withheld = self.withheld.resource(resource) or self.withheld.file(name)
        except (ValueError, UserError) as error:
            self._skip(title or name, str(error))
            return []
        for item in items:
            item.withheld = item.withheld or withheld
        return items

    def _read(self, kind: str, name: str, title: str, href: str) -> list[Item]:
        if href.startswith(("http://", "https://")):
            return [Item(href, title or href, {"url": fields.web_address(href)})]
        if "basiclti" in kind:
            raise ValueError(_("Ergo does not launch external tools"))
        if not name:
            raise ValueError(_("the cartridge lacks its file"))
        if name.lower().endswith(PAGES):
            return self._page(name, title, self.archive.read(name) or b"")
        if not kind.startswith(("imswl", "imsdt", "imsqti", "assignment")):
            return [self._file(name, title)]
        root = self._xml(name)
        assert root is not None
        title = title or first_text(root, "title")
        if kind.startswith("imsqti"):
            return [self._quiz(name, title, root, is_bank="question-bank" in kind)]
        if kind.startswith("imswl"):
            address = next((attribute(link, "href") for link in find(root, "url")), "")
            return [Item(name, title, {"url": fields.web_address(address or "?")})]
        return self._page(name, title, first_text(root, "text"))

    def _file(self, name: str, title: str) -> Item:
        title, file = title or posixpath.basename(name), self.archive.member(name)
        # The archive finds a file in any letter case, so its key has just one.
        return Item(name.lower(), title, file=file, withheld=self.withheld.file(name))

    def _quiz(self, name: str, title: str, root: Element, *, is_bank: bool) -> Item:
        title = title or next((attribute(a, "title") for a in outermost(root, "assessment")), name)
        questions = [] if is_bank else read_questions(root)
        if not any(questions):
            raise ValueError(_("it has no multiple-choice question"))
        if None in questions:
            cause = _("questions that are not multiple choice, or need a picture, were left out")
            self.report.warn(quoted(title), cause)
        return Item(name, title, questions=[question for question in questions if question])

    def _page(self, name: str, title: str, html: str | bytes) -> list[Item]:
        """Returns an item for the page, and then for each file that it shows or links to."""
        if len(html) > MAX_CELL_CHARACTERS:
            raise ValueError(_("the page is over 1 MB"))
        page = BeautifulSoup(html, "lxml")
        title = title or (page.title.text if page.title else posixpath.basename(name))
        withheld = self.withheld.page(page)
        attached = self._detach_files(page, posixpath.dirname(name))
        try:
            text = MarkdownConverter(heading_style="ATX").convert_soup(
                page.body or page.new_tag("p")
            )
        except RecursionError:
            raise ValueError(_("the page is nested too deeply")) from None
        values = {"text": fields.paragraphs(text), "format": "text/markdown"}
        if not values["text"] and not attached:
            raise ValueError(_("the page is empty"))
        items = [*[Item(name, title, values)] * bool(values["text"]), *attached]
        for item in items:
            item.withheld = item.withheld or withheld
        return items

    def _detach_files(self, page: BeautifulSoup, folder: str) -> list[Item]:
        """Returns items for the cartridge's files that a page uses.

        The page keeps only links to the web, and words where those files were.
        """
        attached = []
        for tag in page.select("a[href], img, iframe, video, audio, source, embed"):
            address = str(tag.get("href") or tag.get("src") or "")
            label = str(tag.get("alt") or tag.get("title") or tag.get_text()).strip()
            if address.startswith(("http://", "https://")):
                if tag.name != "a":
                    tag.name, tag.attrs, tag.string = "a", {"href": address}, label or address
                continue
            bases = (
                ("web_resources", "", folder) if FILE_BASE.match(unquote(address)) else (folder,)
            )
            path = FILE_BASE.sub("", unquote(address)).partition("#")[0]
            names = filter(None, (inside(posixpath.join(base, path)) for base in bases if path))
            name = next((name for name in names if self.archive.member(name)), "")
            if name and not name.lower().endswith(PAGES):
                attached.append(replace(self._file(name, label), is_attachment=True))
            tag.name, tag.attrs = "span", {}
            if not tag.contents:
                tag.string = label
        return attached

    def _xml(self, name: str) -> Element | None:
        data = self.archive.read(name)
        return None if data is None else parse_xml(data, quoted(name), self.report)

    def _skip(self, title: str, cause: str) -> None:
        self.report.refuse(quoted(title), cause)


def _withhold_like(items: list[Item], deciding: list[Item]) -> None:
    """Withholds each thing that is among the `deciding` items, and is withheld in all of them."""
    shown = {item.key for item in deciding if not item.withheld}
    causes = {item.key: item.withheld for item in deciding if item.key not in shown}
    for item in items:
        item.withheld = item.withheld or causes.get(item.key, "")


def _title(entry: Element) -> str:
    return fields.line(plain_text(first_text(entry, "title")))
