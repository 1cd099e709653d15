"""A row is known again in a later download by its fingerprints. An id is evidence, not proof."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, timedelta
from functools import lru_cache
from hashlib import sha256

from bunco_desk.domain.reconciling.bank_words import own_words
from bunco_desk.domain.reconciling.payers import payer_key
from bunco_desk.domain.reconciling.statements import POSTS_WITHIN, Seen, StatementRow

_LONGEST_NAME = 24  # some files cut a name short


@lru_cache(maxsize=2**12)
def _digest(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()[:24]


def _cut(name: str) -> str:
    return " ".join(payer_key(name))[:_LONGEST_NAME]


def names_a_payer(row: StatementRow) -> bool:
    """Return whether a row's fingerprint has words in it that may be a payer's name."""
    return row.sort == "payment" or (row.amount > 0 and bool(own_words(row.text)))


def _mark(row: StatementRow) -> str:
    """Return what tells a row from others of its day and amount: a payer, or a check's number.

    Nobody knows which of a bank's words are the payer's, so all count that may be. The colon keeps
    them apart from the marks of version 0.2, which left many rows blank.
    """
    if not row.former_names:
        return _cut(row.who) if names_a_payer(row) else ""
    if names_a_payer(row):
        return ":" + " ".join(sorted(set(own_words(row.text))))
    return ":" + row.reference


def _earlier_marks(row: StatementRow) -> Iterator[str]:
    """Yield each mark under which the row may have been kept, the most telling first."""
    yield _mark(row)
    if row.former_names and row.reference:
        yield ":"  # another kind of file may not have the check's number
    yield from map(_cut, row.former_names)


def fingerprint(
    row: StatementRow, dismissed: bool = False, days_before: int = 0, entry: int = 0
) -> Seen:
    """Return a row's fingerprints: by its id, if it has one, and by its day, amount and payer."""
    look = _digest(row.day - timedelta(days_before), row.amount, _mark(row))
    return Seen(id_print(row), look, row.pending, dismissed, entry)


def id_print(row: StatementRow) -> str:
    return _digest(row.id, row.amount) if row.id else ""


class Fingerprints:
    """These are the fingerprints of earlier downloads that no row of this one has yet claimed."""

    def __init__(self, seen: Iterable[Seen]) -> None:
        self.left = Counter(seen)
        self._by_look: defaultdict[str, list[Seen]] = defaultdict(list)
        self._by_both: defaultdict[tuple[str, str], list[Seen]] = defaultdict(list)
        for earlier in self.left:
            self._by_look[earlier.by_look].append(earlier)
            self._by_both[earlier.by_look, earlier.by_id].append(earlier)

    def with_look_of(self, row: StatementRow, day: date, by_id: str = "") -> Iterator[Seen]:
        """Yield those of a row that looked like this one on that day, and had any id given."""
        for mark in _earlier_marks(row):
            yield from self._marked(row, day, mark, by_id)

    def with_payer_of(self, row: StatementRow, day: date) -> Iterator[Seen]:
        """Yield those that had this row's amount and payer on that day, or may have had."""
        for mark in _earlier_marks(row):
            is_named = mark == _mark(row) or bool(mark)
            yield from (seen for seen in self._marked(row, day, mark) if is_named or seen.dismissed)

    def _marked(self, row: StatementRow, day: date, mark: str, by_id: str = "") -> Iterator[Seen]:
        look = _digest(day, row.amount, mark)
        index = self._by_both.get((look, by_id)) if by_id else self._by_look.get(look)
        return (earlier for earlier in index or () if self.left[earlier])

    def claim(
        self, rows: Sequence[StatementRow], fits: Callable[[int, Seen], bool] | None = None
    ) -> dict[int, Seen]:
        """Give each row that was settled before its fingerprint, by the row's place.

        Of rows that look alike, one comes first that `fits` what the fingerprint was booked as.
        """
        claimed: dict[int, Seen] = {}

        def hand_out(days: int | None, test: Callable[[int, Seen], bool] | None = None) -> None:
            for place, row in enumerate(rows):
                if place in claimed or row.left_out:
                    continue
                same = self._same_rows(row, days)
                if earlier := next((seen for seen in same if not test or test(place, seen)), None):
                    claimed[place] = earlier
                    self.left[earlier] -= 1

        if not self.left:
            return claimed
        # By id and looks; by looks alone; then as it looked while it was pending, days before.
        hand_out(None)
        if fits:
            hand_out(0, fits)
        was_any_pending = any(earlier.pending for earlier in self.left)
        for days in range(POSTS_WITHIN + 1 if was_any_pending else 1):
            hand_out(days)
        return claimed

    def _same_rows(self, row: StatementRow, days_before: int | None) -> Iterator[Seen]:
        if days_before is None:
            yield from self.with_look_of(row, row.day, id_print(row)) if row.id else ()
            return
        for earlier in self.with_look_of(row, row.day - timedelta(days_before)):
            lacks_an_id = not (earlier.by_id and row.id)
            if earlier.pending or (lacks_an_id and not days_before):
                yield earlier


def seen_before(rows: Sequence[StatementRow], seen: Iterable[Seen]) -> dict[int, Seen]:
    """Return the fingerprint of each row that was settled before, by its place in `rows`.

    Each fingerprint answers for one row, so equal rows are counted.
    """
    return Fingerprints(seen).claim(rows)
