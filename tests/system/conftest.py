import shutil
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.environment import DATABASE_URL, REDIS_URL, need
from tests.system.faults import Redis
from tests.system.installation import PATIENCE_SECONDS, Installation

ARGUMENTS = ["--test-third-party-cookie-phaseout", "--host-resolver-rules=MAP *.test 127.0.0.1"]
# These tests time nothing, and may share two cores with three other suites.
expect.set_options(timeout=PATIENCE_SECONDS * 1000)


@pytest.fixture(params=["embedded", "servers"])
def installation(request, tmp_path):
    if request.param == "embedded":
        yield Installation(tmp_path)
        return
    need(DATABASE_URL, "PostgreSQL (set ERGO_TEST_DATABASE_URL)")
    need(REDIS_URL, "Redis (set ERGO_TEST_REDIS_URL)")
    name = f"ergo_test_{uuid4().hex}"
    with psycopg.connect(DATABASE_URL, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        url = urlsplit(DATABASE_URL)._replace(path=name).geturl()
        yield Installation(tmp_path, DATABASE_URL=url, REDIS_URL=REDIS_URL)
        server.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def redis(installation):
    """On the stack that has one."""
    if not installation.environment["REDIS_URL"]:
        yield None
        return
    redis = Redis()
    installation.environment["REDIS_URL"] = f"redis://127.0.0.1:{redis.port}"
    yield redis
    redis.kill()


@pytest.fixture(scope="package")
def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    need(program, "Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=ARGUMENTS)


@pytest.fixture(scope="package")
def demo(tmp_path_factory):
    """One for all the browser tests, so each leaves the cast's own data usable."""
    folder = tmp_path_factory.mktemp("demo")
    settings = {"ERGO_PRIVATE_NETWORKS": "127.0.0.1", "ERGO_ALLOWED_HOSTS": "ergo.test"}
    with Installation(folder, **settings).serving("demo") as running:
        yield running


@pytest.fixture
def browser(chromium):
    """Opens pages, each with cookies of its own. A script's error fails the test."""
    errors = []

    def open_page(width=360, **options):
        page = chromium.new_context(viewport={"width": width, "height": 740}, **options).new_page()
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        page.on("pageerror", errors.append)
        page.on("console", lambda said: "Security Policy" in said.text and errors.append(said.text))
        return page

    yield open_page
    for context in chromium.contexts:
        context.close()
    assert errors == []
