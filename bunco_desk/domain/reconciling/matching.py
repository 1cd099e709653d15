"""A review compares a statement's rows with the books: what is there, and what is surely new."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from datetime import date

from bunco_desk.domain.basics.money import Cents, format_amount
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import day_name
from bunco_desk.domain.bookkeeping.movements import BOUNCE_FEE
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.reconciling.fitting import fit
from bunco_desk.domain.reconciling.groups import Group, Movements, days_apart
from bunco_desk.domain.reconciling.payers import Payers, payer_key
from bunco_desk.domain.reconciling.repeats import Repeats
from bunco_desk.domain.reconciling.row_names import RowNames
from bunco_desk.domain.reconciling.statements import Seen, StatementRow, holding_ties
from bunco_desk.domain.reconciling.verdicts import Answer, ClubState, Verdict, person_meant

# How many days apart a row and its movement may be.
WITHIN = 10
A_CHECK_WITHIN = 180  # if both have the check's number, or if it bounced
_AT_THE_DOOR = 3  # if the movement was ticked under another account


class Review:
    """A review gives a verdict on each row. `answers` are the secretary's, by the row's place.

    What is sure stays so, whatever she answers. Her answers are taken in turn, and each may make
    more rows sure, so a review that is answered row by row equals one that is given them all.
    """

    def __init__(
        self, rows: Sequence[StatementRow], state: ClubState, answers: Mapping[int, Answer]
    ) -> None:
        self.state = state
        payers = Payers(state.people.values(), state.remembered)
        ties = holding_ties(state.entries, state.ties)
        self.tied_before = {(tie.entry, tie.account) for tie in ties}
        self.movements = Movements(state, payers)
        self.names = RowNames(rows, payers, state.people)
        self.rows = _with_corrections([self.names.named(row) for row in rows])
        self.places = {row: n for both in (rows, self.rows) for n, row in enumerate(both)}
        self.repeats = Repeats(rows, self.rows, state, ties, self.movements, payers)
        # A row whose movement has since been deleted must be answered again, and is never new.
        self.reopened: dict[int, Seen] = {}
        self._closed = self._closed_rows()
        self._start(answers)

    def _closed_rows(self) -> dict[int, Verdict]:
        """Return verdicts on the rows that take no answer, and note those that are `reopened`."""
        verdicts = {}
        live = {entry.id for entry in self.state.entries}
        for place, row in enumerate(self.rows):
            seen = self.repeats.settled.get(place)
            if row.left_out:
                verdicts[place] = Verdict(row, "left_out", row.left_out)
            elif seen and seen.entry and seen.entry not in live:
                self.reopened[place] = seen
            elif seen and seen.dismissed:
                reason = "You said that it is not the club's."
                verdicts[place] = Verdict(row, "already", reason, was_dismissed=True)
            elif seen:
                verdicts[place] = Verdict(row, "already", "It was settled before.")
        return verdicts

    def _start(self, answers: Mapping[int, Answer]) -> None:
        state = self.state
        answers = {place: a for place, a in answers.items() if place not in self._closed}
        self.answers: dict[int, Answer] = {}
        self.transfers: dict[int, Answer] = {}  # those of the answers that move money
        self.bounced: set[int] = set()  # the payments that the answers bounce
        self.charged_for: set[int] = set()  # and those for which they record the bank's fee
        self._owed_again: Counter[PersonId] = Counter()  # for those bounces and fees
        self._returned_on: dict[Hashable, date] = {}  # the bank's day for each recorded bounce
        self.payers = Payers(state.people.values(), state.remembered)
        self.tied = set(self.tied_before)
        self.debts = {
            who: [(charge.entry, charge.left) for charge in settlement.unpaid]
            for who, settlement in state.settlements.items()
            if settlement.unpaid
        }
        self._spoken_for = {entry.id for answer in answers.values() for entry in answer.entries}
        self._unsure: defaultdict[Hashable, dict[int, None]] = defaultdict(dict)
        self.verdicts = [
            self._closed.get(place) or Verdict(row, "unsure") for place, row in enumerate(self.rows)
        ]
        self._judge(n for n in range(len(self.rows)) if n not in self._closed and n not in answers)
        for place, answer in answers.items():
            self._take_answer(place, answer)

    def answer(self, place: int, answer: Answer | None) -> None:
        """Take the secretary's answer for a row, or with `None` take it back."""
        if answer == self.answers.get(place):
            return
        if answer and self.verdicts[place].outcome == "unsure" and place not in self.answers:
            self._take_answer(place, answer)
        else:
            others = {other: given for other, given in self.answers.items() if other != place}
            self._start(others | ({place: answer} if answer else {}))

    def setting_aside(self, place: int) -> "Review":
        """Return a review in which whatever this row settles is free to be offered again."""
        if self.verdicts[place].answer is None:
            return self
        review = copy(self)
        review.answer(place, Answer("private"))
        return review

    def _take_answer(self, place: int, answer: Answer) -> None:
        row = self.rows[place]
        self.answers[place] = answer
        self.verdicts[place] = Verdict(row, "unsure", answer.words, answer, is_hers=True)
        self._take(answer)
        if answer.way == "transfer":
            self.transfers[place] = answer
        (self.bounced if answer.way == "bounce" else self.charged_for).add(answer.payment)
        people = {who for who, _ in answer.shares} | {e.paid_by for e in answer.entries}
        people.add(self._owe_again(row, answer))
        keys: list[Hashable] = [*people - {None}]
        for who in people & self.debts.keys():
            assert who is not None
            keys += ((who, n) for n in (self.owed(who), *(left for _, left in self.debts[who])))
        person = person_meant(answer)
        if person and self.names.may_be_remembered(row) and self.payers.learn(row.who, person):
            keys.append(payer_key(row.who))
        waiting = {place for key in keys for place in self._unsure.pop(key, ())}
        self._judge(place for place in waiting if self.verdicts[place].answer is None)

    def _judge(self, places: Iterable[int]) -> None:
        """Match these rows, then find the new payments among the rest, oldest first."""
        places = sorted(places, key=lambda place: (self.rows[place].day, place))
        clear = [n for n in places if not (self.rows[n].doubt or n in self.repeats.like)]
        self._match([n for n in clear if self.rows[n].sort != "fee"])
        self._match([n for n in clear if self.rows[n].sort == "fee"])  # each beside its bounce
        for place in places:
            if self.verdicts[place].answer is None:
                self.verdicts[place] = self._unmatched(place)
            if self.verdicts[place].answer is None:
                for key in self._what_it_waits_for(self.rows[place]):
                    self._unsure[key][place] = None

    def _what_it_waits_for(self, row: StatementRow) -> Iterator[Hashable]:
        """Yield what an answer must touch to make an unsure row sure: a name, a debt, a person."""
        if who := self.payers.sure(row.who):
            yield who, row.amount
            yield from self.others_in_note(row, who)
        elif row.who:
            yield payer_key(row.who)

    def owed(self, who: PersonId) -> Cents:
        return sum(left for _, left in self.debts.get(who, ()))

    def others_in_note(self, row: StatementRow, payer: PersonId | None) -> list[PersonId]:
        """Return those who owe, apart from the payer, and whom the row's note names."""
        named = self.payers.with_first_name_in(row.note)
        return sorted(who for who in named if who in self.debts and who != payer)

    def near(self, account: str, amount: Cents, day: date, days: int) -> Iterator[Group]:
        """Yield the groups of this amount and about this day that no statement here has shown."""
        return filter(self.is_free, self.movements.of_amount(account, amount, day, days))

    def is_free(self, group: Group) -> bool:
        return not any((e.id, self.state.account.key) in self.tied for e in group.entries)

    def may_be(self, row: StatementRow, group: Group) -> bool:
        """Return whether the row could be this group: nothing says that it is something else."""
        return fit(row, group, self.payers) == "yes"

    def candidates(self, row: StatementRow, days: int, account: str = "") -> Iterator[Group]:
        """Yield the free groups of the row's amount. A payer's row is spared everyone else's."""
        account = account or self.state.account.key
        if row.sort not in ("payment", "refund") or not row.who:
            yield from self.near(account, row.amount, row.day, days)
            return
        who = self.payers.sure(row.who)
        groups = {id(g): g for g in self.movements.of_nobody(account, row.amount, row.day, days)}
        for payer in (payer_key(row.who), *([who] if who else self.payers.called(row.who))):
            for group in self.movements.of_payer(account, payer, row.day, days):
                if group.amount_in(account) == row.amount:
                    groups[id(group)] = group
        yield from filter(self.is_free, groups.values())

    def _match(self, places: Sequence[int]) -> None:
        """Match rows to groups: named payers and checks first, then the closest in time."""
        equal_rows: defaultdict[StatementRow, list[int]] = defaultdict(list)
        for place in reversed(places):
            equal_rows[replace(self.rows[place], row=0, id="", note="")].append(place)
        pairs = [
            (rank, waiting[-1], waiting, group)
            for row, waiting in equal_rows.items()
            for rank, group in self._ranked_matches(row)
        ]
        for _, _, waiting, group in sorted(pairs, key=lambda pair: pair[:2]):
            if waiting and self.is_free(group):
                place = waiting.pop()
                answer = self._take(Answer("same", "The books have it.", group.entries))
                self.verdicts[place] = Verdict(self.rows[place], "matched", answer.words, answer)
                if group.is_bounce:
                    self._returned_on[_bounce_key(group)] = self.rows[place].day

    def _ranked_matches(self, row: StatementRow) -> Iterator[tuple[tuple[bool, int, int], Group]]:
        days = A_CHECK_WITHIN if row.reference or row.sort in ("returned", "fee") else WITHIN
        for account in self._accounts_of(row):
            for group in self.candidates(row, days, account):
                first = group.entries[0]
                apart = days_apart(group, row.day)
                if first.what == BOUNCE_FEE and (day := self._returned_on.get(_bounce_key(group))):
                    apart = abs((day - row.day).days)
                is_numbered = bool(row.reference and first.reference)
                may_be_late = is_numbered or group.is_bounce or first.what == BOUNCE_FEE
                is_open = not any(entry.id in self._spoken_for for entry in group.entries)
                if (apart <= WITHIN or may_be_late) and is_open and self.may_be(row, group):
                    is_named = is_numbered or (row.who and (group.people or first.party))
                    yield (not is_named, apart, len(group.entries)), group

    def _accounts_of(self, row: StatementRow) -> Iterator[str]:
        """Yield each account that the row's money may be in."""
        is_all_aside = row.aside == row.amount
        if not (is_all_aside and row.aside_in == "cash"):
            yield self.state.account.key
        if is_all_aside:
            yield row.aside_in

    def elsewhere(self, row: StatementRow, who: PersonId, days: int) -> list[Group]:
        """Return a person's movements of the row's amount that were entered as paid another way."""
        groups = [
            group
            for account in self.state.accounts
            for group in self.movements.of_payer(account, who, row.day, days)
            if group.payers == {who}
            and group.amount_in(account) == row.amount
            and self.is_free(group)
            and not any(e.deposit or (e.id, account) in self.tied for e in group.entries)
            and (account != self.state.account.key or fit(row, group, self.payers) == "maybe")
        ]
        return sorted(groups, key=lambda group: days_apart(group, row.day))

    def _unmatched(self, place: int) -> Verdict:
        """Judge a row that the books lack. It is new only if a known payer pays what is owed."""
        row = self.rows[place]
        who = self.payers.sure(row.who)
        if reason := self._why_unsure(place) or self._why_not_a_debt(row, who):
            return Verdict(row, "unsure", reason)
        assert who is not None
        words = f"{self.state.people[who].name} pays what is owed."
        answer = Answer(
            "payment", words, shares=((who, row.amount),), charge=self._charge(row, who)
        )
        return Verdict(row, "new", words, self._take(answer))

    def _why_unsure(self, place: int) -> str:
        row = self.rows[place]
        if place in self.reopened:
            return "Its line in the ledger was deleted."
        if row.doubt:
            return row.doubt
        if earlier := self.repeats.like.get(place):
            return f"An earlier download had one like it, on {day_name(earlier.day)}."
        if row.pending:
            return "It is still pending."
        if check := self.miswritten_check(row):
            amount = format_amount(-check.amount_in(self.state.account.key), self.state.currency)
            return f"The books have check {row.reference} for {amount}. Correct that in the ledger."
        if row.sort == "returned":
            return "A check came back unpaid, and the books do not have that."
        return "The books do not have it." if row.sort != "payment" or row.amount <= 0 else ""

    def miswritten_check(self, row: StatementRow) -> Group | None:
        """Return an unpaid check of the books' that has this row's number, and another amount."""
        if row.method != "check" or row.amount >= 0:
            return None
        checks = self.movements.written_checks(row.reference)
        others = (c for c in checks if c.amount_in(self.state.account.key) != row.amount)
        return next(filter(self.is_free, others), None)

    def _charge(self, row: StatementRow, who: PersonId) -> Entry | None:
        return next((e for e, left in self.debts.get(who, ()) if left == row.amount), None)

    def _why_not_a_debt(self, row: StatementRow, who: PersonId | None) -> str:
        if not row.who:
            return "It names nobody."
        if who is None:
            are_namesakes = len(self.payers.called(row.who)) > 1
            return (
                "Several people have that name."
                if are_namesakes
                else "The club does not know that name."
            )
        name = self.state.people[who].name
        charge = self._charge(row, who)
        if charge is None and self.owed(who) != row.amount:
            return f"{name} owes {'another amount' if who in self.debts else 'nothing'}."
        if self.others_in_note(row, who):
            return "Its note names someone else who owes."
        if self.elsewhere(row, who, _AT_THE_DOOR):
            return f"{name} was ticked as paid another way about then."
        since = (charge or self.debts[who][-1][0]).date
        if (since - row.day).days > WITHIN and any(
            self.may_be(row, group) for group in self.candidates(row, 3 * WITHIN)
        ):
            return f"The books have a payment like it from {name}."
        return ""

    def _take(self, answer: Answer) -> Answer:
        """Use up the movements and debts that an answer takes, so that no other row has them."""
        self.tied |= {(entry.id or 0, self.state.account.key) for entry in answer.entries}
        if answer.way == "payment":
            for who, amount in answer.shares:
                self._pay_off(who, amount, answer.charge)
        return answer

    def _owe_again(self, row: StatementRow, answer: Answer) -> PersonId | None:
        """Add the debt that a bounce or its passed-on fee makes, and return whose it is.

        A later row of the same statement may be what makes it good.
        """
        if answer.way != "bounce" and not answer.is_passed_on:
            return None
        lines = [entry for entry in self.state.entries if entry.payment_id == answer.payment]
        who = lines[0].paid_by if lines else None
        if who is None:
            return None
        amount = -row.amount if answer.is_passed_on else sum(e.amount for e in lines if e.person)
        settlement = self.state.settlements.get(who)
        credit = max(0, -settlement.owed) if settlement else 0
        left = min(amount, self._owed_again[who] + amount - credit)
        self._owed_again[who] += amount
        if left > 0:
            debt = Entry("dues" if answer.is_passed_on else "bounced", row.day, amount, who)
            self.debts[who] = [*self.debts.get(who, ()), (debt, left)]
        return who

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


def _bounce_key(group: Group) -> Hashable:
    """Return what a bounce and its fee have in common."""
    return group.day, group.entries[0].paid_by or group.party


def _with_corrections(rows: Sequence[StatementRow]) -> list[StatementRow]:
    """Put in doubt each row that corrects another, and each that is corrected."""
    corrected = {row.corrects for row in rows} - {""}
    in_doubt = []
    for row in rows:
        if row.corrects:
            row = replace(row, doubt="The bank corrects an earlier row. Check that in the ledger.")
        elif row.id in corrected:
            row = replace(row, doubt="The bank has corrected this row.")
        in_doubt.append(row)
    return in_doubt
