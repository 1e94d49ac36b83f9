"""HTTP over a bare socket, for the clients that a library would not play: slow, or cut off."""

import re
import socket
from http.client import HTTPResponse
from pathlib import Path
from urllib.parse import urlsplit

ROOT = Path(__file__).parents[2]
CSRF_SECRET = "0" * 32


def documented_web_command():
    return re.search(r"^granian .*", (ROOT / "docs/deployment.md").read_text(), re.MULTILINE)[0]


def signed_in(token="", session=""):
    return {
        "Authorization": f"Bearer {token}",
        "Cookie": f"sessionid={session}; csrftoken={CSRF_SECRET}",
        "X-CSRFToken": CSRF_SECRET,
    }


def begin(server, method, path, headers, content=b""):
    """Sends the start of a request, and returns its open socket."""
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.settimeout(30)
    connection.connect(("127.0.0.1", urlsplit(server.address).port))
    lines = [f"{method} {path} HTTP/1.1", "Host: localhost"]
    lines += [f"{name}: {value}" for name, value in headers.items()]
    connection.sendall("\r\n".join([*lines, "", ""]).encode() + content)
    return connection


def chunk(content):
    return b"%x\r\n%b\r\n" % (len(content), content)


def answer_on(connection):
    with connection, HTTPResponse(connection) as answer:
        answer.begin()
        return answer.status, answer.read().decode()
