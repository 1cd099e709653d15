"""A report says what each movement was for, by what it settled."""

from dataclasses import astuple, replace

import pytest

from bunco_desk.domain.bookkeeping import categories
from bunco_desk.domain.bookkeeping.books import NightHeading
from bunco_desk.domain.model.ledger import Entry
from tests.support import DAY

CLUB_NIGHT, GALA, OPEN_NIGHT = 1, 2, 3
NIGHTS = {
    CLUB_NIGHT: NightHeading(CLUB_NIGHT, DAY, "", "club", True),
    GALA: NightHeading(GALA, DAY, "Gala", "fundraiser", True),
    OPEN_NIGHT: NightHeading(OPEN_NIGHT, DAY, "", "club", False),
}


def entry(kind, amount=500, **facts):
    return Entry(kind, DAY, amount, 1, **facts)


@pytest.mark.parametrize(
    ("kind", "what", "category", "at_a_fundraiser", "purpose"),
    [
        ("pay_in", "Ticket", "Pay-ins", "Tickets", ""),
        ("payment", "Late", "Pay-ins", "Tickets", ""),
        ("on_account", "", "Pay-ins", "Tickets", ""),
        ("refund", "Ill", "Pay-ins", "Tickets", "Refunds"),
        ("bounced", "", "Pay-ins", "Tickets", "Bounced payments"),
        ("income", "50/50 draw", "Raffle", "Raffle", "50/50 draw"),
        ("income", "Bake sale", "Other", "Other", "Bake sale"),
        ("expense", "SNACKS", "Food", "Food", "SNACKS"),
        ("bought", "Dice", "Supplies", "Supplies", "Dice"),
        ("bounced_income", "Sponsor", "Sponsors", "Sponsors", "Bounced: Sponsor"),
        ("bounced_income", "", "Other", "Other", "Bounced"),
        ("dues", "Spring", "Dues", "Dues", "Spring"),
        ("fee", "Square", "Fees", "Fees", "Square"),
        ("lot", "Quilt", "Auction", "Auction", "Quilt"),
        ("prize_paid", "Wins", "Prizes", "Prizes", ""),
        ("short", "Recount", "Other", "Other", "Cash box short"),
    ],
)
def test_each_kind_has_its_category_and_purpose(kind, what, category, at_a_fundraiser, purpose):
    line = entry(kind, what=what)
    assert categories.category_of(line) == category
    assert categories.category_of(line, True) == at_a_fundraiser
    assert categories.category_of(replace(line, category="Flowers")) == "Flowers"
    assert categories.purpose_of(line) == purpose


@pytest.mark.parametrize("kind", ["on_account", "bounced"])
def test_money_for_a_lot_is_the_auctions(kind):
    assert categories.category_of(entry(kind, item=1), True) == "Auction"


def test_the_clubs_own_categories_follow_the_standard_ones_in_order():
    used = [entry("expense", category=name) for name in ("Zinnias", "", "Food", "apples")]
    assert categories.all_categories(used) == [*categories.STANDARD, "apples", "Zinnias"]


# One person's entries, and then each movement's shares.
SHARES = {
    "a payment of several debts, and more": (
        [entry("dues", 300, what="Spring"), entry("pay_in", night=GALA), entry("on_account", 900)],
        [[("Dues", "Spring", 300), ("Tickets", "", 500), ("Pay-ins", "Paid ahead", 100)]],
    ),
    "a purchase repaid, and more": (
        [entry("bought", what="Snacks"), entry("refund", 600)],
        [[("Food", "Snacks", 500), ("Pay-ins", "Refunds", 100)]],
    ),
    "a loan partly repaid": (
        [entry("lent"), entry("refund", 200)],
        [
            [("Other", "Lent to the club", 200), ("Other", "Lent to the club", 300)],
            [("Other", "Loans repaid", 200)],
        ],
    ),
    "a loan that pays dues": (
        [entry("lent"), entry("dues")],
        [[("Other", "Lent to the club", 500)]],
    ),
    "a ticket refunded": (
        [entry("payment", night=GALA), entry("refund")],
        [[("Tickets", "", 500)], [("Tickets", "Refunds", 500)]],
    ),
    "a payment bounced": (
        [entry("on_account"), entry("bounced", reverses=1)],
        [[("Pay-ins", "", 500)], [("Pay-ins", "Bounced payments", 500)]],
    ),
    "a prize paid back": (
        [entry("prize_paid", night=CLUB_NIGHT), entry("on_account")],
        [[("Prizes", "", 500)], [("Prizes", "Prizes paid back", 500)]],
    ),
    "a prize paid back while its night is reopened": (
        [entry("prize_owed", night=OPEN_NIGHT), entry("on_account")],
        [[("Prizes", "Prizes paid back", 500)]],
    ),
    "a prize of an open night, which is no debt": (
        [entry("prize_paid", night=OPEN_NIGHT), entry("on_account"), entry("income", 0)],
        [[("Prizes", "", 500)], [("Pay-ins", "Paid ahead", 500)]],
    ),
}


@pytest.mark.parametrize("case", SHARES)
def test_a_movement_is_shared_among_what_it_was_for(case):
    entries, expected = SHARES[case]
    shares = categories.shares((replace(e, id=n) for n, e in enumerate(entries, 1)), NIGHTS)
    assert [list(map(astuple, own)) for own in shares.values()] == expected
