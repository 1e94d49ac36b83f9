import json

from django import template

from portal.catalogue.containers import CONTAINERS

register = template.Library()


@register.simple_tag
def container_probes() -> str:
    """Returns, as JSON, the media types that `probe.js` asks the browser about."""
    return json.dumps({name: one.media_types[0] for name, one in CONTAINERS.items()})
