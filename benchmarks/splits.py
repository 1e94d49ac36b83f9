"""Ways to hide part of a log. Each gives the rest, and one answer for each student tested."""

import csv
from collections import defaultdict
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

Event = dict[str, str]
Log = dict[str, list[Event]]
"""Each student's events, in order."""

SHARE_BEFORE_THE_MOMENT = 0.8


class Split(NamedTuple):
    training: Log
    answers: dict[str, str]


def _time(event: Event) -> datetime:
    return datetime.fromisoformat(event["time"])


def read_log(path: Path) -> Log:
    log: Log = defaultdict(list)
    with path.open(encoding="utf-8", newline="") as file:
        for event in csv.DictReader(file):
            log[event["student"]].append(event)
    return {student: sorted(events, key=_time) for student, events in log.items()}


def write_log(log: Log, path: Path) -> None:
    events = [event for own in log.values() for event in own]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(events[0]))
        writer.writeheader()
        writer.writerows(events)


def last_step(log: Log) -> Split:
    """Hides each student's last newly opened object, and their events from that one on."""
    split = Split({}, {})
    for student, events in log.items():
        first_seen = {event["object"]: at for at, event in reversed(list(enumerate(events)))}
        cut = max(first_seen.values()) or len(events)
        split.training[student] = events[:cut]
        if cut < len(events):
            split.answers[student] = events[cut]["object"]
    return split


def one_moment(log: Log) -> Split:
    """Hides everyone's events from one moment on. The answer is a student's next new object."""
    times = sorted(_time(event) for events in log.values() for event in events)
    moment = times[int(len(times) * SHARE_BEFORE_THE_MOMENT)]
    split = Split({}, {})
    for student, events in log.items():
        if before := [event for event in events if _time(event) < moment]:
            split.training[student] = before
            opened = {event["object"] for event in before}
            if new := [event["object"] for event in events if event["object"] not in opened]:
                split.answers[student] = new[0]
    return split
