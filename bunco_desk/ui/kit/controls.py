"""These labels, buttons and menus show what users type as text, never as markup or shortcuts."""

import html
from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

from PySide6.QtCore import QEvent, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QApplication,
    QButtonGroup,
    QCheckBox,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QWidget,
)

from bunco_desk.ui.kit.asking import run_action
from bunco_desk.ui.kit.click_guard import guard_clicks
from bunco_desk.ui.kit.layout import Spread, panel, row, sized
from bunco_desk.ui.kit.look import follow_look, look, px
from bunco_desk.ui.kit.paint import cut_to_fit, glyph, icon

Handler: TypeAlias = Callable[[], object]
# An item with no handler is disabled, and one with a list of items opens them as a submenu. `None`
# in place of an item is a separating line.
MenuItem: TypeAlias = tuple[str, "Handler | list[MenuItem] | None"] | None
_CTRL_AND_ALT = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def literal(text: str) -> str:
    """Escape text for a button or a menu, where & would start a shortcut."""
    return text.replace("&", "&&")


def tip(text: str) -> str:
    """Escape text for a tooltip, which would take <b> for markup."""
    return f"<span>{html.escape(text)}</span>" if text else ""


def label(text: str = "", kind: str = "", wrap: bool = False) -> QLabel:
    """Return a label that never reads its text as markup. The style sheet styles it by `kind`."""
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setProperty("kind", kind)
    widget.setWordWrap(wrap)
    return widget


class Line(QLabel):
    """A line shows one line of text, and cuts it with an ellipsis when there is no room."""

    def __init__(self, text: str = "", kind: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("kind", kind)
        self.setText(text)
        self._shorter: Sequence[str] = ()

    def show_longest(self, text: str, *shorter: str) -> None:
        """Show the first of these wordings that there is room for."""
        self._shorter = shorter
        self.setText(text)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        for wording in (self.text(), *self._shorter):
            text = cut_to_fit(wording, self.font(), self.width() + 1)
            if text == wording:
                break
        self.setToolTip("" if text == self.text() else tip(self.text()))
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), text)


def picture(name: str, colour: str | None = None, size: int = 24) -> QLabel:
    """Return a label that shows an icon.

    `colour` is best a name from `Colours`, so that it follows the look.
    """
    tint = colour or "accent_ink"

    def draw(owner: QLabel) -> None:
        owner.setPixmap(glyph(name, getattr(look.colours, tint, tint), px(size)))

    widget = sized(QLabel(), size, size)
    follow_look(widget, draw)
    return widget


def set_flag(widget: QWidget, name: str, value: object) -> None:
    """Change a property that the style sheet looks at."""
    if (widget.property(name) or None) != (value or None):
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def finish_typing() -> None:
    """Have the field with the keyboard save itself, as it does when it loses the keyboard."""
    if (focused := QApplication.focusWidget()) is not None:
        focused.clearFocus()
        focused.setFocus()


class Button(QPushButton):
    """A button is pressed by Enter too, and a click on it leaves the keyboard where it was."""

    def __init__(
        self, text: str, pressed: Handler | None = None, kind: str = "", icon_name: str = ""
    ) -> None:
        super().__init__()
        self.setProperty("kind", kind)
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._icon_name = icon_name
        self._pressed = pressed
        if icon_name:
            follow_look(self, Button._draw_icon)
        self.set_label(text)
        if pressed:
            self.clicked.connect(self._press)

    def _press(self) -> None:
        if self._pressed:
            run_action(self, self._pressed)

    def set_kind(self, kind: str) -> None:
        if kind != self.property("kind"):
            set_flag(self, "kind", kind)
            if self._icon_name:
                self._draw_icon()

    def set_icon(self, name: str) -> None:
        """Replace the icon that the button was made with."""
        self._icon_name = name
        self._draw_icon()

    def _draw_icon(self) -> None:
        tint = {"primary": "#FFFFFF", "link": look.colours.accent_ink}.get(self.property("kind"))
        self.setIcon(icon(self._icon_name, tint))
        self.setIconSize(QSize(px(20), px(20)))

    def set_label(self, text: str) -> None:
        """Name the button. A square one has only its icon, so the name becomes its tooltip."""
        self.setAccessibleName(text)
        if self.property("kind") == "square":
            self.setToolTip(tip(text))
        else:
            self.setText(("" if self.icon().isNull() else " ") + literal(text))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        finish_typing()
        super().mousePressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        # Someone who only uses the mouse is spared the ring.
        tabbed = event.reason() in (
            Qt.FocusReason.TabFocusReason,
            Qt.FocusReason.BacktabFocusReason,
        )
        set_flag(self, "ring", tabbed or look.by_keyboard)
        super().focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.click()
        else:
            super().keyPressEvent(event)


def check_box(
    text: str, checked: bool = False, toggled: Callable[[bool], object] | None = None
) -> QCheckBox:
    """Return a check box that calls `toggled` only when the user changes it."""
    box = QCheckBox(literal(text))
    box.setAccessibleName(text)
    box.setChecked(checked)
    if toggled:
        box.clicked.connect(lambda: toggled(box.isChecked()))
    return box


def pop_up(parent: QWidget, where: QPoint, items: Iterable[MenuItem]) -> None:
    """Open a menu of these items at a point on the screen."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    _fill_menu(menu, items, parent)
    menu.popup(where)


def _fill_menu(menu: QMenu, items: Iterable[MenuItem], owner: QWidget) -> None:
    menu.aboutToShow.connect(lambda: guard_clicks(menu))
    for item in items:
        if item is None:
            menu.addSeparator()
            continue
        text, handler = item
        if isinstance(handler, list):
            submenu = QMenu(literal(text), menu)
            menu.addMenu(submenu)
            _fill_menu(submenu, handler, owner)
            continue
        action = menu.addAction(literal(text))
        action.setEnabled(handler is not None)
        if handler:
            action.triggered.connect(lambda _=False, chosen=handler: run_action(owner, chosen))


def menu_button(
    text: str, items: Callable[[], Iterable[MenuItem]], kind: str = "", icon_name: str = "ellipsis"
) -> Button:
    """Return a button that opens a menu, whose items are asked for at each press."""
    button = Button(text, None, kind, icon_name)
    button.clicked.connect(
        lambda: pop_up(button.window(), button.mapToGlobal(button.rect().bottomLeft()), items())
    )
    return button


class Tab(Button):
    """A tab is a button that a screen reader announces as a tab."""

    def close_up(self) -> None:
        """Be narrower in a short window, where a second line of tabs would cost too much."""
        if bool(self.property("tight")) != look.is_short:
            set_flag(self, "tight", look.is_short)
            QApplication.sendEvent(self, QEvent(QEvent.Type.StyleChange))  # to be measured again


class Tabs(QWidget):
    """Tabs are a row of choices, of which exactly one is on."""

    chosen = Signal(str)

    def __init__(self, names: Sequence[str], kind: str = "tab") -> None:
        super().__init__()
        tabs = {name: Tab(name, kind=kind) for name in names}
        self.buttons: dict[str, Button] = {**tabs}
        self._group = QButtonGroup(self)
        for name, button in tabs.items():
            follow_look(button, Tab.close_up)
            button.setCheckable(True)
            button.clicked.connect(lambda _=False, picked=name: self._choose(picked))
            self._group.addButton(button)
        self._lay_out()
        self.select(names[0])

    def _lay_out(self) -> None:
        self.setLayout(row(*self.buttons.values(), gap=4))

    @property
    def current(self) -> str:
        return next(name for name, button in self.buttons.items() if button.isChecked())

    def select(self, name: str) -> None:
        self.buttons[name].setChecked(True)

    def _choose(self, name: str) -> None:
        self.buttons[name].setFocus()  # before what has the keyboard is hidden
        self.chosen.emit(name)


def title_bar(title: str, beside: Sequence[QWidget], actions: Sequence[QWidget]) -> QLayout:
    """Lay out a page's title, with its actions to the right, or below when the text is large."""
    left, right = row(label(title, "title"), *beside, gap=12), row(*actions)
    return Spread(panel(left), panel(right))


def typed_text(event: QKeyEvent) -> str:
    """Return the text that a key writes.

    With Ctrl or Alt it writes nothing, but both together are AltGr, which does write.
    """
    held = event.modifiers() & _CTRL_AND_ALT
    return (
        event.text() if event.text().isprintable() and (not held or held == _CTRL_AND_ALT) else ""
    )
