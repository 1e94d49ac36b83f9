"""Compares the methods on the portal's log, and stores the result for the admins' page."""

from django.db import transaction

from agents.loading import load_descriptions, load_training_data
from portal.core.errors import UserError
from portal.core.models import Job
from portal.core.runner import report_progress
from portal.recommendations.models import Evaluation
from portal.recommendations.rules import current_text, program_of
from portal.recommendations.student_facts import today
from recommender.evaluation.comparison import FEWEST_STUDENTS, ROWS, Comparison, TooLittleDataError
from recommender.learning.content import learn_content

GROUPS = ("overall", "alone", "paper", "without")


def run(job: Job) -> None:
    data = load_training_data()
    content = learn_content(data.catalogue, load_descriptions(data.catalogue))
    try:
        comparison = Comparison(data, content, program_of(current_text()), today())
    except TooLittleDataError:
        need = f"{FEWEST_STUDENTS} students who have each opened two objects"
        raise UserError(f"There is too little activity to evaluate: it takes {need}.") from None
    rows = []
    for group, name, scores, leads in comparison.rows():
        rows.append({"group": group, "name": name, "leads": leads, **scores._asdict()})
        report_progress(job, len(rows) / (ROWS + 1))
    rows.sort(key=lambda row: GROUPS.index(row["group"]))
    with transaction.atomic():
        Evaluation.objects.all().delete()
        Evaluation.objects.create(students=len(comparison.held_back.answers), rows=rows)
