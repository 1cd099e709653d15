"""This guard refuses a change after which a deposit would not be made of its checks."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.words import day_name
from bunco_desk.domain.bookkeeping import deposits
from bunco_desk.domain.bookkeeping.deposits import CheckIsDeposited, Mismatch, into_checks
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.ledger_rows import check_entries

_NAME = "deposits"
_Rewrite = Callable[[Sequence[Entry], Sequence[Entry]], object]


def bears_on_checks(old: Entry | None, new: Entry | None) -> bool:
    """Return whether a write needs the guard. Taking a check in never does."""
    if old is None and new is not None and new.kind != "transfer" and into_checks(new) > 0:
        return False
    return any(into_checks(entry) for entry in (old, new) if entry)


def watch(club: ClubFile, old: Entry | None, new: Entry | None, rewrite: _Rewrite) -> None:
    """Have the guard look at this write at the end of the change under way."""
    guard = club.under_way.guards.get(_NAME)
    if not isinstance(guard, _Guard):
        guard = club.under_way.guards[_NAME] = _Guard(club, rewrite)
    entry = old or new
    guard.before.setdefault(entry.id if entry else None, old)


class _Guard:
    def __init__(self, club: ClubFile, rewrite: _Rewrite) -> None:
        self._club = club
        self._rewrite = rewrite
        self.before: dict[int | None, Entry | None] = {}  # what each written entry was, by id

    def __call__(self) -> None:
        """Refuse any mismatch that is new. One that an older file came with can only shrink."""
        entries = check_entries(self._club.connection)
        was = {entry.id: entry for entry in entries} | self.before
        known = {m.movement.id: m.missing for m in deposits.mismatches(filter(None, was.values()))}
        for mismatch in deposits.mismatches(entries):
            is_worse = abs(mismatch.missing) > abs(known.get(mismatch.movement.id, 0))
            if is_worse and not self._find_its_checks(mismatch):
                raise self._refusal(mismatch)

    def _find_its_checks(self, mismatch: Mismatch) -> bool:
        """Give money that left without naming its checks the waiting ones that make it up."""
        movement = mismatch.movement
        if mismatch.checks or movement.id not in self.before or into_checks(movement) > 0:
            return False
        if movement.reverses:
            return False
        lines = deposits.checks_making_up(movement.amount, check_entries(self._club.connection))
        self._rewrite(lines, [replace(line, deposit=movement.id) for line in lines])
        return bool(lines)

    def _refusal(self, mismatch: Mismatch) -> Refusal:
        movement = mismatch.movement
        if movement.reverses:
            return Refusal(
                "That check has been deposited, so it cannot come out of Checks to deposit."
            )
        if movement.id not in self.before:
            return CheckIsDeposited(
                f"A check that this would change is in the deposit of {day_name(movement.date)}. "
                "Take it out of that deposit first, in the ledger."
            )
        if into_checks(movement) > 0:
            return Refusal("Only a check that the club is given can go into Checks to deposit.")
        return Refusal(
            "Checks leave Checks to deposit whole. Make a deposit and tick them, or take a check "
            "out of the deposit that has it."
        )
