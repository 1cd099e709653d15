"""This table of a preview says what becomes of every row, with those in doubt first."""

from collections.abc import Sequence

from bunco_desk.exchange.sheets.loading import tab_in
from bunco_desk.services.imports.contents import IN_DOUBT, LEFT_OUT, TAKEN, THERE, RowOutcome
from bunco_desk.ui.kit.cells import Cell, Cells, Column, words
from bunco_desk.ui.kit.rows import Rows

_INKS = {IN_DOUBT: "warn", LEFT_OUT: "quiet", TAKEN: "good", THERE: "quiet"}  # in this order


def show_outcomes(table: Rows, rows: Sequence[RowOutcome]) -> None:
    def cells(number: int) -> Cells:
        line = rows[number]
        outcome = "Needs you" if line.outcome == IN_DOUBT else line.outcome.capitalize()
        return (
            str(line.row),
            line.name or tab_in(line.source),
            Cell(outcome, colour=_INKS[line.outcome]),
            line.reason,
        )

    order = list(_INKS)
    numbers = sorted(range(len(rows)), key=lambda n: order.index(rows[n].outcome))
    columns = Column("Row", 56), words("Name", 130), words("Is", 110, 0), words("Why", 200, 3)
    table.fill(columns, numbers, cells)
