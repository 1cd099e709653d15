import random
from dataclasses import replace
from itertools import product

import pytest

from bunco_desk.domain.game import paper, reseating
from bunco_desk.domain.game.rotation import destination
from bunco_desk.domain.game.tally import tally
from bunco_desk.domain.model.night import Player
from bunco_desk.domain.model.rules import Rules
from bunco_desk.domain.scorecards.card_check import check_cards
from bunco_desk.domain.scorecards.card_solver import CardSolver
from tests.support import bare_night, flipped, from_cards, played_through

UNHURRIED = 600
ROTATIONS = ["ladder", "head_losers_to_last", "losers_move", "winners_move"]


@pytest.mark.parametrize("rotation", ROTATIONS)
@pytest.mark.parametrize("rules", [{}, {"partners": "fixed"}, {"move_every": 3}])
@pytest.mark.parametrize("headcount", [4, 12, 16])
def test_right_cards_pass_and_a_wrong_one_is_always_among_the_suspects(rotation, rules, headcount):
    for seed in range(4):
        dice = random.Random(seed)
        night = from_cards(played_through(bare_night(headcount, rotation=rotation, **rules), dice))
        assert check_cards(night, UNHURRIED) == []
        person, index = dice.randint(1, headcount), dice.randrange(24)
        (found,) = check_cards(flipped(night, person, index), UNHURRIED)
        assert (found.round, found.is_hint) == (index, False)
        assert person in found.people


@pytest.mark.parametrize("headcount", [3, 7, 9, 10, 11])
def test_with_ghosts_a_wrong_mark_is_a_suspect_or_in_the_hint_unless_it_never_shows(headcount):
    shown = 0
    for seed in range(12):
        dice = random.Random(seed)
        night = from_cards(played_through(bare_night(headcount, sets=2), dice))
        assert check_cards(night, UNHURRIED) == []
        mark = dice.randint(1, headcount), dice.randrange(12)
        for found in check_cards(flipped(night, *mark), UNHURRIED):
            assert mark in found.marks
            shown += 1
    assert shown >= 6


def possible_by_trying_every_seating(cards, rules):
    for start in product(range(2), repeat=8):
        tables, before = list(start), set()
        for marks in zip(*cards, strict=True):
            cells = [*zip(tables, marks, strict=True)]
            pairs = {tuple(n for n, other in enumerate(cells) if other == cell) for cell in cells}
            if any(len(pair) != 2 for pair in pairs) or pairs & before:
                break
            before, tables = pairs, [destination(rules, t, m == "W", 2) for t, m in cells]
        else:
            return True
    return False


@pytest.mark.parametrize("rotation", ROTATIONS)
def test_the_solver_agrees_with_trying_every_seating(rotation):
    dice, rules, answers = random.Random(3), Rules(rotation=rotation), set()
    for attempt in range(60):
        cards = [
            "".join(c)
            for c in zip(*(dice.sample("WL" * 4, 8) for _ in range(2 + attempt % 3)), strict=True)
        ]
        answer = CardSolver(rules, 8, float("inf")).possible(cards)
        assert answer == possible_by_trying_every_seating(cards, rules)
        answers.add(answer)
    assert answers == {True, False}


def test_several_wrong_marks_or_too_little_time_still_name_the_rounds():
    night = flipped(from_cards(played_through(bare_night(12), random.Random(1))), 1, 3)
    (found,) = check_cards(night, seconds=0)
    assert (found.round, found.people, found.why_not_narrowed) == (3, (), "too_large")
    findings = check_cards(flipped(night, 2, 17), UNHURRIED)
    assert [(f.round, f.people) for f in findings] == [(3, ()), (17, ())]
    assert "could not be narrowed down" in findings[0].message({})


def test_a_night_that_adds_up_but_strayed_gets_only_a_hint():
    night = from_cards(played_through(bare_night(12), random.Random(1)))
    loser, winner = (next(p.person for p in night.players if p.card[9] == m) for m in "LW")
    findings = check_cards(flipped(flipped(night, loser, 9), winner, 9), UNHURRIED)
    assert [found.is_hint for found in findings] == [True]


def as_totals(night):
    players = (Player(p, wins=t.wins, losses=t.losses) for p, t in tally(night).items())
    return replace(night, entry="totals", rounds=(), players=tuple(players))


@pytest.mark.parametrize("rules", [{}, {"extra_players": "sit_out"}, {"partners": "none"}])
def test_honest_nights_pass_whatever_the_ghosts_and_missed_rounds(rules):
    for headcount in range(2, 20):
        dice, night = random.Random(headcount), bare_night(headcount, sets=2, **rules)
        if headcount > 4:
            night = reseating.with_departure(reseating.with_arrival(night, 1, 3), 2, 9)
        night = played_through(night, dice)
        assert check_cards(from_cards(night), UNHURRIED) == check_cards(as_totals(night)) == []


def test_totals_that_cannot_add_up_say_what_is_at_stake():
    night = as_totals(played_through(bare_night(12), random.Random(1)))
    second = sorted(night.players, key=lambda player: -player.wins)[1]
    best = max(player.wins for player in night.players)
    (found,) = check_cards(paper.with_total(night, second.person, "wins", best + 1))
    assert "too many wins" in found.what
    assert "Most Wins" in found.prizes
    assert check_cards(night.with_player(Player(1))) == []


def test_losses_are_filled_in_from_her_own_rounds():
    night = replace(bare_night(12), entry="totals").with_player(Player(1, arrives=6))
    night = paper.with_total(paper.with_total(night, 1, "wins", 10), 2, "wins", 10)
    assert (night.player(1).losses, night.player(2).losses) == (8, 14)
    assert paper.with_total(night, 2, "wins", 11).player(2).losses == 13
    assert (
        paper.with_total(paper.with_total(night, 2, "losses", 3), 2, "wins", 11).player(2).losses
        == 3
    )
