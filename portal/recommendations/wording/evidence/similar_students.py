"""The wording of the premises in `recommender/evidence/similar_students.py`."""

from django.utils.translation import gettext_noop as _

from portal.recommendations.wording.entries import TeacherReads, Wording, counted, liked_or_opened

METHOD_TITLE = _("Similar students")

_peers_liked = liked_or_opened(
    counted(
        _("%(count)d learners with interests like yours finished most of it or rated it highly"),
        _("it has been liked among learners with interests like yours"),
    ),
    counted(
        _("%(count)d learners with interests like yours opened it"),
        _("it has been opened among learners with interests like yours"),
    ),
)

WORDING = {
    "similar_student": Wording(
        description=_("another student is similar"),
        sentence=_peers_liked,
        titles={"O1": _("Similar learners")},
        teacher_reads=TeacherReads.NEVER,
    ),
    "similar_student_liked": Wording(
        description=_("that student liked it"),
        sentence=_peers_liked,
        teacher_reads=TeacherReads.NEVER,
    ),
    "similar_students_disliked": Wording(
        description=_("a similar student rated it low"),
        sentence=counted(
            _("%(count)d learners with interests like yours rated it low"),
            _("it has been rated low among learners with interests like yours"),
        ),
        titles={"peers_disliked": _("Similar learners disliked it")},
        teacher_reads=TeacherReads.NEVER,
    ),
}
