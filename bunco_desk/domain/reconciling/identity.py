"""A row is known again in a later download by its fingerprints. An id is evidence, not proof."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta
from functools import lru_cache
from hashlib import sha256

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.reconciling.payers import payer_key
from bunco_desk.domain.reconciling.statements import POSTS_WITHIN, Seen, StatementRow

_LONGEST_NAME = 24  # some files cut a name short


@lru_cache(maxsize=2**12)
def _digest(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()[:24]


def _look(day: date, amount: Cents, who: str) -> str:
    return _digest(day, amount, " ".join(payer_key(who))[:_LONGEST_NAME])


def _name_in_look(row: StatementRow) -> str:
    """Return what tells a row from others of its day and amount: a payer, or a check's number."""
    if row.sort == "payment" or (row.sort == "other" and row.amount > 0 and row.text):
        return row.who
    return row.reference if row.former_who is not None else ""


def fingerprint(
    row: StatementRow, dismissed: bool = False, days_before: int = 0, entry: int = 0
) -> Seen:
    """Return a row's fingerprints: by its id, if it has one, and by its day, amount and payer."""
    look = _look(row.day - timedelta(days_before), row.amount, _name_in_look(row))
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
        names = {_name_in_look(row): None}
        if row.former_who is not None:
            names[row.former_who] = None
        for name in names:
            look = _look(day, row.amount, name)
            index = self._by_both.get((look, by_id)) if by_id else self._by_look.get(look)
            yield from (earlier for earlier in index or () if self.left[earlier])

    def claim(self, rows: Sequence[StatementRow]) -> dict[int, Seen]:
        """Give each row that was settled before its fingerprint, by the row's place."""
        claimed: dict[int, Seen] = {}
        if not self.left:
            return claimed
        was_any_pending = any(earlier.pending for earlier in self.left)
        # By id and looks; by looks alone; then as it looked while it was pending, days before.
        for days in (None, *range(POSTS_WITHIN + 1 if was_any_pending else 1)):
            for place, row in enumerate(rows):
                is_open = place not in claimed and not row.left_out
                if is_open and (earlier := next(self._same_rows(row, days), None)):
                    claimed[place] = earlier
                    self.left[earlier] -= 1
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
