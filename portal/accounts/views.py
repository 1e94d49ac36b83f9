from django.contrib.auth.views import PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _

from portal.accounts.signing_in import PasswordChangeForm


class ChangePassword(SuccessMessageMixin, PasswordChangeView):  # type: ignore[type-arg]
    form_class = PasswordChangeForm
    template_name = "accounts/password.html"
    success_url = reverse_lazy("profile")
    success_message = _("Your password is changed.")
