"""The running example of Rodríguez et al., from rows in the database to the values of Table 3."""

from datetime import date, timedelta

import pytest
from django.utils import timezone

from portal.recommendations.recommendations import batch_of
from portal.recommendations.snapshots import current_engine
from recommender.ranking import argue, read_program
from tests.builders import add_object, add_student, opens, rebuild, set_profile

pytestmark = pytest.mark.one_database

PAPER = """
    define educational <- resource_suits_style, interactivity_suits_style
    define general <- atomic, final
    define technical <- preferred_language, preferred_format
    support C1 <- educational, general weight 1
    support C2 <- educational, general, technical weight 1
    support C3 <- educational, general, updated weight 1
    support C4 <- educational, general, fits_time weight 1
    support O1 <- all of similar_student, similar_student_liked weight 1
    support K1 <- all of similar_object, liked_similar_object weight 1
    block G1 <- costs_money
    block G2 <- low_quality
"""


def test_table_3(student):
    suits = {
        "types": ["lecture"],
        "interactivity_type": "expositive",
        "date": timezone.localdate() - timedelta(days=400),
    }
    loops = {"title": "Loops", "subjects": "Programming > Loops"}
    arrays = {"title": "Arrays", "subjects": "Programming > Arrays"}
    lo262 = add_object(
        "LO262", **loops, **suits, structure="atomic", status="final", language="es",
        format="audio/mpeg", learning_time=600,
    )  # fmt: skip
    lo269 = add_object(
        "LO269", **arrays, **suits, structure="collection", status="draft", language="en",
        format="application/pdf", learning_time=7200,
    )  # fmt: skip
    lo258, lo274 = add_object("LO258", **loops), add_object("LO274", **arrays)
    add_object("other", "Biology", date=date(2001, 1, 1))
    peers = add_student(), add_student()
    for person in (student, *peers):
        set_profile(person, style="auditory", language="es", formats=["audio"], minutes=30)
        opens(person, lo258, lo274, rating=5)
    opens(peers[0], lo262, rating=4)
    opens(peers[1], lo269, rating=5)
    rebuild()

    batch = batch_of(current_engine(), [student])
    ids = batch.snapshot.catalogue.object_ids
    ranking = argue(batch, ids.rows([lo262.pk, lo269.pk]), read_program(PAPER))
    strengths = [
        {root.rule.name: root.strength for root in ranking.justify(pair).roots} for pair in (0, 1)
    ]
    assert strengths[0] == pytest.approx({"C1": 1, "C2": 1, "C3": 1, "C4": 1, "O1": 1, "K1": 1})
    assert strengths[1] == pytest.approx(
        {"C1": 1 / 2, "C2": 1 / 3, "C3": 2 / 3, "C4": 1 / 3, "O1": 1, "K1": 1}
    )
    assert ids.ids(ranking.candidates.object[ranking.best(2)]).tolist() == [lo262.pk, lo269.pk]
    assert ranking.facts("similar_object", 0).object == ids.row(lo258.pk)
    assert ranking.facts("similar_object", 1).object == ids.row(lo274.pk)
