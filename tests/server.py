"""A web server on loopback that gives scripted answers, and an OAI-PMH repository made of it."""

from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit


class Answer(NamedTuple):
    body: str | bytes = ""
    status: int = 200
    headers: dict = {}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.do_GET(self.rfile.read(int(self.headers["Content-Length"])).decode())

    def do_GET(self, form=""):
        address = urlsplit(self.path)
        query = dict(parse_qsl(form or address.query))
        body, status, headers = self.server.answer(address.path, query)
        body = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *details):
        pass


@contextmanager
def serving(answer, host="127.0.0.1"):
    """`answer` takes a path and a query. Yields the server's port."""
    with ThreadingHTTPServer((host, 0), Handler) as server:
        server.answer = answer
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


def envelope(content, date="2026-05-01T10:00:00Z"):
    return (
        '<?xml version="1.0"?><OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">'
        f"<responseDate>{date}</responseDate><request/>{content}</OAI-PMH>"
    )


def record(name, title=None, stamp="2026-01-01"):
    return (
        f"<record><header><identifier>oai:{name}</identifier><datestamp>{stamp}</datestamp></header>"
        '<metadata><dc xmlns:dc="http://purl.org/dc/elements/1.1/">'
        f"<dc:title>{name if title is None else title}</dc:title></dc></metadata></record>"
    )


def deletion(name):
    return f'<record><header status="deleted"><identifier>oai:{name}</identifier></header></record>'


def page(*records, token=None, **options):
    mark = "" if token is None else f"<resumptionToken>{token}</resumptionToken>"
    return Answer(envelope(f"<ListRecords>{''.join(records)}{mark}</ListRecords>", **options))


def error(code, status=200):
    return Answer(envelope(f'<error code="{code}"/>'), status)


class Source:
    """Gives `answers` to ListRecords in turn, and the last one from then on."""

    def __init__(self):
        self.answers, self.asked = [], []
        self.granularity, self.prefixes = "YYYY-MM-DDThh:mm:ssZ", ["oai_dc"]

    def __call__(self, path, query):
        if query["verb"] == "Identify":
            about = f"<granularity>{self.granularity}</granularity>"
            return Answer(envelope(f"<Identify>{about}</Identify>"))
        if query["verb"] == "ListMetadataFormats":
            formats = (
                f"<metadataFormat><metadataPrefix>{p}</metadataPrefix></metadataFormat>"
                for p in self.prefixes
            )
            return Answer(
                envelope(f"<ListMetadataFormats>{''.join(formats)}</ListMetadataFormats>")
            )
        self.asked.append(query)
        return self.answers.pop(0) if len(self.answers) > 1 else self.answers[0]
