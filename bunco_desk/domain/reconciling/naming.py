"""Money that a statement brings names the charges that it settles, as money at the door does."""

from dataclasses import replace

from bunco_desk.domain.bookkeeping.settling import Settlement, charge_id
from bunco_desk.domain.model.ledger import Entry


def lines_by_charge(share: Entry, settlement: Settlement) -> list[Entry]:
    """Split one person's share of a payment into a line for each charge that it settles.

    The charge that it names comes first, and then the oldest. What is left over is the credit of
    the person whom it was meant for.
    """
    lines = []
    left = share.amount
    for charge in sorted(settlement.unpaid, key=lambda charge: charge.entry.id != share.charge):
        if part := min(left, charge.left):
            lines.append(replace(share, amount=part, charge=charge_id(charge.entry)))
            left -= part
    if left:
        lines.append(replace(share, amount=left, charge=None))
    return lines
