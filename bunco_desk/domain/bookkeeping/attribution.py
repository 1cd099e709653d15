"""This says which night each line and debt belongs to, wherever it was recorded."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping
from typing import TypeAlias

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping.settling import Charge, Settlement
from bunco_desk.domain.model.ledger import NIGHT_CHARGES, Entry

NightShares: TypeAlias = Counter[int | None]  # cents, by night; under `None` those of no night


class Attribution:
    """An attribution is made from everyone's settlements, and follows what each entry names."""

    def __init__(self, settlements: Mapping[PersonId, Settlement]) -> None:
        self._charges = [charge for own in settlements.values() for charge in own.charges]
        credits = [part for own in settlements.values() for part in own.credits]
        credits += (part for charge in self._charges for part in charge.parts)
        entries = [*(part.entry for part in credits), *(c.entry for c in self._charges)]
        self._entries = {entry.id: entry for entry in entries if entry.id}

    def night_of(self, entry: Entry) -> int | None:
        """Return the night of what an entry names or takes back, or else its own."""
        named = self._entries.get(entry.reverses or entry.follows or entry.charge or 0)
        return self.night_of(named) if named else entry.night

    def owed_for(self, night: int) -> list[Charge]:
        """Return a night's pay-ins, lots and billed wares, and what a payer owes in their place."""
        return [charge for charge in self._charges if self._is_owed_for(charge.entry, night)]

    def _is_owed_for(self, debt: Entry, night: int) -> bool:
        if debt.kind == "bounced":
            line = self._entries.get(debt.reverses or 0)
            is_for_a_charge = line is not None and bool(line.charge)
            return is_for_a_charge and self.night_of(debt) == night
        return debt.kind in (*NIGHT_CHARGES, "credit_out") and debt.night == night

    def shares(self) -> dict[int | None, NightShares]:
        """Return, by a line's id, how much of it settles each night's charges or repays them."""
        shares: defaultdict[int | None, NightShares] = defaultdict(Counter)
        for charge in self._charges:
            debt = charge.entry
            for part in charge.parts:
                night = self.night_of(debt)
                if debt.kind == "refund" and not debt.night:
                    night = self.night_of(part.entry)
                shares[part.entry.id][night] += part.amount
                if debt.kind == "refund":
                    shares[debt.id][night] += part.amount
            if debt.kind == "bounced":
                shares[debt.id][self.night_of(debt)] = debt.amount
        return dict(shares)


def in_night_ledgers(
    entries: Iterable[Entry], attribution: Attribution, fundraisers: Container[int | None]
) -> dict[int | None, NightShares]:
    """Return, by a movement's id, how much of it stands in each night's ledger.

    A line is whole in the ledger of the night that it was written on, and its share stands in any
    other night's whose charges it settles. But an old debt that is collected at a fundraiser's door
    is not the fundraiser's money, and stands only where it is owed.
    """
    shares = attribution.shares()
    standing = {}
    for entry in entries:
        if entry.is_movement:
            own = Counter(shares.get(entry.id, ()))
            if entry.night and not (entry.night in fundraisers and _is_for_old_debts(entry)):
                own[entry.night] = entry.amount
            standing[entry.id] = own
    return standing


def _is_for_old_debts(line: Entry) -> bool:
    """A line from an older file, which has no `recorded_in`, keeps the night that it had."""
    is_general = line.kind == "on_account" and not line.item
    return is_general and line.recorded_in is not None
