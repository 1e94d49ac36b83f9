import csv
from typing import Any

from django.core.management import CommandParser

from portal.core.commands import ErgoCommand
from portal.core.errors import UserError
from portal.core.jobs import EVALUATE, enqueue
from portal.core.models import Job
from portal.core.runner import run_to_end
from portal.recommendations.models import Evaluation
from recommender.evaluation.metrics import Scores

LABELS = {"overall": "{}", "alone": "only {}", "paper": "paper: {}", "without": "without {}"}
HEADINGS = ("P@5", "R@5", "F1@5", "P@10", "R@10", "F1@10", "NDCG@10", "coverage", "leads")


class Command(ErgoCommand):
    help = "Compares Ergo, its methods and the argumentation paper's hybrids on the portal's log."
    creates_home = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--csv", action="store_true", help="print CSV, and not a table")

    def handle(self, **options: Any) -> None:
        from agents.plans import PLANS  # Slow to import, and `--help` does not need it.

        job = run_to_end(enqueue(EVALUATE), PLANS)
        if job.state == Job.State.FAILED:
            raise UserError(job.error)
        evaluation = Evaluation.objects.latest("pk")
        self.say(f"Each of {evaluation.students:,} students had their last new object hidden.")
        lines = [("method", *HEADINGS)] + [
            (
                LABELS[row["group"]].format(row["name"]),
                *(f"{row[name]:.4f}" for name in Scores._fields),
                "" if row["leads"] is None else f"{row['leads']:.4f}",
            )
            for row in evaluation.rows
        ]
        if options["csv"]:
            csv.writer(self.stdout, lineterminator="\n").writerows(lines)
        else:
            for label, *cells in lines:
                self.stdout.write(f"{label:<32}" + "".join(f"{cell:>9}" for cell in cells))
