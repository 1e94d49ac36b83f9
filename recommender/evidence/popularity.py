"""How many learners have opened an object: ever, and when the student was last active."""

from collections.abc import Callable

import numpy as np

from recommender.arrays import NO_IDS, Ints, log_scale, lookup, ramp, rank_in_group
from recommender.batch import Batch, Vote, once_per_batch
from recommender.method import Candidates, Facts, Finding, Method, graded
from recommender.tables.popular import ANY_LANGUAGE

NARROW_WINDOW = (1, 2)
WIDE_WINDOW = (3, 9)
"""Periods back from that of the student's last event, and forward from its start."""
STRONG_TREND = 5
DOUBT = 3
"""Imagined learners on both sides of a comparison, so that a few openings make no trend."""
LOOK_AHEAD = 500
"""How much further to search a list when whole formats or repositories are out."""


def most_popular_on(
    batch: Batch, students: Ints, topics: Ints, depth: int
) -> tuple[Ints, Ints, Ints]:
    """Finds the most popular unopened objects of each (student, topic), in their languages.

    Returns their keys, the index of the (student, topic), and their places from 0.
    """
    if not len(students):
        return NO_IDS, NO_IDS, NO_IDS
    people = batch.students
    asked, positions = people.reads.expand(students)
    everyone = np.arange(len(students))
    preferring = everyone[people.language[students] > 0]
    # Someone who names their languages may also be offered objects whose language is unknown.
    otherwise = np.where(people.reads.lengths[students] > 0, 0, ANY_LANGUAGE)
    languages = np.concatenate(
        (otherwise, people.language[students[preferring]], people.reads.items[positions])
    )
    asked = np.concatenate((everyone, preferring, asked))
    students = students[asked]
    lists = (people.history.objects, people.rejected, people.dismissed, people.seen)
    is_choosy = (people.trusted.lengths * people.needs_approval > 0) | (batch.device.unplayable > 0)
    ruled_out = sum(one.lengths for one in lists) + LOOK_AHEAD * is_choosy
    request, objects = batch.snapshot.popular.front(
        topics[asked], languages, depth + ruled_out[students]
    )
    on_offer = batch.is_on_offer(batch.key(students[request], objects))
    request, objects = request[on_offer], objects[on_offer]
    place = rank_in_group(request)
    # What the device cannot play takes no playable object's place. It stays, to be reported.
    if not (is_playable := ~batch.cannot_play(objects)).all():
        place[is_playable] = rank_in_group(request[is_playable])
    request, objects, place = request[place < depth], objects[place < depth], place[place < depth]
    return batch.key(students[request], objects), asked[request], place


@once_per_batch
def _period(batch: Batch) -> Ints:
    """Returns the period of each student's last event, or the latest period if they have none."""
    starts, last = batch.snapshot.usage.periods.edges[1:-1], batch.steps_back == 0
    period = np.full(len(batch.students), len(starts))
    period[batch.owner[last]] = starts.searchsorted(batch.students.history.time[last], "right")
    return period


def vote(batch: Batch) -> list[Vote]:
    favourites = batch.snapshot.usage.periods.favourites
    student, link = favourites.lists.expand(_period(batch))
    return [Vote(batch.key(student, favourites.lists.items[link]), favourites.value[link])]


def most_popular(batch: Batch, depth: int) -> Ints:
    everyone = np.arange(len(batch.students))
    return most_popular_on(batch, everyone, np.zeros_like(everyone), depth)[0]


def find(candidates: Candidates) -> dict[str, Finding]:
    usage = candidates.snapshot.usage
    learners = lookup(usage.tally.learners, candidates.object)
    running, period = usage.periods.running, _period(candidates.batch)[candidates.student]
    objects, periods = candidates.object * (candidates.object < len(running)), running.shape[1] - 1

    def within(back: int, forward: int) -> tuple[Ints, Ints, Callable[[int], Facts]]:
        first, last = np.maximum(period - back, 0), np.minimum(period + forward, periods)
        count = running[objects, last] - running[objects, first]

        def facts(pair: int) -> Facts:
            start, end = usage.periods.edges[[first[pair], last[pair]]].tolist()
            return Facts(learners=int(count[pair]), period=(start, end))

        return count, last - first, facts

    lately, span, narrow = within(*NARROW_WINDOW)
    around, wide_span, wide = within(*WIDE_WINDOW)
    trend = np.log((around + DOUBT) / (learners * wide_span / periods + DOUBT)) / np.log(
        STRONG_TREND
    )
    # With no history, or in a log too short to have periods, there is no "when you were last here".
    dated = (candidates.students.history.objects.lengths[candidates.student] > 0) & (
        wide_span < periods
    )
    per_period, most = max(usage.tally.openings, 1) / periods, max(usage.tally.most, 2)
    # The learned weight goes on the distance from the usual, or it would lead nearly every list.
    popularity, usual = (
        log_scale(learners, 2, most),
        float(log_scale(usage.tally.usual, 2, most)[0]),
    )

    def ever(pair: int) -> Facts:
        return Facts(learners=int(learners[pair]))

    return {
        "popularity": Finding(popularity, ever),
        "very_popular": Finding(ramp(popularity, min(usual, 0.99), 1), ever),
        "seldom_opened": Finding(ramp(usual - popularity, 0, max(usual, 0.01))),
        "popular_lately": Finding(dated * log_scale(lately / span / per_period, 5e-4, 0.1), narrow),
        "rising": Finding(dated * ramp(trend, 0, 1), wide),
        "fading": Finding(dated * ramp(-trend, 0, 1), wide),
    }


METHOD = Method(
    "popularity",
    graded("popularity", "very_popular", "seldom_opened", "popular_lately", "rising", "fading"),
    find,
    vote,
    is_about_next_step=False,
    position=16,
)
