"""Dates under other titles, rows that have no date yet, and rows that are only a fee."""

from datetime import date

import pytest

from bunco_desk.exchange.imports import load_files
from bunco_desk.exchange.sheets.reading import read_plans

REVOLUT = "Type,Product,Started Date,Completed Date,Description,Amount,Fee,Currency,State,Balance"
DONE = (
    "TRANSFER,Current,2026-03-16 10:00:00,2026-03-16 10:00:05,From Noor,50,0.00,USD,COMPLETED,50",
    "CARD_PAYMENT,Current,2026-03-17 10:00:00,2026-03-18 09:00:00,Elm,-20.00,0.00,USD,COMPLETED,30",
)


@pytest.fixture
def imported(tmp_path):
    def run(*lines):
        path = tmp_path / "bank.csv"
        path.write_text("\n".join(lines), encoding="utf-8")
        return read_plans(load_files([path]).plans)

    return run


@pytest.mark.parametrize("title", ["Posted", "Cleared", "Booked", "Settlement Date", "Txn Date"])
def test_a_column_of_dates_is_known_under_other_titles(imported, title):
    reading = imported(
        f"{title},Check No.,Details,Withdrawals,Deposits,Running Bal.",
        "12/16/2026,103,SHARE DRAFT PAID,75.00,,25.00",
    )
    ((row,),) = (statement.rows for statement in reading.statements)
    assert (row.day, row.amount) == (date(2026, 12, 16), -7500)


def test_posted_is_no_date_where_it_says_yes(imported):
    reading = imported("Posted,When,Details,Amount,Balance", "Yes,2026-12-16,ELM,-5.00,25.00")
    assert reading.statements[0].first == date(2026, 12, 16)


@pytest.mark.parametrize("state", ["PENDING", "REVERTED", "DECLINED"])
@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_row_that_has_not_posted_is_left_out_and_the_balances_stand(imported, state, place):
    lines = list(DONE)
    lines.insert(place, f"CARD_PAYMENT,Current,2026-03-19 10:00:00,,Oak,-7.00,0.00,USD,{state},")
    (statement,) = imported(REVOLUT, *lines).statements
    assert [row.amount for row in statement.rows if not row.left_out] == [5000, -2000]
    (left,) = (row for row in statement.rows if row.left_out)
    assert state.casefold() in left.left_out.casefold()
    assert (statement.closing, statement.last, statement.warnings) == (3000, date(2026, 3, 18), ())


def test_pending_in_the_place_of_the_date_leaves_the_row_out(imported):
    reading = imported("Date,Description,Amount", "Pending,OAK,-7.00", "2026-03-16,ELM,-5.00")
    assert [row.amount for row in reading.statements[0].rows if not row.left_out] == [-500]


def test_a_completed_row_with_no_date_still_refuses_the_file(imported):
    line = "CARD_PAYMENT,Current,2026-03-19 10:00:00,,Oak,-7.00,0.00,USD,COMPLETED,23"
    reading = imported(REVOLUT, *DONE, line)
    assert (reading.statements, "The date is missing" in str(reading.problems)) == ([], True)


@pytest.mark.parametrize(
    "lines",
    [
        ("Date,Description,Debit,Credit,Fee,Balance", "{},ELM,20.00,,,80.00", "{},Plan,,,3.00,77"),
        ("Date,Description,Amount,Fee,Balance", "{},ELM,-20.00,,80.00", "{},Plan,,3.00,77"),
    ],
)
def test_a_row_that_is_only_a_fee_is_a_fee(imported, lines):
    (statement,) = imported(*(line.format("2026-03-16") for line in lines)).statements
    assert [(row.amount, row.fee) for row in statement.rows] == [(-2000, 0), (-300, 0)]
    assert (statement.rows[1].sort, statement.closing, statement.warnings) == ("fee", 7700, ())
