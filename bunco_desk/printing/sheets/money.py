"""The treasurer's report and the cash count are plain sheets that end in lines to sign."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import takewhile, zip_longest
from typing import Self

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.bookkeeping.cash import COINS, NOTES, Count
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.reporting.reports import ACCOUNT_TITLES
from bunco_desk.domain.reporting.treasurer import SIGNERS, Line, Report
from bunco_desk.printing.catalogue import NoOptions, ReportOptions
from bunco_desk.printing.document import Document, Page
from bunco_desk.printing.night_season import season_of
from bunco_desk.printing.stationery import Stationery
from bunco_desk.printing.tables import Column, Row, Table, number, table_pages
from bunco_desk.printing.wrapping import wrapped_cells
from bunco_desk.services.bookkeeping.count_offers import explained_part
from bunco_desk.services.reporting import counting, reports
from bunco_desk.storage.club_file import ClubFile

_REPORT_LINE, _COUNT_LINE = 19, 24  # heights, in points
_REPORT_LETTERS = 80  # a longer line runs on to the next row
_LINES_KEPT_TOGETHER = 3  # with their heading
_COUNTERS = ("Counted by", "Counted by")


@dataclass(frozen=True, slots=True)
class TreasurersReport(Document):
    """The report gives the money of a night or a period, and then that of each account."""

    report: Report

    @classmethod
    def read(cls, club: ClubFile, night: Night | None, options: ReportOptions) -> Self:
        return cls(reports.report_on(club, options.period or night or season_of(club, None)))

    def pages(self, stationery: Stationery) -> list[Page]:
        return TreasurersReport(self.report.spelled(stationery.spell))._pages(stationery)

    def _pages(self, stationery: Stationery) -> list[Page]:
        report, money = self.report, partial(stationery.money, always_cents=True)
        tables = [self._lines(money)]
        if report.accounts:
            tables.append(self._accounts(money))
        prepared = stationery.spell(report.prepared)
        subtitle = f"{stationery.club} · {report.period} · prepared on {prepared}\n{report.basis}"
        signers = [(role, "") for role in SIGNERS]
        title = "Treasurer's report"
        pages = table_pages(stationery, title, tables, subtitle, signers)
        if len(pages) > 1:
            pages = table_pages(
                stationery, title, [self._totals(money), *tables], subtitle, signers
            )
        return pages

    def _totals(self, money: Callable[[Cents], str]) -> Table:
        """Repeat the totals of a report that has several pages, so that the first has them."""
        rows = [
            Row(cells, strong=True)
            for line in self.report.lines
            if line.style == "total"
            for cells in wrapped_cells(*line.cells(money), _REPORT_LETTERS)
        ]
        return Table([Column("In short", 4), number("Amount")], rows, _REPORT_LINE)

    def _lines(self, money: Callable[[Cents], str]) -> Table:
        lines = self.report.lines
        staying = _staying_with_next(lines)
        rows = [
            Row(
                cells,
                strong=line.style != "item",
                shaded=line.style == "subtotal",
                stays_with_next=place in staying,
            )
            for place, line in enumerate(lines)
            for cells in wrapped_cells(*line.cells(money), _REPORT_LETTERS)
        ]
        return Table([Column(self.report.period, 4), number("Amount")], rows, _REPORT_LINE)

    def _accounts(self, money: Callable[[Cents], str]) -> Table:
        total = self.report.accounts[-1]
        rows = [
            Row([account.name, *map(money, account.amounts)], strong=account is total)
            for account in self.report.accounts
        ]
        return Table([Column("Account", 1.8), *map(number, ACCOUNT_TITLES)], rows, _REPORT_LINE)


def _staying_with_next(lines: Sequence[Line]) -> set[int]:
    """Return the places of lines that no page ends with: a section's first, and a sum's last."""
    places: set[int] = set()
    for place, line in enumerate(lines):
        if line.style == "heading":
            section = takewhile(lambda later: later.style != "heading", lines[place + 1 :])
            places.update(range(place, place + min(len(list(section)), _LINES_KEPT_TOGETHER)))
        elif line.style != "item":
            places.add(place - 1)
    return places


@dataclass(frozen=True, slots=True)
class CashCountSheet(Document):
    """The sheet shows one count of the cash box. With no count, it is a sheet to count on."""

    count: Count | None
    explained: Cents = 0  # how much of its difference has left the books since

    @classmethod
    def read(cls, club: ClubFile, night: Night | None, options: NoOptions) -> Self:
        """Read the latest count of the night, or with no night, of the club."""
        counts = counting.cash_counts(club, night.id if night else None)
        return cls(counts[-1], explained_part(club, counts[-1])) if counts else cls(None)

    def pages(self, stationery: Stationery) -> list[Page]:
        count = self.count
        tables = [self._totals(stationery)]
        if count is None or count.pieces:
            tables.insert(0, self._notes_and_coins(stationery))
        when = f"counted on {stationery.spell(count.date)} · " if count else ""
        subtitle = f"{stationery.occasion}\n{when}{stationery.prepared}"
        signers = list(zip_longest(_COUNTERS, count.counters if count else (), fillvalue=""))
        return table_pages(stationery, "Cash count", tables, subtitle, signers)

    def _notes_and_coins(self, stationery: Stationery) -> Table:
        pieces = dict(self.count.pieces if self.count else ())
        rows = []
        for value in (*NOTES, *COINS):
            how_many = pieces.get(value)
            amount = None if how_many is None else value * how_many
            rows.append(Row([stationery.money(value), how_many, _exactly(stationery, amount)]))
        columns = [Column("Bills and coins", 2), number("How many"), number("Amount")]
        return Table(columns, rows, _COUNT_LINE, ruled=True)

    def _totals(self, stationery: Stationery) -> Table:
        count, verdict = self.count, self._verdict()
        amounts = {
            "Cash counted": count.counted if count else None,
            "Cash expected by the books": count.expected if count else None,
            verdict: abs(count.over) if count else None,
            **({"Of that, since put right": self.explained} if self.explained else {}),
            "Of the cash, the float": count.kept_as_float if count else None,
            "Cash apart from the float": count.counted - count.kept_as_float if count else None,
            "Checks counted": count.checks if count else None,
            "Checks expected by the books": count.checks_expected if count else None,
        }
        rows = [
            Row([label, _exactly(stationery, amount)], strong=label == verdict)
            for label, amount in amounts.items()
        ]
        return Table([Column("The count", 3), number("Amount")], rows, _COUNT_LINE, ruled=True)

    def _verdict(self) -> str:
        if self.count is None:
            return "Over, or short"
        if self.count.over == 0:
            return "Right to the cent"
        return "Over" if self.count.over > 0 else "Short"


def _exactly(stationery: Stationery, amount: Cents | None) -> str | None:
    """Return a cell with the amount to the cent, or an empty cell if it is not known."""
    return None if amount is None else stationery.exact(amount)
