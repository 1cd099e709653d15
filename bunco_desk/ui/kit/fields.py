"""These are the fields to type in and choose from. Each has an accessible name."""

from collections.abc import Callable, Iterable
from time import monotonic
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QLocale, QObject, Qt, QTime
from PySide6.QtGui import QFocusEvent, QKeyEvent, QValidator, QWheelEvent
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QRadioButton,
    QSpinBox,
    QStyledItemDelegate,
    QStyleOptionComboBox,
    QWidget,
)

from bunco_desk.domain.basics.errors import Refusal, at
from bunco_desk.domain.basics.money import Cents, read_amount
from bunco_desk.domain.basics.name_search import findable_name
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.click_guard import guard_clicks
from bunco_desk.ui.kit.controls import ENTER_KEYS, set_flag, typed_text
from bunco_desk.ui.kit.layout import sized
from bunco_desk.ui.kit.look import follow_look, look
from bunco_desk.ui.kit.name_typing import NameTyping
from bunco_desk.ui.kit.paint import icon
from bunco_desk.ui.kit.questioned import Questioned, WholeEdit, select_if_clicked

T = TypeVar("T")


def text_field(name: str, text: str = "", hint: str = "") -> QLineEdit:
    field = QLineEdit(text)
    field.setAccessibleName(name)
    field.setPlaceholderText(hint)
    return field


def figure_field(name: str, hint: str = "") -> WholeEdit:
    """Return a field for a short value, which a click selects so that typing replaces it."""
    field = WholeEdit()
    field.setAccessibleName(name)
    field.setPlaceholderText(hint)
    return field


def search_field(hint: str) -> QLineEdit:
    field = text_field(hint, hint=hint)
    field.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)
    follow_look(field, lambda owner: owner.actions()[0].setIcon(icon("search", look.colours.quiet)))
    return field


class MoneyField(WholeEdit, Questioned):
    """A money field takes an amount as the region writes it.

    Where amounts are `small`, a bare 2,500 is as likely a slip for 2,50, and is questioned.
    """

    def __init__(
        self, name: str, sign: str, cents: Cents | None = None, small: bool = False
    ) -> None:
        super().__init__("" if cents is None else local.typed_money(cents))
        self._sign = sign
        self._is_small = small
        self.setAccessibleName(name)
        self.setPlaceholderText(f"{sign}0")
        sized(self, 120)

    def cents(self) -> Cents:
        """Return the amount, which is 0 if blank. Refuse what is not plainly an amount."""
        with at(self.accessibleName()):
            text = self.text().strip() or "0"
            if self._is_small and self._sign not in text:
                return read_amount(text, self._sign)
            return local.read_money(text, self._sign)

    def check(self) -> Cents:
        return self.cents()

    def set_cents(self, cents: Cents) -> None:
        self.setText(local.typed_money(cents))


class NumberField(QSpinBox, Questioned):
    """A number field takes a whole number within limits, and questions anything else.

    It accepts every key, or 12 typed where 8 is the most would quietly be 1. Scrolling the page
    past it never changes it.
    """

    def __init__(self, name: str, low: int, high: int, value: int) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setRange(low, high)
        self.setValue(value)
        self.setKeyboardTracking(False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def number(self) -> int:
        """Return the number, or refuse text that is not a whole number within the limits."""
        self.check()
        self.interpretText()
        return self.value()

    def check(self) -> None:
        if self._read(self.text()) is None:
            raise Refusal(
                f"{self.accessibleName()}: “{self.text().strip()[:40]}” is not a whole number "
                f"from {self.minimum()} to {self.maximum()}."
            )

    def _read(self, text: str) -> int | None:
        if self.specialValueText() and text.strip().lower() == self.specialValueText().lower():
            return self.minimum()
        number, is_number = self.locale().toInt(text.strip())
        return number if is_number and self.minimum() <= number <= self.maximum() else None

    def validate(self, text: str, at: int) -> tuple[QValidator.State, str, int]:
        states = QValidator.State
        return states.Intermediate if self._read(text) is None else states.Acceptable, text, at

    def valueFromText(self, text: str) -> int:
        number = self._read(text)
        return self.value() if number is None else number

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER_KEYS or self.review():
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        select_if_clicked(self, event)

    def event(self, event: QEvent) -> bool:
        """Keep questioned text on hiding, showing and losing focus, where Qt would drop it."""
        if event.type() not in (QEvent.Type.FocusOut, QEvent.Type.Hide, QEvent.Type.Show):
            return super().event(event)
        typed = self.text()
        if event.type() == QEvent.Type.FocusOut and self.isVisible():
            self.review()
        handled = super().event(event)
        if self.property("doubt"):
            self.lineEdit().setText(typed)
        return handled

    def setValue(self, value: int) -> None:
        set_flag(self, "doubt", False)
        super().setValue(value)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Choice(QComboBox, Generic[T]):
    """A choice is a drop-down list of values, each with its own wording.

    `chosen` is called only when the user chooses. Scrolling the page past it never changes it.
    """

    def __init__(
        self,
        name: str,
        options: Iterable[tuple[T, str]] = (),
        value: T | None = None,
        chosen: Callable[[T], object] | None = None,
    ) -> None:
        super().__init__()
        self._values: list[T] = []
        self._letters, self._last_letter_at = "", 0.0
        self.setAccessibleName(name)
        self.setItemDelegate(QStyledItemDelegate(self))
        self.setMaxVisibleItems(14)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        sized(self, most=(420, 0))
        self.offer(options, value)
        if chosen:
            self.activated.connect(lambda _: chosen(self.value()))

    def offer(self, options: Iterable[tuple[T, str]], value: T | None = None) -> None:
        """Replace the options, and select `value`, or the first option if it is not among them."""
        pairs = list(options)
        self._values = [option for option, _ in pairs]
        self._wordings = [text for _, text in pairs]
        self.clear()
        self.addItems(self._wordings)
        self.select(value)

    def select(self, value: T | None) -> None:
        matches = (index for index, option in enumerate(self._values) if option == value)
        self.setCurrentIndex(next(matches, 0))

    def value(self) -> T:
        return self._values[self.currentIndex()]

    def _index_typed(self, event: QKeyEvent) -> int:
        """Return the option that the latest letters spell or begin, or -1 to leave it to Qt.

        Qt searches on from the current option, and so takes Cash App for Cash.
        """
        if not (letter := typed_text(event)):
            return -1
        if monotonic() - self._last_letter_at > QApplication.keyboardInputInterval() / 1000:
            self._letters = ""
        self._letters, self._last_letter_at = (self._letters + letter).lstrip(), monotonic()
        if len(self._letters) < 2:
            return -1
        spelled = self.findText(self._letters, Qt.MatchFlag.MatchFixedString)
        return (
            spelled if spelled >= 0 else self.findText(self._letters, Qt.MatchFlag.MatchStartsWith)
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (index := self._index_typed(event)) < 0:
            super().keyPressEvent(event)
        elif index != self.currentIndex():
            self.setCurrentIndex(index)
            self.activated.emit(index)

    def showPopup(self) -> None:
        self._letters = ""
        self.view().installEventFilter(self)
        super().showPopup()
        guard_clicks(self.view().window())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Search the open list as the closed one is searched."""
        is_key = event.type() == QEvent.Type.KeyPress
        index = self._index_typed(event) if is_key and isinstance(event, QKeyEvent) else -1
        if index >= 0:
            self.view().setCurrentIndex(self.model().index(index, 0))
        return index >= 0

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class NameChoice(Choice[T], Questioned):
    """This choice lists people, and typing in it finds a name as it does everywhere."""

    def __init__(self, name: str, options: Iterable[tuple[T, str]], value: T | None = None) -> None:
        super().__init__(name, options, value)
        self._index_before_typing = self.currentIndex()
        self._typing = NameTyping(
            self, self._names, self._follow_typing, self.rect, self._settle, self._not_people
        )
        self._typing.starts_with = str.isalnum  # a date typed in the wrong field is questioned
        self.activated.connect(self._settle)

    def _names(self) -> dict[int, str]:
        return dict(enumerate(self._wordings))

    def _not_people(self) -> list[int]:
        return [number for number, value in enumerate(self._values) if not value]

    def _follow_typing(self) -> None:
        self.setCurrentIndex(
            self._typing.chosen if self._typing.is_sure else self._index_before_typing
        )
        self.update()
        if self._typing.is_sure or not self._typing.typed:
            self.review()

    def _settle(self) -> None:
        self._typing.end()
        self.review()
        self.update()

    def select(self, value: T | None) -> None:
        super().select(value)
        if hasattr(self, "_typing"):
            self._settle()

    def check(self) -> None:
        if self._typing.typed and not self._typing.is_sure:
            raise Refusal(f"{self.accessibleName()}: {self._typing.question}")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._typing.typed:
            self._index_before_typing = self.currentIndex()
        if not self._typing.press(event):
            if self._typing.is_sure and event.key() != Qt.Key.Key_Shift:
                self._settle()
            if not typed_text(event).strip():  # or Qt would search by its own rules
                super().keyPressEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Treat letters typed at the open list as part of the name too."""
        is_key = event.type() == QEvent.Type.KeyPress
        if is_key and isinstance(event, QKeyEvent) and typed_text(event).isalpha():
            self.hidePopup()
            self.keyPressEvent(event)
            return True
        return False

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._typing.hide()
        if self.isVisible() and self.review():
            self._settle()
        super().focusOutEvent(event)

    def initStyleOption(self, option: QStyleOptionComboBox) -> None:
        super().initStyleOption(option)
        if hasattr(self, "_typing") and self._typing.typed and not self._typing.is_sure:
            option.currentText = f"{self._typing.typed}?"


def person_choice(
    name: str, people: Iterable[Person], value: PersonId | None = None, nobody: str = "Nobody"
) -> Choice[PersonId | None]:
    """Return a choice of these people by id, with an option for nobody at the top."""
    return NameChoice(
        name, [(None, nobody), *((person.id, findable_name(person)) for person in people)], value
    )


def lines_field(name: str, text: str = "", hint: str = "", height: int = 0) -> QPlainTextEdit:
    """Return a field for several lines of text, which Tab leaves."""
    field = QPlainTextEdit()
    field.setPlainText(text)
    field.setAccessibleName(name)
    field.setPlaceholderText(hint)
    field.setTabChangesFocus(True)
    return sized(field, height=height)


def names_field() -> QPlainTextEdit:
    return lines_field("Names, one on each line", hint="Type or paste names, one on each line")


def time_choice(name: str, starts: str, none: str = "Not set") -> Choice[str]:
    """Return a choice of the quarter hours and the time `starts`. Its values are like 19:00."""
    clock_times = {
        f"{hour:02d}:{minute:02d}" for hour in range(8, 23) for minute in (0, 15, 30, 45)
    }
    if starts:
        clock_times.add(starts)
    options = [("", none)]
    for clock_time in sorted(clock_times):
        time = QTime.fromString(clock_time, "HH:mm")
        wording = QLocale().toString(time, QLocale.FormatType.ShortFormat)
        options.append((time.toString("HH:mm"), wording))
    return Choice(name, options, starts)


def entered_in(holder: QWidget) -> list[object]:
    """Return what each field inside a widget holds, so that a change to any can be noticed."""
    entered: list[object] = []
    for field in holder.findChildren(QWidget):
        if isinstance(field, QLineEdit):
            entered.append(field.text())
        elif isinstance(field, QPlainTextEdit):
            entered.append(field.toPlainText())
        elif isinstance(field, QComboBox):
            entered.append(field.currentText())
        elif isinstance(field, QCheckBox | QRadioButton):
            entered.append(field.isChecked())
    return entered
