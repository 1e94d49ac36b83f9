"""The pages for adding, editing and tagging resources."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from portal.accounts.requests import calling_teacher, get_or_post
from portal.activity.dismissals import link_reports
from portal.catalogue.access import editable_objects, object_is_in
from portal.catalogue.listing import current_listing
from portal.catalogue.subjects import SubjectTree
from portal.core.forms.confirming import ask_first
from portal.core.grouping import grouped
from portal.core.jobs import enqueue, wake
from portal.core.models import Job
from portal.core.web import go_back, mistakes_as_messages, number_in, page_of, whole_numbers
from portal.courses.access import taught_courses
from portal.courses.editing import add_materials
from portal.courses.models import Lesson
from portal.courses.object_changes import accept_changes
from portal.curation import tagging
from portal.curation.adding import add_object
from portal.curation.link_checks import settle_link_reports
from portal.curation.models import SubjectSuggestion
from portal.manage.forms.catalogue import TagForm
from portal.manage.forms.objects import CaptionForm, NewObjectForm, ObjectForm
from portal.search.matching import MAX_QUERY_LENGTH, match

PAGE_SIZE = 50
ANSWERS = {"accept": tagging.accept_suggestion, "reject": tagging.reject_suggestion}


def _requested_lesson(request: HttpRequest) -> Lesson | None:
    """Returns the lesson that the teacher was editing when they came to add a resource."""
    own = Lesson.objects.filter(course__in=taught_courses(calling_teacher(request)))
    return own.filter(pk=number_in(request.GET, "lesson")).first()


@get_or_post
def new_object(request: HttpRequest) -> HttpResponse:
    teacher = calling_teacher(request)
    form = (
        NewObjectForm(request.POST, request.FILES) if request.method == "POST" else NewObjectForm()
    )
    if form.is_valid():
        lesson = _requested_lesson(request)
        obj = add_object(teacher, form.cleaned_data, lesson.course if lesson else None)
        query = {"new": 1}
        if lesson:
            query["lesson"] = lesson.pk
            with mistakes_as_messages(request):
                add_materials(lesson, [obj])
        return redirect(reverse("edit-object", args=[obj.pk], query=query))
    return render(request, "manage/new_object.html", {"form": form})


@get_or_post
def edit_object(request: HttpRequest, object_id: int) -> HttpResponse:
    editor = calling_teacher(request)
    obj = get_object_or_404(editable_objects(editor), pk=object_id)
    form = ObjectForm(obj, request.POST or None, is_new="new" in request.GET)
    if form.is_valid():
        form.save(request.POST.getlist("restore"))
        # Teachers need no telling of their own edits.
        for course in editor.courses_taught.all():
            accept_changes(course, obj)
        messages.success(request, _("The resource is saved."))
        if lesson := _requested_lesson(request):
            return redirect("edit-lesson", lesson.course_id, lesson.pk)
        return (
            redirect("resources")
            if obj.is_withdrawn or not obj.repository.is_enabled
            else redirect(obj)
        )
    context = {
        "object": obj,
        "form": form,
        "courses": taught_courses(editor).filter(lessons__materials__object=obj).distinct(),
        "caption_form": CaptionForm(prefix="captions"),
        "reports": link_reports().filter(object=obj).count(),
    }
    return render(request, "manage/edit_object.html", context)


@require_POST
def edit_captions(request: HttpRequest, object_id: int) -> HttpResponse:
    obj = get_object_or_404(editable_objects(calling_teacher(request)), pk=object_id)
    form = CaptionForm(request.POST, request.FILES, prefix="captions")
    if "remove" in request.POST:
        if page := ask_first(request, _("Remove"), _("These captions will be erased for good.")):
            return page
        obj.captions.filter(pk=number_in(request.POST, "remove")).delete()
    elif form.is_valid():
        language, text = form.cleaned_data["language"], form.cleaned_data["file"]
        obj.captions.update_or_create(language=language, defaults={"text": text})
        messages.success(request, _("The captions are saved."))
    for problems in () if "remove" in request.POST else form.errors.values():
        messages.error(request, str(problems[0]))
    return go_back(request, reverse("edit-object", args=[obj.pk]))


@require_POST
def settle_reports(request: HttpRequest, object_id: int) -> HttpResponse:
    obj = get_object_or_404(editable_objects(calling_teacher(request)), pk=object_id)
    settle_link_reports(obj, is_dead="dead" in request.POST)
    return redirect("edit-object", obj.pk)


@get_or_post
def resources(request: HttpRequest) -> HttpResponse:
    """Lists the objects that a person may edit, and tags several at once."""
    editor = calling_teacher(request)
    query = request.GET.get("q", "")[:MAX_QUERY_LENGTH]
    listing, own = current_listing(), editable_objects(editor).values_list("pk", flat=True)
    among = listing.canonical > 0 if editor.is_admin else listing.mask(list(own))
    found: list[int] = match(listing, among, query).everywhere[::-1].tolist()
    form = TagForm(request.POST or None)
    if form.is_valid():
        ticked = set(whole_numbers(request.POST.getlist("object")))
        ids = found if "every" in request.POST else [pk for pk in found if pk in ticked]
        path, tree = form.cleaned_data["subject"], SubjectTree.load()
        is_adding, (subject, depth) = "add" in request.POST, tree.find(path)
        if ids and path and (is_adding or (subject and depth == len(path))):
            count = tagging.tag_objects(editor, ids, tree.ensure(path), add=is_adding)
            done = ngettext("%(count)d resource changed.", "%(count)d resources changed.", count)
            messages.success(request, done % {"count": count})
            return redirect(request.get_full_path())
        form.add_error(
            "subject", _("Tick some resources, and name a subject that they can gain or lose.")
        )
    page = page_of(request, found, PAGE_SIZE)
    listed = editable_objects(editor).filter(pk__in=page.object_list).order_by("-pk")
    shown = listed.select_related("course").only(
        "title", "is_withdrawn", "visibility", "course__title"
    )
    page.object_list = shown.prefetch_related("subjects")
    context = {
        "form": form,
        "query": query,
        "page": page,
        "changes": editor.tag_changes.select_related("subject")[:5],
    }
    return render(request, "manage/resources.html", context)


@require_POST
def undo_tagging(request: HttpRequest, change_id: int) -> HttpResponse:
    tagging.undo_tagging(get_object_or_404(calling_teacher(request).tag_changes, pk=change_id))
    messages.success(request, _("The change is undone."))
    return redirect("resources")


@get_or_post
def suggestions(request: HttpRequest) -> HttpResponse:
    editor = calling_teacher(request)
    job = Job.objects.filter(name=tagging.SUGGEST).order_by("pk").last()
    if request.method == "POST":
        if job is None or job.state != Job.State.RUNNING:
            wake([enqueue(tagging.SUGGEST).pk])
        return redirect("suggestions")
    pending = SubjectSuggestion.objects.filter(is_rejected=False)
    untagged = editable_objects(editor).filter(
        subjects=None, is_withdrawn=False, pk__in=pending.values("object")
    )
    page = page_of(request, untagged.only("title", "description").order_by("-pk"), 20)
    tree = SubjectTree.load() if page else SubjectTree([])
    guesses = grouped(
        (guess.object_id, (guess, tree.written(guess.subject_id)))
        for guess in pending.filter(object__in=list(page))
    )
    context = {"job": job, "page": page, "rows": [(obj, guesses[obj.pk]) for obj in page]}
    return render(request, "manage/suggestions.html", context)


@require_POST
def answer_suggestion(request: HttpRequest, suggestion_id: int) -> HttpResponse:
    editor = calling_teacher(request)
    own = SubjectSuggestion.objects.filter(object_is_in(editable_objects(editor)))
    suggestion = get_object_or_404(own, pk=suggestion_id)
    answer = ANSWERS.get(request.POST.get("answer", ""))
    if answer is None:
        return HttpResponseBadRequest()
    answer(editor, suggestion)
    return redirect("suggestions")
