"""These rules suggest what an unsure row of a statement may be, the likeliest first."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from bunco_desk.domain.basics.money import Cents, format_amount
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import day_name, listed
from bunco_desk.domain.bookkeeping.accounts import (
    BANK,
    CASH,
    CHECKS,
    balances,
    checks_waiting,
    legs,
)
from bunco_desk.domain.bookkeeping.payments import as_payments
from bunco_desk.domain.model.ledger import METHODS
from bunco_desk.domain.reconciling.matching import NOT_THE_CLUBS, WITHIN, Answer, Group, Review
from bunco_desk.domain.reconciling.statements import StatementRow

_LATE = 60  # days
_MOST_KEPT = 0.15  # the share of a payout that a seller may keep
_FAR_AHEAD = 4  # times what the payer owes, or last owed
_APPS = {"Venmo": "venmo", "PayPal": "paypal", "Cash App": "cashapp"}


class Guesses:
    """This offers the secretary answers for the rows that a review is unsure of."""

    def __init__(self, review: Review) -> None:
        self._review = review
        self._state = review.state
        self._key = review.state.account.key

    @cached_property
    def _held(self) -> dict[str, Cents]:
        return balances(self._state.entries)

    @cached_property
    def _prizes(self) -> Counter[tuple[PersonId, int]]:
        """Return what each winner has yet to be handed, by night."""
        due: Counter[tuple[PersonId, int]] = Counter()
        for entry in self._state.entries:
            if entry.kind in ("award", "prize_paid") and entry.person and entry.night:
                due[entry.person, entry.night] += (
                    entry.amount if entry.kind == "award" else -entry.amount
                )
        return +due

    def _money(self, amount: Cents) -> str:
        return format_amount(abs(amount), self._state.currency)

    def _name(self, who: PersonId) -> str:
        return self._state.people[who].name

    def of(self, row: StatementRow) -> list[Answer]:
        """Return the answers for a row, the likeliest first. “Not the club's” is always one."""
        likely = [*self._in_the_books(row), *self._transfers(row), *self._of_a_person(row)]
        if row.amount > 0:
            plain = Answer("income", "Other income")
        elif row.sort == "fee":
            plain = Answer("fee", "A fee")
        else:
            plain = Answer("expense", "Spent for the club")
        rest = [NOT_THE_CLUBS, plain] if self._state.account.own else [plain, NOT_THE_CLUBS]
        who = self._review.payers.sure(row.who)
        if who and row.amount < 0:
            rest.append(self.paid_back(row, who))
        if row.sort == "transfer" and not likely:
            rest.append(self.transfer(row, self._other_end(row)))
        return list({answer.words: answer for answer in (*likely, *rest)}.values())

    def _described(self, group: Group) -> str:
        names = listed(map(self._name, group.payers or group.people))
        whose = names or group.entries[0].what or "the movement"
        return f"{whose}, {day_name(group.day)}"

    def _in_the_books(self, row: StatementRow) -> Iterator[Answer]:
        """Yield matches that are too far apart in time to be sure, or under a similar name."""
        review = self._review
        groups = review.near(self._key, row.amount, row.day, _LATE)
        for group in sorted(groups, key=lambda group: abs(group.day - row.day))[:8]:
            is_close = abs((group.day - row.day).days) <= WITHIN
            is_family = (
                is_close
                and not review.payers.sure(row.who)
                and review.payers.likely(row.who, group.payers)
            )
            is_payers = review.may_be(row, group) and (is_close or group.people or not row.who)
            if is_payers or is_family:
                yield Answer(
                    "same", f"Already in the books: {self._described(group)}", group.entries
                )

    def of_that_amount(self, row: StatementRow, days: int) -> list[Answer]:
        """Return any movement of the row's amount: this account's first, and the closest first."""
        matches = [
            (abs(group.day - row.day), account, group)
            for account in self._state.accounts.values()
            for group in self._review.near(account.key, row.amount, row.day, days)
            if account.key == self._key
            or not any(
                len(legs(e)) > 1 or e.deposit or (e.id, account.key) in self._review.tied
                for e in group.entries
            )
        ]
        return [
            Answer(
                "same" if account.key == self._key else "moved",
                f"{self._described(group)}, {account.name}",
                group.entries,
            )
            for _, account, group in sorted(
                matches, key=lambda match: (match[1].key != self._key, match[0])
            )
        ]

    def _other_end(self, row: StatementRow) -> str:
        """Return the account that a transfer most likely came from or went to."""
        named = (
            account.key
            for account in self._state.accounts.values()
            if row.seller.casefold() in account.name.casefold()
        )
        key = next(named, _APPS.get(row.seller, "card")) if row.seller else BANK
        return CASH if key == self._key else key

    def transfer(self, row: StatementRow, other: str) -> Answer:
        way = "from" if row.amount > 0 else "to"
        return Answer("transfer", f"Moved {way} {self._state.accounts[other].name}", account=other)

    def _transfers(self, row: StatementRow) -> Iterator[Answer]:
        if row.sort == "deposit" and row.amount > 0:
            yield from self._deposits(row)
        elif row.sort in ("transfer", "deposit"):
            yield from self._moves(row)

    def _deposits(self, row: StatementRow) -> Iterator[Answer]:
        """Yield a deposit of one waiting check of that amount, or of all that fit, and cash."""
        waiting = [
            check
            for check in as_payments(checks_waiting(self._state.entries))
            if check.date <= row.day and (check.id, self._key) not in self._review.tied
        ]
        checks = [check for check in waiting if check.total == row.amount][:1]
        if not checks and sum(check.total for check in waiting) <= row.amount:
            checks = waiting
        cash = row.amount - sum(check.total for check in checks)
        parts = []
        if checks:
            parts.append(f"{self._money(row.amount - cash)} in checks")
        if cash:
            parts.append(f"{self._money(cash)} in cash")
        if cash <= self._held.get(CASH, 0) or not self._state.account.own:
            words = f"A deposit of {' and '.join(parts)}"
            lines = tuple(line for check in checks for line in check.lines)
            yield Answer("transfer", words, lines, account=CHECKS)

    def _moves(self, row: StatementRow) -> Iterator[Answer]:
        """Yield a plain transfer, after a seller's payout less its fees if the amount fits one."""
        other = self._other_end(row)
        source = other if row.amount > 0 else self._key
        if self._state.account.own and abs(row.amount) > self._held.get(source, 0):
            return
        moved = self.transfer(row, other)
        by_then = balances(e for e in self._state.entries if e.date <= row.day).get(other, 0)
        kept = by_then - row.amount
        if row.seller and row.seller not in _APPS and 0 < kept <= _MOST_KEPT * by_then:
            words = (
                f"{row.seller}'s payout of {self._money(by_then)}, less {self._money(kept)} in fees"
            )
            yield Answer("transfer", words, account=other, fee=kept)
        yield moved

    def paid_back(self, row: StatementRow, who: PersonId) -> Answer:
        return Answer("refund", f"Paid back to {self._name(who)}", shares=((who, -row.amount),))

    def payment(self, row: StatementRow, who: PersonId) -> Answer:
        left = self._review.owed(who) - row.amount
        words = f"{self._name(who)}'s payment"
        if left > 0:
            words += f", {self._money(left)} still to pay"
        elif left < 0:
            words += f", {self._money(left)} ahead"
        return Answer("payment", words, shares=((who, row.amount),))

    def shared(self, row: StatementRow, people: list[PersonId]) -> Answer:
        """Share one payment, paying each person up in turn. Anything over is the first's credit."""
        left = row.amount
        shares = {}
        for who in people:
            shares[who] = min(left, self._review.owed(who))
            left -= shares[who]
        shares[people[0]] += left
        parts = [(who, amount) for who, amount in shares.items() if amount]
        words = listed((f"{self._name(who)} {self._money(n)}" for who, n in parts), most=8)
        return Answer("payment", f"For {words}", shares=tuple(parts))

    def _of_a_person(self, row: StatementRow) -> Iterator[Answer]:
        review = self._review
        if row.sort not in ("payment", "refund"):
            return
        sure = review.payers.sure(row.who)
        owing = (
            who
            for who in review.debts
            if row.amount in (review.owed(who), *(n for _, n in review.debts[who]))
        )
        payers = [sure] if sure else review.payers.likely(row.who, owing)[:3]
        for who in payers:
            for group in review.elsewhere(row, who, WITHIN)[:2]:
                how = METHODS[group.entries[0].method]
                words = f"The one entered as {how}: {self._described(group)}"
                yield Answer("moved", words, group.entries)
            if row.amount < 0:
                yield from self._sent(row, who)
                continue
            partner = self._state.people[who].couple_with
            others = review.payers.in_note(row.note, review.debts.keys() - {who})
            others = others or ([partner] if partner in review.debts and partner else [])
            if others and row.amount >= review.owed(who) + min(map(review.owed, others)):
                yield self.shared(row, [who, *others])
            elif len(others) == 1 and row.amount == review.owed(others[0]):
                yield self.shared(row, others)
            is_odd = row.amount > _FAR_AHEAD * max(review.owed(who), self._last_charge(who))
            if is_odd and self._state.account.own:  # more likely the payer's share of a dinner
                yield NOT_THE_CLUBS
            yield self.payment(row, who)

    def _last_charge(self, who: PersonId) -> Cents:
        settlement = self._state.settlements.get(who)
        return settlement.charges[-1].entry.amount if settlement and settlement.charges else 0

    def _sent(self, row: StatementRow, who: PersonId) -> Iterator[Answer]:
        """Yield what money that was sent to a person may be: a prize, or paying back."""
        for (winner, night), due in self._prizes.items():
            if (winner, due) == (who, -row.amount):
                yield Answer(
                    "prize", f"{self._name(who)}'s prize", shares=((who, due),), night=night
                )
        settlement = self._state.settlements.get(who)
        if row.sort == "refund" or (settlement and settlement.owed <= row.amount):
            yield self.paid_back(row, who)
