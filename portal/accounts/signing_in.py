"""Checking a password, with a limit on wrong guesses that never shuts out a whole class."""

from typing import Any

from django.contrib.auth.forms import AuthenticationForm
from django.core.exceptions import ValidationError
from django.utils.translation import ngettext

from portal.accounts.models import User
from portal.core import counters

GUESSES = counters.Rate(10, 300)
TOO_MANY = "too_many"


def guesses_at(username: str) -> str:
    return f"guesses at {User.normalize_username(username).casefold()}"


class SignInForm(AuthenticationForm):
    """For the page and for the API."""

    wait = 0

    def clean(self) -> dict[str, Any]:
        name = guesses_at(self.cleaned_data.get("username", ""))
        if wait := counters.seconds_to_wait(name, GUESSES):
            self.wait, minutes = wait, -(-wait // 60)
            problem = ngettext(
                "Too many wrong passwords. Try again in %(minutes)d minute.",
                "Too many wrong passwords. Try again in %(minutes)d minutes.",
                minutes,
            )
            raise ValidationError(problem % {"minutes": minutes}, TOO_MANY)
        # Counted first, or many guesses at once would all pass while the first is being hashed.
        counters.count(name, GUESSES)
        cleaned = super().clean()
        if self.user_cache:
            counters.forget(name)
        return cleaned
