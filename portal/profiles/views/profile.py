"""The welcome page, the profile's page, and the pages about learning style."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _

from portal.accounts.models import LearningStyle, User
from portal.accounts.requests import caller, get_or_post, interface_language
from portal.profiles.forms import ProfileForm, QuestionnaireForm, StyleForm, WelcomeForm
from portal.profiles.questionnaire import HIGHEST_SCORE
from portal.profiles.saving import amend_profile, save_answers


def _saved(person: User) -> str:
    if person.preferences.is_personal:
        return _("Your profile is saved, and your list follows it.")
    return _(
        "Your profile is saved. Personalisation is off, so only the languages that you read apply."
    )


def _edit(request: HttpRequest, form_class: type[WelcomeForm], template: str) -> HttpResponse:
    person = caller(request)
    form = form_class(person, request.POST if request.method == "POST" else None)
    if form.is_valid():
        form.save()
        language = interface_language(person) or translation.get_language_from_request(request)
        with translation.override(language):
            messages.success(request, _saved(person))
        return redirect("home")
    return render(request, template, {"form": form})


@get_or_post
def welcome(request: HttpRequest) -> HttpResponse:
    if "skip" in request.POST:
        amend_profile(caller(request))
        return redirect("home")
    return _edit(request, WelcomeForm, "profiles/welcome.html")


@get_or_post
def profile(request: HttpRequest) -> HttpResponse:
    return _edit(request, ProfileForm, "profiles/profile.html")


@get_or_post
def questionnaire(request: HttpRequest) -> HttpResponse:
    form = QuestionnaireForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        save_answers(caller(request), [form.cleaned_data[name] for name in form.fields])
        return redirect("style")
    return render(request, "profiles/questionnaire.html", {"form": form})


@get_or_post
def style(request: HttpRequest) -> HttpResponse:
    person = caller(request)
    data = request.POST if request.method == "POST" else None
    form = StyleForm(data, initial={"style": person.preferences.style})
    if form.is_valid():
        erased = {"style_scores": {}, "style": ""} if "erase" in request.POST else {}
        amend_profile(person, **form.cleaned_data | erased)
        messages.success(request, _saved(person))
        return redirect("style")
    scores = person.preferences.style_scores
    context = {
        "form": form,
        "scores": [(style.label, scores[style]) for style in LearningStyle if style in scores],
        "highest": HIGHEST_SCORE,
    }
    return render(request, "profiles/style.html", context)
