"""The wording of the premises in `recommender/evidence/device.py`."""

from django.utils.translation import gettext_noop as _

from portal.recommendations.wording.entries import TeacherReads, Wording

WORDING = {
    "unplayable": Wording(
        description=_("the device cannot play it"),
        sentence=_("this device cannot play its format"),
        negation=_("nothing says that this device cannot play it"),
        titles={"wrong_device": _("Unplayable here")},
        teacher_reads=TeacherReads.ALWAYS,
    ),
    "heavy_for_connection": Wording(
        description=_("it is heavy, and the connection is slow"),
        sentence=lambda context: context.render(
            _("at %(size)s, it is heavy for your connection")
            if context.object.size
            else _("video is heavy for your connection")
        ),
        titles={"heavy": _("Heavy to download")},
        teacher_reads=TeacherReads.ALWAYS,
    ),
}
