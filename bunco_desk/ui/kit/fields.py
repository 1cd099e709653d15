"""Things to type in and choose from. Each has an accessible name."""

from collections.abc import Callable, Iterable
from datetime import date
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QDateEdit,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
    QStyledItemDelegate,
)

from bunco_desk.domain.errors import at
from bunco_desk.domain.money import Cents, read_amount
from bunco_desk.domain.night import FIRST_DATE, LAST_DATE
from bunco_desk.domain.people import Person, PersonId
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.look import look, px
from bunco_desk.ui.kit.paint import icon

T = TypeVar("T")


def text_field(name: str, text: str = "", hint: str = "") -> QLineEdit:
    field = QLineEdit(text)
    field.setAccessibleName(name)
    field.setPlaceholderText(hint)
    return field


def search_field(hint: str) -> QLineEdit:
    field = text_field(hint, hint=hint)
    field.addAction(icon("search", look.colours.quiet), QLineEdit.ActionPosition.LeadingPosition)
    return field


class MoneyField(QLineEdit):
    def __init__(self, name: str, sign: str, cents: Cents | None = None) -> None:
        super().__init__("" if cents is None else local.typed_money(cents))
        self._sign = sign
        self.setAccessibleName(name)
        self.setPlaceholderText(f"{sign}0")
        self.setFixedWidth(px(120))

    def cents(self) -> Cents:
        """Blank is nothing. Refuses what is not plainly an amount."""
        with at(self.accessibleName()):
            return read_amount(self.text(), self._sign) if self.text().strip() else 0

    def set_cents(self, cents: Cents) -> None:
        self.setText(local.typed_money(cents))


class DateField(QDateEdit):
    def __init__(self, name: str, day: date) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setCalendarPopup(True)
        self.setDisplayFormat(local.typed_date_format())
        self.setDateRange(local.to_qdate(FIRST_DATE), local.to_qdate(LAST_DATE))
        self.setMinimumWidth(px(160))
        self.set_day(day)

    def day(self) -> date:
        self.interpretText()
        return local.from_qdate(self.date())

    def set_day(self, day: date) -> None:
        self.setDate(local.to_qdate(day))


class NumberField(QSpinBox):
    """Scrolling the page past it never changes it."""

    def __init__(self, name: str, low: int, high: int, value: int) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setRange(low, high)
        self.setValue(value)
        self.setKeyboardTracking(False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def number(self) -> int:
        self.interpretText()
        return self.value()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Choice(QComboBox, Generic[T]):
    """`chosen` hears only the user. Scrolling the page past it never changes it."""

    def __init__(
        self,
        name: str,
        options: Iterable[tuple[T, str]] = (),
        value: T | None = None,
        chosen: Callable[[T], object] | None = None,
    ) -> None:
        super().__init__()
        self._values: list[T] = []
        self.setAccessibleName(name)
        self.setItemDelegate(QStyledItemDelegate(self))
        self.setMaxVisibleItems(14)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setMaximumWidth(px(420))
        self.offer(options, value)
        if chosen:
            self.activated.connect(lambda _: chosen(self.value()))

    def offer(self, options: Iterable[tuple[T, str]], value: T | None = None) -> None:
        pairs = list(options)
        self._values = [option for option, _ in pairs]
        self.clear()
        self.addItems([text for _, text in pairs])
        self.select(value)

    def select(self, value: T | None) -> None:
        self.setCurrentIndex(next((n for n, v in enumerate(self._values) if v == value), 0))

    def value(self) -> T:
        return self._values[self.currentIndex()]

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def person_choice(
    name: str, people: Iterable[Person], value: PersonId | None = None, nobody: str = "Nobody"
) -> Choice[PersonId | None]:
    return Choice(name, [(None, nobody), *((person.id, person.name) for person in people)], value)


def names_field() -> QPlainTextEdit:
    field = QPlainTextEdit()
    field.setAccessibleName("Names, one on each line")
    field.setPlaceholderText("Type or paste names, one on each line")
    field.setTabChangesFocus(True)
    return field
