import psutil
import pytest

from tests.system.installation import Installation, eventually


def test_the_worker_rebuilds_and_sigterm_stops_everything(installation):
    installation.fill()
    token = installation.output("create_token", "y")
    with installation.serving("serve") as server, server.client(token) as client:
        listed = eventually(lambda: client.get("/api/v1/recommendations/").json()["results"])
        assert listed[0]["object"]["title"] == "Graphs"
        # Only the scheduler's sweep can tell the worker of a job that sent no message.
        job = "from portal.core.jobs import *; print(enqueue(REBUILD).pk)"
        job_id = installation.output("shell", "--no-imports", "-c", job)
        state = f"from portal.core.models import *; print(Job.objects.get(pk={job_id}).state)"
        eventually(lambda: installation.output("shell", "--no-imports", "-c", state) == "done")

        port = server.address.rstrip("/").rpartition(":")[2]
        assert "Address already in use" in installation.run("serve", "--port", port).stderr
        family = psutil.Process(server.process.pid).children(recursive=True)
        assert len(family) >= 5
        server.process.terminate()
        assert server.process.wait(30) == 0
        _, alive = psutil.wait_procs(family, timeout=30)
        assert [process for process in alive if process.status() != "zombie"] == []


def test_a_rebuild_in_several_processes_needs_no_server(installation):
    installation.fill()
    assert "3 objects, 2 students and 3 events" in installation.output(
        "rebuild", "--processes", "3"
    )
    assert "\ny,1,b," in installation.output("recommend", "--all")


def test_several_first_starts_at_once_all_migrate(installation):
    starts = [installation.start("create_user", f"user-{number}") for number in range(3)]
    assert [start.communicate()[1] for start in starts] == [""] * 3
    assert [start.returncode for start in starts] == [0] * 3


@pytest.mark.parametrize(
    ("arguments", "environment", "message"),
    [
        (["import_objects", "missing.csv"], {}, "Cannot read missing.csv"),
        (["recommend", "--student", "nobody"], {}, "There is no portal in"),
        (["recommend", "--all", "--limit", "0"], {}, "must be from 1 to 100"),
        (["rebuild"], {"DATABASE_URL": "mysql://db"}, "DATABASE_URL must begin with postgresql://"),
        (["rebuild"], {"ERGO_HOME": "/dev/null/home"}, "ERGO_HOME cannot be"),
        (["rebuild"], {"ERGO_TIME_ZONE": "Atlantis"}, "ERGO_TIME_ZONE is 'Atlantis'"),
    ],
)
def test_a_mistake_is_one_line_and_a_failing_status(tmp_path, arguments, environment, message):
    finished = Installation(tmp_path, **environment).run(*arguments)
    assert finished.returncode != 0
    assert finished.stdout == ""
    (line,) = finished.stderr.splitlines()
    assert message in line


def test_the_deployment_checks_are_clean_behind_https(tmp_path):
    installation = Installation(tmp_path, ERGO_URL="https://ergo.test")
    assert "no issues" in installation.output("check", "--deploy", "--fail-level", "WARNING")


def test_output_is_utf8_whatever_the_locale(tmp_path, table):
    installation = Installation(tmp_path, LC_ALL="C", PYTHONCOERCECLOCALE="0", PYTHONUTF8="0")
    installation.output("import_objects", table("title\nÁbaco\n"))
    assert "Ábaco" in installation.output("export_objects")
