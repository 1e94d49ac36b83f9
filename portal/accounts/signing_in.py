"""Checking a password, with a limit on wrong guesses that spares its owner's browsers."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any

from django.contrib.auth import forms as auth_forms
from django.core.exceptions import ValidationError
from django.db import transaction
from django.forms import BaseForm
from django.utils.translation import gettext_lazy as _

from portal.accounts.devices import KEY_COOKIE
from portal.accounts.models import User
from portal.core.limits import Limit, LimitError

GUESSES = Limit(10, 300, _("Too many wrong passwords."))


@contextmanager
def limit_as_form_error() -> Iterator[None]:
    """Turns a LimitError into an error for a form to show."""
    try:
        yield
    except LimitError as error:
        raise ValidationError("%(limit)s", "too_many", {"limit": error}) from None


def raise_limit_in(form: BaseForm) -> None:
    """Raises the LimitError that is among the form's errors, if one is."""
    for error in chain.from_iterable(form.errors.as_data().values()):
        if error.code == "too_many" and error.params:
            raise error.params["limit"]


@contextmanager
def _counted_guess(name: str) -> Iterator[None]:
    """Counts a guess, and clears the count unless the block raises."""
    # Counted first, or many guesses at once would all pass while the first is being hashed.
    with limit_as_form_error():
        GUESSES.spend(name)
    yield
    GUESSES.clear(name)


def _guess_counter_name(person: User, place: str) -> str:
    """Names the counter of wrong guesses at a person's password from one place.

    The name holds the password's digest, so a new password lifts every lockout.
    """
    return f"guesses at {person.pk} {person.password} from {place}"


class SignInForm(auth_forms.AuthenticationForm):
    """Checks a username and password, for the page and the API, and limits wrong guesses.

    Each browser that the person has signed in with has a count of its own. All others share one.
    """

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        with _counted_guess(self._count_name(self.cleaned_data["username"])):
            return super().clean()

    def _count_name(self, username: str) -> str:
        try:
            person = User.objects.get_by_natural_key(username)
        except User.DoesNotExist:
            return f"guesses at unknown {username.casefold()}"
        key = self.request.COOKIES.get(KEY_COOKIE, "") if self.request else ""
        return _guess_counter_name(
            person, key if person.devices.filter(key=key).exists() else "elsewhere"
        )


class PasswordChangeForm(auth_forms.PasswordChangeForm):
    """Changes a password, for the page and the API, and limits wrong guesses at the old one."""

    user: User

    def clean_old_password(self) -> str:
        with _counted_guess(_guess_counter_name(self.user, "a change of password")):
            return super().clean_old_password()

    def save(self, commit: bool = True) -> User:
        """Writes only the password, since an admin may have changed the account meanwhile."""
        super().save(commit=False)
        with transaction.atomic():
            self.user.save(update_fields=["password"])
        return self.user
