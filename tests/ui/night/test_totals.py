"""Losses that fill themselves in follow the night's rounds, and the grid keeps still."""

from dataclasses import replace

import pytest

from bunco_desk.domain.model.rules import Rules
from bunco_desk.domain.scorecards.card_check import miscounts
from bunco_desk.services.night import cards, door, nights
from tests.support import start_night
from tests.ui.fitting import assert_fits
from tests.ui.night.test_prizes_fit import type_in

WINS = [9, 8, 7, 7, 6, 6, 6, 6, 5, 5, 4, 3]
LOSSES = [12 - wins for wins in WINS]
FOR_ONE_SET = [max(0, 6 - wins) for wins in WINS]


def typed(club, sets=2, **figures):
    night = start_night(club, rules=Rules(sets=sets)).id
    type_in(club, night, wins=WINS, **figures)
    return nights.night_of(club, night)


def losses_of(night):
    return [player.losses for player in night.players]


def test_losses_follow_the_number_of_sets_unless_they_were_typed(club):
    night = typed(club, sets=1)
    cards.set_totals(club, night.id, {(12, "losses"): 2})
    for sets, losses in ((2, LOSSES), (1, FOR_ONE_SET)):
        night = nights.set_night_terms(club, night.id, replace(night.rules, sets=sets), night.pot)
        assert losses_of(night) == [*losses[:11], 2]


def test_losses_follow_a_late_arrival_and_an_early_leaving(club):
    night = typed(club).id
    door.leave(club, night, 12, 8)
    assert losses_of(door.arrive(club, night, 11, 2)) == [*LOSSES[:10], 6, 5]


def test_typing_the_same_wins_again_mends_losses_that_were_for_fewer_sets(club):
    night = typed(club, losses=[*FOR_ONE_SET[:11], 7]).id
    type_in(club, night, wins=WINS)
    assert losses_of(nights.night_of(club, night)) == [*LOSSES[:11], 7]


@pytest.mark.parametrize("mended", [0, 6, 11])
def test_losses_that_are_too_few_are_blamed_until_the_last_is_mended(club, mended):
    (finding,) = miscounts(typed(club, losses=[*LOSSES[:mended], *FOR_ONE_SET[mended:]]))
    assert "too few losses for 12 rounds" in finding.what
    assert finding.people == tuple(range(mended + 1, 13))
    assert finding.prizes == (("Most Losses",) if mended else ())


def test_a_few_missed_rounds_are_believed(club):
    assert miscounts(typed(club, losses=[*LOSSES[:11], 6])) == []


@pytest.mark.parametrize("step", ["Play", "Prizes"])
def test_no_row_moves_when_the_warning_comes(she, club, step):
    typed(club)
    she.start(club).click(step)
    grid = she.find("Tonight's tally")

    def places():
        return [grid.mapToGlobal(grid.visualRect(grid.rows.index(n, 1)).center()) for n in (0, 11)]

    before = places()
    she.click_at(grid.viewport(), grid.visualRect(grid.rows.index(11, 2)).center())
    she.type("0\n")
    assert "too few losses" in she.reads()
    assert places() == before
    assert_fits(she)
