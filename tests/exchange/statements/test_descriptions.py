"""What a bank's words say of a row. Every wording and name here is invented."""

from datetime import date

import pytest

from bunco_desk.domain.basics.people import Person
from bunco_desk.domain.reconciling.payers import Payers
from bunco_desk.domain.reconciling.row_names import RowNames
from bunco_desk.domain.reconciling.statements import StatementRow
from bunco_desk.exchange.statements.descriptions import described

NAMES = "Noor Haddad", "Opal Finch", "Mae Sato", "Kit", "Mary Cash", "Ann Lee", "Jo Ann Lee"
PEOPLE = {n: Person(n, name) for n, name in enumerate((*NAMES, "Zoë O'Hara"), 1)}


def read(text, amount=500, **columns):
    return described(StatementRow(2, date(2026, 3, 5), amount), text, **columns)


def payers_of(*rows):
    payers = Payers(PEOPLE.values(), {"received": 2, "haddad sam": 1, "finch from tom": 2})
    names = RowNames(rows, payers, PEOPLE)
    named = map(names.named, rows)
    found = (payers.sure(row.who) if row.sort == "payment" else None for row in named)
    return [who and PEOPLE[who].name for who in found]


@pytest.mark.parametrize(
    ("text", "payer"),
    [
        ("QXZ MOBL PYMNT 8839 HADDAD, NOOR T", "Noor Haddad"),
        ("ZEL*NOOR-HADDAD", "Noor Haddad"),
        ("NOOR HADDAD ONLINE TRANSFER", "Noor Haddad"),
        ("INTERAC e-Transfer From: Noor Amal Haddad", "Noor Haddad"),
        ("Zelle from NOOR AND SAMI HADDAD", "Noor Haddad"),
        ("Zelle from SAM HADDAD", "Noor Haddad"),
        ("Zelle from NOOR HADDAD to MAE SATO", "Noor Haddad"),
        ('Zelle from NOOR HADDAD for "Opal Finch"', "Noor Haddad"),
        ("Zelle from MARY CASH 1234", "Mary Cash"),
        ("Zelle from JO ANN LEE", "Jo Ann Lee"),
        ("ZELLE CR ZOE OHARA", "Zoë O'Hara"),
        ("Zelle from KIT", "Kit"),
        ("ZEL FROM TOM FINCH", "Opal Finch"),
        ("Zelle from PAT HILL OR OPAL FINCH", "Opal Finch"),
        ("Zelle from PAT HILL Opal Finch dues", None),
        ("RECEIPT REF.OPAL FINCH FROM P HILL", None),
        ("Zelle from KIT LUND", None),
        ("Zelle from NOORA HADDADI", None),
        ("ZELLE NOOR HADDAD 123456 OPAL FINCH", None),
        ('Zelle from PAT HILL for "Opal Finch"', None),
        ("ZELLE FROM PAT HILL ON 03/05 REF # AB1 OPAL FINCH", None),
        ("Zelle from PAT HILL to MAE SATO", None),
        ("TD ZELLE RECEIVED 600A Zelle PAT HILL", None),
        ("ELM FUND DES:GRANT ID:1 INDN:MAE SATO CO ID:2 PPD", None),
        ("VENMO CASHOUT MAE SATO", None),
        ("Online transfer from savings MAE SATO", None),
        ("MOBILE DEPOSIT NOOR HADDAD", None),
    ],
)
def test_the_payer_is_the_one_person_among_the_words(text, payer):
    assert payers_of(read(text)) == [payer]


def test_a_column_for_the_payer_wins_and_a_memo_counts_unless_it_is_the_payers_own():
    assert payers_of(
        read("Credit MAE SATO", payer="Opal Finch"),
        read("Deposit", memo="QXZ NOOR HADDAD"),
        read("Zelle from PAT HILL", memo="Opal Finch"),
        read("PAT HILL", memo="Opal Finch"),
    ) == ["Opal Finch", "Noor Haddad", None, None]


def test_a_holder_who_is_named_on_every_row_is_passed_over():
    rows = (read(f"QXZ MAE SATO 12 {who}") for who in ("NOOR HADDAD", "OPAL FINCH", "PAT HILL"))
    assert payers_of(*rows) == ["Noor Haddad", "Opal Finch", None]
    rows = (read(f"QXZ {who} 12 MAE SATO") for who in ("AL ROY", "OPAL FINCH", "PAT HILL"))
    assert payers_of(*rows) == [None, "Opal Finch", None]


def test_a_stranger_is_named_without_the_words_that_the_bank_writes_on_every_row():
    rows = [read(f"ZELLE QXZ {who}") for who in ("PAT HILL", "AL ROY", "SUE KIM")]
    rows.append(read("ZELLE QXZ AL"))
    names = RowNames(rows, Payers(PEOPLE.values(), {}), PEOPLE)
    named = list(map(names.named, rows))
    assert [row.who for row in named if names.may_be_remembered(row)] == [
        *("PAT HILL", "AL ROY", "SUE KIM")
    ]


@pytest.mark.parametrize(
    ("text", "amount", "sort", "number"),
    [
        ("DEPOSIT", 1, "deposit", ""),
        ("ATM CASH DEPOSIT 12 MAIN ST CARD 1234", 1, "deposit", ""),
        ("Counter Credit", 1, "deposit", ""),
        ("Deposit Dividend", 1, "other", ""),
        ("Deposit ELM FOUNDATION", 1, "other", ""),
        ("DIRECT DEPOSIT", 1, "other", ""),
        ("Deposit Transfer From Share 00", 1, "transfer", ""),
        ("Withdrawal", -1, "deposit", ""),
        ("Withdrawal PARTY SHOP", -1, "other", ""),
        ("CHECK CARD PURCHASE 0312 ELM FUEL", -1, "other", ""),
        ("CHECKCARD 0312 ELM FUEL", -1, "other", ""),
        ("Check # 00103", -1, "other", "103"),
        ("ELM BAKERY CHECKPYMT 103", -1, "other", "103"),
        ("DEPOSITED ITEM RETURNED", -1, "returned", ""),
        ("Charge Back Item Check 1042", -1, "returned", "1042"),
        ("RETURN ITEM CHARGEBACK FEE", -1, "fee", ""),
        ("CHECK PRINTING FEE", -1, "fee", ""),
        ("RETURNED CHECK CHARGE", -1, "fee", ""),
        ("ATM SURCHARGE", -1, "fee", ""),
        ("ATM FEE REBATE", 1, "other", ""),
        ("ATM PURCHASE ELM FUEL", -1, "other", ""),
        ("CHK 103", -1, "other", "103"),
        ("ZELLE FEE", -1, "fee", ""),
        ("Zelle to OPAL FINCH for venmo fee", -1, "payment", ""),
    ],
)
def test_the_sort_goes_by_the_words_that_are_there(text, amount, sort, number):
    row = read(text, amount)
    assert (row.sort, row.reference) == (sort, number)
