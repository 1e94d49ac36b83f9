"""What sort of thing an object is, as its card and a student's preferences put it."""

from collections.abc import Collection

from django.db import models
from django.utils.translation import gettext_lazy as _

from portal.core.text import folded


class Kind(models.TextChoices):
    TEXT = "text", _("Reading")
    VIDEO = "video", _("Video")
    AUDIO = "audio", _("Audio")
    IMAGE = "image", _("Image")
    INTERACTIVE = "interactive", _("Hands-on")
    OTHER = "other", _("Resource")


HANDS_ON = {
    *("exercise", "simulation", "questionnaire", "exam"),
    *("experiment", "problem statement", "self assessment"),
}
# Dublin Core's types, and others that are outside LOM's vocabulary.
KINDS_OF_TYPE = {
    **dict.fromkeys(("video", "movingimage"), Kind.VIDEO),
    **dict.fromkeys(("audio", "sound"), Kind.AUDIO),
    **dict.fromkeys(("image", "stillimage"), Kind.IMAGE),
    "interactiveresource": Kind.INTERACTIVE,
}
PICTORIAL = {"diagram", "figure", "graph"}
DOCUMENTS = ("pdf", "epub", "msword", "officedocument", "opendocument", "xhtml")


def kind_of(media_type: str, resource_types: Collection[str]) -> Kind:
    family = media_type.partition("/")[0]
    if family in (Kind.VIDEO, Kind.AUDIO, Kind.IMAGE):
        return Kind(family)
    if named := [KINDS_OF_TYPE[key] for key in map(folded, resource_types) if key in KINDS_OF_TYPE]:
        return named[0]
    if not HANDS_ON.isdisjoint(resource_types):
        return Kind.INTERACTIVE
    if not PICTORIAL.isdisjoint(resource_types):
        return Kind.IMAGE
    is_document = family == "text" or any(name in media_type for name in DOCUMENTS)
    return Kind.TEXT if is_document or "narrative text" in resource_types else Kind.OTHER
