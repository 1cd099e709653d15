"""Checking in and taking pay-ins, on a real file."""

from dataclasses import replace

import pytest

from bunco_desk.domain.basics.people import Person
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import Night, Player, Reply
from bunco_desk.services.bookkeeping import books, money
from bunco_desk.services.club import members
from bunco_desk.services.night import door, nights, prizes
from tests.services.bookkeeping.support import ANA, BEN, CLEO, held, movements, played
from tests.support import DAY, NAMES, start_fundraiser, start_night


@pytest.fixture
def night(club):
    members.add_people(club, NAMES[:4])
    return nights.create_night(club, DAY).id


def taken(club):
    return [(e.kind, e.person, e.amount, e.method) for e in movements(club)]


def test_a_newcomer_is_an_unpaid_guest_unless_the_door_says_otherwise(club, night):
    jo = door.check_in_newcomer(club, night, "Jo")
    kit = door.check_in_newcomer(club, night, "Kit", "member", True, "venmo")
    lena = door.check_in_newcomer(club, night, "Lena", paid=True)
    assert [members.person_of(club, who).role for who in (jo, kit)] == ["guest", "member"]
    assert taken(club) == [("payment", kit, 500, "venmo"), ("payment", lena, 500, "cash")]
    assert books.paid_of_pay_ins(club, nights.night_of(club, night)) == {jo: 0, kit: 500, lena: 500}


def test_a_method_takes_what_is_due_and_then_corrects_that_tick(club, night):
    money.charge_dues(club, [ANA], 300, "Dues", DAY)
    for method in ("venmo", "card"):
        door.pay_by(club, night, ANA, method)
        assert taken(club) == [("payment", ANA, 500, method), ("on_account", ANA, 300, method)]


def test_a_tick_comes_back_with_one_click_only_if_it_was_the_usual_one(club):
    night = played(club, ANA)
    door.pay_by(club, night, BEN, "venmo")
    now = door.keep_the_change(club, night, CLEO, 1000)
    again = [door.ticks_again(club, now, who, "cash") for who in (ANA, BEN, CLEO)]
    assert (again, door.due_unticked(club, now, CLEO)) == ([True, False, False], 500)
    for step in (prizes.finish_night, prizes.reopen_night):
        assert not door.ticks_again(club, step(club, night), ANA, "cash")


def test_change_at_a_fundraiser_is_a_gift_that_is_counted_once(club):
    night = start_fundraiser(club)
    members.add_people(club, NAMES[:1])
    for given, gifts in ((3000, [500]), (4000, [1500]), (2500, [])):
        door.keep_the_change(club, night, ANA, given)
        assert [e.amount for e in movements(club) if e.kind == "income"] == gifts
        assert (held(club), books.balance_of(club, ANA)) == ({"Cash box": given}, 0)


def test_everyone_pays_tonights_pay_in_by_one_method_and_old_debts_stay(club, night):
    money.charge_dues(club, [ANA], 300, "Dues", DAY)
    door.mark_paid(club, night, BEN)
    door.everyone_here_and_paid(club, night, method="venmo")
    assert held(club) == {"Cash box": 500, "Venmo": 1500}
    assert books.club_books(club).owed == {ANA: 300}


def test_those_expected_are_the_members_who_are_not_out_or_else_the_ticket_holders():
    people = {n: Person(n, f"Member {n}") for n in range(1, 7)}
    people[5], people[6] = replace(people[5], archived=True), replace(people[6], role="sub")
    replies = Reply(1, True), Reply(2, False, 6)
    night = Night(DAY, players=(Player(9, stands_in_for=3),), replies=replies)
    assert door.expected(night, people) == [1, 4, 6]
    assert door.expected(night.with_player(Player(8, True, "jo#1")), people) == [8]


def test_her_own_pay_in_counts_what_she_paid_elsewhere(club, night):
    door.check_in(club, night, ANA)
    money.record(club, Entry("on_account", DAY, 200, ANA, method="venmo"))
    after = door.set_pay_in(club, night, ANA, 700, 600)
    assert (after.pay_ins, taken(club)[1:]) == ({ANA: 700}, [("payment", ANA, 400, "cash")])
    assert after.ledger[-1].what == ""
    after = door.set_pay_in(club, night, ANA, 700, 500, "card", " Late ")
    assert (taken(club)[1:], after.ledger[-1].what) == ([("payment", ANA, 300, "card")], "Late")


def test_a_pin_lasts_all_night_only_when_asked_and_goes_whole(club):
    night = start_night(club, 8).id
    for asked, pin in (((1,), (1, False)), ((0, True), (0, True)), ((None, True), (None, False))):
        player = door.pin_player(club, night, ANA, *asked).player(ANA)
        assert (player.pin, player.pin_all_night) == pin
    assert club.next_undo().label == "Unpin Ana Reyes"
    assert door.set_stand_in(club, night, ANA, BEN).player(ANA).stands_in_for == BEN


def test_a_latecomer_and_a_leaver_play_only_their_own_rounds(club):
    night = start_night(club, 8)
    last = night.rules.round_count
    jo = door.come_late(club, night.id, "Jo", 2)
    door.leave(club, night.id, BEN, last)
    door.arrive(club, night.id, CLEO, 0)
    night = door.leave(club, night.id, ANA, 3)
    assert (night.player(jo).arrives, night.player(ANA).leaves) == (2, 3)
    assert (members.person_of(club, jo).role, night.pay_ins[jo]) == ("guest", 500)
    assert {BEN, CLEO} <= set(night.playing(last - 1))
