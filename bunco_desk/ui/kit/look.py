"""This module holds the colours, text sizes and zoom that everything is drawn with."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from bunco_desk.fonts import BODY_FONT, HEADING_FONT, bundled_font

BODY = 16  # pixels: 12 points


@dataclass(frozen=True, slots=True)
class Colours:
    """Each colour is named for its job, so that the light and dark looks can be swapped."""

    page: str
    sidebar: str
    card: str
    hover: str
    line: str
    edge: str  # the outline of a control
    ink: str
    quiet: str
    accent: str  # a fill under white text
    accent_hover: str
    accent_ink: str  # the accent as text or a line
    accent_wash: str
    good: str
    good_wash: str
    warn: str
    warn_wash: str
    faint: str = "#C9BCAF"  # what is disabled or done with, which need not stand out


LIGHT = Colours(
    page="#FAF6F1",
    sidebar="#F2EAE1",
    card="#FFFFFF",
    hover="#F6F0E9",
    line="#E6DCD2",
    edge="#8C8075",
    ink="#2B2522",
    quiet="#655B54",
    accent="#B4412F",
    accent_hover="#9C3525",
    accent_ink="#A83B2A",
    accent_wash="#FAE6E0",
    good="#256B45",
    good_wash="#E2F2E7",
    warn="#835400",
    warn_wash="#FDF0D3",
)
DARK = Colours(
    page="#1E1A18",
    sidebar="#171412",
    card="#2A2522",
    hover="#36302C",
    line="#3D3631",
    edge="#8C8075",
    ink="#F4EEE8",
    quiet="#B5AAA1",
    accent="#C04C38",
    accent_hover="#A93F2D",
    accent_ink="#F59A86",
    accent_wash="#472A24",
    good="#8AD8A8",
    good_wash="#213A2C",
    warn="#F2C56B",
    warn_wash="#43361A",
    faint="#61564E",
)


@dataclass(slots=True)
class Look:
    """The look is the colours and zoom now in use, which `style.apply_style` sets.

    Whatever keeps a size or a colour must call `follow_look`.
    """

    colours: Colours = LIGHT
    zoom: float = 1.0
    by_keyboard: bool = False  # the last action in the main window was a key, not a click
    is_short: bool = False  # the main window has little height for the size of the text


look = Look()
Owner = TypeVar("Owner", bound=QObject)
_followers: WeakKeyDictionary[QObject, list[Callable[[Any], object]]] = WeakKeyDictionary()


def px(size: float) -> int:
    """Return a size in pixels at the present zoom."""
    return round(size * look.zoom)


def is_short(widget: QWidget) -> bool:
    """Return whether the widget's window has little height for the size of the text."""
    return widget.window().height() < px(540)


def follow_look(owner: Owner, apply: Callable[[Owner], object], now: bool = True) -> None:
    """Call `apply(owner)` whenever the look changes. It must not hold `owner`."""
    _followers.setdefault(owner, []).append(apply)
    if now:
        apply(owner)


def restyle_followers() -> None:
    for owner, steps in list(_followers.items()):
        for apply in steps:
            if isValid(owner):
                apply(owner)


@contextmanager
def enlarged(scale: float) -> Iterator[None]:
    """Measure and paint larger than the rest of the window, for tiles that have room to grow."""
    usual = look.zoom
    look.zoom = usual * scale
    try:
        yield
    finally:
        look.zoom = usual


def font(size: int = BODY, bold: bool = False) -> QFont:
    return _font(BODY_FONT, px(size), bold)


def bold_font(pixels: int) -> QFont:
    """Return the bold body font at a size that has been zoomed already."""
    return _font(BODY_FONT, pixels, True)


def heading_font(size: int) -> QFont:
    return _font(HEADING_FONT, px(size), True)


_font = cache(bundled_font)
