import random
from datetime import timedelta

import pytest
from django.utils import timezone, translation

from portal.catalogue.models import Subject
from portal.catalogue.saving import save_repository
from portal.courses.access import visible_objects
from portal.recommendations.recommendations import explain, recommend
from tests.builders import (
    add_course,
    add_object,
    add_student,
    argued,
    crowd_opens,
    ergo,
    opens,
    rebuild,
    rule,
    set_profile,
    teach,
)
from tests.claims import CLAIMS
from tests.truth import Truth

pytestmark = pytest.mark.one_database

SUBJECTS = ["Art > Colour", "Art > Clay", "Maths > Sets", "Maths > Graphs", "Art"]
WORDS = ["red", "kiln", "union", "edge", "glaze", "cycle", "shade", "proof"]


def random_school(seed, teacher):
    rng = random.Random(seed)
    pick = rng.choice
    objects = [
        add_object(
            f"o{number}",
            "|".join(rng.sample(SUBJECTS, pick([0, 1, 1, 2]))),
            repository=pick(["Open", "Licensed"]),
            title=" ".join(rng.sample(WORDS, 3)),
            language=pick(["en", "en-GB", "es", "fr", "", "elvish"]),
            format=pick(["video/mp4", "audio/mpeg", "text/html", ""]),
            types=pick([[], ["lecture"], ["exercise", "diagram"], ["odd"]]),
            interactivity_type=pick(["", "active", "expositive", "mixed"]),
            structure=pick(["", "atomic", "linear"]),
            status=pick(["", "final", "draft"]),
            cost=pick(["", "no", "no", "yes", "maybe"]),
            quality=pick([None, None, None, 0.7, 0.5]),
            duration=pick([None, 300, 1500]),
            date=pick([None, timezone.localdate() - timedelta(days=pick([30, 3000]))]),
            difficulty=pick(["", "very easy", "easy", "medium", "very difficult"]),
            authors=pick([[], ["A museum"], ["A museum", "A library"]]),
            requires=[
                f"o{before}" for before in rng.sample(range(number), min(number, pick([0, 1, 2])))
            ],
            visibility=pick(["everyone"] * 7 + ["teachers"]),
        )
        for number in range(20)
    ]
    licensed = next(obj.repository for obj in objects if obj.repository.name == "Licensed")
    licensed.is_licensed = True
    save_repository(licensed)
    students = [add_student() for _ in range(30)]
    for student in students:
        if rng.random() < 0.6:
            set_profile(
                student,
                rng.sample([*SUBJECTS, "Maths"], pick([0, 1, 2])),
                style=pick(["", "visual", "auditory", "reading", "kinaesthetic"]),
                language=pick(["", "en", "es"]),
                reads=pick([[], ["en", "es"]]),
                formats=pick([[], ["video"], ["text", "interactive"]]),
                level=pick(["", "easy"]),
                minutes=pick([None, 10, 30]),
            )
        at = pick([0, 0, 8])
        for _ in range(pick([0, 2, 5, 9])):
            at = (at + pick([1, 1, 1, 2, -1, 7])) % len(objects)
            ratings = [1, 2] if at % 5 == 2 else [None, None, None, 3, 4, 5]
            opens(
                student,
                objects[at],
                progress=pick([None, None, 0.3, 0.85, 1]),
                rating=pick(ratings),
            )
    course = add_course(teacher, students[:10], ["Maths"])
    teach(course, *rng.sample(objects, 4))
    for obj in rng.sample(objects, 5):
        rule(course, pick(["approve", "reject"]), obj)
    return students


@pytest.mark.parametrize("seed", [1, 2])
def test_every_fact_in_a_justification_is_true_and_contributions_sum_to_the_score(seed, teacher):
    students = random_school(seed, teacher)
    rebuild()
    truth = Truth()
    for student in students[::2]:
        for obj in visible_objects(student):
            recommendation = explain(student, obj)
            for argument in recommendation.arguments:
                truth.check(student, obj, argument.text)
            total = sum(argument.contribution for argument in recommendation.arguments)
            assert total == pytest.approx(recommendation.score, abs=1e-8)
        for recommendation in recommend(student):
            truth.check(student, recommendation.object, recommendation.reason)
            assert recommendation.score == explain(student, recommendation.object).score
            lead = max(recommendation.arguments, key=lambda argument: argument.contribution)
            assert lead.text[1:] in recommendation.reason
    assert len(truth.seen) > 0.75 * len(CLAIMS)


@pytest.mark.parametrize(
    ("learners", "progress", "language", "reason"),
    [
        (3, 1, "en", "3 learners went on to this after “Sets”, which you finished."),
        (3, None, "en", "3 learners went on to this after “Sets”, which you opened."),
        (2, 0.8, "en", "It has been opened straight after “Sets”, which you nearly finished."),
        (3, 1, "es", "3 estudiantes siguieron con este después de «Sets», que terminaste."),
    ],
)
def test_wording_matches_the_evidence(student, learners, progress, language, reason):
    first, second = add_object("Sets"), add_object("Graphs")
    crowd_opens(learners, first, second)
    rebuild()
    opens(student, first, progress=progress)
    with translation.override(language):
        assert argued(student, second)["next"].text == reason


def test_a_reason_never_names_an_object_that_has_since_been_hidden(student):
    first, second = add_object("Answer key"), add_object("Graphs")
    crowd_opens(3, first, second)
    opens(student, first)
    rebuild()
    add_object("Answer key", visibility="teachers")
    (recommendation,) = recommend(student)
    assert not any("Answer key" in argument.text for argument in recommendation.arguments)


def test_when_popularity_is_the_only_reason_the_sentence_says_so(student):
    crowd_opens(3, add_object("Sets"))
    rebuild()
    (recommendation,) = recommend(student)
    assert (
        recommendation.reason == "Popularity is the only reason so far: 3 learners have opened it."
    )


def test_the_command_names_a_subject_in_the_students_language(student):
    add_object("sets", "Maths")
    Subject.objects.update(labels={"es": "Matemáticas"})
    set_profile(student, ["Maths"], language="es")
    assert "Trata de Matemáticas" in ergo("recommend", "--all").out
