"""Typing a name at a list, a grid or a drop-down, with those that it could be in view."""

from collections.abc import Callable, Container, Mapping
from typing import Any

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.name_search import Found, find_name
from bunco_desk.ui.kit.controls import ENTER_KEYS, label, set_flag, typed_text
from bunco_desk.ui.kit.layout import card, column
from bunco_desk.ui.kit.notices import announce

_MOST_SHOWN = 6
_Key = Qt.Key


class NameTyping:
    """There is no time limit, and a space is part of the name.

    `followed` is called after each change, and `clicked` once she clicks a match. `anchor` is the
    part of `owner` that the list of matches goes below.
    """

    def __init__(
        self,
        owner: QWidget,
        names: Callable[[], Mapping[Any, str]],
        followed: Callable[[], object],
        anchor: Callable[[], QRect],
        clicked: Callable[[], object],
        unlikely: Callable[[], Container[Any]] = tuple,
    ) -> None:
        self._owner, self._names, self._unlikely = owner, names, unlikely
        self._followed, self._anchor, self._clicked = followed, anchor, clicked
        self._hint: _Hint | None = None
        self._found: Found[Any] = Found()
        self._at: int | None = None
        self.typed = ""
        self.starts_with: Callable[[str], bool] = str.isalpha

    @property
    def is_sure(self) -> bool:
        return self._at is not None

    @property
    def chosen(self) -> Any:
        return None if self._at is None else self._found.matches[self._at]

    @property
    def question(self) -> str:
        return self._found.question(self.typed, self._names())

    def press(self, event: QKeyEvent) -> bool:
        """Whether the key was taken. One that would act on a name in doubt is, and does nothing."""
        key, text = event.key(), typed_text(event)
        if not self.typed:
            if self.starts_with(text):
                self._type(text)
            return self.starts_with(text)
        if key in (_Key.Key_Backspace, _Key.Key_Escape):
            self._type(self.typed[:-1] if key == _Key.Key_Backspace else "")
        elif key in (_Key.Key_Down, _Key.Key_Up) and len(self._found.matches) > self.is_sure:
            by = 1 if key == _Key.Key_Down else -1
            self._at = (min(0, by) if self._at is None else self._at + by) % len(
                self._found.matches
            )
            self._show()
            self._followed()
        elif text and (not text.isdigit() or self._goes_on_with(text)):
            self._type(self.typed + text)
        elif not self.is_sure and (text or key in (*ENTER_KEYS, _Key.Key_Tab)):
            self._show(insisting=True)
        else:
            return False
        return True

    def end(self) -> Any:
        """Gives whom she chose, if anyone."""
        chosen = self.chosen
        self.typed, self._found, self._at = "", Found(), None
        self.hide()
        return chosen

    def hide(self) -> None:
        if self._hint is not None:
            self._hint.hide()

    def _goes_on_with(self, digit: str) -> bool:
        """Whether a digit is part of the name, and not the figure that follows it."""
        return not self._found.matches or bool(find_name(self.typed + digit, self._names()).matches)

    def _pick(self, number: int) -> None:
        self._at = number
        self._followed()
        self._clicked()

    def _type(self, text: str) -> None:
        if text.strip():
            self.typed, self._found = text, find_name(text, self._names(), self._unlikely())
            self._at = None if self._found.sure is None else 0
        else:
            self.end()
        self._followed()
        if self.typed:
            self._show()

    def _show(self, insisting: bool = False) -> None:
        names, matches, typed = self._names(), self._found.matches, f"“{self.typed.strip()[:40]}”"
        if not matches:
            heading = f"{self.question} Esc starts again."
        elif self.is_sure:
            heading = typed + f" finds {len(matches)}" * (len(matches) > 1)
        else:
            heading = f"{typed}: which one? Type more, press ↓, or click her"
        self._hint = self._hint or _Hint(self._owner, self._pick)
        self._hint.fill(
            heading, [names[key] for key in matches], self._at, insisting or not matches
        )
        self._hint.show_below(self._anchor().translated(self._owner.mapToGlobal(QPoint())))
        announce(self._owner, names[self.chosen] if self.is_sure else self.question)


class _Hint(QWidget):
    """It never takes the keyboard."""

    def __init__(self, owner: QWidget, pick: Callable[[int], object]) -> None:
        super().__init__(owner, Qt.WindowType.ToolTip)
        self._pick, self._first = pick, 0
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self._heading, self._more = label(kind="quiet"), label(kind="quiet")
        self._lines = [label(kind="match") for _ in range(_MOST_SHOWN)]
        lines = column(self._heading, *self._lines, self._more, gap=2, margin=8)
        self.setLayout(column(card(lines, "matches")))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        under = self.childAt(event.position().toPoint())
        for number, line in enumerate(self._lines, self._first):
            if line is under:
                self._pick(number)

    def fill(self, heading: str, names: list[str], at: int | None, is_warning: bool) -> None:
        first = self._first = max(0, (at or 0) - _MOST_SHOWN + 1)
        self._heading.setText(heading)
        set_flag(self._heading, "kind", "warn" if is_warning else "quiet")
        for number, line in enumerate(self._lines, first):
            line.setVisible(number < len(names))
            if number < len(names):
                line.setText("→ " * (number == at) + names[number])
                set_flag(line, "picked", number == at)
        more = len(names) - first - _MOST_SHOWN
        self._more.setText(f"and {more} more")
        self._more.setVisible(more > 0)

    def show_below(self, box: QRect) -> None:
        self.adjustSize()
        fits = box.bottom() + self.height() < self.screen().availableGeometry().bottom()
        self.move(box.left(), box.bottom() + 2 if fits else box.top() - self.height() - 2)
        self.show()
