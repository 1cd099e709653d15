"""A row may repeat one from an earlier download, under another date or id. Such rows are found."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.reconciling.bank_words import own_words
from bunco_desk.domain.reconciling.fitting import fit, shares_a_word
from bunco_desk.domain.reconciling.groups import Group, Movements
from bunco_desk.domain.reconciling.identity import Fingerprints, id_print, names_a_payer
from bunco_desk.domain.reconciling.payers import Payers
from bunco_desk.domain.reconciling.statements import POSTS_WITHIN, Seen, StatementRow, Tie
from bunco_desk.domain.reconciling.verdicts import ClubState

_CLOSEST_FIRST = sorted(range(-POSTS_WITHIN, POSTS_WITHIN + 1), key=abs)
_BANKS_METHODS = ("other", "zelle", "check")  # an app's ids never change, but a bank's may


@dataclass(frozen=True, slots=True)
class EarlierRow:
    """This row of an earlier download is like one of this download, which does not have both."""

    day: date
    seen: Seen
    entries: tuple[Entry, ...]
    is_missing: bool = False  # this download covers its day, so it must have changed
    is_closest: bool = True  # no other row of this download is more like it


class Repeats:
    """This knows which rows were `settled` before, and which are only `like` an earlier row."""

    def __init__(
        self,
        as_read: Sequence[StatementRow],
        named: Sequence[StatementRow],
        state: ClubState,
        ties: Sequence[Tie],
        movements: Movements,
        payers: Payers,
    ) -> None:
        self._payers = payers
        self._fingerprints = Fingerprints(state.seen)
        booked = {(n, group.entries[0].id): group for n, group in movements.in_account}

        def fits(place: int, seen: Seen) -> bool:
            group = booked.get((named[place].amount, seen.entry))
            return group is not None and self._is_same_payer(named[place], group)

        self.settled = self._fingerprints.claim(as_read, fits)
        self._ids_hold = any(
            seen.by_id and seen.by_id == id_print(as_read[place])
            for place, seen in self.settled.items()
        )
        self._first = min((row.day for row in as_read), default=date.max)
        self._last = max((row.day for row in as_read), default=date.min)
        # A movement has several fingerprints once its row has changed. One claims them all.
        self._claimed = {seen.entry for seen in self.settled.values()} - {0}
        self._live = {entry.id for entry in state.entries}
        self._shown = self._shown_groups(state.account.key, ties, movements)
        self._by_entry = {
            (amount, seen.entry): group
            for (amount, _), shown in self._shown.items()
            for seen, group in shown
        }
        self.like: dict[int, EarlierRow] = {}
        self.reworded: set[int] = set()  # those of the settled rows that have other words now
        if +self._fingerprints.left:
            self._find_reworded(named)
            self._find_likenesses(as_read, named)

    def _find_reworded(self, named: Sequence[StatementRow]) -> None:
        """Settle the rows that another kind of file showed on the same day, in other words.

        One file has ids and the other has none, and neither has a second such row that day.
        """
        rows = {n: row for n, row in enumerate(named) if n not in self.settled and not row.left_out}
        rivals = Counter((row.amount, row.day) for row in rows.values())
        for place, row in rows.items():
            key = row.amount, row.day
            shown = self._shown.get(key, [])
            if rivals[key] > 1 or len(shown) != 1 or row.doubt:
                continue
            seen, group = shown[0]
            is_a_stranger = row.sort == "payment" and not self._payers.sure(row.who)
            is_sure = not is_a_stranger and bool(group.people) == (row.sort == "payment")
            if is_sure and bool(row.id) != bool(seen.by_id) and self._is_same_payer(row, group):
                self.settled[place] = seen
                self.reworded.add(place)
                self._claimed.add(seen.entry)
                shown.clear()

    def _shown_groups(
        self, account: str, ties: Sequence[Tie], movements: Movements
    ) -> Mapping[tuple[Cents, date], list[tuple[Seen, Group]]]:
        """Return what the unclaimed fingerprints stand for, by amount and by the bank's day."""
        days = {tie.entry: tie.day for tie in ties if tie.account == account}
        by_entry = {s.entry: s for s in +self._fingerprints.left if s.entry not in self._claimed}
        shown = defaultdict(list)
        for amount, group in movements.in_account if by_entry else ():
            first = group.entries[0].id or 0
            if first in by_entry and all(entry.id in days for entry in group.entries):
                shown[amount, days[first]].append((by_entry[first], group))
        return shown

    def _find_likenesses(
        self, as_read: Sequence[StatementRow], named: Sequence[StatementRow]
    ) -> None:
        """Pair rows with earlier ones, the closest in time first, so that each has one repeat."""
        taken: set[tuple[Seen, date]] = set()
        places = [n for n, row in enumerate(as_read) if n not in self.settled and not row.left_out]
        for days in _CLOSEST_FIRST:
            for place in places:
                if place in self.like and self.like[place].is_closest:
                    continue
                day = as_read[place].day + timedelta(days)
                for earlier in self._like(as_read[place], named[place], day):
                    if (earlier.seen, day) not in taken:
                        taken.add((earlier.seen, day))
                        self.like[place] = earlier
                        break
                    self.like.setdefault(place, replace(earlier, is_closest=False))

    def _like(self, row: StatementRow, named: StatementRow, day: date) -> Iterator[EarlierRow]:
        """Yield the earlier rows of that day with this one's amount and payer."""
        found: list[tuple[Seen, Group | None]] = []
        if names_a_payer(row):
            found += (
                (seen, self._by_entry.get((row.amount, seen.entry)))
                for seen in self._fingerprints.with_payer_of(row, day)
                if not seen.entry or (seen.entry in self._live and seen.entry not in self._claimed)
            )
        # The books know it too, though the bank has worded it another way this time.
        shown = self._shown.get((row.amount, day), ())
        is_missing = self._first <= day <= self._last
        found += (
            (seen, group) for seen, group in shown if self._is_same_payer(named, group, is_missing)
        )
        for seen, group in found:
            if not self._ids_differ(row, seen, is_missing):
                yield EarlierRow(day, seen, group.entries if group else (), is_missing)

    def _is_same_payer(self, row: StatementRow, group: Group, is_missing: bool = False) -> bool:
        """Return whether the row fits the group, and names no other payer or shop than it does.

        A row that named nobody, and `is_missing` now, may have been given its payer since.
        """
        if fit(row, group, self._payers) != "yes":
            return False
        if group.people or not own_words(row.who):
            return True
        if own_words(group.party):
            return shares_a_word(row, group.party)
        return row.sort != "payment" or is_missing

    def _ids_differ(self, row: StatementRow, seen: Seen, is_missing: bool) -> bool:
        """Return whether ids that are the same in both downloads tell the two rows apart."""
        are_different = bool(row.id and seen.by_id) and seen.by_id != id_print(row)
        can_be_trusted = row.method not in _BANKS_METHODS or (self._ids_hold and not is_missing)
        return are_different and can_be_trusted
