"""These rules suggest what an unsure row of a statement may be.

One key accepts a suggestion, so a wrong one is a fault. The offers for a row come in order, and
the first decides: if anything casts doubt on it, there is no likely answer.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from bunco_desk.domain.basics.money import Cents, format_amount
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import day_name, listed
from bunco_desk.domain.bookkeeping.accounts import CASH, legs
from bunco_desk.domain.bookkeeping.categories import kind_words
from bunco_desk.domain.model.ledger import KINDS, METHODS
from bunco_desk.domain.reconciling.bank_words import own_words
from bunco_desk.domain.reconciling.bounce_offers import BounceOffers
from bunco_desk.domain.reconciling.fitting import fit, shares_a_word
from bunco_desk.domain.reconciling.groups import Group, days_apart
from bunco_desk.domain.reconciling.matching import A_CHECK_WITHIN, WITHIN, Review
from bunco_desk.domain.reconciling.offers import Offer
from bunco_desk.domain.reconciling.payers import payer_key
from bunco_desk.domain.reconciling.statements import StatementRow, method_when_moved
from bunco_desk.domain.reconciling.transfer_offers import TransferOffers
from bunco_desk.domain.reconciling.verdicts import NOT_THE_CLUBS, Answer, Verdict

_LATE = 60  # days
_FAR_AHEAD = 4  # times what the payer owes, or last owed
_MOST_OFFERED = 8  # of each kind


def _has_more_in_common(row: StatementRow, group: Group) -> bool:
    """Return whether more than its amount says that a row may be this group."""
    first = group.entries[0]
    if group.is_bounce or shares_a_word(row, group.party):
        return True
    if row.amount < 0 and first.method == "check":
        return True  # `fit` has ruled out the rows that cannot be a check
    is_a_nameless_payment = row.sort == "payment" and not own_words(row.who)
    is_of_a_person = bool(group.payers) and first.kind != "fee"
    return days_apart(group, row.day) <= WITHIN and (is_a_nameless_payment or not is_of_a_person)


def _new_method_words(row: StatementRow, group: Group) -> str:
    """Say so if moving the group to the row's account would change how it was paid."""
    entered = group.entries[0].method
    method = method_when_moved(row, entered)
    return "" if method == entered else f" ({METHODS[entered]} becomes {METHODS[method]})"


class Guesses:
    """This offers the secretary answers for the rows that a review is unsure of."""

    def __init__(self, review: Review) -> None:
        self._review = review
        self._state = review.state
        self._key = review.state.account.key
        self._transfers = TransferOffers(review)
        self._bounces = BounceOffers(review)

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

    @cached_property
    def _zelles_in(self) -> set[tuple[tuple[str, ...], Cents]]:
        return {
            (payer_key(row.who), row.amount) for row in self._review.rows if row.method == "zelle"
        }

    def _money(self, amount: Cents) -> str:
        return format_amount(abs(amount), self._state.currency)

    def _name(self, who: PersonId) -> str:
        return self._state.people[who].name

    def likely(self, row: StatementRow) -> Answer | None:
        """Return the answer that one key may accept, if there is a good one."""
        first = next(self._offers(row))
        return first.answer if first.is_good else None

    def why_unsure(self, verdict: Verdict) -> str:
        """Return the verdict's reason, and say so if the books have something that it may be."""
        for offer in () if self.likely(verdict.row) else self._offers(verdict.row):
            if offer.answer.way in ("same", "moved"):
                return f"The books have something of this amount. {offer.answer.words}."
        return verdict.reason

    def passing_on(self, row: StatementRow) -> Answer | None:
        """Return the answer that charges a bounced check's fee to its payer, if the row is one."""
        return next((o.answer for o in self._bounces.fees(row) if o.answer.is_passed_on), None)

    def of(self, row: StatementRow) -> list[Answer]:
        """Return the answers for a row, the likeliest first. “Not the club's” is always one."""
        return list({offer.answer.words: offer.answer for offer in self._offers(row)}.values())

    def _offers(self, row: StatementRow) -> Iterator[Offer]:
        place = self._review.places.get(row)
        row = self._review.names.named(row) if place is None else self._review.rows[place]
        earlier = None if place is None else self._review.repeats.like.get(place)
        again = None
        if row.corrects:
            yield Offer(Answer("again", "Only a correction: nothing to record"), is_good=False)
        if earlier and earlier.is_closest:
            words = f"The same one that the bank showed on {day_name(earlier.day)}"
            again = (
                NOT_THE_CLUBS if earlier.seen.dismissed else Answer("again", words, earlier.entries)
            )
            if earlier.is_missing:
                yield Offer(again)
        yield from self._in_the_books(row)
        if again:
            yield Offer(again, is_good=False)
        for offer in self._not_in_the_books(row):
            yield Offer(offer.answer, offer.is_good and not row.doubt)

    def _not_in_the_books(self, row: StatementRow) -> Iterator[Offer]:
        long_shots: list[Answer] = []
        for offer in self._possible(row):
            if offer.is_long_shot:
                long_shots.append(offer.answer)
            else:
                yield Offer(offer.answer, offer.is_good and not long_shots)
        yield from (Offer(answer, is_good=False) for answer in long_shots)
        yield Offer(NOT_THE_CLUBS, is_good=False)
        who = self._review.payers.sure(row.who)
        if who and row.amount < 0:
            yield Offer(self.paid_back(row, who), is_good=False)
        if row.sort == "transfer":
            other = self._transfers.other_end(row) or CASH
            yield Offer(self.transfer(row, other), is_good=False)

    def _possible(self, row: StatementRow) -> Iterator[Offer]:
        yield from self._of_a_person(row)
        yield from self._rivals(row)
        yield from self._bounces.of(row)
        yield from self._bounces.fees(row)
        yield from self._transfers.of(row)
        if self._state.account.own:
            yield Offer(NOT_THE_CLUBS)
        yield self._plain(row)

    def _plain(self, row: StatementRow) -> Offer:
        """Offer the row as income, a fee or spending, which a transfer or a debt paid is not."""
        review = self._review
        # A stranger's Zelle may be a gift, someone's debt, or a slip that is then sent back.
        is_a_persons = (payer_key(row.who), abs(row.amount)) in self._zelles_in
        is_good = row.sort not in ("transfer", "deposit", "returned") and not is_a_persons
        if row.amount > 0:
            may_be_a_debt = (row.sort == "payment" or own_words(row.text)) and any(
                self._owes_that(who, row.amount) for who in review.debts
            )
            return Offer(Answer("income", "Other income"), is_good and not may_be_a_debt)
        if row.sort == "fee":
            return Offer(Answer("fee", "A fee"))
        is_to_a_member = review.payers.sure(row.who) is not None
        is_good = is_good and not (is_to_a_member or review.miswritten_check(row))
        return Offer(Answer("expense", "Spent for the club"), is_good)

    def _owes_that(self, who: PersonId, amount: Cents) -> bool:
        debts = self._review.debts.get(who, ())
        return any(left == amount for _, left in debts) or self._review.owed(who) == amount

    def _described(self, group: Group) -> str:
        first = group.entries[0]
        names = listed(map(self._name, sorted(group.payers or group.people)))
        whose = names or group.party or first.what or kind_words(first)
        if group.is_bounce or first.kind == "fee":
            whose = f"{'Fee' if first.kind == 'fee' else KINDS[first.kind].label}, {whose}"
        return f"{whose}, {day_name(group.day)}"

    def _same(self, group: Group) -> Answer:
        return Answer("same", f"Already in the books: {self._described(group)}", group.entries)

    def _closest(self, row: StatementRow, groups: Iterator[Group]) -> list[Group]:
        return sorted(groups, key=lambda group: days_apart(group, row.day))

    def _in_the_books(self, row: StatementRow) -> Iterator[Offer]:
        """Yield matches that are too far apart in time to be sure, or under a similar name."""
        review = self._review
        days = A_CHECK_WITHIN if row.method == "check" else _LATE
        groups = self._closest(row, review.candidates(row, days))
        for group in [group for group in groups if review.may_be(row, group)][:_MOST_OFFERED]:
            is_named = bool(row.who and group.people) or shares_a_word(row, group.party)
            is_a_late_check = row.method == "check" and group.day <= row.day
            if days_apart(group, row.day) <= WITHIN or is_named or is_a_late_check:
                yield Offer(self._same(group))
        if row.sort == "payment" and not review.payers.sure(row.who):
            family = [
                group
                for who in self._hinted_at(row)[:_MOST_OFFERED]
                for group in review.movements.of_payer(self._key, who, row.day, WITHIN)
                if group.amount_in(self._key) == row.amount and review.is_free(group)
            ]
            is_one_person = len({min(group.payers, default=0) for group in family}) == 1
            yield from (
                Offer(self._same(g), is_one_person) for g in self._closest(row, iter(family))
            )

    def _rivals(self, row: StatementRow) -> Iterator[Offer]:
        """Yield what else the books have of this amount, which the row may repeat if it is new."""
        review = self._review
        is_own = self._state.account.own
        if not (is_own or review.payers.sure(row.who)):
            groups = review.near(self._key, row.amount, row.day, _LATE)
            rivals = (group for group in groups if fit(row, group, review.payers) != "no")
            for group in islice(rivals, _MOST_OFFERED):
                yield Offer(self._same(group), False, not _has_more_in_common(row, group))
        if is_own or row.sort in ("deposit", "transfer"):
            return
        for account in self._state.accounts.values():
            others = review.movements.of_amount(account.key, row.amount, row.day, WITHIN)
            for group in others if account.key != self._key else ():
                is_of_a_kind = group.is_bounce or not (group.people or row.sort == "returned")
                if is_of_a_kind and self._may_be_moved(group, account.key):
                    words = f"The one entered under {account.name}: {self._described(group)}"
                    words += _new_method_words(row, group)
                    is_close = group.is_bounce or shares_a_word(row, group.party)
                    yield Offer(Answer("moved", words, group.entries), False, not is_close)

    def _may_be_moved(self, group: Group, account: str) -> bool:
        return self._review.is_free(group) and not any(
            len(legs(e)) > 1 or e.deposit or (e.id, account) in self._review.tied
            for e in group.entries
        )

    def of_that_amount(self, row: StatementRow, days: int) -> list[Answer]:
        """Return any movement of the row's amount: this account's first, and the closest first."""
        matches = [
            (days_apart(group, row.day), account, group)
            for account in self._state.accounts.values()
            for group in self._review.near(account.key, row.amount, row.day, days)
            if account.key == self._key or self._may_be_moved(group, account.key)
        ]
        return [
            Answer(
                "same" if account.key == self._key else "moved",
                f"{self._described(group)}, {account.name}"
                + ("" if account.key == self._key else _new_method_words(row, group)),
                group.entries,
            )
            for _, account, group in sorted(
                matches, key=lambda match: (match[1].key != self._key, match[0])
            )
        ]

    def transfer(self, row: StatementRow, other: str) -> Answer:
        return self._transfers.transfer(row, other)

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

    def _hinted_at(self, row: StatementRow) -> list[PersonId]:
        """Return whom a row may be from or for, though it does not surely name them."""
        review = self._review
        in_words = (*review.names.found_in(row), *review.payers.found_in(row.note))
        named = {who for found in in_words for who in found.people} | review.payers.called(row.who)
        return sorted(named or review.payers.resembling(row.who))

    def _of_a_person(self, row: StatementRow) -> Iterator[Offer]:
        review = self._review
        if row.sort not in ("payment", "refund") and not (row.text and row.amount > 0):
            # The name may be a cardholder's, so only just what is due to that person is offered.
            for who in {min(found.people) for found in review.names.found_in(row)}:
                yield from (Offer(answer, is_good=False) for answer in self._sent(row, who))
            return
        if sure := review.payers.sure(row.who):
            yield from self._of_the_payer(row, sure)
            return
        namesakes = review.payers.called(row.who)
        hinted = [
            who
            for who in self._hinted_at(row)
            if who in namesakes or self._owes_that(who, row.amount)
        ]
        for who in hinted[:3]:
            offers = self._of_the_payer(row, who)
            yield from (Offer(o.answer, o.is_good and len(hinted) == 1) for o in offers)

    def _of_the_payer(self, row: StatementRow, who: PersonId) -> Iterator[Offer]:
        review = self._review
        for group in review.elsewhere(row, who, WITHIN)[:2]:
            how = METHODS[group.entries[0].method]
            words = f"The one entered as {how}: {self._described(group)}"
            yield Offer(Answer("moved", words, group.entries))
        if row.amount < 0:
            yield from map(Offer, self._sent(row, who))
            return
        owed = review.owed(who)
        partner = self._state.people[who].couple_with
        others = review.others_in_note(row, who)
        if not others and row.amount > owed and (guests := self._unpaid_guests(who)):
            is_exact = row.amount == owed + sum(map(review.owed, guests))
            yield Offer(self.shared(row, [who, *guests]), is_exact)
        others = others or ([partner] if partner in review.debts and partner else [])
        if others and row.amount >= owed + min(map(review.owed, others)):
            yield Offer(self.shared(row, [who, *others]))
        elif len(others) == 1 and row.amount == review.owed(others[0]):
            yield Offer(self.shared(row, others))
        is_odd = row.amount > _FAR_AHEAD * max(owed, self._last_charge(who))
        if is_odd and self._state.account.own:  # more likely the payer's share of a dinner
            yield Offer(NOT_THE_CLUBS)
        # Money ahead may be what the books have already, under another amount or split in two.
        ticked = review.movements.of_payer(self._key, who, row.day, WITHIN)
        may_repeat = row.amount > owed and any(map(review.is_free, ticked))
        # Among the secretary's own money, a friend who owes nothing may be paying for anything.
        may_be_private = (
            self._state.account.own and not owed and row.amount % (self._last_charge(who) or 1) > 0
        )
        yield Offer(self.payment(row, who), not (is_odd or may_repeat or may_be_private))

    def _unpaid_guests(self, buyer: PersonId) -> list[PersonId]:
        """Return those who still owe for a ticket that this person took for them."""
        guests = (
            guest
            for night, guest in self._state.guests.get(buyer, ())
            for charge, _ in self._review.debts.get(guest, ())
            if (charge.kind, charge.night) == ("pay_in", night)
        )
        return list(dict.fromkeys(guests))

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
