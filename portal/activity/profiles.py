from django.conf import settings
from django.db import transaction

from portal.accounts.models import Profile
from portal.activity.models import Interest
from portal.core.jobs import REBUILD, enqueue


@transaction.atomic
def save_profile(profile: Profile, interests: list[int]) -> Profile:
    profile.save()
    profile.user.interests.all().delete()
    Interest.objects.bulk_create(
        Interest(student=profile.user, subject_id=subject) for subject in set(interests)
    )
    # The student's own list changes at once. Peers and teachers' queues can wait.
    enqueue(REBUILD, settings.ERGO_REFRESH_INTERVAL)
    return profile
