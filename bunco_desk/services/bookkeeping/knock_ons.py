"""A change may show that another entry is too large. The secretary is offered to correct that too.

Nothing here is guessed. `asking` puts each offer to her, and `take` runs only on a yes.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.words import day_name
from bunco_desk.domain.bookkeeping.accounts import CASH, account_of, balances
from bunco_desk.domain.model.ledger import KINDS, TICKS, Entry
from bunco_desk.services.bookkeeping import money
from bunco_desk.storage.account_store import has_miscount_since
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.headings import load_headings
from bunco_desk.storage.ledger_rows import read_entries
from bunco_desk.storage.schema import ledger
from bunco_desk.storage.statement_store import ties_of

_Written = Sequence[tuple[Entry | None, Entry | None]]
_Money = Callable[[Cents], str]
_MISCOUNTS = ("over", "short", "event_over", "event_short")


@dataclass(frozen=True, slots=True)
class KnockOn:
    """This offers to make an entry so much `less`, as a question with its two answers."""

    entry: Entry
    less: Cents
    cause: str
    question: str
    leaving: str
    taking: str


def knock_ons(club: ClubFile, written: _Written, shown: _Money) -> Iterator[KnockOn]:
    """Yield the offers that follow from these writes of the change under way."""
    yield from _mistyped_payment(club, written, shown)
    yield from _explained_miscount(club, written, shown)


def take(club: ClubFile, offer: KnockOn) -> None:
    """Correct the entry, or delete it if nothing is left of it."""
    if left := offer.entry.amount - offer.less:
        money.correct(club, replace(offer.entry, amount=left))
    else:
        money.remove(club, offer.entry)


def _mistyped_payment(club: ClubFile, written: _Written, shown: _Money) -> Iterator[KnockOn]:
    """A bid or a ticket is paid as it is typed, so one slip makes both too large.

    A payment that bounced, went back, went to the bank or is on a statement was no slip.
    """
    if len(written) != 1:
        return
    old, new = written[0]
    if not (old and new and new.night and 0 < new.amount < old.amount):
        return
    if new.kind not in ("lot", "pay_in") or load_headings(club)[new.night].kind != "fundraiser":
        return
    lines = read_entries(club.connection, ledger.c.charge == new.id)
    ids = [line.id for line in lines]
    if any(line.kind not in TICKS or line.deposit for line in lines) or ties_of(club, ids):
        return
    paid = sum(line.amount for line in lines)
    excess = min(paid, old.amount) - new.amount
    is_bounced = bool(read_entries(club.connection, ledger.c.reverses.in_(ids)))
    if 0 < excess <= (lines[-1].amount if lines else 0) and not is_bounced:
        yield KnockOn(
            lines[-1],
            excess,
            f"{shown(paid)} is recorded as paid for it, and it now costs {shown(new.amount)}. "
            "If the payment was mistyped too, say so below.",
            "How much was really handed over?",
            f"{shown(paid)}: {shown(paid - new.amount)} is owed back",
            f"{shown(paid - excess)}: correct the payment too",
        )


def _explained_miscount(club: ClubFile, written: _Written, shown: _Money) -> Iterator[KnockOn]:
    """Cash that is recorded late may be what a count has already booked as over or short.

    On the count's own day it may as well have moved afterwards, so only the very amount is taken,
    unless this corrects what was in the books before the count.
    """
    moved = [entry for pair in written for entry in pair if entry and entry.is_movement]
    if not moved or any(entry.kind in _MISCOUNTS for entry in moved):
        return
    first_day = min(entry.date for entry in moved)
    if not has_miscount_since(club, first_day):
        return
    c = ledger.c
    miscounts = read_entries(club.connection, c.kind.in_(_MISCOUNTS), c.date >= first_day)
    in_cash = (entry for entry in miscounts if account_of(entry) == CASH)
    for miscount in sorted(in_cash, key=lambda entry: entry.date):
        explained = KINDS[miscount.kind].way * _cash_added(written, miscount.date)
        corrected = (old.id or 0 for old, _ in written if old and old.is_movement)
        is_earlier = first_day < miscount.date or any(n < (miscount.id or 0) for n in corrected)
        if explained == miscount.amount or (explained > 0 and is_earlier):
            less = min(explained, miscount.amount)
            way = "over" if KINDS[miscount.kind].way > 0 else "short"
            yield KnockOn(
                miscount,
                less,
                f"The count of {day_name(miscount.date)} found the cash box "
                f"{shown(miscount.amount)} {way}, and that is in the books. If this is why, "
                f"say so below, or {shown(less)} would count twice.",
                f"Is this why the box was {way}?",
                "No: leave the difference as it is",
                f"Yes: take {shown(less)} off the difference",
            )
            return


def _cash_added(written: _Written, by_day: date) -> Cents:
    """Return how much more the books have in the cash box on a day, for these writes."""
    before = balances(old for old, _ in written if old and old.date <= by_day)
    after = balances(new for _, new in written if new and new.date <= by_day)
    return after.get(CASH, 0) - before.get(CASH, 0)
