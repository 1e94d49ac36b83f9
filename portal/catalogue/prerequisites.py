"""Teachers' edits to prerequisites, which outlast imports."""

from django.db import transaction
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from portal.accounts.models import User
from portal.catalogue.cycles import chain_between, written_cycle
from portal.catalogue.models import LearningObject, Prerequisite
from portal.catalogue.saving import next_revision
from portal.core.audit import Action, audit
from portal.core.errors import UserError

MOST_PREREQUISITES = 100


def _note_edit(teacher: User, obj: LearningObject) -> None:
    """Gives the object a new revision, and audits the edit.

    That also makes editors take turns, so that two edits cannot form a cycle between them.
    """
    LearningObject.objects.filter(pk=obj.pk).update(revision=next_revision())
    audit(teacher, Action.PREREQUISITES_EDITED, obj)


@transaction.atomic
def add_prerequisite(teacher: User, obj: LearningObject, required: LearningObject) -> None:
    _note_edit(teacher, obj)
    canonical, needed = (one.canonical_id for one in (obj, required))
    if chain := chain_between(needed, canonical):
        problem = _("That would make a cycle, in which each needs the next: %(cycle)s.")
        raise UserError(problem % {"cycle": written_cycle([canonical, *chain])})
    links = obj.prerequisites.exclude(required=None)
    if links.count() >= MOST_PREREQUISITES:
        problem = _("A resource has at most %(most)d prerequisites.")
        raise UserError(problem % {"most": MOST_PREREQUISITES})
    if (
        not links.alias(canonical=Coalesce("required__copy_of", "required"))
        .filter(canonical=needed)
        .exists()
    ):
        obj.prerequisites.create(required=required, identifier=str(required.pk), by_teacher=True)


@transaction.atomic
def remove_prerequisite(teacher: User, obj: LearningObject, required: LearningObject) -> None:
    _note_edit(teacher, obj)
    links = Prerequisite.objects.filter(object=obj, required=required)
    links.filter(by_teacher=True).delete()
    links.update(required=None, is_removed=True)
