"""Ergo's own key, and the platforms' public ones."""

import json
from datetime import timedelta
from hashlib import sha256
from typing import Any

import jwt
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from django.utils import timezone
from django.utils.translation import gettext as _
from jwt.algorithms import RSAAlgorithm

from portal.core.errors import UserError
from portal.curation.federation.network import fetch
from portal.lti.models import Platform, ToolKey

ALGORITHM = "RS256"
MAX_KEYSET_BYTES = 200_000
SECONDS_TO_FETCH = 8
KEPT = timedelta(hours=12)
KEPT_AT_LEAST = timedelta(seconds=20)
"""The least time between two fetches of a platform's keys.

Without it, launches with made-up key ids would have Ergo flood the platform.
"""


def _new_pem() -> str:
    return (
        rsa.generate_private_key(65537, 2048)
        .private_bytes(
            serialization.Encoding.PEM,
            serialization.PrivateFormat.PKCS8,
            serialization.NoEncryption(),
        )
        .decode()
    )


def _own_key() -> tuple[Any, dict[str, Any]]:
    stored = (
        ToolKey.objects.first()
        or ToolKey.objects.get_or_create(pk=1, defaults={"pem": _new_pem()})[0]
    )
    pem = stored.pem
    key: Any = serialization.load_pem_private_key(
        pem.encode(), None, unsafe_skip_rsa_key_validation=True
    )
    numbers = RSAAlgorithm.to_jwk(key.public_key(), as_dict=True)
    public = {name: numbers[name] for name in ("kty", "n", "e")}
    return key, public | {
        "kid": sha256(public["n"].encode()).hexdigest()[:16],
        "alg": ALGORITHM,
        "use": "sig",
    }


def own_keyset() -> dict[str, Any]:
    return {"keys": [_own_key()[1]]}


def sign(claims: dict[str, Any]) -> str:
    key, public = _own_key()
    return jwt.encode(claims, key, ALGORITHM, {"kid": public["kid"]})


def fetch_keys(platform: Platform) -> dict[str, Any]:
    """Fetches a platform's RSA keys, by key id. Raises UserError if it gets none."""
    status, _headers, body = fetch(platform.keys_url, MAX_KEYSET_BYTES, SECONDS_TO_FETCH)
    try:
        keys = {
            str(key.get("kid", "")): key for key in json.loads(body)["keys"] if key["kty"] == "RSA"
        }
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        keys = {}
    if status != 200 or not keys:
        raise UserError(_("The platform's keyset URL gave no RSA key."))
    return keys


def platform_key(platform: Platform, key_id: str) -> Any:
    """Returns a platform's public key.

    Platforms rotate their keys, so an unknown id makes it fetch them again.
    """
    age = timezone.now() - platform.keys_fetched_at if platform.keys_fetched_at else KEPT
    if age >= (KEPT if key_id in platform.keys else KEPT_AT_LEAST):
        stored = Platform.objects.filter(pk=platform.pk)
        stored.update(
            keys_fetched_at=timezone.now() - (KEPT - KEPT_AT_LEAST) * (key_id in platform.keys)
        )
        try:
            platform.keys = fetch_keys(platform)
            stored.update(keys=platform.keys, keys_fetched_at=timezone.now())
        except UserError:
            # A known key serves until the keyset answers again.
            if key_id not in platform.keys:
                raise
    if key_id not in platform.keys:
        raise jwt.InvalidSignatureError
    return RSAAlgorithm.from_jwk(platform.keys[key_id])
