from django.contrib.auth.views import LogoutView
from django.urls import path

from portal.accounts.views import ChangePassword, SignIn

urlpatterns = [
    path("accounts/login/", SignIn.as_view(), name="login"),
    path("accounts/logout/", LogoutView.as_view(), name="logout"),
    path("accounts/password/", ChangePassword.as_view(), name="password"),
]
