"""The pages for listing, adding and editing accounts."""

from copy import copy

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from portal.accounts.models import Role, User
from portal.accounts.people import named_like, open_account, reset_password
from portal.accounts.requests import calling_admin, get_or_post
from portal.core.forms.merging import locked_for_saving
from portal.core.forms.repeats import result_page
from portal.core.web import mistakes_as_messages, page_of, text_in
from portal.courses.rosters import NewPassword
from portal.manage.forms.people import NewPersonForm, PersonForm
from portal.manage.people import erase_person, update_person

PAGE_SIZE = 50


@require_safe
def people(request: HttpRequest) -> HttpResponse:
    calling_admin(request)
    query, role = text_in(request.GET, "q"), text_in(request.GET, "role")
    chosen = {"role": role} if role in Role.values else {}
    context = {
        "query": query,
        "chosen": chosen,
        "roles": Role.choices,
        "page": page_of(
            request, named_like(query).filter(**chosen).order_by("username"), PAGE_SIZE
        ),
    }
    return render(request, "manage/people.html", context)


@get_or_post
def new_person(request: HttpRequest) -> HttpResponse:
    admin, form = calling_admin(request), NewPersonForm(request.POST or None)
    if form.is_valid():
        with mistakes_as_messages(request):
            new_password = NewPassword(*open_account(admin, **form.cleaned_data))
            return result_page(
                render(request, "manage/password.html", {"new_passwords": [new_password]})
            )
    return render(request, "manage/new_person.html", {"form": form})


@get_or_post
def edit_person(request: HttpRequest, person_id: int) -> HttpResponse:
    admin = calling_admin(request)
    person = get_object_or_404(User, pk=person_id)
    if "reset" in request.POST:
        new_password = NewPassword(person, reset_password(admin, person))
        if person == admin:
            update_session_auth_hash(request, person)
        return result_page(
            render(request, "manage/password.html", {"new_passwords": [new_password]})
        )
    if "erase" in request.POST:
        with mistakes_as_messages(request):
            erase_person(admin, person)
            messages.success(request, _("The account is erased."))
            return redirect("accounts")
        return redirect("account", person.pk)
    edited = copy(person)  # The page's heading keeps the stored name.
    with mistakes_as_messages(request), locked_for_saving(request, edited):
        form = PersonForm(request.POST or None, instance=edited)
        if form.is_valid():
            update_person(admin, edited)
            messages.success(request, _("The account is saved."))
            return redirect("account", person.pk)
    return render(request, "manage/person.html", {"person": person, "form": form})
