"""An object's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from portal.accounts.devices import device_in_use
from portal.accounts.requests import caller
from portal.activity.players import player_for
from portal.activity.progress import progress_by_object
from portal.activity.views.media import note_opening
from portal.catalogue.access import editable_objects
from portal.catalogue.containers import container_of
from portal.catalogue.models import SUMMARY_FIELDS
from portal.core.web import allow
from portal.courses.access import visible_objects
from portal.courses.requests import requested_object
from portal.recommendations.recommendations import device_facts, related_to

RELATED = 4


@require_safe
def object_page(request: HttpRequest, object_id: int) -> HttpResponse:
    person, obj, device = (
        caller(request),
        requested_object(request, object_id),
        device_in_use(request),
    )
    player = player_for(obj)
    if player and not player.is_timed:
        note_opening(request, obj)
    required = visible_objects(person).filter(required_by__object=obj).only(*SUMMARY_FIELDS)
    context = {
        "object": obj,
        "player": player,
        "is_unplayable": container_of(obj.format) in device.unplayable,
        "is_slow": device.is_slow,
        "object_progress": progress_by_object(person, [obj.pk]).get(obj.pk),
        "position": person.positions.filter(object=obj).first(),
        "dismissal": person.dismissals.filter(object=obj).first(),
        "prerequisites": required.distinct().order_by("pk"),
        "can_edit": editable_objects(person).filter(pk=obj.pk).exists(),
        "stars": range(1, 6),
        "related": related_to(person, [obj.pk], RELATED, device_facts(device)),
    }
    response = render(request, "pages/object.html", context)
    if player and player.origin:
        # Hosts redirect, so only the scheme can be named.
        allow(response, "media-src", "'self'", "https:", player.origin)
    return response
