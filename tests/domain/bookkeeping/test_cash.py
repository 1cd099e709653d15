"""Notes and coins, and the checks that make up a deposit."""

from dataclasses import replace
from datetime import timedelta

import pytest

from bunco_desk.domain.bookkeeping import accounts, cash, deposits
from bunco_desk.domain.model.ledger import Entry
from tests.support import DAY


def test_each_envelope_is_filled_exactly_with_the_fewest_notes():
    assert cash.bills_for([5650, 2175, 500]) == cash.Bills(
        ((2000, 3), (1000, 1), (500, 2), (100, 2)), 125
    )
    assert cash.bills_for([500]) == cash.Bills(((500, 1),), 0)


@pytest.mark.parametrize(
    ("due", "notes"), [(0, []), (1, [1000, 2000]), (1000, [2000, 5000]), (7500, [10000])]
)
def test_the_likely_notes_are_the_next_two_above_what_is_due(due, notes):
    assert cash.likely_notes(due) == notes


def test_a_count_adds_up_its_pieces_and_says_what_is_over():
    counted = cash.worth({2000: 2, 25: 3})
    assert (counted, cash.Count(DAY, counted, 4100).over) == (4075, -25)


def test_an_account_is_overdrawn_only_by_what_the_change_took_below_zero():
    change = {"cash": -500, "bank": -500, "venmo": -500, "card": 100, "other": -1, "paypal": -5}
    after = {"cash": -200, "bank": -900, "venmo": 0, "card": -50, "other": -1}
    assert accounts.overdrawn(change, after) == {"cash": 200, "bank": 500, "other": 1}


@pytest.mark.parametrize(
    ("amount", "ids"), [(1000, [2]), (3000, [2, 1]), (6000, [2, 1, 3]), (2000, [1]), (500, [])]
)
def test_an_amount_is_made_of_the_oldest_checks_or_else_of_the_only_one_like_it(amount, ids):
    checks = [
        Entry("income", DAY + timedelta(days), size, method="check", id=number)
        for number, (days, size) in enumerate(
            [(1, 2000), (0, 1000), (2, 3000), (3, 500), (4, 500)], 1
        )
    ]
    assert [line.id for line in deposits.checks_making_up(amount, checks)] == ids


def test_a_check_lies_where_it_was_taken():
    check = Entry("income", DAY, 500, method="check", id=1)
    moved = Entry("transfer", DAY, 500, account="checks", to_account="savings", id=2)
    banked = replace(check, deposit=2)
    assert accounts.lies_in(check, [check]) == "checks"
    assert accounts.lies_in(banked, [banked, moved]) == "savings"
    assert accounts.lies_in(check, [check, moved]) == "bank"  # an older file did not say where
    assert accounts.lies_in(replace(check, method="venmo"), []) == "venmo"


@pytest.mark.parametrize(("account", "waits"), [("checks", False), ("bank", True)])
def test_a_check_waits_unless_it_was_itself_handed_back(account, waits):
    check = Entry("income", DAY, 500, method="check", id=1)
    back = Entry("bounced_income", DAY, 500, account=account, reverses=1, id=2)
    assert (check in accounts.checks_left([check, back])) is waits
