"""This module shows notices in a page, messages below it, and an empty page's first step."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QFrame, QWidget

from bunco_desk.ui.kit.controls import Button, Handler, label, picture
from bunco_desk.ui.kit.layout import STRETCH, Slot, card, column, giving_way, row

Offer = tuple[str, Handler]


def notice(text: str, tone: str = "info", *buttons: QWidget) -> QFrame:
    """Return a card with a message and any buttons.

    `tone` is `info`, `good` or `warn`. Each has its own icon as well as its colour.
    """
    return _notice(text, tone, buttons, margin=(12, 7))


def _notice(text: str, tone: str, buttons: Sequence[QWidget], margin: tuple[int, int]) -> QFrame:
    name, colour = {
        "info": ("info", "quiet"),
        "good": ("circle-check", "good"),
        "warn": ("triangle-alert", "warn"),
    }[tone]
    content = row(picture(name, colour, 22), (label(text, wrap=True), 1), *buttons, margin=margin)
    return card(content, tone)


def announce(widget: QWidget, text: str) -> None:
    """Have a screen reader say this text, if one is running."""
    if QAccessible.isActive():
        from PySide6.QtGui import QAccessibleAnnouncementEvent

        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


class Problem(Slot):
    """This strip is where a form says what it cannot take."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.text = ""
        self.hide()

    def say(self, text: str = "") -> None:
        if text != self.text:
            self.text = text
            self.hold(notice(text, "warn") if text else None)
            announce(self, text)
            self.changed.emit()


class Toast(Slot):
    """A toast is a message in the window's footer, where it moves nothing and covers nothing.

    It stays until the secretary's next action.
    """

    gave_up_keyboard = Signal()
    changed = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__()
        self.text = ""
        self._buttons: list[Button] = []
        self.setParent(parent)
        self.hide()

    def say(self, text: str, tone: str = "good", offers: Sequence[Offer] = ()) -> None:
        def take(handler: Handler) -> None:
            self.dismiss()
            handler()

        if text == self.text and not offers and len(self._buttons) == 1:
            return
        self._buttons = [Button(name, partial(take, handler), "link") for name, handler in offers]
        close = Button("Close", self.dismiss, "link", "x")
        close.setText("")  # a screen reader still names it
        self._buttons.append(close)
        self.text = text
        self.hold(_notice(text, tone, self._buttons, margin=(10, 0)))
        self.changed.emit()
        announce(self, text)

    def focus_offer(self) -> None:
        """Put the keyboard on the first button."""
        if self.text and len(self._buttons) > 1:
            self._buttons[0].setFocus()

    def dismiss(self) -> None:
        if self.text:
            if self.isAncestorOf(self.window().focusWidget() or self.window()):
                self.gave_up_keyboard.emit()
            self.text = ""
            self.hold(None)
            self.changed.emit()


def empty_state(icon_name: str, title: str, text: str, *buttons: QWidget) -> QFrame:
    """Return the card that an empty page shows, with buttons for the first step."""
    heading, words = label(title, "heading", wrap=True), label(text, "quiet", wrap=True)
    for part in (heading, words):
        part.setAlignment(Qt.AlignmentFlag.AlignCenter)
    art = row(STRETCH, giving_way(picture(icon_name, size=52)), STRETCH)
    actions = row(STRETCH, *buttons, STRETCH)
    return card(column(STRETCH, art, heading, words, actions, STRETCH, gap=14, margin=(48, 20)))
