"""Remembers what was forgotten or erased, by digests, so that sending it again changes nothing."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from django.db.models import Max
from django.utils.crypto import salted_hmac

from portal.accounts.models import User
from portal.activity.clock import current_time, plausible_times
from portal.activity.models import ErasedName, Forgotten

EVERYTHING = "everything"


def _digest(*parts: object) -> str:
    return salted_hmac("forgotten", repr(parts), algorithm="sha256").hexdigest()[:32]


def _end_of_history(student: User) -> int:
    """Returns now, or the time of the student's last event if its clock was a little fast."""
    return max(current_time(), student.events.aggregate(last=Max("time"))["last"] or 0)


def note_forgotten(student: User, things: Iterable[int | str]) -> None:
    """Records that the student has forgotten these things.

    Each thing is an object's id, an event's UUID in hexadecimal, or `EVERYTHING`.
    """
    now = _end_of_history(student)
    Forgotten.objects.bulk_create(
        [Forgotten(student=student, digest=_digest(student.pk, one), until=now) for one in things],
        batch_size=1000,
        update_conflicts=True,
        unique_fields=["student", "digest"],
        update_fields=["until"],
    )


def note_erased(person: User) -> None:
    """Records digests of an erased person's username, and of their ids in other systems."""
    for issuer, name in (("", person.username), *person.external.values_list("issuer", "subject")):
        digest = _name_digest(name, issuer)
        ErasedName.objects.update_or_create(
            digest=digest, defaults={"until": _end_of_history(person)}
        )


def _name_digest(name: str, issuer: str) -> str:
    return _digest(issuer.rstrip("/"), name.casefold())


class ForgottenHistory:
    """What some students, or else all of them, have taken back."""

    def __init__(self, students: Collection[int] | None = None) -> None:
        rows = Forgotten.objects.all()
        rows = rows if students is None else rows.filter(student__in=students)
        self.until: dict[int, dict[str, int]] = defaultdict(dict)
        for student, digest, until in rows.values_list("student", "digest", "until"):
            self.until[student][digest] = until

    def covers(self, student: int, obj: int, time: int) -> bool:
        """Tells whether the student has forgotten this object, or everything, since that time."""
        return any(time <= until for until in self._found(student, obj, EVERYTHING))

    def has_event(self, student: int, uuid: str) -> bool:
        return bool(self._found(student, uuid))

    def _found(self, student: int, *things: int | str) -> list[int]:
        if not (own := self.until.get(student)):
            return []
        return [own[digest] for one in things if (digest := _digest(student, one)) in own]


class ErasedNames:
    """The names of all erased accounts."""

    def __init__(self) -> None:
        self.until = dict(ErasedName.objects.values_list("digest", "until"))
        self.plausible = plausible_times()

    def erased_at(self, name: str, issuer: str = "") -> int | None:
        """Returns when the account with this id in another system, or this username, was erased."""
        if not self.until:
            return None
        return self.until.get(_name_digest(name, issuer)) or self.until.get(_name_digest(name, ""))

    def is_later(self, time: int, erased_at: int | None) -> bool:
        """Tells whether an event surely came after the erasure, and so may be a new person's."""
        return erased_at is None or (time > erased_at and time in self.plausible)
