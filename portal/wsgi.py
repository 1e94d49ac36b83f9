"""The portal as a WSGI application. A slow client holds a thread here, but not in `portal.asgi`."""

import gc
import os
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from django.core.wsgi import get_wsgi_application
from django.urls import reverse

from portal.home import create_home

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "portal.settings")
create_home()
django_application = get_wsgi_application()

from portal.accounts.request_bodies import Body  # noqa: E402  (Its models need Django to be set up.)

reverse("home")  # Imports every view now, so that the first request does not wait for it.
# Collections then skip Django itself, and seldom interrupt a request.
gc.freeze()
gc.set_threshold(20_000)


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    body = Body(environ)
    with body.file:
        body.read_wsgi_input()
        body.finish()
        return django_application(environ, start_response)
