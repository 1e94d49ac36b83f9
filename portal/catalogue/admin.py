from django.contrib import admin
from django.http import HttpRequest

from portal.catalogue.models import LearningObject, Subject


class ChooserAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Only so that a course's form can search them. They have pages of their own."""

    def has_add_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_module_permission = has_add_permission


admin.site.register(Subject, ChooserAdmin, search_fields=["name"])
admin.site.register(LearningObject, ChooserAdmin, search_fields=["title"], ordering=["pk"])
