"""On records from many producers, where they are at hand."""

import json

import pytest
from django.core.management import CommandError

from portal.catalogue.models import LearningObject
from tests.builders import ergo

pytestmark = [pytest.mark.django_db, pytest.mark.one_database, pytest.mark.long]


def test_each_lom_record_has_the_values_that_it_was_written_with(shared):
    for name, written in json.loads((shared / "formats/lom-as-written.json").read_text()).items():
        outcome = ergo("import_objects", shared / "formats/lom" / name, "--repository", name)
        if written["title"] is None:
            assert "needs a title" in outcome.err
            continue
        obj = LearningObject.objects.get(repository__name=name)
        assert obj.title.split()[0] == written["title"].split()[0], name
        assert obj.url == (written["location"] or ""), name
        assert (obj.duration, obj.learning_time) == (
            written["duration_seconds"],
            written["typical_learning_time_seconds"],
        ), name
        assert len(obj.keywords) >= written["keyword_count"], name


def test_every_file_imports_or_says_why_not_and_exports_whole(shared, table):
    folders = ("catalogues", "formats/oai", "formats/packages", "formats/lrmi", "formats/skos")
    for path in sorted(path for folder in folders for path in (shared / folder).iterdir()):
        try:
            outcome = ergo("import_objects", path, "--repository", path.name)
        except CommandError as error:
            assert "holds no record" in str(error) or "not valid JSON" in str(error)  # noqa: PT017
        else:
            assert outcome.status == 0, outcome.err
    for form, name in (("jsonl", "all.jsonl"), ("csv", "all.csv"), ("lom", "all.xml")):
        outcome = ergo("import_objects", table(ergo("export_objects", "--format", form).out, name))
        assert (
            f"0 new, 0 changed, {LearningObject.objects.count():,} unchanged, 0 refused"
            in outcome.out
        )
