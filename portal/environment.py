"""Reads the operator's environment variables, and names the one that is wrong."""

import os
import re
import secrets
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import environ
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_dir

KEY_FILE = "secret-key"


def home() -> Path:
    return Path(os.environ.get("ERGO_HOME") or user_data_dir("ergo")).expanduser().resolve()


def stored_key(folder: Path) -> str:
    """Returns the secret key that is stored in the folder, or "" if it has none."""
    try:
        return (folder / KEY_FILE).read_text()
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise ImproperlyConfigured(f"ERGO_HOME cannot be {folder}: {error.strerror}.") from None


def secret_key(folder: Path) -> str:
    """Returns the stored key, or a new one for `create_home` to store."""
    return stored_key(folder) or secrets.token_urlsafe(50)


def url(name: str, *schemes: str) -> str:
    value = os.environ.get(name, "")
    if value and value.partition("://")[0] not in schemes:
        raise ImproperlyConfigured(f"{name} must begin with {schemes[0]}://.")
    try:
        _ = urlsplit(value).port
    except ValueError:
        raise ImproperlyConfigured(f"{name} is not a valid address.") from None
    return value


def database(folder: Path) -> dict[str, Any]:
    if address := url("DATABASE_URL", "postgresql", "postgres"):
        return {**environ.Env.db_url_config(address), "CONN_HEALTH_CHECKS": True}
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "ergo.sqlite3",
        # A deferred transaction that later writes fails at once instead of waiting its turn.
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            "init_command": "PRAGMA secure_delete = ON",
        },
        "TEST": {"NAME": folder / "test.sqlite3"},
    }


def time_zone() -> str:
    name = os.environ.get("ERGO_TIME_ZONE") or "UTC"
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        problem = f"ERGO_TIME_ZONE is '{name}', and should be a name such as Europe/Madrid."
        raise ImproperlyConfigured(problem) from None
    return name


def private_networks() -> list[IPv4Network | IPv6Network]:
    written = os.environ.get("ERGO_PRIVATE_NETWORKS", "").replace(",", " ").split()
    try:
        return [ip_network(network, strict=False) for network in written]
    except ValueError:
        problem = "ERGO_PRIVATE_NETWORKS should list addresses or ranges, such as 10.1.0.0/16."
        raise ImproperlyConfigured(problem) from None


def rate(name: str, default: str) -> tuple[int, int]:
    """Reads a variable such as `1000/min`, and returns the count and the period in seconds."""
    found = re.fullmatch(
        r"([1-9]\d{0,11}) */ *(s|m|h|d)[a-z]*", os.environ.get(name, "").strip().lower() or default
    )
    if not found:
        raise ImproperlyConfigured(
            f"{name} should be a number per second, min, hour or day: 1000/min."
        )
    return int(found[1]), {"s": 1, "m": 60, "h": 3600, "d": 86_400}[found[2]]
