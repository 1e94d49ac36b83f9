"""A Common Cartridge into a draft course."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any

from django.core.files.storage import default_storage
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils.translation import gettext as _

from portal.accounts.models import User
from portal.assessment.questions import MOST_QUESTIONS
from portal.catalogue.formats.cartridge import Cartridge, Item
from portal.catalogue.formats.fields import line, paragraphs
from portal.catalogue.formats.packages import Archive, open_archive
from portal.catalogue.models import LearningObject
from portal.catalogue.visibility import Visibility
from portal.core.errors import UserError
from portal.core.report import Report, quoted
from portal.courses.editing import add_lesson, add_materials, create_course
from portal.courses.models import Course, Lesson
from portal.curation.adding import add_objects, describe_upload

MAX_UNPACKED_BYTES = 2_000_000_000


def import_cartridge(teacher: User, path: Path, report: Report) -> Course:
    """Makes a draft course, whole or not at all. Only its students will see its objects."""
    with open_archive(path, report) as archive, ExitStack() as on_failure:
        if sum(member.file_size for member in archive.zipped.infolist()) > MAX_UNPACKED_BYTES:
            problem = _("%(file)s unpacks to over %(most)s MB.")
            raise UserError(problem % {"file": path, "most": MAX_UNPACKED_BYTES // 10**6})
        cartridge = Cartridge(archive, report)
        modules = cartridge.modules()
        items = [item for _title, own in modules for item in own]
        shown = {item.key for item in items if not item.withheld}
        described = {}
        for key, item in {item.key: item for item in items[::-1] if not item.questions}.items():
            if values := _describe(archive, item, report):
                visibility = Visibility.LESSONS if key in shown else Visibility.TEACHERS
                described[key] = values | {"title": item.title, "visibility": visibility}
                if "file" in values:
                    on_failure.callback(default_storage.delete, values["file"])
        if not described and not any(item.questions for item in items):
            causes = " ".join(f"{cause}." for cause in list(report.lines())[:3])
            raise UserError(f"{_('This file holds nothing that Ergo can import.')} {causes}")
        with transaction.atomic():
            course = create_course(
                teacher,
                title=line(cartridge.title)[:200] or path.stem,
                description=paragraphs(cartridge.description)[:2000],
            )
            keys = [key for key in dict.fromkeys(item.key for item in items) if key in described]
            added = add_objects(teacher, [described[key] for key in keys], course)
            for title, own in modules:
                lesson = add_lesson(course, line(title)[:200] or course.title)
                _fill(lesson, own, dict(zip(keys, added, strict=True)), report)
        on_failure.pop_all()
    kept = (
        item for item in items if item.key in described or 0 < len(item.questions) <= MOST_QUESTIONS
    )
    _report_withheld([item for item in kept if item.key not in shown], report)
    return course


def _describe(archive: Archive, item: Item, report: Report) -> dict[str, Any]:
    if item.file is None:
        return item.values
    with archive.zipped.open(item.file) as content:
        try:
            name = Path(item.file.filename).name
            return describe_upload(UploadedFile(content, name, size=item.file.file_size))
        except UserError:
            cause = _("Ergo shows video, audio, PDF, images and text, and this is none of them")
            report.refuse(quoted(item.title), cause)
            return {}


def _fill(
    lesson: Lesson, items: list[Item], objects: dict[str, LearningObject], report: Report
) -> None:
    add_materials(lesson, [objects[item.key] for item in items if item.key in objects])
    for item in items:
        if len(item.questions) > MOST_QUESTIONS:
            cause = _("A quiz has at most %(most)d questions.") % {"most": MOST_QUESTIONS}
            report.refuse(quoted(item.title), cause)
        elif item.questions:
            questions = [question._asdict() for question in item.questions]
            title, is_hidden = line(item.title)[:200], bool(item.withheld)
            lesson.quizzes.create(title=title, questions=questions, is_hidden=is_hidden)


def _report_withheld(items: list[Item], report: Report) -> None:
    """Warns of each item by name, since the report would list a repeated cause only once."""
    for item in {item.key: item for item in items}.values():
        cause = _("%(title)s: %(cause)s, so only teachers see it until one opens it to students")
        report.warn("", cause % {"cause": item.withheld, "title": quoted(item.title)})
