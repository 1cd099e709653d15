"""Planned sheets are read here into people, results, tickets and statements."""

from collections.abc import Sequence
from pathlib import Path

from bunco_desk.exchange.kinds import KINDS
from bunco_desk.exchange.sheets import dates
from bunco_desk.exchange.sheets.dates import DateOrder
from bunco_desk.exchange.sheets.drawn.facts import Facts
from bunco_desk.exchange.sheets.drawn.reader import read_drawn
from bunco_desk.exchange.sheets.findings import Reading
from bunco_desk.exchange.sheets.plan import Plan
from bunco_desk.exchange.sheets.reader import TooManyProblems
from bunco_desk.services.imports.contents import SheetContents

__all__ = ["Reading", "read_plans"]


def read_plans(
    plans: Sequence[Plan], order: DateOrder | None = None, facts: Facts | None = None
) -> Reading:
    """Read each plan. `order` settles dates in figures; without it each file settles its own.

    Drawn sheets come last, so that they know everyone on a plain roster.
    """
    reading = Reading()
    drawn = [plan for plan in plans if plan.kind == "drawn"]
    plans = [plan for plan in plans if plan.kind in KINDS]
    proven = {path: _proven_order(plans, path) for path in {plan.sheet.path for plan in plans}}
    try:
        for plan in plans:
            KINDS[plan.kind].reader(plan, order or proven[plan.sheet.path], reading).read()
        if drawn:
            read_drawn(drawn, order, facts or Facts(), reading)
    except TooManyProblems:
        reading.contents = SheetContents()
        reading.problems.append("Too many rows cannot be read. Check what each column means.")
    return reading


def _proven_order(plans: Sequence[Plan], path: Path) -> DateOrder | None:
    """Return the order of day and month that all the sheets of one file prove together."""
    return dates.settled_order(
        text
        for plan in plans
        if plan.sheet.path == path
        for text in KINDS[plan.kind].reader.date_texts(plan)
    )
