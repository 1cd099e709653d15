import random
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bunco_desk.domain.game import play, reseating
from bunco_desk.domain.game.seating import follows, round_at
from bunco_desk.domain.game.tally import tally
from bunco_desk.domain.model.night import Player
from bunco_desk.domain.model.room import room_for
from bunco_desk.domain.model.table import Table, is_ghost
from tests.support import bare_night, with_random_winners

ROTATIONS = ["ladder", "head_losers_to_last", "losers_move", "winners_move"]
STYLES = [{}, {"partners": "fixed"}, {"partners": "none"}, {"extra_players": "sit_out"}]


def pairs(tables):
    return {
        frozenset(s.seats)
        for t in tables
        for s in t.sides
        if len(s.seats) == 2 and min(s.seats) > 0
    }


def played(night, rounds, seed=0):
    dice = random.Random(seed)
    for index in range(len(night.rounds), rounds):
        night = with_random_winners(night, index, dice)
    return night


def assert_sound(night, index):
    tables, here = round_at(night, index), night.playing(index)
    room = room_for(len(here), night.rules)
    seats = [seat for table in tables for seat in table.seats]
    people = {seat for seat in seats if seat > 0}
    assert len(seats) == len(set(seats))
    assert people <= set(here)
    assert len(people) == len(here) - room.resting
    assert tuple(len(table.seats) for table in tables) == room.sizes
    assert sum(map(is_ghost, seats)) == room.ghosts <= 3
    assert not any(all(map(is_ghost, side.seats)) for table in tables for side in table.sides)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("rotation", ROTATIONS)
def test_every_headcount_is_seated_soundly_under_every_rule(style, rotation):
    for headcount in range(2, 61):
        night = played(bare_night(headcount, rotation=rotation, **style), 4, headcount)
        for index in range(4):
            assert_sound(night, index)
            assert follows(night, index)
            now, then = pairs(night.rounds[index]), pairs(round_at(night, index + 1))
            assert now == then if night.rules.partners == "fixed" else not now & then


@settings(max_examples=250)
@given(
    st.integers(2, 60) | st.integers(2, 10),
    st.sampled_from(STYLES),
    st.sampled_from(ROTATIONS),
    st.integers(1, 3),
    st.integers(),
)
def test_arrivals_departures_and_pins_keep_the_room_sound(headcount, style, rotation, every, seed):
    dice = random.Random(seed)
    night = bare_night(headcount, rotation=rotation, move_every=every, **style)
    for person in dice.sample(range(1, headcount + 1), dice.randint(0, 2)):
        night = night.with_player(Player(person, pin=dice.randrange(4), pin_all_night=True))
    rounds_played = Counter()
    for index in range(8):
        if dice.random() < 0.5:
            night = reseating.with_seat(night, index, 0, 0, round_at(night, index)[0].seats[1])
        for _ in range(dice.randint(0, 5)):
            here = night.playing(index)
            if dice.random() < 0.5 and len(here) > 2:
                night = reseating.with_departure(night, dice.choice(here), index)
            else:
                person = len(night.players) + 1
                night = reseating.with_arrival(night.with_player(Player(person)), person, index)
        if index == len(night.rounds):
            assert_sound(night, index)
        night = with_random_winners(night, index, dice)
        seated = [person for table in night.rounds[index] for person in table.people]
        assert len(seated) == len(set(seated))
        rounds_played.update(seated)
    assert {
        p: t.wins + t.losses for p, t in tally(night).items() if t.wins + t.losses
    } == rounds_played


@pytest.mark.parametrize(
    ("rotation", "expected"),
    [
        ("ladder", [{1, 3, 5, 7}, {2, 4, 9, 11}, {6, 8, 10, 12}]),
        ("head_losers_to_last", [{1, 3, 5, 7}, {6, 8, 9, 11}, {10, 12, 2, 4}]),
        ("losers_move", [{1, 3, 6, 8}, {5, 7, 10, 12}, {9, 11, 2, 4}]),
        ("winners_move", [{2, 4, 5, 7}, {6, 8, 9, 11}, {10, 12, 1, 3}]),
    ],
)
def test_each_rotation_sends_the_sides_where_it_says(rotation, expected):
    first = tuple(Table.of(range(n, n + 4)).with_winners([0]) for n in (1, 5, 9))
    night = replace(bare_night(12, rotation=rotation), rounds=(first,))
    assert [set(table.seats) for table in round_at(night, 1)] == expected


@pytest.mark.parametrize("headcount", [3, 4])
def test_a_table_alone_plays_its_three_pairings_in_turn(headcount):
    seen = [pairs(tables) for tables in played(bare_night(headcount), 12).rounds]
    assert len({frozenset(p) for p in seen}) == 3
    assert seen == seen[:3] * 4


def test_the_split_with_fewer_repeats_is_chosen():
    night, times = played(bare_night(12), 24), Counter()
    for before, tables in zip(night.rounds, night.rounds[1:], strict=False):
        times.update(pairs(before))
        for table in tables:
            a, b, c, d = table.seats
            options = [pairs([Table.of(s)]) for s in ((a, b, c, d), (a, c, d, b), (a, d, b, c))]
            costs = [
                sum(times[p] for p in option) for option in options if not option & pairs(before)
            ]
            assert costs[0] == min(costs)


def coupled(night):
    players = (replace(p, couple_with=p.person + 1) if p.person % 2 else p for p in night.players)
    return replace(night, players=tuple(players))


def test_couples_are_kept_apart_or_together_as_the_partner_rule_says():
    couples = {frozenset((n, n + 1)) for n in range(1, 12, 2)}
    for seed in range(10):
        night = played(reseating.with_shuffle(coupled(bare_night(12)), seed), 1)
        assert not any(pairs(tables) & couples for tables in played(night, 6, seed).rounds[:2])
        fixed = reseating.with_shuffle(coupled(bare_night(12, partners="fixed")), seed)
        assert pairs(fixed.rounds[0]) == couples


def test_the_first_round_has_the_host_at_the_head_and_ghosts_from_the_last_table():
    night = replace(bare_night(14), host=9).with_player(Player(2, pin=2))
    for seed in range(20):
        (tables,) = reseating.with_shuffle(night, seed).rounds
        assert 9 in tables[0].seats
        assert 2 in tables[2].seats
        assert [sum(map(is_ghost, table.seats)) for table in tables] == [0, 0, 1, 1]


@pytest.mark.parametrize("style", STYLES)
def test_someone_pinned_all_night_never_moves(style):
    night = bare_night(14, **style).with_player(Player(3, pin=1, pin_all_night=True))
    assert all(3 in tables[1].seats for tables in played(night, 24).rounds)


def test_seats_stay_for_as_many_rounds_as_the_rules_say():
    seats = [[t.seats for t in tables] for tables in played(bare_night(9, move_every=3), 9).rounds]
    assert [seats[n] == seats[n - 1] for n in range(1, 9)] == [n % 3 != 0 for n in range(1, 9)]


@pytest.mark.parametrize("headcount", [5, 6, 7, 13, 15])
def test_resting_is_shared_evenly(headcount):
    night = bare_night(headcount, extra_players="sit_out")
    for rounds in range(1, 20):
        night = played(night, rounds, rounds)
        counts = [t.wins + t.losses for t in tally(night).values()]
        assert max(counts) - min(counts) <= 1


@pytest.mark.parametrize(
    ("headcount", "sizes", "winners"),
    [
        (2, [2], [1]),
        (3, [3], [2]),
        (5, [5], [2]),
        (9, [3, 3, 3], [2, 1, 2]),
        (11, [4, 4, 3], [2, 2, 2]),
    ],
)
def test_tables_without_partners(headcount, sizes, winners):
    for tables in played(bare_night(headcount, partners="none"), 3).rounds:
        assert [len(table.seats) for table in tables] == sizes
        assert [len(table.winners) for table in tables] == winners


def test_a_correction_leaves_played_rounds_marked_and_reseats_only_unplayed_ones():
    night = reseating.with_next_pairing(played(bare_night(12), 3), 3, 0)
    loser = int(night.rounds[0][1].sides[0].won)
    corrected = play.with_winners(night, 0, 1, [loser])
    assert corrected.rounds[1:] == night.rounds[1:3]
    assert [follows(corrected, index) for index in range(3)] == [True, False, True]
    assert len(play.with_mark(night, 0, 1, night.rounds[0][1].seats[0], "buncos").rounds) == 4


def test_a_latecomer_takes_the_ghosts_seat_from_a_past_round():
    night = played(bare_night(11), 5)
    late = reseating.with_arrival(night.with_player(Player(12)), 12, 2)
    figures = tally(late)
    assert figures[12].wins + figures[12].losses == 3
    assert {p: t for p, t in figures.items() if p != 12} == tally(night)
    assert_sound(late, 5)


def test_a_latecomer_to_full_tables_grows_the_room_and_leavers_shrink_it():
    night = reseating.with_arrival(played(bare_night(12), 2).with_player(Player(13)), 13, 0)
    assert (night.player(13).arrives, len(round_at(night, 2))) == (2, 4)
    night = reseating.with_departure(played(night, 4), 1, 3)
    assert tally(night)[1].wins + tally(night)[1].losses == 3
    assert len(round_at(night, 4)) == 3


def test_marks_follow_their_roller_through_a_swap():
    night = played(bare_night(8), 1)
    roller, other = night.rounds[0][0].seats[0], night.rounds[0][1].seats[0]
    night = reseating.with_seat(play.with_mark(night, 0, 0, roller, "buncos"), 0, 0, 0, other)
    assert [table.buncos for table in night.rounds[0]] == [(), (roller,)]
