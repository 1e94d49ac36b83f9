"""The homes and backups that each release made must open whole. `releases/make.py` makes them.

Modules get renamed, so these tests use only commands, HTTP and the names of tables.
"""

import json
import shutil
import time
from hashlib import sha256
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import httpx
import jwt
import psycopg
import pytest
from bs4 import BeautifulSoup
from cryptography.hazmat.primitives.asymmetric import rsa
from jwt.algorithms import RSAAlgorithm

from tests.server import Answer, serving
from tests.system.installation import PATIENCE_SECONDS, eventually
from tests.system.releases.tables import count_rows

RELEASES = sorted(fill.parent for fill in Path(__file__).with_name("releases").glob("*/fill.py"))
RENAMED_TABLES = {
    "activity_attempt": "assessment_attempt",
    "activity_find": "paths_likedobject",
    "activity_goal": "paths_goal",
    "activity_interest": "profiles_interest",
    "activity_refresher": "assessment_refresher",
    "courses_quiz": "assessment_quiz",
    "courses_quiz_subjects": "assessment_quiz_subjects",
    "paths_trail": "paths_explorationpath",
}
"""From a table's name in a release to its name today, or to None if it was dropped on purpose."""
CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"


def open_home(release, installation):
    url = installation.environment["DATABASE_URL"]
    database = "postgresql" if url else "sqlite"
    shutil.unpack_archive(release / f"{database}-home.zip", installation.environment["ERGO_HOME"])
    if url:
        with psycopg.connect(url) as connection:
            connection.execute((release / "postgresql.sql").read_bytes())
    return json.loads((release / f"{database}.json").read_bytes())


def restore_backup(release, installation):
    installation.output("restore", release / "backup.zip")
    return json.loads((release / "backup.json").read_bytes())


@pytest.mark.parametrize("load", [open_home, restore_backup])
@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_what_a_release_stored_opens_whole(release, load, installation):
    expected = load(release, installation)
    installation.environment["ERGO_PRIVATE_NETWORKS"] = "127.0.0.1"
    # Before there is a worker, which would rebuild, and forget old jobs and launches.
    exported = [json.loads(line) for line in installation.output("export_objects").splitlines()]
    assert holds(exported, expected["exported"]), exported
    check_rows(installation, expected["rows"])
    student = expected["rule"]["student"]
    assert f"\n{student},1," in installation.output("recommend", "--student", student)

    with installation.serving("serve") as running:
        browsers = {
            name: signed_in(running, name, expected["password"]) for name in expected["pages"]
        }
        check_api(running, expected)
        check_pages(browsers, expected["pages"])
        for path, checksum in expected["files"].items():
            assert sha256(browsers[student].get(path).content).hexdigest() == checksum, path
        check_xapi(running, **expected["xapi"])
        assert new_browser(running).get("/lti/jwks/").json() == expected["keyset"]
        check_launch(running, browsers["admin"], expected["launch"])

        api, queued = running.client(expected["tokens"][student]), expected["queued title"]
        check_rule(api, expected["rule"]["name"])
        eventually(lambda: queued in api.get("/api/v1/objects/", params={"q": queued}).text)
        installation.output("rebuild", "--processes", "1")
        check_rule(api, expected["rule"]["name"])


def holds(found, wanted):
    """Tells whether `found` has all of `wanted`. It may have more fields and more items."""
    if isinstance(wanted, dict):
        return isinstance(found, dict) and all(
            name in found and holds(found[name], value) for name, value in wanted.items()
        )
    if isinstance(wanted, list):
        return all(any(holds(item, value) for item in found) for value in wanted)
    return found == wanted


def check_rows(installation, before):
    after = count_rows(installation)
    lost = {
        table: (count, after.get(name))
        for table, count in before.items()
        if (name := RENAMED_TABLES.get(table, table)) and after.get(name, -1) < count
    }
    assert not lost, "these tables lost rows, or belong in RENAMED_TABLES"


def check_api(running, expected):
    for name, token in expected["tokens"].items():
        with running.client(token) as client:
            for path, wanted in {
                "me/": {"username": name},
                **expected["api"].get(name, {}),
            }.items():
                found = client.get(f"/api/v1/{path}").json()
                assert holds(found, wanted), (name, path, found)


def check_pages(browsers, pages):
    for name, own in pages.items():
        for path, phrases in own.items():
            text = browsers[name].get(path).raise_for_status().text
            assert [phrase for phrase in phrases if phrase not in text] == [], (name, path)


def check_xapi(running, token, statement):
    answer = running.client(token).post("/api/v1/xapi/statements", json=[statement])
    assert answer.json() == [statement["id"]]


def check_rule(api, rule):
    results = api.get("/api/v1/recommendations/").json()["results"]
    assert rule in {argument["rule"] for result in results for argument in result["arguments"]}


def new_browser(running):
    return httpx.Client(base_url=running.address, timeout=PATIENCE_SECONDS)


def submit(browser, path, **changes):
    """Sends the page's form that has these fields, with its other fields as the page gave them."""
    page = BeautifulSoup(browser.get(path).text, "lxml")
    form = page.find(attrs={"name": next(iter(changes))}).find_parent("form")
    fields = {
        field["name"]: field.get("value", "on" if field.has_attr("checked") else "")
        for field in form.select("input[name]")
    }
    assert browser.post(path, data=fields | changes).is_redirect, (path, changes)


def signed_in(running, username, password):
    submit(
        browser := new_browser(running), "/accounts/login/", username=username, password=password
    )
    return browser


def check_launch(running, admin, link):
    """A launch from the stored platform must reach the same course, as the same person."""
    key = rsa.generate_private_key(65537, 2048)
    keyset = {"keys": [RSAAlgorithm.to_jwk(key.public_key(), as_dict=True) | {"kid": "new"}]}
    with serving(lambda path, query: Answer(json.dumps(keyset))) as port:
        settings = f"/manage/connections/{link['platform']}/"
        submit(admin, settings, keys_url=f"http://127.0.0.1:{port}/")
        browser = new_browser(running)
        answer = browser.get("/lti/login/", params={"iss": link["issuer"], "login_hint": "1"})
        while not answer.headers["Location"].startswith(link["issuer"]):
            answer = browser.get(answer.headers["Location"])
        asked = dict(parse_qsl(urlsplit(answer.headers["Location"]).query))
        claims = {
            "iss": link["issuer"],
            "aud": link["client"],
            "sub": link["subject"],
            "iat": int(time.time()),
            "exp": int(time.time()) + PATIENCE_SECONDS,
            "nonce": asked["nonce"],
            f"{CLAIM}message_type": "LtiResourceLinkRequest",
            f"{CLAIM}version": "1.3.0",
            f"{CLAIM}deployment_id": link["deployment"],
            f"{CLAIM}roles": ["Learner"],
            f"{CLAIM}context": {"id": link["context"]},
        }
        token = jwt.encode(claims, key, "RS256", {"kid": "new"})
        form = {"state": asked["state"], "id_token": token}
        landing = browser.post("/lti/launch/", data=form, follow_redirects=True)
    assert landing.url.path == f"/courses/{link['course']}/"
    assert link["name"] in admin.get(f"/courses/{link['course']}/people/").text
