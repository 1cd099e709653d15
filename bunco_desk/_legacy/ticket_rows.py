"""This adapter reads one row of a ticket list, for programs that go through a list row by row."""

from dataclasses import replace

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.exchange.sheets.findings import Reading
from bunco_desk.exchange.sheets.row import SheetRow
from bunco_desk.exchange.tickets.reader import TicketsReader
from bunco_desk.services.fundraiser.new_tickets import Ticket


def read_tickets(row: SheetRow, has_paid_column: bool) -> list[Ticket]:
    """Return the row's tickets, with its money shared among them. A refunded row has none."""
    reading, plan = Reading(), row.plan
    sheet = replace(plan.sheet, rows=[list(row.cells)], merged={})
    plan_of_row = replace(plan, sheet=sheet, start=0, paid=not has_paid_column)
    TicketsReader(plan_of_row, None, reading).read()
    if reading.problems:
        raise Refusal(
            reading.contents.rows[0].reason if reading.contents.rows else reading.problems[0]
        )
    if unknown := [question.words for question in reading.questions if question.value]:
        raise Refusal(unknown[0])
    return [ticket for _, ticket in reading.contents.tickets]
