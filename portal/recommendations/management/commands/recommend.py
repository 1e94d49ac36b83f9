import csv
from typing import Any

from django.conf import settings
from django.core.management import CommandParser
from django.utils import translation

from portal.accounts.people import active_students, person_named
from portal.accounts.requests import interface_language
from portal.core.commands import ErgoCommand, between
from portal.core.grouping import chunks
from portal.core.text import spreadsheet_safe
from portal.recommendations.recommendations import DEFAULT_LIMIT, MAX_LIMIT, recommend_each
from portal.recommendations.snapshots import current_engine, is_stale
from recommender.batching import batch_size


class Command(ErgoCommand):
    help = "Prints students' recommendations as CSV: student, rank, object, score, reason."
    creates_home = False

    def add_arguments(self, parser: CommandParser) -> None:
        whom = parser.add_mutually_exclusive_group(required=True)
        whom.add_argument("--student", metavar="NAME")
        whom.add_argument("--all", action="store_true", help="every student who may sign in")
        parser.add_argument(
            "--limit", type=between(1, MAX_LIMIT), default=DEFAULT_LIMIT, metavar="N"
        )

    def handle(self, student: str | None, limit: int, **options: Any) -> None:
        everyone = active_students().select_related("profile")
        people = everyone.iterator() if student is None else [person_named(student)]
        if is_stale():
            self.say("Warning: there are changes that only `ergo rebuild` will take fully in.")
        out = csv.writer(self.stdout, lineterminator="\n")
        out.writerow(["student", "rank", "object", "score", "reason"])
        size = batch_size(current_engine().snapshot)
        for batch in chunks(people, size):
            lists = recommend_each(batch, limit)
            for person in batch:
                with translation.override(interface_language(person) or settings.LANGUAGE_CODE):
                    out.writerows(
                        (
                            spreadsheet_safe(person.username),
                            rank,
                            spreadsheet_safe(recommendation.object.identifier),
                            f"{recommendation.score:.6f}",
                            spreadsheet_safe(recommendation.reason),
                        )
                        for rank, recommendation in enumerate(lists[person.pk], start=1)
                    )
