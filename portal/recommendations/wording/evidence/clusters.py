"""The wording of the premises in `recommender/evidence/clusters.py`."""

from django.utils.translation import gettext_noop as _

from portal.recommendations.wording.entries import TeacherReads, Wording

METHOD_TITLE = _("Clusters")

WORDING = {
    "same_cluster": Wording(
        description=_("it shares a cluster with resources that the student liked"),
        sentence=_("it is in a group of mostly %(group)s, with %(earlier)s"),
        titles={"cluster": _("Same sort of resource")},
        teacher_reads=TeacherReads.IF_CITED_OBJECT_IS_SHARED,
    ),
}
