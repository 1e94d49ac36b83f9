import csv

import pytest
from django.core.management import CommandError

from agents.plans import PLANS
from portal.core.models import Job
from portal.core.runner import run_to_end
from portal.manage.glossary import COMPARED
from portal.recommendations.models import Evaluation, RuleSet
from tests.builders import add_object, crowd_opens, ergo, listed, rebuild

ONLY_FREE = "support free <- not costs_money weight 1"


@pytest.fixture
def _catalogue(db):
    crowd_opens(3, add_object("popular"))
    add_object("free", cost="no")
    rebuild()


def submit(admin, action, text):
    form = {action: 1, "text": text, "student": "student"}
    return admin.post("/manage/rules/edit/", form)


@pytest.mark.usefixtures("_catalogue")
def test_an_admin_previews_publishes_and_reverts(admin, student):
    preview = submit(admin, "preview", ONLY_FREE).text
    assert "It is free." in preview
    assert "drops out" in preview
    assert listed(student) == ["popular"]
    submit(admin, "publish", ONLY_FREE)
    assert listed(student) == ["free"]
    rebuild()
    rules = {rule.name: rule for rule in admin.get("/manage/rules/").context["rules"]}
    assert rules["free"].words == "Argues for a resource if it is false that it costs money."
    # The newcomer has both objects as candidates, and the three others only the free one.
    assert (rules["free"].fires, rules["free"].leads) == (80, 100)
    admin.post("/manage/rules/revert/", {"version": 0})
    assert listed(student) == ["popular"]
    admin.post("/manage/rules/revert/", {"version": RuleSet.objects.last().pk})
    assert listed(student) == ["free"]


@pytest.mark.parametrize(
    ("text", "message"),
    [("\nsupport s <- shiny weight 1", "line 2: the premise shiny"), ("# none", "needs a support")],
)
def test_a_bad_program_is_named_kept_in_the_form_and_not_published(admin, text, message):
    page = submit(admin, "publish", text)
    assert message in page.text
    assert page.context["form"]["text"].value() == text
    assert not RuleSet.objects.exists()


def test_the_evaluation_finds_a_planted_order_on_the_page_and_in_the_command(admin):
    objects = [add_object(f"o{number}") for number in range(40)]
    for start in range(40):
        crowd_opens(1, *(objects[(start + 17 * step) % 40] for step in range(4)))
    assert "<progress" in admin.post("/manage/accuracy/", follow=True).text
    run_to_end(Job.objects.get(name="evaluate"), PLANS)
    assert admin.get("/manage/accuracy/?measure=recall_5").text.count('<svg class="chart"') == 3
    assert {row["name"] for row in Evaluation.objects.get().rows} == {"Ergo", *COMPARED}
    rows = csv.DictReader(ergo("evaluate", "--csv").out.splitlines())
    ndcg = {row["method"]: float(row["NDCG@10"]) for row in rows}
    assert min(ndcg["Ergo"], ndcg["only order"]) > 0.9
    assert max(ndcg["most popular"], ndcg["only popularity"]) < 0.3


@pytest.mark.usefixtures("_catalogue")
def test_too_little_activity_is_said_plainly():
    with pytest.raises(CommandError, match="too little activity"):
        ergo("evaluate")
