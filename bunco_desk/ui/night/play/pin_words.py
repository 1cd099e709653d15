"""This module says who is kept at a table, and that such a table has closed."""

from collections.abc import Mapping, Sequence

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import listed, table_name
from bunco_desk.domain.game.pins import MovedPin
from bunco_desk.ui.desk import Desk


def moved_pin_words(desk: Desk, moved: Sequence[MovedPin]) -> str:
    """Say who must move and where to, as in `Table 3 closes from round 4, so Jo moves to …`."""
    first = moved[0]
    names = listed((desk.name(pin.person) for pin in moved), most=4)
    verb = "is" if len(moved) == 1 else "are"
    return (
        f"{table_name(first.closed)} closes from round {first.index + 1}, "
        f"so {names} {verb} kept at {_where(first.table)} instead."
    )


def kept_words(names: Mapping[PersonId, str], kept: Mapping[PersonId, int]) -> str:
    """Say why some players do not move, as in `Jo stays at Table 2 all night, win or lose.`"""
    who = listed((names[person] for person in kept), most=3)
    verb = "stays" if len(kept) == 1 else "stay"
    tables = set(kept.values())
    where = _where(min(tables)) if len(tables) == 1 else "their tables"
    return f"{who} {verb} at {where} all night, win or lose."


def _where(table: int) -> str:
    return table_name(table) if table else "the head table"
