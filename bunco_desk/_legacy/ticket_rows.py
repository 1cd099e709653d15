"""One row of a ticket list, for programs that read a list row by row."""

from dataclasses import replace

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.exchange.sheets.findings import Reading
from bunco_desk.exchange.sheets.row import SheetRow
from bunco_desk.exchange.tickets.reader import TicketsReader
from bunco_desk.services.fundraiser.fundraisers import Ticket


def read_tickets(row: SheetRow, has_paid_column: bool) -> list[Ticket]:
    """None for a row that was refunded or cancelled. A row's money is shared among its tickets."""
    reading, plan = Reading(), row.plan
    sheet = replace(plan.sheet, rows=[list(row.cells)], merged={})
    TicketsReader(
        replace(plan, sheet=sheet, start=0, paid=not has_paid_column), None, reading
    ).read()
    if reading.problems:
        raise Refusal(
            reading.contents.rows[0].reason if reading.contents.rows else reading.problems[0]
        )
    if unknown := [question.words for question in reading.questions if question.value]:
        raise Refusal(unknown[0])
    return [ticket for _, ticket in reading.contents.tickets]
