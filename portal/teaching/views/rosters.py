"""The page where a teacher uploads a class list."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.core import signing
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from portal.accounts.requests import caller, get_or_post
from portal.core.errors import UserError
from portal.core.forms.repeats import result_page
from portal.core.report import Report
from portal.core.uploads import as_temporary_file, without_folder
from portal.core.web import mistakes_as_messages
from portal.courses.models import Course
from portal.courses.requests import taught_course
from portal.courses.rosters import (
    MAX_MEGABYTES,
    Outcome,
    Row,
    enrol_roster,
    plan_roster,
    read_roster,
)
from portal.teaching.forms import FileForm

ROWS_SHOWN = 300


@get_or_post
def roster(request: HttpRequest, course_id: int) -> HttpResponse:
    """Shows a dry run of an uploaded class list, and enrols it once that is confirmed.

    The dry run's page carries the rows, so nothing is stored until then.
    """
    course = taught_course(request, course_id)
    if "rows" in request.POST:
        return _confirm(request, course)
    form = FileForm(request.POST, request.FILES) if request.method == "POST" else FileForm()
    context = {"course": course, "form": form}
    if form.is_valid():
        try:
            context |= _dry_run(course, form.cleaned_data["file"])
        except UserError as error:
            form.add_error("file", str(error))
    return render(request, "teaching/roster.html", context)


def _dry_run(course: Course, upload: "UploadedFile[Any]") -> dict[str, Any]:
    if (upload.size or 0) > MAX_MEGABYTES * 1_000_000:
        raise UserError(_("A roster is at most %(most)d MB.") % {"most": MAX_MEGABYTES})
    report = Report()
    with as_temporary_file(upload) as path:
        steps = plan_roster(course, read_roster(path, report))
    counts = Counter(step.outcome for step in steps) + Counter({Outcome.REFUSE: report.refused})
    accepted = [step.row for step in steps if step.outcome != Outcome.REFUSE]
    return {
        "steps": sorted(steps, key=lambda step: step.outcome != Outcome.REFUSE)[:ROWS_SHOWN],
        "unlisted": max(len(steps) - ROWS_SHOWN, 0),
        "counts": [(outcome.label, counts[outcome]) for outcome in Outcome],
        "problems": [without_folder(line, path) for line in report.lines()],
        "rows": accepted and signing.dumps(accepted, salt=_salt(course), compress=True),
    }


def _confirm(request: HttpRequest, course: Course) -> HttpResponse:
    with mistakes_as_messages(request):
        try:
            rows = [Row(*row) for row in signing.loads(request.POST["rows"], salt=_salt(course))]
        except signing.BadSignature:
            raise UserError(_("That preview is damaged. Upload the file again.")) from None
        if new_passwords := enrol_roster(caller(request), course, rows):
            context = {"course": course, "new_passwords": new_passwords}
            return result_page(render(request, "teaching/passwords.html", context))
        messages.success(
            request,
            _("The roster is imported. It made no account, so there is no new password."),
        )
    return redirect("people", course.pk)


def _salt(course: Course) -> str:
    return f"roster {course.pk}"
