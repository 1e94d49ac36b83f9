"""The methods that find evidence. Every module in this folder declares one, as its `METHOD`."""

from importlib import import_module
from pkgutil import iter_modules

from recommender.method import Method

_found: dict[str, Method] = {
    module.name: import_module(f"{__name__}.{module.name}").METHOD
    for module in iter_modules(__path__)
}
METHODS_BY_MODULE = dict(sorted(_found.items(), key=lambda item: item[1].position))
METHODS = tuple(METHODS_BY_MODULE.values())
PREMISES = {name: scale for method in METHODS for name, scale in method.premises.items()}
