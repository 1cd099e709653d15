"""A checkbook that was edited since its import books nothing twice, and names every change."""

from dataclasses import replace
from datetime import date

import pytest

from bunco_desk.domain.model.ledger import Entry
from bunco_desk.services.bookkeeping import books, money
from bunco_desk.services.club import clubs
from tests.exchange.sheets.workbooks import workbook
from tests.support import contents

OPENING = ("2026-01-01", "", "Balance forward", 200)
DUES = ("2026-01-16", "", "Dues", 60)
PRIZES = ("2026-01-20", "101", "Prizes", -40)
DICE = ("2026-02-03", "102", "Dice", -15)
FIRST = [OPENING, DUES, PRIZES, DICE]


def bring(cli, lines, *flags, account="Bank"):
    rows, balance = ["Date|Check #|Description|Amount|Balance"], 0
    for day, number, what, amount in lines:
        balance += amount
        rows.append(f"{day}|{number}|{what}|{'' if 'forward' in what else amount}|{balance}")
    path = workbook(cli.folder, "\n".join(rows))
    return cli.run("import", path, "--as", "checkbook", "--account", account, *flags)


def ledger(cli):
    return sorted(
        (line["date"], line["reference"] or "", line["what"], round(float(line["amount"])))
        for line in cli.show("ledger")
        if not line["void"]
    )


def as_booked(lines):
    opening = "Opening balance of the checkbook"
    return sorted((d, n, opening if "forward" in what else what, a) for d, n, what, a in lines)


def everything(cli):
    with clubs.open_club(cli.path) as club:
        return contents(club)


def in_the_app(cli, what, act):
    with clubs.open_club(cli.path) as club:
        act(club, next(entry for entry in books.all_entries(club) if entry.what == what))


EDITS = {
    "no. 101, Prizes, $40.00 out to 20 Jan 2026, no. 101, Prizes, $45.00 out": [
        *(OPENING, DUES, (*PRIZES[:3], -45), DICE)
    ],
    "16 Jan 2026, Dues, $60.00 in to 17 Jan 2026": [
        OPENING,
        ("2026-01-17", *DUES[1:]),
        PRIZES,
        DICE,
    ],
    "$15.00 out to 25 Jan 2026": [OPENING, DUES, PRIZES, ("2026-01-25", *DICE[1:])],
    "no. 102, Dice and bell": [OPENING, DUES, PRIZES, (*DICE[:2], "Dice and bell", -15)],
    "$200.00 in to 1 Jan 2026": [(*OPENING[:3], 210), DUES, PRIZES, DICE],
    "$200.00 in to 5 Jan 2026": [("2026-01-05", *OPENING[1:3], 210), DUES, PRIZES, DICE],
    "$200.00 in to 31 Dec 2025": [("2025-12-31", *OPENING[1:]), DUES, PRIZES, DICE],
    "20 Jan 2026, no. 101, Prizes, $40.00 out": [OPENING, DUES, DICE],
    "16 Jan 2026, Dues, $60.00 out": [OPENING, (*DUES[:3], -60), PRIZES, DICE],
    "Late dues, $5.00 in": [
        *(OPENING, (*DUES[:3], 55), ("2026-01-18", "", "Late dues", 5), PRIZES, DICE)
    ],
}


@pytest.mark.parametrize("named", EDITS, ids=range(len(EDITS)))
def test_an_edit_is_named_and_is_taken_only_as_a_correction(cli, named):
    bring(cli, FIRST)
    before = everything(cli)
    refused = bring(cli, EDITS[named])
    assert (refused.status, everything(cli)) == (1, before)
    assert named in refused.err and "--replace" in refused.err
    assert named in bring(cli, EDITS[named], "--replace").out
    assert ledger(cli) == as_booked(EDITS[named])
    assert any(line["void"] for line in cli.show("ledger"))
    after = everything(cli)
    assert (bring(cli, EDITS[named]).status, everything(cli)) == (0, after)
    cli.ok("check")


def test_a_longer_copy_adds_its_lines_and_a_shorter_one_deletes_only_as_a_correction(cli):
    bring(cli, FIRST[:3])
    assert "1 line added" in bring(cli, FIRST).out
    assert "later lines, which stay: 3 Feb 2026" in bring(cli, FIRST[:3]).err
    assert ledger(cli) == as_booked(FIRST)
    assert "Deleted 3 Feb 2026" in bring(cli, FIRST[:3], "--replace").out
    assert ledger(cli) == as_booked(FIRST[:3])


def test_each_year_corrects_only_itself(cli):
    later = [("2026-02-03", "", "Balance forward", 205), ("2026-03-01", "", "Raffle", 30)]
    bring(cli, FIRST)
    bring(cli, later)
    assert bring(cli, [later[0], (*later[1][:3], 35)], "--replace").status == 0
    assert bring(cli, FIRST, "--replace").status == 0
    assert ledger(cli) == as_booked([*FIRST, (*later[1][:3], 35)])
    wrong_start = [("2026-02-10", "", "Balance forward", 99), (*later[1][:3], 35)]
    assert "Bank held $205.00 by then" in bring(cli, wrong_start, "--replace").err


def test_a_line_that_no_checkbook_brought_is_never_changed(cli):
    bring(cli, FIRST)
    stamps = Entry("expense", date(2026, 1, 25), 700, what="Stamps", account="bank")
    with clubs.open_club(cli.path) as club:
        money.record(club, stamps)
    edited = [OPENING, DUES, (*PRIZES[:3], -45), DICE]
    assert "25 Jan 2026, Stamps, $7.00 out. Put those" in bring(cli, edited, "--replace").err
    edited.insert(3, ("2026-01-25", "", "Stamps", -7))
    assert bring(cli, edited, "--replace").status == 0
    assert ledger(cli) == as_booked(edited)


@pytest.mark.parametrize(
    "act",
    [
        money.remove,
        lambda club, entry: money.correct(club, replace(entry, account="cash")),
        lambda club, entry: money.correct(club, replace(entry, amount=4100)),
    ],
)
def test_what_was_changed_in_the_app_is_put_back_only_as_a_correction(cli, act):
    bring(cli, FIRST)
    in_the_app(cli, "Prizes", act)
    assert "no. 101, Prizes" in bring(cli, FIRST).err
    assert bring(cli, FIRST, "--replace").status == 0
    assert (ledger(cli), cli.show("money")["accounts"]["Bank"]) == (as_booked(FIRST), "205.00")


def test_a_line_keeps_the_words_and_the_category_that_it_was_given_in_the_app(cli):
    bring(cli, FIRST)
    own = {"what": "Gift cards", "category": "Gifts"}
    in_the_app(cli, "Prizes", lambda club, entry: money.correct(club, replace(entry, **own)))
    assert bring(cli, FIRST).status == 0
    bring(cli, [OPENING, DUES, (*PRIZES[:3], -45), DICE], "--replace")
    (line,) = (x for x in cli.show("ledger") if x["amount"] == "-45.00")
    assert {key: line[key] for key in own} == own


def test_a_checkbook_does_not_go_into_a_second_account(cli):
    bring(cli, FIRST, account="Credit union")
    edited = [OPENING, DUES, (*PRIZES[:3], -45), DICE]
    assert "imported into Credit union" in bring(cli, edited, "--replace").err
    assert cli.show("money")["held"] == "205.00"


def test_a_new_line_that_the_books_may_have_a_few_days_later_is_pointed_out(cli):
    bring(cli, FIRST[:3])
    with clubs.open_club(cli.path) as club:
        money.record(club, Entry("expense", date(2026, 2, 6), 1500, what="Check", account="bank"))
    assert "may be the same money as 6 Feb 2026, Check" in bring(cli, FIRST).err


NEXT_YEAR = [("2026-03-01", "", "Balance forward", 205), ("2026-03-05", "", "Raffle", 30)]


def test_an_earlier_year_takes_the_place_of_the_later_years_opening_balance(cli):
    bring(cli, NEXT_YEAR)
    assert "Delete 1 Mar 2026, Opening balance" in bring(cli, FIRST).err
    assert ledger(cli) == as_booked(NEXT_YEAR)
    assert "Deleted 1 Mar 2026, Opening balance" in bring(cli, FIRST, "--replace").out
    assert bring(cli, NEXT_YEAR).status == bring(cli, FIRST).status == 0
    assert ledger(cli) == as_booked([*FIRST, NEXT_YEAR[1]])


@pytest.mark.parametrize("is_typed", [False, True])
def test_a_checkbook_is_not_added_to_a_later_opening_balance(cli, is_typed):
    if is_typed:
        with clubs.open_club(cli.path) as club:
            money.record(club, Entry("opening", date(2026, 3, 1), 20500, account="bank"))
    else:
        bring(cli, [(*NEXT_YEAR[0][:3], 190), NEXT_YEAR[1]])
    before = everything(cli)
    assert "counted twice: 1 Mar 2026, Opening balance" in bring(cli, FIRST, "--replace").err
    assert everything(cli) == before


@pytest.mark.parametrize("day", [10, 12])
def test_a_deposit_of_cash_and_checks_is_one_line_of_the_checkbook(cli, day):
    bring(cli, FIRST)
    with clubs.open_club(cli.path) as club:
        money.record(club, Entry("income", date(2026, 2, 9), 2000, what="Raffle"))
        check = money.record(club, Entry("income", date(2026, 2, 9), 3000, method="check"))
        money.deposit(club, 2000, [check], date(2026, 2, day))
    done = bring(cli, [*FIRST, ("2026-02-10", "", "Deposit", 50)])
    if day == 10:
        assert "0 lines added" in done.out
        assert cli.show("money")["held"] == "255.00"
    else:
        assert "may be the same money as 12 Feb 2026, Deposit of $50, $50.00 in" in done.err


def test_a_last_line_retyped_under_an_earlier_day_is_not_booked_twice(cli):
    bring(cli, FIRST)
    edited = [*FIRST[:3], ("2026-02-01", "", "New dice", -16)]
    assert "Delete 3 Feb 2026" in bring(cli, edited).err
    assert ledger(cli) == as_booked(FIRST)


@pytest.mark.parametrize(
    ("totals", "is_asked"),
    [
        ("Total||60|55|5", False),
        ("Total||60|55|885", False),
        ("||60|55|205", False),
        ("Total||60|55|200", True),
        ("Total||290|55|235", True),
    ],
)
def test_a_row_of_totals_is_questioned_only_for_a_balance_that_nothing_explains(
    cli, totals, is_asked
):
    sheet = f"""Date|Description|In|Out|Balance
        1/1/2026|Balance forward|||200
        1/16/2026|Dues|60||260
        1/20/2026|Prizes||40|220
        2/3/2026|Dice||15|205
        {totals}"""
    done = cli.run("import", workbook(cli.folder, sheet), "--as", "checkbook")
    assert ("They part at" in done.err) == is_asked
    assert cli.show("money")["held"] == ("0.00" if is_asked else "205.00")


LAST_YEAR = [("2025-01-01", "", "Balance forward", 50), ("2025-03-20", "", "Dues", 150)]


@pytest.mark.parametrize("way", [1, -1])
def test_starting_money_is_an_opening_balance_in_either_order_of_years(cli, way):
    for lines in [LAST_YEAR, [("2026-01-01", "", "Starting money", 200), DUES]][::way]:
        assert "counts twice" not in bring(cli, lines, "--replace").err
    assert cli.show("money")["held"] == "260.00"


@pytest.mark.parametrize("amount", [200, 60])
def test_a_later_checkbook_that_starts_by_paying_in_this_ones_balance_is_named(cli, amount):
    bring(cli, [("2026-01-01", "", "From last year", amount), DUES])
    assert ("it now counts twice" in bring(cli, LAST_YEAR).err) == (amount == 200)
    assert "counts twice" not in bring(cli, LAST_YEAR).err
