import shutil
from pathlib import Path

import pytest
from django.conf import settings as django_settings
from django.core.cache import cache
from hypothesis import settings as hypothesis_settings

from portal.accounts.models import Role
from portal.accounts.people import create_person
from portal.catalogue import listing, search_index
from portal.core import limits
from portal.home import IMPORTED_FILE, create_home
from portal.manage.views import catalogue_health
from portal.recommendations import shown, snapshots
from tests.builders import browser_of
from tests.server import Source, serving

CACHES = (
    *(snapshots._snapshot, snapshots._programs, search_index.vocabulary, listing.listing_at),
    *(listing.repository_sizes, catalogue_health.objects_by_fault),
)

create_home()
hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=50
)
hypothesis_settings.register_profile("long", deadline=None, database=None, max_examples=2000)
if hypothesis_settings.get_current_profile_name() != "long":
    hypothesis_settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _fresh_state(settings, monkeypatch):
    """Each test's database starts again, so nothing derived from the last one may remain."""
    settings.WHITENOISE_AUTOREFRESH = True  # Or each client would scan the static files.
    settings.PASSWORD_HASHERS = [
        f"django.contrib.auth.hashers.{name}PasswordHasher" for name in ("MD5", "PBKDF2")
    ]
    monkeypatch.setattr(shown, "FLUSH_SECONDS", 3600)
    cache.clear()
    for cached in CACHES:
        cached.cache_clear()
    for folder in ("files", limits.FOLDER):
        shutil.rmtree(django_settings.ERGO_HOME / folder, ignore_errors=True)
    (django_settings.ERGO_HOME / IMPORTED_FILE).unlink(missing_ok=True)
    yield
    shown.buffer.drain()


@pytest.fixture
def shared():
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the public data sets in ../shared/data")
    return folder


@pytest.fixture
def student(db):
    return create_person("student", Role.STUDENT)


@pytest.fixture
def teacher(db):
    return create_person("teacher", Role.TEACHER)


@pytest.fixture
def admin(db):
    """An admin's browser."""
    return browser_of(create_person("admin", Role.ADMIN))


@pytest.fixture
def table(tmp_path):
    def write(content, name="table.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def source():
    source = Source()
    with serving(source) as port:
        source.url = f"http://127.0.0.1:{port}/oai"
        yield source
