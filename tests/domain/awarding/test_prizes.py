import random
from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bunco_desk.domain.awarding import finishing
from bunco_desk.domain.awarding.prizes import night_money, outcomes
from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.game import play
from bunco_desk.domain.model.night import Player
from bunco_desk.domain.model.pot import Pot, Prize
from tests.support import bare_night, with_random_winners


def test_the_standard_pot():
    assert Pot().divide(6000) == [2000, 1500, 1000, 1000, 500]


@given(
    st.integers(0, 10**7), st.lists(st.integers(1, 100), min_size=1), st.sampled_from([1, 25, 500])
)
def test_shares_use_every_whole_unit_and_stay_within_one_of_their_due(size, shares, unit):
    amounts = Pot(unit=unit, prizes=tuple(Prize("P", "wins", Decimal(s)) for s in shares)).divide(
        size
    )
    assert sum(amounts) == size - size % unit
    for amount, share in zip(amounts, shares, strict=True):
        assert abs(amount * sum(shares) - sum(amounts) * share) < unit * sum(shares)


@given(st.integers(3, 40), st.integers(0, 8), st.integers())
def test_the_prizes_plus_what_is_left_equal_the_pot(headcount, rounds, seed):
    night, dice = bare_night(headcount), random.Random(seed)
    for index in range(rounds):
        night = with_random_winners(night, index, dice)
        roller = dice.choice(night.rounds[index][0].people)
        night = play.with_mark(night, index, 0, roller, dice.choice(["buncos", "babies"]))
    results = outcomes(night)
    left = sum(o.amount % len(o.winners) if o.winners else o.amount for o in results)
    money = night_money(night, results)
    assert money.paid_out + left == money.pot == 500 * headcount
    assert money.net == left


def totals(*wins, **pot):
    players = tuple(Player(n, wins=w, losses=6 - w, buncos=w) for n, w in enumerate(wins, 1))
    return replace(bare_night(len(wins)), entry="totals", players=players, pot=Pot(**pot))


def test_a_basis_listed_twice_gives_first_and_second_place():
    prizes = (
        Prize("1", "wins", amount=1),
        Prize("2", "wins", amount=1),
        Prize("B", "buncos", amount=1),
    )
    assert [o.winners for o in outcomes(totals(5, 4, 3, prizes=prizes))] == [(1,), (2,), (1,)]
    each = totals(5, 4, 3, prizes=prizes, one_prize_each=True)
    assert [o.winners for o in outcomes(each)] == [(1,), (2,), (3,)]


@pytest.mark.parametrize(
    "pot",
    [
        {"ties": "roll_off", "prizes": (Prize("P", "wins", amount=100),)},
        {"prizes": (Prize("P", "wins", gift="Candle"),)},
        {"prizes": (Prize("P", "traveler", amount=100),)},
    ],
)
def test_an_open_prize_stops_the_night_from_finishing_until_a_winner_is_named(pot):
    night = totals(4, 4, 0, **pot)
    with pytest.raises(Refusal, match="who won P"):
        finishing.finished(night, [])
    night = night.with_prize(0, replace(night.pot.prizes[0], winners=(2,)))
    assert outcomes(finishing.finished(night, []))[0].winners == (2,)


def test_fixed_prizes_past_the_pot_are_paid_and_shares_get_nothing():
    pot = Pot(prizes=(Prize("A", "wins", Decimal(1)), Prize("B", "losses", amount=9000)))
    assert pot.divide(6000) == [0, 9000]


def test_a_set_aside_is_at_most_her_pay_in_or_a_percentage_rounded_down():
    assert Pot(set_aside=100).size([500, 50, 0]) == 400
    assert Pot(set_aside_percent=Decimal("33.3")).size([505]) == 505 - 168
