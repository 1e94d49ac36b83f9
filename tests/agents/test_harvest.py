from datetime import timedelta
from email.utils import format_datetime

import pytest
from django.core.management import CommandError
from django.utils import timezone

from portal.catalogue.editing import edit_object
from portal.catalogue.models import LearningObject, Repository
from portal.core.models import Job
from portal.curation.federation.harvest import start_due_harvests
from portal.curation.models import Run
from tests.builders import ergo, work
from tests.server import Answer, deletion, error, page, record

pytestmark = pytest.mark.django_db


@pytest.fixture
def harvest(source):
    def run(*answers, options=()):
        source.answers, source.asked = list(answers), []
        return ergo("harvest", source.url, *options)

    return run


def titles():
    return sorted(LearningObject.objects.filter(is_withdrawn=False).values_list("title", flat=True))


def watermark():
    moment = Repository.objects.get().watermark
    return moment and moment.isoformat()


@pytest.mark.parametrize("last_token", [None, ""])
def test_pages_are_followed_to_an_absent_or_empty_token(harvest, source, last_token):
    source.prefixes = ["oai_dc", "oai_lom"]
    outcome = harvest(page(record("a"), token="t1"), page(record("b"), token=last_token))
    assert "2 new, 0 changed" in outcome.out
    assert source.asked == [
        {"verb": "ListRecords", "metadataPrefix": "oai_lom"},
        {"verb": "ListRecords", "resumptionToken": "t1"},
    ]
    assert "0 new, 0 changed, 2 unchanged" in harvest(page(record("a"), record("b"))).out


def test_an_expired_token_restarts_the_same_window(harvest, source):
    harvest(page(record("old")))
    first = page(record("a"), token="t")
    harvest(first, error("badResumptionToken", 422), first, page(record("b")))
    assert titles() == ["a", "b", "old"]
    assert source.asked[0] == source.asked[2]
    assert source.asked[0]["from"] == "2026-05-01T10:00:00Z"


def test_no_records_for_a_token_ends_the_list_only_if_the_list_was_whole(harvest):
    def first(size):
        body = page(record("a"), token="t").body
        return Answer(body.replace("Token>t", f'Token completeListSize="{size}">t'))

    harvest(first(2), error("noRecordsMatch"), first(2), page(record("b")))
    assert titles() == ["a", "b"]
    assert harvest(first(1), error("noRecordsMatch")).status == 0


@pytest.mark.parametrize("stray", [b"\xe9", b"\x81"])
def test_a_stray_byte_leaves_the_other_records_right(harvest, stray):
    body = page(record("a", "Ecuación"), record("b", "zXX"), record("c", "Łódź")).body.encode()
    harvest(Answer(body.replace(b"XX", stray)))
    assert titles()[::2] == ["Ecuación", "Łódź"]


def test_a_mistyped_prefix_is_not_kept(harvest):
    harvest(page(record("a")))
    with pytest.raises(CommandError, match="cannotDisseminateFormat"):
        harvest(error("cannotDisseminateFormat"), options=["--prefix", "typo"])
    assert Repository.objects.get().prefix == ""


@pytest.mark.parametrize("tokens", ["tt", "abcd"])
def test_the_same_page_for_ever_is_an_error(harvest, tokens):
    with pytest.raises(CommandError, match="the same page again and again"):
        harvest(*(page(record("a"), token=token) for token in tokens))
    assert (titles(), watermark()) == (["a"], None)


def test_an_illegal_character_is_dropped_with_a_warning(harvest):
    outcome = harvest(page(record("a", "Al\x0bge&#x1A;bra"), record("b")))
    assert titles() == ["Algebra", "b"]
    assert "characters that XML does not allow" in outcome.err


def test_a_page_cut_short_leaves_the_watermark_and_the_next_harvest_resumes(harvest, source):
    whole = page(record("b"), record("c"), token="t2")
    with pytest.raises(CommandError, match="incomplete"):
        harvest(page(record("a"), token="t1"), Answer(whole.body.partition("<resumption")[0]))
    assert (titles(), watermark()) == (["a"], None)
    harvest(whole, page(record("d"), date="2026-06-01T00:00:00Z"))
    assert source.asked[0]["resumptionToken"] == "t1"
    assert (titles(), watermark()) == (["a", "b", "c", "d"], "2026-05-01T10:00:00+00:00")


@pytest.mark.parametrize("status", [429, 503])
@pytest.mark.parametrize("as_date", [False, True])
def test_a_busy_server_is_waited_for_and_a_long_wait_is_rescheduled(
    harvest, source, status, as_date
):
    def busy(seconds):
        when = format_datetime(timezone.now() + timedelta(seconds=seconds), usegmt=True)
        return Answer(status=status, headers={"Retry-After": when if as_date else seconds})

    with pytest.raises(CommandError, match="rescheduled"):
        harvest(busy(1), page(record("a"), token="t"), busy(7200), page(record("b")))
    job = Run.objects.get().job
    assert timedelta(minutes=119) < job.due_at - timezone.now() < timedelta(minutes=121)
    Job.objects.filter(pk=job.pk).update(due_at=timezone.now())
    work()
    assert (titles(), Run.objects.get().state) == (["a", "b"], "done")


def test_dates_follow_identify_and_the_watermark_is_the_first_response(harvest, source):
    source.granularity = "YYYY-MM-DD"
    harvest(
        page(record("a", stamp="2030-01-01"), token="t", date="2026-05-01T23:59:00Z"),
        page(record("b", stamp="2001-01-01"), date="2026-05-02T00:01:00Z"),
    )
    assert harvest(error("noRecordsMatch", 422)).status == 0
    assert source.asked[0]["from"] == "2026-05-01"
    assert titles() == ["a", "b"]


def test_deletions_withdraw_whether_announced_or_not_and_never_erase(harvest, source):
    harvest(page(*map(record, "abcdefgh")))
    assert "1 withdrawn" in harvest(page(deletion("a"), deletion("unknown"))).out
    Repository.objects.update(compared_at=timezone.now() - timedelta(days=31))
    assert (
        "1 withdrawn, 1 refused" in harvest(page(record("c", title=""), *map(record, "defgh"))).out
    )
    assert "from" not in source.asked[0]
    assert (titles(), LearningObject.objects.count()) == (list("cdefgh"), 8)
    harvest(page(record("a")))
    assert "a" in titles()


@pytest.mark.parametrize("answer", [error("noRecordsMatch"), page(record("a"), record("b"))])
def test_a_large_share_vanishing_halts_until_it_is_confirmed(harvest, answer):
    harvest(page(*map(record, "abcdefgh")))
    with pytest.raises(CommandError, match="of 8 objects have vanished"):
        harvest(answer, options=["--full"])
    assert len(titles()) == 8
    harvest(answer, options=["--withdraw"])
    assert len(titles()) == answer.body.count("<record>")


def test_an_editors_correction_survives_and_the_difference_is_shown(harvest, admin):
    harvest(page(record("a", "Algibra")))
    obj = LearningObject.objects.get()
    edit_object(obj, {"title": "Algebra"})
    assert "1 unchanged" in harvest(page(record("a", "Algibra"))).out
    harvest(page(record("a", "Algibra, 2nd edition")))
    assert titles() == ["Algebra"]
    form = admin.get(f"/manage/resources/{obj.pk}/")
    assert form.context["form"].differences() == [("title", "Title", "Algibra, 2nd edition")]
    answers = {"title": "Algebra", "visibility": "everyone", "restore": "title"}
    admin.post(f"/manage/resources/{obj.pk}/", answers)
    harvest(page(record("a", "Algebra, 3rd edition")))
    assert titles() == ["Algebra, 3rd edition"]


def test_an_address_that_is_no_repository_is_not_kept(harvest):
    with pytest.raises(CommandError, match=r"\(HTTP 404\) is not OAI-PMH"):
        harvest(Answer("<html>Not found</html>", 404))
    assert not Repository.objects.exists()


def test_the_schedule_harvests_what_is_due(harvest, source):
    harvest(page(record("a")))
    source.answers = [page(record("b"))]
    for age, expected in ((timedelta(hours=23), ["a"]), (timedelta(hours=25), ["a", "b"])):
        Run.objects.update(started_at=timezone.now() - age)
        start_due_harvests()
        work()
        assert titles() == expected
