"""This module has Qt ask us about the widgets that it would describe wrongly."""

from functools import cache
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtGui import QAccessible

_DESCRIBED = ("Tab", "Tabs", "Tiles", "RoundStrip", "StandIn")


def _describe(kind: str, widget: QObject) -> Any:
    if kind not in _DESCRIBED:
        return None
    from bunco_desk.ui.kit.accessible import interface_for

    return interface_for(widget)


@cache
def tell_screen_readers() -> None:
    """Install our descriptions of widgets, which must be done before any of them is made.

    Only the first call does anything. Qt asks for them only while a screen reader is running.
    """
    QAccessible.installFactory(_describe)
