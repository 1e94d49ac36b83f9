"""Kombu's folder of messages, made safe for a reader that arrives while one is being written."""

from pathlib import Path
from time import time_ns
from typing import Any
from uuid import uuid4

from kombu.transport import filesystem
from kombu.utils.json import dumps

LONGEST_WAIT = 0.25


class Channel(filesystem.Channel):
    # Fan-out keeps a file of bindings that has the same race, and Ergo does not broadcast.
    supports_fanout = False

    def _put(self, queue: str, payload: Any, **kwargs: Any) -> None:  # type: ignore[override]
        draft = Path(self.data_folder_out, f"{time_ns()}_{uuid4().hex}")
        draft.write_text(dumps(payload), "utf-8")
        draft.rename(f"{draft}.{queue}.msg")


class Transport(filesystem.Transport):
    Channel = Channel

    def drain_events(self, connection: Any, timeout: float | None = None) -> None:  # type: ignore[override]
        # A worker notices that it should stop only between two waits, and would wait for seconds.
        super().drain_events(connection, timeout and min(timeout, LONGEST_WAIT))
