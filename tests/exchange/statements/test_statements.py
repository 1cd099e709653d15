"""Statements on the command line: every layout, and what is refused."""

import json

import pytest

from tests.support import CASES, night_file

FOLDER = CASES / "statements"
NOOR, OPAL, INES, KIT = "Noor Haddad", "Opal Finch", "Ines Duarte", "Kit Lund"
VENMO = [
    (NOOR, 5, 0),
    (OPAL, 1010, 0),
    (INES, 5, 0),
    (NOOR, -20, 0),
    (KIT, -12, 0),
    (None, -1000, 0),
]
OFX = [(NOOR, 5, 0), (OPAL, 5, 0), ("Elm Party Shop", -20, 0), ("Card Fee", -0.6, 0)]
# Who, the amount and the fee of each row that moves money.
SAMPLES = {
    "bank-of-america.csv": [(NOOR, 5, 0), (OPAL, 5, 0), (INES, 5, 0), (KIT, -20, 0)],
    "bank-ofx1.qfx": OFX,
    "bank-ofx2.ofx": OFX,
    "cashapp-new.csv": [(None, -5, 0), (NOOR, 5, 0), (NOOR, 5, 0)],
    "chase.csv": [
        ("Ines M Duarte", 5, 0),
        (None, -30, 0),
        (None, 40, 0),
        (OPAL, 5, 0),
        (NOOR, 5, 0),
    ],
    "paypal-activity.csv": [(NOOR, 25, 0), (OPAL, 1200, 35.17), (NOOR, -25, 0), (None, -1100, 0)],
    "paypal-personal.csv": [(NOOR, 5, 0), ("Elm Party Shop, Inc", -21.5, 0), (None, 16.5, 0)],
    "paypal-statement.csv": [(NOOR, 25, 0.75), (None, -24.25, 0)],
    "square-transactions.csv": [(None, -25, 0), (None, 25, 0), (NOOR, 50, 1.45)],
    "venmo-2021.csv": VENMO,
    "venmo-2024.csv": VENMO,
    "venmo-business.csv": [(NOOR, 50, 1.05), (OPAL, 25, 0.58)],
    "wells-fargo-new.csv": [(INES, 5, 0), (None, 25, 0), (NOOR, 5, 0)],
    "wells-fargo-old.csv": [(KIT, -20, 0), ("Finch Opal", 5, 0), (NOOR, 5, 0)],
}


def settle(cli, content, account="Bank", *flags):
    path = FOLDER / content if "\n" not in content else cli.folder / "statement.csv"
    if "\n" in content:
        path.write_text(content, encoding="utf-8")
    return cli.run("import", path, "--as", "statement", "--account", account, "--json", *flags)


def outcomes(cli, *words):
    result = settle(cli, *words)
    assert result.status == 0, result.err
    return [row["outcome"] for row in json.loads(result.out)["rows"]]


def owing(cli, amount="5.00"):
    players = [{"name": name, "paid": "0"} for name in (NOOR, OPAL, INES, KIT)]
    night = night_file(date="2026-03-05", players=players, rounds=[], finished=False)
    cli.ok("import", cli.file(night | {"pot": {"pay_in": amount}}))


def test_every_sample_has_its_answer_here():
    assert {path.name for path in FOLDER.iterdir()} == set(SAMPLES)


@pytest.mark.parametrize("name", SAMPLES)
def test_people_amounts_and_fees_and_the_balances_add_up(cli, name):
    said = json.loads(settle(cli, name).out)
    rows = [row for row in said["rows"] if row["outcome"] != "left_out"]
    found = [(r["who"] and r["who"].title(), float(r["amount"]), float(r["fee"])) for r in rows]
    assert (found, said["warnings"]) == (SAMPLES[name], [])
    assert cli.show("ledger") == []


def test_sure_payments_are_recorded_once_whatever_the_download(cli):
    owing(cli)
    assert outcomes(cli, "bank-ofx1.qfx") == ["new", "new", "unsure", "unsure"]
    assert outcomes(cli, "chase.csv") == ["new", "unsure", "unsure", "already", "already"]
    money = cli.show("money")
    assert (money["accounts"], money["owed"]) == ({"Bank": "15.00"}, {KIT: "5.00"})
    assert all(line["confirmed"] for line in cli.show("ledger"))


def test_equal_rows_are_counted_and_a_fee_is_its_own_movement(cli):
    owing(cli, "25.00")
    assert outcomes(cli, "paypal-statement.csv", "Club PayPal") == ["new", "unsure"]
    assert [(line["amount"], line["account"]) for line in cli.show("ledger")] == [
        ("25.00", "Club PayPal"),
        ("-0.75", "Club PayPal"),
    ]
    row = "2026-03-06,Zelle from LUND KIT,25.00\n"
    assert outcomes(cli, "Date,Description,Amount\n" + row) == ["new"]
    assert outcomes(cli, "Date,Description,Amount\n" + row * 2) == ["already", "unsure"]


def test_a_file_saved_again_from_excel_is_the_same_statement(cli):
    owing(cli)
    outcomes(cli, "venmo-2024.csv", "Venmo")
    text = (
        (FOLDER / "venmo-2024.csv").read_text("utf-8").replace("2026-03-06T01:10:00", "3/6/26 1:10")
    )
    text = text.replace("4000000000000000011", "4E+18")
    assert outcomes(cli, text, "Venmo")[:3] == ["already", "unsure", "already"]


@pytest.mark.parametrize(
    "content",
    [
        (
            "Posted Date;Payee;Debit;Credit\n14.03.2026;ZELLE FROM KIT "
            "LUND;;5,00\n15.03.2026;Shop;2,50;\n"
        ),
        "Date,Description,Type,Amount\n3/14/26,Zelle: Kit Lund,CR,$5.00\n3/15/26,Shop,DR,$2.50\n",
        "2026-03-14,Zelle payment from Kit Lund,5.00\n2026-03-15,Shop,(2.50)\n",
    ],
)
def test_any_bank(cli, content):
    owing(cli)
    rows = json.loads(settle(cli, content).out)["rows"]
    assert [(row["outcome"], row["amount"]) for row in rows] == [
        ("new", "5.00"),
        ("unsure", "-2.50"),
    ]


def test_an_unknown_status_makes_its_row_unsure_and_a_missing_row_is_told(cli):
    owing(cli)
    text = (
        (FOLDER / "venmo-2024.csv")
        .read_text("utf-8")
        .replace("Payment,Complete,🎲", "Payment,Odd,🎲")
    )
    assert outcomes(cli, text, "Venmo")[0] == "unsure"
    for name, row in (("venmo-2024.csv", "most wins"), ("chase.csv", "CASHOUT")):
        lines = (FOLDER / name).read_text("utf-8").splitlines(keepends=True)
        assert (
            "may be missing" in settle(cli, "".join(x for x in lines if row not in x), "Venmo").err
        )


@pytest.mark.parametrize(("closing", "amount"), [("$9.00", "10.00"), ("$10.00", "11.00")])
def test_the_balances_decide_whether_a_total_is_before_its_fee(cli, closing, amount):
    text = (
        "ID,Datetime,Type,Status,From,To,Amount (total),Amount (fee),Beginning "
        "Balance,Ending Balance\n"
        ",,,,,,,,$0.00,\n1,2026-03-06,Payment,Complete,Jo,Me,+ $10.00,- "
        f"$1.00,,\n,,,,,,,,,{closing}\n"
    )
    said = json.loads(settle(cli, text, "Venmo").out)
    assert (said["rows"][0]["amount"], said["warnings"]) == (amount, [])


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("paypal-statement.csv", "USD", "EUR", "EUR, a foreign currency"),
        ("paypal-statement.csv", '"USD","25', '"GBP","25', "several currencies"),
        ("chase.csv", "40.00,ACH", "4O.00,ACH", "row 4: “4o.00” is not an amount"),
        ("bank-ofx1.qfx", "</OFX>", "", "cut short"),
        ("chase.csv", "\nCHECK", "\nx" * 100_001 + "\nCHECK", "100,000 rows"),
        ("wells-fargo-new.csv", '"AMOUNT"', '"BETRAG"', "No column was found for: amount"),
    ],
    ids=range(6),
)
def test_what_cannot_be_read_names_its_cause_and_changes_nothing(cli, name, old, new, cause):
    owing(cli)
    before = cli.path.read_bytes()
    result = settle(cli, (FOLDER / name).read_text("utf-8").replace(old, new))
    assert (result.status, cli.path.read_bytes()) == (1, before)
    assert cause in result.err


def test_a_statement_needs_its_account(cli):
    assert "--account NAME" in cli.run("import", FOLDER / "chase.csv").err
    assert cli.run("import", FOLDER / "chase.csv", "--as", "statement").status == 2


def test_an_american_statement_whose_dates_look_day_first_is_asked_about(cli):
    rows = (f"{n},0{n}/03/2026,Payment,Complete,,Ana Reyes,Me,+ $5\n" for n in (6, 7, 8))
    file = cli.folder / "venmo.csv"
    file.write_text("ID,Datetime,Type,Status,Note,From,To,Amount (total)\n" + "".join(rows))
    call = "import", file, "--as", "statement", "--account", "Venmo", "--json"
    assert "--dates dmy" in cli.run(*call).err
    assert '"2026-03-08"' in cli.ok(*call, "--dates", "dmy").out
