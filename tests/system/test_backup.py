import json
import shutil

from tests.system.installation import Installation

SEARCHING = "from portal.catalogue.search_index import ids_with_prefix"


def test_a_backup_of_the_serving_demo_restores_whole(demo, installation, tmp_path):
    """On the other stack, this is the move from SQLite to PostgreSQL."""
    archive, again = tmp_path / "demo.zip", tmp_path / "again.zip"
    source = Installation(demo.folder)
    source.output("backup", archive)
    assert "has data" in source.run("restore", archive).stderr
    installation.output("restore", archive)
    installation.output("backup", again)

    def contents(path):
        shutil.unpack_archive(path, folder := path.with_suffix(""))
        files = (file for file in folder.rglob("*") if file.is_file())
        changed = ("core.job", "catalogue.word", "curation.run")
        return {
            file.relative_to(folder): list(map(json.loads, file.read_text().splitlines()))
            if file.suffix == ".jsonl"
            else file.read_bytes()
            for file in files
            if file.stem not in changed
        }

    assert contents(again) == contents(archive)
    installation.output("create_user", "after-restoring")
    assert installation.value("len(ids_with_prefix('title', ['abacus']))", SEARCHING) == 1


def test_a_restore_that_is_killed_stops_other_commands_until_it_is_run_again(
    installation, tmp_path
):
    (tmp_path / "source").mkdir()
    (source := Installation(tmp_path / "source")).fill()
    source.output("backup", archive := tmp_path / "all.zip")
    # Its empty snapshot has a higher id than any job in the backup.
    installation.output("migrate")
    installation.value("Job.objects.create(pk=99, name='rebuild').pk")
    installation.output("rebuild")
    die = f"""import os; from portal.backups import restoring
restoring.index_objects = lambda objects: os.kill(os.getpid(), 9)
restoring.restore({str(archive)!r})"""
    assert installation.run("shell", "-v0", "-c", die).returncode == -9
    assert "A restore did not finish" in installation.run("rebuild").stderr
    installation.output("restore", archive)
    installation.output("rebuild")
    assert "\ny,1,b," in installation.output("recommend", "--all")
    assert installation.value("len(ids_with_prefix('title', ['sets']))", SEARCHING) == 1
