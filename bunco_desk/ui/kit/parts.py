"""The parts of a painted widget, as a screen reader is to know them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect


class Part(NamedTuple):
    name: str
    box: QRect  # within the widget
    role: str = "Button"  # one of `QAccessible.Role`
    act: Callable[[], object] | None = None
    checked: bool | None = None
    is_current: bool = False
    parts: Sequence["Part"] = ()


class HasParts:
    """For a widget that paints several things."""

    parts_role = "List"

    def part_count(self) -> int:
        raise NotImplementedError

    def part(self, number: int) -> Part:
        raise NotImplementedError
