import random
from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from bunco_desk.domain.awarding.prizes import outcomes
from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.game import play
from bunco_desk.domain.game.rolls import Scoresheet, parse_rolls, score_roll
from bunco_desk.domain.game.simulation import simulate_round
from bunco_desk.domain.model.pot import Pot, Prize
from bunco_desk.domain.model.rules import FACES, Rules
from bunco_desk.domain.model.table import Table
from tests.support import bare_night


def sheet(rolls, roll_off="", seats=(1, 2, 3, 4), head=True, rolling=False, **rules):
    rules = Rules(targets=(3,), **rules)
    empty = Table.of(seats, rules.partners != "none")
    table = replace(
        empty, rolls=parse_rolls(rolls), roll_off=parse_rolls(roll_off), rolling=rolling
    )
    return Scoresheet((table,) if head else (empty, table), 0 if head else 1, 0, rules)


def test_the_worked_round():
    played = sheet("351 336 246 / 666 312 551 / 331 324 335 112 / 442 / 311 333", rolling=True)
    table = played.result()
    assert (played.points, played.bell, played.decided) == ([30, 6], True, True)
    assert (table.buncos, table.babies, table.winners) == ((1,), (2,), [1, 3])


@pytest.mark.parametrize("target", FACES)
@pytest.mark.parametrize("snake_eyes", ["off", "wipe", "gentle"])
@pytest.mark.parametrize("baby_points", [5, 0])
def test_all_216_rolls(target, snake_eyes, baby_points):
    rules = Rules(snake_eyes=snake_eyes, baby_points=baby_points)
    scores = {roll: score_roll(roll, target, rules) for roll in product(FACES, repeat=3)}
    expected = Counter(
        {("bunco", 21): 1, ("points", 2): 15, ("points", 1): 75, ("nothing", 0): 120}
    )
    triple = ("baby", 5) if baby_points else ("nothing", 0)
    expected[triple] += 5
    if target != 1 and snake_eyes == "wipe":
        expected.update({triple: -1, ("wipe", 0): 1})
    if target != 1 and snake_eyes == "gentle":
        expected.update({("points", 1): -3, ("nothing", 0): -12, ("snake_eyes", -5): 15})
    assert Counter((s.kind, s.points) for s in scores.values()) == expected
    assert all(s.points == roll.count(target) for roll, s in scores.items() if s.kind == "points")


def test_snake_eyes_cost_points_and_pass_the_dice():
    wiped = sheet("222 111 324", snake_eyes="wipe")
    assert (wiped.points, wiped.result().babies) == ([0, 1], (1,))
    assert sheet("332 113 222 335 114", snake_eyes="gentle").points == [0, 2]


def test_the_bell():
    assert sheet("222 222", bell_points=10, bell="stop", rolling=True).decided
    assert not sheet("222 222 312", bell_points=10, rolling=True).decided
    assert sheet("222 222 312 124", bell_points=10, rolling=True).points == [11, 0]
    assert sheet("333 333", head=False).points == [42, 0]
    assert sheet("333 333", round_seconds=60).points == [42, 0]
    with pytest.raises(Refusal, match="roll 2"):
        sheet("333 124")


def test_ghosts():
    seats, rolls = (1, -1, 3, 4), "124 222 124"
    assert sheet(rolls, seats=seats).result().babies == (4,)
    assert sheet(rolls, seats=seats, ghost_buncos="nobody").result().babies == ()
    assert sheet(rolls, seats=seats, ghost="never_rolls").result().babies == (3,)


def test_a_roll_off_decides_the_winner_and_nothing_else():
    table = sheet("124", "124 124 124 124  124 111 124 324 124 124", snake_eyes="wipe").result()
    assert (table.winners, table.babies, [s.points for s in table.sides]) == ([2, 4], (), [0, 0])
    assert sheet("124", "312 345 222 312", tie="roll_each").result().winners == [2, 4]
    assert not sheet("124", "312", tie="roll_each").decided


def test_without_partners_only_those_level_at_the_cut_roll_off():
    played = sheet("222 124 312 124 124 312 124", partners="none", tie="roll_each")
    assert (played.winners, list(played.level), played.turn) == ([0], [1, 3], 1)


def test_any_roll_can_be_taken_back():
    night = replace(bare_night(4, targets=(3,)), rounds=((Table.of((1, 2, 3, 4)),),))
    for roll in parse_rolls("312 124 222 333"):
        night = play.with_roll(night, 0, 0, roll)
    assert night.rounds[0][0].winners == [2, 4]
    assert play.without_roll(night, 0, 0, 1).rounds[0][0].winners == [1, 3]
    assert not play.without_roll(night, 0, 0).rounds[0][0].decided


def test_the_three_travelers():
    prizes = [Prize(b, b, amount=100) for b in ("traveler", "baby_traveler", "number_traveler")]
    tables = (sheet("222 124 124 333").result(),), (sheet("124 555 124").result(),)
    night = replace(bare_night(4, targets=(3,), travel_number=2), pot=Pot(prizes=tuple(prizes)))
    assert [o.in_line for o in outcomes(replace(night, rounds=tables))] == [(3,), (2,), (1,)]
    by_hand = (Table.of((1, 2, 3, 4)).with_winners([0]),)
    assert outcomes(replace(night, rounds=(*tables, by_hand)))[2].in_line == (1, 2, 3, 4)


def test_simulated_rounds_end_with_the_bell_and_a_winner_everywhere():
    tables, dice = (Table.of((1, 2, 3, 4)), Table.of((5, 6, 7, -1))), random.Random(1)
    for index in range(24):
        head, other = simulate_round(tables, index, Rules(), dice)
        assert max(side.points for side in head.sides) >= 21
        assert other.decided
