"""The pages for reading, editing and reverting the rules, and for their accuracy."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from portal.accounts.models import User
from portal.accounts.people import active_students
from portal.accounts.requests import calling_admin, get_or_post
from portal.core.jobs import EVALUATE, enqueue, wake
from portal.core.models import Job
from portal.manage.accuracy_charts import MEASURES, charts, label_of
from portal.manage.forms.rules import RulesForm
from portal.manage.rule_summary import summarise_rules
from portal.recommendations.models import Evaluation, RuleSet
from portal.recommendations.recommendations import DEFAULT_LIMIT, recommend, recommend_each
from portal.recommendations.rules import current_text, publish_rules, text_of, usable_program
from portal.recommendations.snapshots import current_engine
from portal.recommendations.wording.titles import premise_descriptions
from recommender.arguments.program import Program, ProgramError

VERSIONS_LISTED = 20


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    calling_admin(request)
    engine = current_engine()
    context = {
        "rules": summarise_rules(engine),
        "weights": engine.weights,
        "left_out": usable_program(current_text())[1],
        "versions": RuleSet.objects.select_related("author")[:VERSIONS_LISTED],
    }
    return render(request, "manage/rules.html", context)


@get_or_post
def edit_rules(request: HttpRequest) -> HttpResponse:
    admin = calling_admin(request)
    student = active_students().values_list("username", flat=True).first()
    form = RulesForm(request.POST or None, initial={"text": current_text(), "student": student})
    context: dict[str, object] = {"form": form, "evidence": premise_descriptions()}
    if form.is_valid():
        if form.cleaned_data["student"]:
            context |= _preview(form.cleaned_data["student"], form.program)
        else:
            publish_rules(admin, form.cleaned_data["text"])
            messages.success(request, _("The rules are published, and already apply."))
            return redirect("rules")
    return render(request, "manage/edit_rules.html", context)


def _preview(student: User, draft: Program) -> dict[str, object]:
    program = current_engine().weights.applied_to(draft)
    before = recommend(student)
    after = recommend_each([student], DEFAULT_LIMIT, program=program)[student.pk]
    places = {
        recommendation.object.pk: place for place, recommendation in enumerate(before, start=1)
    }
    kept = {recommendation.object.pk for recommendation in after}
    return {
        "previewed": student,
        "after": [
            (recommendation, places.get(recommendation.object.pk)) for recommendation in after
        ],
        "dropped": [
            recommendation for recommendation in before if recommendation.object.pk not in kept
        ],
    }


@require_POST
def revert_rules(request: HttpRequest) -> HttpResponse:
    """Reverts the rules to an earlier version, or with version 0 to the shipped rules."""
    admin = calling_admin(request)
    version = request.POST.get("version", "")
    if not version.isdecimal() or len(version) > 18:
        raise Http404
    try:
        publish_rules(
            admin, text_of(get_object_or_404(RuleSet, pk=version) if int(version) else None)
        )
        messages.success(request, _("The rules are published, and already apply."))
    except ProgramError as error:
        messages.error(request, str(error))
    return redirect("rules")


@get_or_post
def accuracy(request: HttpRequest) -> HttpResponse:
    calling_admin(request)
    job = Job.objects.filter(name=EVALUATE).order_by("pk").last()
    if request.method == "POST":
        if job is None or job.has_ended:
            wake([enqueue(EVALUATE).pk])
        return redirect("accuracy")
    measure = request.GET.get("measure", "")
    measure = measure if measure in MEASURES else "ndcg_10"
    evaluation = Evaluation.objects.order_by("pk").last()
    context: dict[str, object] = {
        "job": job,
        "evaluation": evaluation,
        "measures": MEASURES,
        "measure": measure,
    }
    if evaluation:
        context["charts"] = charts(evaluation, measure)
        context["table"] = [
            (row["group"], label_of(row), [row[name] for name in MEASURES])
            for row in evaluation.rows
        ]
    return render(request, "manage/accuracy.html", context)
