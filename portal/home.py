"""Creates the folder that ERGO_HOME names. Reading the settings never does."""

import os

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

from portal.environment import KEY_FILE, stored_key

IMPORTED_FILE = "imported"


def create_home() -> None:
    """Makes whichever is missing of the folder, its secret key and SQLite's file."""
    folder, database = settings.ERGO_HOME, settings.DATABASES["default"]
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / "broker").mkdir(mode=0o700, exist_ok=True)
        if database["ENGINE"].endswith("sqlite3") and not database["NAME"].exists():
            database["NAME"].touch(mode=0o600)
        if not os.environ.get("ERGO_SECRET_KEY"):
            _store_key()
    except OSError as error:
        raise ImproperlyConfigured(f"ERGO_HOME cannot be {folder}: {error.strerror}.") from None


def _store_key() -> None:
    """Stores the secret key if there is none.

    Of several starts at once, all take the first's key.
    """
    folder = settings.ERGO_HOME
    with FileLock(folder / f"{KEY_FILE}.lock"):
        if not stored_key(folder):
            (draft := folder / f"{KEY_FILE}.part").touch(mode=0o600)
            draft.write_text(settings.SECRET_KEY)
            draft.replace(folder / KEY_FILE)
        settings.SECRET_KEY = stored_key(folder)


def note_import() -> None:
    """Records that a command has brought real data into the home, which the demo then refuses."""
    (settings.ERGO_HOME / IMPORTED_FILE).touch()


def has_imports() -> bool:
    return bool((settings.ERGO_HOME / IMPORTED_FILE).exists())


def has_home() -> bool:
    """Tells whether the folder has been in use. With PostgreSQL, its key is the only sign."""
    folder, database = settings.ERGO_HOME, settings.DATABASES["default"]
    if database["ENGINE"].endswith("sqlite3"):
        return bool(database["NAME"].is_file())
    return bool(folder.is_dir() if os.environ.get("ERGO_SECRET_KEY") else stored_key(folder))
