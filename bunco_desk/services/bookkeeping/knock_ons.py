"""A change may show that another entry is wrong. The secretary is offered to correct that too.

Nothing here is guessed. `asking` puts each offer to her, and `take` runs only on a yes.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.bookkeeping.movements import BOUNCE_FEE, is_bounce, is_passed_on_fee
from bunco_desk.domain.model.ledger import KINDS, TICKS, Entry
from bunco_desk.services.bookkeeping import money
from bunco_desk.services.bookkeeping.deposits import shrink_deposit
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.headings import load_headings
from bunco_desk.storage.ledger_rows import entry_with_id, read_entries
from bunco_desk.storage.schema import ledger

_Written = Sequence[tuple[Entry | None, Entry | None]]
_Money = Callable[[Cents], str]


@dataclass(frozen=True, slots=True)
class KnockOn:
    """This offers to make an entry so much `less`, as a question with its two answers.

    Below zero, that makes it more. Where no one entry can be corrected, `less` is 0,
    and only the `cause` is said. An entry with no id is to be added, and `less` is minus all of it.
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
    yield from _fee_of_a_deleted_bounce(club, written, shown)
    yield from _charge_for_a_changed_fee(club, written, shown)


def take(club: ClubFile, offer: KnockOn) -> None:
    """Correct the entry, or delete it if nothing is left of it. A check's deposit shrinks too."""
    if offer.entry.id is None:
        money.record(club, offer.entry)
    elif left := offer.entry.amount - offer.less:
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


def _fee_of_a_deleted_bounce(club: ClubFile, written: _Written, shown: _Money) -> Iterator[KnockOn]:
    """A fee belongs to the last bounce of its payer that was recorded before it.

    A bounce that stays keeps its fee, even if its date has been corrected since.
    """
    deleted = [old for old, new in written if old and new is None and is_bounce(old)]
    if not deleted:
        return
    entries = read_entries(club.connection)
    for fee in filter(_is_bounce_fee, entries):
        gone, left = _bounces_before(fee, deleted), _bounces_before(fee, entries)
        last = max((*gone, *left), key=lambda bounce: bounce.id or 0, default=None)
        if last and last in gone and last.date == fee.date:
            yield KnockOn(
                fee,
                fee.amount,
                f"A fee of {shown(fee.amount)} was recorded with that bounce.",
                "Was the fee a slip too?",
                "No: the bank did take it",
                "Yes: delete the fee",
                is_likely=all(bounce.date != fee.date for bounce in left),
            )


def _is_bounce_fee(entry: Entry) -> bool:
    return (entry.kind, entry.what) == ("fee", BOUNCE_FEE)


def _bounces_before(fee: Entry, entries: Sequence[Entry]) -> list[Entry]:
    """Return the bounces of a fee's payer that were recorded before it."""
    return [
        entry
        for entry in filter(is_bounce, entries)
        if (entry.person or entry.party) == (fee.person or fee.party)
        and (entry.id or 0) < (fee.id or 0)
    ]


def _charge_for_a_changed_fee(
    club: ClubFile, written: _Written, shown: _Money
) -> Iterator[KnockOn]:
    """A bounce's fee that was passed on is two entries: the bank's, and the payer's charge."""
    for old, new in written:
        if not (old and _is_bounce_fee(old) and old.person):
            continue
        fee = new.amount if new else 0
        charge = _charge_for(club, old)
        if charge and charge.amount == old.amount != fee:
            yield KnockOn(
                charge,
                old.amount - fee,
                f"The payer was charged {shown(old.amount)} for that fee.",
                "Should that charge change too?",
                f"No: it stays {shown(old.amount)}",
                f"Yes: make it {shown(fee)}" if fee else "Yes: delete the charge",
                is_likely=True,
            )


def _charge_for(club: ClubFile, fee: Entry) -> Entry | None:
    """Return the charge that passed a fee on. It is recorded before any later fee of its payer."""
    c = ledger.c
    later = read_entries(
        club.connection, c.person_id == fee.person, c.date == fee.date, c.id > fee.id
    )
    for entry in sorted(later, key=lambda entry: entry.id or 0):
        if _is_bounce_fee(entry):
            break
        if is_passed_on_fee(entry):
            return entry
    return None
