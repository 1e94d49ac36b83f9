import pytest

from tests.system.installation import OBJECTS, Installation
from tests.system.wire import ROOT

CONNECTION = "from django.db import connection"
FILES = f"import sys; sys.path.append({str(ROOT)!r}); from tests import builders, files"


def elsewhere(installation, **environment):
    wrong = {"ERGO_HOME": str(installation.folder / "wrong"), **environment}
    return Installation(installation.folder, **installation.environment | wrong)


def refusal(installation, *arguments):
    finished = installation.run(*arguments)
    assert (finished.returncode, finished.stdout) == (1, "")
    (line,) = finished.stderr.splitlines()
    return line


@pytest.mark.parametrize(
    "command",
    [
        "backup all.zip",
        "export_objects",
        "recommend --all",
        "evaluate",
        "create_token ana",
        "reset_password ana",
        "import_activity log.csv",
    ],
)
def test_a_command_that_needs_data_creates_no_home(tmp_path, command):
    assert "Check ERGO_HOME" in refusal(Installation(tmp_path), *command.split())
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("command", ["--help", "serve --help", "check", "recommend", "bakup"])
def test_help_and_a_mistyped_command_create_no_home(tmp_path, command):
    Installation(tmp_path).run(*command.split())
    assert list(tmp_path.iterdir()) == []


def test_a_dry_run_works_without_creating_a_home(tmp_path, table):
    path = table(OBJECTS)
    assert "3 new" in Installation(tmp_path).output("import_objects", path.name, "--dry-run")
    assert list(tmp_path.iterdir()) == [path]


def test_no_wrong_home_replaces_a_good_backup(installation, tmp_path):
    installation.fill()
    installation.value("builders.add_object('talk', file=files.stored(b'sound')).pk", FILES)
    for _ in range(2):
        installation.output("backup", archive := tmp_path / "all.zip")
    good, wrong = archive.read_bytes(), elsewhere(installation)
    assert "There is no portal" in refusal(wrong, "backup", archive)
    assert not (tmp_path / "wrong").exists()
    wrong.output("rebuild", "--processes", "1")
    shares_database = bool(installation.environment["DATABASE_URL"])
    assert ("uploads" if shares_database else "is empty") in refusal(wrong, "backup", archive)
    wrong.output("create_user", "by-accident")
    assert "another portal" in refusal(wrong, "backup", archive, "--without-uploads")
    assert archive.read_bytes() == good


@pytest.mark.parametrize("installation", ["servers"], indirect=True)
def test_reading_leaves_an_empty_postgresql_database_empty(installation):
    Installation(installation.folder).fill()
    assert "Check DATABASE_URL" in refusal(installation, "export_objects")
    assert installation.value("connection.introspection.table_names()", CONNECTION) == []
