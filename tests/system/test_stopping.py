import signal
from contextlib import suppress

import psutil

from tests.system.faults import family, kill, survivors
from tests.system.installation import Installation, eventually


def test_sigterm_to_every_process_stops_them_all_though_the_worker_hangs(tmp_path):
    with Installation(tmp_path).serving("serve") as server:
        eventually(lambda: len(family(server, "worker")) >= 3)
        first = psutil.Process(server.process.pid)
        everyone = first.children(recursive=True)
        try:
            for process in family(server, "worker"):
                process.suspend()
            for process in (first, *everyone):
                with suppress(psutil.NoSuchProcess):
                    process.send_signal(signal.SIGTERM)
            assert server.process.wait(30) == 0
            assert survivors(everyone) == []
        finally:
            for process in everyone:
                kill(process)
