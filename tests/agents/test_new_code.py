"""What a rebuild does with the tables and jobs that other code left."""

from pathlib import Path
from zipfile import ZipFile

import pytest
from django.conf import settings

from agents import catching_up
from agents.plans import PLANS
from agents.tasks import refresh
from portal.core.models import Job
from portal.core.runner import run_job, run_to_end
from portal.recommendations import code_version
from portal.recommendations.models import PublishedSnapshot
from portal.recommendations.storage import read_snapshot
from tests.builders import add_object, crowd_opens, listed, rebuild


@pytest.fixture
def upgrade(db, monkeypatch):
    monkeypatch.setattr(catching_up, "FEWEST_EVENTS", 1)
    crowd_opens(3, add_object("sets"), add_object("graphs"))
    rebuild()

    def change_the_source():
        monkeypatch.setattr(code_version, "PACKAGES", ("recommender",))
        code_version.code_version.cache_clear()

    yield change_the_source
    code_version.code_version.cache_clear()


def mode():
    return Job.objects.get(pk=PublishedSnapshot.objects.first().pk).result["mode"]


def test_new_code_serves_the_old_snapshot_and_learns_everything_again(upgrade, student):
    rebuild()
    rebuild()
    assert mode() == "catch_up"
    before = listed(student)
    upgrade()
    assert listed(student) == before != []
    refresh()
    assert Job.objects.filter(name="rebuild", state="queued").exists()
    rebuild()
    assert mode() == "learn"


@pytest.mark.parametrize("result", [None, {"setting": "abc", "Campus": "snapshots/9/drafts/x"}])
def test_a_rebuild_that_other_code_began_gives_way_to_a_new_one(upgrade, result):
    published, begun = PublishedSnapshot.objects.get(), Job.objects.create(name="rebuild")
    run_job(run_job(begun.pk, PLANS)[0], PLANS)
    if result:
        Job.objects.filter(pk=begun.pk).update(result=result)
    upgrade()
    begun.refresh_from_db()
    assert run_to_end(begun, PLANS).state == "done"
    assert PublishedSnapshot.objects.get() == published
    following = run_to_end(Job.objects.get(name="rebuild", state="queued"), PLANS)
    assert PublishedSnapshot.objects.get().pk == following.pk


def test_the_first_releases_snapshot_opens_with_each_id_as_its_own_row():
    with ZipFile(Path(__file__).parents[1] / "system/releases/cf7ea20/sqlite-home.zip") as home:
        names = [name for name in home.namelist() if name.startswith("files/snapshots/")]
        home.extractall(settings.ERGO_HOME, names)
    files = settings.ERGO_HOME / "files"
    index = next(path for path in files.rglob("index.json") if "usage.trails" in path.read_text())
    snapshot = read_snapshot(str(index.parent.relative_to(files)))
    openings = snapshot.usage.first_openings
    assert len(openings.object) > 1
    assert (snapshot.catalogue.object_ids.ids(openings.object) == openings.object).all()
    assert (snapshot.student_ids.ids(openings.student) == openings.student).all()
