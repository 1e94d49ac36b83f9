"""A launch's three steps: asking the platform, checking its answer, and the browser's return."""

import secrets
from datetime import timedelta
from typing import Any, NamedTuple

import jwt
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from portal.catalogue.formats.fields import line
from portal.core.errors import UserError
from portal.lti.keys import ALGORITHM, platform_key
from portal.lti.models import Launch, Platform

CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
DEEP_LINKING = "https://purl.imsglobal.org/spec/lti-dl/claim/"
MESSAGES = ("LtiResourceLinkRequest", "LtiDeepLinkingRequest")
LIFETIME = timedelta(minutes=10)
CLOCK_SKEW = timedelta(minutes=1)


class Message(NamedTuple):
    """What Ergo uses of a launch's claims."""

    subject: str
    name: str
    roles: list[str]
    deployment: str
    context: str
    title: str
    object: str
    return_url: str
    """Where to send the teacher's choice. Only a deep link has one."""
    data: str


def _current() -> QuerySet[Launch]:
    launches = Launch.objects.filter(began_at__gt=timezone.now() - LIFETIME)
    return launches.filter(platform__is_enabled=True).select_related("platform")


def platform_for(issuer: str, client_id: str) -> Platform:
    platforms = Platform.objects.filter(is_enabled=True, issuer=issuer)
    found = list(platforms.filter(client_id=client_id) if client_id else platforms)
    if len(found) != 1:
        raise UserError(_("This platform is not registered with Ergo. Ask your admin."))
    return found[0]


def forget_old_launches() -> None:
    Launch.objects.filter(began_at__lt=timezone.now() - LIFETIME).delete()


def begin_launch(platform: Platform, state: str) -> Launch:
    forget_old_launches()
    return platform.launches.create(state=state, nonce=secrets.token_urlsafe(32))


def accept_token(state: str, token: str) -> str:
    """Verifies a platform's token, and returns a ticket.

    Only the browser that brought the token learns it.
    """
    waiting = _current().filter(state=state, ticket="")
    if (launch := waiting.first()) is None:
        raise _used_up()
    message, ticket = _read(_verified(launch, token), launch.platform), secrets.token_urlsafe(32)
    if not waiting.update(ticket=ticket, claims=message._asdict()):
        raise _used_up()
    return ticket


def redeem_ticket(ticket: str) -> tuple[Launch, Message]:
    launch = _current().exclude(ticket="").filter(ticket=ticket).first()
    if launch is None or not Launch.objects.filter(pk=launch.pk).delete()[0]:
        raise _used_up()
    return launch, Message(**launch.claims)


def _used_up() -> UserError:
    return UserError(
        _("This launch has expired or was already used. Open Ergo from your course again.")
    )


def _verified(launch: Launch, token: str) -> dict[str, Any]:
    platform = launch.platform
    try:
        claims: dict[str, Any] = jwt.decode(
            token,
            platform_key(platform, str(jwt.get_unverified_header(token).get("kid", ""))),
            [ALGORITHM],
            audience=platform.client_id,
            issuer=platform.issuer,
            leeway=CLOCK_SKEW,
            options={"require": ["exp", "iat", "sub", "nonce"], "verify_sub": False},
        )
    except (jwt.ExpiredSignatureError, jwt.ImmatureSignatureError):
        raise UserError(
            _("This launch has expired, or the platform's clock is over a minute out.")
        ) from None
    except (jwt.InvalidAudienceError, jwt.InvalidIssuerError):
        raise _misaddressed() from None
    except (jwt.PyJWTError, ValueError, TypeError):
        raise UserError(_("This launch is incomplete, or not signed by the platform.")) from None
    audiences = claims["aud"] if isinstance(claims["aud"], list) else [claims["aud"]]
    if claims.get("azp", audiences[0] if len(audiences) == 1 else "") != platform.client_id:
        raise _misaddressed()
    if claims["nonce"] != launch.nonce:
        raise _used_up()
    return claims


def _misaddressed() -> UserError:
    return UserError(_("This launch is meant for another tool or deployment."))


def _read(claims: dict[str, Any], platform: Platform) -> Message:
    def text(name: str, part: str = "") -> str:
        value = claims.get(name)
        value = (value.get(part) if isinstance(value, dict) else None) if part else value
        return str(value) if type(value) in (str, int) else ""

    deployment, kind = text(f"{CLAIM}deployment_id"), text(f"{CLAIM}message_type")
    if deployment not in platform.deployments.split():
        raise _misaddressed()
    settings, roles = f"{DEEP_LINKING}deep_linking_settings", claims.get(f"{CLAIM}roles")
    is_deep_link = kind == MESSAGES[1]
    message = Message(
        subject=text("sub"),
        name=line(text("name") or f"{text('given_name')} {text('family_name')}")[:200],
        roles=[line(str(role))[:300] for role in roles[:50]] if isinstance(roles, list) else [],
        deployment=deployment,
        context=text(f"{CLAIM}context", "id"),
        title=line(text(f"{CLAIM}context", "title") or text(f"{CLAIM}context", "label"))[:200],
        object=line(text(f"{CLAIM}custom", "object"))[:20],
        return_url=line(text(settings, "deep_link_return_url")) * is_deep_link,
        data=text(settings, "data").replace("\0", ""),
    )
    ids = (message.subject, message.context)
    if (
        kind not in MESSAGES
        or text(f"{CLAIM}version") != "1.3.0"
        or not message.subject
        or not all(len(one) <= 255 and one.isprintable() for one in ids)
        or (is_deep_link and not message.return_url.startswith(("https://", "http://")))
    ):
        raise UserError(_("This launch is incomplete, or not signed by the platform."))
    return message
