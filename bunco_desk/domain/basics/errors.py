"""A refusal is the one kind of exception that a user can do something about."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refusal(Exception):
    """Something was not done, and nothing changed. The message is fit to show as it is."""


class Caution(Refusal):
    """The secretary may go on once she has been told this. Only the window raises one."""


@contextmanager
def at(place: str) -> Iterator[None]:
    """Put `place` in front of any refusal raised inside."""
    try:
        yield
    except Refusal as refusal:
        raise type(refusal)(f"{place}: {refusal}") from None
