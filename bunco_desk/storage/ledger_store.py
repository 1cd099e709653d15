"""Every write to the ledger goes through `rewrite`, which holds it to the laws of the books.

It lets only a named act touch a movement, and keeps the voids. It gives each new line its payment
and its charge. It then has forgiveness and other people's money follow any charge that changed, and
refuses a change after which Checks to deposit would not be the checks that are waiting.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any

from sqlalchemy import update

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping import acts, payments
from bunco_desk.domain.bookkeeping.accounts import as_transfer
from bunco_desk.domain.bookkeeping.acts import Act
from bunco_desk.domain.bookkeeping.settling import place_of
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.storage import deposit_guard, followers, night_changes
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.connection import run
from bunco_desk.storage.ledger_rows import entries_of_night, lines_of_payment, read_entries, row_of
from bunco_desk.storage.rows import add, sync
from bunco_desk.storage.schema import ledger

_BY_NIGHT = ("balances", "histories", "cash")
_CHARGES = ("pay_in", "lot")
_CHARGE_IN_PLACE = """
SELECT id FROM ledger
WHERE kind = ? AND person_id = ? AND night_id = ? AND void IS NULL AND item IS ?
"""
_IS_CONFIRMED = "SELECT 1 FROM statement_ties WHERE entry = ?"
_FOLLOWING = Act("Following a charge", repoints=True)


def remembered_apart(club: ClubFile, what: str) -> dict[int, Any]:
    """Return a cache that holds, for each night, a fact about the rest of the ledger.

    A night's fact is kept until an entry outside that night changes.
    """
    assert what in _BY_NIGHT
    return club.remembered(what, lambda _: {})


def remembered_balances(club: ClubFile) -> dict[int, Mapping[PersonId, Cents]]:
    """Return the cache of what people owe apart from each night."""
    return remembered_apart(club, "balances")


def forget_balances(club: ClubFile, changed_night: int | None = None) -> None:
    """Forget the cached facts, except the `changed_night`'s, which leave that night out."""
    for what in filter(club.remembers, _BY_NIGHT):
        kept = remembered_apart(club, what).items()
        club.remember(what, {night: fact for night, fact in kept if night == changed_night})


def write_entries(
    club: ClubFile,
    old: Sequence[Entry],
    new: Iterable[Entry],
    night: int | None,
    act: Act = acts.BY_HAND,
) -> tuple[Entry, ...]:
    """Turn a night's `old` into `new`, and give them back as stored."""
    own = (e if e.night == night else replace(e, night=night) for e in new)
    stored, is_whole = _rewrite(club, old, own, act)
    return stored if is_whole or night is None else entries_of_night(club.connection, night)


def rewrite(
    club: ClubFile, old: Sequence[Entry], new: Iterable[Entry], act: Act
) -> tuple[Entry, ...]:
    """Turn `old` into `new`, and give them back as stored. An entry without an id is added.

    Only what `act` allows may touch a movement, and one that is altered or removed stays as a void.
    """
    stored, is_whole = _rewrite(club, old, new, act)
    if is_whole:
        return stored
    return read_entries(club.connection, ledger.c.id.in_([entry.id for entry in stored]))


def _rewrite(
    club: ClubFile, old: Sequence[Entry], new: Iterable[Entry], act: Act
) -> tuple[tuple[Entry, ...], bool]:
    """Return the entries as they were written, and whether nothing else followed from them."""
    writer = _Writer(club, act)
    stored = writer.turn(old, new)
    if not writer.written:
        return stored, True
    if not act.may_overdraw and any(e and e.is_movement for pair in writer.written for e in pair):
        club.under_way.may_overdraw = False
    follower = _Writer(club, _FOLLOWING)
    for payment_id in writer.corrected_payments:
        lines = lines_of_payment(club.connection, payment_id)
        if len(set(map(payments.heading, lines))) > 1:
            follower.turn(lines, payments.regrouped(lines))
    followers.follow(club.connection, writer.written, follower.turn, follower.split)
    return stored, not follower.written


class _Writer:
    """A writer makes one act's writes, and remembers each entry as it was and is."""

    def __init__(self, club: ClubFile, act: Act) -> None:
        self._club = club
        self._act = act
        self.written: list[tuple[Entry | None, Entry | None]] = []
        self.corrected_payments: set[int | None] = set()

    def turn(self, old: Sequence[Entry], new: Iterable[Entry]) -> tuple[Entry, ...]:
        before = {entry.id: entry for entry in old}
        stored, changed = [], []
        for entry in new:
            was = before.pop(entry.id, None) if entry.id else None
            if entry is was or entry == was:
                stored.append(was)
            else:
                changed.append((was, as_transfer(entry)))
        for was in before.values():
            self._remove(was)
        for was, entry in changed:
            stored.append(self._add(entry) if was is None else self._correct(was, entry))
        return tuple(sorted(filter(None, stored), key=lambda entry: entry.id or 0))

    def split(self, whole: Entry, pieces: Sequence[Entry]) -> None:
        """Put pieces that add up to an entry in its place. That corrects nothing."""
        self._forget(whole)
        self.written.append((whole, pieces[0]))
        sync(self._club.connection, ledger, [row_of(whole)], [row_of(pieces[0])])
        for piece in pieces[1:]:
            add(self._club.connection, ledger, row_of(piece))

    def _add(self, entry: Entry) -> Entry:
        under_way = self._club.under_way
        key = payments.joining_key(entry)
        first_line = under_way.payments.get(key) if key else None
        entry = replace(
            self._named(entry), id=None, payment=first_line, recorded_in=under_way.action
        )
        acts.check(self._act, None, entry)
        entry = replace(entry, id=add(self._club.connection, ledger, row_of(entry)))
        if key and first_line is None:
            under_way.payments[key] = entry.id or 0
        self._note(None, entry)
        return entry

    def _correct(self, old: Entry, new: Entry) -> Entry:
        acts.check(self._act, old, new)
        new = replace(self._named(new), recorded_in=old.recorded_in)
        if self._leaves_void(old, new):
            void = replace(old, id=None, void=date.today(), replaced_by=old.id)
            add(self._club.connection, ledger, row_of(void))
        sync(self._club.connection, ledger, [row_of(old)], [row_of(new)])
        if old.is_movement and new.is_movement and payments.heading(old) != payments.heading(new):
            self.corrected_payments.add(old.payment_id)
        self._note(old, new)
        return new

    def _remove(self, old: Entry) -> None:
        acts.check(self._act, old, None)
        void = replace(old, void=date.today(), void_by_import=self._act.name == acts.IMPORT.name)
        kept = [row_of(void)] if self._leaves_void(old, None) else []
        sync(self._club.connection, ledger, [row_of(old)], kept)
        self._note(old, None)

    def _leaves_void(self, old: Entry, new: Entry | None) -> bool:
        """Return whether the old version stays. A tick that a statement has shown is no slip."""
        act = self._act
        if act.forgets_ticks and run(self._club.connection, _IS_CONFIRMED, [old.id]):
            act = replace(act, forgets_ticks=False)
        return acts.leaves_void(act, old, new)

    def _named(self, line: Entry) -> Entry:
        """Name the pay-in or the lot that a line is for, if it says so only by its place."""
        if line.charge is not None or line.kind in _CHARGES or place_of(line) is None:
            return line
        kind, item = ("lot", line.item) if line.item else ("pay_in", None)
        rows = run(self._club.connection, _CHARGE_IN_PLACE, [kind, line.person, line.night, item])
        return replace(line, charge=rows[0][0]) if rows else line

    def _note(self, old: Entry | None, new: Entry | None) -> None:
        """Note a write for whatever looks at the change before its commit."""
        club = self._club
        self.written.append((old, new))
        if old is None or new is None or acts.differ(old, new, self._act):
            club.entries_written.append((old, new))
            night_changes.note_entry(club, old, new)
        if deposit_guard.bears_on_checks(old, new):
            deposit_guard.watch(club, old, new, partial(rewrite, club, act=acts.NO_MONEY))
        for entry in filter(None, (old, new)):
            self._forget(entry)

    def _forget(self, entry: Entry) -> None:
        forget_balances(self._club, entry.night)
        self._club.forget(("night", entry.night))


def detach_voids(club: ClubFile, night: int) -> None:
    """Keep the voids of a night that is being deleted, which they then name in `from_night`."""
    voids = update(ledger).where(ledger.c.night_id == night, ledger.c.void.is_not(None))
    club.connection.execute(voids.values(night_id=None, from_night=night))
