"""The door's rules, on a night that is only a value."""

from dataclasses import replace

import pytest

from bunco_desk.domain import door
from bunco_desk.domain.basics.people import Person
from bunco_desk.domain.door_balances import Account, DoorCount, PlayerBalances, door_count
from bunco_desk.domain.model.event import TicketRecord
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import Player, Reply
from bunco_desk.domain.model.pot import Prize
from bunco_desk.domain.model.room import room_for
from tests.support import DAY, TODAY, bare_night

ANA = Person(1, "Ana")
NIGHT = bare_night(4)


def stored(night):
    return replace(night, ledger=tuple(replace(e, id=n) for n, e in enumerate(night.ledger, 1)))


def paid(amount, kind="payment", **facts):
    return Entry(kind, DAY, amount, 1, **facts)


@pytest.mark.parametrize(
    ("elsewhere", "tonight", "account", "due"),
    [
        (0, 0, Account(500, 500, 0), 500),
        (0, 200, Account(500, 300, 0, 200), 300),
        (0, 800, Account(500, 0, -300, 500, 300), 0),
        (1, 0, Account(500, 500, 1), 501),
        (700, 500, Account(500, 0, 700, 500), 700),
        (700, 600, Account(500, 0, 600, 500), 600),
        (-200, 0, Account(500, 300, -200, 200), 300),
        (-900, 100, Account(500, 0, -900, 500, 500), 0),
    ],
)
@pytest.mark.parametrize("is_stored", [False, True])
def test_an_account_joins_tonight_with_what_came_before(
    elsewhere, tonight, account, due, is_stored
):
    night = NIGHT.with_entries(paid(tonight))
    night = stored(night) if is_stored else night
    found = PlayerBalances(night, {1: elsewhere}).of(1)
    assert (found, found.received, found.due(night)) == (account, tonight, due)
    assert found.due(replace(night, finished=True)) == account.unpaid


def test_someone_who_is_not_checked_in_stands_as_if_she_were():
    balances = PlayerBalances(NIGHT, {9: -200})
    assert (balances.of(8), balances.of(9)) == (Account(500, 500, 0), Account(500, 300, -200, 200))
    assert balances.charge(9).entry == Entry("pay_in", DAY, 500, 9, night=0)
    assert Account(500, 300, 0, credit=200).spared_credit == 200


@pytest.mark.parametrize("elsewhere", [{}, {1: 700, 2: -900}])
def test_the_method_is_that_of_the_latest_payment(elsewhere):
    night = NIGHT.with_entries(paid(100), paid(100), paid(200, method="venmo"))
    balances = PlayerBalances(stored(night), elsewhere)
    assert [balances.method(who) for who in (1, 2)] == ["venmo", None]


def test_the_count_has_who_is_here_and_what_is_paid_toward_tonight():
    night = bare_night(9).with_player(Player(8, absent=True)).with_player(Player(9, leaves=2))
    night = night.with_entries(paid(800))
    assert door_count(night) == DoorCount(8, 1, room_for(7, night.rules), 4500, 500, 4500)
    assert door_count(night, PlayerBalances(night, {2: -100})).paid == 600


def test_a_sub_is_checked_in_for_her_member_and_charged_once():
    jo = Person(9, "Jo", couple_with=2)
    night = door.checked_in(replace(NIGHT, replies=(Reply(6, False), Reply(7, False, 9))), jo)
    assert night.player(9) == Player(9, stands_in_for=7, couple_with=2)
    assert night.ledger == (*NIGHT.ledger, Entry("pay_in", DAY, 500, 9))
    assert door.checked_in(night, jo) == night


def test_checking_out_takes_her_name_off_the_prizes_and_only_tonights_plain_cash():
    facts = [paid(1, method="venmo"), paid(2, what="A note"), replace(paid(3), date=TODAY)]
    night = NIGHT.with_entries(*facts, paid(500), door.change_as_gift(1, 50, DAY))
    night = night.with_prizes([Prize("Door", "pick", gift="Candle", winners=(1, 2))])
    after = door.checked_out(night, ANA)
    assert after.ledger == (*NIGHT.ledger[1:], *facts)
    assert (after.players, after.pot.prizes[0].winners) == (NIGHT.players[1:], (2,))
    assert door.checked_out(replace(night, finished=True), ANA).ledger == night.ledger[1:]


def test_a_refunded_holder_who_walked_in_is_checked_out_to_no_charge_and_no_table():
    night = NIGHT.with_player(Player(1, ticket="ana#1", table=0)).with_entries(paid(500))
    night = night.with_event(tickets=(TicketRecord(1, status="refunded"),))
    after = door.checked_out(night, ANA)
    assert after.player(1) == Player(1, absent=True, ticket="ana#1")
    assert (after.pay_ins[1], after.payments) == (0, {})
    assert PlayerBalances(after, {}).of(1) == Account(500, 500, 0)


@pytest.mark.parametrize(
    ("player", "has"),
    [({}, False), ({"card": "??"}, False), ({"card": "?W"}, True), ({"wins": 1}, True)],
)
def test_a_mark_or_a_total_is_a_result(player, has):
    assert door.has_results(NIGHT.with_player(Player(1, **player)), 1) is has


@pytest.mark.parametrize("kind", ["refund", "bounced"])
def test_a_tick_is_what_was_paid_since_money_last_went_back(kind):
    before = NIGHT.with_entries(paid(400), paid(400, kind), paid(9000, "on_account", item=1))
    night = before.with_entries(paid(500), paid(200, "on_account"))
    assert (door.ticked(night, 1), door.without_ticks(night, 1)) == (700, before)


def test_correcting_a_ticks_method_takes_its_change_along_and_leaves_a_noted_payment():
    gift, noted = door.change_as_gift(1, 50, DAY), paid(7, what="A note")
    assert gift == paid(50, "income", what="Change left at the door", category="Donations")
    night = door.with_ticks_by(
        NIGHT.with_entries(paid(500, account="bank"), gift, noted), 1, "card"
    )
    assert night.ledger[4:] == (paid(500, method="card"), replace(gift, method="card"), noted)


FIRST, SECOND = paid(300, account="bank"), paid(200, what="Rest")


@pytest.mark.parametrize(
    ("payment", "lines"),
    [
        (paid(501, method="venmo"), [FIRST, SECOND, paid(1, method="venmo")]),
        (paid(500, what="Late"), [FIRST, paid(200, what="Late")]),
        (paid(500, method="card"), [paid(300, method="card"), paid(200, method="card")]),
        (paid(400), [FIRST, paid(100)]),
        (paid(250), [paid(250, account="bank")]),
        (paid(0), []),
    ],
)
def test_more_paid_is_a_new_payment_and_less_comes_off_the_latest(payment, lines):
    assert list(door.with_paid(NIGHT.with_entries(FIRST, SECOND), payment).ledger[4:]) == lines


@pytest.mark.parametrize(("finished", "day", "old_debt"), [(False, DAY, [200]), (True, TODAY, [])])
def test_one_click_takes_an_old_debt_only_until_finish(finished, day, old_debt):
    night = door.paid_up(replace(NIGHT, finished=finished), 1, Account(500, 300, 200), TODAY)
    assert night.ledger[4:] == (
        Entry("payment", day, 300, 1),
        *(Entry("on_account", day, amount, 1) for amount in old_debt),
    )
