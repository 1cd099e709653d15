"""The New night form drops nothing that was chosen in it."""

from datetime import date

import pytest

from bunco_desk.services.club import members
from bunco_desk.services.night import nights
from tests.support import NAMES

ANA, BEN = 1, 2


@pytest.fixture
def form(she, club):
    """The form is open, in a club that has tonight planned at Ana's."""
    members.add_people(club, NAMES[:4])
    nights.create_night(club, date.today(), ANA)
    she.start(club).click("Nights")
    she.click("New night")


def charge_ten(she):
    she.click("Change")
    she.click("Prizes")
    she.fill("Pay-in", "10\t")
    she.click("Use these rules")


def test_a_planned_night_just_opens_if_nothing_else_was_chosen(she, form):
    she.click("Start the night")
    assert (she.night.id, she.night.host) == (1, ANA)


def test_a_planned_night_takes_the_chosen_host_and_rules_after_a_question(she, form):
    she.choose("Host", "Ben")
    charge_ten(she)
    she.click("Start the night")
    assert "Ben Okafor would host it, in place of Ana Reyes." in she.reads()
    assert nights.night_of(she.club, 1).pot.pay_in == 500
    she.click("Change that night")
    assert (she.night.id, she.night.host, she.night.pot.pay_in) == (1, BEN, 1000)
    she.press("Ctrl+Z")
    night = nights.night_of(she.club, 1)
    assert (night.host, night.pot.pay_in) == (ANA, 500)


def test_a_fundraiser_is_not_taken_for_that_days_club_night_and_keeps_its_rules(she, form):
    charge_ten(she)
    she.click("This is a fundraiser")
    she.click("Start the night")
    assert "Give this one a title of its own" in she.reads()
    she.fill("Title", "Gala\n")
    assert (she.night.kind, she.night.pot.pay_in) == ("fundraiser", 1000)
