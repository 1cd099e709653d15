"""Each row of a statement against the books: what is there already, and what is surely new."""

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
WITHIN, _A_CHECK_WITHIN, _AT_THE_DOOR = 10, 180, 3  # days


@dataclass(frozen=True, slots=True)
class Answer:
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
    row: StatementRow
    outcome: Outcome
    reason: str = ""
    answer: Answer | None = None  # what will be done
    is_hers: bool = False  # she gave that answer
    was_dismissed: bool = False


@dataclass(frozen=True, slots=True)
class ClubState:
    """What a review needs to know of the club."""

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
    """One movement, one person's of one day, or one deposit."""

    day: date
    entries: tuple[Entry, ...]

    @property
    def people(self) -> set[PersonId]:
        return {entry.person for entry in self.entries if entry.person}


def _groups(
    entries: Sequence[Entry], people: Mapping[PersonId, Person]
) -> dict[tuple[str, Cents], list[Group]]:
    """By account and amount, oldest first."""
    parts: defaultdict[tuple[str, object], list[tuple[Entry, Cents]]] = defaultdict(list)
    payers = cache(payer_key)
    for entry in entries:
        for account, amount in legs(entry) if entry.kind != "opening" else ():
            keys: list[object] = [entry.id]
            if entry.kind == "transfer":
                keys.append(("deposit", entry.deposit or entry.id))
            elif entry.kind != "fee":
                keys += [(entry.person, entry.date)] * bool(entry.person)
                payer = entry.party or (people[entry.person].name if entry.person else "")
                keys += [(payers(payer), entry.date)] * bool(payer)  # a buyer, for her guests too
            for key in keys:
                parts[account, key].append((entry, amount))
    found: defaultdict[tuple[str, Cents], dict[Group, None]] = defaultdict(dict)
    for (account, _), group in parts.items():
        together = Group(group[0][0].date, tuple(entry for entry, _ in group))
        found[account, sum(amount for _, amount in group)][together] = None
    return {key: sorted(groups, key=lambda group: group.day) for key, groups in found.items()}


class Review:
    """`answers` are hers, by the row's place."""

    def __init__(
        self, rows: Sequence[StatementRow], state: ClubState, answers: Mapping[int, Answer]
    ) -> None:
        self.state, self.payers = state, Payers(state.people.values(), state.remembered)
        ties = holding_ties(state.entries, state.ties)
        self.tied = {(tie.entry, tie.account) for tie in ties}
        self.debts = {
            who: [(charge.entry, charge.left) for charge in hers.unpaid]
            for who, hers in state.settlements.items()
            if hers.unpaid
        }
        self._groups = _groups(state.entries, state.people)
        found: dict[int, Verdict] = {}
        live = {entry.id for entry in state.entries}
        # A row whose movement she has since deleted is hers to answer again, and is never new.
        self.reopened: dict[int, Seen] = {}
        for place, seen in seen_before(rows, state.seen).items():
            if seen.entry and seen.entry not in live:
                self.reopened[place] = seen
                continue
            said = (
                "You said that it is not the club's."
                if seen.dismissed
                else "It was settled before."
            )
            found[place] = Verdict(rows[place], "already", said, was_dismissed=seen.dismissed)
        for place, row in enumerate(rows):
            if row.left_out:
                found[place] = Verdict(row, "left_out", row.left_out)
            elif place in answers and place not in found:
                answer = answers[place]
                self.tied |= {(entry.id or 0, state.account.key) for entry in answer.entries}
                found[place] = Verdict(row, "unsure", answer.words, answer, is_hers=True)
        waiting = sorted((n for n in range(len(rows)) if n not in found), key=lambda n: rows[n].day)
        found |= self._judge({place: rows[place] for place in waiting})
        # What was sure stays so, whatever she answers. An answer may make more rows sure.
        if hers := [one for one in found.values() if one.is_hers and one.answer != NOT_THE_CLUBS]:
            for verdict in hers:
                self._take(verdict.row, verdict.answer or NOT_THE_CLUBS)
            found |= self._judge({n: rows[n] for n in waiting if found[n].answer is None})
        self.verdicts = [found[place] for place in range(len(rows))]

    def _judge(self, rows: Mapping[int, StatementRow]) -> dict[int, Verdict]:
        found = self._match({place: row for place, row in rows.items() if not row.doubt})
        for place, row in rows.items():
            if place not in found:
                again = Verdict(row, "unsure", "Its line in the ledger was deleted.")
                found[place] = again if place in self.reopened else self._new(row)
        return found

    def owed(self, who: PersonId) -> Cents:
        return sum(left for _, left in self.debts.get(who, ()))

    def near(self, account: str, amount: Cents, day: date, days: int) -> Iterator[Group]:
        """Those that no statement of that account has shown."""
        groups, at = self._groups.get((account, amount), []), day.toordinal()
        start = bisect_left(groups, at - days, key=lambda group: group.day.toordinal())
        end = bisect_right(groups, at + days, key=lambda group: group.day.toordinal())
        return (group for group in groups[start:end] if self._is_free(group))

    def _is_free(self, group: Group) -> bool:
        return not any((e.id, self.state.account.key) in self.tied for e in group.entries)

    def may_be(self, row: StatementRow, group: Group) -> bool:
        """Whether nothing says that it is another's, or of another sort."""
        first, who = group.entries[0], self.payers.sure(row.who)
        if row.reference and first.reference.isdigit() and first.method == "check":
            return row.reference.lstrip("0") == first.reference.lstrip("0")
        is_transfer = len(legs(first)) > 1
        if row.sort == "transfer" or is_transfer:
            return is_transfer and row.sort not in ("payment", "refund", "fee")
        if (row.sort == "fee") != (first.kind == "fee") and row.sort != "other":
            return False
        if not row.who:
            return True
        hers = {who} if who else self.payers.called(row.who)
        party = next((entry.party for entry in group.entries if entry.party), "")
        is_party = party and (
            payer_key(party) == payer_key(row.who) or (who and self.payers.sure(party) == who)
        )
        if group.people and first.kind != "fee":
            return bool(is_party or (len(group.people) == 1 and group.people <= hers))
        return bool(is_party or not party or row.sort == "other")

    def _match(self, rows: Mapping[int, StatementRow]) -> dict[int, Verdict]:
        """The closest in time first, and one that names her before one that names nobody."""
        pairs: list[tuple[bool, int, int, int, int, Group]] = []
        for place, row in rows.items():
            accounts = [self.state.account.key] * (
                row.aside_in != "cash" or row.aside != row.amount
            )
            for account in (*accounts, *[row.aside_in] * (row.aside == row.amount)):
                for group in self.near(
                    account, row.amount, row.day, _A_CHECK_WITHIN if row.reference else WITHIN
                ):
                    apart, first = abs((group.day - row.day).days), group.entries[0]
                    is_numbered = bool(row.reference and first.reference)
                    if (apart <= WITHIN or is_numbered) and self.may_be(row, group):
                        is_named = is_numbered or (row.who and (group.people or first.party))
                        pairs.append(
                            (not is_named, apart, len(group.entries), place, len(pairs), group)
                        )
        found = {}
        for *_, place, _, group in sorted(pairs, key=lambda pair: pair[:5]):
            if place not in found and self._is_free(group):
                answer = self._take(
                    rows[place], Answer("same", "The books have it.", group.entries)
                )
                found[place] = Verdict(rows[place], "matched", answer.words, answer)
        return found

    def elsewhere(self, row: StatementRow, who: PersonId, days: int) -> list[Group]:
        """Her movements of that amount that the books have under another account."""
        found = [
            group
            for account in self.state.accounts
            if account != self.state.account.key
            for group in self.near(account, row.amount, row.day, days)
            if group.people == {who}
            and not any(e.deposit or (e.id, account) in self.tied for e in group.entries)
        ]
        return sorted(found, key=lambda group: abs((group.day - row.day).days))

    def _new(self, row: StatementRow) -> Verdict:
        who = self.payers.sure(row.who)
        if row.doubt or row.pending:
            return Verdict(row, "unsure", row.doubt or "It is still pending.")
        if row.sort != "payment" or row.amount <= 0:
            return Verdict(row, "unsure", "The books do not have it.")
        if who is None:
            several = len(self.payers.called(row.who)) > 1
            said = (
                "Several people have that name." if several else "The club does not know that name."
            )
            return Verdict(row, "unsure", said if row.who else "It names nobody.")
        debts, name = self.debts.get(who, []), self.state.people[who].name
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
        """Nothing that it uses is there for another row."""
        self.tied |= {(entry.id or 0, self.state.account.key) for entry in answer.entries}
        for who, amount in answer.shares if answer.way == "payment" else ():
            debts = sorted(self.debts.get(who, []), key=lambda debt: debt[0] != answer.charge)
            left = []
            for entry, owed in debts:
                part = min(owed, amount)
                amount -= part
                left += [(entry, owed - part)] * (owed > part)
            self.debts[who] = sorted(left, key=lambda debt: debt[0].date)
            if not left:
                del self.debts[who]
        if (person := person_meant(answer)) is not None and row.sort == "payment":
            self.payers.learn(row.who, person)
        return answer


def person_meant(answer: Answer) -> PersonId | None:
    """The one person whom an answer is about."""
    people = {who for who, _ in answer.shares} | {e.person for e in answer.entries if e.person}
    is_bought = any(entry.party for entry in answer.entries)
    return people.pop() if len(people) == 1 and not is_bought else None
