"""The pages for signing in and for changing a password."""

from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView, PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpResponse
from django.urls import reverse, reverse_lazy
from django.utils.translation import gettext_lazy as _

from portal.accounts.devices import current_device
from portal.accounts.requests import caller
from portal.accounts.signing_in import PasswordChangeForm, SignInForm


class ChangePassword(SuccessMessageMixin, PasswordChangeView):  # type: ignore[type-arg]
    form_class = PasswordChangeForm
    template_name = "accounts/password.html"
    success_url = reverse_lazy("profile")
    success_message = _("Your password is changed.")


class SignIn(LoginView):
    """Signs a person in. A student with no profile or history goes on to the welcome page."""

    form_class = SignInForm
    template_name = "accounts/login.html"

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        response = super().form_valid(form)
        current_device(self.request)  # Others' wrong passwords cannot lock a known browser out.
        return response

    def get_success_url(self) -> str:
        person, address = caller(self.request), super().get_success_url()
        is_new = not (person.can_teach or hasattr(person, "profile") or person.events.exists())
        return reverse("welcome") if is_new and address == reverse("home") else address
