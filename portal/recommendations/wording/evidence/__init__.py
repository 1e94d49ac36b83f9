"""Collects the wording of every premise. Each module here is named after its evidence module."""

from importlib import import_module

from portal.recommendations.wording.entries import Wording
from recommender.evidence import METHODS_BY_MODULE

_modules = {
    method.name: import_module(f"{__name__}.{name}") for name, method in METHODS_BY_MODULE.items()
}
WORDING: dict[str, Wording] = {
    premise: entry for module in _modules.values() for premise, entry in module.WORDING.items()
}
METHOD_TITLES: dict[str, str] = {
    name: module.METHOD_TITLE
    for name, module in _modules.items()
    if hasattr(module, "METHOD_TITLE")
}
"""The titles of the methods that the accuracy page compares, untranslated."""
