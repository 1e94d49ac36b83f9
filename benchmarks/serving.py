"""An argued list beside a bare view."""

import random
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from django.db import transaction

from benchmarks.web import Call, milliseconds
from portal.accounts.people import active_students
from portal.accounts.tokens import issue_token

STUDENTS = 1500
CLIENTS = 4
ROUNDS = 5
BARE, ARGUED = "/bare/", "/api/v1/recommendations/"


def throughput(port: int, calls: Sequence[Call]) -> float:
    started = time.perf_counter()
    with ThreadPoolExecutor(CLIENTS) as clients:
        list(clients.map(lambda call: milliseconds(port, call), calls))
    return len(calls) / (time.perf_counter() - started)


def at_rate(port: int, calls: Sequence[Call], rate: float) -> list[float]:
    """Sends requests at a fixed rate, however long each takes to be answered."""
    with ThreadPoolExecutor(64) as clients:
        started, sent = time.perf_counter(), []
        for number, call in enumerate(calls):
            time.sleep(max(started + number / rate - time.perf_counter(), 0))
            sent.append(clients.submit(milliseconds, port, call))
        return [future.result() for future in sent]


def random_students() -> list[dict[str, str]]:
    students = list(active_students())
    students = random.Random(0).sample(students, min(STUDENTS, len(students)))
    with transaction.atomic():
        return [{"Authorization": f"Bearer {issue_token(one)[1]}"} for one in students]


def compare(port: int, students: list[dict[str, str]]) -> None:
    """Times the argued list and the bare view, never asking for a student twice.

    The two take turns, since a shared machine's speed drifts.
    """
    print(f"first argued list: {milliseconds(port, (ARGUED, students[0])):.0f} ms")
    rates = [
        [throughput(port, [(url, own) for own in students[turn::ROUNDS]]) for url in (BARE, ARGUED)]
        for turn in range(ROUNDS)
    ]
    bare, argued = 1 / np.mean(1 / np.array(rates), axis=0)
    print(f"argued lists: {argued:.0f}/s, {argued / bare:.2f} × the bare view ({bare:.0f}/s)")
    times = at_rate(port, [(ARGUED, own) for own in students[:500]], argued / 2)
    print(f"at half that load, p99: {np.percentile(times, 99):.0f} ms", flush=True)
