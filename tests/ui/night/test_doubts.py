"""A doubt about a result follows it to wherever money is paid, and can be acted on."""

import random

import pytest

from bunco_desk.domain.model.pot import Pot
from bunco_desk.domain.model.rules import Rules
from bunco_desk.services.bookkeeping import books
from bunco_desk.services.night import cards, prizes, tables
from bunco_desk.services.night.tables import Spot
from tests.support import bare_night, flipped, from_cards, played_through, start_night

DOUBT = "The totals come to 104 wins and 112 losses"


def with_totals(club, wins, rules=None, pot=None):
    night = start_night(club, len(wins), rules=rules, pot=pot).id
    cards.set_entry(club, night, "totals")
    totals = {(who, "wins"): number for who, number in enumerate(wins, 1)}
    cards.set_totals(club, night, totals | {(1, "buncos"): 2})
    return night


def test_totals_that_do_not_add_up_are_said_wherever_money_is_paid(she, club):
    night = with_totals(club, [12, 10, 10, *[8] * 9], Rules(sets=3, baby_points=0))
    prizes.set_handed_over(club, night, 1, False)
    assert DOUBT in she.start(club).reads()
    she.click("Nights")
    assert DOUBT in she.reads()
    she.click("Carry on")
    she.click("Prizes")
    assert DOUBT in she.reads()
    she.click("Finish the night")
    assert (DOUBT in she.reads(), she.night.finished) == (True, False)
    she.click("Finish the night")
    she.click("Nights")
    assert "Does not add up" in she.rows("Nights")[0][-1]
    for button in ("Money", "Who owes", "Hand over the prize"):
        she.click(button)
    assert DOUBT in she.reads()
    she.click("Hand it over")
    assert books.club_books(club).prizes_due == 0
    she.click("Standings")
    she.click("Awards")
    assert "The results of Sep 10, 2026 do not add up" in she.reads()


@pytest.mark.parametrize("has_baby_prize", [True, False])
def test_finishing_asks_for_babies_only_if_a_prize_needs_them(she, club, has_baby_prize):
    listed = tuple(p for p in Pot().prizes if has_baby_prize or p.basis != "babies")
    with_totals(club, [14, 13, 11, 10], pot=Pot(prizes=listed))
    she.start(club).click("Prizes")
    she.click("Finish the night")
    assert ("No baby totals yet" in she.reads()) == has_baby_prize != she.night.finished


def test_finishing_names_whoever_has_no_results_yet(she, club):
    with_totals(club, [14, 13, 11, None], Rules(baby_points=0))
    she.start(club).click("Prizes")
    she.click("Finish the night")
    assert "Results are still missing for Dev Rao" in she.reads()


def test_when_no_one_mark_mends_a_round_all_that_may_be_wrong_are_lit(she, club):
    written = from_cards(played_through(bare_night(12), random.Random(1)))
    losers = [player.person for player in written.players if player.card[13] == "L"]
    written = flipped(flipped(written, losers[0], 13), losers[1], 13)
    night = cards.set_entry(club, start_night(club).id, "cards").id
    for player in written.players:
        cards.mark_card(club, night, player.person, 0, player.card)
    assert "Set 3, 2s has 8 wins and 4 losses" in she.start(club).reads()
    lit = [n for n, row in enumerate(she.rows("Cards"), 1) if row[-1] == "!"]
    assert lit == [player.person for player in written.players if player.card[13] == "W"]
    for person in lit[:2]:
        she.click("Show the next one")
        assert (she.play.players.key, she.rows("Score card")[2][2]) == (person, "W ?")
    she.type("l")
    assert she.night.player(lit[1]).card[13] == "L"


@pytest.fixture
def strayed(she, club):
    """Round 1's result was corrected after round 2 had begun."""
    night = tables.shuffle(club, start_night(club, 8).id, 1).id
    for index, number, side in ((0, 0, 0), (0, 1, 0), (1, 0, 0), (0, 1, 1)):
        tables.record_winners(club, Spot(night, index, number), [side])
    assert she.start(club).play.strip.strays == {1}
    return night


def test_a_stray_round_is_accepted_for_good(she, club, strayed):
    assert "Round 1 sends" in she.reads()
    she.click("They did sit like this")
    she.press("Left")
    assert len(she.night.rounds[1][1].winners) == 2  # the keys are still the board's
    she.close()
    assert (she.start().play.strip.strays, "do not follow" in she.reads()) == (set(), False)
    she.press("Ctrl+Z", "Ctrl+Z")
    assert she.play.strip.strays == {1}


def test_a_stray_round_leads_to_the_result_behind_it(she, club, strayed):
    she.click("Check round 1")
    assert she.step.position == (0, 1)
    she.press("Left")
    assert she.play.strip.strays == set()


def test_a_stray_round_with_no_results_is_seated_anew(she, club, strayed):
    she.press("Up", "Del")
    she.click("Seat them by the rotation")
    assert (len(she.night.rounds), she.play.strip.strays) == (1, set())
