"""Only a named act on money may make, alter or remove a movement. No other change may."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from bunco_desk.domain.model.ledger import INCOME, KINDS, MOVING, NIGHT_CHARGES, TICKS, Entry


class SideEffect(Exception):
    """A bug was about to move money as a side effect. Nothing is saved."""


@dataclass(frozen=True, slots=True)
class Act:
    """An act lists the kinds of movement that it may add, and those that it may correct or void."""

    name: str
    adds: Collection[str] = ()
    changes: Collection[str] = ()
    repoints: bool = False  # may give a movement to another record of the same person or party
    forgets_ticks: bool = False  # a plain tick that it takes back leaves no void
    keeps_old_charges: bool = False  # a pay-in or a bid that it changes stays as a void
    may_overdraw: bool = False  # the window does not ask if it takes an account below zero
    recategorises: bool = (
        False  # it moves sales to another category, which leaves no void before Finish
    )
    drafts: bool = False  # it rewrites lines that the same change added, which leaves no void


NO_MONEY = Act("A change that moves no money")
BY_HAND = Act("Recording, correcting or deleting", MOVING, MOVING)
TICK = Act("A tick at the door", TICKS, TICKS, forgets_ticks=True, may_overdraw=True)
PAY_IN = Act("A player's pay-in", (*TICKS, "refund"), TICKS)
TICKETS = Act("Selling, refunding or voiding a ticket", (*TICKS, "refund", "fee"), TICKS)
TICKET_LIST = Act(
    "A ticket list", (*TICKS, "refund", "fee", "income", "bounced_income"), repoints=True
)
TICK_AND_CHANGE = Act(
    "A tick, and change left",
    (*TICKS, "income"),
    (*TICKS, "income"),
    forgets_ticks=True,
    may_overdraw=True,
)
LOT_PAID = Act("Paying for a lot", ("on_account",), ("on_account",))
CHECKOUT = Act("Paying a bill", (*TICKS, "income"))
FINISH = Act("Finish", ("prize_paid", *TICKS), may_overdraw=True)
HAND_OVER = Act(
    "Handed over, or Paid differently",
    ("prize_paid", *TICKS),
    ("prize_paid", *TICKS),
    may_overdraw=True,
)
_IN_A_FILE = (*INCOME, "expense", "fee", "bounced_income", "event_short")
IMPORT = Act("An import", (*TICKS, "prize_paid", *_IN_A_FILE), _IN_A_FILE)
CANCEL = Act("Cancel", ("refund",))
DELETE = Act("Delete", (), MOVING)
REDATE = Act("A mistyped date", (), ("prize_paid", *TICKS, "income", "lent", "refund", "expense"))
RECATEGORISE = Act(
    "Moving sales to another category", (), ("income", "bounced_income"), recategorises=True
)
REDRAFT = Act("Giving way to a statement", (), MOVING, drafts=True)
MERGE = Act("A merge", repoints=True)


def differ(old: Entry, new: Entry, act: Act = NO_MONEY) -> bool:
    """Return whether the entry says something else about the money.

    What it points at may change freely: its charge, payment, item, prize, deposit and `from_night`,
    and for some acts its night, category, person, payer or party.
    """
    same_pointers = replace(
        new,
        night=old.night if act.name == DELETE.name else new.night,
        category=old.category if act.recategorises else new.category,
        payer=old.payer if act.repoints else new.payer,
        person=old.person if act.repoints else new.person,
        party=old.party if act.repoints else new.party,
        charge=old.charge,
        payment=old.payment,
        uses_any_credit=old.uses_any_credit,
        item=old.item,
        from_night=old.from_night,
        prize=old.prize,
        deposit=old.deposit,
    )
    return same_pointers != old


def check(act: Act, old: Entry | None, new: Entry | None) -> None:
    """Raise `SideEffect` if the act may not make this change to a movement.

    `old` is `None` for an entry that is being added, and `new` for one that is removed.
    """
    if old is not None and new is not None and not differ(old, new, act):
        return
    allowed = act.adds if old is None else act.changes
    for entry in filter(None, (old, new)):
        if entry.is_movement and entry.kind not in allowed:
            raise SideEffect(f"{act.name} may not touch a movement of the kind {entry.kind}.")


def leaves_void(act: Act, old: Entry, new: Entry | None) -> bool:
    """Return whether the old version of a changed or removed entry stays as a void.

    It does, unless it is one of a night's own claims, a plain tick that the act forgets, or of no
    amount. After Finish, so does a pay-in or a bid whose amount or person changes.
    """
    if act.drafts or (new is not None and not differ(old, new, act)):
        return False
    if old.kind in NIGHT_CHARGES and act.keeps_old_charges and old.amount:
        return new is None or (new.amount, new.person) != (old.amount, old.person)
    is_slip = act.forgets_ticks and old.is_plain_tick
    is_nights_own_claim = KINDS[old.kind].automatic and not old.is_movement
    return bool(old.amount) and not (is_slip or is_nights_own_claim)
