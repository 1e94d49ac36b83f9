from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from portal.core.jobs import request_rebuild
from portal.courses.models import Course, Lesson


class LessonInline(admin.StackedInline):  # type: ignore[type-arg]
    model = Lesson
    autocomplete_fields = ["materials"]
    extra = 0


@admin.register(Course)
class CourseAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    autocomplete_fields = ["subjects", "teachers", "students"]
    inlines = [LessonInline]

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        request_rebuild()
