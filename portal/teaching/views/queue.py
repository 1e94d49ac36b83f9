from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from portal.accounts.requests import caller
from portal.catalogue.models import LearningObject
from portal.core.forms.confirming import ask_first
from portal.core.web import go_back, mistakes_as_messages, number_in, page_of, whole_numbers
from portal.courses import decisions
from portal.courses.decisions import Scope
from portal.courses.guidance import in_force, load_decisions
from portal.courses.models import FAVOURABLE, Decision
from portal.courses.object_changes import accept_changes
from portal.courses.requests import taught_course
from portal.search.picker import picker_results
from portal.teaching.alerts import alerts_for
from portal.teaching.forms import DecisionForm
from portal.teaching.queue import ENOUGH_APPROVED, queue_for

DECIDED_PER_PAGE = 10


def _scope(request: HttpRequest, course_id: int) -> Scope:
    whom = {
        name: number_in(request.GET, name) for name in ("group", "student") if name in request.GET
    }
    return decisions.scope_in(taught_course(request, course_id), **whom)


def _query(scope: Scope) -> dict[str, int]:
    return {
        name: one.pk for name, one in (("group", scope.group), ("student", scope.student)) if one
    }


def _back(request: HttpRequest, scope: Scope) -> HttpResponse:
    return go_back(request, reverse("queue", args=[scope.course.pk], query=_query(scope)))


@require_safe
def queue(request: HttpRequest, course_id: int) -> HttpResponse:
    scope = _scope(request, course_id)
    course = scope.course
    decided = course.decisions.select_related("object", "group", "student", "teacher").only(
        *("course", "verdict", "note", "object__title", "group__name"),
        *(f"{who}__{name}" for who in ("student", "teacher") for name in ("name", "username")),
    )
    context = {
        "course": course,
        "scope": scope,
        "scope_query": _query(scope),
        "decide": reverse("decide", args=[course.pk], query=_query(scope)),
        "undo": reverse("undo", args=[course.pk], query=_query(scope)),
        "queue": queue_for(caller(request), scope),
        "enough": ENOUGH_APPROVED,
        "alerts": alerts_for([course.pk])[course.pk],
        "page": page_of(request, decided.order_by("-pk"), DECIDED_PER_PAGE),
    }
    context |= (found := picker_results(request))
    if found["matches"]:
        context["verdicts"] = _verdicts(scope, found["matches"])
    return render(request, "teaching/queue.html", context)


def _verdicts(scope: Scope, objects: list[LearningObject]) -> list[tuple[int, object]]:
    decision_rows = load_decisions(scope.course.decisions.filter(object__in=objects))
    group = scope.enrolments().get().group if scope.student else scope.group
    effective = in_force(
        decision_rows, group.pk if group else None, scope.student.pk if scope.student else None
    )
    return [(row.object, Decision.Verdict(row.verdict).label) for row in effective]


def _listed(made: list[Decision]) -> str:
    first = f"{made[0].get_verdict_display()}: {made[0].object}"
    return f"{first} (+{len(made) - 1})" if made[1:] else first


@require_POST
def decide(request: HttpRequest, course_id: int) -> HttpResponse:
    scope, form = _scope(request, course_id), DecisionForm(request.POST)
    ids = whole_numbers(request.POST.getlist("object"))
    if "keep" in request.POST:
        obj = get_object_or_404(LearningObject, pk=number_in(request.POST, "keep"))
        accept_changes(scope.course, obj)
        return _back(request, scope)
    if not form.is_valid():
        return HttpResponseBadRequest()
    with mistakes_as_messages(request):
        verdict, whom = form.cleaned_data["verdict"], scope
        objects = decisions.objects_to_judge(scope.course, verdict, ids)
        if verdict == Decision.Verdict.BLOCK and scope != (whom := Scope(scope.course)):
            warning = _(
                "A block hides a resource from the whole class, and not only from %(name)s. "
                "To keep it off their lists alone, cancel and choose Reject."
            ) % {"name": scope.student or scope.group}
            if page := ask_first(request, _("Block for the whole class"), warning, objects):
                return page
        replaced = decisions.colleagues_against(caller(request), whom, verdict, objects)
        decisions.decide(caller(request), whom, objects=objects, **form.cleaned_data)
        if replaced:
            notice = _("That is saved, and replaces a decision by %(teacher)s. %(decisions)s")
            messages.error(
                request, notice % {"teacher": replaced[0].teacher, "decisions": _listed(replaced)}
            )
        if verdict in FAVOURABLE and (count := decisions.blocked_elsewhere(whom, objects)):
            problem = ngettext(
                "That is saved, but another course has blocked it for %(count)d of these students.",
                "That is saved, but other courses have blocked it for %(count)d of these students.",
                count,
            )
            messages.error(request, problem % {"count": count})
    return _back(request, scope)


@require_POST
def undo(request: HttpRequest, course_id: int) -> HttpResponse:
    """Undoes one decision, or else all that the teacher's last action decided."""
    teacher, scope = caller(request), _scope(request, course_id)
    if "decision" in request.POST:
        chosen = scope.course.decisions.filter(pk=number_in(request.POST, "decision"))
    else:
        chosen = decisions.last_action(teacher, scope.course)
    # It may have been decided in another tab, so the page says what went.
    if undone := list(chosen.select_related("object")):
        decisions.undo_decisions(teacher, scope.course, chosen)
        messages.success(
            request, _("This is undone. %(decisions)s") % {"decisions": _listed(undone)}
        )
    return _back(request, scope)
