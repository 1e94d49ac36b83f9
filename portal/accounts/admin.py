from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest

from portal.accounts.models import User
from portal.core.jobs import request_rebuild

admin.site.site_header = admin.site.site_title = "Ergo"
admin.site.unregister(Group)


@admin.register(User)
class PersonAdmin(UserAdmin):  # type: ignore[type-arg]
    fieldsets = [(None, {"fields": ["username", "password", "name", "role", "is_active"]})]
    add_fieldsets = [(None, {"fields": ["username", "name", "role", "password1", "password2"]})]
    list_display = ["username", "name", "role", "is_active", "is_simulated"]
    list_filter = ["role", "is_active"]
    search_fields = ["username", "name"]
    filter_horizontal = []

    # Admins cannot remove themselves, so there is always one left.
    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return obj != request.user

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        return ["role", "is_active"] if obj == request.user else []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        self.delete_queryset(request, User.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        super().delete_queryset(request, queryset)
        request_rebuild()
