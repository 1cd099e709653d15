"""A fundraiser at a glance: where the money came from and went, and what is left to do."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import partial

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.model.night import Night
from bunco_desk.domain.reporting.to_do import Chore
from bunco_desk.domain.reporting.treasurer import by_category
from bunco_desk.services.fundraiser import fundraisers
from bunco_desk.services.reporting import reports
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.cells import Cell, Cells, Column, words
from bunco_desk.ui.kit.controls import Button, label
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import DateField, text_field
from bunco_desk.ui.kit.layout import STRETCH, column, row
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.places import NIGHT, NightPlace

_A_YEAR = timedelta(weeks=52)  # the same weekday


def same_again(parent: QWidget, desk: Desk, night: Night) -> None:
    intro = (
        "It starts with this one's rules, prizes, ticket types and prices, and with its "
        "supporters to ask again. No money or tickets come with it."
    )
    form, ahead = Form(parent, "Same again", intro), night.date + _A_YEAR
    day = DateField("Date", max(ahead, date.today()))
    title = text_field("Title", night.title.replace(str(night.date.year), str(ahead.year)))
    form.add_named(day, title)

    def start() -> None:
        new = desk.attempt(fundraisers.repeat_fundraiser, night.id, day.day(), title.text())
        desk.go(NIGHT, NightPlace(new.id, "Supporters" if new.event.supporters else "Ticket list"))

    form.run("Start it", start, day)
    day.selectAll()


class Overview(QWidget):
    def __init__(self, desk: Desk, do: Callable[[Chore], object]) -> None:
        super().__init__()
        self._desk = desk
        self._figures, self._chores = Rows("By category", height=30), Rows("Left to do", height=36)
        self._chores.opened.connect(lambda end: do(end.chore))
        self._done = label("Nothing is left to do.", "good")
        self._again = Button("Same again next year…", self._repeat, "link")
        right = column((self._chores, 1), row(self._done, STRETCH, self._again))
        self.setLayout(row((self._figures, 1), (right, 1)))

    def _repeat(self) -> None:
        same_again(self, self._desk, self._night)

    def show_night(self, night: Night) -> None:
        self._night, desk = night, self._desk
        figures = reports.figures_of_night(desk.club, night)
        lines, money = by_category(figures), partial(desk.money, always_cents=True)

        def cells(number: int) -> Cells:
            line = lines[number]
            is_total, ink = line.style == "total", "quiet" if line.style == "subtotal" else "ink"
            texts = line.label, money(line.amount or 0)
            return [Cell(text, None, ink, "page" * is_total, is_total) for text in texts]

        self._figures.fill(
            (words("By category", 150), Column("Amount", 120)), range(len(lines)), cells
        )
        ends = reports.left_to_do(desk.club, night, figures, desk.money)
        self._chores.fill(
            (words("Left to do", 200),),
            ends,
            lambda end: [Cell(f"{end.words} ›", colour="accent_ink")],
        )
        self._done.setVisible(not ends)
        self._again.setVisible(not night.is_open)
