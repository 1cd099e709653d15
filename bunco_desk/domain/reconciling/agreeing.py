"""The books are compared with a statement's closing balance, and agree only if they truly do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.bookkeeping.accounts import legs
from bunco_desk.domain.bookkeeping.categories import kind_words
from bunco_desk.domain.bookkeeping.payments import Payment
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.reconciling.groups import written_number
from bunco_desk.domain.reconciling.statements import (
    POSTS_WITHIN,
    Agreement,
    Outstanding,
    Statement,
    StatementRow,
    Tie,
    holding_ties,
)
from bunco_desk.domain.reconciling.sums import some_add_up_to

_Part = tuple[Entry, Cents]  # a movement, and what it adds to the account
_GOES_STALE = 180  # days, after which a bank no longer pays a check
_TYPED_LATE = 21  # days after the bank paid a check; any later, it may be next month's


@dataclass(frozen=True, slots=True)
class Comparison:
    """This compares the books with a statement on its last day.

    `waiting` has the movements that may rightly be on no statement yet. The `unexplained` ones
    should have been on one, and so are in the difference.
    """

    day: date
    statement: Cents
    books: Cents
    waiting: tuple[tuple[Entry, Cents], ...]
    missing_opening: Cents = 0  # what it began with, if the books have no opening balance
    unexplained: tuple[tuple[Entry, Cents], ...] = ()
    unanswered: int = 0  # rows
    doubled: tuple[StatementRow, ...] = ()  # recorded, though what is waiting adds up to them
    warnings: tuple[str, ...] = ()  # that the statement itself does not add up
    paid_already: tuple[str, ...] = ()  # the numbers of unexplained checks that the bank has paid

    @property
    def difference(self) -> Cents:
        return self.statement - self.books + sum(amount for _, amount in self.waiting)

    @property
    def agrees(self) -> bool:
        return not (self.difference or self.unanswered or self.doubled or self.warnings)


def compared(
    statement: Statement,
    account: str,
    entries: Sequence[Entry],
    ties: Sequence[Tie],
    recorded: Sequence[StatementRow] = (),
) -> Comparison | None:
    """Compare an account's books with a statement, if that has a closing balance.

    What is older than the account's first statement is taken to be in that one's opening.
    `recorded` has the statement's rows that the books lacked until it was settled.
    """
    if statement.closing is None:
        return None
    shown = {tie.entry: tie.day for tie in holding_ties(entries, ties) if tie.account == account}
    first_known, last = min([statement.first, *shown.values()]), statement.last
    parts = _parts_by(last, account, entries, shown)
    unshown = [(e, amount) for e, amount in parts if e.id not in shown and e.kind != "opening"]
    waiting = [part for part in parts if shown.get(part[0].id or 0, date.min) > last]
    in_transit, unexplained, older = [], [], []
    paid = _numbers_paid(statement, [part for part in parts if part[0].id in shown])
    for part in unshown:
        age = (last - part[0].date).days
        may_be_waiting = _is_written_check(part) or age < POSTS_WITHIN
        if written_number(*part) in paid:  # the bank has paid that check, for another amount
            unexplained.append(part)
        elif part[0].date < first_known:
            if may_be_waiting and age <= _GOES_STALE:
                older.append(part)
        elif may_be_waiting:
            in_transit.append(part)
        else:
            unexplained.append(part)
    books = sum(amount for _, amount in parts)
    difference = statement.closing - books + sum(n for _, n in (*waiting, *in_transit))
    in_transit += _not_in_the_opening(older, difference)
    waiting = sorted(waiting + in_transit, key=lambda part: part[0].date)
    comparison = Comparison(last, statement.closing, books, tuple(waiting))
    return replace(
        comparison,
        missing_opening=_missing_opening(statement, parts, waiting, shown),
        unexplained=tuple(unexplained),
        paid_already=tuple(sorted(paid & {written_number(*part) for part in unexplained})),
        doubled=_doubled(recorded, in_transit),
        warnings=tuple(text for text in statement.warnings if text not in statement.remarks),
    )


def _parts_by(
    last: date, account: str, entries: Sequence[Entry], shown: Mapping[int, date]
) -> list[_Part]:
    """Return the account's movements that had happened by that day, by the books or the bank."""
    return [
        (entry, amount)
        for entry in entries
        for key, amount in legs(entry)
        if key == account
        and (entry.kind == "opening" or min(entry.date, shown.get(entry.id or 0, date.max)) <= last)
    ]


def _numbers_paid(statement: Statement, shown: Sequence[_Part]) -> set[str]:
    """Return the numbers of the club's checks that this statement or an earlier one has shown."""
    rows = (row for row in statement.rows if row.method == "check" and row.amount < 0)
    numbers = *(row.reference for row in rows), *(written_number(*part) for part in shown)
    return set(filter(str.isdigit, numbers))


def _is_written_check(part: _Part) -> bool:
    entry, amount = part
    return amount < 0 and entry.method == "check" and not entry.reverses


def wholes_of(parts: Sequence[_Part]) -> list[list[_Part]]:
    """Gather movements into what the bank would show as one row: a payment or a deposit."""
    wholes: dict[int | None, list[_Part]] = {}
    for entry, amount in parts:
        key = entry.deposit or entry.id if entry.kind == "transfer" else entry.payment_id
        wholes.setdefault(key, []).append((entry, amount))
    return list(wholes.values())


def _total(parts: Sequence[_Part]) -> Cents:
    return sum(amount for _, amount in parts)


def _not_in_the_opening(older: Sequence[_Part], difference: Cents) -> list[_Part]:
    """Return the movements from before the first statement that the bank's balance still lacks."""
    choices = [list(older), *reversed(wholes_of(older))]
    return next((parts for parts in choices if _total(parts) == -difference), [])


def _missing_opening(
    statement: Statement,
    parts: Sequence[_Part],
    waiting: Sequence[_Part],
    shown: Mapping[int, date],
) -> Cents:
    if statement.opening is None or any(entry.kind == "opening" for entry, _ in parts):
        return 0
    first, waiting_ids = statement.first, {entry.id for entry, _ in waiting}
    before = sum(
        amount
        for entry, amount in parts
        if entry.id not in waiting_ids and shown.get(entry.id or 0, entry.date) < first
    )
    return max(0, statement.opening - before)


def _doubled(
    recorded: Sequence[StatementRow], in_transit: Sequence[_Part]
) -> tuple[StatementRow, ...]:
    """Return the recorded rows that the books may have had already, as something now waiting."""
    waiting = [_total(whole) for whole in wholes_of(in_transit)]
    amounts = {n for n in {row.amount for row in recorded} if some_add_up_to(n, waiting)}
    if amounts:
        return tuple(row for row in recorded if row.amount in amounts)
    # A bank may also show one deposit, or a bounce with its fee, as several rows.
    pieces = [row for row in recorded if row.sort in ("deposit", "returned", "fee")]
    for total in waiting:
        if some_add_up_to(total, (row.amount for row in pieces)):
            return tuple(row for row in pieces if 0 < row.amount / total <= 1)
    return ()


def entered_again(
    comparison: Comparison,
    account: str,
    brought: Sequence[Payment],
    ties: Sequence[Tie],
    agreed: Sequence[Agreement],
) -> tuple[StatementRow, ...]:
    """Return, as rows, what any statement `brought` that may since have been entered by hand too.

    Its double is waiting, and is in no agreement yet. It is dated no later than the bank's row, or
    is a check that was typed soon after.
    """
    shown = {tie.entry for tie in ties if tie.account == account}
    listed = {(item.day, item.amount) for one in agreed for item in one.outstanding or ()}
    rows: list[StatementRow] = []
    for whole in wholes_of([part for part in comparison.waiting if part[0].id not in shown]):
        waiting, total = Payment(tuple(entry for entry, _ in whole)), _total(whole)
        if (waiting.date, total) not in listed:
            rows += (
                StatementRow(0, payment.date, total)
                for payment in brought
                if may_be_the_same(waiting, payment, account)
            )
    return tuple(rows)


def may_be_the_same(waiting: Payment, brought: Payment, account: str) -> bool:
    """Return whether a payment that is waiting may be another one, entered a second time."""

    def facts(payment: Payment) -> tuple[Cents, bool]:
        total = sum(n for line in payment.lines for key, n in legs(line) if key == account)
        return total, _is_written_check((payment.lines[0], total))

    may_be_later = _TYPED_LATE if facts(waiting)[1] else 0
    if not -may_be_later <= (brought.date - waiting.date).days <= _GOES_STALE:
        return False
    numbers = {payment.reference.lstrip("#0 ") for payment in (waiting, brought)}
    payers = {waiting.payer, brought.payer} - {None}
    are_told_apart = len(set(filter(str.isdigit, numbers))) > 1 or len(payers) > 1
    return not are_told_apart and facts(waiting) == facts(brought)


def outstanding_of(
    comparison: Comparison, people: Mapping[PersonId, Person]
) -> tuple[Outstanding, ...]:
    """Return what is waiting as the reconciliation lists it, each payment and deposit once."""
    return tuple(as_item(whole, people) for whole in wholes_of(comparison.waiting))


def as_item(whole: Sequence[_Part], people: Mapping[PersonId, Person]) -> Outstanding:
    """Describe one payment or deposit as a reconciliation lists it."""
    payment = Payment(tuple(entry for entry, _ in whole))
    first = payment.lines[0]
    who = people[payment.payer].name if payment.payer else payment.party
    what = first.what or kind_words(first)
    return Outstanding(first.date, _total(whole), who, what, payment.reference)
