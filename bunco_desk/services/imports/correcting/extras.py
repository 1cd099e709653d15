"""A correction brings the night's income and spending into line with the file's.

A file gives each line only a purpose and an amount. It can add such a line as cash, and void one
that is no more than that. Whatever has details of its own stands.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import TypeAlias

from bunco_desk.domain.basics.money import Cents, plain_amount
from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.bookkeeping.accounts import CASH, account_of
from bunco_desk.domain.model.ledger import EXPENSES, INCOME, KINDS, Entry
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.portable import file_purpose
from bunco_desk.services.imports.correcting.notes import Notes
from bunco_desk.services.imports.correcting.past import NightPast
from bunco_desk.storage.statement_store import ties_of

_Purpose: TypeAlias = tuple[bool, str]  # whether it is income, and the key of what it was for
_Gist: TypeAlias = tuple[_Purpose, Cents]
_NAME_OF_A_LOT = re.compile(r"Lot \d+: ")


def with_extras(night: Night, file: Night, past: NightPast, notes: Notes) -> Night:
    """Add the file's lines that the club never had, and void the plain ones that the file lacks."""
    present = _extras(night.ledger)
    pairing = _Pairing(present, _extras(past.entries))
    changed, unknown = pairing.pair(_extras(file.ledger))
    lacking = [entry for entry in present if entry.id not in pairing.paired]
    plain = _plain_cash(lacking, past)
    voided = [entry for entry in lacking if entry.id in plain]
    standing = [entry for entry in lacking if entry.id not in plain]

    # The file may have another amount for a gift, or a lot as it was before any record of it.
    purposes = {_purpose(entry) for entry in standing}
    added = []
    for line in unknown:
        is_a_lot = night.event.lots and line.kind in INCOME and _NAME_OF_A_LOT.match(line.what)
        if is_a_lot or _purpose(line) in purposes:
            changed.append(line)
        else:
            added.append(line)

    def described(entries: Iterable[Entry]) -> list[str]:
        return [_in_words(entry, notes) for entry in entries]

    notes.change("Recorded", described(added))
    notes.change("Voided", described(voided))
    notes.warn("The file lacks these, and they are now void", described(voided))
    notes.warn("The file lacks these, and they stand", described(standing))
    notes.warn(
        "The club has these otherwise, or has deleted them, and they were not recorded again",
        described(changed),
    )
    paid = {id(bill): line for bill, line in pairwise(file.ledger) if line.kind == "on_account"}
    lines = (line for entry in added for line in (entry, paid.get(id(entry))) if line)
    return night.without_entries(lambda entry: entry.id in plain).with_entries(*lines)


class _Pairing:
    """This pairs a file's lines with the club's, as each is or once was. Each answers for one."""

    def __init__(self, present: Sequence[Entry], versions: Sequence[Entry]) -> None:
        self._present = {entry.id: _gist(entry) for entry in present}
        self._ids: dict[_Gist, dict[int | None, None]] = {}
        for entry in (*present, *versions):
            self._ids.setdefault(_gist(entry), {})[entry.id] = None
        self.paired: dict[int | None, _Gist] = {}  # the file's line, by the id of the club's

    def pair(self, lines: Sequence[Entry]) -> tuple[list[Entry], list[Entry]]:
        """Return the lines that the club has only as they once were, and those it never had."""
        others = [line for line in lines if not self._take_present(_gist(line))]
        unknown = [line for line in others if not self._take(_gist(line), set())]
        by_gist = {_gist(line): line for line in lines}
        outdated = [
            by_gist[gist] for id_, gist in self.paired.items() if self._present.get(id_) != gist
        ]
        return outdated, unknown

    def _take_present(self, gist: _Gist) -> bool:
        for id_ in self._ids.get(gist, ()):
            if id_ not in self.paired and self._present.get(id_) == gist:
                self.paired[id_] = gist
                return True
        return False

    def _take(self, gist: _Gist, tried: set[_Gist]) -> bool:
        """Take a line that once said this, if need be from a file's line that can take another.

        That is needed where 10 was corrected to 20, and 20 to 30.
        """
        tried.add(gist)
        for id_ in sorted(self._ids.get(gist, ()), key=self.paired.__contains__):
            taker = self.paired.get(id_)
            if taker is None or (taker not in tried and self._take(taker, tried)):
                self.paired[id_] = gist
                return True
        return False


def _extras(entries: Iterable[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.kind in (*INCOME, *EXPENSES)]


def _purpose(entry: Entry) -> _Purpose:
    return entry.kind in INCOME, name_key(file_purpose(entry))


def _gist(entry: Entry) -> _Gist:
    """Return as much of an entry as a night file can say."""
    return _purpose(entry), entry.amount


def _plain_cash(entries: Sequence[Entry], past: NightPast) -> set[int | None]:
    """Return the ids of those that a night file could have made, and that nothing refers to."""
    referred_to = {id_ for entry in past.night.ledger for id_ in (entry.reverses, entry.payment)}
    referred_to |= {tie.entry for tie in ties_of(past.club, (entry.id for entry in entries))}
    return {
        entry.id
        for entry in entries
        if entry.kind in ("income", "expense")
        and (entry.method, account_of(entry)) == ("cash", CASH)
        and not (entry.paid_by or entry.party or entry.reference)
        and not (entry.item or entry.deposit or entry.payment)
        and entry.id not in referred_to
    }


def _in_words(entry: Entry, notes: Notes) -> str:
    """Describe a line, like `Sponsor (500.00 in, Acme)`."""
    way = "in" if entry.kind in INCOME else "out"
    who = notes.names.get(entry.paid_by or 0, entry.party)
    details = ", ".join(filter(None, (f"{plain_amount(entry.amount)} {way}", who)))
    return f"{file_purpose(entry) or KINDS[entry.kind].label} ({details})"
