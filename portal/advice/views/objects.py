from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from portal.accounts.devices import in_hand
from portal.accounts.requests import caller
from portal.activity.players import player_for
from portal.activity.progress import standings
from portal.activity.views.media import note_opening, requested_object
from portal.advice.debate import laid_out
from portal.advice.recommendations import equipment_of, explain, related_to
from portal.catalogue.access import editable_objects
from portal.catalogue.containers import container_of
from portal.catalogue.models import SUMMARY_FIELDS
from portal.core.web import allow
from portal.courses.access import visible_courses, visible_objects

RELATED = 4


@require_safe
def object_page(request: HttpRequest, object_id: int) -> HttpResponse:
    person, obj, device = caller(request), requested_object(request, object_id), in_hand(request)
    player = player_for(obj)
    if player and not player.is_timed:
        note_opening(request, obj)
    required = visible_objects(person).filter(required_by__object=obj).only(*SUMMARY_FIELDS)
    context = {
        "object": obj,
        "player": player,
        "is_unplayable": container_of(obj.format) in device.unplayable,
        "is_slow": device.is_slow,
        "standing": standings(person, [obj.pk]).get(obj.pk),
        "position": person.positions.filter(object=obj).first(),
        "dismissal": person.dismissals.filter(object=obj).first(),
        "prerequisites": required.distinct().order_by("pk"),
        "can_edit": editable_objects(person).filter(pk=obj.pk).exists(),
        "stars": range(1, 6),
        "related": related_to(person, [obj.pk], RELATED, equipment_of(device)),
    }
    response = render(request, "advice/object.html", context)
    if player and player.origin:
        # Hosts redirect, so only the scheme can be named.
        allow(response, "media-src", "'self'", "https:", player.origin)
    return response


@require_safe
def why(request: HttpRequest, object_id: int, course_id: int | None = None) -> HttpResponse:
    person, obj = caller(request), requested_object(request, object_id)
    course = None if course_id is None else get_object_or_404(visible_courses(person), pk=course_id)
    advice = explain(person, obj, course, equipment_of(in_hand(request)))
    context = {"object": obj, "course": course, "advice": advice}
    return render(
        request, "advice/why.html", context | laid_out(advice.arguments if advice else [])
    )
