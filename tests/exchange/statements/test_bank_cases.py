"""Each file in the worked cases of banks gives its answer, on the command line."""

import json
import re

import pytest

from bunco_desk.exchange.imports import load_files
from bunco_desk.exchange.sheets.reading import read_plans
from tests.support import CASES

FOLDER = CASES / "banks"
EXPECTED = json.loads((FOLDER / "expected.json").read_text("utf-8"))
AS_BANK = "--as", "statement", "--account", "Bank"


def statement_in(name):
    (statement,) = read_plans(load_files([FOLDER / name], "statement").plans).statements
    return statement


@pytest.mark.parametrize("name", EXPECTED)
def test_a_case_gives_its_answer(cli, name):
    case = EXPECTED[name]
    for words in case["before"]:
        cli.ok("import", *(FOLDER / word if "." in word else word for word in words))
    call = "import", FOLDER / name, *case["flags"], "--json"
    result = cli.run(*call)
    if "asks" in case:
        assert (result.status, bool(re.search(case["asks"], result.err))) == (1, True)
        result = cli.run(*call, *case["answer"])
    assert result.status == 0, result.err

    said, gives = json.loads(result.out), dict(case["gives"])
    rows = [row for row in said["rows"] if row["outcome"] != "left_out"]
    if expected_rows := gives.pop("rows", None):
        assert [row["amount"] for row in rows] == [amount for amount, _ in expected_rows]
        for row, (_, outcomes) in zip(rows, expected_rows, strict=True):
            assert row["outcome"] in outcomes.split("|")
    assert not {row["outcome"] for row in rows} & set(gives.pop("never", ()))
    assert gives.pop("says", "") in json.dumps(said, ensure_ascii=False)
    money = cli.show("money")
    for key, expected in gives.items():
        if isinstance(expected, dict):
            assert {name: money[key].get(name, "0.00") for name in expected} == expected
        else:
            assert money[key] == expected
    cli.ok("check")


def test_a_balance_dated_after_the_end_is_neither_closing_nor_opening(cli):
    statement = statement_in("balance-after-dtend.ofx")
    assert (statement.opening, statement.closing) == (None, None)
    assert statement.until.isoformat() == "2026-03-31"
    assert "305" not in cli.ok("import", FOLDER / "balance-after-dtend.ofx", *AS_BANK).out


@pytest.mark.parametrize("name", ["credit-union-deposit-prefix.csv"])
def test_a_credit_unions_word_deposit_does_not_make_a_row_cash(cli, name):
    assert [row.amount for row in statement_in(name).rows] == [12, 30000, 4000]
    assert "deposit" not in {row.sort for row in statement_in(name).rows}
    assert "cash" not in cli.ok("import", FOLDER / name, *AS_BANK).out.casefold()


def test_a_correction_keeps_its_row_and_names_the_one_it_corrects():
    (row,) = statement_in("correction.ofx").rows
    assert (row.amount, row.id, row.corrects) == (500, "A2", "A1")


def test_us_banks_file_is_known_unasked_and_keeps_its_payees_and_check_number():
    (plan,) = load_files([FOLDER / "us-bank.csv"]).plans
    (statement,) = read_plans([plan]).statements
    assert "ELM PARTY SHOP" in statement.rows[1].who.upper()
    assert (statement.rows[3].method, statement.rows[3].reference) == ("check", "1042")
    assert not any("usbank" in row.note for row in statement.rows)
