"""The wording of the premises in `recommender/evidence/community.py`."""

from django.utils.translation import gettext_noop as _

from portal.recommendations.wording.context import PhraseContext
from portal.recommendations.wording.entries import TeacherReads, Wording, counted, liked_or_opened

METHOD_TITLE = _("Devices and trust")


def _in_category(context: PhraseContext) -> str:
    if context.facts.subject:
        return context.render(_("it is about %(subject)s, which you have been studying"))
    return context.render(_("it is in a group of mostly %(group)s, which you have been using"))


WORDING = {
    "in_category": Wording(
        description=_("the student visits its category on this device"),
        sentence=_in_category,
        titles={"category": _("Subjects being studied")},
        teacher_reads=TeacherReads.NEVER,
    ),
    "trusted_peers_liked": Wording(
        description=_("similar and trusted peers liked it"),
        sentence=liked_or_opened(
            counted(
                _(
                    "%(count)d of your closest peers in its subject "
                    "got through it or rated it highly"
                ),
                _("it has been liked among your closest peers in its subject"),
            ),
            counted(
                _("%(count)d of your closest peers in its subject opened it"),
                _("it has been opened among your closest peers in its subject"),
            ),
        ),
        titles={"trusted": _("Closest peers")},
        teacher_reads=TeacherReads.NEVER,
    ),
    "partition_favourite": Wording(
        description=_("it is popular in the student's partitions"),
        sentence=counted(
            _("%(count)d learners in your interest group opened it"),
            _("it has been opened in your interest group"),
        ),
        titles={"partition": _("Interest group")},
        teacher_reads=TeacherReads.NEVER,
    ),
}
