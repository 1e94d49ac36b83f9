import json
import subprocess
import sys
from datetime import UTC, datetime
from importlib import import_module
from pathlib import Path
from uuid import uuid4

import httpx


def test_a_generated_client_completes_a_students_day(demo, tmp_path, monkeypatch):
    (tmp_path / "schema.json").write_bytes(httpx.get(f"{demo.address}api/v1/schema/").content)
    (tmp_path / "config.json").write_text(json.dumps({"post_hooks": []}))
    generator = Path(sys.executable).with_name("openapi-python-client")
    options = "--path schema.json --config config.json --meta none --output-path generated"
    subprocess.run(
        [generator, "generate", "--fail-on-warning", *options.split()], cwd=tmp_path, check=True
    )
    monkeypatch.syspath_prepend(tmp_path)
    generated, models = import_module("generated"), import_module("generated.models")
    client = generated.Client(demo.address)

    def call(name, *arguments, **options):
        (path,) = tmp_path.glob(f"generated/api/*/{name}.py")
        operation = import_module(f"generated.api.{path.parent.name}.{name}")
        answer = operation.sync_detailed(*arguments, client=client, **options)
        assert answer.status_code < 300, answer.content
        return answer.parsed

    account = models.SignIn("estudiante", demo.passwords["estudiante"], screen="360x740")
    token = call("post_sign_in", body=account)
    client = generated.AuthenticatedClient(demo.address, token=token.token)

    first, second, *_rest = call("get_home").for_you
    assert first.reason in {argument.text for argument in first.arguments}
    finished = models.Event(uuid4(), first.object_.id, datetime.now(UTC), progress=1, rating=5)
    outcomes = call("post_events", body=[finished, finished]).results
    assert [outcome.status for outcome in outcomes] == ["recorded", "duplicate"]
    assert call("get_object", first.object_.id).standing.finished
    call("put_dismissal", second.object_.id, body=models.Reason.from_dict({"reason": "known"}))
    later = {recommendation.object_.id for recommendation in call("get_recommendations").results}
    assert len(later) == 10
    assert not later & {first.object_.id, second.object_.id}

    found = call("get_objects", q="binary").results[0]
    call("put_bookmark", found.id)
    assert call("get_bookmarks").results[0].object_.id == found.id
    goal = call("post_goals", body=models.NewGoal(object_=found.id))
    assert goal.id in {own.id for own in call("get_goals").results}
    course = call("get_course", call("get_courses").results[0].id)
    assert course.lessons[0].materials
    assert len(call("post_explorations", body=models.Start()).paths) == 8
    assert call("get_changes").cursor

    call("delete_token", token.id)
    assert client.get_httpx_client().get("/api/v1/me/").status_code == 401
