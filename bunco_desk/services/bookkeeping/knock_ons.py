"""A change may show that another entry is too large. The secretary is offered to correct that too.

Nothing here is guessed. `asking` puts each offer to her, and `take` runs only on a yes.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.words import day_name
from bunco_desk.domain.bookkeeping.accounts import CASH, account_of, balances
from bunco_desk.domain.model.ledger import KINDS, MISCOUNTS, TICKS, Entry
from bunco_desk.services.bookkeeping import money
from bunco_desk.services.bookkeeping.deposits import shrink_deposit
from bunco_desk.storage.account_store import has_miscount_since
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.headings import load_headings
from bunco_desk.storage.ledger_rows import entry_with_id, read_entries
from bunco_desk.storage.schema import ledger

_Written = Sequence[tuple[Entry | None, Entry | None]]
_Money = Callable[[Cents], str]
_REMEMBERED_WITHIN = timedelta(days=14)  # of a count


@dataclass(frozen=True, slots=True)
class KnockOn:
    """This offers to make an entry so much `less`, as a question with its two answers.

    Where no one entry can be corrected, `less` is 0, and only the `cause` is said.
    """

    entry: Entry
    less: Cents
    cause: str
    question: str = ""
    leaving: str = ""
    taking: str = ""
    is_likely: bool = False  # so that taking it is the answer that is preselected


def knock_ons(club: ClubFile, written: _Written, shown: _Money) -> Iterator[KnockOn]:
    """Yield the offers that follow from these writes of the change under way."""
    yield from _mistyped_payment(club, written, shown)
    yield from _explained_miscount(club, written, shown)


def take(club: ClubFile, offer: KnockOn) -> None:
    """Correct the entry, or delete it if nothing is left of it. A check's deposit shrinks too."""
    if left := offer.entry.amount - offer.less:
        money.correct(club, replace(offer.entry, amount=left))
    else:
        money.remove(club, offer.entry)
    if deposit := entry_with_id(club.connection, offer.entry.deposit):
        shrink_deposit(club, deposit.id or 0, offer.less)


def _mistyped_payment(club: ClubFile, written: _Written, shown: _Money) -> Iterator[KnockOn]:
    """A bid or a ticket is paid as it is typed, so one slip makes both too large."""
    if len(written) != 1:
        return
    old, new = written[0]
    if not (old and new and new.night and 0 < new.amount < old.amount):
        return
    if new.kind not in ("lot", "pay_in") or load_headings(club)[new.night].kind != "fundraiser":
        return
    lines = read_entries(club.connection, ledger.c.charge == new.id)
    bounces = read_entries(club.connection, ledger.c.reverses.in_([line.id for line in lines]))
    bounced = {bounce.reverses for bounce in bounces}
    moved = [line for line in lines if line.is_movement and line.id not in bounced]
    paid = sum(KINDS[line.kind].way * line.amount for line in moved)
    excess = min(paid, old.amount) - new.amount
    if excess <= 0:
        return
    cause = f"{shown(paid)} is recorded as paid for it, and it now costs {shown(new.amount)}."
    if moved[-1].amount < excess or any(line.kind not in TICKS for line in moved):
        yield KnockOn(new, 0, f"{cause} If a payment was mistyped too, correct it in the ledger.")
        return
    yield KnockOn(
        moved[-1],
        excess,
        f"{cause} If the payment was mistyped too, say so below.",
        "How much was really handed over?",
        f"{shown(paid)}: {shown(paid - new.amount)} is owed back",
        f"{shown(paid - excess)}: correct the payment too",
    )


def _explained_miscount(club: ClubFile, written: _Written, shown: _Money) -> Iterator[KnockOn]:
    """Cash that is recorded late may be what a count has already booked as over or short."""
    moved = [entry for pair in written for entry in pair if entry and entry.is_movement]
    if not moved or any(entry.kind in MISCOUNTS for entry in moved):
        return
    is_receipt = all(entry.kind in ("income", "expense") and not entry.item for entry in moved)
    reach = _REMEMBERED_WITHIN if is_receipt else timedelta()
    since = min(entry.date for entry in moved) - reach
    if not has_miscount_since(club, since):
        return
    c = ledger.c
    miscounts = read_entries(club.connection, c.kind.in_(MISCOUNTS), c.date >= since)
    in_cash = (entry for entry in miscounts if account_of(entry) == CASH)
    for miscount in sorted(in_cash, key=lambda entry: entry.date):
        if less := _part_explained(written, miscount, is_receipt):
            way = "over" if KINDS[miscount.kind].way > 0 else "short"
            yield KnockOn(
                miscount,
                less,
                f"The books have the cash box {shown(miscount.amount)} {way}, from its count on "
                f"{day_name(miscount.date)}. If this is why, {shown(less)} must not count twice.",
                f"Is this why the box was {way}?",
                "No: leave the difference as it is",
                f"Yes: take {shown(less)} off the difference",
                is_likely=is_receipt and _fits(written, miscount, less),
            )
            return


def _part_explained(written: _Written, miscount: Entry, is_receipt: bool) -> Cents:
    """Return how much of a count's difference these writes may explain.

    Money that is plainly from before the count explains all that it can. A receipt that turns up
    is often left with today's date, so it does too, unless it is larger than the difference. Other
    money of the count's own day may as well have moved afterwards, so it must be the very amount.
    """
    way = KINDS[miscount.kind].way
    by_then = way * _cash_added(written, miscount.date)
    is_from_before = any(
        (old and (old.id or 0) < (miscount.id or 0)) or entry.date < miscount.date
        for old, new in written
        for entry in (old, new)
        if entry and entry.is_movement
    )
    if by_then == miscount.amount or (by_then > 0 and is_from_before):
        return min(by_then, miscount.amount)
    if not is_receipt or any(KINDS[e.kind].way != way for pair in written for e in pair if e):
        return 0
    soon_after = way * _cash_added(written, miscount.date + _REMEMBERED_WITHIN)
    return soon_after if 0 < soon_after <= miscount.amount else 0


def _fits(written: _Written, miscount: Entry, less: Cents) -> bool:
    """Return whether all of the money is within the difference, and is dated by then or equals it.

    Any other money that is dated after the count is as likely to be just what it says.
    """
    by_then = abs(_cash_added(written, miscount.date))
    return by_then == less if by_then else less == miscount.amount


def _cash_added(written: _Written, by_day: date) -> Cents:
    """Return how much more the books have in the cash box on a day, for these writes."""
    before = balances(old for old, _ in written if old and old.date <= by_day)
    after = balances(new for _, new in written if new and new.date <= by_day)
    return after.get(CASH, 0) - before.get(CASH, 0)
