"""The envelopes: the cash that they take, and who is named for a prize."""

from dataclasses import replace
from random import Random

import pytest

from bunco_desk.domain.awarding.prizes import outcomes
from bunco_desk.domain.bookkeeping.cash import bills_for
from bunco_desk.domain.game import play
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.pot import Pot, Prize
from bunco_desk.services.bookkeeping import books, money
from bunco_desk.services.editing import revise_night
from bunco_desk.services.night import cards, door, envelopes, nights, prizes
from tests.services.bookkeeping.support import (
    ANA,
    BEN,
    CLEO,
    DEV,
    LATER,
    held,
    payouts,
    played,
    won_by,
)
from tests.support import DAY, start_night, with_random_winners

PRIZES = tuple(
    Prize(name, name, amount=n) for name, n in (("wins", 1500), ("buncos", 700), ("babies", 300))
)


@pytest.fixture
def night(club):
    """The box has $20. Ana wins $15, Ben $7 and Cleo $3."""
    night = start_night(club, 4, pot=Pot(prizes=PRIZES)).id
    cards.set_totals(club, night, {(ANA, "wins"): 5, (BEN, "buncos"): 2, (CLEO, "babies"): 1})
    return night


def plan_of(club, night):
    return envelopes.cash_plan(club, nights.night_of(club, night))


def sums(club, night):
    plan = plan_of(club, night)
    return plan.at_hand, plan.to_hand_out, plan.at_finish, plan.short


def test_the_plan_counts_only_cash_that_is_still_to_be_handed_out(club, night):
    assert sums(club, night) == (2000, 2500, 2500, 500)
    envelopes.pay_envelope_by(club, night, CLEO, "venmo")
    prizes.set_handed_over(club, night, BEN, False)
    assert sums(club, night) == (2000, 2200, 1500, 200)
    assert plan_of(club, night).bills == bills_for([1500, 700])
    prizes.finish_night(club, night)
    assert sums(club, night) == (500, 700, 0, 200)
    plan = plan_of(club, night)
    assert [(p.method, p.is_booked) for p in plan.payouts] == [
        *(("cash", True), ("cash", False), ("venmo", True))
    ]
    money.record(club, Entry("expense", DAY, 900))
    assert sums(club, night) == (-400, 700, 0, 700)
    prizes.hand_over_all(club, BEN)
    assert club.next_undo().label == "Hand over Ben Okafor's prize"
    assert sums(club, night) == (-1100, 0, 0, 0)


def test_an_envelope_covers_as_much_of_a_debt_as_it_holds(club, night):
    def shown():
        return [(p.owes, p.keeps_back, p.takes_home) for p in plan_of(club, night).payouts]

    door.mark_paid(club, night, ANA, False)
    money.charge_dues(club, [ANA, CLEO], 400, "Dues", DAY)
    assert shown() == [(900, False, 1500), (0, False, 700), (300, False, 300)]
    for person in (ANA, BEN, CLEO):
        envelopes.keep_back(club, night, person)
    kept = [(900, True, 600), (0, False, 700), (300, True, 0)]
    assert (shown(), sums(club, night)) == (kept, (1500, 1300, 1300, 0))
    prizes.finish_night(club, night)
    assert (shown(), books.club_books(club).owed) == (kept, {CLEO: 100})
    envelopes.keep_back(club, night, ANA, False)
    assert club.next_undo().label == "Keep nothing back from Ana Reyes"
    assert (shown()[0], books.balance_of(club, ANA)) == ((900, False, 1500), 900)


def test_a_payout_is_recorded_with_its_methods(club, night):
    prizes.finish_night(club, night)
    envelopes.record_payout(club, night, 0, ((ANA, 1000), (DEV, 500)), {ANA: "cash", DEV: "venmo"})
    assert sorted(payouts(club)) == [(ANA, 1000), (BEN, 700), (CLEO, 300), (DEV, 500)]
    assert held(club) == {"Cash box": 0, "Venmo": -500}


def test_a_settled_prize_is_owed_back_by_one_and_waits_for_the_other(club):
    night = won_by(club, ANA)
    cards.set_totals(club, night, {(BEN, "buncos"): 3})
    prizes.settle(club, night, [0])
    assert (club.next_undo().label, club.next_undo().place.night) == (
        "Settle the corrected prizes",
        night,
    )
    assert (plan_of(club, night).owed_back, books.prizes_waiting(club)) == (
        {ANA: 1000},
        {BEN: 1000},
    )
    assert [books.prizes_due_to(club, who) for who in (ANA, BEN)] == [[], [("Buncos", DAY)]]
    money.clear_debt(club, ANA, forgive=False)
    prizes.set_handed_over(club, night, BEN, True)
    assert club.next_undo().label == "Hand over Ben Okafor's prize"
    assert (plan_of(club, night).owed_back, books.prizes_waiting(club)) == ({}, {})


def test_an_envelope_has_the_carry_that_finishing_would_take(club):
    won_by(club, None)
    night = played(club, ANA, LATER)
    assert plan_of(club, night).to_hand_out == 2000
    assert outcomes(prizes.as_if_finished(club, nights.night_of(club, night)))[0].carry == 1000


def test_a_draw_can_leave_out_those_who_have_won_something_else(club, night):
    before = nights.night_of(club, night)
    pot = replace(before.pot, prizes=(*before.pot.prizes, Prize("Door", "pick", gift="Candle")))
    nights.set_night_terms(club, night, before.rules, pot)
    assert {prizes.draw_winner(club, night, 3, True, Random(seed)) for seed in range(4)} == {DEV}
    drawn = prizes.draw_winner(club, night, 3, False, Random(1))
    assert drawn == Random(1).choice([ANA, BEN, CLEO, DEV]) != DEV
    assert outcomes(nights.night_of(club, night))[3].winners == (drawn,)


@pytest.mark.parametrize(
    ("basis", "mark", "words"),
    [("traveler", "buncos", "bunco"), ("baby_traveler", "babies", "baby")],
)
def test_a_missing_mark_is_added_to_her_typed_total(club, basis, mark, words):
    night = start_night(club, 4, pot=Pot(prizes=(Prize("Last", basis, amount=100),))).id
    cards.set_totals(club, night, {(ANA, mark): 2})
    for person, total in ((ANA, 3), (BEN, 1)):
        after = prizes.give_traveler(club, night, 0, person)
        assert (after.player(person).typed(mark), outcomes(after)[0].winners) == (total, (person,))
    step = club.next_undo()
    assert (step.label, step.place.night) == (f"Add Ben Okafor's missing {words}", night)


def test_paying_differently_after_finish_moves_the_award_and_can_be_taken_back(club):
    night = won_by(club, ANA)
    for paid_to, award in ((((BEN, 400),), ((BEN, 400),)), (None, ((ANA, 1000),))):
        (outcome,) = outcomes(prizes.pay_differently(club, night, 0, paid_to))
        assert (outcome.prize.paid_to, outcome.prize.stands) == (paid_to, False)
        assert (outcome.award, tuple(payouts(club))) == (award, award)


@pytest.mark.parametrize(("marked", "added_in"), [((), 2), ((0,), 0), ((0, 1), 1)])
def test_a_missing_mark_goes_in_the_last_round_that_had_one(club, marked, added_in):
    def edit(night):
        for index in range(3):
            night = with_random_winners(night, index, Random(1))
        for index in marked:
            night = play.with_mark(night, index, 0, ANA, "buncos")
        return night

    night = start_night(club, 4, pot=Pot(prizes=(Prize("Last", "traveler", amount=100),))).id
    revise_night(club, night, "Play", edit)
    after = prizes.give_traveler(club, night, 0, BEN)
    assert [n for n in range(3) if BEN in after.rounds[n][0].marks("buncos")] == [added_in]
    assert after.player(BEN).buncos is None


def test_finishing_can_back_the_club_up_too(club, night, monkeypatch):
    monkeypatch.setattr(prizes, "back_up", lambda club, why: f"No room for a backup {why}.")
    assert prizes.finish_and_back_up(club, night) == "No room for a backup on finishing a night."
    assert nights.night_of(club, night).finished
