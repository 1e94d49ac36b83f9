"""Follows every kind of link in the demo, as each role. Each kind of page is checked once."""

from urllib.parse import urlsplit

import pytest
from django.urls import resolve

from tests.system.pages import barriers, sign_in

MOST_BYTES = 100_000
NO_PAGES = {"open", "export-progress", "schema", "download-data"}
FEWEST_KINDS = 50
WEIGHT = """performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"""
LINKS = "[...document.links].filter(a => a.origin === location.origin).map(a => a.href)"


def kind_of(address):
    return resolve(urlsplit(address).path).url_name


def pages_from(page, seen):
    """Leaves the browser on each page of a kind that has not been seen."""
    waiting = []
    while True:
        yield page
        for address in page.evaluate(LINKS):
            if kind_of(address) not in seen:
                seen.add(kind_of(address))
                waiting.append(address)
        if not waiting:
            return
        assert page.goto(waiting.pop()).ok, page.url


@pytest.mark.parametrize(
    ("screen", "student"),
    [
        ({"width": 320, "color_scheme": "light", "locale": "es"}, "estudiante"),
        pytest.param({"width": 1280, "color_scheme": "dark"}, "student", marks=pytest.mark.long),
    ],
    ids=["narrow, light, Spanish", "wide, dark, English"],
)
def test_no_page_has_a_barrier_or_weighs_100_kb(browser, demo, screen, student):
    seen, problems = {*NO_PAGES, "home"}, []
    for username in ("", student, "teacher", "admin"):
        page = sign_in(browser, demo, username, **screen) if username else browser(**screen)
        network = page.context.new_cdp_session(page)
        network.send("Network.enable")
        network.send("Network.setCacheDisabled", {"cacheDisabled": True})
        page.goto(demo.address)
        for here in pages_from(page, seen):
            assert 3000 < here.evaluate(WEIGHT) < MOST_BYTES, here.url
            here.evaluate(
                "document.querySelectorAll('details:not(.menu)').forEach(d => d.open = true)"
            )
            problems += barriers(here)
    assert not problems, "\n".join(problems)
    assert len(seen) >= FEWEST_KINDS


def test_axe_would_notice(browser, demo):
    page = browser()
    page.goto(demo.address)
    page.evaluate("document.querySelector('label').remove()")
    assert any("label" in problem for problem in barriers(page))
