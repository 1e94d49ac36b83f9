"""The wording of the premises in `recommender/evidence/similar_objects.py`."""

from django.utils.translation import gettext_noop as _

from portal.recommendations.wording.entries import TeacherReads, Wording

METHOD_TITLE = _("Similar resources")

_resembles = _("it is similar to %(earlier)s")

WORDING = {
    "similar_object": Wording(
        description=_("it is similar to an earlier resource"),
        sentence=_resembles,
        titles={"K1": _("Similar to earlier choices")},
        teacher_reads=TeacherReads.IF_CITED_OBJECT_IS_SHARED,
    ),
    "liked_similar_object": Wording(
        description=_("the student liked that resource"),
        sentence=_resembles,
        teacher_reads=TeacherReads.IF_CITED_OBJECT_IS_SHARED,
    ),
    "like_recent": Wording(
        description=_("it resembles the student's recent resources"),
        sentence=_resembles,
        titles={"alike": _("Similar to earlier choices")},
        teacher_reads=TeacherReads.IF_CITED_OBJECT_IS_SHARED,
    ),
    "like_one_disliked": Wording(
        description=_("it resembles one that the student rated low"),
        sentence=_resembles,
        titles={"disliked": _("Similar to one rated low")},
        teacher_reads=TeacherReads.IF_CITED_OBJECT_IS_SHARED,
    ),
}
