"""Finds what a cartridge's course kept from students.

The standard marks what is for instructors. Canvas also exports what is unpublished or locked, and
says so only in files of its own.
"""

import posixpath
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from functools import partial

from bs4 import BeautifulSoup
from dateutil.parser import isoparse
from django.utils import timezone
from django.utils.translation import gettext as _

from portal.catalogue.formats.packages import files_of
from portal.catalogue.formats.xml import Element, attribute, find, first_text, text_of
from portal.core.report import quoted

SETTINGS_FILES = ("assessment_meta.xml", "assignment_settings.xml")
OPENING_TIMES = ("unlock_at", "delayed_post_at", "publish_at")
FILES_FOLDER = "web_resources"


class Withheld:
    """Looks up what a cartridge withholds.

    Each method returns the cause, or "" if there is none.
    """

    def __init__(
        self, resources: dict[str, Element], read_xml: Callable[[str], Element | None]
    ) -> None:
        self._resources, self._read_xml = resources, read_xml
        modules = read_xml("course_settings/module_meta.xml")
        self._entries = {
            attribute(part, "identifier"): _cause(partial(first_text, part))
            for part in (() if modules is None else modules.iter("{*}module", "{*}item"))
        }
        self._paths: dict[str, str] = {}
        for one in resources.values():
            # By its path too, since a page that students see may link to it.
            self._withhold(files_of(one)[:1], _audience_cause(one))
        if (files := read_xml("course_settings/files_meta.xml")) is not None:
            for folder in find(files, "folders/folder"):
                path = f"{FILES_FOLDER}/{attribute(folder, 'path').strip('/')}"
                self._withhold([posixpath.normpath(path)], _file_cause(folder))
            for file in find(files, "files/file"):
                if (resource := resources.get(attribute(file, "identifier"))) is not None:
                    self._withhold(files_of(resource), _file_cause(file))

    def _withhold(self, paths: Iterable[str], cause: str) -> None:
        if cause:
            self._paths |= {path.lower(): cause for path in paths}

    def entry(self, identifier: str) -> str:
        """Returns why a module, or an item in one, was withheld."""
        return self._entries.get(identifier, "")

    def file(self, name: str) -> str:
        """Returns why a file was withheld, by its own settings or those of any folder above it."""
        parts = name.lower().split("/")
        paths = ("/".join(parts[:depth]) for depth in range(len(parts), 0, -1))
        return _first(self._paths.get(path, "") for path in paths)

    def resource(self, resource: Element) -> str:
        """Returns why a resource was withheld, by its audience and its own settings."""
        kind, names = attribute(resource, "type").lower(), files_of(resource)
        for dependency in find(resource, "dependency"):
            if (other := self._resources.get(attribute(dependency, "identifierref"))) is not None:
                names += files_of(other)
        # Canvas names a discussion's settings by an id, and may put an assignment's inside it.
        endings = ".xml" if kind.startswith(("imsdt", "assignment")) else SETTINGS_FILES
        roots = (
            self._read_xml(name) for name in dict.fromkeys(names) if name.lower().endswith(endings)
        )
        return _audience_cause(resource) or _first(
            _cause(partial(first_text, part))
            for root in roots
            if root is not None
            for part in (root, *root.iter("{*}assignment"))
        )

    def page(self, page: BeautifulSoup) -> str:
        settings = {str(tag["name"]): str(tag.get("content")) for tag in page.select("meta[name]")}
        return _cause(lambda name: settings.get(name, ""))


def _first(causes: Iterable[str]) -> str:
    return next(filter(None, causes), "")


def _cause(setting: Callable[[str], str]) -> str:
    for written in filter(None, map(setting, OPENING_TIMES)):
        if (moment := _moment(written)) is None:
            return _("its opening time, %(time)s, is unreadable") % {"time": quoted(written)}
        if moment > timezone.now():
            return _("it was closed until %(time)s") % {"time": f"{moment:%Y-%m-%d %H:%M %Z}"}
    if setting("workflow_state") == "unpublished" or setting("available") == "false":
        return _("it was not published")
    return ""


def _audience_cause(resource: Element) -> str:
    roles = {text_of(role).lower() for role in resource.iter("{*}value")}
    is_for_instructors = "instructor" in roles and "learner" not in roles
    if is_for_instructors or attribute(resource, "intendeduse") == "lessonplan":
        return _("it is meant for instructors")
    return ""


def _file_cause(part: Element) -> str:
    setting = partial(first_text, part)
    closing = _moment(setting("lock_at"))
    if "true" in (setting("locked"), setting("hidden")) or (closing and closing < timezone.now()):
        return _("it was locked or hidden")
    return _cause(setting)


def _moment(written: str) -> datetime | None:
    """Parses a time, or returns None. Canvas writes times in UTC, often without saying so."""
    try:
        moment = isoparse(written)
    except (ValueError, OverflowError):
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
