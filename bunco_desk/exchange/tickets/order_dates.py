"""An order's date is worth no question, so this module reads it in the likeliest way."""

from collections.abc import Sequence
from datetime import date, timedelta

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.exchange.sheets import dates
from bunco_desk.exchange.sheets.dates import DateOrder, DayMonthDoubt

_DATE_ORDERS: tuple[DateOrder, ...] = ("mdy", "dmy")


def read_order_date(text: str, date_order: DateOrder | None) -> date | None:
    """Return the date, or `None` if the cell is blank or cannot be read."""
    try:
        return dates.read_date(text, date_order) if text else None
    except Refusal:
        return None


def first_that_reads_both_ways(texts: Sequence[str]) -> str:
    """Return the first date whose day and month could be swapped, or "" if there is none."""
    for text in texts:
        try:
            dates.read_date(text, None)
        except DayMonthDoubt:
            return text
        except Refusal:
            continue
    return ""


def likeliest_date_order(texts: Sequence[str]) -> DateOrder:
    """Choose the way that puts no order in the future, and then the orders closest together."""

    def unlikeliness(date_order: DateOrder) -> tuple[bool, timedelta]:
        readings = (read_order_date(text, date_order) for text in set(texts))
        days = [day for day in readings if day] or [date.min]
        return max(days) > date.today(), max(days) - min(days)

    return min(_DATE_ORDERS, key=unlikeliness)
