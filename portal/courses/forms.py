"""The forms for joining a course by its code, and for signing up with one."""

from typing import Any

from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.db import IntegrityError, transaction
from django.utils.translation import gettext_lazy as _

from portal.accounts.models import User
from portal.accounts.people import clean_username
from portal.accounts.signing_in import limit_as_form_error
from portal.core.errors import UserError
from portal.core.limits import Limit
from portal.courses.members import check_room, course_with_code, join_course
from portal.courses.models import Course

SIGN_UPS = Limit(500, 3600, _("Too many accounts have been made with this code."))
"""The limit on sign-ups to each course. It never counts by address, which a school may share."""


class CodeField(forms.CharField):
    def __init__(self) -> None:
        attributes = {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        super().__init__(label=_("Course code"), widget=forms.TextInput(attributes))

    def clean(self, value: Any) -> Course:
        try:
            return course_with_code(super().clean(value))
        except UserError as error:
            raise forms.ValidationError(str(error)) from None


class JoinForm(forms.Form):
    code = CodeField()


class SignUpForm(UserCreationForm):  # type: ignore[type-arg]
    """Makes an account with a course's code. The account is always a student's."""

    code = CodeField()
    field_order = ["code"]

    class Meta(UserCreationForm.Meta):
        model = User
        fields = ("name", "username")
        labels = {"name": _("Your name, as your teacher knows it")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].required = True
        self.fields["username"].widget.attrs.pop("autofocus", None)
        self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")
        self.fields["password2"].help_text = ""

    def clean_username(self) -> str:
        """Checks the username.

        The code must be right first, so that nobody without one learns which usernames are taken.
        """
        if "code" not in self.cleaned_data:
            raise forms.ValidationError(_("Correct the course code first."))
        try:
            check_room(self.cleaned_data["code"], 1)
            return clean_username(super().clean_username() or "")
        except (ValueError, UserError) as error:
            raise forms.ValidationError(str(error)) from None

    def sign_up(self) -> User | None:
        """Makes the account and enrols it, or returns None and leaves errors in the form."""
        if not self.is_valid():
            return None
        course = self.cleaned_data["code"]
        try:
            with limit_as_form_error():
                SIGN_UPS.spend(f"sign-ups to {course.pk}")
            student: User = self.save(commit=False)  # The slow hash, before any lock is held.
            self._save_and_enrol(student, course)
        except (forms.ValidationError, UserError) as error:
            self.add_error(None, error if isinstance(error, forms.ValidationError) else str(error))
            return None
        return student

    def _save_and_enrol(self, student: User, course: Course) -> None:
        """Saves and enrols the student, unless the username was taken since the form's check."""
        taken = {"username": student.unique_error_message(User, ["username"])}
        try:
            with transaction.atomic():
                Course.objects.select_for_update(no_key=True).get(pk=course.pk)
                if User.objects.filter(username__iexact=student.username).exists():
                    raise forms.ValidationError(taken)
                student.save()
                join_course(student, course)
        except IntegrityError:
            raise forms.ValidationError(taken) from None
