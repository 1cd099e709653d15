"""These blocks of `bunco_desk.starting` were released, and now do nothing."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def without_extras() -> Iterator[None]:
    """Run the block with every library importing what it usually does."""
    yield


@contextmanager
def plain_imports() -> Iterator[None]:
    """Run the block, and leave Python's `import` as the block leaves it."""
    yield
