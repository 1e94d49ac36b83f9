"""How an app declares its personal data, for the download, for erasure and for retention.

Each app with models has a module `personal_data`, which lists every one of them in `TABLES` or in
`NOT_PERSONAL`.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any

from django.apps import apps
from django.db.models import Model, Q, QuerySet
from django.utils.module_loading import module_has_submodule


@dataclass(frozen=True)
class PersonalTable:
    """A model whose rows each belong to one person."""

    model: type[Model]
    about: object
    """A translated sentence that tells the person what the rows are."""
    person: str = "student"
    """The lookup from a row to its person."""
    name: str = ""
    """Its key in the download, if that is not the model's name."""
    withheld: Collection[str] = ()
    """Columns that the download leaves out: secrets, and what is about someone else."""
    shown: Callable[[Any], Q] = lambda person: Q()
    """Returns a filter for those of the person's rows that they may read."""
    times: Collection[str] = ()
    """Columns that hold milliseconds since 1970."""
    object_lists: Collection[str] = ()
    """Columns that hold a list of objects' ids."""
    expires_by: str = ""
    """The column that dates a row, if rows are deleted once the school's retention period ends."""
    is_erased: bool = True
    """Whether erasure deletes the rows. If not, only their link to the account is cleared."""
    before_erasure: Callable[[Any], None] = lambda person: None

    @property
    def key(self) -> str:
        return self.name or str(self.model._meta.model_name)

    def rows_of(self, person: Model) -> QuerySet[Any]:
        return self.model._default_manager.filter(**{self.person: person})


def declared(name: str) -> list[Any]:
    """Joins the lists of this name from every app's `personal_data` module."""
    having = (
        app for app in apps.get_app_configs() if module_has_submodule(app.module, "personal_data")
    )
    modules = (import_module(f"{app.name}.personal_data") for app in having)
    return [entry for module in modules for entry in getattr(module, name, ())]


@cache
def personal_tables() -> list[PersonalTable]:
    return declared("TABLES")
