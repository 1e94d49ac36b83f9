"""Every name here resolves, through a stub, to one of the test's own servers on loopback."""

import gzip
from datetime import timedelta
from ipaddress import ip_address, ip_network

import pytest
from django.utils import timezone

from portal.catalogue.models import LearningObject, Repository
from portal.curation.federation import network
from portal.curation.link_checks import queue_link_checks
from tests.builders import add_object, browser_of, listed, set_profile, set_site, work
from tests.server import Answer, page, record, serving

pytestmark = pytest.mark.one_database

NAMES = {
    "open.test": ["127.0.0.1"],
    "inner.test": ["127.0.0.2"],
    "both.test": ["127.0.0.1", "127.0.0.2"],
}


@pytest.fixture
def site(monkeypatch, settings):
    """Yields the address of a server that the operator allows, its pages, and a forbidden one's."""
    monkeypatch.setattr(network, "resolve", lambda host: NAMES[host])
    settings.ERGO_PRIVATE_NETWORKS = [ip_network("127.0.0.1")]
    pages, intrusions = {}, []
    with (
        serving(lambda path, query: pages[path]) as port,
        serving(lambda path, query: intrusions.append(path) or Answer(), "127.0.0.2") as inner,
    ):
        yield f"http://open.test:{port}", pages, inner
    assert intrusions == []


@pytest.mark.parametrize("host", ["inner.test", "both.test"])
def test_a_private_address_is_refused_directly_and_through_a_redirect(site, host):
    address, pages, inner = site
    pages["/hop"] = Answer(status=302, headers={"Location": f"http://{host}:{inner}/"})
    for url in (f"http://{host}:{inner}/", f"{address}/hop"):
        with pytest.raises(network.RefusedError, match="private network"):
            network.fetch(url, 100, 5, trusted_host=address.removeprefix("http://"))


@pytest.mark.parametrize("address", ["127.0.0.2", "::1", "::ffff:127.0.0.2", "64:ff9b::7f00:2"])
def test_loopback_is_private_however_it_is_written(address):
    assert not network.is_allowed(ip_address(address))


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (Answer(status=302, headers={"Location": "/x"}), "redirects too many times"),
        (Answer(status=302, headers={"Location": "ftp://open.test/"}), "Only http and https"),
        (
            Answer(gzip.compress(bytes(3_000_000)), headers={"Content-Encoding": "gzip"}),
            "over 1 MB",
        ),
    ],
    ids=["loop", "scheme", "expansion"],
)
def test_limits(site, answer, message):
    site[1]["/x"] = answer
    with pytest.raises(network.RefusedError, match=message):
        network.fetch(f"{site[0]}/x", 1_000_000, 5)


def test_a_repository_entered_on_the_web_needs_the_operators_leave(admin, source, settings):
    source.answers = [page(*(record(f"r{number}") for number in range(12)))]
    form = {"name": "Source", "url": f"{source.url}?verb=Identify", "harvest_days": 1}
    assert "private network" in admin.post("/manage/repositories/new/", form | {"test": 1}).text
    assert source.asked == []
    settings.ERGO_PRIVATE_NETWORKS = [ip_network("127.0.0.1")]
    preview = admin.post("/manage/repositories/new/", form | {"test": 1})
    assert len(preview.context["records"]) == 10
    assert not Repository.objects.exists()
    repository = admin.post("/manage/repositories/new/", form)["Location"]
    run = admin.post(repository, {"harvest": "changes"})["Location"]
    assert "<progress" in admin.get(run).text
    work()
    assert admin.get(run).context["run"].titles["new"][:2] == ["r0", "r1"]
    assert "12 new, 0 changed" in admin.get(repository).text


def test_a_teachers_link_fills_in_its_own_details_only_if_an_admin_allows(site, teacher):
    address, pages, inner = site
    pages["/page"] = Answer(
        '<html lang="es"><title>Fracciones</title>', headers={"Content-Type": "text/html"}
    )
    browser_of(teacher).post("/manage/resources/new/", {"url": f"{address}/page"})
    set_site(reads_links=True)
    pages["/my_clip"] = Answer(bytes(1234), headers={"Content-Type": "video/mp4"})
    for url in (f"{address}/page", f"{address}/my_clip", f"http://inner.test:{inner}/notes.pdf"):
        browser_of(teacher).post("/manage/resources/new/", {"url": url})
    assert list(
        LearningObject.objects.order_by("pk").values_list("title", "format", "size", "language")
    ) == [
        ("page", "", None, ""),
        ("Fracciones", "text/html", None, "es"),
        ("my clip", "video/mp4", 1234, ""),
        ("notes", "application/pdf", None, ""),
    ]


def test_links_are_checked_only_on_request_and_die_at_the_second_failure(site, student, admin):
    address, pages, _inner = site
    pages |= {"/gone": Answer(status=404), "/down": Answer(status=500), "/fine": Answer()}
    for name in ("gone", "down", "fine"):
        add_object(name, "Maths", url=f"{address}/{name}")
    set_profile(student, ["Maths"])

    def check(days_later):
        checked = LearningObject.objects.exclude(link_checked_at=None)
        checked.update(link_checked_at=timezone.now() - timedelta(days_later))
        queue_link_checks()
        work()
        return listed(student)

    check(0)
    assert not LearningObject.objects.exclude(link_checked_at=None).exists()
    Repository.objects.update(checks_links=True)
    assert check(0) == ["down", "fine", "gone"]
    assert check(2) == ["down", "fine"]
    assert [obj.title for obj in admin.get("/manage/health/?fault=dead").context["page"]] == [
        "gone"
    ]
    pages["/gone"] = Answer()
    assert "gone" in check(31)


def test_a_corrected_link_starts_afresh(admin):
    add_object("sets", url="https://a.test/old")
    LearningObject.objects.update(link_failures=2, link_problem="HTTP 404")
    add_object("sets", url="https://a.test/new")
    faults = {name: count for name, _, count in admin.get("/manage/health/").context["faults"]}
    assert (faults["dead"], faults["doubtful"]) == (0, 0)
