"""A correction that leaves another entry wrong offers to correct that too, or keeps it in step."""

from dataclasses import replace
from datetime import timedelta

import pytest

from bunco_desk.domain.bookkeeping.cash import Count
from bunco_desk.domain.model.event import Lot
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.services.bookkeeping import asking, books, deposits, money
from bunco_desk.services.fundraiser import auction, tickets
from bunco_desk.services.night import door
from bunco_desk.services.reporting import counting
from tests.services.bookkeeping.support import ANA, held
from tests.services.bookkeeping.test_asking import asked, attempt
from tests.support import DAY, NAMES, contents, start_fundraiser, start_night
from tests.ui.money.test_books import open_night
from tests.ui.money.test_money import record
from tests.ui.night.test_fundraiser import pick

LATER = DAY + timedelta(3)


def sold_for_450(club, method):
    night = start_fundraiser(club, NAMES[:1])  # with Ana's ticket of $20, in cash
    auction.keep_lot(club, night, Lot(0, 0, "Quilt"))
    auction.sell_lot(club, night, 1, ANA, 45000, method)
    return night


def take_the_offer(club, service, *arguments):
    (reason,) = asked(club, service, *arguments).reasons
    answers = asking.Answers(frozenset([reason]), taken=frozenset([reason.offer]))
    attempt(club, answers, service, *arguments)


@pytest.mark.parametrize(
    ("answer", "cash", "owed"),
    [("$45: correct the payment too", 6500, 0), ("$450: $405 is owed back", 47000, -40500)],
)
def test_a_lowered_bid_asks_what_was_handed_over(she, club, answer, cash, owed):
    open_night(she, club, sold_for_450(club, "cash"), "Auction")
    before = contents(club)
    pick(she, "Lots", "Quilt", "Change the winner")
    she.fill("Winning bid", "45\n")
    assert "$450 is recorded as paid for it, and it now costs $45." in she.reads()
    she.choose("How much was really handed over?", answer)
    she.press("Return")
    assert (held(club), books.balance_of(club, ANA)) == ({"Cash box": cash}, owed)
    she.press("Ctrl+Z")
    assert contents(club) == before


@pytest.mark.parametrize("index", [0, 1])
def test_a_lowered_ticket_corrects_its_share_of_the_buyers_check(club, index):
    night = start_fundraiser(club, [])
    order = tickets.Order("Paula Tabor", 2, 50000, 50000, "", "check", guests=("Dev Rao",))
    tickets.sell(club, night, order)
    take_the_offer(club, tickets.change_ticket, night, index, "", 2500, None)
    assert [check.total for check in deposits.waiting_checks(club)] == [27500]
    assert not any(books.club_books(club).owed.values())


def test_a_deposited_check_is_taken_for_no_slip(club):
    night = sold_for_450(club, "check")
    (check,) = deposits.waiting_checks(club)
    deposits.make_deposit(club, 0, [check.id], check.date)
    attempt(club, asking.Answers(), auction.sell_lot, night, 1, ANA, 4500)
    assert books.balance_of(club, ANA) == -40500


@pytest.mark.parametrize(
    ("spent", "answer", "cash"),
    [
        ("4", "Yes: take $4 off the difference", 600),
        ("1", "Yes: take $1 off the difference", 600),
        ("5", "Yes: take $4 off the difference", 500),
        ("4", "No: leave the difference as it is", 200),
    ],
)
def test_spending_before_a_count_may_explain_its_shortage(she, club, spent, answer, cash):
    money.record(club, Entry("income", DAY, 1000))
    counting.keep_count(club, Count(LATER, 600))
    she.start(club).click("Money")
    record(she, "Record spending")
    she.fill("Date", DAY.isoformat())
    she.fill("Amount", f"{spent}\n")
    assert "found the cash box $4 short" in she.reads()
    she.choose("Is this why the box was short?", answer)
    she.press("Return")
    assert held(club) == {"Cash box": cash}


def test_a_forgotten_tick_explains_an_excess_of_just_that_amount_on_the_same_day(club):
    night = start_night(club, 4).id
    door.mark_paid(club, night, ANA, False)
    counting.keep_count(club, Count(DAY, 2000))
    take_the_offer(club, door.mark_paid, night, ANA)
    assert held(club) == {"Cash box": 2000}
    assert "over" not in {entry.kind for entry in books.all_entries(club)}


@pytest.mark.parametrize(
    "entry",
    [
        Entry("expense", LATER, 100),
        Entry("expense", LATER + timedelta(1), 400),
        Entry("income", DAY, 400),
        Entry("income", DAY, 400, method="venmo"),
    ],
)
def test_what_cannot_be_told_to_explain_a_shortage_is_not_asked_about(club, entry):
    money.record(club, Entry("income", DAY, 1000))
    counting.keep_count(club, Count(LATER, 600))
    attempt(club, asking.Answers(), money.record, entry)
    assert [e.amount for e in books.all_entries(club) if e.kind == "short"] == [400]


@pytest.fixture
def check(club):
    money.record(club, Entry("income", DAY, 30000))
    return money.record(club, Entry("income", DAY, 16000, method="check"))


def transfers(club):
    return [entry for entry in books.all_entries(club) if entry.kind == "transfer"]


def test_a_deposit_before_its_check_is_asked_about(club, check):
    question = asked(club, deposits.make_deposit, 0, [check.id], DAY - timedelta(1))
    assert str(question) == "A check in it is dated 10 Sep 2026, after the deposit on 9 Sep 2026."


@pytest.mark.parametrize("part", [0, 1])
def test_both_parts_of_a_deposit_keep_one_day_and_name_their_total(club, check, part):
    deposits.make_deposit(club, 25000, [check.id], DAY)
    money.correct(club, replace(transfers(club)[part], date=LATER))
    money.correct(club, replace(transfers(club)[1], amount=26000))
    assert [(e.date, e.what) for e in transfers(club)] == [(LATER, "Deposit of $420")] * 2
    money.remove(club, transfers(club)[part])
    (left,) = transfers(club)
    assert (left.amount, left.what) == [(26000, "Deposit of $260"), (16000, "Deposit of $160")][
        part
    ]
