"""Admins' changes to repositories."""

from django.db import transaction
from django.utils.translation import gettext as _

from portal.accounts.models import User
from portal.catalogue.models import Repository
from portal.catalogue.saving import save_repository
from portal.core.audit import Action, audit
from portal.core.errors import UserError
from portal.curation.federation.harvest import confirm_withdrawals
from portal.curation.federation.links import queue_link_checks
from portal.curation.models import Run


@transaction.atomic
def edit_repository(admin: User, repository: Repository) -> None:
    save_repository(repository)
    audit(admin, Action.REPOSITORY_SAVED, repository)
    queue_link_checks()


def confirm_halted(run: Run) -> None:
    if run.state != Run.State.HELD or run != run.repository.runs.filter(file="").first():
        raise UserError(
            _("Only a repository's latest harvest can be confirmed, and only if it halted.")
        )
    confirm_withdrawals(run)
