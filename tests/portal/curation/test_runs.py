"""Uploads and harvests: confirming, renaming meanwhile, and saying when they fail."""

import pytest
from django.core.management import CommandError
from django.db import connection

from portal.catalogue import saving
from portal.catalogue.models import LearningObject, Repository
from portal.curation.models import Run
from tests.builders import ergo, work
from tests.files import upload
from tests.server import Answer, Source, page, record, serving


@pytest.fixture
def repository(db):
    return Repository.objects.create(name="Local")


def preview(admin, repository, rows):
    run = admin.post(repository.get_absolute_url(), {"file": upload("a.csv", rows)})["Location"]
    work()
    return run


def confirm(admin, run):
    following = admin.post(f"{run}confirm/")["Location"]
    work()
    return following


def test_an_old_dry_run_shows_what_it_would_overwrite_before_it_does(admin, repository, table):
    old = preview(admin, repository, "id,title\na,Old\n")
    ergo("import_objects", table("id,title\na,Newer\n"))
    fresh = confirm(admin, old)
    assert LearningObject.objects.get().title == "Newer"
    assert "changed after the preview" in admin.get(fresh).text
    confirm(admin, fresh)
    assert LearningObject.objects.get().title == "Old"


def test_a_change_to_other_objects_leaves_a_dry_run_good(admin, repository, table):
    ergo("import_objects", table("id,title\na,Old\n"))
    run = preview(admin, repository, "id,title\na,Mended\n")
    ergo("import_objects", table("id,title\nb,Other\n"))
    confirm(admin, run)
    assert LearningObject.objects.get(identifier="a").title == "Mended"


def test_confirming_twice_imports_once(admin, repository):
    run = preview(admin, repository, "id,title\na,Sets\n")
    assert confirm(admin, run) == confirm(admin, run)
    assert Run.objects.filter(is_dry=False).count() == 1
    assert "Import it" not in admin.get(run).text


@pytest.mark.django_db(transaction=True)
def test_a_repository_that_is_renamed_during_a_harvest_stays_whole():
    source = Source()
    source.answers = [page(record("a"), token="t"), page(record("b"))]

    def renaming(path, query):
        if "resumptionToken" in query:
            Repository.objects.update(name="Renamed")
            connection.close()
        return source(path, query)

    with serving(renaming) as port:
        ergo("harvest", f"http://127.0.0.1:{port}/oai")
    assert Repository.objects.get().learning_objects.count() == 2


@pytest.mark.parametrize("is_upload", [True, False])
def test_a_repository_that_is_renamed_during_an_import_stays_whole(
    admin, table, monkeypatch, is_upload
):
    rows = "id,title\na,Sets\nb,Graphs\n"
    if is_upload:
        run = preview(admin, Repository.objects.create(name="Local"), rows)
    monkeypatch.setattr(saving, "RECORDS_PER_TRANSACTION", 1)

    def rename():
        if LearningObject.objects.exists():
            Repository.objects.filter(learning_objects__identifier="a").update(name="Renamed")

    write = saving.write_changes
    monkeypatch.setattr(saving, "write_changes", lambda *given: (write(*given), rename()))
    confirm(admin, run) if is_upload else ergo("import_objects", table(rows))
    assert Repository.objects.get().learning_objects.count() == 2


@pytest.mark.parametrize("rows", ["colour\nred\n", "title,size\nSets,big\n"])
def test_a_failed_upload_is_a_failed_job(admin, repository, rows):
    preview(admin, repository, rows)
    assert [job.name for job in admin.get("/manage/jobs/?failed").context["page"]] == ["import"]


def test_a_failed_import_marks_its_repository(admin, repository):
    run = preview(admin, repository, "title\nSets\n")
    Run.objects.get().file.delete(save=False)
    confirm(admin, run)
    assert "Its last import failed" in admin.get("/manage/repositories/").text


def test_a_failed_harvest_shows_in_jobs_and_in_the_list_until_one_succeeds(admin, source):
    source.answers = [page(record("a"), token="t"), Answer("gone", 404)]
    with pytest.raises(CommandError, match="incomplete"):
        ergo("harvest", source.url)
    assert "404" in admin.get("/manage/jobs/?failed").context["page"][0].error
    confirm(admin, preview(admin, Repository.objects.get(), "title\nSets\n"))
    assert "Its last harvest failed" in admin.get("/manage/repositories/").text
    source.answers = [page(record("b"))]
    ergo("harvest", source.url)
    assert "harvest failed" not in admin.get("/manage/repositories/").text
