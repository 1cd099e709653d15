"""This module finds a name as it is typed at a list, grid or drop-down, and shows the matches."""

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
    """This object collects the letters of a name, and tracks which match is chosen.

    There is no time limit, and a space is part of the name. `followed` is called after each change,
    and `clicked` once a match is clicked. `anchor` gives the part of `owner` that the list of
    matches goes below.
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
        self._search: Found[Any] = Found()
        self._chosen_index: int | None = None
        self.typed = ""
        self.starts_with: Callable[[str], bool] = str.isalpha

    @property
    def is_sure(self) -> bool:
        return self._chosen_index is not None

    @property
    def chosen(self) -> Any:
        return None if self._chosen_index is None else self._search.matches[self._chosen_index]

    @property
    def question(self) -> str:
        return self._search.question(self.typed, self._names())

    def press(self, event: QKeyEvent) -> bool:
        """Handle a key, and return whether it was taken.

        A key that would act on a name still in doubt is taken, and only repeats the question.
        """
        key, text = event.key(), typed_text(event)
        if not self.typed:
            if self.starts_with(text):
                self._type(text)
            return self.starts_with(text)
        has_another_match = len(self._search.matches) > (1 if self.is_sure else 0)
        if key in (_Key.Key_Backspace, _Key.Key_Escape):
            self._type(self.typed[:-1] if key == _Key.Key_Backspace else "")
        elif key in (_Key.Key_Down, _Key.Key_Up) and has_another_match:
            self._step(1 if key == _Key.Key_Down else -1)
        elif text and (not text.isdigit() or self._goes_on_with(text)):
            self._type(self.typed + text)
        elif not self.is_sure and (text or key in (*ENTER_KEYS, _Key.Key_Tab)):
            self._show(insisting=True)
        else:
            return False
        return True

    def _step(self, direction: int) -> None:
        """Choose the next match or the one before, going round at either end."""
        count = len(self._search.matches)
        if self._chosen_index is None:
            self._chosen_index = 0 if direction > 0 else count - 1
        else:
            self._chosen_index = (self._chosen_index + direction) % count
        self._show()
        self._followed()

    def end(self) -> Any:
        """Forget the typing, and return the key of whoever was chosen, if anyone."""
        chosen = self.chosen
        self.typed = ""
        self._search = Found()
        self._chosen_index = None
        self.hide()
        return chosen

    def hide(self) -> None:
        if self._hint is not None:
            self._hint.hide()

    def _goes_on_with(self, digit: str) -> bool:
        """Return whether a digit is part of the name, and not the figure that follows it."""
        return not self._search.matches or bool(
            find_name(self.typed + digit, self._names()).matches
        )

    def _pick(self, number: int) -> None:
        self._chosen_index = number
        self._followed()
        self._clicked()

    def _type(self, text: str) -> None:
        if text.strip():
            self.typed = text
            self._search = find_name(text, self._names(), self._unlikely())
            self._chosen_index = None if self._search.sure is None else 0
        else:
            self.end()
        self._followed()
        if self.typed:
            self._show()

    def _show(self, insisting: bool = False) -> None:
        names = self._names()
        matches = self._search.matches
        typed = f"“{self.typed.strip()[:40]}”"
        if not matches:
            heading = f"{self.question} Esc starts again."
        elif self.is_sure:
            heading = f"{typed} finds {len(matches)}" if len(matches) > 1 else typed
        else:
            heading = f"{typed}: which one? Type more, press ↓, or click a name"
        self._hint = self._hint or _Hint(self._owner, self._pick)
        self._hint.fill(
            heading, [names[key] for key in matches], self._chosen_index, insisting or not matches
        )
        self._hint.show_below(self._anchor().translated(self._owner.mapToGlobal(QPoint())))
        announce(self._owner, names[self.chosen] if self.is_sure else self.question)


class _Hint(QWidget):
    """This floating list shows the matches, and never takes the keyboard."""

    def __init__(self, owner: QWidget, pick: Callable[[int], object]) -> None:
        super().__init__(owner, Qt.WindowType.ToolTip)
        self._pick = pick
        self._first = 0  # the index of the first match in view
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

    def fill(self, heading: str, names: list[str], chosen: int | None, is_warning: bool) -> None:
        first = self._first = max(0, (chosen or 0) - _MOST_SHOWN + 1)
        self._heading.setText(heading)
        set_flag(self._heading, "kind", "warn" if is_warning else "quiet")
        for number, line in enumerate(self._lines, first):
            line.setVisible(number < len(names))
            if number < len(names):
                line.setText(f"→ {names[number]}" if number == chosen else names[number])
                set_flag(line, "picked", number == chosen)
        more = len(names) - first - _MOST_SHOWN
        self._more.setText(f"and {more} more")
        self._more.setVisible(more > 0)

    def show_below(self, box: QRect) -> None:
        self.adjustSize()
        fits = box.bottom() + self.height() < self.screen().availableGeometry().bottom()
        self.move(box.left(), box.bottom() + 2 if fits else box.top() - self.height() - 2)
        self.show()
