"""A fundraiser keeps a list of what changed in it after Finish, for its report and its audit."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import asdict, dataclass, fields
from datetime import date
from functools import partial
from typing import TypeAlias

from sqlalchemy import Connection, delete

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.bookkeeping.accounts import CASH, account_of
from bunco_desk.domain.bookkeeping.attribution import Attribution
from bunco_desk.domain.bookkeeping.books import NightHeading, open_nights
from bunco_desk.domain.bookkeeping.categories import kind_words
from bunco_desk.domain.bookkeeping.settling import settle_all
from bunco_desk.domain.model.ledger import KINDS, RETURNS, Entry
from bunco_desk.storage import schema
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.connection import run
from bunco_desk.storage.headings import load_headings
from bunco_desk.storage.ledger_rows import entries_of_night, entry_with_id, read_entries
from bunco_desk.storage.rows import add, fetch

_Write: TypeAlias = tuple[Entry | None, Entry | None]  # an entry as it was, and as it is


@dataclass(frozen=True, slots=True)
class NightChange:
    """This is a payment or a claim that an action changed. With no amounts, it changed neither.

    As in the ledger's lines, the amounts of money that went out are below zero.
    """

    day: date
    action: str
    what: str
    before: Cents | None  # `None` if it was added
    after: Cents | None  # `None` if it was taken away
    was_locked: bool

    def in_words(self, money: Callable[[Cents], str]) -> str:
        """Say what changed, as in `Won at auction: Lot 2, Mae, from $520 to $320`."""
        if self.before is None and self.after is None:
            return self.action
        if self.before is None or self.after is None:
            how = "added" if self.before is None else "taken away"
            return f"{self.what}, {money(abs(self.before or self.after or 0))} {how}"
        if self.before == self.after:
            return f"{self.what}, {money(abs(self.after))}, its details changed"
        return f"{self.what}, from {money(abs(self.before))} to {money(abs(self.after))}"


def load_changes(club: ClubFile, night_id: int) -> list[NightChange]:
    """Return what has changed in a fundraiser since it was first finished, oldest first."""
    with club.reading() as connection:
        rows = fetch(connection, schema.night_changes, "id", night_id=night_id)
    return [NightChange(*(row[field.name] for field in fields(NightChange))) for row in rows]


def forget_changes(club: ClubFile, night_id: int) -> None:
    """Drop the list of a night that is being deleted."""
    table = schema.night_changes
    club.connection.execute(delete(table).where(table.c.night_id == night_id))


def note_night(club: ClubFile, before: NightHeading) -> None:
    """Note that the change under way changes this night, if it is one that keeps a list."""
    if keeps_a_list(before):
        club.under_way.events.setdefault(before.id, before)
        club.under_way.records["night changes"] = partial(_record, club)


def keeps_a_list(night: NightHeading) -> bool:
    return night.kind == "fundraiser" and bool(night.finished or night.reopened or night.locked)


def note_entry(club: ClubFile, old: Entry | None, new: Entry | None) -> None:
    """Note the night of an entry that is written apart from its night."""
    for night_id in _nights_touched(club, old, new) - club.under_way.unfinished_nights:
        note_night(club, load_headings(club)[night_id])


def _nights_touched(club: ClubFile, old: Entry | None, new: Entry | None) -> set[int]:
    """Making a deposit changes no fundraiser, but correcting one changes its audit packet."""
    nights = {night for entry in (old, new) if entry for night in _nights_of(club, entry)}
    return nights | _nights_banked_by(club, old) if old and old.kind == "transfer" else nights


def _nights_banked_by(club: ClubFile, transfer: Entry) -> set[int]:
    """Return the fundraisers that have a check in this transfer's deposit, or may have cash."""
    from bunco_desk.domain.reporting.audit import days_banking_its_cash
    from bunco_desk.domain.reporting.bank_papers import is_deposit

    listing = {night.id for night in load_headings(club).values() if keeps_a_list(night)}
    if not (listing and is_deposit(transfer)):
        return set()
    connection, c = club.connection, schema.ledger.c
    checks = read_entries(connection, c.deposit == (transfer.deposit or transfer.id))
    nights = {night for check in checks for night in _nights_of(club, check)}
    if account_of(transfer) == CASH:
        deposits = filter(is_deposit, (transfer, *read_entries(connection, c.kind == "transfer")))
        days = {entry.date for entry in deposits if account_of(entry) == CASH}
        for night in listing:
            if transfer.date in days_banking_its_cash(entries_of_night(connection, night), days):
                nights.add(night)
    return nights & listing


def _nights_of(club: ClubFile, entry: Entry) -> set[int]:
    """Return the night behind an entry or, if it names none, those whose ledgers it stands in.

    That is how a volunteer's repayment, or a payment toward whatever is owed, has a night.
    """
    connection = club.connection
    if night := night_behind(connection, entry):
        return {night}
    line = entry_with_id(connection, entry.reverses) or entry
    if not (line.person and line.is_movement and KINDS[line.kind].debt):
        return set()
    headings = load_headings(club)
    if not any(map(keeps_a_list, headings.values())):
        return set()
    own = read_entries(connection, schema.ledger.c.person_id == line.person)
    others = (other for other in own if line.id not in (other.id, other.reverses))
    settled = settle_all([*others, line], open_nights(headings))
    return set(filter(None, Attribution(settled).shares().get(line.id, ())))


def night_behind(connection: Connection, entry: Entry) -> int | None:
    """Return an entry's night or, if it has none, that of the charge or line that it names."""
    if entry.night or entry.kind in RETURNS:
        return entry.night
    named = entry_with_id(connection, entry.reverses or entry.charge)
    return night_behind(connection, named) if named else None


def _record(club: ClubFile) -> None:
    under_way, connection = club.under_way, club.connection
    for night in under_way.events.values():
        if night.id not in load_headings(club):
            continue
        change = partial(NightChange, date.today(), under_way.label, was_locked=bool(night.locked))
        writes = (
            write
            for write in under_way.entries
            if any(e and e.amount for e in write) and night.id in _nights_touched(club, *write)
        )
        changes = [
            change(_words(connection, new or old), _total(old), _total(new))
            for old, new in _by_payment(writes)
        ]
        for one in changes or [change("", None, None)]:
            add(connection, schema.night_changes, asdict(one) | {"night_id": night.id})


def _by_payment(writes: Iterable[_Write]) -> Iterable[tuple[list[Entry], list[Entry]]]:
    """Gather the lines of each payment that changed alike, as they were and as they are."""
    gathered: dict[Hashable, tuple[list[Entry], list[Entry]]] = {}
    for number, (old, new) in enumerate(writes):
        entry = new or old
        key: Hashable = number
        if entry and entry.is_movement:
            key = entry.payment_id, old is None, new is None
        before, after = gathered.setdefault(key, ([], []))
        before += filter(None, [old])
        after += filter(None, [new])
    return gathered.values()


def _total(lines: Sequence[Entry]) -> Cents | None:
    signed = (-line.amount if KINDS[line.kind].way < 0 else line.amount for line in lines)
    return sum(signed) if lines else None


def _words(connection: Connection, lines: Sequence[Entry]) -> str:
    """Describe a claim or a payment, as in `Bounced: Ticket, Paula Tabor, no. 1041`."""
    first = lines[0]
    who = first.paid_by if first.is_movement else first.person
    names = run(connection, "SELECT name FROM people WHERE id = ?", [who])
    purposes = dict.fromkeys(line.what for line in lines if line.what != kind_words(first))
    number = f"no. {first.reference}" if first.reference else ""
    about = ", ".join(filter(None, (*purposes, names[0][0] if names else first.party, number)))
    return f"{kind_words(first)}: {about}" if about else kind_words(first)
