"""A painted widget lists its parts in these terms, so that a screen reader can know them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect


class Part(NamedTuple):
    """A part is one thing in a painted widget that a screen reader can name, and perhaps press."""

    name: str
    box: QRect  # within the widget
    role: str = "Button"  # one of `QAccessible.Role`
    act: Callable[[], object] | None = None
    checked: bool | None = None
    is_current: bool = False
    parts: Sequence["Part"] = ()


class HasParts:
    """A widget that paints several things inherits this, to list them for a screen reader."""

    parts_role = "List"

    def part_count(self) -> int:
        raise NotImplementedError

    def part(self, number: int) -> Part:
        raise NotImplementedError
