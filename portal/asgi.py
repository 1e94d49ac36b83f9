"""The portal as an ASGI application: `granian portal.asgi:application --interface asginl`.

The event loop does all the waiting for clients. Django runs in a pool of threads, and gets a
request only once its body is whole. Django's own ASGI handler would give each request a new thread
and database connection, take a body of any size, and read a whole file before sending it.
"""

import asyncio
import atexit
import sys
import time
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any, TypeVar
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIEnvironment
from wsgiref.util import FileWrapper

from portal.wsgi import django_application

# isort: split
from portal.accounts.request_bodies import Body, Refusal

THREADS = 8
"""How many threads run Django.

Each may hold a database connection, and more would only take turns at the interpreter.
"""
STALL_SECONDS = 60
"""How long a body may go without a byte."""
BLOCK_BYTES = 1 << 17

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Result = TypeVar("Result")

_pool = ThreadPoolExecutor(THREADS, "django")
# Granian's own threads end a moment after its loop, and abort the process if Python has gone.
atexit.register(time.sleep, 0.2)


async def application(scope: Message, receive: Receive, send: Send) -> None:
    if scope["type"] != "http":
        return
    body = Body(_environ(scope))
    with body.file:
        await _receive_body(body, receive)
        response = await _in_pool(_respond, body)
    await _send_response(response, receive, send)


class Response:
    """Django's answer to a request, read a block at a time. It is closed after the last."""

    def __init__(self, environ: WSGIEnvironment) -> None:
        self.content: Iterable[bytes] = django_application(environ, self._start)
        self.chunks = iter(self.content)
        self.has_more = True
        self.block = b""

    def _start(self, status: str, headers: list[tuple[str, str]], error: Any = None) -> Any:
        self.status = int(status[:3])
        self.headers = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]

    def read_block(self) -> None:
        self.block = b""
        for chunk in self.chunks:
            self.block += chunk
            if len(self.block) >= BLOCK_BYTES:
                return
        self.close()

    def close(self) -> None:
        self.has_more = False
        self.content.close()  # type: ignore[attr-defined]


def _respond(body: Body) -> Response:
    """Runs Django on a request, and reads the first block of its answer.

    Most answers fit in that block, and so take one turn in the pool.
    """
    body.finish()
    response = Response(body.environ)
    response.read_block()
    return response


async def _in_pool(function: Callable[..., Result], *arguments: Any) -> Result:
    return await asyncio.get_running_loop().run_in_executor(_pool, function, *arguments)


async def _receive_body(body: Body, receive: Receive) -> None:
    if body.is_stated_large:
        await _in_pool(body.check_size)
    while not body.refusal:
        try:
            async with asyncio.timeout(STALL_SECONDS):
                message = await receive()
        except TimeoutError:
            body.refusal = Refusal.STALLED
            return
        if message["type"] == "http.disconnect":
            body.refusal = Refusal.CUT
            return
        if body.is_small_with(chunk := message.get("body", b"")):
            body.add(chunk)
        else:
            await _in_pool(body.add, chunk)
        if not message.get("more_body"):
            return


async def _send_response(response: Response, receive: Receive, send: Send) -> None:
    async def send_block() -> None:
        await send(
            {"type": "http.response.body", "body": response.block, "more_body": response.has_more}
        )

    await send(
        {"type": "http.response.start", "status": response.status, "headers": response.headers}
    )
    if not response.has_more:
        await send_block()
        return
    # Sending to a client that has left does not fail, and the rest of a file would be read in vain.
    left = asyncio.create_task(_wait_for_disconnect(receive))
    try:
        await send_block()
        while response.has_more and not left.done():
            await asyncio.to_thread(response.read_block)
            await send_block()
    finally:
        left.cancel()
        if response.has_more:
            await asyncio.to_thread(response.close)


async def _wait_for_disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def _environ(scope: Message) -> WSGIEnvironment:
    prefix = scope.get("root_path", "")
    host, port = scope.get("server") or ("localhost", 80)
    environ: WSGIEnvironment = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": prefix,
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1").removeprefix(prefix),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": (scope.get("client") or ("",))[0],
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": BytesIO(),
        "wsgi.errors": sys.stderr,
        "wsgi.file_wrapper": lambda file, _size: FileWrapper(file, BLOCK_BYTES),
    }
    for name, value in scope["headers"]:
        # With an underscore, a header could pass for one that only the proxy should set.
        if b"_" in name:
            continue
        key = name.decode("latin-1").upper().replace("-", "_")
        key = key if key in ("CONTENT_LENGTH", "CONTENT_TYPE") else f"HTTP_{key}"
        text, separator = value.decode("latin-1"), "; " if key == "HTTP_COOKIE" else ","
        environ[key] = f"{environ[key]}{separator}{text}" if key in environ else text
    return environ
