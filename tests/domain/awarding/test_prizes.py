import random
from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bunco_desk.domain.awarding import finishing
from bunco_desk.domain.awarding.prizes import (
    NightMoney,
    Outcome,
    PotSums,
    fixed_shortfall,
    last_to_roll,
    night_money,
    outcomes,
    pot_sums,
)
from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.game import play
from bunco_desk.domain.game.seating import round_at
from bunco_desk.domain.game.tally import tally
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import Player
from bunco_desk.domain.model.pot import Pot, Prize
from tests.support import DAY, bare_night, with_random_winners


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


SCORES = (
    Player(1, wins=3, losses=3, babies=1, points=40),
    Player(2, wins=0, losses=6, buncos=2, points=0),
    Player(3, wins=0, losses=0, points=0),
    Player(4, wins=4, losses=2, babies=1, points=40),
)


@pytest.mark.parametrize(
    ("basis", "in_line"),
    [
        ("wins", (4,)),
        ("losses", (2,)),
        ("points", (1, 4)),
        ("fewest_points", (2,)),
        ("even", (1,)),
        ("traveler", (2,)),
        ("baby_traveler", (1, 4)),
        ("number_traveler", (1, 2, 3, 4)),
        ("pick", (1, 2, 3, 4)),
    ],
)
def test_each_basis_has_its_own_line(basis, in_line):
    night = replace(totals(0, 0, 0, 0, prizes=(Prize("P", basis, amount=1),)), players=SCORES)
    assert outcomes(night)[0].in_line == in_line


def test_the_last_roller_of_the_last_round_with_a_mark_is_the_likeliest():
    night = with_random_winners(
        with_random_winners(bare_night(8), 0, random.Random(1)), 1, random.Random(1)
    )
    (a, b, *_), (c, *_) = (table.people for table in night.rounds[1])
    night = play.with_mark(night, 0, 1, night.rounds[0][1].people[0], "babies")
    for table, person in ((1, c), (0, a), (0, b)):
        night = play.with_mark(night, 1, table, person, "buncos")
    assert last_to_roll("buncos", night, tally(night)) == [b, a, c]
    assert last_to_roll("babies", night, tally(night)) == [night.rounds[0][1].people[0]]


@pytest.mark.parametrize(
    ("basis", "winners", "paid_to", "is_roll_off"),
    [
        ("wins", (1,), None, True),
        ("wins", (1, 2), None, False),
        ("wins", (), None, False),
        ("wins", (1,), ((2, 100),), False),
        ("pick", (1,), None, False),
    ],
)
def test_a_roll_off_is_a_tie_that_only_some_won(basis, winners, paid_to, is_roll_off):
    outcome = Outcome(Prize("P", basis, amount=100, paid_to=paid_to), 100, 0, (1, 2), winners)
    assert outcome.by_roll_off is is_roll_off


def test_the_pot_is_all_accounted_for():
    prizes = (
        Prize("W", "wins", amount=1500),
        Prize("P", "pick", amount=900),
        Prize("B", "babies", amount=70),
    )
    kinds = ("carry_in", 30), ("carry_out", 70), ("income", 400), ("expense", 5)
    night = totals(4, 3, 2, 1, prizes=prizes, set_aside=25)
    night = night.with_entries(*(Entry(kind, DAY, amount, what="w") for kind, amount in kinds))
    sums = pot_sums(night, outcomes(night))
    assert sums == PotSums(NightMoney(2000, 1900, 30, 400, 1530, 70, 5), 900, -570)
    assert (sums.money.net, fixed_shortfall(night), fixed_shortfall(totals(1, 2, 3))) == (
        825,
        570,
        0,
    )


def test_only_the_last_round_with_the_traveling_number_counts():
    night = bare_night(4, travel_number=4)
    night = night.with_prizes([Prize("P", "number_traveler", amount=1)])
    (table,) = round_at(night, 0)

    def in_line(*rolls):
        rounds = tuple((replace(table, rolls=own),) for own in rolls)
        return outcomes(replace(night, rounds=rounds))[0].in_line

    miss, triple = (5, 6, 3), (4, 4, 4)
    first, second = table.seats[:2]
    assert in_line((miss,)) == ()
    assert in_line((triple, miss, triple), (miss,)) == (second, first)
    assert in_line((miss, triple), (triple,)) == (first,)
