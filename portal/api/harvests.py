"""An admin's repositories, and their harvests."""

from typing import Any

from django.forms import model_to_dict
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from portal.accounts.requests import calling_admin
from portal.api.base import Endpoint, Serializer, check_form
from portal.api.paging import PageQuery, list_of, paged
from portal.catalogue import models
from portal.core.errors import UserError
from portal.curation.federation.harvest import close_abandoned_runs, start_harvest
from portal.curation.models import Run
from portal.curation.repositories import confirm_halted, edit_repository
from portal.manage.forms.catalogue import RepositoryForm


class RepositorySettings(Serializer):
    name = serializers.CharField(max_length=models.NAME_LENGTH)
    url = serializers.CharField(
        max_length=2000, allow_blank=True, required=False, help_text="OAI-PMH."
    )
    prefix = serializers.CharField(max_length=100, allow_blank=True, required=False)
    set_spec = serializers.CharField(max_length=500, allow_blank=True, required=False)
    harvest_days = serializers.IntegerField(min_value=0, max_value=365, required=False)
    checks_links = serializers.BooleanField(required=False)
    is_licensed = serializers.BooleanField(required=False)
    is_enabled = serializers.BooleanField(required=False)


class Repository(RepositorySettings):
    id = serializers.IntegerField()


class Harvest(Serializer):
    id = serializers.IntegerField()
    state = serializers.ChoiceField(Run.State.values, help_text="`held` waits for confirmation.")
    started_at = serializers.DateTimeField()
    counts = serializers.DictField(child=serializers.IntegerField())
    error = serializers.CharField()
    problems = serializers.ListField(child=serializers.CharField())


class NewHarvest(Serializer):
    full = serializers.BooleanField(
        default=False, help_text="Everything, and not just what changed."
    )


class ForAdmins(Endpoint):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        calling_admin(request)

    def save(self, repository: models.Repository, changes: dict[str, Any]) -> Any:
        check_form(form := RepositoryForm(model_to_dict(repository) | changes, instance=repository))
        form.instance.is_enabled = changes.get("is_enabled", repository.is_enabled)
        edit_repository(self.person, form.instance)
        return Repository(form.instance).data


class RepositoriesView(ForAdmins):
    @extend_schema(parameters=[PageQuery], responses=list_of(Repository))
    def get(self, request: Request) -> Response:
        """Lists every repository."""
        return paged(
            self, models.Repository.objects.all(), lambda page: Repository(page, many=True).data
        )

    @extend_schema(request=RepositorySettings, responses={201: Repository})
    def post(self, request: Request) -> Response:
        """Registers a repository."""
        return Response(self.save(models.Repository(), self.body(RepositorySettings)), 201)


class RepositoryView(ForAdmins):
    @extend_schema(request=RepositorySettings, responses=Repository)
    def patch(self, request: Request, repository_id: int) -> Response:
        """Changes the given fields of a repository."""
        repository = get_object_or_404(models.Repository, pk=repository_id)
        return Response(self.save(repository, self.body(RepositorySettings, partial=True)))


class HarvestsView(ForAdmins):
    @extend_schema(parameters=[PageQuery], responses=list_of(Harvest))
    def get(self, request: Request, repository_id: int) -> Response:
        """Lists a repository's harvests, latest first."""
        close_abandoned_runs()
        runs = get_object_or_404(models.Repository, pk=repository_id).runs.filter(file="")
        return paged(self, runs, lambda page: Harvest(page, many=True).data, "-pk")

    @extend_schema(request=NewHarvest, responses={202: Harvest})
    def post(self, request: Request, repository_id: int) -> Response:
        """Starts a harvest of the repository, unless one is already under way."""
        repository = get_object_or_404(models.Repository, pk=repository_id)
        if not repository.url:
            raise UserError(_("This repository has no OAI-PMH address."))
        return Response(Harvest(start_harvest(repository, **self.body(NewHarvest))).data, 202)


class HarvestView(ForAdmins):
    @extend_schema(responses=Harvest)
    def get(self, request: Request, harvest_id: int) -> Response:
        """Returns a harvest's state and progress."""
        close_abandoned_runs()
        return Response(Harvest(get_object_or_404(Run, pk=harvest_id, file="")).data)


class HarvestConfirmationView(ForAdmins):
    @extend_schema(request=None, responses=Harvest)
    def post(self, request: Request, harvest_id: int) -> Response:
        """Carries out the withdrawals of a harvest that halted because so much had vanished."""
        confirm_halted(run := get_object_or_404(Run, pk=harvest_id, file=""))
        run.refresh_from_db()
        return Response(Harvest(run).data)
