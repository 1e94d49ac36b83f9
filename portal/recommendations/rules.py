"""The rule program in use, and publishing another."""

import logging

from django.db import transaction

from portal.accounts.models import User
from portal.core.audit import Action, audit
from portal.core.jobs import REBUILD, enqueue, wake
from portal.recommendations.models import RuleSet
from recommender.arguments.changes import changes_between, with_changes
from recommender.arguments.program import Kind, Program, ProgramError
from recommender.ranking import read_program, shipped_text

logger = logging.getLogger(__name__)


def text_of(version: RuleSet | None) -> str:
    """Returns today's shipped program with that version's changes."""
    return (
        with_changes(shipped_text(), version.changes)
        if version and version.changes
        else shipped_text()
    )


def current_text() -> str:
    return text_of(RuleSet.objects.first())


def usable_program(text: str) -> tuple[Program, list[str]]:
    """Reads a published text, less any lines that an upgrade has made invalid, and lists those."""
    lines = text.split("\n")
    left_out: list[str] = []
    while True:
        try:
            return read_program("\n".join(lines)), left_out
        except ProgramError as error:
            left_out.append(f"{error}: {lines[error.line - 1]}")
            # A program that is too long has no one line at fault, and loses its last.
            at = (
                error.line - 1
                if lines[error.line - 1]
                else max(n for n, one in enumerate(lines) if one)
            )
            lines[at] = ""


def program_of(text: str) -> Program:
    program, left_out = usable_program(text)
    for problem in left_out:
        logger.error("A published rule is left out: %s", problem)
    return program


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
    return RuleSet.objects.create(author=author, changes=changes_between(shipped_text(), text))
