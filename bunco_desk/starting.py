"""Two things shorten the start: work on a second core, and a pause in garbage collection."""

import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")


@contextmanager
def giving_way() -> Iterator[None]:
    """Have threads take turns often. Each call into SQLite or Qt would otherwise wait 5 ms."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(usual / 20)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)


@contextmanager
def meanwhile(job: Callable[[], T]) -> Iterator[Callable[[], T]]:
    """Run `job` on a thread that ends with the block.

    The block is given a function that waits for the job's result, or raises its error.
    """

    def run() -> T:
        with giving_way():
            return job()

    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(1) as pool:
        yield pool.submit(run).result


@contextmanager
def undisturbed() -> Iterator[None]:
    """Pause the garbage collector, which would search what imports build and find nothing."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        if was_on:
            gc.enable()
