"""Each thing that a sentence may say, and how to check it against a `Truth`."""

import re
from itertools import product

import numpy as np
from dateutil.parser import parse
from django.utils import timezone

from portal.catalogue.vocabularies import DIFFICULTY
from portal.courses.models import Material
from recommender import traits

LANGUAGES = {"English": "en", "Spanish": "es", "French": "fr"}
WAYS = {"seeing": "visual", "listening": "auditory", "reading": "reading", "doing": "kinaesthetic"}
EARLIER = r"“(.+?)”, which you (rated highly|rated low|finished|nearly finished|opened)"

CLAIMS = {}


def claim(pattern):
    def register(check):
        CLAIMS[re.compile(pattern, re.IGNORECASE)] = check
        return check

    return register


def exactly(stated, actual):
    return 3 <= int(stated) == actual


def at_least(stated, actual):
    return 3 <= int(stated) <= actual


@claim(rf"(\d+) learners went on to this after {EARLIER}")
def _went_on(t, count, *earlier):
    return any(exactly(count, len(t.went_on[obj, t.obj.pk])) for obj in t.earlier(*earlier))


@claim(rf"has been opened straight after {EARLIER}")
def _opened_after(t, *earlier):
    return any(t.went_on[obj, t.obj.pk] for obj in t.earlier(*earlier))


@claim(rf"is similar to {EARLIER}")
def _similar(t, *earlier):
    def words(obj):
        text = " ".join((obj.title, obj.description, *obj.keywords))
        return set(re.findall(r"\w\w+", text.lower()))

    return any(
        words(t.objects[obj]) & words(t.obj) or t.topics(obj).keys() & t.topics(t.obj.pk).keys()
        for obj in t.earlier(*earlier)
    )


KNOWN = rf"(.+?), (?:one of your interests|the subject of {EARLIER})"


@claim(rf"(\d+) learners opened this within a few steps after {EARLIER}")
def _soon_after(t, count, *earlier):
    return any(exactly(count, len(t.later[obj, t.obj.pk])) for obj in t.earlier(*earlier))


@claim(rf"(\d+) learners opened this within a few steps before {EARLIER}")
def _shortly_before(t, count, *earlier):
    return any(exactly(count, len(t.later[t.obj.pk, obj])) for obj in t.earlier(*earlier))


@claim(rf"(\d+) learners used this together with {EARLIER}")
def _together(t, count, *earlier):
    return any(exactly(count, len(t.together(obj))) for obj in t.earlier(*earlier))


@claim(r"of the learners who opened “(.+)” nearest in time to you, (\d+) went on to this")
def _companions(t, title, count):
    return any(at_least(count, len(t.later[obj, t.obj.pk])) for obj in t.earlier(title))


@claim(r"(\d+) learners who reached “(.+)” much as you did went on to this")
def _route(t, count, title):
    return _companions(t, title, count)


@claim(r"(?:(\d+) learners came to it|has been reached) from “(.+)”, which you have not opened")
def _way_in(t, count, title):
    unopened = (
        pk for pk, obj in t.objects.items() if obj.title == title and obj.visibility == "everyone"
    )
    came = [len(t.went_on[pk, t.obj.pk]) for pk in unopened if pk not in t.paths[t.person.pk]]
    return any(exactly(count, actual) if count else actual for actual in came)


@claim(r"builds on “(.+)”, which you have yet to finish")
def _missing(t, title):
    required = t.obj.prerequisites.filter(required__title=title, required__visibility="everyone")
    return any(t.progress[link.required_id].get(t.person.pk, 0) < 0.8 for link in required)


for pattern, holds in {
    "has been opened within a few steps after": lambda t, obj: t.later[obj, t.obj.pk],
    "has been opened within a few steps before": lambda t, obj: t.later[t.obj.pk, obj],
    "has been used together with": lambda t, obj: t.together(obj),
    "is used alongside the same resources as": lambda t, obj: (
        set(t.partners[obj]) & set(t.partners[t.obj.pk])
    ),
    "draws the same kind of learner as": lambda t, obj: t.partners[obj] and t.partners[t.obj.pk],
    "in the catalogue it closely follows": lambda t, obj: 0 < t.obj.pk - obj <= 12,
    "in the catalogue it comes shortly before": lambda t, obj: 0 < obj - t.obj.pk <= 12,
    "shares an author with": lambda t, obj: set(t.obj.authors) & set(t.objects[obj].authors),
    "builds on": lambda t, obj: t.obj.prerequisites.filter(required=obj).exists(),
    "a course teaches it together with": lambda t, obj: Material.objects.filter(
        object=obj, lesson__course__lessons__materials__object=t.obj
    ).exists(),
    r"is in a group of mostly [a-z -]+, with": lambda t, obj: (
        t.cluster[obj] == t.cluster[t.obj.pk] > 0
    ),
}.items():
    claim(rf"{pattern} {EARLIER}")(
        lambda t, *earlier, holds=holds: any(holds(t, obj) for obj in t.earlier(*earlier))
    )


@claim(rf"is about (.+), which comes under (.+) along with {KNOWN}")
def _siblings(t, name, common, *known):
    pairs = product(t.paths_named(t.obj.pk, name), t.known(*known))
    return any(
        common in {s.name for s in set(ours[:-1]) & set(theirs[:-1])} for ours, theirs in pairs
    )


@claim(rf"is about (.+), a part of {KNOWN}")
def _part(t, name, *known):
    pairs = product(t.paths_named(t.obj.pk, name), t.known(*known))
    return any(theirs[-1] in ours[:-1] for ours, theirs in pairs)


@claim(rf"is about (.+), which includes {KNOWN}")
def _includes(t, name, *known):
    pairs = product(t.paths_named(t.obj.pk, name), t.known(*known))
    return any(ours[-1] in theirs[:-1] for ours, theirs in pairs)


@claim(rf"is about (.+), which has been a next step from {KNOWN}")
def _next_subject(t, name, *known):
    origins = {path[-1].pk for path in t.known(*known)}
    ends = {path[-1].pk for path in t.paths_named(t.obj.pk, name)}
    sources = [obj for obj in t.objects if origins & t.topics(obj).keys()]
    return any(
        t.later.get((a, b)) and ends & t.topics(b).keys() for a in sources for b in t.partners[a]
    )


@claim(rf"carries on with {KNOWN}")
def _carries_on(t, name, *earlier):
    return any(path in t.known(name, *earlier) for path in t.paths_named(t.obj.pk, name))


claim(rf"shares its subject, (.+?), with {EARLIER}")(_carries_on)


@claim(r"is about (.+), which you have been studying")
def _category(t, name):
    return t.is_about(name, {pk for obj in t.paths[t.person.pk] for pk in t.topics(obj)})


@claim(r"is in (\w+), in which you have opened nothing")
def _foreign(t, name):
    used = {t.objects[obj].language[:2] for obj in t.paths[t.person.pk]}
    return t.obj.language[:2] == LANGUAGES[name] not in used


@claim(r"is about (.+), one of your interests")
def _interest(t, name):
    return t.is_about(name, t.person.interests.values_list("subject", flat=True))


@claim(r"is about (.+), which your course covers")
def _course(t, name):
    return t.is_about(name, t.person.courses.values_list("subjects", flat=True))


@claim(r"suits learning by (\w+)")
def _style(t, way):
    suited = traits.STYLES_BY_MEDIUM.get(t.obj.kind, 0)
    for term in t.obj.types:
        suited |= traits.STYLES_BY_RESOURCE_TYPE.get(term, 0)
    return t.profile.style == WAYS[way] and traits.Style[WAYS[way].upper()] & suited


@claim(r"is as interactive as suits you")
def _interactive(t):
    suited = "active" if t.profile.style == "kinaesthetic" else "expositive"
    return t.profile.style and t.obj.interactivity_type in (suited, "mixed")


@claim(r"is in (\w+), which is not among the languages that you read")
def _unreadable(t, name):
    tag = LANGUAGES[name]
    return t.obj.language.startswith(tag) and t.profile.reads and tag not in t.profile.reads


@claim(r"is in (\w+) as you prefer")
def _language(t, name):
    return t.obj.language.partition("-")[0] == LANGUAGES[name] == t.profile.language


@claim(r"fits your time at (\d+) min")
def _length(t, minutes):
    return t.obj.seconds == int(minutes) * 60 <= t.profile.minutes * 60


@claim(r"is recent \((\d+)\)")
def _recent(t, year):
    return t.obj.date.year == int(year) and (timezone.localdate() - t.obj.date).days <= 1826


@claim(r"(\d+) learners rated it, and the average is low")
def _rated_low(t, count):
    ratings = t.rating[t.obj.pk].values()
    return exactly(count, len(ratings)) and sum(ratings) / len(ratings) < 3.5


def during(t, first, last):
    first, last = (np.datetime64(parse(f"1 {month}"), "M") for month in (first, last or first))
    months = np.array(list(t.times[t.obj.pk].values()), "M8[ms]").astype("M8[M]")
    return np.count_nonzero((first <= months) & (months <= last))


def meanwhile(t):
    return sum(
        abs(time - t.last_time[t.person.pk]) <= 7 * 86_400_000
        for time in t.times[t.obj.pk].values()
    )


PEERS = "learners with interests like yours"
CLOSEST = "your closest peers in its subject"
THEN = r"(?:in|between) (\w+ \d{4})(?: and (\w+ \d{4}))?"
for pattern, check in {
    rf"(\d+) {PEERS} opened it": lambda t, n: at_least(n, t.others(bool)),
    rf"(\d+) {PEERS} rated it low": lambda t, n: at_least(n, t.others(t.disliked)),
    rf"(\d+) {PEERS} finished most of it or rated it highly": (
        lambda t, n: at_least(n, t.others(t.liked))
    ),
    rf"has been opened among {PEERS}": lambda t: t.others(bool),
    rf"has been liked among {PEERS}": lambda t: t.others(t.liked),
    rf"has been rated low among {PEERS}": lambda t: t.others(t.disliked),
    r"(\d+) learners have opened it": lambda t, n: exactly(n, len(t.openers[t.obj.pk])),
    rf"(\d+) of {CLOSEST} got through it or rated it highly": lambda t, n: at_least(
        n, t.others(t.liked)
    ),
    rf"(\d+) of {CLOSEST} opened it": lambda t, n: at_least(n, t.others(bool)),
    rf"has been liked among {CLOSEST}": lambda t: t.others(t.liked),
    rf"has been opened among {CLOSEST}": lambda t: t.others(bool),
    r"(\d+) learners in your interest group opened it": lambda t, n: at_least(
        n, len(t.openers[t.obj.pk])
    ),
    "has been opened in your interest group": lambda t: t.others(bool),
    rf"(\d+) learners took it up {THEN}": lambda t, n, *months: at_least(n, during(t, *months)),
    rf"was being opened {THEN}": during,
    rf"was opened less than usual {THEN}": lambda t, *months: t.openers[t.obj.pk],
    r"(\d+) learners opened it within days of your last activity": lambda t, n: at_least(
        n, meanwhile(t)
    ),
    "was being opened within days of your last activity": meanwhile,
    "is at the level that you chose": lambda t: t.obj.difficulty == t.profile.level != "",
    "is well above the level that you chose": lambda t: (
        DIFFICULTY.place(t.obj.difficulty) - DIFFICULTY.place(t.profile.level) >= 2
    ),
    "is at about the level of what you opened lately": lambda t: (
        t.level_gap()[0] < 1 and t.level_gap()[1] > -1
    ),
    "is well above the level of what you opened lately": lambda t: t.level_gap()[1] > 1,
    "is part of a lesson in your course": lambda t: t.obj.uses.filter(
        lesson__course__students=t.person
    ).exists(),
    rf"was in unusual demand {THEN}, from (\d+) learners": lambda t, first, last, n: at_least(
        n, during(t, first, last)
    ),
    "fewer learners open it than open the favourites here": lambda t: (
        len(t.openers[t.obj.pk]) < max(map(len, t.openers.values()))
    ),
    "its audience is not the closest to that of what you opened lately": lambda t: (
        t.paths[t.person.pk] and t.partners[t.obj.pk]
    ),
    "has been opened here before": lambda t: t.openers[t.obj.pk],
    "comes in a format that you like": lambda t: t.obj.kind in t.profile.formats,
    "stands on its own": lambda t: t.obj.structure == "atomic",
    "is a final version": lambda t: t.obj.status in ("final", "revised"),
    "this is not a search": lambda t: t.obj.pk in t.paths[t.person.pk],
    "costs money": lambda t: t.obj.cost == "yes",
    "a reviewer gave it a low score": lambda t: t.obj.quality < 0.7,
    "your institution holds a licence for it": lambda t: t.obj.repository.is_licensed,
    "your teacher approved it for your course": lambda t: t.decided(approved=True),
    "your teacher rejected it for your course": lambda t: t.decided(approved=False),
    "you have already opened it": lambda t: t.obj.pk in t.paths[t.person.pk],
    "your list is for new things": lambda t: t.obj.pk in t.paths[t.person.pk],
}.items():
    claim(pattern)(check)
