"""The board's summary is always one page: what was raised, and below it two columns of lists."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self

from PySide6.QtCore import QRectF

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.reporting.board import BoardSummary, Item, shortened
from bunco_desk.printing.canvas import INK, LINE, QUIET, Canvas
from bunco_desk.printing.catalogue import NoOptions
from bunco_desk.printing.document import Document, Page
from bunco_desk.printing.layout import plain_body, plain_heading
from bunco_desk.printing.stationery import Stationery
from bunco_desk.printing.tables import Column, Row, Table, draw_table, number
from bunco_desk.services.reporting.board import summary_for_board
from bunco_desk.storage.club_file import ClubFile

_LINE, _GAP, _GUTTER = 18, 12, 18  # in points
_AMOUNT, _BAR = 36, 8  # the heights of what was raised, and of its bar


@dataclass(frozen=True, slots=True)
class BoardSheet(Document):
    """The sheet shortens its longest lists until they fit, and keeps their totals."""

    summary: BoardSummary

    @classmethod
    def read(cls, club: ClubFile, night: Night | None, options: NoOptions) -> Self:
        return cls(summary_for_board(club, night))

    def pages(self, stationery: Stationery) -> list[Page]:
        return [partial(self._draw, stationery)]

    def _draw(self, stationery: Stationery, canvas: Canvas) -> None:
        night = self.summary.night
        state = "" if night.finished else f" · {night.state}"
        subtitle = (
            f"{stationery.occasion}{state}\n"
            f"It counts all that was charged, paid or not · {stationery.prepared}"
        )
        plain_heading(canvas, stationery, "Summary for the board", subtitle)
        body = plain_body(stationery, subtitle)
        body.setTop(self._draw_raised(canvas, stationery, body))
        body.setTop(_draw_tables(canvas, body, self._comparisons(stationery)))
        half = (body.width() + _GUTTER) / 2
        left, right = body.adjusted(0, 0, -half, 0), body.adjusted(half, 0, 0, 0)
        _draw_tables(canvas, left, self._money(stationery, body.height()))
        _draw_tables(canvas, right, self._people(stationery, body.height()))

    def _draw_raised(self, canvas: Canvas, stationery: Stationery, body: QRectF) -> float:
        """Draw what was raised, with a bar for the goal, and return where the rest starts."""
        night, raised = self.summary.night, self.summary.figures.raised
        so_far = " so far" if night.is_open else ""
        words = f"{stationery.exact(raised)} raised{so_far} for {night.cause or 'the cause'}"
        canvas.text(QRectF(body.left(), body.top(), body.width(), _AMOUNT), words, 22, "bold")
        top = body.top() + _AMOUNT
        if night.goal:
            bar = QRectF(body.left(), top, body.width(), _BAR)
            canvas.box(bar, None, LINE, _BAR / 2)
            if raised > 0:
                bar.setWidth(bar.width() * min(1, raised / night.goal))
                canvas.box(bar, None if canvas.saves_ink else QUIET, INK, _BAR / 2)
            top += _BAR
        return top + _GAP

    def _comparisons(self, stationery: Stationery) -> list[Table]:
        goal, raised = self.summary.night.goal, self.summary.figures.raised

        def against(label: str, amount: Cents) -> Row:
            gap = stationery.exact(abs(raised - amount))
            verdict = f"{gap} more" if raised > amount else f"{gap} less"
            return Row(
                [label, stationery.exact(amount), verdict if raised != amount else "The same"]
            )

        rows = [Row(["No goal was set"], quiet=True)]
        if goal:
            rows = [against(f"The goal ({max(0, raised) * 100 // goal}% reached)", goal)]
        if earlier := self.summary.earlier:
            which = ", ".join(filter(None, (earlier.title, stationery.spell(earlier.day))))
            rows.append(against(f"{self._earlier_name}: {which}", earlier.raised))
        else:
            rows.append(Row(["The books have no event from last year"], quiet=True))
        columns = [Column("Against", 3.2), number("Amount"), number("This event raised", 1.3)]
        return [Table(columns, rows, _LINE)]

    @property
    def _earlier_name(self) -> str:
        earlier = self.summary.earlier
        return "Last year" if earlier and earlier.was_last_year else "Last time"

    def _money(self, stationery: Stationery, height: float) -> list[Table]:
        summary, money = self.summary, stationery.exact
        figures = summary.figures
        whole = {"Income": summary.income, "Spending": summary.spending}
        whole["Handed over"] = summary.handovers
        lists = shortened(whole, _lines_for_items(height, tables=3, other_rows=5))
        income, spending, handed = (
            _listed(stationery, title, items, total)
            for (title, items), total in zip(
                lists.items(), ("Total income", "Total spending", "Total handed over"), strict=True
            )
        )
        return [
            income,
            _with_row(spending, Row(["Raised: income less spending", money(figures.raised)], True)),
            _with_row(handed, Row(["Still due to the cause", money(figures.still_due)], True)),
        ]

    def _people(self, stationery: Stationery, height: float) -> list[Table]:
        summary = self.summary
        fixed = [table for table in (self._attendance(), self._apart(stationery)) if table.rows]
        other_rows = 2 + sum(len(table.rows) for table in fixed)
        room = _lines_for_items(height, 2 + len(fixed), other_rows)
        lists = shortened({"tickets": summary.tickets, "owing": summary.owing}, room)
        total = "Total unpaid" if summary.owing else "Nobody owes"
        owing = _listed(stationery, "Who still owes", lists["owing"], total)
        return [fixed[0], self._tickets(stationery, lists["tickets"]), owing, *fixed[1:]]

    def _attendance(self) -> Table:
        summary = self.summary
        is_open = summary.night.is_open
        rows = [
            Row(["Checked in so far" if is_open else "Came", summary.came], strong=True),
            Row(["Still expected" if is_open else "Did not come", summary.seats - summary.came]),
        ]
        if summary.earlier:
            rows.append(Row([f"Came {self._earlier_name.lower()}", summary.earlier.came]))
        return Table([Column("Attendance", 2.2), number("People")], rows, _LINE)

    def _tickets(self, stationery: Stationery, items: Sequence[Item]) -> Table:
        rows = [Row([item.label, item.seats, stationery.exact(item.amount)]) for item in items]
        total = stationery.exact(sum(item.amount for item in items))
        rows.append(Row(["All tickets", self.summary.seats, total], strong=True))
        return Table(
            [Column("Tickets by type", 1.6), number("Seats", 0.6), number("Amount")], rows, _LINE
        )

    def _apart(self, stationery: Stationery) -> Table:
        figures = self.summary.figures
        lost = sum(share.amount for share in figures.bounced)
        amounts = {
            "Payments that bounced": figures.bounced_charges + lost,
            "Of that, taken off the income": lost,
            "Pledged, and not yet raised": figures.pledged,
            "Given in kind": figures.in_kind,
            "To repay to volunteers": figures.to_volunteers,
            "Prizes not handed over": figures.prizes_waiting,
        }
        rows = [Row([label, stationery.exact(n)]) for label, n in amounts.items() if n]
        return Table([Column("Also worth knowing", 2.2), number("Amount")], rows, _LINE)


def _lines_for_items(height: float, tables: int, other_rows: int) -> int:
    """Return how many items fit in a column, beside its tables' headers and their other rows."""
    return int((height - _GAP * (tables - 1)) // _LINE) - tables - other_rows


def _listed(stationery: Stationery, title: str, items: Sequence[Item], total: str) -> Table:
    rows = [Row([item.label, stationery.exact(item.amount)]) for item in items]
    rows.append(Row([total, stationery.exact(sum(item.amount for item in items))], strong=True))
    return Table([Column(title, 2.2), number("Amount")], rows, _LINE)


def _with_row(table: Table, row: Row) -> Table:
    return Table(table.columns, [*table.rows, row], table.height)


def _draw_tables(canvas: Canvas, box: QRectF, tables: Sequence[Table]) -> float:
    """Draw the tables one below the other, and return where the space below them starts."""
    top = box.top()
    for table in tables:
        draw_table(canvas, QRectF(box.left(), top, box.width(), 0), table, table.rows, plain=True)
        top += (len(table.rows) + 1) * table.height + _GAP
    return top
