"""Our own workbook gives back its past prizes. Those that its books paid stay with that money."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date

from bunco_desk.domain.awarding.past_prizes import BEFORE_THE_BOOKS
from bunco_desk.domain.basics.errors import Refusal, at
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import clean_name, name_key
from bunco_desk.domain.basics.words import day_name
from bunco_desk.domain.model.night import added_up
from bunco_desk.exchange.sheets import dates
from bunco_desk.exchange.sheets.dates import DateOrder
from bunco_desk.exchange.sheets.loading import RawSheet
from bunco_desk.exchange.tickets.words import signed_amount
from bunco_desk.services.imports.contents import SheetContents

_TITLES = {"Date", "Prize", "Winner", "Amount", "Note"}


def read_past_prizes(sheet: RawSheet, order: DateOrder | None, contents: SheetContents) -> None:
    """Add the past prizes on a Prizes sheet to the nights whose results are in the contents."""
    titles: defaultdict[tuple[date, str], list[str]] = defaultdict(list)
    for (day, title), results in sorted(contents.nights.items()):
        for key in results:
            titles[day, key].append(title)
    won: defaultdict[tuple[date, str], list[tuple[str, Cents]]] = defaultdict(list)
    for number, row in _past_rows(sheet):
        with at(f"Row {number} of Prizes"):
            day, key = dates.read_date(row["Date"], order), name_key(row["Winner"])
            if (day, key) not in titles:
                raise Refusal(f"“{row['Winner'][:60]}” has no results on {day_name(day)}.")
            if (amount := signed_amount(row["Amount"])) < 0:
                raise Refusal("A prize cannot be below zero.")
            won[day, key].append((clean_name(row["Prize"], "A prize's name"), amount))
    for (day, key), prizes in won.items():
        # Prizes has no titles. Of two nights on one date, a spreadsheet's is the one without any.
        contents.history.won.setdefault((day, titles[day, key][0]), {})[key] = added_up(prizes)


def _past_rows(sheet: RawSheet) -> Iterator[tuple[int, dict[str, str]]]:
    header: list[str] = []
    for number, cells in enumerate(sheet.rows, 1):
        if not header:
            header = cells if set(cells) >= _TITLES else []
        elif (row := dict(zip(header, cells, strict=True)))["Note"].startswith(BEFORE_THE_BOOKS):
            yield number, row
