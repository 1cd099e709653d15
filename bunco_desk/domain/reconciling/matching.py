"""A review compares a statement's rows with the books: what is there, and what is surely new."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from typing import Literal, TypeAlias

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.bookkeeping.accounts import MoneyAccount, legs
from bunco_desk.domain.bookkeeping.payments import Payment, as_payments
from bunco_desk.domain.bookkeeping.settling import Settlement
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.reconciling.payers import Payers, payer_key
from bunco_desk.domain.reconciling.statements import (
    Seen,
    StatementRow,
    Tie,
    holding_ties,
    seen_before,
)

Outcome: TypeAlias = Literal["already", "matched", "new", "unsure", "left_out"]
# `same` is in the books as it is, and `moved` is there under another account.
Way: TypeAlias = Literal[
    "same", "moved", "payment", "refund", "prize", "transfer", "income", "expense", "fee", "private"
]
# How many days apart a row and its movement may be.
WITHIN = 10
_A_CHECK_WITHIN = 180  # if the row has a check's number
_AT_THE_DOOR = 3  # if the movement was ticked under another account


@dataclass(frozen=True, slots=True)
class Answer:
    """An answer says what one row of a statement is, and so what is to be booked for it."""

    way: Way
    words: str = ""
    entries: tuple[Entry, ...] = ()
    shares: tuple[tuple[PersonId, Cents], ...] = ()
    charge: Entry | None = None
    night: int | None = None
    account: str = ""  # the other end of a transfer
    fee: Cents = 0  # that a seller kept of a payout
    category: str = ""
    what: str = ""


NOT_THE_CLUBS = Answer("private", "Not the club's")


@dataclass(frozen=True, slots=True)
class Verdict:
    """A verdict gives one row's outcome and the reason, with its answer if it has one."""

    row: StatementRow
    outcome: Outcome
    reason: str = ""
    answer: Answer | None = None  # what will be done
    is_hers: bool = False  # the secretary gave that answer
    was_dismissed: bool = False


@dataclass(frozen=True, slots=True)
class ClubState:
    """This holds all that a review needs to know of the club."""

    account: MoneyAccount
    accounts: Mapping[str, MoneyAccount]
    entries: Sequence[Entry]
    people: Mapping[PersonId, Person]
    settlements: Mapping[PersonId, Settlement]
    remembered: Mapping[str, PersonId] = field(default_factory=dict)
    seen: Sequence[Seen] = ()
    ties: Sequence[Tie] = ()
    currency: str = "$"


@dataclass(frozen=True, slots=True)
class Group:
    """A group is what one row could stand for: a whole payment, a payer's day or a deposit."""

    day: date
    entries: tuple[Entry, ...]

    @property
    def people(self) -> set[PersonId]:
        return {entry.person for entry in self.entries if entry.person}

    @property
    def payers(self) -> set[PersonId]:
        """Return who paid or was paid, which may be a buyer and none of the `people`."""
        return {payment.payer for payment in as_payments(self.entries) if payment.payer}


def _groups(
    entries: Sequence[Entry], people: Mapping[PersonId, Person]
) -> dict[tuple[str, Cents], list[Group]]:
    """Return the groups by account and amount, oldest first."""
    parts: defaultdict[tuple[str, object], list[tuple[Entry, Cents]]] = defaultdict(list)
    key_of_payer = cache(payer_key)

    def group_keys(payment: Payment) -> Iterator[object]:
        first = payment.lines[0]
        yield payment.id
        if first.kind == "transfer":
            yield "deposit", first.deposit or first.id
        elif first.kind != "fee":
            if payment.payer:
                yield payment.payer, payment.date
            if name := people[payment.payer].name if payment.payer else payment.party:
                yield key_of_payer(name), payment.date

    for payment in as_payments(entry for entry in entries if entry.kind != "opening"):
        for key in group_keys(payment):
            for line in payment.lines:
                for account, amount in legs(line):
                    parts[account, key].append((line, amount))
    by_amount: defaultdict[tuple[str, Cents], dict[Group, None]] = defaultdict(dict)
    for (account, _), group in parts.items():
        together = Group(group[0][0].date, tuple(entry for entry, _ in group))
        by_amount[account, sum(amount for _, amount in group)][together] = None
    return {key: sorted(groups, key=lambda group: group.day) for key, groups in by_amount.items()}


class Review:
    """A review gives a verdict on each row. `answers` are the secretary's, by the row's place."""

    def __init__(
        self, rows: Sequence[StatementRow], state: ClubState, answers: Mapping[int, Answer]
    ) -> None:
        self.state = state
        self.payers = Payers(state.people.values(), state.remembered)
        ties = holding_ties(state.entries, state.ties)
        self.tied = {(tie.entry, tie.account) for tie in ties}
        self.debts = {
            who: [(charge.entry, charge.left) for charge in settlement.unpaid]
            for who, settlement in state.settlements.items()
            if settlement.unpaid
        }
        self._groups = _groups(state.entries, state.people)
        # A row whose movement has since been deleted must be answered again, and is never new.
        self.reopened: dict[int, Seen] = {}
        verdicts = self._settled_before(rows)
        for place, row in enumerate(rows):
            if row.left_out:
                verdicts[place] = Verdict(row, "left_out", row.left_out)
            elif place in answers and place not in verdicts:
                answer = answers[place]
                self.tied |= {(entry.id or 0, state.account.key) for entry in answer.entries}
                verdicts[place] = Verdict(row, "unsure", answer.words, answer, is_hers=True)
        waiting = [place for place in range(len(rows)) if place not in verdicts]
        waiting.sort(key=lambda place: rows[place].day)
        verdicts |= self._judge({place: rows[place] for place in waiting})
        # What was sure stays so, whatever the secretary answers. An answer may make more rows sure.
        answered = [v for v in verdicts.values() if v.is_hers and v.answer != NOT_THE_CLUBS]
        if answered:
            for verdict in answered:
                self._take(verdict.row, verdict.answer or NOT_THE_CLUBS)
            unsure = {place: rows[place] for place in waiting if verdicts[place].answer is None}
            verdicts |= self._judge(unsure)
        self.verdicts = [verdicts[place] for place in range(len(rows))]

    def _settled_before(self, rows: Sequence[StatementRow]) -> dict[int, Verdict]:
        """Return verdicts on the rows that an earlier statement had, and note those `reopened`."""
        verdicts = {}
        live = {entry.id for entry in self.state.entries}
        for place, seen in seen_before(rows, self.state.seen).items():
            if seen.entry and seen.entry not in live:
                self.reopened[place] = seen
            elif seen.dismissed:
                reason = "You said that it is not the club's."
                verdicts[place] = Verdict(rows[place], "already", reason, was_dismissed=True)
            else:
                verdicts[place] = Verdict(rows[place], "already", "It was settled before.")
        return verdicts

    def _judge(self, rows: Mapping[int, StatementRow]) -> dict[int, Verdict]:
        verdicts = self._match({place: row for place, row in rows.items() if not row.doubt})
        for place, row in rows.items():
            if place not in verdicts:
                again = Verdict(row, "unsure", "Its line in the ledger was deleted.")
                verdicts[place] = again if place in self.reopened else self._new(row)
        return verdicts

    def owed(self, who: PersonId) -> Cents:
        return sum(left for _, left in self.debts.get(who, ()))

    def near(self, account: str, amount: Cents, day: date, days: int) -> Iterator[Group]:
        """Yield the groups of this amount and about this day that no statement here has shown."""
        groups = self._groups.get((account, amount), [])
        at = day.toordinal()
        start = bisect_left(groups, at - days, key=lambda group: group.day.toordinal())
        end = bisect_right(groups, at + days, key=lambda group: group.day.toordinal())
        return (group for group in groups[start:end] if self._is_free(group))

    def _is_free(self, group: Group) -> bool:
        return not any((e.id, self.state.account.key) in self.tied for e in group.entries)

    def may_be(self, row: StatementRow, group: Group) -> bool:
        """Return whether the row could be this group: nothing says that it is something else.

        Where both have a check's number, that alone decides. Otherwise a transfer matches only a
        transfer, a fee row only a fee, and a named payer only what is theirs.
        """
        first = group.entries[0]
        who = self.payers.sure(row.who)
        if row.reference and first.reference.isdigit() and first.method == "check":
            return row.reference.lstrip("0") == first.reference.lstrip("0")
        is_transfer = len(legs(first)) > 1
        if row.sort == "transfer" or is_transfer:
            return is_transfer and row.sort not in ("payment", "refund", "fee")
        if (row.sort == "fee") != (first.kind == "fee") and row.sort != "other":
            return False
        if not row.who:
            return True
        possible_payers = {who} if who else self.payers.called(row.who)
        party = next((entry.party for entry in group.entries if entry.party), "")
        is_party = party and (
            payer_key(party) == payer_key(row.who) or (who and self.payers.sure(party) == who)
        )
        is_payers = len(group.payers) == 1 and group.payers <= possible_payers
        if (group.people or is_payers) and first.kind != "fee":
            return bool(is_party or is_payers)
        return bool(is_party or not party or row.sort == "other")

    def _match(self, rows: Mapping[int, StatementRow]) -> dict[int, Verdict]:
        """Match rows to groups: named payers and checks first, then the closest in time."""
        pairs: list[tuple[tuple[bool, int, int, int], int, Group]] = []
        for place, row in rows.items():
            for group in self._candidates(row):
                apart = abs((group.day - row.day).days)
                first = group.entries[0]
                is_numbered = bool(row.reference and first.reference)
                if (apart <= WITHIN or is_numbered) and self.may_be(row, group):
                    is_named = is_numbered or (row.who and (group.people or first.party))
                    rank = (not is_named, apart, len(group.entries), place)
                    pairs.append((rank, place, group))
        verdicts = {}
        for _, place, group in sorted(pairs, key=lambda pair: pair[0]):
            if place not in verdicts and self._is_free(group):
                answer = self._take(
                    rows[place], Answer("same", "The books have it.", group.entries)
                )
                verdicts[place] = Verdict(rows[place], "matched", answer.words, answer)
        return verdicts

    def _candidates(self, row: StatementRow) -> Iterator[Group]:
        """Yield the groups of the row's amount, from each account that its money may be in."""
        days = _A_CHECK_WITHIN if row.reference else WITHIN
        is_all_aside = row.aside == row.amount
        if not (is_all_aside and row.aside_in == "cash"):
            yield from self.near(self.state.account.key, row.amount, row.day, days)
        if is_all_aside:
            yield from self.near(row.aside_in, row.amount, row.day, days)

    def elsewhere(self, row: StatementRow, who: PersonId, days: int) -> list[Group]:
        """Return a person's movements of the row's amount that lie under another account."""
        groups = [
            group
            for account in self.state.accounts
            if account != self.state.account.key
            for group in self.near(account, row.amount, row.day, days)
            if group.payers == {who}
            and not any(e.deposit or (e.id, account) in self.tied for e in group.entries)
        ]
        return sorted(groups, key=lambda group: abs((group.day - row.day).days))

    def _new(self, row: StatementRow) -> Verdict:
        """Judge a row that the books lack.

        It is new only if a known payer pays just what is owed.
        """
        who = self.payers.sure(row.who)
        if row.doubt or row.pending:
            return Verdict(row, "unsure", row.doubt or "It is still pending.")
        if row.sort != "payment" or row.amount <= 0:
            return Verdict(row, "unsure", "The books do not have it.")
        if who is None:
            if not row.who:
                return Verdict(row, "unsure", "It names nobody.")
            if len(self.payers.called(row.who)) > 1:
                return Verdict(row, "unsure", "Several people have that name.")
            return Verdict(row, "unsure", "The club does not know that name.")
        debts = self.debts.get(who, [])
        name = self.state.people[who].name
        charge = next((entry for entry, left in debts if left == row.amount), None)
        if charge is None and self.owed(who) != row.amount:
            return Verdict(
                row, "unsure", f"{name} owes {'another amount' if debts else 'nothing'}."
            )
        if self.payers.in_note(row.note, self.debts.keys() - {who}):
            return Verdict(row, "unsure", "Its note names someone else who owes.")
        since = (charge or debts[-1][0]).date
        if self.elsewhere(row, who, _AT_THE_DOOR):
            return Verdict(row, "unsure", f"{name} was ticked as paid another way about then.")
        if (since - row.day).days > WITHIN and any(
            self.may_be(row, group)
            for group in self.near(self.state.account.key, row.amount, row.day, 3 * WITHIN)
        ):
            return Verdict(row, "unsure", f"The books have a payment like it from {name}.")
        answer = Answer(
            "payment", f"{name} pays what she owes.", shares=((who, row.amount),), charge=charge
        )
        return Verdict(row, "new", answer.words, self._take(row, answer))

    def _take(self, row: StatementRow, answer: Answer) -> Answer:
        """Use up the movements and debts that an answer takes, so that no other row has them."""
        self.tied |= {(entry.id or 0, self.state.account.key) for entry in answer.entries}
        if answer.way == "payment":
            for who, amount in answer.shares:
                self._pay_off(who, amount, answer.charge)
        if (person := person_meant(answer)) is not None and row.sort == "payment":
            self.payers.learn(row.who, person)
        return answer

    def _pay_off(self, who: PersonId, amount: Cents, named_charge: Entry | None) -> None:
        """Take a payment off a person's debts: the charge that it names, and then the oldest."""
        left = []
        for entry, owed in sorted(
            self.debts.get(who, []), key=lambda debt: debt[0] != named_charge
        ):
            part = min(owed, amount)
            amount -= part
            if owed > part:
                left.append((entry, owed - part))
        if left:
            self.debts[who] = sorted(left, key=lambda debt: debt[0].date)
        else:
            self.debts.pop(who, None)


def person_meant(answer: Answer) -> PersonId | None:
    """Return the one person whom an answer is about, if there is just one."""
    people = {who for who, _ in answer.shares} | {e.person for e in answer.entries if e.person}
    is_bought = any(entry.party or entry.payer for entry in answer.entries)
    return people.pop() if len(people) == 1 and not is_bought else None
