"""Gives each teacher's file to its course, and each copy of that course a duplicate of it."""

from typing import Any
from uuid import uuid4

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F, Value
from django.db.models.functions import Replace

RECORDS = ("Position", "Statement", "Bookmark", "Dismissal", "Find", "Goal")


def assign_files(apps: Any, schema_editor: BaseDatabaseSchemaEditor) -> None:
    objects = apps.get_model("catalogue", "LearningObject").objects
    materials = apps.get_model("courses", "Material").objects.select_related("lesson__course")
    added = objects.filter(identifier__startswith="urn:uuid:", owner__isnull=False)
    duplicates: dict[int, dict[int, int]] = {}
    for pk in list(added.order_by("pk").values_list("pk", flat=True)):
        obj = objects.get(pk=pk)
        uses = list(materials.filter(object=obj).order_by("lesson__course_id", "pk"))
        home = next((use.lesson.course for use in uses if _is_own(obj, use.lesson.course)), None)
        if home is None:
            continue
        objects.filter(pk=pk).update(course=home)
        for course in _copies_of(home, uses):
            duplicate = _duplicate(apps, schema_editor, pk, course)
            duplicates.setdefault(course.pk, {})[pk] = duplicate
            _hand_over(apps, course, pk, duplicate)
    for course_id, ids in duplicates.items():
        _link_duplicates(apps, course_id, ids)


def _is_own(obj: Any, course: Any) -> bool:
    is_added_by_admin = obj.owner.role == "admin" and obj.visibility != "everyone"
    return bool(is_added_by_admin or course.teachers.filter(pk=obj.owner_id).exists())


def _copies_of(home: Any, uses: list[Any]) -> list[Any]:
    """Tells a copied course from one whose teacher chose the file, and expects its corrections.

    Copying kept the lesson's title, and the moment at which the file was chosen.
    """
    marks: set[object] = set()
    copies = []
    for use in uses:
        course, own = use.lesson.course, {use.lesson.title, use.seen_at}
        if course == home or marks & own:
            marks |= own
            if course != home and course not in copies:
                copies.append(course)
    return copies


def _save_as_new(row: Any, **changes: Any) -> None:
    for name, value in {"pk": None, **changes}.items():
        setattr(row, name, value)
    row.save(force_insert=True)


def _duplicate(apps: Any, schema_editor: BaseDatabaseSchemaEditor, pk: int, course: Any) -> int:
    objects = apps.get_model("catalogue", "LearningObject").objects
    revisions = apps.get_model("catalogue", "Revision").objects
    revisions.update(number=F("number") + 1)
    obj = objects.get(pk=pk)
    subjects, captions = list(obj.subjects.all()), list(obj.captions.all())
    _save_as_new(
        obj,
        identifier=f"urn:uuid:{uuid4()}",
        course=course,
        copy_of=None,
        revision=revisions.get().number,
        visibility="teachers" if obj.visibility == "teachers" else "lessons",
    )
    obj.subjects.set(subjects)
    for caption in captions:
        _save_as_new(caption, object=obj)
    objects.filter(pk__in=(pk, obj.pk)).update(duplicate_group=obj.duplicate_group or obj.pk)
    schema_editor.execute(
        """INSERT INTO catalogue_search (rowid, title, body)
        SELECT %s, title, body FROM catalogue_search WHERE rowid = %s""",
        [obj.pk, pk],
    )
    return int(obj.pk)


def _hand_over(apps: Any, course: Any, old: int, new: int) -> None:
    """Points the course, and its students' progress, at its duplicate."""
    materials = apps.get_model("courses", "Material").objects.filter(object=old)
    materials.filter(lesson__course=course).update(object=new)
    for decision in course.decisions.filter(object=old):
        if decision.verdict in ("reject", "block"):  # The original may be in the library too.
            _save_as_new(decision, object_id=new)
        else:
            course.decisions.filter(pk=decision.pk).update(object=new)
    course.lessons.update(
        text=Replace("text", Value(f"/objects/{old}/"), Value(f"/objects/{new}/"))
    )
    course.goals.filter(object=old).update(object=new)
    refreshers = apps.get_model("activity", "Refresher").objects
    refreshers.filter(object=old, quiz__lesson__course=course).update(object=new)

    students = course.enrolments.values("student")
    # Someone who also takes a course that keeps the original has their progress in both.
    in_both = students.filter(student__enrolments__course__in=materials.values("lesson__course"))
    for name in RECORDS:
        rows = apps.get_model("activity", name).objects.filter(object=old, student__in=students)
        rows.exclude(student__in=in_both).update(object=new)
        for position in list(rows) if name == "Position" else ():
            _save_as_new(position, object_id=new)
    # Events take new ids, since a rebuild reads old ones again only when some have gone.
    events = apps.get_model("activity", "Event").objects.filter(object=old, student__in=students)
    held, staying = list(events.order_by("pk")), set(in_both.values_list("student", flat=True))
    events.exclude(student__in=in_both).delete()
    for event in held:
        _save_as_new(event, object_id=new, uuid=None if event.student_id in staying else event.uuid)


def _link_duplicates(apps: Any, course_id: int, ids: dict[int, int]) -> None:
    links = apps.get_model("catalogue", "Prerequisite").objects
    pairs = links.filter(object__in=ids).exclude(required=None).values_list("object", "required")
    for pk, required in sorted({(ids[pk], ids.get(need, need)) for pk, need in pairs}):
        links.create(object_id=pk, required_id=required, identifier=str(required), by_teacher=True)
    for goal in apps.get_model("activity", "Goal").objects.filter(course=course_id):
        goal.via = [ids.get(pk, pk) for pk in goal.via]
        goal.save(update_fields=["via"])


class Migration(migrations.Migration):
    dependencies = [("curation", "0003_tag_edits_and_failed_jobs"), ("activity", "0001_initial")]
    operations = [migrations.RunPython(assign_files, migrations.RunPython.noop)]
