"""This module has the field in which a date is typed whole, or picked from a calendar."""

import datetime
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from PySide6.QtCore import QDate, QPoint, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QCalendarWidget, QWidget

from bunco_desk.domain.basics.errors import Refusal, at
from bunco_desk.domain.model.night import FIRST_DATE, LAST_DATE
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.click_guard import counts_each_click, guard_clicks
from bunco_desk.ui.kit.layout import column, sized
from bunco_desk.ui.kit.look import follow_look, look, px
from bunco_desk.ui.kit.paint import RIGHT, draw_text, icon, text_width
from bunco_desk.ui.kit.questioned import Questioned, WholeEdit
from bunco_desk.ui.kit.stamps import Painter

if TYPE_CHECKING:
    from bunco_desk.domain.model.typed_dates import SpanEnd


_HALF_A_YEAR = datetime.timedelta(days=182)


def lately(day: datetime.date | None = None) -> datetime.date:
    """Return the `since` by which a date with no year is the one nearest to a day, or to today."""
    return (day or datetime.date.today()) - _HALF_A_YEAR


class DateField(WholeEdit, Questioned):
    """A date field reads a date typed in any ordinary way, and shows it back with its weekday.

    That reading appears beside the typing at first, and then in place of it. A field at one `end`
    of a span of dates also takes a month, like "May 2027". With `since`, a date that has no year is
    the first such day from then on.
    """

    dateChanged = Signal(QDate)

    def __init__(
        self,
        name: str,
        day: datetime.date,
        end: "SpanEnd | None" = None,
        since: Callable[[], datetime.date] | None = None,
    ) -> None:
        super().__init__()
        self._since = since
        self._end = end
        self.setAccessibleName(name)
        self.setAccessibleDescription("Type the whole date, or press Down for a calendar.")
        sized(self, least=(270, 0))
        self._day = day
        self._shown = ""  # the text that `set_day` wrote, until it is edited
        self._weekday = ""  # the start of that text, which names the weekday
        self._calendar_action = self.addAction(
            icon("calendar-days"), self.ActionPosition.TrailingPosition
        )
        self._calendar_action.setText("Pick from a calendar")
        self._calendar_action.triggered.connect(self._show_calendar)
        follow_look(
            self, lambda field: field._calendar_action.setIcon(icon("calendar-days")), now=False
        )
        self.textChanged.connect(self._follow_typing)
        self.set_day(day)

    def day(self) -> datetime.date:
        """Return the date in the field, or refuse text that cannot be read as one."""
        if self.text() == self._shown:
            return self._day
        since = None
        with suppress(Refusal):  # the field that it comes from says what is wrong there
            since = self._since() if self._since else None
        with at(self.accessibleName()):
            return local.read_date(self.text().removeprefix(self._weekday), self._end, since)

    def check(self) -> datetime.date:
        return self.day()

    def set_day(self, day: datetime.date) -> None:
        self._shown = local.weekday_date(day)
        self._weekday = self._shown.removesuffix(local.short_date(day))
        self._change(day)
        self.setText(self._shown)
        self.review()

    def date(self) -> QDate:
        """Return the last date that could be read."""
        return local.to_qdate(self._day)

    def setDate(self, day: QDate) -> None:
        self.set_day(local.from_qdate(day))

    def _change(self, day: datetime.date) -> None:
        if day != self._day:
            self._day = day
            self.dateChanged.emit(self.date())

    def _follow_typing(self, text: str) -> None:
        # A weekday that the field showed says nothing of an edited date. A typed weekday does.
        if not text.startswith(self._weekday):
            self._weekday = ""
        if text != self._shown:
            self._shown = ""
            with suppress(Refusal):
                self._change(self.day())
                self.review()

    def _show_calendar(self) -> None:
        def pick(day: QDate) -> None:
            self.setDate(day)
            self.selectAll()
            popup.close()

        popup = QWidget(self, Qt.WindowType.Popup)
        calendar = QCalendarWidget()
        popup.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        popup.setLayout(column(calendar))
        calendar.setVerticalHeaderFormat(calendar.VerticalHeaderFormat.NoVerticalHeader)
        calendar.setDateRange(local.to_qdate(FIRST_DATE), local.to_qdate(LAST_DATE))
        calendar.setSelectedDate(self.date())
        calendar.clicked.connect(pick)
        calendar.activated.connect(pick)
        popup.adjustSize()
        corner = self.mapToGlobal(self.rect().bottomLeft())
        if corner.y() + popup.height() > self.screen().availableGeometry().bottom():
            corner -= QPoint(0, self.height() + popup.height())
        popup.move(corner)
        guard_clicks(popup)
        counts_each_click(*calendar.findChildren(QAbstractButton))
        popup.show()
        calendar.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Down, Qt.Key.Key_F4):
            self._show_calendar()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if (
            event.reason() != Qt.FocusReason.ActiveWindowFocusReason
            and self.isVisible()
            and self.review()
        ):
            self.set_day(self.day())
        super().focusOutEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.text() != self._shown:
            with suppress(Refusal), Painter(self) as painter:
                day = self.day()
                room = self.rect()
                room.adjust(text_width(self.text()) + px(22), 0, -px(44), 0)
                whole, short = local.weekday_date(day), local.short_date(day)
                weekday = whole.partition(", ")[0]
                for words in (whole, f"{whole[:3]}, {short}", short, weekday):
                    if text_width(words) <= room.width():
                        draw_text(painter, room, words, look.colours.quiet, align=RIGHT)
                        break
