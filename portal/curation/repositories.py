"""Admins' changes to repositories."""

from django.db import transaction
from django.db.models import Max, Q, QuerySet
from django.utils.translation import gettext as _

from portal.accounts.models import User
from portal.catalogue.models import Repository
from portal.catalogue.saving import save_repository
from portal.core.audit import Action, audit
from portal.core.errors import UserError
from portal.curation.federation.harvest import confirm_withdrawals
from portal.curation.link_checks import queue_link_checks
from portal.curation.models import Run


@transaction.atomic
def edit_repository(admin: User, repository: Repository) -> None:
    save_repository(repository)
    audit(admin, Action.REPOSITORY_SAVED, repository)
    queue_link_checks()


def unresolved_runs() -> QuerySet[Run]:
    """Returns each repository's last ended harvest and import, where that failed or halted."""
    ended = Run.objects.filter(is_dry=False).exclude(state=Run.State.RUNNING).order_by()
    is_last = Q()
    for kind in (Q(file=""), ~Q(file="")):
        lasts = ended.filter(kind).values("repository").annotate(last=Max("pk"))
        is_last |= Q(pk__in=lasts.values("last"))
    return Run.objects.filter(is_last).exclude(state=Run.State.DONE)


def confirm_halted(run: Run) -> None:
    if run.state != Run.State.HELD or run != run.repository.runs.filter(file="").first():
        raise UserError(
            _("Only a repository's latest harvest can be confirmed, and only if it halted.")
        )
    confirm_withdrawals(run)
