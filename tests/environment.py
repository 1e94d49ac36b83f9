"""Loaded before Django, so that tests can never reach a real home or database."""

import atexit
import os
import shutil
import tempfile
from urllib.parse import urlsplit

import pytest

DATABASE_URL = os.environ.get("ERGO_TEST_DATABASE_URL", "")
REDIS_URL = os.environ.get("ERGO_TEST_REDIS_URL", "")
SERVICES_REQUIRED = bool(os.environ.get("ERGO_TEST_REQUIRE_SERVICES"))
ON_SERVERS = os.environ.get("ERGO_TEST_STACK") == "servers"

for name in [name for name in os.environ if name.startswith("ERGO_")]:
    del os.environ[name]
os.environ.update(
    OPENBLAS_NUM_THREADS="1",  # Several suites run at once, and idle threads would spin.
    DJANGO_SETTINGS_MODULE="portal.settings",
    ERGO_HOME=tempfile.mkdtemp(prefix="ergo-tests-"),
    DATABASE_URL=DATABASE_URL if ON_SERVERS else "",
    # A Redis database of its own, since the system tests' workers run at the same time.
    REDIS_URL=urlsplit(REDIS_URL)._replace(path="/1").geturl() if ON_SERVERS and REDIS_URL else "",
)
atexit.register(shutil.rmtree, os.environ["ERGO_HOME"], ignore_errors=True)


def need(available, what):
    if not available:
        (pytest.fail if SERVICES_REQUIRED else pytest.skip)(f"needs {what}")
