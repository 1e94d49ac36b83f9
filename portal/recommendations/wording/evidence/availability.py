"""The wording of the premises in `recommender/evidence/availability.py`."""

from django.utils.translation import gettext_noop as _

from portal.recommendations.wording.entries import TeacherReads, Wording, counted

WORDING = {
    "visible": Wording(
        description=_("the student may see it"),
        sentence=_("it is available to you"),
        negation=_("it is not available to you"),
        titles={"hidden": _("Not available")},
        teacher_reads=TeacherReads.ALWAYS,
    ),
    "discovering": Wording(
        description=_("the list is for new things"),
        sentence=_("your list is for new things"),
        negation=_("this list may hold things that you have seen"),
        titles={"already_seen": _("Already opened")},
        teacher_reads=TeacherReads.IF_OBJECT_IS_SHARED,
    ),
    "opened": Wording(
        description=_("the student has opened it"),
        sentence=_("you have already opened it"),
        negation=_("it is new to you"),
        titles={"repeat": _("Seen before")},
        teacher_reads=TeacherReads.IF_OBJECT_IS_SHARED,
    ),
    "searching": Wording(
        description=_("the student is searching"),
        sentence=_("you are searching"),
        negation=_("this is not a search"),
        teacher_reads=TeacherReads.ALWAYS,
    ),
    "title_matches": Wording(
        description=_("its title holds every word of the search"),
        sentence=_("its title matches your search"),
        negation=_("its title does not match your search"),
        titles={"title": _("Title")},
        teacher_reads=TeacherReads.ALWAYS,
    ),
    "is_copy": Wording(
        description=_("another repository's object stands for it"),
        sentence=_("it is listed under another repository"),
        negation=_("it is not a duplicate"),
        titles={"duplicate": _("Duplicate")},
        teacher_reads=TeacherReads.ALWAYS,
    ),
    "dead_link": Wording(
        description=_("its link was found dead twice"),
        sentence=_("its link is dead"),
        negation=_("its link is not known to be dead"),
        titles={"dead": _("Dead link")},
        teacher_reads=TeacherReads.ALWAYS,
    ),
    "costs_money": Wording(
        description=_("it costs money"),
        sentence=_("it costs money"),
        negation=_("it is free"),
        titles={"G1": _("Cost")},
        teacher_reads=TeacherReads.ALWAYS,
    ),
    "institution_licensed": Wording(
        description=_("its repository is licensed"),
        sentence=_("your institution holds a licence for it"),
        negation=_("your institution holds no licence for it"),
        titles={"licence": _("Institution's licence")},
        teacher_reads=TeacherReads.ALWAYS,
    ),
    "low_quality": Wording(
        description=_("a reviewer or many ratings put it under 0.7"),
        sentence=counted(
            _("%(count)d learners rated it, and the average is low"),
            _("a reviewer gave it a low score"),
        ),
        negation=_("nothing suggests low quality"),
        titles={"G2": _("Low quality")},
        teacher_reads=TeacherReads.ALWAYS,
    ),
}
