"""Cancelling, postponing, redating and deleting a night."""

from datetime import date

import pytest

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.services.bookkeeping import books, money
from bunco_desk.services.club import members
from bunco_desk.services.night import calling_off, door, nights, prizes
from bunco_desk.services.reporting.checking import check_club
from bunco_desk.services.season import planning, seasons
from tests.services.bookkeeping.support import ANA, BEN, CLEO, LATER, held, movements, voids, won_by
from tests.support import DAY, NAMES, start_night


@pytest.fixture
def snowed_off(club):
    """Ana hosts. She and Ben have paid, and Cleo has not."""
    members.add_people(club, NAMES[:3])
    night = nights.create_night(club, DAY, ANA).id
    door.mark_paid(club, night, ANA)
    door.mark_paid(club, night, BEN, method="venmo")
    door.check_in(club, night, CLEO)
    money.record(club, Entry("expense", DAY, 200, what="Snacks", night=night))
    return night


def test_a_cancelled_night_leaves_credit_or_refunds_and_counts_for_nothing(club, snowed_off):
    calling_off.cancel_night(club, snowed_off, [BEN])
    state = books.club_books(club)
    assert (state.owed, state.kitty, state.unfinished) == ({ANA: -500}, -200, 0)
    assert (held(club), voids(club)) == ({"Cash box": 300, "Venmo": 0}, [])
    assert (planning.next_hosts(club)[0], seasons.nights_played(club, ANA)) == (ANA, [])
    assert check_club(club).problems == []
    following = door.mark_paid(club, nights.create_night(club, LATER).id, ANA)
    assert (following.payments, books.club_books(club).owed) == ({}, {})


def test_a_cancelled_night_cannot_be_played_and_a_finished_one_cannot_be_cancelled(
    club, snowed_off
):
    calling_off.cancel_night(club, snowed_off)
    for refused in (prizes.finish_night, calling_off.cancel_night):
        with pytest.raises(Refusal, match="cancelled"):
            refused(club, snowed_off)
    with pytest.raises(Refusal, match="cancelled"):
        door.check_in_newcomer(club, snowed_off, "Zed")
    with pytest.raises(Refusal, match="is finished"):
        calling_off.cancel_night(club, won_by(club, ANA, LATER))


def test_deleting_a_cancelled_night_keeps_the_credit_that_she_chose(club, snowed_off):
    calling_off.cancel_night(club, snowed_off, [BEN])
    nights.delete_night(club, snowed_off)
    assert (books.club_books(club).owed, held(club)) == ({ANA: -500}, {"Cash box": 500})


def test_postponing_moves_no_money(club, snowed_off):
    before = movements(club)
    night = nights.describe_night(club, snowed_off, LATER, ANA, "", postponed=True)
    assert (movements(club), voids(club)) == (before, [])
    assert {entry.date for entry in night.ledger if entry.kind == "pay_in"} == {LATER}


def test_a_mistyped_date_takes_door_payments_and_prizes_and_nothing_else(club):
    night = start_night(club, 2, date(2026, 12, 3), kind="fundraiser")
    money.record(club, Entry("to_cause", night.date, 700, night=night.id))
    moved = nights.describe_night(club, night.id, date(2025, 12, 3), None, "")
    assert {e.kind: e.date.year for e in moved.ledger} == {
        "pay_in": 2025,
        "payment": 2025,
        "to_cause": 2026,
    }
    assert ([e.id for e in moved.ledger[:4]], voids(club)) == (
        [e.id for e in night.ledger],
        [("payment", 500)] * 2,
    )


def test_deleting_voids_its_money_and_leaves_old_debts_paid(club):
    first = start_night(club, 2)
    for person in (ANA, BEN):
        door.mark_paid(club, first.id, person, paid=False)
    second = nights.create_night(club, LATER, kind="fundraiser").id
    door.mark_paid(club, second, ANA)
    door.check_in(club, second, BEN)
    door.set_pay_in(club, second, BEN, 500, 1200)
    money.record(club, Entry("to_cause", LATER, 400, night=second))
    lost = calling_off.lost_by_deleting(club, nights.night_of(club, second))
    assert [(e.kind, e.amount) for e in lost] == [
        ("payment", 500),
        ("payment", 700),
        ("to_cause", 400),
    ]
    nights.delete_night(club, second)
    assert (books.club_books(club).owed, held(club)) == ({}, {"Cash box": 1000})
    assert voids(club) == [("payment", 500), ("payment", 1200), ("to_cause", 400)]
