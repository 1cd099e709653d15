"""Sales says what each ware counts as, and shows a 50/50 that was recorded."""

import pytest

from bunco_desk.domain.fundraiser.wares import usual_category
from tests.ui.fitting import assert_fits
from tests.ui.night.test_fundraiser import with_tickets


@pytest.mark.parametrize("name", ["Raffle tickets", "50/50 strips", "Basket draw", "One chance"])
def test_a_chance_in_a_draw_counts_as_raffle(name):
    assert usual_category(name) == "Raffle"


@pytest.mark.parametrize("name", ["Mulligans", "Drink tickets", "Drawstring bags", ""])
def test_anything_else_counts_as_sales(name):
    assert usual_category(name) == "Sales"


def test_a_new_wares_category_follows_its_name_until_one_is_chosen(she, club):
    with_tickets(she, club, [], "Sales")
    for name in ("Mulligans", "Raffle tickets"):
        she.click("Add something to sell")
        she.type(f"{name}\t5\n")
    she.click("Add something to sell")
    she.choose("Counts as", "Food")
    she.fill("Name", "Raffle night pies\t5\n")
    assert [ware.category for ware in she.night.event.wares] == ["Sales", "Raffle", "Food"]


def test_changing_a_category_says_that_the_earlier_sales_move_too(she, club):
    with_tickets(she, club, [], "Sales")
    she.click("Add something to sell")
    she.type("Mulligans\t5\n")
    she.click("Mulligans: 1 for $5")
    assert "1 sold for $5 · counts as Sales" in she.reads()
    she.click("Mulligans: Change")
    assert "moves" not in she.reads()
    she.choose("Counts as", "Other")
    assert "The $5 taken so far moves from Sales to Other too." in she.reads()
    she.click("Done")
    assert [(e.category, e.amount) for e in she.night.ledger if e.item] == [("Other", 500)]


def test_a_recorded_fifty_fifty_is_shown_and_a_second_is_warned_of(she, club):
    with_tickets(she, club, [], "Sales")
    she.click("Record a 50/50")
    she.type("120.01\t<b>Vi</b>\n")
    assert "$120.01 taken · $60 to <b>Vi</b> · $60.01 stays" in she.reads()
    assert_fits(she)
    she.click("Another 50/50")
    assert "This night already has a 50/50: $120.01 taken" in she.reads()
    she.click("Cancel")
    she.press("Ctrl+Z")
    assert "taken" not in she.reads()


def test_a_fifty_fifty_that_was_rung_up_as_a_ware_is_warned_of(she, club):
    with_tickets(she, club, [], "Sales")
    she.click("Add something to sell")
    she.type("50/50 strips\t5\n")
    she.click("50/50 strips: 1 for $5")
    she.click("Record a 50/50")
    assert "Sales already has $5 for a 50/50, which this would count again." in she.reads()
