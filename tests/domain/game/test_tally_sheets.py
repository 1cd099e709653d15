import random

import pytest

from bunco_desk.domain.game import misseated, play, reseating
from bunco_desk.domain.game.paper import with_rounds_through
from bunco_desk.domain.game.tally_sheets import could_sit, filled_in
from bunco_desk.domain.model.table import EMPTY
from tests.support import bare_night, played_through

RULES = [
    *(
        {"rotation": way}
        for way in ("ladder", "head_losers_to_last", "losers_move", "winners_move")
    ),
    *({"partners": "fixed"}, {"partners": "none"}, {"move_every": 2}, {"extra_players": "sit_out"}),
]


@pytest.mark.parametrize("rules", RULES, ids=str)
@pytest.mark.parametrize("headcount", [4, 8, 11, 12, 14])
def test_whoever_is_filled_in_did_sit_there_and_the_rest_are_offered(rules, headcount):
    blank = bare_night(headcount, sets=1, **rules)
    real, night, filled = played_through(blank, random.Random(headcount)), blank, 0
    night = reseating.with_empty_seats(night)
    for number in range(len(real.rounds[0])):
        for index, tables in enumerate(real.rounds):
            night, table = with_rounds_through(night, index), tables[number]
            given = {seat for seat in filled_in(night, index, number) if seat > EMPTY}
            assert given <= set(table.people) <= given | set(could_sit(night, index, number))
            filled += len(given)
            night = reseating.with_table_seats(night, index, number, table.seats)
            won = [n for n, side in enumerate(table.sides) if side.won]
            night = play.with_winners(night, index, number, won)
    assert night.rounds == real.rounds
    assert filled >= headcount * 2 or "extra_players" in rules


def test_an_accepted_round_is_doubted_again_only_if_its_seats_or_the_round_before_change():
    night = misseated.accepted(played_through(bare_night(8, sets=1), random.Random(1)), 2)

    def other_winners(index):
        side = int(bool(night.rounds[index][0].sides[0].won))
        return play.with_winners(night, index, 0, [side]).accepted_rounds

    assert [other_winners(index) for index in range(4)] == [{2}, set(), {2}, {2}]
    moved = reseating.with_seat(night, 2, 0, 0, night.rounds[2][1].seats[0])
    assert (moved.accepted_rounds, len(misseated.misplaced(moved, 2))) == (set(), 2)
