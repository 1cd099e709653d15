"""A float comes out of the bank and goes back, and is never income, spending or a debt."""

from datetime import date

import pytest

from bunco_desk.domain.bookkeeping.accounts import balances
from bunco_desk.domain.fundraiser.fundraising import progress
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.services.bookkeeping import books, money
from bunco_desk.services.reporting import counting
from bunco_desk.ui.money.cash_count import CashCount
from tests.support import DAY
from tests.ui.night.test_fundraiser import with_tickets


@pytest.fixture
def gala(she, club):
    money.record(club, Entry("opening", DAY, 500_00, method="other", account="bank"))
    with_tickets(she, club, ["Ana Reyes"], "Money")


def accounts(she):
    return balances(books.all_entries(she.club))


def count_the_box(she, cash):
    CashCount(she.window, she.step.desk, she.night)
    she.settle()
    she.type(cash)


def take_a_float(she):
    she.click("Record")
    she.menu("Take a float from the bank")
    she.type("100\n")


def test_a_float_is_taken_before_the_night_and_put_back_after_it(she, gala):
    take_a_float(she)
    assert accounts(she) == {"bank": 400_00, "cash": 120_00}
    assert progress(she.night).raised == 20_00
    she.click("Record")
    she.menu("Put the $100 float back")
    she.press("Return")
    assert accounts(she) == {"bank": 500_00, "cash": 20_00}
    assert counting.float_in_box(she.club) == 0


def test_the_count_takes_a_float_from_the_bank_and_offers_to_put_it_back(she, gala):
    count_the_box(she, "120")
    she.fill("The float", "100")
    she.choose("It came from", "It was taken out of the bank")
    assert "Right to the cent." in she.reads()
    she.click("Keep the count")
    assert accounts(she) == {"bank": 400_00, "cash": 120_00}
    she.click("Put the float back in the bank")
    she.press("Return")
    assert accounts(she) == {"bank": 500_00, "cash": 20_00}


def test_the_count_knows_the_float_and_asks_before_it_records_it_twice(she, gala):
    take_a_float(she)
    count_the_box(she, "120")
    assert she.find("The float").cents() == 100_00
    she.choose("It came from", "It was taken out of the bank")
    she.click("Record the difference")
    assert "The books already have a $100 float from the bank." in she.reads()
    assert accounts(she) == {"bank": 400_00, "cash": 120_00}


def test_a_float_that_was_deposited_with_the_takings_is_back(club):
    money.record(club, counting.float_from_bank(100_00, DAY))
    money.record(club, Entry("income", DAY, 300_00))
    money.deposit(club, 350_00, [], date.today())
    assert counting.float_in_box(club) == 0
