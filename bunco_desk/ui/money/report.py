"""The Report tab shows the treasurer's report on screen."""

from datetime import date
from functools import partial

from PySide6.QtGui import QResizeEvent

from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.seasons import Season
from bunco_desk.domain.reporting.reports import ACCOUNT_TITLES, AccountLine
from bunco_desk.domain.reporting.treasurer import Line, Report
from bunco_desk.printing.wrapping import wrapped_cells
from bunco_desk.services.bookkeeping import accounts
from bunco_desk.services.night import nights
from bunco_desk.services.reporting import reports
from bunco_desk.services.season import seasons
from bunco_desk.ui import exporting
from bunco_desk.ui.desk import Desk, Page
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.cells import Cell, Cells, Column, words
from bunco_desk.ui.kit.controls import Button, label
from bunco_desk.ui.kit.date_field import DateField
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice
from bunco_desk.ui.kit.layout import Spread, column, panel, row
from bunco_desk.ui.kit.look import font, px
from bunco_desk.ui.kit.paint import text_width
from bunco_desk.ui.kit.rows import Rows

_MOST_ACCOUNTS = 6
_AMOUNT_WIDTH, _PADDING_AND_SCROLL_BAR = 130, 44
_FEWEST_LETTERS = 20


class ReportRows(Rows):
    """These rows show a report's lines, with its headings and totals set off, and none cut."""

    def __init__(self, desk: Desk) -> None:
        super().__init__("Treasurer's report", height=34)
        self._desk = desk
        self._report: Report | None = None

    def show_report(self, report: Report) -> None:
        self._report = report
        report = report.spelled(local.short_date)
        rows = [self._cells(line, texts) for line in report.lines for texts in self._wrapped(line)]
        title = f"{report.period} · prepared on {local.short_date(report.prepared)}"
        columns = (words(title, 200), Column("Amount", _AMOUNT_WIDTH))
        self.fill(columns, range(len(rows)), rows.__getitem__)

    def _wrapped(self, line: Line) -> list[tuple[str, str]]:
        """Return a line in as few rows as show all of it. Bold type is the widest."""
        text, amount = line.cells(partial(self._desk.money, always_cents=True))
        room = self.width() - px(_AMOUNT_WIDTH + _PADDING_AND_SCROLL_BAR)
        rows = [(text, amount)]
        for letters in range(len(text), _FEWEST_LETTERS, -2):
            rows = wrapped_cells(text, amount, letters)
            if all(text_width(part, font(bold=True)) <= room for part, _ in rows):
                break
        return rows

    def _cells(self, line: Line, texts: tuple[str, str]) -> Cells:
        fill = "page" if line.style == "total" else ""
        is_bold = line.style != "item"
        colour = {"heading": "accent_ink", "subtotal": "quiet"}.get(line.style, "ink")
        return [Cell(text, colour=colour, fill=fill, bold=is_bold) for text in texts]

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._report:
            self.show_report(self._report)


class ReportPage(Page):
    """This page shows the report on a season, a night or any dates, and saves or exports it."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._subject_choice: Choice[Season | int | None] = Choice("Report on", chosen=self._choose)
        self._other_dates: list[Season] = []  # the last that the secretary typed, if any
        self._chosen: Season | int | None = None
        self._rows = ReportRows(desk)
        self._accounts = Rows("Each account", height=32)
        pdf = Button("Save as PDF", self._save_pdf, icon_name="download")
        export = Button("Export to Excel", self._export, icon_name="file-spreadsheet")
        self._packet = Button("Audit packet", self._save_packet)
        actions = panel(row(pdf, export, self._packet))
        top = Spread(panel(row(label("Report on"), self._subject_choice)), actions)
        self.setLayout(column(top, (self._rows, 2), (self._accounts, 1)))

    @property
    def _subject(self) -> Season | Night:
        season_or_night = self._subject_choice.value() or 0
        return (
            season_or_night
            if isinstance(season_or_night, Season)
            else nights.night_of(self.desk.club, season_or_night)
        )

    def refresh(self) -> None:
        club = self.desk.club
        latest = seasons.find_season(club)
        options: list[tuple[Season | int | None, str]] = [
            *(
                (season, f"Season {season.name}")
                for season in seasons.all_seasons(club)[::-1] or [latest]
            ),
            *((dates, dates.name) for dates in self._other_dates),
            (None, "Other dates…"),
            *(
                (night.id, f"{local.short_date(night.date)} {night.title}")
                for night in reversed(nights.all_nights(club))
            ),
        ]
        self._subject_choice.offer(options, self._chosen or latest)
        self._report = report = reports.report_on(club, self._subject)
        self._rows.show_report(report)
        columns = (words("Account", 150), *(Column(title, 124) for title in ACCOUNT_TITLES))
        self._accounts.fill(columns, report.accounts, self._account_cells)
        self._accounts.fit_height(_MOST_ACCOUNTS, 2)
        self._accounts.setVisible(bool(report.accounts))
        self._packet.setVisible(accounts.uses_accounts(club) or bool(nights.fundraisers(club)))

    def _account_cells(self, account: AccountLine) -> Cells:
        is_total = account == self._report.accounts[-1]
        texts = (
            account.name,
            *(self.desk.money(amount, always_cents=True) for amount in account.amounts),
        )
        return [Cell(text, fill="page" if is_total else "", bold=is_total) for text in texts]

    def _choose(self, season_or_night: Season | int | None) -> None:
        """Report on a season, or on a night by its id. `None` asks for other dates."""
        self._chosen = season_or_night or self._chosen
        self.refresh()
        if season_or_night is None:
            self._ask_dates()

    def _ask_dates(self) -> None:
        form = Form(self, "Report on other dates")
        today = date.today()
        first = DateField("From", today.replace(month=1, day=1), "first")
        last = DateField("To", today, "last", first.day)
        form.add("From", first)
        form.add("To", last)

        def show() -> None:
            self._other_dates = [Season.between(first.day(), last.day())]
            self._choose(self._other_dates[0])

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

    def _save_packet(self) -> None:
        exporting.export_audit_packet(self.desk, self._subject)

    def _export(self) -> None:
        subject = self._subject
        if isinstance(subject, Season):
            exporting.export_report(self.desk, subject)
        else:
            exporting.export_night(self.desk, subject)
