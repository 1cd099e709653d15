"""The released functions on money and names that the app no longer uses still work."""

from dataclasses import replace

import pytest

from bunco_desk.domain.basics import names
from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.people import Person
from bunco_desk.domain.bookkeeping import books, movements
from bunco_desk.domain.fundraiser import fundraising
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.reporting import treasurer
from bunco_desk.services import editing
from bunco_desk.services.bookkeeping import money
from bunco_desk.services.bookkeeping.books import all_entries, treasurers_report
from bunco_desk.services.night import nights
from tests.services.bookkeeping.support import ANA, LATER, held, voids, won_by
from tests.support import DAY


def test_match_quality():
    typed = ("ana reyes", "ana", "rey", "eye", "ben")
    assert [names.match_quality(letters, "ana reyes") for letters in typed] == [4, 3, 2, 1, 0]


def test_what_is_held_by_method_online_and_in_the_cash_box():
    entries = [
        Entry("opening", DAY, 4000),
        Entry("income", DAY, 700, method="venmo"),
        Entry("expense", DAY, 300),
        Entry("deposit", DAY, 1000, method="zelle"),
        Entry("withdrawal", DAY, 200, method="venmo"),
        Entry("transfer", DAY, 50, method="other", account="cash", to_account="bank"),
    ]
    assert books.held_by_method(entries) == {"cash": 2850, "check": 50, "venmo": 500, "zelle": 1000}
    assert books.held_online(entries) == 1500
    box = movements.cash_box(entries)
    assert (box, box.over(2800, box.opening)) == (movements.CashBox(4000, -1150), -50)


def test_explain_debt_lists_what_is_left_once_the_oldest_is_paid():
    older, newer = Entry("dues", DAY, 500, ANA), Entry("dues", LATER, 300, ANA)
    entries = [older, newer, Entry("on_account", LATER, 500, ANA)]
    assert (books.explain_debt(entries, 300), books.explain_debt(entries, 0)) == ([newer], [])


def test_a_nights_stake_and_report(club):
    night = nights.night_of(club, won_by(club, ANA))
    assert movements.at_stake(night) == movements.Stake(2000, 1000, 1000, 0)
    assert treasurer.night_report(night, all_entries(club)) == treasurers_report(club, night)


def test_a_ticket_is_added_and_topped_up_and_no_payment_is_taken_back():
    night = fundraising.with_ticket(Night(DAY), Person(1, "Ana"), "ana#1", 2500, 1000, "cash", DAY)
    assert (night.pay_ins, night.payments, night.here) == ({1: 2500}, {1: 1000}, [])
    paid = [fundraising.topped_up(night, 1, n, "cash", DAY).payments[1] for n in (500, 1500, None)]
    assert paid == [1000, 1500, 2500]


def test_a_program_that_edits_a_nights_ledger_still_can_and_leaves_voids(club):
    night = editing.edit_night(
        club,
        won_by(club, ANA),
        "Mine",
        lambda night: night.without_entries(lambda entry: entry.kind == "prize_paid"),
    )
    assert [entry for entry in night.ledger if entry.kind == "prize_paid"] == []
    assert voids(club) == [("prize_paid", 1000)]


@pytest.mark.parametrize(
    ("entry", "balances"),
    [
        (Entry("income", DAY, 700, method="check", account="bank"), {"Venmo": 700}),
        (Entry("deposit", DAY, 700, method="check"), {"Cash box": -700, "Venmo": 700}),
        (Entry("withdrawal", DAY, 700, method="check"), {"Cash box": 700, "Venmo": -700}),
    ],
)
def test_amending_the_method_moves_the_money_to_its_usual_account(club, entry, balances):
    money.amend(club, replace(money.record(club, entry), method="venmo"))
    assert held(club) == balances


def test_amend_refuses_a_prize_that_its_night_paid(club):
    payout = nights.night_of(club, won_by(club, ANA)).ledger[-1]
    with pytest.raises(Refusal, match="follows from its night"):
        money.amend(club, replace(payout, date=LATER))
