"""`check` names each law that an older file breaks, and each mend puts it right in one step."""

from dataclasses import replace
from datetime import timedelta

import pytest
from sqlalchemy import update

from bunco_desk.domain.basics.money import format_amount
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.services.bookkeeping import books, deposits, money, payments
from bunco_desk.services.bookkeeping.mending import book_faults
from bunco_desk.services.club import clubs, members
from bunco_desk.services.fundraiser import tickets
from bunco_desk.services.night import calling_off, door, nights
from bunco_desk.services.reporting import checking
from bunco_desk.storage.schema import ledger
from tests.services.bookkeeping import old_faults
from tests.services.bookkeeping.support import LATER, held
from tests.services.bookkeeping.test_payments import owed
from tests.support import DAY, contents, start_fundraiser

ANA, BEN = "Ana Reyes", "Ben Okafor"
# For each fault: what `check` says, and after each mend what the accounts hold and who owes.
FAULTS = {
    "check_deleted_after_banking": (
        "has 20.00 in checks, but its checks come to 0.00. A check was deleted after it was banked",
        {
            "Put the check back": ({"Bank": 2000}, {ANA: -2000}),
            "Correct the deposit": ({}, {}),
        },
    ),
    "part_of_a_check_moved": (
        "has 25.00 in checks, but its checks come to 0.00.",
        {
            "Correct the deposit": (
                {"Checks to deposit": 3000, "Bank": 2000},
                {ANA: -2000, BEN: -3000},
            )
        },
    ),
    "spent_from_the_checks": (
        "12.00 went through Checks to deposit on 10 Sep 2026, and was not made of checks.",
        {"It was the bank": ({"Bank": 3800}, {})},
    ),
    "forgiven_ticket_voided": (
        "The club owes Ana Reyes 20.00 that was only forgiven, and never paid.",
        {"Take the credit away": ({}, {})},
    ),
    "too_much_forgiven": (
        "The club owes Ana Reyes 3.00 that was only forgiven, and never paid.",
        {"Take the credit away": ({}, {})},
    ),
    "buyers_money_left_with_her_guest": (
        "The club owes Ben Okafor 20.00 that Ana Reyes paid.",
        {"Make it Ana Reyes's": ({"Cash box": 2000}, {ANA: -2000})},
    ),
    "confirmed_tick_erased": (
        "A statement of Venmo showed 5.00 on 10 Sep 2026, and its line has been erased.",
        {"Leave it out": ({}, {ANA: 500})},
    ),
}
UNDO_NAMES = {
    "Put the check back": ["Put a deleted check back"],
    "Correct the deposit": ["Mend a deposit"],
    "It was the bank": ["Mend Checks to deposit"],
    "Take the credit away": ["Delete: Debt forgiven", "Correct: Debt forgiven"],
    "Make it Ana Reyes's": ["Give credit back to whoever paid it"],
    "Leave it out": ["Leave an erased payment out"],
}
MENDS = [(fault, mend) for fault, (_, mends) in FAULTS.items() for mend in mends]


def figures(club):
    return {name: amount for name, amount in held(club).items() if amount}, owed(club)


@pytest.mark.parametrize("fault", FAULTS)
def test_check_names_each_fault_and_fails_unless_she_may_have_meant_it(cli, fault):
    with clubs.open_club(cli.path) as club:
        getattr(old_faults, fault)(club)
    result = cli.run("check")
    assert FAULTS[fault][0] in result.out + result.err
    assert (result.status == 0) == (fault == "too_much_forgiven")


@pytest.mark.parametrize(("fault", "label"), MENDS)
def test_each_mend_leaves_sound_books_and_can_be_undone(club, fault, label):
    getattr(old_faults, fault)(club)
    before = contents(club)
    (found,) = book_faults(club, format_amount)
    assert [mend.label for mend in found.mends] == list(FAULTS[fault][1])
    next(mend for mend in found.mends if mend.label == label).apply(club)
    assert figures(club) == FAULTS[fault][1][label]
    assert club.next_undo().label in UNDO_NAMES[label]
    assert checking.check_club(club) == checking.Checkup()
    waiting = sum(check.total for check in deposits.waiting_checks(club))
    assert waiting == held(club).get("Checks to deposit", 0)
    assert books.club_books(club).imbalance == 0
    club.undo()
    assert contents(club) == before


def test_sound_books_have_no_fault(sample):
    assert book_faults(sample, format_amount) == []


@pytest.mark.parametrize(
    ("since", "is_hint"),
    [("nothing", True), ("a pass", False), ("a deletion", False), ("a later deletion", True)],
)
def test_forgiven_credit_is_a_fault_only_if_its_charge_may_have_gone(club, since, is_hint):
    night = start_fundraiser(club, [ANA])
    if since == "a pass":
        tickets.pass_ticket(club, night, 0, BEN)
    elif since != "nothing":
        gone = nights.create_night(club, DAY if since == "a deletion" else LATER).id
        money.record(club, Entry("income", DAY, 100, night=gone))
        calling_off.delete_night(club, gone)
    old_faults.write(club, old_faults.adding(Entry("forgiven", DAY, 800, 1)))
    assert [fault.is_hint for fault in book_faults(club, format_amount)] == [is_hint]


@pytest.mark.parametrize(
    ("accounts", "after"),
    [
        ({"account": "bank", "to_account": "checks"}, {}),
        ({"account": "cash", "to_account": "checks"}, {"Cash box": -900, "Bank": 900}),
    ],
)
def test_money_that_was_moved_into_the_checks_went_to_the_bank(club, accounts, after):
    old_faults.write(club, old_faults.adding(Entry("transfer", DAY, 900, **accounts)))
    (fault,) = book_faults(club, format_amount)
    fault.mends[0].apply(club)
    assert held(club) == after


@pytest.mark.parametrize(
    ("kind", "person", "party"), [("income", None, "Shop"), ("on_account", 1, "")]
)
def test_a_check_is_put_back_with_all_its_details(club, kind, person, party):
    members.add_people(club, [ANA])
    night = start_fundraiser(club)
    check = Entry(kind, DAY, 900, person, "Gift", "check", night, party=party, reference="77")
    old_faults.delete_after_banking(club, money.record(club, check))
    book_faults(club, format_amount)[0].mends[0].apply(club)
    deposit, again = books.all_entries(club)
    assert again == replace(check, id=again.id, deposit=deposit.id)


def forgiven_long_ago(club):
    """An earlier version forgave Ana's dues of $20, and did not say which debt that was."""
    money.charge_dues(club, [1], 2000, "Dues", DAY)
    old_faults.write(club, old_faults.adding(Entry("forgiven", LATER, 2000, 1)))


def test_old_forgiveness_does_not_go_with_a_past_night_that_was_entered_after_it(club):
    members.add_people(club, [ANA])
    forgiven_long_ago(club)
    night = nights.create_night(club, DAY - timedelta(30)).id
    door.check_in(club, night, 1)
    door.check_out(club, night, 1)
    assert owed(club) == {}


def test_old_forgiveness_does_not_go_with_a_bounce_that_was_a_mistake(club):
    members.add_people(club, [ANA])
    forgiven_long_ago(club)
    order = tickets.Order(ANA, 2, 4000, 4000, method="check", guests=[BEN])
    tickets.sell(club, start_fundraiser(club, day=LATER), order)
    (check,) = deposits.waiting_checks(club)
    payments.remove_payment(club, payments.bounce_payment(club, check.id, LATER).id)
    assert owed(club) == {}


def test_credit_from_a_paid_ticket_is_not_taken_for_what_was_only_forgiven(club):
    night = start_fundraiser(club, [ANA])
    forgiven_long_ago(club)
    pay_in = (ledger.c.kind == "pay_in") & (ledger.c.night_id == night)
    old_faults.write(club, update(ledger).where(pay_in).values(amount=0))
    assert (owed(club), book_faults(club, format_amount)) == ({ANA: -2000}, [])


def test_a_buyers_money_is_not_offered_back_without_naming_what_the_guest_has_used(club):
    old_faults.buyers_money_left_with_her_guest(club)
    money.charge_dues(club, [2], 1500, "Dues", DAY)
    (fault,) = book_faults(club, format_amount)
    assert fault.message == (
        "The club owes Ben Okafor $5 that Ana Reyes paid. "
        "Another $15 has been used, and would be owed."
    )
    fault.mends[0].apply(club)
    assert owed(club) == {ANA: -2000, BEN: 1500}
