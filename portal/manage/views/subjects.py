"""The page for editing subjects, and the completion of subjects in a field."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from portal.accounts.requests import calling_admin, calling_teacher, get_or_post
from portal.catalogue.formats import fields
from portal.catalogue.models import Subject
from portal.catalogue.subjects import SubjectTree
from portal.catalogue.taxonomy import save_subject
from portal.core.errors import UserError
from portal.core.text import folded
from portal.curation.tagging import merge_tags
from portal.manage.forms.catalogue import MergeForm, SubjectForm

CHOICES = 12


@get_or_post
def subject_page(request: HttpRequest, subject_id: int | None = None) -> HttpResponse:
    """Edits or merges a subject or, without one, adds another."""
    calling_admin(request)
    tree = SubjectTree.load()
    subject = get_object_or_404(Subject, pk=subject_id) if subject_id else Subject()
    is_merge = "merge" in request.POST and subject_id is not None
    form = SubjectForm(subject, tree, None if is_merge else request.POST or None)
    merge = MergeForm(request.POST if is_merge else None)
    try:
        if merge.is_valid():
            kept = tree.by_id[merge.cleaned_data["into"]]
            merge_tags(subject, kept)
            messages.success(request, _("The subjects are merged."))
            return redirect("edit-subject", kept.pk)
        if form.is_valid():
            save_subject(form.edited())
            messages.success(request, _("The subject is saved."))
            return redirect("edit-subject", subject.pk)
    except UserError as error:
        (merge if is_merge else form).add_error(None, str(error))
    context = {
        "path": tree.path(subject_id),
        "children": [(child, len(tree.children(child.pk))) for child in tree.children(subject_id)],
        "form": form,
        "merge": merge,
    }
    return render(request, "manage/subjects.html", context)


@require_safe
def complete_subject(request: HttpRequest) -> HttpResponse:
    """Completes the last of the subjects in a field, by any of their names."""
    calling_teacher(request)
    typed = next(iter(request.GET.values()), "")
    *settled, last = fields.split(str(typed)[:2000])
    wanted, tree = folded(last.rpartition(">")[2]), SubjectTree.load()
    places = {
        pk: min((folded(name).find(wanted), len(name)) for name in names)
        for pk, subject in tree.by_id.items()
        if (names := [name for name in subject.names if wanted in folded(name)])
    }
    best = sorted(places, key=places.__getitem__)[:CHOICES]
    choices = [fields.joined([*map(str.strip, settled), tree.written(pk)], " | ") for pk in best]
    return render(request, "manage/choices.html", {"choices": choices, "typed": typed})
