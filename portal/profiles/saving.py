"""Saves a person's profile, muted subjects and answers to the questionnaire."""

from collections.abc import Sequence

from django.conf import settings
from django.db import transaction

from portal.accounts.models import Profile, User
from portal.catalogue.models import Subject
from portal.core.jobs import REBUILD, SETTLING_TIME, enqueue, request_rebuild
from portal.profiles.models import Interest
from portal.profiles.questionnaire import leading_style, scores_of


@transaction.atomic
def save_profile(profile: Profile, interests: list[int]) -> Profile:
    profile.save()
    own = profile.user.interests
    own.filter(is_muted=False).exclude(subject__in=interests).delete()
    own.filter(is_muted=True, subject__in=interests).delete()
    Interest.objects.bulk_create(
        (Interest(student=profile.user, subject_id=subject) for subject in set(interests)),
        ignore_conflicts=True,
    )
    # The student's own list changes at once. Peers and teachers' queues can wait.
    enqueue(REBUILD, settings.ERGO_REFRESH_INTERVAL if profile.is_personal else SETTLING_TIME)
    return profile


def amend_profile(person: User, **values: object) -> None:
    Profile.objects.update_or_create(user=person, defaults=values)
    request_rebuild()


def mute_subject(student: User, subject: Subject) -> None:
    student.interests.update_or_create(
        subject=subject, defaults={"is_muted": True, "is_inferred": False}
    )


def save_answers(person: User, answers: Sequence[int]) -> None:
    scores = scores_of(answers)
    amend_profile(person, style_scores=scores, style=leading_style(scores))
