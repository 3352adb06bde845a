"""Every format, found from the listings in the folders here. A run imports only those it needs."""

import importlib
import pkgutil
from functools import cache

from holdem_audit import formats
from holdem_audit.formats.base import Format, Listing


def _listings() -> list[Listing]:
    folders = [each.name for each in pkgutil.iter_modules(formats.__path__) if each.ispkg]
    modules = [importlib.import_module(f"{formats.__name__}.{name}") for name in sorted(folders)]
    return [each for module in modules for each in vars(module).values() if type(each) is Listing]


_LISTINGS = _listings()
TEXT_FORMATS = {each.name: each for each in _LISTINGS if not each.is_container}
CONTAINERS = {each.name: each for each in _LISTINGS if each.is_container}


@cache
def format_named(name: str) -> Format:
    return (TEXT_FORMATS.get(name) or CONTAINERS[name]).load()


def all_formats() -> dict[str, Format]:
    return {name: format_named(name) for name in TEXT_FORMATS | CONTAINERS}


def families() -> list[str]:
    return sorted({each.family for each in _LISTINGS})
