"""The treasurer's report on screen."""

from datetime import date
from functools import partial

from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.seasons import Season
from bunco_desk.domain.reporting.reports import ACCOUNT_TITLES, AccountLine
from bunco_desk.domain.reporting.treasurer import Report
from bunco_desk.services.night import nights
from bunco_desk.services.reporting import reports
from bunco_desk.services.season import seasons
from bunco_desk.ui import exporting
from bunco_desk.ui.desk import Desk, Page
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.cells import Cell, Cells, Column, words
from bunco_desk.ui.kit.controls import Button, label
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice, DateField
from bunco_desk.ui.kit.layout import Spread, column, panel, row
from bunco_desk.ui.kit.rows import Rows

_MOST_ACCOUNTS = 6


class ReportRows(Rows):
    def __init__(self, desk: Desk) -> None:
        super().__init__("Treasurer's report", height=34)
        self._desk = desk

    def show_report(self, report: Report) -> None:
        def cells(number: int) -> Cells:
            line = report.lines[number]
            fill, strong = "page" * (line.style == "total"), line.style in ("heading", "total")
            text, amount = line.cells(partial(self._desk.money, always_cents=True))
            colour = {"heading": "accent_ink", "subtotal": "quiet"}.get(line.style, "ink")
            return Cell(text, None, colour, fill, strong), Cell(amount, None, colour, fill, strong)

        title = f"{report.period} · prepared on {local.short_date(report.prepared)}"
        self.fill((words(title, 200), Column("Amount", 130)), range(len(report.lines)), cells)


class ReportPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._which: Choice[Season | int | None] = Choice("Report on", chosen=self._choose)
        self._dates: list[Season] = []  # the last that she asked for
        self._chosen: Season | int | None = None
        self._rows, self._accounts = ReportRows(desk), Rows("Each account", height=32)
        pdf = Button("Save as PDF", self._save_pdf, icon_name="download")
        export = Button("Export to Excel", self._export, icon_name="file-spreadsheet")
        top = Spread(panel(row(label("Report on"), self._which)), panel(row(pdf, export)))
        self.setLayout(column(top, (self._rows, 2), (self._accounts, 1)))

    @property
    def _subject(self) -> Season | Night:
        which = self._which.value() or 0
        return which if isinstance(which, Season) else nights.night_of(self.desk.club, which)

    def refresh(self) -> None:
        club = self.desk.club
        latest = seasons.find_season(club)
        options: list[tuple[Season | int | None, str]] = [
            *((s, f"Season {s.name}") for s in seasons.all_seasons(club)[::-1] or [latest]),
            *((dates, dates.name) for dates in self._dates),
            (None, "Other dates…"),
            *(
                (n.id, f"{local.short_date(n.date)} {n.title}")
                for n in reversed(nights.all_nights(club))
            ),
        ]
        self._which.offer(options, self._chosen or latest)
        self._report = report = reports.report_on(club, self._subject)
        self._rows.show_report(report)
        columns = (words("Account", 150), *(Column(title, 124) for title in ACCOUNT_TITLES))
        self._accounts.fill(columns, report.accounts, self._account_cells)
        self._accounts.fit_height(_MOST_ACCOUNTS, 2)
        self._accounts.setVisible(bool(report.accounts))

    def _account_cells(self, account: AccountLine) -> Cells:
        is_total = account == self._report.accounts[-1]
        texts = (account.name, *(self.desk.money(n, always_cents=True) for n in account.amounts))
        return [Cell(text, fill="page" * is_total, bold=is_total) for text in texts]

    def _choose(self, which: Season | int | None) -> None:
        self._chosen = which or self._chosen
        self.refresh()
        if which is None:
            self._ask_dates()

    def _ask_dates(self) -> None:
        form, today = Form(self, "Report on other dates"), date.today()
        first, last = DateField("From", today.replace(month=1, day=1)), DateField("To", today)
        form.add("From", first)
        form.add("To", last)

        def show() -> None:
            self._dates = [Season.between(first.day(), last.day())]
            self._choose(self._dates[0])

        form.run("Show the report", show, first)
        first.selectAll()

    def _save_pdf(self) -> None:
        from bunco_desk.printing.sheets.money import TreasurersReport

        subject = self._subject
        night = subject if isinstance(subject, Night) else None
        stationery = exporting.local_stationery(self.desk, night)
        exporting.save_pdf(
            self.desk, TreasurersReport(self._report), f"report {subject.name}", stationery
        )

    def _export(self) -> None:
        subject = self._subject
        if isinstance(subject, Season):
            exporting.export_report(self.desk, subject)
        else:
            exporting.export_night(self.desk, subject)
