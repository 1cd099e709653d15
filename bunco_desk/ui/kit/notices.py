"""Telling her things: a notice in the page, a passing message, and an empty page's first step."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QWidget

from bunco_desk.ui.kit.controls import Button, Handler, label, picture
from bunco_desk.ui.kit.layout import STRETCH, Slot, card, column, row
from bunco_desk.ui.kit.look import look, px
from bunco_desk.ui.kit.paint import text_width

Offer = tuple[str, Handler]
_SECONDS_SHOWN = 12


def notice(text: str, tone: str = "info", *buttons: QWidget) -> QFrame:
    """`tone` is `info`, `good` or `warn`; each has its own icon as well as its colour."""
    c = look.colours
    name, colour = {
        "info": ("info", c.quiet),
        "good": ("circle-check", c.good),
        "warn": ("triangle-alert", c.warn),
    }[tone]
    content = row(picture(name, colour, 22), (label(text, wrap=True), 1), *buttons, margin=(12, 7))
    return card(content, tone)


def announce(widget: QWidget, text: str) -> None:
    """Have a screen reader say it."""
    from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent

    if QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


class Problem(Slot):
    """Where a form says what it cannot take."""

    def __init__(self) -> None:
        super().__init__()
        self.text = ""
        self.hide()

    def say(self, text: str = "") -> None:
        if text != self.text:
            self.text = text
            self.hold(notice(text, "warn") if text else None)
            announce(self, text)


class Toast(Slot):
    """A message over the foot of the page. A warning stays until her next action."""

    gave_up_keyboard = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__()
        self.text = ""
        self._over = parent
        self._buttons: list[Button] = []
        self._timer = QTimer(self, singleShot=True, interval=_SECONDS_SHOWN * 1000)
        self._timer.timeout.connect(self.dismiss)
        self.setParent(parent)
        parent.installEventFilter(self)
        self.hide()

    def say(self, text: str, tone: str = "good", offers: Sequence[Offer] = ()) -> None:
        def take(handler: Handler) -> None:
            self.dismiss()
            handler()

        self._buttons = [Button(name, partial(take, handler)) for name, handler in offers]
        self._buttons.append(Button("Close", self.dismiss, "square", "x"))
        self.text = text
        self.hold(notice(text, tone, *self._buttons))
        self._place()
        self.raise_()
        announce(self, text)
        self._timer.stop()
        if tone != "warn" and not offers:
            self._timer.start()

    def focus_offer(self) -> None:
        """Put the keyboard on the first button."""
        if self.text and len(self._buttons) > 1:
            self._buttons[0].setFocus()

    def dismiss(self) -> None:
        if self.text:
            if self.isAncestorOf(self.window().focusWidget() or self._over):
                self.gave_up_keyboard.emit()
            self.text = ""
            self.hold(None)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and self.text:
            self._place()
        return False

    def _place(self) -> None:
        """To the left and no wider than its words, since a page's next step is on the right."""
        buttons = sum(button.sizeHint().width() + px(10) for button in self._buttons)
        wanted = text_width(self.text) + buttons + px(70)
        width = min(wanted, px(820), self._over.width() - px(48))
        height = self.heightForWidth(width)
        self.setGeometry(px(24), self._over.height() - height - px(12), width, height)


def empty_state(icon_name: str, title: str, text: str, *buttons: QWidget) -> QFrame:
    heading, words = label(title, "heading", wrap=True), label(text, "quiet", wrap=True)
    for part in (heading, words):
        part.setAlignment(Qt.AlignmentFlag.AlignCenter)
    art = row(STRETCH, picture(icon_name, size=52), STRETCH)
    actions = row(STRETCH, *buttons, STRETCH)
    return card(column(STRETCH, art, heading, words, actions, STRETCH, gap=14, margin=(48, 20)))
