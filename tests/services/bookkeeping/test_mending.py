"""`check` names each law that an older file breaks, and each mend puts it right in one step."""

import pytest

from bunco_desk.domain.basics.money import format_amount
from bunco_desk.services.bookkeeping import books, deposits
from bunco_desk.services.bookkeeping.mending import book_faults
from bunco_desk.services.club import clubs
from bunco_desk.services.reporting import checking
from tests.services.bookkeeping import old_faults
from tests.services.bookkeeping.support import held
from tests.services.bookkeeping.test_payments import owed
from tests.support import contents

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
    assert checking.check_club(club) == checking.Checkup()
    waiting = sum(check.total for check in deposits.waiting_checks(club))
    assert waiting == held(club).get("Checks to deposit", 0)
    assert books.club_books(club).imbalance == 0
    club.undo()
    assert contents(club) == before


def test_sound_books_have_no_fault(sample):
    assert book_faults(sample, format_amount) == []
