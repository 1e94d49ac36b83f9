import json
import shutil

from tests.system.installation import Installation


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
    searching = "from portal.catalogue.index import holding"
    assert installation.value("len(holding('title', ['abacus']))", searching) == 1
