import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from multiprocessing import get_context

import pytest
from django.conf import settings

from portal.core.limits import FOLDER, Limit, LimitError, forget_ended_counts

pytestmark = pytest.mark.one_database

ONCE = Limit(1, 3600, "No more.")


def stored():
    return list((settings.ERGO_HOME / FOLDER).rglob("*.djcache"))


def spend_all(_process):
    spent = 0
    for _ in range(300):
        with suppress(LimitError):
            Limit(300, 3600, "").spend("shared")
            spent += 1
    return spent


def test_other_names_cannot_evict_a_count():
    names = [f"name {number}" for number in range(2000)]
    for name in names:
        ONCE.spend(name)
    for name in names:
        with pytest.raises(LimitError, match=r"No more\. Try again in \d+ minutes"):
            ONCE.spend(name)


def test_processes_share_one_exact_count():
    with ProcessPoolExecutor(4, get_context("fork")) as processes:
        assert sum(processes.map(spend_all, range(4))) == 300


@pytest.mark.parametrize("most", [2, 100, 1200])
def test_counting_in_batches_stops_at_the_limit(most):
    limit = Limit(most, 3600, "")
    for _ in range(most):
        limit.spend_in_batches("calls")
    for _ in range(30):
        with pytest.raises(LimitError):
            limit.spend_in_batches("calls")


def test_a_count_hides_its_name_and_goes_when_its_period_ends():
    brief = Limit(1, 1, "")
    for limit, name in ((ONCE, "ana"), (brief, "ana"), (brief, "bea")):
        limit.spend(name)
    assert not any("ana" in file.name for file in stored())
    time.sleep(1.1)
    brief.check("bea", 1)
    forget_ended_counts()
    assert len(stored()) == 1
    with pytest.raises(LimitError):
        ONCE.spend("ana")
