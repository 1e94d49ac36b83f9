"""Fetches an address that someone else chose, without letting it reach into the local network."""

import socket
import time
from contextlib import closing, suppress
from functools import cache
from ipaddress import IPv4Address, IPv6Address, ip_address
from ssl import SSLContext
from typing import NamedTuple

import httpx
from django.conf import settings
from django.utils.translation import gettext as _

from portal.core.errors import UserError

MAX_REDIRECTS = 5
USER_AGENT = "Ergo (a learning portal)"
# IPv6 prefixes whose last 32 bits are an IPv4 address: mapped, compatible, and NAT64.
_WRAPPING_IPV4 = (0xFFFF, 0, 0x64FF9B << 64)


class FetchError(UserError):
    """The server did not answer, and may later."""


class RefusedError(UserError):
    """Ergo will not go there, or will not read that much."""


class Fetched(NamedTuple):
    status: int
    headers: httpx.Headers
    body: bytes


def resolve(host: str) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


def is_allowed(address: IPv4Address | IPv6Address) -> bool:
    if any(address in network for network in settings.ERGO_PRIVATE_NETWORKS):
        return True
    if address.version == 6 and int(address) >> 32 in _WRAPPING_IPV4:
        address = IPv4Address(int(address) & 0xFFFFFFFF)
    return address.is_global and not address.is_multicast


def fetch(
    url: str, most_bytes: int, seconds: float, *, trusted_host: str = "", in_part: bool = False
) -> Fetched:
    """Fetches an address, and checks each redirect.

    With `in_part`, a long body is cut and not refused.
    """
    deadline = time.monotonic() + seconds
    try:
        target = httpx.URL(url)
        with httpx.Client(verify=_certificates(), trust_env=False, timeout=seconds) as client:
            for _hop in range(MAX_REDIRECTS + 1):
                with closing(_send(client, target, trusted_host)) as response:
                    if not response.has_redirect_location:
                        body = _read(response, most_bytes, deadline, in_part=in_part)
                        return Fetched(response.status_code, response.headers, body)
                    target = target.join(response.headers["Location"])
    except (httpx.InvalidURL, UnicodeError):
        raise RefusedError(_("The address is not valid.")) from None
    except (httpx.HTTPError, OSError) as error:
        problem = _("The server did not answer: %(cause)s")
        raise FetchError(problem % {"cause": str(error) or type(error).__name__}) from None
    raise RefusedError(_("The address redirects too many times."))


@cache
def _certificates() -> SSLContext:
    return httpx.create_ssl_context()


def _send(client: httpx.Client, target: httpx.URL, trusted_host: str) -> httpx.Response:
    if target.scheme not in ("http", "https") or not target.host:
        raise RefusedError(_("Only http and https addresses are allowed."))
    host, authority = target.raw_host.decode(), target.netloc.decode()
    addresses = resolve(host)
    if authority != trusted_host and not all(is_allowed(ip_address(found)) for found in addresses):
        problem = _(
            "%(host)s is on a private network. The operator can allow it in ERGO_PRIVATE_NETWORKS."
        )
        raise RefusedError(problem % {"host": target.host})

    def send(address: str) -> httpx.Response:
        # To the very address that was checked, since a second look-up could give another.
        request = client.build_request(
            "GET",
            target.copy_with(host=address),
            # A connection is known by its address, and must not be reused for another name.
            headers={"Host": authority, "User-Agent": USER_AGENT, "Connection": "close"},
            extensions={"sni_hostname": host},
        )
        return client.send(request, stream=True)

    for address in addresses[:-1][:2]:
        with suppress(httpx.ConnectError):
            return send(address)
    return send(addresses[-1])


def _read(response: httpx.Response, most_bytes: int, deadline: float, *, in_part: bool) -> bytes:
    body = bytearray()
    for chunk in response.iter_bytes() if most_bytes else ():
        body += chunk
        if len(body) > most_bytes:
            if in_part:
                break
            raise RefusedError(_("The answer is over %(size)d MB.") % {"size": most_bytes // 10**6})
        if time.monotonic() > deadline:
            raise httpx.ReadTimeout("it is too slow")
    return bytes(body[:most_bytes])
