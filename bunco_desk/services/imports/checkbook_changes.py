"""A checkbook is compared here with its account, and with what an earlier copy of it brought."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.bookkeeping.accounts import legs
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.reconciling.agreeing import wholes_of
from bunco_desk.services.imports.history import Checkbook, CheckbookLine
from bunco_desk.storage.checkbook_store import Origin

OPENING = "Opening balance of the checkbook"
Pair = tuple[Entry, CheckbookLine]
_Likeness = Callable[[CheckbookLine], Hashable]
_THE_SAME: tuple[_Likeness, ...] = (lambda line: line, lambda line: (line.day, line.amount))
# An edited line is known by what it has kept. The surest sign comes first, and `None` is no sign.
_EDITED: tuple[_Likeness, ...] = (
    lambda line: line.reference or None,
    lambda line: line.what == OPENING or None,
    lambda line: (name_key(line.what), line.day),
    lambda line: (name_key(line.what), line.amount),
    lambda line: (line.day, line.what == OPENING),
)


@dataclass(slots=True)
class Changes:
    """These make an account agree with a checkbook. Only what a checkbook brought is changed."""

    kept: list[Pair] = field(default_factory=list)
    added: list[CheckbookLine] = field(default_factory=list)
    corrected: list[Pair] = field(default_factory=list)
    deleted: list[Entry] = field(default_factory=list)
    others: list[Entry] = field(default_factory=list)  # which the checkbook does not account for
    replaced: list[Entry] = field(default_factory=list)  # a later checkbook's opening balance
    later_openings: list[Entry] = field(default_factory=list)  # any other, which may not stay


def as_line(entry: Entry, account: str) -> CheckbookLine:
    """Return a movement as this account's checkbook would have it, even if it is in another."""
    amounts = dict(legs(entry))
    amount = amounts.get(account, sum(amounts.values()))
    return CheckbookLine(entry.date, amount, entry.what, entry.reference)


def total_of(entries: Iterable[Entry], account: str) -> Cents:
    """Return what these movements add to the account."""
    return sum(as_line(entry, account).amount for entry in entries)


def same_lines(
    entries: Sequence[Entry], lines: Sequence[CheckbookLine], account: str
) -> list[Pair]:
    """Pair the lines with movements of the same day and amount, each of them once."""
    return _paired(entries, lines, account, _THE_SAME)[0]


def with_whole_payments(
    entries: Sequence[Entry], book: Checkbook, account: str, origins: Mapping[int | None, Origin]
) -> list[Entry]:
    """Join the parts of each deposit or payment that the checkbook has only as one amount."""
    typed = (entry for entry in entries if entry.id not in origins)
    amounts = {line.amount for line in book.lines}
    for whole in wholes_of([(e, n) for e in typed for key, n in legs(e) if key == account]):
        parts, total = [part for part, _ in whole], sum(amount for _, amount in whole)
        if parts[1:] and total in amounts and not same_lines(parts, book.lines, account):
            largest, _ = max(whole, key=lambda part: part[1] * total)
            entries = [*_without(entries, parts), replace(largest, amount=abs(total))]
    return list(entries)


def changes_for(
    book: Checkbook, account: str, entries: Sequence[Entry], origins: Mapping[int | None, Origin]
) -> Changes:
    """Compare a checkbook with the ledger. `origins` are those of this account."""
    held = [entry for entry in entries if account in dict(legs(entry))]
    held.sort(key=lambda entry: entry.id not in origins)
    same, rest, lines = _paired(held, book.lines, account, _THE_SAME)
    before = _brought_forward(book, account, rest)
    if before is None and book.opening:
        opening = CheckbookLine(book.opened, book.opening, OPENING)
        same_opening, rest, new_opening = _paired(rest, [opening], account, _THE_SAME)
        same, lines = same_opening + same, new_opening + lines
    rest = _without(rest, before or ())
    copies = {book.opened, *(origins[entry.id].opened for entry, _ in same if entry.id in origins)}
    own = {key for key, origin in origins.items() if origin.opened in copies}
    moved = [e for e in entries if e.id in own and account not in dict(legs(e))]
    spare = [entry for entry in rest if entry.id in own]
    changes = Changes()
    changes.corrected, _, changes.added = _paired(spare + moved, lines, account, _EDITED)
    for entry, line in same:
        origin = origins.get(entry.id)
        words = line.what, line.reference
        is_reworded = origin and words not in (
            (origin.what, origin.reference),
            (entry.what, entry.reference),
        )
        (changes.corrected if is_reworded else changes.kept).append((entry, line))
    for entry in _without(rest, (entry for entry, _ in changes.corrected)):
        # A checkbook says nothing of the lines before its first day.
        if entry.id in own and (entry.date >= book.opened or origins[entry.id].what == OPENING):
            changes.deleted.append(entry)
        elif entry.date <= book.last_day:
            changes.others.append(entry)
        elif changes.added and _is_an_opening(entry, origins):
            # An earlier year has come second. Its lines take the place of what they add up to.
            is_its_end = as_line(entry, account).amount == book.ends_at
            is_replaced = is_its_end and entry.id in origins
            (changes.replaced if is_replaced else changes.later_openings).append(entry)
    return changes


def _is_an_opening(entry: Entry, origins: Mapping[int | None, Origin]) -> bool:
    return entry.kind == "opening" or (entry.id in origins and origins[entry.id].what == OPENING)


def _brought_forward(book: Checkbook, account: str, entries: Sequence[Entry]) -> list[Entry] | None:
    """Return the movements that make up the checkbook's opening balance, if any do."""
    for last in (book.opened, book.opened - timedelta(days=1)):
        early = [entry for entry in entries if entry.date <= last]
        if total_of(early, account) == book.opening:
            return early
    return None


def _without(entries: Sequence[Entry], others: Iterable[Entry]) -> list[Entry]:
    ids = {entry.id for entry in others}
    return [entry for entry in entries if entry.id not in ids]


def _paired(
    entries: Sequence[Entry],
    lines: Sequence[CheckbookLine],
    account: str,
    likenesses: Sequence[_Likeness],
) -> tuple[list[Pair], list[Entry], list[CheckbookLine]]:
    """Pair lines with movements that go the same way, and return what is left of each."""
    pairs: list[Pair] = []
    for likeness in likenesses:
        waiting: defaultdict[Hashable, deque[Entry]] = defaultdict(deque)
        for entry in entries:
            line = as_line(entry, account)
            if (key := likeness(line)) is not None:
                waiting[key, line.amount > 0].append(entry)
        unpaired = []
        for line in lines:
            if alike := waiting[likeness(line), line.amount > 0]:
                pairs.append((alike.popleft(), line))
            else:
                unpaired.append(line)
        entries, lines = _without(entries, (entry for entry, _ in pairs)), unpaired
    return pairs, list(entries), list(lines)
