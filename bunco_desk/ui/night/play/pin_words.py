"""This module says that a pinned player's table has closed."""

from collections.abc import Sequence

from bunco_desk.domain.basics.words import listed, table_name
from bunco_desk.domain.game.pins import MovedPin
from bunco_desk.ui.desk import Desk


def moved_pin_words(desk: Desk, moved: Sequence[MovedPin]) -> str:
    """Say who must move and where to, as in `Table 3 closes from round 4, so Jo moves to …`."""
    first = moved[0]
    names = listed((desk.name(pin.person) for pin in moved), most=4)
    where = table_name(first.table) if first.table else "the head table"
    verb = "is" if len(moved) == 1 else "are"
    return (
        f"{table_name(first.closed)} closes from round {first.index + 1}, "
        f"so {names} {verb} kept at {where} instead."
    )
