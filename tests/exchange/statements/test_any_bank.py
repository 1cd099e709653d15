"""Any bank's file is read rightly, or asked about. The banks' rows here are invented."""

import csv
import io
import json
import random
from datetime import date, timedelta

import pytest

from bunco_desk.exchange.imports import load_files
from bunco_desk.exchange.sheets.reading import read_plans
from tests.support import CASES

AS_BANK = "--as", "statement", "--account", "Bank", "--json"
PLAIN = "Date,Description,Amount\n"
ASKS = "asks"
LAYOUTS_TRIED = 600

# Each has its lines, and its amounts or that it asks.
BANKS = {
    "td canada": (
        "03/16/2026,E-TRANSFER ***abc,,5.00,105.00\n03/17/2026,ELM SHOP,20.00,,85.00",
        [5, -20],
    ),
    "td canada, only spending": (
        "03/16/2026,ELM SHOP,5.00,,95.00\n03/17/2026,OAK HALL,20.00,,75.00",
        ASKS,
    ),
    "only spending, and a shop with a bank's word in its name": (
        f"{PLAIN}03/16/2026,ELM SHOP,-20.00\n03/17/2026,CREDIT OAK,-4.00",
        [-20, -4],
    ),
    "no signs, and sent to the club": (f"{PLAIN}03/16/2026,NOOR HADDAD sent you money,5.00", [5]),
    "no signs, and received by another": (f"{PLAIN}03/16/2026,Zelle received by NOOR,5.00", ASKS),
    "a known layout that has lost its signs": (
        "Date,Description,Amount,Running Bal.\n03/16/2026,POS ELM,5.00,\n03/17/2026,CHECK 3,9.00,",
        ASKS,
    ),
    "td visa": (
        "03/18/2026,PAYMENT - THANK YOU,,25.00,0.00\n03/17/2026,OAK HALL,20.00,,25.00\n"
        "03/16/2026,ELM SHOP,5.00,,5.00",
        [25, -20, -5],
    ),
    "cibc": (
        "2026-03-16,Internet Banking E-TRANSFER 0100 Noor Haddad,,5.00\n"
        "2026-03-17,Point of Sale - Interac RETAIL PURCHASE 0001 ELM SHOP,20.00,",
        [5, -20],
    ),
    "cibc card": (
        "2026-03-16,ELM SHOP,20.00,,4500********0000\n"
        "2026-03-17,PAYMENT THANK YOU/PAIEMENT MERCI,,20.00,4500********0000",
        [-20, 20],
    ),
    "two columns and no clue": ("2026-03-16,ELM SHOP,20.00,\n2026-03-17,OAK TRUST,,5.00", ASKS),
    "scotiabank": (
        '3/16/2026,-20.00,-,"POS Purchase","ELM SHOP"\n3/17/2026,5.00,-,"Deposit","NOOR HADDAD"',
        [-20, 5],
    ),
    "pnc": (
        '2026/03/16,20.00,"ELM SHOP","","000000001","DEBIT"\n'
        '2026/03/17,5.00,"ZEL FROM NOOR HADDAD","","000000002","CREDIT"',
        [-20, 5],
    ),
    "commonwealth": (
        '17/03/2026,"+5.00","Fast Transfer From NOOR HADDAD","+85.00"\n'
        '16/03/2026,"-20.00","ELM SHOP Value Date: 14/03/2026","+80.00"',
        [5, -20],
    ),
    "hsbc": ('16/03/2026,ELM SHOP VIS,-20.00\n17/03/2026,N HADDAD CR,"1,005.00"', [-20, 1005]),
    "credit union, credits first": (
        "0012,3/16/2026,100.00,60.00,0.00,,Oak Trust\n0012,3/17/2026,70.00,0.00,30.00,101,Draft\n"
        "0012,3/18/2026,57.50,0.00,12.50,,Elm Shop",
        [60, -30, -12.5],
    ),
    "whole dollars": ("3/16/26,Oak Trust,,60,160\n3/17/26,Elm Shop,30,,130", [60, -30]),
    "unsigned, equal amounts, newest first": (
        "Date,Description,Amount,Balance\n2026-03-18,Zelle Kit,5.00,105.00\n"
        "2026-03-17,Zelle Opal,5.00,110.00\n2026-03-16,Zelle from Noor,5.00,105.00",
        [-5, 5, 5],
    ),
    "only CR is written": (
        PLAIN + "2026-03-16,ELM SHOP,20.00\n2026-03-17,OAK TRUST,5.00 CR",
        [-20, 5],
    ),
    "only DR is written": (
        PLAIN + "2026-03-16,ELM SHOP,20.00DR\n2026-03-17,OAK TRUST,5.00",
        [-20, 5],
    ),
    "an indicator": (
        "Posting Date,Amount,Credit Debit Indicator,type,Description,Card Ending\n"
        "03/16/2026,20.00,Debit,POS,ELM SHOP,0000\n03/17/2026,5.00,Credit,ACH Credit,OAK,",
        [-20, 5],
    ),
    "all from someone": (
        PLAIN + "2026-03-16,Zelle from Noor for trip to Reno,5.00\n2026-03-17,MOBILE DEPOSIT,9.00",
        [5, 9],
    ),
    "from and to": (PLAIN + "2026-03-16,Zelle from Noor,5\n2026-03-17,Zelle to Kit,5", [5, -5]),
    "all plus": (PLAIN + "2026-03-16,Zelle from Noor,5.00\n2026-03-17,ELM SHOP,9.00", ASKS),
    "a type that could be either": (
        "Date,Type,Description,Amount\n2026-03-16,Deposit,OAK,5.00\n2026-03-17,Transfer,ELM,9.00",
        ASKS,
    ),
    "signs against types": (
        "Date,Kind,Description,Amount\n2026-03-16,Debit,ELM,5.00\n2026-03-17,Credit,OAK,-9.00",
        ASKS,
    ),
    "signs against the balance": (
        "Date,Description,Amount,Balance\n2026-03-16,ELM,-5,95\n2026-03-17,OAK,-9,104",
        ASKS,
    ),
    "rbc": (
        "Account Type,Transaction Date,Cheque Number,Description 1,Description 2,CAD$,USD$\n"
        "Chequing,3/16/2026,,E-TRANSFER,NOOR,,5.00\nChequing,3/17/2026,101.0,CHEQUE,,,-9.00",
        [5, -9],
    ),
    "only interest and transfers": (
        PLAIN + "2026-03-16,INTEREST PAYMENT,.12\n2026-03-17,Online Transfer from CHK 0000,20",
        [0.12, 20],
    ),
    "a payout and a bank's fees": (
        PLAIN + "2026-03-16,OAK INC,500\n2026-03-17,RETURNED ITEM FEE,-12",
        [500, -12],
    ),
    "one row with misleading words": (
        PLAIN + "2026-03-16,Zelle to Kit,-5\n2026-03-17,PAYMENT RECEIVED ELM HALL,-40\n"
        "2026-03-18,ATM deposit fee,-2",
        [-5, -40, -2],
    ),
    "amex": ("Date,Description,Card Member,Amount\n03/16/2026,ELM SHOP,MAE SATO,20.00", ASKS),
    "a card with no titles of one": (
        PLAIN + "2026-03-16,ELM SHOP,20.00\n2026-03-17,AUTOPAY,-20.00",
        ASKS,
    ),
    "apple card": (
        "Transaction Date,Clearing Date,Description,Merchant,Category,Type,Amount (USD)\n"
        "03/16/2026,03/17/2026,ELM SHOP 1 MAIN ST,Elm Shop,Other,Purchase,20.00\n"
        "03/18/2026,03/18/2026,ACH DEPOSIT INTERNET TRANSFER,Ach,Payment,Payment,-20.00",
        ASKS,
    ),
    "chase card": (
        "Transaction Date,Post Date,Description,Category,Type,Amount,Memo\n"
        "03/16/2026,03/17/2026,ELM SHOP,Shopping,Sale,-20.00,\n"
        "03/18/2026,03/18/2026,Payment Thank You-Mobile,,Payment,20.00,",
        [-20, 20],
    ),
    "citi card": (
        "Status,Date,Description,Debit,Credit\nCleared,03/16/2026,ELM SHOP,20.00,\n"
        'Cleared,03/18/2026,"ONLINE PAYMENT, THANK YOU",,-20.00',
        [-20, 20],
    ),
    "capital one card": (
        "Transaction Date,Posted Date,Card No.,Description,Category,Debit,Credit\n"
        "2026-03-16,2026-03-17,0000,ELM SHOP,Merchandise,20.00,",
        [-20],
    ),
    "capital one 360": (
        "Account Number,Transaction Description,Transaction Date,Transaction Type,"
        "Transaction Amount,Balance\n0000,Zelle money received from NOOR,03/17/26,Credit,5.00,85\n"
        "0000,ELM SHOP,03/16/26,Debit,20.00,80",
        [5, -20],
    ),
    "a debit that is taken back": (
        "Date,Description,Debit,Credit\n2026-03-16,ELM,20.00,\n2026-03-17,OAK,9.00,\n"
        "2026-03-18,ELM,-20.00,",
        [-20, -9, 20],
    ),
    "one column for debits and credits": (
        "Date,Description,Debit/Credit,Amount\n2026-03-16,ELM,D,20.00\n2026-03-17,OAK,C,9.00",
        [-20, 9],
    ),
    "a total in an unread column": (
        "Branch,Date,Description,Amount\nElm,2026-03-16,ELM SHOP,-20.00\nTotal,,,-20.00",
        [-20],
    ),
    "a balance brought forward": (
        "2026-03-15,Opening balance,,100.00\n2026-03-16,ELM,20.00,80.00\n2026-03-17,OAK,5.00,85.00",
        [-20, 5],
    ),
}


def run(cli, text, *flags):
    path = cli.folder / "bank.csv"
    path.write_text(text, encoding="utf-8")
    return cli.run("import", path, *AS_BANK, *flags)


def amounts(result):
    assert result.status == 0, result.err
    rows = json.loads(result.out)["rows"]
    return [float(row["amount"]) for row in rows if row["outcome"] != "left_out"]


def statement_of(folder, content):
    path = folder / "bank.txt"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    (statement,) = read_plans(load_files([path]).plans).statements
    return statement


@pytest.mark.parametrize("name", BANKS)
def test_a_bank_is_read_or_asked_about(cli, name):
    text, expected = BANKS[name]
    result = run(cli, text)
    if expected == ASKS:
        assert (result.status, "=spent" in result.err, "Row " in result.err) == (1, True, True)
    else:
        assert (amounts(result), json.loads(result.out)["warnings"]) == (expected, [])


@pytest.mark.parametrize(
    ("name", "answer", "expected"),
    [
        ("apple card", "Amount=spent", [-20, 20]),
        ("apple card", "Amount (USD)=received", [20, -20]),
        ("amex", "Amount=spent", [-20]),
        ("td canada, only spending", "Amount=spent", [-5, -20]),
        ("all plus", "Amount=spent", [5, -9]),
        ("all from someone", "Amount=spent", [-5, -9]),
        ("two columns and no clue", "Column 4=received", [-20, 5]),
        ("two columns and no clue", "Column 4=spent", [20, -5]),
    ],
)
def test_an_answer_says_which_way_plus_went(cli, name, answer, expected):
    assert amounts(run(cli, BANKS[name][0], "--column", answer)) == expected


def test_an_answer_is_remembered_but_never_against_a_files_own_evidence(cli):
    run(cli, BANKS["a card with no titles of one"][0], "--column", "Amount=spent")
    again = run(cli, PLAIN + "2026-04-16,OAK HALL,30.00")
    assert (amounts(again), "as you said" in again.err) == ([-30], True)
    bank = PLAIN + "2026-04-17,Zelle from Noor,5.00\n2026-04-18,ELM SHOP,-9.00"
    assert amounts(run(cli, bank)) == [5, -9]
    assert "earlier file" in run(cli, PLAIN + "2026-04-17,OAK,5\n2026-04-18,ELM,-9").err
    assert amounts(run(cli, PLAIN + "2026-05-16,OAK,3", "--column", "Amount=received")) == [3]


def test_columns_that_nothing_proves_are_shown_with_the_way_to_name_them(cli):
    text = "2026-03-16,ELM SHOP,-20.00,80.00"
    refusal = run(cli, text).err
    assert '--column "COLUMN=MEANING"' in refusal
    assert "Column 4 has “80.00”" in refusal
    assert amounts(run(cli, text, "--column", "Column 3=amount")) == [-20]


def test_a_cards_balance_is_what_is_owed(tmp_path):
    statement = statement_of(
        tmp_path,
        BANKS["td visa"][0].split("\n", 1)[0]
        + "\n"
        + ("03/17/2026,OAK HALL,20.00,,25.00\n03/16/2026,ELM SHOP,4.00,,5.00"),
    )
    assert (statement.opening, statement.closing) == (-100, 0)


def test_a_payers_column_is_read_and_the_holders_is_not(tmp_path):
    header = "Date,Name,Description,Sender,Recipient,Amount,Balance\n"
    rows = "2026-03-16,Mae Sato,Zelle,Noor,Mae,5,5\n2026-03-17,Mae Sato,Zelle,Mae,Kit,-2,3"
    (tmp_path / "b.csv").write_text(header + rows)
    (plan,) = load_files([tmp_path / "b.csv"]).plans
    assert plan.meanings[1:5] == ("", "description", "sender", "recipient")


def ofx(*transactions, header="", tag="CCSTMTRS"):
    rows = "".join(
        f"<STMTTRN><TRNTYPE>{kind}<DTPOSTED>20260316<TRNAMT>{amount}<NAME>{name}</STMTTRN>"
        for kind, amount, name in transactions
    )
    return f"OFXHEADER:100\n{header}\n<OFX><{tag}><BANKTRANLIST>{rows}</BANKTRANLIST></{tag}></OFX>"


def test_a_card_in_ofx(cli):
    assert amounts(run(cli, ofx(("DEBIT", -20, "ELM"), ("CREDIT", 20, "PAYMENT")))) == [-20, 20]
    assert amounts(run(cli, ofx(("DEBIT", 21, "ELM"), ("CREDIT", 21, "PAYMENT")))) == [-21, 21]
    assert "=spent" in run(cli, ofx(("DEBIT", 22, "ELM"), ("CREDIT", -22, "PAYMENT"))).err
    assert "card" in run(cli, ofx(("OTHER", 23, "ELM"))).err


@pytest.mark.parametrize(
    ("header", "encoding"),
    [("CHARSET:1250", "cp1250"), ("CHARSET:ISO-8859-2", "iso-8859-2"), ("CHARSET:1252", "utf-8")],
)
def test_an_ofx_file_is_read_in_the_encoding_that_it_declares(tmp_path, header, encoding):
    content = ofx(("DEBIT", -20, "Dvořák"), header=header).encode(encoding)
    assert statement_of(tmp_path, content).rows[0].note == "Dvořák"


def test_rows_in_another_currency_are_left_out_and_she_is_told(cli):
    result = run(cli, PLAIN + "2026-03-16,ELM,-$20.00\n2026-03-17,OAK,-€5.00")
    assert (amounts(result), "rows in EUR were left out" in result.err) == ([-20], True)


@pytest.mark.parametrize(
    ("tenders", "aside", "account"),
    [
        ("$0.00,,$0.00,,$5.00,Check,", 500, "checks"),
        ("$0.00,,$0.00,$5.00,$0.00,,", 500, "other"),
        ("$0.00,,$0.00,,$5.00,Venmo,", 500, "venmo"),
        ("$3.00,,$0.00,,$2.00,Check,", 200, "other"),
    ],
)
def test_squares_other_tenders_are_set_aside(tmp_path, tenders, aside, account):
    text = (CASES / "banks" / "square-check.csv").read_text("utf-8")
    (row,) = statement_of(tmp_path, text.replace("$0.00,,$0.00,,$5.00,Check,", tenders)).rows
    assert (row.amount, row.aside, row.aside_in) == (500, aside, account)


def test_the_part_that_was_not_paid_by_card_stays_out_of_squares_account(cli):
    cli.ok("import", CASES / "banks" / "night-march.json")
    text = (CASES / "banks" / "square-check.csv").read_text("utf-8")
    path = cli.folder / "square.csv"
    path.write_text(text.replace("$0.00,,$0.00,,$5.00,Check,", "$3.00,,$0.00,$2.00,,,"), "utf-8")
    cli.ok("import", path, "--as", "statement", "--account", "Square")
    assert cli.show("money")["accounts"] == {"Square": "3.00", "Other": "2.00"}
    cli.ok("check")


# One list of rows, in many layouts

CAME_IN = ("Zelle from NOOR HADDAD", "Zelle OPAL FINCH", "MOBILE DEPOSIT", "OAK TRUST", "Interest")
WENT_OUT = ("Zelle to KIT LUND", "Zelle INES DUARTE", "ELM SHOP", "CHECK 101", "FLOWERS FROM ELM")
DATE_FORMS = ("%Y-%m-%d", "%m/%d/%Y", "%d/%m/%y", "%d %b %Y", "%Y%m%d", "%b %d, %Y", "%d.%m.%Y")
MONEY_FORMS = {
    "signed": lambda cents, text: {"Amount": ("-" if cents < 0 else "") + text},
    "brackets": lambda cents, text: {"Amount": f"(${text})" if cents < 0 else f"${text}"},
    "suffix": lambda cents, text: {"Amount": f"{text} {'DR' if cents < 0 else 'CR'}"},
    "unsigned": lambda _, text: {"Amount": text},
    "marked": lambda cents, text: {"Amount": text, "Flag": "D" if cents < 0 else "C"},
    "typed": lambda cents, text: {"Amount": text, "Entry": "POS Debit" if cents < 0 else "Deposit"},
    "blanks": lambda cents, text: {"Debit": text * (cents < 0), "Credit": text * (cents > 0)},
    "zeros": lambda cents, text: {
        "Withdrawals": text if cents < 0 else "0.00",
        "Deposits": text if cents > 0 else "0.00",
    },
}


def a_banks_file(dice):
    """Return a file's text and its rows' days and amounts, in a layout that the dice choose."""
    money_form, date_form = dice.choice(list(MONEY_FORMS.values())), dice.choice(DATE_FORMS)
    extras = dice.sample(["Balance", "Check", "Account"], dice.randint(0, 3))
    day, balance, rows, truth = date(2026, 3, 13), 500_000, [], []
    for _ in range(dice.randint(1, 8)):
        day += timedelta(dice.randint(0, 2))
        cents = dice.choice([500, 500, 1250, 4000, 123_456]) * dice.choice([1, -1])
        balance += cents
        text = dice.choice(CAME_IN if cents > 0 else WENT_OUT)
        more = {
            "Balance": f"{balance / 100:.2f}",
            "Check": "101" * ("101" in text),
            "Account": "12",
        }
        rows.append(
            {"Date": day.strftime(date_form), "Description": text}
            | money_form(cents, f"{abs(cents) / 100:,.2f}")
            | {title: more[title] for title in extras}
        )
        truth.append((day, cents))
    order = dice.choice([1, -1])
    out = io.StringIO()
    writer = csv.DictWriter(out, dice.sample(list(rows[0]), len(rows[0])))
    if dice.random() < 0.5:
        writer.writeheader()
    writer.writerows(rows[::order])
    return out.getvalue(), truth[::order]


def test_known_rows_in_any_layout_are_read_rightly_or_asked_about(tmp_path):
    path, read = tmp_path / "bank.csv", 0
    for seed in range(LAYOUTS_TRIED):
        text, truth = a_banks_file(random.Random(seed))
        path.write_text(text, encoding="utf-8")
        reading = read_plans(load_files([path], "statement").plans)
        if not reading.statements:
            assert reading.questions or "No column" in reading.problems[0], text
            continue
        (statement,) = reading.statements
        assert [(row.day, row.amount) for row in statement.rows] == truth, text
        assert statement.warnings == (), text
        read += 1
    assert read > 0.75 * LAYOUTS_TRIED


def rows_of(tmp_path, text):
    path = tmp_path / "statement.csv"
    path.write_text(text, encoding="utf-8")
    return read_plans(load_files([path], "statement").plans).statements[0].rows


@pytest.mark.parametrize(("state", "is_left_out"), [("DECLINED", True), ("OH", False)])
def test_a_column_of_states_is_the_status_only_if_it_has_one(tmp_path, state, is_left_out):
    (row,) = rows_of(tmp_path, f"Date,Description,Amount,State\n03/16/2026,ELM,-5.00,{state}")
    assert (bool(row.left_out), row.doubt) == (is_left_out, "")


def test_the_holders_name_is_passed_over_in_a_file_of_one_row(tmp_path):
    text = "Date,Name,Description,Amount\n03/16/2026,Mae Sato,Zelle from OPAL FINCH,5.00"
    assert rows_of(tmp_path, text)[0].who == "OPAL FINCH"


def test_a_sub_description_is_read_beside_the_description(tmp_path):
    text = "Date,Description,Sub-description,Amount\n03/16/2026,deposit,Interac E-Transfer,5.00"
    assert rows_of(tmp_path, text)[0].sort == "payment"


@pytest.mark.parametrize(
    ("titles", "lines", "expected"),
    [
        ("Amount,Fee,Balance", ("50,,150", "-20,0.50,129.50"), [(5000, 0), (-2000, 50)]),
        ("Amount,Fee,Balance", ("50,,150", "-20.50,0.50,129.50"), [(5000, 0), (-2050, 0)]),
        ("Amount,Fee,Balance", ("-50,,150", "0.00,3.00,147"), [(-5000, 0), (-300, 0)]),
        ("Amount,Fee,Net", ("50,1.50,48.50", "-20,0.50,-20.50"), [(5000, 150), (-2000, 50)]),
        ("Fee,Net Amount", ("1.50,48.50", "0.50,-20.50"), [(4850, 0), (-2050, 0)]),
        ("Amount,Fee", ("50,No", "-20,Yes"), [(5000, 0), (-2000, 0)]),
    ],
)
def test_a_column_of_fees_is_counted_once(tmp_path, titles, lines, expected):
    text = f"Date,Description,{titles}\n2026-03-16,OAK,{lines[0]}\n2026-03-17,ELM,{lines[1]}"
    rows = rows_of(tmp_path, text)
    assert [(row.amount, row.fee) for row in rows] == expected
    assert not any(row.doubt for row in rows)


def test_a_fee_that_may_be_in_its_amount_is_a_doubt(tmp_path):
    text = "Date,Description,Amount,Fee\n2026-03-16,OAK,50.00,\n2026-03-17,ELM,-20.50,0.50"
    plain, with_a_fee = rows_of(tmp_path, text)
    assert (plain.doubt, "fee of 0.50" in with_a_fee.doubt) == ("", True)


def test_a_row_is_dated_by_the_day_that_it_was_completed(tmp_path):
    text = "Started Date,Completed Date,Description,Amount\n2026-03-15,2026-03-16,ELM,-5.00"
    assert rows_of(tmp_path, text)[0].day == date(2026, 3, 16)


@pytest.mark.parametrize("nil", ["", "0.00"])
def test_a_bank_may_have_a_column_for_each_currency(cli, nil):
    header = "Date,Description,CAD$,USD$\n"
    in_usd = f"2026-03-17,ELM SHOP,{nil},-20.00\n"
    mixed = run(cli, f"{header}2026-03-16,OAK HALL,-4.00,{nil}\n{in_usd}")
    assert (amounts(mixed), "rows in USD were left out" in mixed.err) == ([-4], True)
    assert amounts(run(cli, header + in_usd)) == [-20]
