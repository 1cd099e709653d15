"""A fundraiser's overview shows where its money came from and went, and what is left to do."""

from collections.abc import Callable, Sequence
from datetime import date, timedelta
from functools import partial

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.words import count
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.reporting.to_do import Chore, LooseEnd
from bunco_desk.domain.reporting.treasurer import by_category
from bunco_desk.services.fundraiser import fundraisers, locking
from bunco_desk.services.reporting import reports
from bunco_desk.ui import exporting
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.cells import Cell, Cells, Column, words
from bunco_desk.ui.kit.controls import Button
from bunco_desk.ui.kit.date_field import DateField
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import text_field
from bunco_desk.ui.kit.layout import Flow, Slot, column, row
from bunco_desk.ui.kit.notices import notice
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.places import NIGHT, NightPlace, PrintPlace

_A_YEAR = timedelta(weeks=52)  # the same weekday


def same_again(parent: QWidget, desk: Desk, night: Night) -> None:
    """Open the form that starts next year's fundraiser from this one."""
    intro = (
        "It starts with this one's rules, prizes, ticket types and prices, and with its "
        "supporters to ask again. No money or tickets come with it."
    )
    form = Form(parent, "Same again", intro)
    next_year = night.date + _A_YEAR
    day = DateField("Date", max(next_year, date.today()))
    title = text_field("Title", night.title.replace(str(night.date.year), str(next_year.year)))
    form.add_named(day, title)

    def start() -> None:
        new = desk.attempt(fundraisers.repeat_fundraiser, night.id, day.day(), title.text())
        desk.go(NIGHT, NightPlace(new.id, "Supporters" if new.event.supporters else "Ticket list"))

    form.run("Start it", start, day)
    day.selectAll()


class Overview(QWidget):
    """This view has the figures by category, beside the chores.

    Opening a chore calls `do` or, if there are people to pay, gives them to `pay`.
    """

    def __init__(
        self,
        desk: Desk,
        do: Callable[[Chore], object],
        pay: Callable[[tuple[int, ...]], object] | None = None,
    ) -> None:
        super().__init__()
        self._desk = desk
        self._figures = Rows("By category", height=30)
        self._chores = Rows("Left to do", height=36)
        self._chores.opened.connect(
            lambda end: pay(end.people) if pay and end.people else do(end.chore)
        )
        self._ending = Slot()
        self._filler = QWidget()  # takes the room of the chores once there are none
        self._again = Button("Same again next year…", self._repeat, "link")
        self._packet = Button("Audit packet", self._save_packet, "link")
        links = Flow(
            Button("Board's summary", self._show_summary, "link"), self._packet, self._again
        )
        right = column((self._chores, 1), self._ending, (self._filler, 1), links)
        self.setLayout(row((self._figures, 1), (right, 1)))

    def _show_summary(self) -> None:
        self._desk.go("Print", PrintPlace(self._night.id, "board-summary"))

    def _save_packet(self) -> None:
        exporting.export_audit_packet(self._desk, self._night)

    def _repeat(self) -> None:
        same_again(self, self._desk, self._night)

    def _ending_notice(self, loose_ends: Sequence[LooseEnd]) -> QWidget | None:
        """Say that the fundraiser is locked or, once nothing is left to do, offer to lock it."""
        desk, night = self._desk, self._night
        if night.locked:
            text = f"It was locked on {local.short_date(night.locked)}. A change asks first."
            if changes := locking.changes_since_locking(desk.club, night.id):
                text += f" Its report lists {count(len(changes), 'change')} since."
            return notice(text, "info")
        if not all(loose_end.can_stay for loose_end in loose_ends):
            return None
        done = "Nothing else is left to do." if loose_ends else "Nothing is left to do."
        if night.is_open:
            return notice(done, "good")
        text = f"{done} Once it is locked, a change asks first and is reported."
        lock = Button("Lock it", partial(desk.do, locking.lock_event, night.id), "primary")
        return notice(text, "good", lock)

    def show_night(self, night: Night) -> None:
        self._night = night
        desk = self._desk
        figures = reports.figures_of_night(desk.club, night)
        lines = by_category(figures)
        money = partial(desk.money, always_cents=True)

        def cells(number: int) -> Cells:
            line = lines[number]
            is_total = line.style == "total"
            ink = "quiet" if line.style == "subtotal" else "ink"
            texts = line.label, money(line.amount or 0)
            fill = "page" if is_total else ""
            return [Cell(text, colour=ink, fill=fill, bold=is_total) for text in texts]

        self._figures.fill(
            (words("By category", 150), Column("Amount", 120)), range(len(lines)), cells
        )
        loose_ends = reports.left_to_do(desk.club, night, figures, desk.money)
        self._chores.fill(
            (words("Left to do", 200),),
            loose_ends,
            lambda loose_end: [Cell(f"{loose_end.words} ›", colour="accent_ink")],
        )
        self._chores.setVisible(bool(loose_ends))
        self._filler.setVisible(not loose_ends)
        self._ending.hold(self._ending_notice(loose_ends))
        self._packet.setVisible(not night.is_open)
        self._again.setVisible(not night.is_open)
