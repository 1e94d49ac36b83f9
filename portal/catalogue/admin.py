from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from portal.catalogue.models import LearningObject, Repository, Subject
from portal.catalogue.saving import save_repository, save_subject


@admin.register(Repository)
class RepositoryAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["name", "is_enabled", "is_licensed"]

    def save_model(self, request: HttpRequest, obj: Repository, form: Any, change: bool) -> None:
        save_repository(obj)


class ReadOnlyAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """For choosing from. Objects and subjects change through imports, which check them."""

    def has_add_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission


@admin.register(Subject)
class SubjectAdmin(ReadOnlyAdmin):
    search_fields = ["name"]
    fields = ["name", "parent", "keeps_apart"]
    readonly_fields = ["name", "parent"]

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return True

    def save_model(self, request: HttpRequest, obj: Subject, form: Any, change: bool) -> None:
        save_subject(obj)


admin.site.register(LearningObject, ReadOnlyAdmin, search_fields=["title"], ordering=["pk"])
