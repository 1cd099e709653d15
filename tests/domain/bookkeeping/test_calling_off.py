"""What becomes of each entry when its night is cancelled, moved or deleted."""

from dataclasses import replace

import pytest

from bunco_desk.domain.bookkeeping import calling_off
from bunco_desk.domain.bookkeeping.settling import settle_all
from bunco_desk.domain.model.event import TicketRecord
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import Night, Player
from tests.support import DAY, TODAY


def night_with(*entries, **facts):
    ledger = tuple(replace(entry, id=n, night=1) for n, entry in enumerate(entries, 1))
    return Night(DAY, 1, players=(Player(1), Player(2)), ledger=ledger, **facts)


def line(kind, amount=500, person=1, **facts):
    return Entry(kind, DAY, amount, person, **facts)


def test_cancelling_refunds_only_those_named_and_drops_the_nights_own_claims():
    night = night_with(
        *(line(kind, person=who) for who in (1, 2) for kind in ("pay_in", "payment")),
        *(
            line("payment", 300, 3, method="venmo"),
            line("on_account", 9, 3),
            line("expense", 70, None),
        ),
        *(
            line("carry_in", person=None),
            line("carry_out", person=None),
            line("prize_owed", person=4),
        ),
        reopened=True,
    )
    records = TicketRecord(1), TicketRecord(2), TicketRecord(1, status="void")
    after = calling_off.cancelled(night.with_event(tickets=records), [1, 3], TODAY)
    assert [entry.amount for entry in after.ledger[:7]] == [0, 500, 0, 500, 300, 9, 70]
    assert after.ledger[7:] == (
        Entry("refund", TODAY, 500, 1, "The night was cancelled"),
        Entry("refund", TODAY, 300, 3, "The night was cancelled", "venmo"),
    )
    assert [ticket.status for ticket in after.event.tickets] == ["refunded", "valid", "void"]
    assert (after.cancelled, after.reopened, after.pot.prizes) == (True, False, ())


@pytest.mark.parametrize(("with_money", "moved"), [(False, [1]), (True, [1, 2, 3, 4])])
def test_a_mistyped_date_moves_that_days_door_payments_whole(with_money, moved):
    night = night_with(
        *(line("pay_in"), line("payment"), line("income", payment=2), line("prize_paid")),
        *(line("income"), line("dues"), replace(line("payment"), date=DAY.replace(day=1))),
    )
    after = calling_off.redated(night, TODAY, with_money)
    assert (after.date, [e.id for e in after.ledger if e.date == TODAY]) == (TODAY, moved)


DUES = Entry("dues", DAY, 200, 1, id=50)
AHEAD = Entry("on_account", DAY, 200, 1, id=50)
# A night's entries, those from elsewhere, and then by id what outlives the night.
OUTLIVING = {
    "what was only written on it": (
        [
            line("lent"),
            line("bounced", reverses=1),
            line("on_account", person=2, item=1),
            line("income"),
        ],
        [],
        {1: 500, 2: 500},
    ),
    "what paid another debt": ([line("pay_in"), line("payment", 900)], [DUES], {2: 200}),
    "or dues that were written on it": (
        [line("dues", 200), line("payment", 900)],
        [],
        {1: 200, 2: 200},
    ),
    "but not a lot of its own": ([line("lot", item=1), line("payment", 900)], [], {}),
    "nor a payment that bounced": ([line("payment"), line("bounced", 100, reverses=1)], [DUES], {}),
    "a refund of money from elsewhere": ([line("refund")], [AHEAD], {1: 200}),
    "but not of a purchase": ([line("refund")], [replace(AHEAD, kind="bought")], {}),
    "nor of its own money": ([line("payment"), line("refund")], [], {}),
}


@pytest.mark.parametrize("case", OUTLIVING)
def test_what_outlives_a_deleted_night(case):
    entries, elsewhere, staying = OUTLIVING[case]
    night = night_with(*entries)
    found = calling_off.outliving(night, settle_all([*night.ledger, *elsewhere]))
    assert {entry.id: entry.amount for entry in found} == staying
    assert all(entry.night is None for entry in found)
