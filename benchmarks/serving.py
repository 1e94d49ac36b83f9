"""Times requests to a real web server, on the home that ERGO_HOME names. `speed` runs this."""

import os
import random
import socket
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from urllib.parse import urlencode

import django
import httpx
import numpy as np

STUDENTS = 1500
VISITS = 60
CLIENTS = 4
BARE, ARGUED = "/bare/", "/api/v1/recommendations/"

Call = tuple[str, dict[str, str]]


def milliseconds(port: int, call: Call) -> float:
    started = time.perf_counter()
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("GET", call[0], headers=call[1])
        answer = connection.getresponse()
        answer.read()
    assert answer.status == 200, (call[0], answer.status)
    return 1000 * (time.perf_counter() - started)


@contextmanager
def web_server() -> Iterator[int]:
    from agents.server import web_command

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", *web_command("127.0.0.1", port)]
    with subprocess.Popen(command, env=os.environ | {"OPENBLAS_NUM_THREADS": "1"}) as process:
        try:
            while process.poll() is None:
                with suppress(OSError):
                    milliseconds(port, ("/accounts/login/", {}))
                    break
                time.sleep(0.2)
            yield port
        finally:
            process.terminate()


def throughput(port: int, calls: Sequence[Call]) -> float:
    started = time.perf_counter()
    with ThreadPoolExecutor(CLIENTS) as clients:
        list(clients.map(lambda call: milliseconds(port, call), calls))
    return len(calls) / (time.perf_counter() - started)


def at_rate(port: int, calls: Sequence[Call], rate: float) -> list[float]:
    """Each is sent on time, however long the others take."""
    with ThreadPoolExecutor(64) as clients:
        started, sent = time.perf_counter(), []
        for number, call in enumerate(calls):
            time.sleep(max(started + number / rate - time.perf_counter(), 0))
            sent.append(clients.submit(milliseconds, port, call))
        return [future.result() for future in sent]


def breeding(port: int, headers: dict[str, str]) -> list[float]:
    """The milliseconds that each generation of one exploration takes."""
    with httpx.Client(base_url=f"http://127.0.0.1:{port}/api/v1/", headers=headers) as client:
        answers = [client.post("explorations/", json={})]
        for _ in range(4):
            found = answers[-1].raise_for_status().json()
            ratings = {path["id"]: path["id"] % 6 for path in found["paths"]}
            address = f"explorations/{found['id']}/ratings/"
            answers.append(client.post(address, json={"ratings": ratings}))
    return [1000 * answer.raise_for_status().elapsed.total_seconds() for answer in answers]


def sign_ins() -> tuple[list[dict[str, str]], list[dict[str, str]]]:
    """Headers for the API and for pages, as random students."""
    from django.db import transaction
    from django.test import Client

    from portal.accounts.people import active_students
    from portal.accounts.tokens import issue_token

    students = list(active_students())
    students = random.Random(0).sample(students, min(STUDENTS, len(students)))
    with transaction.atomic():
        tokens = [{"Authorization": f"Bearer {issue_token(one)[1]}"} for one in students]
    cookies = []
    for student in students[:VISITS]:
        (client := Client()).force_login(student)
        cookies.append({"Cookie": f"sessionid={client.session.session_key}; device={'0' * 32}"})
    return tokens, cookies


def addresses() -> dict[str, list[str]]:
    """Searches are for the ten commonest words in titles, and for others at random."""
    from portal.catalogue.models import LearningObject

    titles = dict(LearningObject.objects.values_list("pk", "title"))
    words, choose = Counter(" ".join(titles.values()).lower().split()), random.Random(0).choices
    sought = [word for word, _ in words.most_common(10)] + choose(list(words), k=VISITS - 10)
    searches = [urlencode({"q": word}) for word in sought]
    pages = [f"/objects/{pk}/" for pk in choose(list(titles), k=VISITS)]
    plain = (BARE, ARGUED, "/api/v1/home/", "/", "/library/", "/profile/", "/paths/explore/")
    return {
        **{url: [url] * VISITS for url in plain},
        "/api/v1/objects/?q=": [f"/api/v1/objects/?{search}" for search in searches],
        "/library/?q=": [f"/library/?{search}" for search in searches],
        "/objects/ID/": pages,
        "/objects/ID/why/": [f"{page}why/" for page in pages],
    }


def show(name: str, times: Sequence[float]) -> None:
    middle, high = np.percentile(times, [50, 95])
    print(f"{name}: median {middle:.1f} ms, p95 {high:.1f} ms", flush=True)


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "benchmarks.settings"
    django.setup()
    tokens, cookies = sign_ins()
    with web_server() as port:
        print(f"first argued list: {milliseconds(port, (ARGUED, tokens[0])):.0f} ms")
        throughput(port, [("/library/", own) for own in cookies])
        bare, argued = (throughput(port, [(url, own) for own in tokens]) for url in (BARE, ARGUED))
        print(f"argued lists: {argued:.0f}/s, {argued / bare:.2f} × the bare view ({bare:.0f}/s)")
        times = at_rate(port, [(ARGUED, own) for own in tokens[:500]], argued / 2)
        print(f"at half that load, p99: {np.percentile(times, 99):.0f} ms")
        for name, urls in addresses().items():
            people = tokens if name.startswith(("/api/", BARE)) else cookies
            show(f"GET {name}", [milliseconds(port, c) for c in zip(urls, people, strict=False)])
        show("a generation of paths", [ms for own in tokens[:12] for ms in breeding(port, own)])


if __name__ == "__main__":
    main()
