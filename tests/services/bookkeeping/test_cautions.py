"""What is beyond its due, and where the money comes from that an account lacks."""

from dataclasses import replace

import pytest

from bunco_desk.domain.model.ledger import Entry
from bunco_desk.services.bookkeeping import books, cautions, money
from bunco_desk.services.bookkeeping.cautions import Source
from bunco_desk.services.club import members
from tests.services.bookkeeping.support import ANA, BEN, LATER, held
from tests.support import DAY, NAMES, start_fundraiser


def test_paying_back_or_forgiving_is_measured_against_what_is_due(club):
    members.add_people(club, NAMES[:2])
    money.record(club, Entry("lent", DAY, 500, ANA))
    money.charge_dues(club, [BEN], 300, "Dues", DAY)

    def due(kind, amount, person, **facts):
        return cautions.more_than_due(club, Entry(kind, DAY, amount, person, **facts))

    assert [due("refund", amount, ANA) for amount in (500, 501)] == [None, 500]
    assert [due("forgiven", amount, BEN) for amount in (300, 301)] == [None, 300]
    assert (due("refund", 1, BEN), due("forgiven", 1, ANA)) == (0, 0)
    assert (due("refund", 900, ANA, night=1), due("expense", 900, ANA)) == (None, None)


def test_a_correction_is_measured_without_what_it_corrects(club):
    handover = Entry("to_cause", DAY, 1500, night=start_fundraiser(club, NAMES[:1]))
    assert cautions.more_than_due(club, replace(handover, amount=2001)) == 2000
    handover = money.record(club, handover)
    due = [cautions.more_than_due(club, replace(handover, amount=n)) for n in (2000, 2001)]
    assert due == [None, 2000]
    money.correct(club, too_much := replace(handover, amount=2500))
    assert cautions.more_than_due(club, replace(too_much, what="Reworded")) is None


@pytest.fixture
def funds(club):
    """The club has $10 in cash, $30 in Venmo, and checks of $7 and $8."""
    members.add_people(club, NAMES[:1])
    for amount, method in ((1000, "cash"), (3000, "venmo"), (700, "check"), (800, "check")):
        money.record(club, Entry("income", DAY, amount, method=method))
    return club


@pytest.mark.parametrize(
    ("key", "amount", "together", "alone"),
    [
        ("bank", 700, {"checks": 700}, {"cash": 700, "checks": 700, "venmo": 700}),
        ("bank", 701, {"checks": 1500}, {"cash": 701, "checks": 1500, "venmo": 701}),
        ("bank", 2501, {"checks": 1500, "cash": 1000, "venmo": 1}, {"venmo": 2501}),
        ("venmo", 2500, {"checks": 1500, "cash": 1000}, {}),
        ("venmo", 2501, {}, {}),
    ],
)
def test_other_accounts_give_what_they_have_and_checks_go_whole(
    funds, key, amount, together, alone
):
    for find, expected in ((cautions.gathering, together), (cautions.covering_alone, alone)):
        assert {account.key: n for account, n in find(funds, key, amount).items()} == expected


@pytest.mark.parametrize(
    ("key", "source", "added"),
    [
        ("bank", Source(), []),
        ("bank", Source("venmo"), [("transfer", 1600, "other", "venmo", "bank", None)]),
        ("bank", Source(lender=ANA), [("lent", 1600, "other", "bank", "", ANA)]),
        ("cash", Source(was_there=True), [("opening", 1600, "cash", "cash", "", None)]),
        (
            "paypal",
            Source(gathered=True),
            [
                ("transfer", 1500, "check", "checks", "paypal", None),
                ("transfer", 100, "other", "cash", "paypal", None),
            ],
        ),
    ],
)
def test_a_shortfall_is_covered_on_the_day_of_the_spending(funds, key, source, added):
    before = held(funds)["Cash box"] if key == "cash" else 0
    with funds.change("Spend"):
        money.record(funds, Entry("expense", LATER, before + 1600, account=key))
        assert [(a.key, n) for a, n in cautions.overdrawn_accounts(funds).items()] == [(key, 1600)]
        cautions.cover(funds, key, 1600, source)
    new = books.all_entries(funds)[5:]
    assert [(e.kind, e.amount, e.method, e.account, e.to_account, e.person) for e in new] == added
    assert all(entry.date == LATER for entry in new)


def test_deleting_money_that_was_since_spent_overdraws_by_just_that_much(funds):
    money.record(funds, Entry("expense", DAY, 1000))
    with funds.change("Delete"):
        money.remove(funds, books.all_entries(funds)[0])
        assert list(cautions.overdrawn_accounts(funds).values()) == [1000]
