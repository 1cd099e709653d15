"""These rules offer a row as money that moved between accounts: a deposit, or a seller's payout."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import cached_property
from itertools import accumulate

from bunco_desk.domain.basics.money import Cents, format_amount
from bunco_desk.domain.basics.words import day_name
from bunco_desk.domain.bookkeeping.accounts import (
    BANK,
    CASH,
    CHECKS,
    account_of,
    balances,
    checks_waiting,
    legs,
)
from bunco_desk.domain.bookkeeping.payments import Payment, as_payments
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.reconciling.bank_words import DEPOSIT, own_words, words_of
from bunco_desk.domain.reconciling.fitting import APPS
from bunco_desk.domain.reconciling.groups import Group, days_apart
from bunco_desk.domain.reconciling.matching import WITHIN, Review
from bunco_desk.domain.reconciling.offers import Offer
from bunco_desk.domain.reconciling.statements import StatementRow
from bunco_desk.domain.reconciling.sums import some_add_up_to
from bunco_desk.domain.reconciling.verdicts import Answer

_MOST_KEPT = 0.15  # the share of a payout that a seller may keep


class TransferOffers:
    """This knows what each account holds, less what the answers so far have taken from it."""

    def __init__(self, review: Review) -> None:
        self._review = review
        self._state = review.state
        self._key = review.state.account.key
        self._by_account: dict[str, list[tuple[Entry, Cents]]] = {}

    @cached_property
    def _held(self) -> dict[str, Cents]:
        return balances(self._state.entries)

    @cached_property
    def waiting_checks(self) -> list[Payment]:
        return as_payments(checks_waiting(self._state.entries))

    @cached_property
    def _unshown_deposits(self) -> list[tuple[Cents, Group]]:
        """Return the books' deposits, and their parts, that no earlier statement has shown."""
        return [
            (amount, group)
            for amount, group in self._review.movements.in_account
            if amount > 0
            and group.is_transfer
            and account_of(group.entries[0]) in (CASH, CHECKS)
            and (group.entries[0].id, self._key) not in self._review.tied_before
        ]

    def _money(self, amount: Cents) -> str:
        return format_amount(abs(amount), self._state.currency)

    def _movements_of(self, account: str) -> list[tuple[Entry, Cents]]:
        if account not in self._by_account:
            self._by_account[account] = [
                (e, n) for e in self._state.entries for key, n in legs(e) if key == account
            ]
        return self._by_account[account]

    def _taken_from(self, account: str) -> list[tuple[date, Cents]]:
        """Return what the secretary's answers move out of another account, with the days."""
        taken = []
        for place, answer in self._review.transfers.items():
            row = self._review.rows[place]
            if (CASH if answer.account == CHECKS else answer.account) == account:
                checks = sum(line.amount for line in answer.entries)
                taken.append((row.day, row.amount + answer.fee - checks))
        return taken

    def transfer(self, row: StatementRow, other: str) -> Answer:
        way = "from" if row.amount > 0 else "to"
        return Answer("transfer", f"Moved {way} {self._state.accounts[other].name}", account=other)

    def of(self, row: StatementRow) -> Iterator[Offer]:
        is_unclear = row.sort == "other" and row.text and not row.is_electronic
        if row.amount > 0 and (row.sort == "deposit" or is_unclear):
            yield from self._parts_of_deposits(row)
            yield from self._deposits(row)
        elif row.sort in ("transfer", "deposit"):
            yield from self._moves(row)
        if row.amount > 0 and row.sort in ("other", "transfer") and own_words(row.text):
            yield from self._unnamed_payouts(row)

    def _unnamed_payouts(self, row: StatementRow) -> Iterator[Offer]:
        """Yield a transfer from each account that holds about this much: its seller may be new."""
        for key in self._state.accounts:
            if key in (self._key, BANK, CASH, CHECKS):
                continue
            held = self._held_on(key, row.day)
            if 0 <= held - row.amount <= _MOST_KEPT * held:
                yield Offer(self.transfer(row, key), False, is_long_shot=held != row.amount)

    def _held_on(self, account: str, day: date) -> Cents:
        """Return what another account held on a day, less what the answers have taken by then."""
        held = sum(n for entry, n in self._movements_of(account) if entry.date <= day)
        return held - sum(n for taken_on, n in self._taken_from(account) if taken_on <= day)

    def _deposits_about(self, row: StatementRow) -> Iterator[tuple[Cents, Group]]:
        return (
            found for found in self._unshown_deposits if days_apart(found[1], row.day) <= WITHIN
        )

    def _parts_of_deposits(self, row: StatementRow) -> Iterator[Offer]:
        """Yield a recorded deposit that has this row's check, which some banks show by itself."""
        for amount, group in self._deposits_about(row):
            transfer = group.entries[0]
            if len(group.entries) > 1 or amount <= row.amount or self._is_matched(transfer):
                continue
            lines = (e for e, _ in self._movements_of(CHECKS) if e.deposit == transfer.id)
            if row.amount in (check.total for check in as_payments(lines)):
                words = f"One of the checks that were deposited on {day_name(group.day)}"
                yield Offer(Answer("same", words, group.entries))

    def _is_matched(self, transfer: Entry) -> bool:
        is_answered = any(transfer in answer.entries for answer in self._review.answers.values())
        return (transfer.id, self._key) in self._review.tied and not is_answered

    def _deposits(self, row: StatementRow) -> Iterator[Offer]:
        """Yield a deposit of the waiting checks that fit, with the rest in cash."""
        waiting = [
            check
            for check in self.waiting_checks
            if check.date <= row.day and (check.id, self._key) not in self._review.tied
        ]
        checks = _checks_in(row.amount, waiting)
        cash = row.amount - sum(check.total for check in checks)
        in_the_box = self._held.get(CASH, 0) - sum(n for _, n in self._taken_from(CASH))
        if cash > in_the_box and (self._state.account.own or row.sort != "deposit"):
            return
        # A row in other words may be electronic, unless it is just what was waiting to go in.
        is_long_shot = row.sort != "deposit" and cash not in (0, in_the_box)
        if is_long_shot and DEPOSIT.isdisjoint(words_of(row.note)):
            return
        parts = []
        if checks:
            parts.append(f"{self._money(row.amount - cash)} in checks")
        if cash:
            parts.append(f"{self._money(cash)} in cash")
        lines = tuple(line for check in checks for line in check.lines)
        answer = Answer("transfer", f"A deposit of {' and '.join(parts)}", lines, account=CHECKS)
        others = [check.total for check in waiting if check not in checks]
        is_in_doubt = (
            row.sort != "deposit"
            or (cash and (cash > in_the_box or any(total <= cash for total in others)))
            or any(self._review.is_free(group) for _, group in self._deposits_about(row))
            or self._may_hold_a_bounced_check(row)
        )
        yield Offer(answer, not is_in_doubt, is_long_shot)

    def _may_hold_a_bounced_check(self, row: StatementRow) -> bool:
        """Return whether a check was recorded as bounced since then, but never as deposited."""
        return any(e.reverses and e.date >= row.day for e, _ in self._movements_of(CHECKS))

    def other_end(self, row: StatementRow) -> str | None:
        """Return the account that a transfer came from or went to, if anything says which."""
        others = [a for a in self._state.accounts.values() if a.key != self._key]
        if row.seller:
            named = (a.key for a in others if row.seller.casefold() in a.name.casefold())
            key = next(named, APPS.get(row.seller, "card"))
            return None if key == self._key else key
        if row.sort == "deposit":
            return CASH
        if not row.is_electronic:  # an app's transfers go to the bank
            return None if self._key == BANK else BANK
        words = set(words_of(row.note))
        named = (a.key for a in others if a.key != BANK and words.issuperset(words_of(a.name)))
        return next(named, None)

    def _moves(self, row: StatementRow) -> Iterator[Offer]:
        """Yield a plain transfer, after a seller's payout less its fees if the amount fits one."""
        other = self.other_end(row)
        if other is None:
            return
        source = other if row.amount > 0 else self._key
        if self._state.account.own and abs(row.amount) > self._held.get(source, 0):
            return
        if row.amount > 0 and row.seller and row.seller not in APPS:
            yield from self._less_fees(row, other)
        yield Offer(self.transfer(row, other))

    def _less_fees(self, row: StatementRow, seller: str) -> Iterator[Offer]:
        """Yield the payout as all that the seller held, less its fees, if nothing else explains it.

        What is left may as well be later sales, or a refund that was recorded with a later date.
        """
        movements = self._movements_of(seller)
        taken_on = [day for day, _ in self._taken_from(seller) if day <= row.day]
        held = self._held_on(seller, row.day)
        kept = held - row.amount
        if not 0 < kept <= _MOST_KEPT * held:
            return
        payouts = [e.date for e, n in movements if e.kind == "transfer" and e.date <= row.day]
        last_payout = max([date.min, *payouts, *taken_on])
        has_its_fees = any(
            e.kind == "fee" and last_payout < e.date <= row.day for e, _ in movements
        )
        payments = as_payments(e for e, _ in movements if e.kind != "transfer")
        sales = [p.total for p in payments if p.way > 0 and p.date <= row.day]
        later_refunds = [p.total for p in payments if p.way < 0 and p.date > row.day]
        if not has_its_fees and not some_add_up_to(kept, sales + later_refunds):
            words = (
                f"{row.seller}'s payout of {self._money(held)}, less {self._money(kept)} in fees"
            )
            yield Offer(Answer("transfer", words, account=seller, fee=kept))


def _checks_in(amount: Cents, waiting: Sequence[Payment]) -> Sequence[Payment]:
    """Return one check of that amount, or the oldest that make it, or all if they fit in it."""
    if equal := [check for check in waiting if check.total == amount]:
        return equal[:1]
    totals = list(accumulate(check.total for check in waiting))
    if amount in totals:
        return waiting[: totals.index(amount) + 1]
    return waiting if totals and totals[-1] < amount else ()
