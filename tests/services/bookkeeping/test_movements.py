"""Accounts, voids, what a payment settles, and the cash count."""

from dataclasses import replace
from datetime import date

import pytest

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.bookkeeping.accounts import MoneyAccount, checks_waiting
from bunco_desk.domain.bookkeeping.cash import Count
from bunco_desk.domain.fundraiser.fundraising import progress
from bunco_desk.domain.model.ledger import METHODS, Entry
from bunco_desk.domain.model.seasons import Season
from bunco_desk.services.bookkeeping import accounts, books, ledger, money
from bunco_desk.services.club import members
from bunco_desk.services.club.merging import merge_people
from bunco_desk.services.fundraiser import fundraisers
from bunco_desk.services.night import cards, door, nights, prizes
from bunco_desk.services.reporting import counting
from bunco_desk.services.season import season_keeping, seasons
from tests.services.bookkeeping.support import (
    ANA,
    BEN,
    LAST,
    LATER,
    held,
    movements,
    played,
    voids,
    won_by,
)
from tests.support import DAY, NAMES, start_night


def test_each_method_has_its_usual_account(club):
    for method in METHODS:
        money.record(club, Entry("income", DAY, 100, method=method))
    money.record(club, Entry("expense", DAY, 30, method="check"))
    usual = (
        "Cash box",
        "Checks to deposit",
        "Venmo",
        "PayPal",
        "Cash App",
        "Card and ticket sites",
        "Other",
    )
    assert held(club) == dict.fromkeys(usual, 100) | {"Bank": 70}


def test_accounts_are_renamed_added_and_moved_between_with_a_fee(club):
    money.record(club, Entry("income", DAY, 10000, method="venmo"))
    accounts.keep_account(club, MoneyAccount("venmo", "Ana's Venmo", own=True))
    savings = accounts.keep_account(club, MoneyAccount("", "Savings"))
    money.move_money(club, "venmo", savings.key, 9000, DAY, fee=150)
    assert (held(club), books.club_books(club).kitty) == (
        {"Ana's Venmo": 850, "Savings": 9000},
        9850,
    )
    with pytest.raises(Refusal, match="another account"):
        accounts.keep_account(club, MoneyAccount("", " savings"))
    with pytest.raises(Refusal, match="two different"):
        money.move_money(club, "venmo", "venmo", 100, DAY)


def test_a_correction_keeps_its_id_and_the_old_version_stays_as_a_void(club):
    entry = money.record(club, Entry("income", DAY, 80000, what="Sponsor"))
    money.correct(club, replace(entry, amount=8000))
    old, new = (line.entry for line in ledger.ledger_lines(club))
    assert (new.id, new.amount, new.void) == (entry.id, 8000, None)
    assert (old.amount, old.void, old.replaced_by) == (80000, date.today(), entry.id)
    money.remove(club, new)
    assert (voids(club), books.club_books(club).held) == ([("income", 80000), ("income", 8000)], 0)
    club.undo()
    club.undo()
    assert (voids(club), movements(club)) == ([], [entry])


def test_only_a_tick_at_an_unfinished_door_is_taken_back_without_a_void(club):
    night = played(club, ANA)
    door.mark_paid(club, night, ANA, paid=False)
    door.pay_by(club, night, BEN, "venmo")
    assert voids(club) == []
    prizes.finish_night(club, night)
    door.mark_paid(club, night, BEN, paid=False)
    assert voids(club) == [("payment", 500)]


def test_taking_back_a_tick_leaves_an_earlier_payment_and_its_refund(club):
    night = start_night(club, 2).id
    fundraisers.refund(club, night, ANA)
    before = movements(club)
    door.set_pay_in(club, night, ANA, 500, 500)
    door.mark_paid(club, night, ANA, paid=False)
    assert movements(club) == before


def test_a_merge_only_repoints_movements_and_their_voids(club):
    night = start_night(club, 2).id
    door.set_pay_in(club, night, BEN, 500, 300)
    before, benny = movements(club), members.add_person(club, "Benny").id
    merge_people(club, benny, BEN)
    assert movements(club) == [replace(e, person=benny) if e.person == BEN else e for e in before]
    assert [line.who for line in ledger.ledger_lines(club) if line.entry.void] == ["Benny"]


def test_a_check_cannot_be_deposited_twice(club):
    first, second = (
        money.record(club, Entry("income", DAY, n, method="check")) for n in (500, 700)
    )
    money.deposit(club, 0, [first], DAY)
    as_it_is_now = movements(club)[0]
    for checks in ([first], [as_it_is_now], [second, first]):
        with pytest.raises(Refusal, match="no longer waiting"):
            money.deposit(club, 0, checks, LATER)
    assert held(club) == {"Checks to deposit": 700, "Bank": 500}
    assert checks_waiting(books.all_entries(club)) == [second]


def test_a_deposited_check_bounces_out_of_the_bank_and_she_owes_again(club):
    night = start_night(club, 2).id
    door.pay_by(club, night, ANA, "check")
    (check,) = checks_waiting(books.all_entries(club))
    money.deposit(club, 400, [check], DAY)
    assert held(club) == {"Cash box": 100, "Checks to deposit": 0, "Bank": 900}
    money.bounce(club, check, LATER, fee=200)
    assert (held(club)["Bank"], books.club_books(club).owed, voids(club)) == (200, {ANA: 500}, [])
    assert books.paid_of_pay_ins(club, nights.night_of(club, night)) == {ANA: 0, BEN: 500}
    with pytest.raises(Refusal, match="already bounced"):
        money.bounce(club, check, LATER)
    with pytest.raises(Refusal, match="bounced"):
        money.remove(club, check)
    door.mark_paid(club, night, ANA, method="venmo")
    assert books.club_books(club).owed == {}
    money.bounce(club, movements(club)[-1], LATER, fee=100, pass_on=True)
    assert books.club_books(club).owed == {ANA: 600}


def test_a_sponsors_check_that_bounces_comes_off_what_was_raised(club):
    night = nights.create_night(club, DAY, kind="fundraiser").id
    gift = money.record(
        club, Entry("income", DAY, 5000, what="Sponsor", method="check", night=night)
    )
    money.bounce(club, gift, LATER, fee=1200, account="checks")
    assert (progress(nights.night_of(club, night)).raised, held(club)) == (
        -1200,
        {"Checks to deposit": 0, "Bank": -1200},
    )


def test_a_payment_settles_the_charge_that_it_names_and_then_her_oldest(club):
    members.add_people(club, NAMES[:1])
    both = [door.check_in(club, nights.create_night(club, day).id, ANA) for day in (DAY, LATER)]
    dues = money.record(club, Entry("dues", LAST, 2000, ANA))
    money.record(club, Entry("on_account", LAST, 2700, ANA, charge=dues.id))
    assert [(c.paid, c.left) for c in books.settlement_of(club, ANA).charges] == [
        (500, 0),
        (200, 300),
        (2000, 0),
    ]
    assert [door.accounts(club, night).of(ANA).unpaid for night in both] == [0, 300]


def test_her_change_is_kept_for_next_time(club):
    first = start_night(club, 1).id
    door.keep_the_change(club, first, ANA, 2000)
    assert (held(club), books.club_books(club).owed) == ({"Cash box": 2000}, {ANA: -1500})
    door.mark_paid(club, first, ANA, paid=False)
    assert held(club) == {}


def test_a_count_is_kept_and_expects_what_is_left_after_a_deposit_and_the_envelopes(club):
    played(club, ANA)
    money.deposit(club, 700, [], DAY)
    assert counting.keep_count(club, Count(DAY, 1300, pieces=((1000, 1), (100, 3)))).over == 0
    assert (
        counting.keep_count(
            club, Count(DAY, 300, counters=("Ana", " Ben ")), envelopes_out=True
        ).over
        == 0
    )
    assert [(c.pieces, c.counters) for c in counting.cash_counts(club)] == [
        (((1000, 1), (100, 3)), ()),
        ((), ("Ana", "Ben")),
    ]
    assert held(club)["Cash box"] == 1300


def test_a_lent_float_is_in_the_box_and_owed_to_its_lender(club):
    members.add_people(club, NAMES[:1])
    count = Count(DAY, 5000, kept_as_float=5000)
    assert counting.keep_count(club, count, unbooked=counting.float_from(ANA, 5000, DAY)).over == 0
    state = books.club_books(club)
    assert (state.held, state.kitty, state.owed) == (5000, 0, {ANA: -5000})


@pytest.mark.parametrize(("kind", "kitty", "cause"), [("club", 900, 0), ("fundraiser", 0, 900)])
def test_a_difference_found_at_a_fundraiser_is_that_fundraisers(club, kind, kitty, cause):
    night = prizes.finish_night(club, start_night(club, 2, kind=kind).id)
    counting.keep_count(club, Count(DAY, 900, night=night.id))
    state = books.club_books(club)
    assert (state.kitty, state.due_to_causes) == (kitty, cause)


def test_someone_added_to_a_closed_season_keeps_the_status_that_she_came_with(club):
    night = won_by(club, ANA)
    cards.set_totals(club, night, {(ANA, "wins"): 10})
    season_keeping.close_season(club, Season.of_year(2026))
    guest = door.check_in_newcomer(club, night, "Zed")
    cards.set_totals(club, night, {(guest, "wins"): 20})
    members.edit_person(club, replace(members.person_of(club, guest), role="member"))
    assert seasons.season_awards(club, seasons.find_season(club))[0].winners == (ANA,)


def test_a_ticket_that_was_paid_at_another_door_is_not_booked_again_by_the_next_list(club):
    members.add_people(club, NAMES[:1])
    event = nights.create_night(club, LATER, kind="fundraiser").id
    fundraisers.add_tickets(club, event, [(ANA, fundraisers.Ticket(2500, 0))])
    door.mark_paid(club, nights.create_night(club, DAY).id, ANA)
    fundraisers.add_tickets(club, event, [(ANA, fundraisers.Ticket(2500))])
    assert (held(club), books.club_books(club).owed) == ({"Cash box": 3000}, {})
