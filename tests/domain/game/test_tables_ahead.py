"""Tables given out ahead, for any mix of parties, pins and no-shows."""

from collections import Counter
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from bunco_desk.domain.fundraiser.tickets import lanes_of
from bunco_desk.domain.fundraiser.wares import price_of
from bunco_desk.domain.game import tables_ahead
from bunco_desk.domain.model.event import Event, TicketRecord, Ware
from bunco_desk.domain.model.night import Night, Player
from tests.support import DAY

SIZES = st.lists(st.integers(1, 4), min_size=2, max_size=20)


def with_parties(sizes):
    buyers = [sum(sizes[:n]) + 1 for n, size in enumerate(sizes) for _ in range(size)]
    sold = tuple(TicketRecord(who, buyer) for who, buyer in enumerate(buyers, 1))
    players = tuple(Player(ticket.holder, absent=True, ticket="sold") for ticket in sold)
    return Night(DAY, kind="fundraiser", players=players, event=Event(tickets=sold))


def tables(night):
    return {player.person: player.table for player in night.players}


@given(SIZES)
def test_everyone_has_a_seat_at_the_fewest_tables_and_a_table_of_four_stays_whole(sizes):
    night = tables_ahead.given_out(with_parties(sizes))
    at = tables(night)
    assert set(at.values()) == set(range(-(-sum(sizes) // 4)))
    assert max(Counter(at.values()).values()) <= 4
    for party in tables_ahead.parties(night, at):
        assert len(party) < 4 or len({at[who] for who in party}) == 1


@given(st.lists(st.sampled_from([1, 2, 4]), min_size=2, max_size=20))
def test_no_party_is_parted_where_all_can_fit(sizes):
    night = tables_ahead.given_out(with_parties(sizes))
    at = tables(night)
    assert all(len({at[who] for who in party}) == 1 for party in tables_ahead.parties(night, at))


@given(SIZES, st.data())
def test_she_is_pinned_to_any_table_and_a_walk_up_moves_nobody(sizes, data):
    night = with_parties(sizes)
    pin = data.draw(st.integers(0, (sum(sizes) - 1) // 4))
    night = tables_ahead.given_out(night.with_player(replace(night.player(1), pin=pin)))
    before = tables(night)
    after = tables(
        tables_ahead.fitted_in(replace(night, players=(*night.players, Player(999))), [999])
    )
    assert before[1] == pin
    assert before.items() < after.items()
    assert max(Counter(after.values()).values()) <= 4


@given(st.integers(2, 12), st.randoms(use_true_random=False))
def test_closing_up_moves_only_those_whose_table_goes(number, dice):
    night = tables_ahead.given_out(with_parties([1] * 4 * number))
    came = dice.sample(night.players, 4 * dice.randint(1, number))
    for player in came:
        night = night.with_player(replace(player, absent=False))
    assert len(tables_ahead.moves(night)) == sum(p.table >= len(came) // 4 for p in came)


@given(st.lists(st.sampled_from("ABCMSZ"), min_size=1), st.integers(0, 5))
def test_lanes_hold_everyone_once_and_part_no_letter(initials, wanted):
    initials.sort()
    lanes = lanes_of(initials, wanted)
    assert [place for lane in lanes for place in lane] == list(range(len(initials)))
    assert all(initials[lane[0]] != initials[lane[0] - 1] for lane in lanes[1:])


def test_bundles_give_the_best_price():
    raffle = Ware(1, "Raffle tickets", 500, bundles=((5, 2000), (12, 4000)))
    prices = {1: 500, 5: 2000, 7: 3000, 12: 4000, 18: 6500}
    assert {number: price_of(raffle, number) for number in prices} == prices
