import shutil
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg
import pytest
from playwright.sync_api import sync_playwright

from tests.environment import DATABASE_URL, REDIS_URL, need
from tests.system.installation import Installation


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
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    need(chromium, "Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
