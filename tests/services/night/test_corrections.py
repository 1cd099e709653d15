from dataclasses import replace
from datetime import date

import pytest

from bunco_desk.domain.awarding.prizes import outcomes
from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.game.tally import tally
from bunco_desk.domain.model.pot import Pot, Prize
from bunco_desk.services.bookkeeping import books
from bunco_desk.services.club import clubs, members
from bunco_desk.services.night import cards, door, nights, prizes, tables
from bunco_desk.services.season import seasons
from tests.support import DAY, contents, start_night

POT = Pot(unwon="carry", prizes=(Prize("Buncos", "buncos", amount=1000),))


def night_won_by(club, person, day=DAY):
    night = start_night(club, 4, day, pot=POT)
    cards.set_totals(club, night.id, {(person or 1, "buncos"): 2 if person else 0})
    return prizes.finish_night(club, night.id).id


def test_a_correction_lets_the_prize_stand_until_it_is_settled(club):
    night = night_won_by(club, 1)
    before = books.club_books(club)
    corrected = cards.set_totals(club, night, {(2, "buncos"): 3})
    assert corrected.finished
    assert (outcomes(corrected)[0].due, outcomes(corrected)[0].award) == (
        ((2, 1000),),
        ((1, 1000),),
    )
    assert books.club_books(club) == before
    prizes.settle(club, night, [0])
    assert books.club_books(club) == replace(before, owed={1: 1000}, prizes_due=1000)
    prizes.set_handed_over(club, night, 2, True)
    assert books.club_books(club) == replace(before, owed={1: 1000}, held=before.held - 1000)


def test_a_correction_that_is_corrected_back_leaves_no_trace(club):
    night = night_won_by(club, 1)
    before = contents(club)
    cards.set_totals(club, night, {(2, "buncos"): 3})
    cards.set_totals(club, night, {(2, "buncos"): None})
    assert contents(club) == before


def test_the_kitty_bears_a_carry_that_is_taken_back_after_it_was_paid(club):
    first = night_won_by(club, None)
    assert books.club_books(club).carried == 1000
    second = night_won_by(club, 2, date(2026, 10, 8))
    assert outcomes(nights.night_of(club, second))[0].award == ((2, 2000),)
    before = books.club_books(club)
    cards.set_totals(club, first, {(3, "buncos"): 1})
    assert books.club_books(club) == before
    prizes.settle(club, first, [0])
    assert books.club_books(club) == replace(before, kitty=before.kitty - 1000, prizes_due=1000)


def test_a_carry_waits_for_a_later_night_and_not_an_earlier_one(club):
    night_won_by(club, None)
    night_won_by(club, 1, date(2026, 1, 8))
    assert books.club_books(club).carried == 1000


def test_paid_differently_in_a_finished_night_corrects_the_record_of_cash(club):
    night = night_won_by(club, 1)
    prizes.pay_differently(club, night, 0, ((1, 500), (2, 400)))
    after = books.club_books(club)
    assert (after.held, after.kitty, after.owed, after.prizes_due) == (1100, 1100, {}, 0)


def test_reopening_and_finishing_again_pays_nobody_twice(club):
    night = night_won_by(club, 1)
    before = books.club_books(club)
    prizes.reopen_night(club, night)
    assert books.club_books(club) == replace(before, kitty=0, unfinished=1000)
    prizes.finish_night(club, night)
    assert books.club_books(club) == before


def test_redating_moves_a_night_to_its_new_season_and_deleting_takes_its_money(club):
    night = night_won_by(club, 1)
    moved = nights.describe_night(club, night, date(2025, 12, 31), None, "")
    assert seasons.find_season(club).name == "2025"
    assert {entry.date for entry in moved.ledger} == {moved.date}
    nights.delete_night(club, night)
    assert books.club_books(club).held == 0


def test_changing_the_clubs_rules_never_alters_a_night(club):
    night = start_night(club, 4)
    clubs.set_club_terms(club, replace(night.rules, sets=2), Pot(pay_in=700))
    assert nights.night_of(club, night.id) == night
    assert nights.create_night(club, date(2026, 10, 8)).rules.sets == 2


def test_someone_with_results_cannot_be_checked_out_or_deleted(club):
    night = start_night(club, 4)
    tables.record_winners(club, tables.Spot(night.id, 0, 0), [0])
    with pytest.raises(Refusal, match="Left early"):
        door.check_out(club, night.id, 1)
    with pytest.raises(Refusal, match="Archive"):
        members.delete_person(club, 1)


def test_the_traveler_can_go_to_someone_whose_bunco_was_missed(club):
    night = start_night(club, 4)
    tables.add_mark(club, tables.Spot(night.id, 0, 0), 1, "buncos")
    night = prizes.give_traveler(club, night.id, 3, 2)
    assert (outcomes(night)[3].winners, tally(night)[2].buncos) == ((2,), 1)
