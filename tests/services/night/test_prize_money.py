"""A prize's money, through renaming, settling, reopening and deleting."""

from dataclasses import replace

import pytest

from bunco_desk.domain.awarding.finishing import envelopes as envelopes_of
from bunco_desk.domain.awarding.prizes import night_money, outcomes
from bunco_desk.domain.bookkeeping.acts import SideEffect
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.pot import Pot, Prize
from bunco_desk.services import editing
from bunco_desk.services.bookkeeping import books, money
from bunco_desk.services.night import cards, door, envelopes, nights, prizes
from tests.services.bookkeeping.support import (
    ANA,
    BEN,
    CLEO,
    DEV,
    LAST,
    LATER,
    POT,
    held,
    movements,
    payouts,
    played,
    voids,
    won_by,
)
from tests.support import DAY, contents, start_night


def with_prizes(club, night_id, change):
    night = nights.night_of(club, night_id)
    pot = replace(night.pot, prizes=tuple(change(night.pot.prizes)))
    return nights.set_night_terms(club, night_id, night.rules, pot)


def settled_on_cleo(club):
    night = won_by(club, ANA)
    cards.set_totals(club, night, {(CLEO, "buncos"): 3})
    prizes.settle(club, night, [0])
    return night


@pytest.mark.parametrize("copied", [lambda prize: prize, Prize.undecided])
def test_renaming_and_reordering_prizes_changes_no_money(club, copied):
    pot = replace(POT, prizes=(*POT.prizes, Prize("Babies", "babies", amount=300)))
    night = won_by(club, ANA, pot=pot)
    before = books.club_books(club), movements(club)
    renamed = with_prizes(
        club, night, lambda both: [replace(copied(p), name=f"Top {p.name}") for p in both[::-1]]
    )
    assert [(p.name, p.stands) for p in renamed.pot.prizes] == [
        ("Top Babies", False),
        ("Top Buncos", False),
    ]
    prizes.settle(club, night, [0, 1])
    assert (books.club_books(club), movements(club), voids(club)) == (*before, [])


def test_a_renamed_prize_keeps_the_carry_that_it_took_and_passes_on_the_one_that_it_left(club):
    def renamed(name):
        return lambda one: [replace(one[0], name=name)]

    with_prizes(club, won_by(club, None), renamed("Stars"))
    second = won_by(club, BEN, LATER, replace(POT, prizes=tuple(renamed("Stars")(POT.prizes))))
    (outcome,) = outcomes(with_prizes(club, second, renamed("Moons")))
    assert (outcome.due, outcome.prize.stands, books.club_books(club).carried) == (
        ((BEN, 2000),),
        False,
        0,
    )


def test_two_prizes_of_one_name_are_paid_differently_one_at_a_time(club):
    night = played(
        club,
        ANA,
        pot=Pot(prizes=(Prize("Top", "buncos", amount=900), Prize("Top", "buncos", amount=400))),
    )
    cards.set_totals(club, night, {(BEN, "buncos"): 1})
    prizes.finish_night(club, night)
    prizes.pay_differently(club, night, 1, ((BEN, 300),))
    assert (payouts(club), voids(club)) == ([(ANA, 900), (BEN, 300)], [("prize_paid", 400)])


@pytest.mark.parametrize("handed", [True, False])
def test_paid_differently_leaves_the_payout_of_an_earlier_award(club, handed):
    night = settled_on_cleo(club)
    money.clear_debt(club, ANA, forgive=False)
    prizes.set_handed_over(club, night, CLEO, handed)
    prizes.pay_differently(club, night, 0, ((CLEO, 800),))
    state = books.club_books(club)
    assert payouts(club) == [(ANA, 1000), (CLEO, 800)][: 1 + handed]
    assert (state.owed, state.held - state.prizes_due) == ({}, 1200)


@pytest.mark.parametrize(("repaid", "handed"), [(False, 1000), (True, 2000)])
def test_giving_a_settled_prize_back_pays_her_again_only_if_she_had_returned_it(
    club, repaid, handed
):
    night = settled_on_cleo(club)
    if repaid:
        money.clear_debt(club, ANA, forgive=False)
    prizes.pay_differently(club, night, 0, ((ANA, 1000),))
    assert (payouts(club), books.club_books(club).owed, held(club)) == (
        [(ANA, handed)],
        {},
        {"Cash box": 1000},
    )


def test_a_settled_prize_says_what_the_debt_is_for(club):
    settled_on_cleo(club)
    assert [(e.what, e.amount) for e in books.unpaid_charges(club, ANA)] == [("Buncos", 1000)]
    lines = [(line.entry.kind, line.amount) for line in books.explain_balance(club, ANA)]
    assert lines == [("pay_in", 500), ("payment", -500), ("prize_paid", 1000)]


def test_a_reopened_night_keeps_the_carry_that_it_paid(club):
    won_by(club, None)
    second = won_by(club, ANA, LATER)
    prizes.reopen_night(club, second)
    won_by(club, BEN, LAST)
    prizes.finish_night(club, second)
    state = books.club_books(club)
    assert (payouts(club), state.owed, state.kitty) == ([(ANA, 2000), (BEN, 1000)], {}, 3000)


def test_a_reopened_night_leaves_its_own_carry_for_the_next(club):
    first = won_by(club, None)
    prizes.reopen_night(club, first)
    won_by(club, BEN, LATER)
    prizes.finish_night(club, first)
    assert (payouts(club), books.club_books(club).carried) == ([(BEN, 2000)], 0)


@pytest.mark.parametrize("day", [DAY, DAY.replace(day=11)])
def test_the_kitty_bears_a_deleted_nights_carry_until_the_night_is_entered_again(club, day):
    first = won_by(club, None)
    won_by(club, ANA, LATER)
    before = books.club_books(club)
    nights.delete_night(club, first)
    assert books.club_books(club) == replace(before, held=0, kitty=0)
    won_by(club, None, day)
    assert books.club_books(club) == before
    won_by(club, BEN, LAST)
    assert payouts(club) == [(ANA, 2000), (BEN, 1000)]


def test_a_carry_that_was_moved_to_the_kitty_does_not_come_back_with_its_night(club):
    first = won_by(club, None)
    money.move_carry_to_kitty(club, books.waiting_carries(club)[0])
    before = books.club_books(club)
    nights.delete_night(club, first)
    won_by(club, None)
    assert books.club_books(club) == before


def test_a_carry_waits_again_when_the_night_that_took_it_is_deleted(club):
    won_by(club, None)
    nights.delete_night(club, won_by(club, ANA, LATER))
    assert books.club_books(club).carried == 1000


def test_on_a_reopened_night_envelopes_behave_as_on_a_finished_one(club):
    night = won_by(club, ANA)
    prizes.reopen_night(club, night)
    waiting = prizes.set_handed_over(club, night, ANA, False)
    assert (payouts(club), envelopes_of(waiting, outcomes(waiting))[0].held_back) == ([], 1000)
    prizes.set_handed_over(club, night, ANA, True)
    prizes.pay_differently(club, night, 0, ((BEN, 700),))
    assert payouts(club) == [(BEN, 700)]
    prizes.finish_night(club, night)
    assert (payouts(club), books.club_books(club).owed) == ([(BEN, 700)], {})
    assert voids(club) == [("prize_paid", 1000)] * 2


def test_finishing_again_makes_up_no_payout_for_a_new_winner(club):
    night = won_by(club, ANA)
    prizes.reopen_night(club, night)
    cards.set_totals(club, night, {(CLEO, "buncos"): 3})
    prizes.finish_night(club, night)
    state = books.club_books(club)
    assert (payouts(club), state.owed, state.prizes_due) == ([(ANA, 1000)], {ANA: 1000}, 1000)


def test_no_change_to_a_night_can_touch_a_movement_as_a_side_effect(club):
    night, before = won_by(club, ANA), contents(club)
    for edit in (
        lambda n: n.without_entries(lambda e: e.kind == "prize_paid"),
        lambda n: n.with_entries(Entry("income", DAY, 100)),
        lambda n: replace(n, ledger=tuple(replace(e, date=LATER) for e in n.ledger)),
    ):
        with pytest.raises(SideEffect):
            editing.revise_night(club, night, "A later service", edit)
    assert contents(club) == before


@pytest.mark.parametrize(
    ("amount", "unit", "each", "net"),
    [
        (4000, 100, 1300, -1900),
        (4000, 1, 1333, -1999),
        (200, 100, 66, 1802),
        (4000, 500, 1000, -1000),
    ],
)
def test_a_tie_is_split_in_round_money_and_the_rest_stays(club, amount, unit, each, net):
    night = start_night(
        club, 4, pot=Pot(split_unit=unit, prizes=(Prize("Top", "buncos", amount=amount),))
    )
    night = cards.set_totals(club, night.id, {(who, "buncos"): 1 for who in (ANA, BEN, CLEO)})
    (outcome,) = outcomes(night)
    assert ({n for _, n in outcome.award}, night_money(night, [outcome]).net) == ({each}, net)


def test_a_debt_is_kept_back_as_a_prize_and_a_payment(club):
    night = played(club, ANA, pot=replace(POT, prizes=(Prize("Buncos", "buncos", amount=2000),)))
    money.charge_dues(club, [ANA], 300, "Dues", DAY)
    door.mark_paid(club, night, ANA, paid=False)
    door.pay_by(club, night, DEV, "venmo")
    plan = envelopes.cash_plan(club, nights.night_of(club, night))
    assert (plan.at_hand, plan.to_hand_out, plan.short, plan.payouts[0].owes) == (
        1000,
        2000,
        1000,
        800,
    )
    plan = envelopes.cash_plan(club, envelopes.keep_back(club, night, ANA))
    assert (plan.to_hand_out, plan.bills.notes) == (1200, ((1000, 1), (100, 2)))
    envelopes.pay_envelope_by(club, night, ANA, "check")
    prizes.finish_night(club, night)
    assert (payouts(club), books.club_books(club).owed) == ([(ANA, 2000)], {})
    assert held(club) == {"Cash box": 1000, "Bank": -1200, "Venmo": 500}
    envelopes.pay_envelope_by(club, night, ANA, "venmo")
    assert held(club) == {"Cash box": 1000, "Venmo": -700}
    prizes.set_handed_over(club, night, ANA, False)
    assert (held(club), books.club_books(club).owed) == (
        {"Cash box": 1000, "Venmo": 500},
        {ANA: 800},
    )
    prizes.hand_over_all(club, ANA)
    assert (held(club), books.club_books(club).owed) == ({"Cash box": 1000, "Venmo": -700}, {})


@pytest.mark.parametrize("repaid", [False, True])
def test_reopening_changes_nobodys_debt_for_a_settled_prize(club, repaid):
    night = settled_on_cleo(club)
    if repaid:
        money.clear_debt(club, ANA, forgive=False)
    before = books.club_books(club)
    prizes.reopen_night(club, night)
    assert books.club_books(club) == replace(before, kitty=0, prizes_due=0, unfinished=2000)
    prizes.finish_night(club, night)
    assert books.club_books(club) == before


def test_a_tick_that_is_taken_off_an_envelope_and_put_back_keeps_its_date(club):
    night = won_by(club, ANA)
    for handed in (False, True):
        prizes.set_handed_over(club, night, ANA, handed)
    assert {entry.date for entry in movements(club)} == {DAY}
