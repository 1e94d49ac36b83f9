"""The rule program in use, and publishing another."""

import logging

from django.db import transaction

from portal.accounts.models import User
from portal.advice.models import RuleSet
from portal.core.audit import Action, audit
from portal.core.jobs import REBUILD, enqueue, wake
from recommender.arguments.program import Kind, Program, ProgramError
from recommender.ranking import read_program, shipped_program, shipped_text

logger = logging.getLogger(__name__)


def current_text() -> str:
    return RuleSet.objects.values_list("text", flat=True).first() or shipped_text()


def program_of(text: str) -> Program:
    """Of a published text, which an upgrade may since have made invalid."""
    try:
        return read_program(text)
    except ProgramError as error:
        logger.error("The published rules no longer parse, so the shipped ones apply: %s", error)
        return shipped_program()


def check_rules(text: str) -> Program:
    """Raises ProgramError."""
    program = read_program(text)
    if all(rule.is_off for rule in program.of_kind(Kind.SUPPORT)):
        raise ProgramError(1, "a program needs a support, or it would recommend nothing")
    return program


@transaction.atomic
def publish_rules(author: User, text: str) -> RuleSet:
    """Applies at once, and a rebuild then learns weights for it. Raises ProgramError."""
    check_rules(text)
    wake([enqueue(REBUILD).pk])
    audit(author, Action.RULES_PUBLISHED)
    is_shipped = text.strip() == shipped_text().strip()
    return RuleSet.objects.create(author=author, text="" if is_shipped else text)
