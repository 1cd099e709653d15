"""The treasurer's report on screen."""

from bunco_desk.domain.night import Night
from bunco_desk.domain.seasons import Season
from bunco_desk.domain.treasurer import Report
from bunco_desk.services import books, nights, seasons
from bunco_desk.ui import exporting
from bunco_desk.ui.desk import Desk, Page
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.cells import Cell, Cells, Column, words
from bunco_desk.ui.kit.controls import Button, label
from bunco_desk.ui.kit.fields import Choice
from bunco_desk.ui.kit.layout import STRETCH, column, row
from bunco_desk.ui.kit.rows import Rows


class ReportRows(Rows):
    def __init__(self, desk: Desk) -> None:
        super().__init__("Treasurer's report", height=34)
        self._desk = desk

    def show_report(self, report: Report) -> None:
        def cells(number: int) -> Cells:
            line = report.lines[number]
            fill, strong = "page" * (line.style == "total"), line.style != "item"
            amount = "" if line.amount is None else self._desk.money(line.amount, always_cents=True)
            colour = "accent_ink" if line.style == "heading" else "ink"
            text = line.label if strong else f"    {line.label}"
            return Cell(text, None, colour, fill, strong), Cell(amount, fill=fill, bold=strong)

        self.fill(
            (words(report.period, 200), Column("Amount", 130)), range(len(report.lines)), cells
        )


class ReportPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._which: Choice[Season | int] = Choice("Report on", chosen=lambda _: self.refresh())
        self._rows = ReportRows(desk)
        export = Button("Export to Excel", self._export, icon_name="file-spreadsheet")
        self.setLayout(
            column(row(label("Report on"), self._which, STRETCH, export), (self._rows, 1))
        )

    @property
    def _subject(self) -> Season | Night:
        which = self._which.value()
        return which if isinstance(which, Season) else nights.night_of(self.desk.club, which)

    def refresh(self) -> None:
        club = self.desk.club
        latest = seasons.find_season(club)
        chosen = self._which.value() if self._which.count() else latest
        options: list[tuple[Season | int, str]] = [
            (s, f"Season {s.name}") for s in seasons.all_seasons(club)[::-1] or [latest]
        ]
        options += [
            (n.id, f"{local.short_date(n.date)} {n.title}")
            for n in reversed(nights.all_nights(club))
        ]
        self._which.offer(options, chosen)
        self._rows.show_report(books.treasurers_report(club, self._subject))

    def _export(self) -> None:
        subject = self._subject
        if isinstance(subject, Season):
            exporting.export_season(self.desk, subject, private=True)
        else:
            exporting.export_night(self.desk, subject)
