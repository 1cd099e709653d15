"""The laws of docs/money.md, each checked against the model after every act.

Law 2 has acts of its own, which do a thing and its opposite. Law 3 is in `acts/importing.py`.
"""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from bunco_desk.domain.bookkeeping.books import books as full_books
from bunco_desk.domain.bookkeeping.payments import as_payments, heading
from bunco_desk.domain.model.ledger import KINDS, NIGHT_CHARGES
from bunco_desk.domain.model.seasons import ALL_TIME
from bunco_desk.services.bookkeeping import accounts, books, deposits, ledger
from bunco_desk.services.night import door, nights
from bunco_desk.services.reporting import checking, reports
from tests.services.bookkeeping.laws.model import PAY_IN, PERSONAL

LAWS = []


def law(function):
    LAWS.append(function)
    return function


@dataclass
class View:
    """What the app says at one moment, read once for all the laws."""

    club: object

    def __post_init__(self):
        self.headings = {night.id: night for night in nights.all_nights(self.club)}
        self.nights = [nights.night_of(self.club, night) for night in self.headings]
        self.lines = ledger.all_lines(self.club)
        self.entries = books.all_entries(self.club)
        self.settlements = books.settlements(self.club)
        self.books = books.club_books(self.club)

    @cached_property
    def payments(self):
        return [payment for payment in as_payments(self.entries) if payment.way]

    def in_ledger_of(self, night):
        lines = ledger.narrowed(self.lines, ledger.LedgerFilter(night=night))
        return [line for line in lines if not line.entry.void]


@law
def each_account_holds_what_was_handed_over(view, world, before):
    """Law 1."""
    held = {account.key: n for account, n in accounts.account_balances(view.club).items() if n}
    assert held == world.accounts()
    for night in view.nights:
        assert accounts.cash_in_box(view.club, night) == held.get("cash", 0)


@law
def a_payment_is_one_thing(view, world, before):
    """The books have each real payment once, with its payer and lines. The model learns its id."""

    def stored(payment):
        assert len(set(map(heading, payment.lines))) == 1
        is_personal = any(KINDS[line.kind].is_personal for line in payment.lines)
        amounts = sorted(payment.way * line.amount for line in payment.lines)
        return payment.payer if is_personal else None, payment.account, *amounts

    def real(payment):
        is_personal = any((x.reverses or x).why in PERSONAL for x in payment.lines)
        amounts = sorted(line.amount for line in payment.lines)
        return payment.payer if is_personal else None, payment.account, *amounts

    assert Counter(map(stored, view.payments)) == Counter(map(real, world.payments))
    left = list(view.payments)
    for payment in sorted(world.payments, key=lambda payment: payment.lines[0].id is None):
        alike = [other for other in left if stored(other) == real(payment)]
        same = max(alike, key=lambda other: payment.lines[0].id in [e.id for e in other.lines])
        left.remove(same)
        payment.id, payment.day, entries = same.id, same.date, list(same.lines)
        for line in payment.lines:
            fitting = (entry for entry in entries if entry.amount == abs(line.amount))
            entry = max(fitting, key=lambda e: (e.id == line.id, e.person == line.person))
            line.id = entry.id
            entries.remove(entry)


@law
def everyone_owes_and_is_owed_what_is_real(view, world, before):
    """Law 4, and more: each balance is exact, and is explained."""
    real = {person: world.owes(person) for person in world.people}
    assert {person: books.balance_of(view.club, person) for person in world.people} == real
    assert set(view.books.owed) <= set(world.people)
    for person, settlement in view.settlements.items():
        assert settlement.owed == view.books.owed.get(person, 0)
        assert not any(part.entry.kind == "forgiven" for part in settlement.credits)
        if person in real:
            assert sum(x.amount for x in books.explain_balance(view.club, person)) == real[person]


@law
def a_charge_is_paid_by_its_own_money_and_then_by_credit(view, world, before):
    """Credit is left beside a debt only if it came after a past night that was entered late."""
    for charge in (charge for charge in world.charges if charge.kind == "pay_in"):
        person, night = charge.debtor, view.headings[charge.night]
        settlement = view.settlements[person]
        stored = settlement.of_night(night.id)
        assert stored.entry.amount == charge.amount
        assert stored.left <= world.debts(person).get(charge, 0) - world.forgiven[person, charge]

        def is_spared(entry, stored=stored, night=night):
            return entry.date > night.date and (entry.follows or entry.id) < stored.entry.id

        if stored.left:
            assert all(is_spared(part.entry) for part in settlement.credits)
        if not charge.uses_later_credit:
            spent = (p.entry for p in stored.parts if not p.is_named and p.entry.is_movement)
            assert not any(map(is_spared, spent))


@law
def the_door_says_what_the_books_say(view, world, before):
    """The door's quick answer is the one that `settle` gives from the whole ledger."""
    for night in (night for night in view.nights if not night.cancelled):
        tiles = door.accounts(view.club, night)
        for player in night.coming:
            tile, settlement = tiles.of(player.person), view.settlements[player.person]
            charge = settlement.of_night(night.id)
            assert (tile.unpaid, tile.paid) == (charge.left, charge.paid)
            assert tile.unpaid + max(0, tile.before) - tile.credit == settlement.owed
            assert tile.received == charge.received


@law
def checks_to_deposit_holds_the_checks_that_wait(view, world, before):
    """Law 5."""
    waiting = deposits.waiting_checks(view.club)
    assert {check.id for check in waiting} == {check.id for check, _ in world.checks_waiting()}
    assert sum(check.total for check in waiting) == world.accounts().get("checks", 0)


@law
def a_nights_ledger_has_its_money(view, world, before):
    """Law 6."""
    for night in view.nights:
        lines = view.in_ledger_of(night.id)
        shown = {line.entry.payment_id for line in lines}
        for payment, line in world.good_lines():
            charge = world.charge_of(line)
            if charge and charge.night == night.id and world.shares(charge)[payment.payer]:
                assert payment.id in shown or world.paid_for(charge, payment.payer) > line.amount
        if night.kind == "fundraiser" and is_wound_up(world, night):
            assert sum(line.amount for line in lines) == 0


def is_wound_up(world, night):
    """Whether everyone is square, by money alone, and the cause has had all that was raised."""
    if night.is_open or world.takings(night.id) or any(map(world.owes, world.people)):
        return False
    elsewhere = (x for _, x in world.good_lines() if x.why == PAY_IN and x.night != night.id)
    is_alone = all(charge.night == night.id for charge in world.charges) and not any(elsewhere)
    is_alone &= all(one.night == night.id for one in world.purchases)
    return is_alone and not world.forgiven and world.prize_nights() <= {night.id}


@law
def nothing_is_erased_without_a_void(view, world, before):
    """Laws 7 and 8. Only a plain, unconfirmed tick at an unfinished night can be."""

    def version(entry):
        facts = entry.amount, entry.date, entry.method, entry.category if is_final(entry) else ""
        return entry.replaced_by or entry.id, *facts

    def is_final(entry):
        night = before.headings.get(entry.night)
        return night and (night.finished or night.reopened)

    kept = {version(line.entry) for line in view.lines}
    kept_ids = {facts[0] for facts in kept}
    for line in before.lines:
        entry = line.entry
        is_a_slip = entry.is_plain_tick and not (line.confirmed or is_final(entry) or entry.void)
        if entry.is_movement and not is_a_slip:
            assert entry.id in kept_ids or entry.void
            assert version(entry)[:4] in {facts[:4] for facts in kept}
            assert version(entry) in kept or entry.night not in view.headings or entry.void
        if entry.kind in NIGHT_CHARGES and is_final(entry) and entry.night in view.headings:
            assert version(entry)[:2] in {facts[:2] for facts in kept}


@law
def the_books_add_up(view, world, before):
    """The summed books are the full ones, and the reports agree with them and with the model."""
    assert view.books == full_books(view.entries, view.headings)
    period = reports.figures_of_period(view.club, ALL_TIME)
    assert period.opening + period.result == period.closing == sum(world.accounts().values())
    over = [night for night in view.nights if night.kind == "fundraiser" and not night.is_open]
    assert view.books.due_to_causes == sum(world.takings(night.id) for night in over)


@law
def check_finds_nothing(view, world, before):
    """Law 9. The totals that these acts type are no real game's, so cards are left out."""
    checkup = checking.check_club(view.club)
    found = [one.message for one in (*checkup.problems, *checkup.hints)]
    assert [text for text in found if not re.search("add up|^The totals come to", text)] == []
