"""Both jobs of the Prizes step fit a small laptop, and grow on a large screen."""

from dataclasses import replace

import pytest
from PySide6.QtWidgets import QCheckBox, QLabel

from bunco_desk.domain.model.pot import ROUND_MONEY, Pot
from bunco_desk.domain.model.presets import FUNDRAISER
from bunco_desk.services.club import members
from bunco_desk.services.night import cards, door, prizes
from bunco_desk.ui.places import NIGHT, NightPlace
from tests.support import start_fundraiser, start_night
from tests.ui.fitting import assert_fits, misfits

# Every counted prize is a tie, and ten of the twelve win something.
WINS = [16, 16, 16, 13, 12, 12, 12, 12, 11, 8, 8, 8]
BUNCOS = [3, 0, 0, 3, 3, 1, 0, 0, 0, 0, 0, 0]
BABIES = [5, 1, 2, 0, 1, 0, 5, 5, 2, 1, 0, 3]


def type_in(club, night, **figures):
    totals = {
        (person, name): number
        for name, numbers in figures.items()
        for person, number in enumerate(numbers, 1)
    }
    cards.set_entry(club, night, "totals")
    cards.set_totals(club, night, totals)


def open_prizes(she, club, night):
    she.start(club).window.shell.desk.go(NIGHT, NightPlace(night, "Prizes"))
    she.settle()


def envelopes_in_view(she):
    ticks = she.step.findChildren(QCheckBox)
    return [
        tick.accessibleDescription()
        for tick in ticks
        if tick.isVisible() and tick.accessibleName() == "Handed over"
    ]


@pytest.fixture
def tied(she, club):
    night = start_night(club, pot=Pot(1000, split_unit=ROUND_MONEY)).id
    type_in(club, night, wins=WINS, buncos=BUNCOS, babies=BABIES)
    door.mark_paid(club, night, 2, paid=False)
    members.edit_person(club, replace(members.person_of(club, 4), name="Marge Thibodeaux-Rao"))
    open_prizes(she, club, night)


def with_a_message(she):
    she.window.shell.desk.say("The recap is copied. Paste it into the group chat or an email.")
    she.settle()
    return she


def test_ties_and_ten_envelopes_fit_a_small_laptop_with_a_message(she, tied):
    she.click("Finish the night")
    assert "Say who won Traveler first" in she.reads()
    assert_fits(she)
    she.click("Ana Reyes")
    assert_fits(with_a_message(she))
    she.click("Envelopes")
    assert len(envelopes_in_view(she)) == 10
    assert_fits(with_a_message(she))
    she.click("Finish the night")
    assert "Well played" in she.reads() and len(envelopes_in_view(she)) == 10
    assert_fits(she)
    she.click("Who won")
    assert len(she.rows("Tonight's tally")) == 12 and not envelopes_in_view(she)
    assert_fits(with_a_message(she))


def test_ties_that_all_await_a_roll_off_fit_too(she, club):
    night = start_night(club, pot=Pot(ties="roll_off")).id
    type_in(club, night, wins=WINS, buncos=BUNCOS, babies=BABIES)
    open_prizes(she, club, night)
    assert she.reads().count("Who won the roll-off?") == 4
    assert_fits(with_a_message(she))


def test_on_a_large_screen_the_amounts_are_larger(she, tied):
    def amount_size():
        labels = she.step.envelopes.findChildren(QLabel)
        shown = next(x for x in labels if x.isVisible() and x.property("kind") == "figure")
        return shown.font().pixelSize()

    she.click("Envelopes")
    assert_fits(she)
    small = amount_size()
    assert_fits(she, (1920, 1080))
    assert small >= 26 and amount_size() > 1.5 * small
    she.click("Who won")
    assert_fits(she, (1920, 1080))
    assert she.step.who_won.cards.scale > 1
    assert_fits(she)


def test_with_400_players_every_envelope_can_be_reached_by_keys(she, club):
    night = start_night(club, 400, pot=Pot(prizes=Pot().prizes[:1])).id
    type_in(club, night, wins=[14] * 40 + [12] * 320 + [10] * 40, buncos=[1])
    open_prizes(she, club, night)
    assert misfits(she.window) == ["Tonight's tally scrolls down"]
    she.click("Envelopes")
    assert len(envelopes_in_view(she)) == 40
    she.press(*["Tab"] * 79, "Space")
    tick = she.window.focusWidget()
    assert (tick.accessibleDescription(), tick.isChecked()) == ("Player 40", False)
    assert tick.visibleRegion().boundingRect() == tick.rect()
    assert she.night.pot.prizes[0].held_for == (40,)


def test_a_fundraisers_gifts_are_named_and_have_nothing_to_tick(she, club):
    night = start_fundraiser(club, ["Ana Reyes", "Ben Okafor", "Cleo Marsh", "Dev Rao"])
    for person in range(1, 5):
        door.check_in(club, night, person)
    type_in(club, night, wins=[12, 10, 8, 6], buncos=[0, 2], babies=[0, 0, 1])
    prizes.finish_night(club, night)
    open_prizes(she, club, night)
    assert f"Most Wins: {FUNDRAISER.pot.prizes[0].gift}" in she.reads()
    assert not envelopes_in_view(she) and "for the gifts" not in she.reads()
    assert_fits(she)
