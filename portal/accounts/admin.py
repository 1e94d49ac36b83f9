from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group
from django.http import HttpRequest

from portal.accounts.models import User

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
