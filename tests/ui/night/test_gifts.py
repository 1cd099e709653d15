"""In a club whose host buys the gifts, one step hands over the pot or repays the host."""

from dataclasses import replace
from datetime import timedelta

import pytest

from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.pot import Pot, Prize
from bunco_desk.services.bookkeeping import books, money
from bunco_desk.services.night import nights
from bunco_desk.services.reporting import reports
from tests.support import DAY, start_night
from tests.ui.fitting import assert_fits
from tests.ui.night.test_prizes_fit import open_prizes, type_in

CLEO = 3
GIFTS = Pot(prizes=(Prize("Wins", "wins", gift="Candle"), Prize("Buncos", "buncos", gift="Mug")))
BOUGHT = Entry("bought", DAY, 1700, CLEO, "Gifts")


@pytest.fixture
def finished(she, club):
    """Four have paid $5 each at Cleo's, and the night is finished in the window."""

    def finish(pot=GIFTS, bought=None):
        night = start_night(club, 4, pot=pot, host=CLEO).id
        type_in(club, night, wins=[14, 13, 11, 10], buncos=[0, 1], babies=[1])
        if bought:
            money.record(club, replace(BOUGHT, night=night if bought == "for the night" else None))
        open_prizes(she, club, night)
        she.click("Finish the night")
        assert she.night.finished

    return finish


def held_kitty_and_owed(she):
    after = books.club_books(she.club)
    return after.held, after.kitty, after.owed


def test_the_pot_is_handed_to_the_host_and_the_books_show_it(she, finished):
    finished()
    assert "Cleo Marsh\n$20\nThe pot, for the gifts" in she.reads()
    assert "$20 for the gifts = $20 pot" in she.reads()
    assert_fits(she)
    she.click("Hand it over…")
    she.press("Return")
    assert held_kitty_and_owed(she) == (0, 0, {})
    assert "Paid for gifts" in she.reads() and "The pot, for" not in she.reads()
    spent = she.night.ledger[-1]
    assert (spent.kind, spent.date, spent.person, spent.category) == (
        "expense",
        DAY,
        CLEO,
        "Prizes",
    )
    assert "Gifts" in str(reports.report_on(she.club, she.night))
    she.press("Ctrl+Z")
    assert held_kitty_and_owed(she) == (2000, 2000, {})


def test_what_the_gifts_did_not_cost_stays_in_the_kitty(she, finished):
    finished()
    she.click("Hand it over…")
    she.type("16.50\n")
    assert held_kitty_and_owed(she) == (350, 350, {})
    assert "$16.50 for the gifts + $3.50 left for the kitty = $20 pot" in she.reads()


def test_gifts_that_the_host_bought_are_repaid_and_count_once(she, finished):
    finished(bought="for the night")
    assert held_kitty_and_owed(she) == (2000, 300, {CLEO: -1700})
    she.click("Pay it back…")
    she.press("Return")
    assert held_kitty_and_owed(she) == (300, 300, {})
    assert "Bought the gifts" not in she.reads() and "The pot, for" not in she.reads()


def test_gifts_that_are_already_owed_for_elsewhere_are_asked_about(she, finished):
    finished(bought="with no night")
    she.click("Hand it over…")
    she.press("Return")
    assert "already owes Cleo Marsh $17 for gifts" in she.reads()
    assert books.club_books(she.club).held == 2000


@pytest.mark.parametrize(
    "pot",
    [
        Pot(),
        Pot(prizes=(Prize("Wins", "wins", amount=1000), GIFTS.prizes[1])),
        replace(GIFTS, pay_in=0),
    ],
    ids=["cash", "cash and one gift", "no pay-in"],
)
def test_other_clubs_see_nothing_of_it(she, finished, pot):
    finished(pot)
    assert "gifts" not in she.reads()


def test_a_host_who_is_owed_for_two_nights_gifts_is_repaid_once_for_both(she, finished):
    finished(bought="for the night")
    later = nights.create_night(she.club, DAY + timedelta(days=28), CLEO, pot=GIFTS)
    money.record(she.club, replace(BOUGHT, date=later.date, night=later.id))
    money.record(she.club, Entry("income", DAY, 2000, what="Bake sale"))
    she.window.shell.desk.refresh()
    she.settle()
    assert "$34\nBought the gifts, with $17 for other gifts" in she.reads()
    she.click("Pay it back…")
    she.press("Return")
    assert (books.club_books(she.club).owed, "Bought the gifts" in she.reads()) == ({}, False)
    assert "expense" not in {entry.kind for entry in books.all_entries(she.club)}


def test_the_gift_money_moves_with_a_date_that_was_mistyped(she, finished):
    finished()
    she.click("Hand it over…")
    she.press("Return")
    day = DAY - timedelta(days=365)
    nights.describe_night(she.club, she.night.id, day, CLEO, "")
    assert {entry.date for entry in books.all_entries(she.club)} == {day}
