"""Reading planned sheets into people, results and tickets, with each row that cannot be read."""

from collections.abc import Sequence

from bunco_desk.exchange.kinds import KINDS
from bunco_desk.exchange.sheets import dates
from bunco_desk.exchange.sheets.dates import DateOrder
from bunco_desk.exchange.sheets.findings import Reading
from bunco_desk.exchange.sheets.plan import Plan
from bunco_desk.exchange.sheets.reader import TooManyProblems
from bunco_desk.services.imports.contents import SheetContents

__all__ = ["Reading", "read_plans"]


def read_plans(plans: Sequence[Plan], order: DateOrder | None = None) -> Reading:
    """`order` settles dates in figures. Without it each file must settle its own."""
    reading = Reading()
    plans = [plan for plan in plans if plan.kind != "skip"]
    proven = {
        path: dates.settled_order(
            text
            for p in plans
            if p.sheet.path == path
            for text in KINDS[p.kind].reader.date_texts(p)
        )
        for path in {plan.sheet.path for plan in plans}
    }
    try:
        for plan in plans:
            KINDS[plan.kind].reader(plan, order or proven[plan.sheet.path], reading).read()
    except TooManyProblems:
        reading.contents = SheetContents()
        reading.problems.append("Too many rows cannot be read. Check what each column means.")
    return reading
