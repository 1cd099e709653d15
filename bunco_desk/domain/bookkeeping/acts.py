"""The acts on money. No other change to the club may make, alter or remove a movement."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from bunco_desk.domain.model.ledger import INCOME, KINDS, MOVING, TICKS, Entry


class SideEffect(Exception):
    """A bug: money was about to move as a side effect. Nothing is saved."""


@dataclass(frozen=True, slots=True)
class Act:
    """The kinds of movement that it may add, and those that it may correct or void."""

    name: str
    adds: Collection[str] = ()
    changes: Collection[str] = ()
    repoints: bool = False  # may give a movement to another record of the same person or party
    forgets_ticks: bool = False  # a plain tick that it takes back leaves no void


NO_MONEY = Act("A change that moves no money")
BY_HAND = Act("Recording, correcting or deleting", MOVING, MOVING)
TICK = Act("A tick at the door", TICKS, TICKS, forgets_ticks=True)
PAY_IN = Act("Her pay-in", (*TICKS, "refund"), TICKS)
TICKETS = Act("Selling, refunding or voiding a ticket", (*TICKS, "refund", "fee"), TICKS)
TICKET_LIST = Act(
    "A ticket list", (*TICKS, "refund", "fee", "income", "bounced_income"), repoints=True
)
TICK_AND_CHANGE = Act(
    "A tick, and change left", (*TICKS, "income"), (*TICKS, "income"), forgets_ticks=True
)
LOT_PAID = Act("Paying for a lot", ("on_account",), ("on_account",))
FINISH = Act("Finish", ("prize_paid", *TICKS))
HAND_OVER = Act("Handed over, or Paid differently", ("prize_paid", *TICKS), ("prize_paid", *TICKS))
_IN_A_FILE = (*INCOME, "expense", "fee", "bounced_income", "event_short")
IMPORT = Act("An import", ("payment", "prize_paid", *_IN_A_FILE), _IN_A_FILE)
CANCEL = Act("Cancel", ("refund",))
DELETE = Act("Delete", (), MOVING)
REDATE = Act("A mistyped date", (), ("prize_paid", *TICKS))
MERGE = Act("A merge", repoints=True)


def differ(old: Entry, new: Entry, act: Act = NO_MONEY) -> bool:
    """Whether it says something else about the money. What it points at may change freely."""
    same_pointers = replace(
        new,
        night=old.night if act is DELETE else new.night,
        person=old.person if act.repoints else new.person,
        party=old.party if act.repoints else new.party,
        item=old.item,
        from_night=old.from_night,
        prize=old.prize,
        deposit=old.deposit,
    )
    return same_pointers != old


def check(act: Act, old: Entry | None, new: Entry | None) -> None:
    """`old` is `None` for an entry that is being added, and `new` for one that is removed."""
    if old is not None and new is not None and not differ(old, new, act):
        return
    allowed = act.adds if old is None else act.changes
    for entry in filter(None, (old, new)):
        if entry.is_movement and entry.kind not in allowed:
            raise SideEffect(f"{act.name} may not touch a movement of the kind {entry.kind}.")


def leaves_void(act: Act, old: Entry, new: Entry | None) -> bool:
    """A night's own claims just change with it."""
    if new is not None and not differ(old, new, act):
        return False
    is_slip = act.forgets_ticks and old.is_plain_tick
    return (old.is_movement or not KINDS[old.kind].automatic) and bool(old.amount) and not is_slip
