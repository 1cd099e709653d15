"""This package keeps every released import working after its code has moved or been renamed.

To move a module, add a row to `modules.py`. To move or rename one name, add a row to `names.py`.
Nothing stays behind in the old place. The project's own code uses only the present names.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, cast

from bunco_desk._old_names.modules import MOVED_MODULES
from bunco_desk._old_names.names import MOVED_NAMES

_PREFIX = "bunco_desk."
_WITH_OLD_NAMES = {*MOVED_NAMES, *(path.rpartition(".")[0] for path in MOVED_MODULES)}


class OldNameFinder:
    """An import finder that answers for the modules in the two tables."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not name.startswith(_PREFIX):
            return None
        if name.removeprefix(_PREFIX) in MOVED_MODULES:
            return ModuleSpec(name, cast(Any, _MovedModuleLoader()))
        if name.removeprefix(_PREFIX) not in _WITH_OLD_NAMES:
            return None
        for finder in sys.meta_path:
            if finder is not self and (spec := finder.find_spec(name, path, target)):
                spec.loader = cast(Any, _MovedNamesLoader(spec.loader))
                return spec
        return None


class _MovedModuleLoader:
    """Makes an old path give the very same module object as the present one."""

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        present_path = MOVED_MODULES[module.__name__.removeprefix(_PREFIX)]
        sys.modules[module.__name__] = import_module(_PREFIX + present_path)


class _MovedNamesLoader:
    """Loads a module as usual, as one that also answers to the names that have left it."""

    def __init__(self, usual_loader: object) -> None:
        self._usual_loader = usual_loader

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _ModuleWithOldNames(spec.name)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._usual_loader, name)


class _ModuleWithOldNames(ModuleType):
    def __getattr__(self, name: str) -> Any:
        path = self.__name__.removeprefix(_PREFIX)
        old_names = MOVED_NAMES.get(path, {})
        if f"{path}.{name}" in MOVED_MODULES:  # as `domain.money`, after importing only `domain`
            return import_module(f"{self.__name__}.{name}")
        if name == "__all__":  # `from module import *` asks for this
            return [*(own for own in vars(self) if not own.startswith("_")), *old_names]
        if name not in old_names:
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")
        module, _, present_name = old_names[name].partition(":")
        return getattr(import_module(_PREFIX + module), present_name or name)
