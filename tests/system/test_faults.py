"""Whatever is killed, nothing acknowledged is lost, and the portal catches up by itself."""

import time
from collections import Counter
from contextlib import suppress

import httpx

from portal.core.runner import MAX_ATTEMPTS
from tests.system.faults import family, kill_first, report, reported, survivors
from tests.system.installation import eventually

DIE_IN_A_JOB = """
import os
from portal.core.jobs import *
from portal.core.runner import run_job
job = Job.objects.filter(pk=(Job.objects.first() or enqueue(REBUILD)).pk)
job.update(due_at=timezone.now())
run_job(job.get().pk, {REBUILD: [lambda job: os.kill(os.getpid(), 9)]})
"""
RUN_JOB = """
from agents.plans import PLANS
from portal.core.runner import run_to_end
assert run_to_end(Job.objects.get(pk={}), PLANS).state == "done"
"""


def test_the_portal_serves_and_catches_up_whatever_is_killed(installation, redis):
    installation.fill()
    token, snapshots = installation.output("create_token", "y"), installation.folder / "home/files"
    with installation.serving("serve") as server, server.client(token) as client:

        def health():
            with suppress(httpx.TransportError):
                return client.get("/healthz").json()
            return {}

        eventually(lambda: health()["snapshot_age"] is not None)
        sent = [report(client)]

        if redis:
            redis.kill()
            assert health()["broker"] == "down"
        for file in snapshots.glob("snapshots/*/*/arrays"):
            file.write_bytes(b"damaged")
        kill_first(server, "granian")
        sent.append(report(client))
        assert client.get("/api/v1/home/").status_code == 200

        # A process that dies in a rebuild leaves its job running, with a lease soon to end.
        abandon = (
            "from portal.core.jobs import *; import os; Job.objects.filter(pk=enqueue(REBUILD).pk)"
            ".update(state='running', attempts=1, due_at=timezone.now() + timedelta(seconds=2)); "
            "os.kill(os.getpid(), 9)"
        )
        assert installation.run("shell", "-v0", "-c", abandon).returncode == -9
        kill_first(server, "worker")
        if redis:
            redis.start()
        eventually(lambda: client.get("/api/v1/recommendations/").json()["results"])
        assert list(health().values())[:3] == ["ok"] * 3

        sent.append(report(client))
        everyone = family(server)
        server.process.kill()
        assert not survivors(everyone)
    assert reported(installation) == Counter(sent)


def test_a_job_killed_midway_is_taken_up_within_a_minute(installation, redis):
    installation.fill()
    assert installation.run("shell", "-v0", "-c", DIE_IN_A_JOB).returncode == -9
    killed_at = time.monotonic()
    with installation.serving("serve"):
        eventually(lambda: installation.value("Job.objects.first().state") == "done")
    assert time.monotonic() - killed_at < 60


def test_a_job_that_keeps_killing_its_process_stops_with_the_cause(installation):
    installation.output("create_user", "someone")
    runs = [installation.run("shell", "-v0", "-c", DIE_IN_A_JOB) for _ in range(MAX_ATTEMPTS + 1)]
    assert [run.returncode for run in runs] == [-9] * MAX_ATTEMPTS + [0]
    state, error = installation.value("Job.objects.values_list('state', 'error').get()")
    assert (state, "Is memory running out?" in error) == ("failed", True)


def test_two_rebuilds_at_once_publish_one_whole_snapshot(installation):
    installation.fill()
    jobs = installation.value("[Job.objects.first().pk, Job.objects.create(name='rebuild').pk]")
    rebuilds = [installation.start("shell", "-v0", "-c", RUN_JOB.format(pk)) for pk in jobs]
    assert [rebuild.communicate()[1] for rebuild in rebuilds] == ["", ""]
    newest, later, is_damaged = installation.value(
        "[PublishedSnapshot.objects.first().pk, Job.objects.filter(parent=None).last().pk,"
        " is_damaged()]",
        "from portal.recommendations.snapshots import is_damaged",
    )
    assert (newest, is_damaged) == (later, False)
    assert "\ny,1,b," in installation.output("recommend", "--all")
