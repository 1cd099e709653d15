"""A 50/50 draw is kept as two ledger entries: what it took, and the winner's half."""

import re
from dataclasses import dataclass

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.fundraiser.wares import sold_of
from bunco_desk.domain.model.ledger import Entry, total
from bunco_desk.domain.model.night import Night

_A_WINNERS_HALF = re.compile(r"50/50 draw: (.+)'s half")


@dataclass(frozen=True, slots=True)
class FiftyFifty:
    """This sums up a night's 50/50 draws."""

    taken: Cents
    paid_out: Cents
    winners: tuple[str, ...]  # those who were named

    @property
    def kept(self) -> Cents:
        return self.taken - self.paid_out


def is_fifty_fifty(entry: Entry) -> bool:
    """Return whether this is a line of a 50/50. A ware's sales are not, whatever its name."""
    return entry.what.startswith("50/50") and not entry.item


def sold_as_a_ware(night: Night) -> Cents:
    """Return what wares that are named after a 50/50 have taken, which its form would repeat."""
    return sum(sold_of(night, ware).amount for ware in night.event.wares if "50/50" in ware.name)


def fifty_fifty_of(night: Night) -> FiftyFifty | None:
    """Return the 50/50 that the night has recorded, if any."""
    lines = list(filter(is_fifty_fifty, night.ledger))
    taken = total(lines, "income") - total(lines, "bounced_income")
    paid_out = total(lines, "expense", "bought")
    halves = (_A_WINNERS_HALF.fullmatch(line.what) for line in lines)
    winners = tuple(half[1] for half in halves if half and half[1] != "winner")
    return FiftyFifty(taken, paid_out, winners) if taken or paid_out else None
