"""What a guest gave follows a new name, and what a guest owes follows the night to another club."""

from dataclasses import replace

import pytest

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.fundraiser.bills import Tender
from bunco_desk.domain.fundraiser.supporters import support
from bunco_desk.domain.model.event import Lot, Supporter, Ware
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.services.bookkeeping import books, money
from bunco_desk.services.club import clubs, members, merging
from bunco_desk.services.fundraiser import auction, checkout, supporters, tickets
from bunco_desk.services.night import nights
from tests.services.bookkeeping.support import ANA, BEN, held, movements, voids
from tests.services.imports.support import bring_in, exported
from tests.support import DAY, NAMES, contents, night_file, start_fundraiser

NEW = "Anna Rayes"
RENAMINGS = {
    "members": lambda club, _: members.edit_person(
        club, replace(members.person_of(club, ANA), name=NEW)
    ),
    "ticket list": lambda club, night: tickets.rename_holder(club, night, 0, NEW),
    "merge": lambda club, _: merging.merge_people(club, members.add_person(club, NEW).id, ANA),
}


@pytest.mark.parametrize("rename", RENAMINGS.values(), ids=RENAMINGS)
def test_a_donation_and_a_partys_payment_follow_a_new_name(club, rename):
    night = start_fundraiser(club)
    tickets.sell(club, night, tickets.Order(NAMES[0], 2, 4000, 4000, guests=[NAMES[1]]))
    checkout.pay_bill(club, night, ANA, [Tender(1000)], donation=1000)
    rename(club, night)
    backers = support(nights.night_of(club, night))
    assert [(one.supporter.name, one.given) for one in backers] == [(NEW, 1000)]
    assert {line.party for line in movements(club)} == {"", NEW}
    assert (held(club), voids(club)) == ({"Cash box": 5000}, [])


def test_a_list_with_the_old_name_does_not_bring_the_gift_again(cli):
    path = cli.folder / "list.csv"
    path.write_text("Name,Tickets,Amount,Donation\nAna Reyes,1,25.00,10.00")
    with clubs.open_club(cli.path) as club:
        start_fundraiser(club)
    cli.ok("import", path, "--as", "tickets", "--night", DAY, "--column", "Donation=gift_on_top")
    with clubs.open_club(cli.path) as club:
        RENAMINGS["members"](club, None)
        before = held(club), [line.party for line in movements(club) if line.kind == "income"]
    cli.ok("import", path, "--as", "tickets", "--night", DAY)
    with clubs.open_club(cli.path) as club:
        assert (held(club), [NEW]) == before


@pytest.mark.parametrize("has_an_earlier_file", [False, True])
def test_unpaid_wares_and_lots_are_still_owed_in_another_club(club, tmp_path, has_an_earlier_file):
    night = start_fundraiser(club, NAMES[:2])
    earlier = exported(club, night)
    ware = auction.keep_ware(club, night, Ware(0, "Raffle tickets", 500)).event.wares[0].key
    lot = auction.keep_lot(club, night, Lot(0, 0, "Quilt")).event.lots[0].key
    checkout.put_on_bill(club, night, ANA, ware, 4)
    checkout.pay_bill(club, night, ANA, [Tender(500)])
    checkout.put_on_bill(club, night, BEN, ware, 1)
    checkout.pay_bill(club, night, BEN, [Tender(500)])
    auction.sell_lot(club, night, lot, "Pat Hill", 9000)
    document, before = exported(club, night), contents(club)
    assert [line.get("owed_by") for line in document["income"]] == [NAMES[0], None, "Pat Hill"]
    bring_in(club, document, correct=False)
    assert contents(club) == before

    with clubs.create_club(tmp_path / "other.bunco", "Other") as other:
        if has_an_earlier_file:
            bring_in(other, earlier)
        (copy,) = bring_in(other, document).nights
        theirs, people = books.club_books(other), members.everyone(other)
        owed = {people[who].name: amount for who, amount in theirs.owed.items()}
        assert (theirs.held, owed) == (5000, {NAMES[0]: 1500, "Pat Hill": 9000})
        assert exported(other, copy)["income"] == document["income"]
        assert bring_in(other, document, correct=False).lines[0].endswith("already in the club")


@pytest.mark.parametrize("facts", [{"paid": "1.00"}, {"paid": "6.00", "owed_by": NAMES[0]}])
def test_a_payment_of_nobodys_bill_or_above_it_is_refused(club, facts):
    with pytest.raises(Refusal, match="income, number 1: paid"):
        bring_in(club, night_file(income=[{"what": "Pie", "amount": "5.00", **facts}]))


@pytest.mark.parametrize(
    ("way", "after"),
    [
        ("members", [(NAMES[0], "1 Elm", 5000), (NEW, "9 Oak", 700)]),
        ("merge", [(NEW, "9 Oak", 5700)]),
    ],
)
def test_only_a_merge_makes_one_of_two_supporters(club, way, after):
    night = start_fundraiser(club, NAMES[:1])
    for name, address, amount in ((NAMES[0], "1 Elm", 5000), (NEW, "9 Oak", 700)):
        supporters.keep_supporter(club, night, Supporter(name, address=address))
        supporters.record_gift(club, night, Entry("income", DAY, amount, party=name))
    RENAMINGS[way](club, night)
    backers = support(nights.night_of(club, night))
    assert [(one.supporter.name, one.supporter.address, one.given) for one in backers] == after


@pytest.mark.parametrize("correct", [False, True])
def test_a_file_that_has_a_bill_otherwise_says_so(club, correct):
    def version(cost="1.00", **debt):
        spent = [{"what": "Ice", "amount": cost}]
        return night_file(income=[{"what": "Pie", "amount": "5.00", **debt}], expenses=spent)

    bring_in(club, version(owed_by="Pat Hill", paid="1.00"))
    assert not bring_in(club, version(owed_by="Pat Hill", paid="1.00"), correct).warnings
    for debt in ({}, {"owed_by": "Pat Hill", "paid": "2.00"}, {"owed_by": "Jo Lund"}):
        report = bring_in(club, version("2.00" if correct else "1.00", **debt), correct)
        assert "owed for lots or wares by Pat Hill" in report.warnings[-1]
        assert list(books.club_books(club).owed.values()) == [400]


@pytest.mark.parametrize(("uses_credit", "in_box", "owed"), [(False, 8000, -2000), (True, 6000, 0)])
def test_a_raised_bid_that_is_paid_at_once_takes_no_more_credit(club, uses_credit, in_box, owed):
    members.add_people(club, NAMES[:1])
    night = start_fundraiser(club)
    money.record(club, Entry("on_account", DAY, 2000, ANA))
    lot = auction.keep_lot(club, night, Lot(0, 0, "Quilt")).event.lots[0].key
    auction.sell_lot(club, night, lot, ANA, 5000, "cash", uses_credit=uses_credit)
    auction.sell_lot(club, night, lot, ANA, 6000, "cash")
    assert (held(club), books.balance_of(club, ANA)) == ({"Cash box": in_box}, owed)


def test_a_new_name_moves_no_gift_at_checkout_to_another_supporter(club):
    night = start_fundraiser(club, NAMES[:1])
    checkout.pay_bill(club, night, ANA, [Tender(1000)], donation=1000)
    supporters.record_gift(club, night, Entry("income", DAY, 700, party=NEW))
    RENAMINGS["members"](club, night)
    backers = support(nights.night_of(club, night))
    assert [(one.supporter.name, one.given) for one in backers] == [(NAMES[0], 1000), (NEW, 700)]
