"""These rules offer a row as a check that came back unpaid, or as the bank's fee for one."""

from collections.abc import Iterator
from functools import cached_property

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.words import day_name
from bunco_desk.domain.bookkeeping.accounts import CHECKS
from bunco_desk.domain.bookkeeping.movements import BOUNCE_FEE, REFUNDED, can_bounce
from bunco_desk.domain.bookkeeping.payments import Payment, as_payments
from bunco_desk.domain.reconciling.bank_words import RETURNED, words_of
from bunco_desk.domain.reconciling.fitting import may_take_back_a_deposit, shares_a_word
from bunco_desk.domain.reconciling.matching import A_CHECK_WITHIN, Review
from bunco_desk.domain.reconciling.offers import Offer
from bunco_desk.domain.reconciling.statements import StatementRow
from bunco_desk.domain.reconciling.verdicts import Answer

_COMES_BACK_WITHIN = 30  # days, after a check was received
_CHARGED_WITHIN = 3  # days of the check's return


class BounceOffers:
    """This knows the checks that the club has taken, and which of them have bounced."""

    def __init__(self, review: Review) -> None:
        self._review = review
        self._state = review.state
        self._key = review.state.account.key

    def _payer_of(self, check: Payment) -> str:
        return self._state.people[check.payer].name if check.payer else check.party

    def _described(self, check: Payment) -> str:
        whose = f"{self._payer_of(check)}'s check" if self._payer_of(check) else "The check"
        return " ".join(filter(None, (whose, check.reference, f"of {day_name(check.date)}")))

    @cached_property
    def _checks_by_total(self) -> dict[Cents, list[Payment]]:
        """Return the checks that have come to the club and have not bounced, newest first."""
        bounced = {entry.reverses for entry in self._state.entries if entry.what != REFUNDED}
        lines = (e for e in self._state.entries if e.method == "check" and can_bounce(e))
        checks: dict[Cents, list[Payment]] = {}
        for check in reversed(as_payments(lines)):
            is_whole = not any(line.id in bounced for line in check.lines)
            if is_whole and check.account in (CHECKS, self._key):
                checks.setdefault(check.total, []).append(check)
        return checks

    def of(self, row: StatementRow) -> Iterator[Offer]:
        """Yield the bounce of each check of this amount, also if the bank's words are unclear."""
        is_unclear = may_take_back_a_deposit(row) or (row.sort == "other" and not row.is_electronic)
        if not (row.sort == "returned" or is_unclear):
            return
        days = _COMES_BACK_WITHIN if is_unclear else A_CHECK_WITHIN
        checks = [
            check
            for check in self._checks_by_total.get(-row.amount, ())
            if 0 <= (row.day - check.date).days <= days and check.id not in self._review.bounced
        ]
        if row.method == "check":  # the club wrote it, unless it has the number of one of these
            checks = [check for check in checks if _has_number_of(row, check)]
        named = {who for found in self._review.names.found_in(row) for who in found.people}
        singled_out = [
            check
            for check in checks
            if check.payer in named or shares_a_word(row, check.party) or _has_number_of(row, check)
        ]
        is_clear = not is_unclear and len(singled_out or checks) == 1
        is_long_shot = is_unclear and not (singled_out or may_take_back_a_deposit(row))
        for check in [*singled_out, *checks]:
            answer = Answer("bounce", f"{self._described(check)} bounced", payment=check.id)
            yield Offer(answer, is_clear, is_long_shot)

    @cached_property
    def _checks_by_line(self) -> dict[int | None, Payment]:
        lines = (e for e in self._state.entries if e.method == "check" and can_bounce(e))
        return {line.id: check for check in as_payments(lines) for line in check.lines}

    @cached_property
    def _returned_rows(self) -> list[int]:
        return [place for place, row in enumerate(self._review.rows) if row.sort == "returned"]

    @cached_property
    def _charged_for(self) -> set[int]:
        """Return the checks whose bounce was recorded with a fee."""
        entries = self._state.entries
        fees = {(e.date, e.paid_by) for e in entries if (e.kind, e.what) == ("fee", BOUNCE_FEE)}
        bounces = (e for e in entries if e.reverses and (e.date, e.paid_by) in fees)
        return {
            self._checks_by_line[e.reverses].id
            for e in bounces
            if e.reverses in self._checks_by_line
        }

    def _check_returned_by(self, place: int) -> Payment | None:
        """Return the check that a returned row stands for, by its answer or its likely one."""
        verdict = self._review.verdicts[place]
        likely = (offer.answer for offer in self.of(verdict.row) if offer.is_good)
        answer = verdict.answer or next(likely, None)
        if answer is None:
            return None
        line = answer.entries[0].reverses if answer.entries else answer.payment
        return self._checks_by_line.get(line)

    def fees(self, row: StatementRow) -> Iterator[Offer]:
        """Yield a fee as that of a check which this statement shows coming back beside it."""
        if row.sort != "fee":
            return
        review = self._review
        says_returned = not RETURNED.isdisjoint(words_of(row.note))
        taken = self._charged_for | review.charged_for
        days = _CHARGED_WITHIN if says_returned else 0
        beside = (
            n for n in self._returned_rows if abs((review.rows[n].day - row.day).days) <= days
        )
        for place in sorted(beside, key=lambda n: (abs(review.rows[n].day - row.day), n)):
            check = self._check_returned_by(place)
            if check is None or check.id in taken:
                continue
            payer = self._payer_of(check)
            words = f"The fee for {payer}'s bounced check" if payer else "A bounced check's fee"
            yield Offer(Answer("bounce_fee", words, payment=check.id), says_returned)
            if payer:
                owed = Answer(
                    "bounce_fee",
                    f"{words}, which {payer} owes",
                    payment=check.id,
                    is_passed_on=True,
                )
                yield Offer(owed, is_good=False)


def _has_number_of(row: StatementRow, check: Payment) -> bool:
    return bool(row.reference) and row.reference == check.reference.lstrip("#0 ")
