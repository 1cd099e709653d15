"""A quicker start."""

import builtins
import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType
from typing import TypeVar

T = TypeVar("T")


@contextmanager
def meanwhile(job: Callable[[], T]) -> Iterator[Callable[[], T]]:
    """Run `job` on a thread that ends with the block.

    What is given waits for its result, or raises its error.
    """

    def run() -> T:
        # Each call into SQLite would otherwise wait 5 ms for the interpreter.
        usual = sys.getswitchinterval()
        sys.setswitchinterval(usual / 20)
        try:
            return job()
        finally:
            sys.setswitchinterval(usual)

    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(1) as pool:
        yield pool.submit(run).result


class _Later(ModuleType):
    """Stands in for a module, and imports it when anything is asked of it."""

    def __getattr__(self, name: str) -> object:
        self.step_aside()
        return getattr(import_module(self.__name__), name)

    def step_aside(self) -> None:
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]


@contextmanager
def without_extras() -> Iterator[None]:
    """Put off what SQLAlchemy imports for async drivers and plug-ins, which we do not use."""

    def iscoroutine(value: object) -> object:  # the one name that it takes on import
        return import_module("asyncio").iscoroutine(value)

    asyncio, metadata = _Later("asyncio"), _Later("importlib.metadata")
    vars(asyncio).update(iscoroutine=iscoroutine)
    for later in (asyncio, metadata):
        sys.modules.setdefault(later.__name__, later)
    try:
        yield
    finally:
        for later in (asyncio, metadata):
            later.step_aside()


@contextmanager
def plain_imports() -> Iterator[None]:
    """Import PySide in this block.

    It hooks `import` to read every later module's source for `__feature__`, which we do not use.
    """
    plain = builtins.__import__
    try:
        yield
    finally:
        builtins.__import__ = plain


@contextmanager
def undisturbed() -> Iterator[None]:
    """Without the garbage collector, which would search what imports build and find nothing."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        if was_on:
            gc.enable()
