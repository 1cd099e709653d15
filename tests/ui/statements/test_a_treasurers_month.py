"""A treasurer pays by card and by check, settles her statement, and saves the audit packet."""

from datetime import timedelta
from zipfile import ZipFile

import pytest
from PySide6.QtWidgets import QApplication

from bunco_desk.domain.model.ledger import Entry
from bunco_desk.services.bookkeeping import books, deposits, money
from bunco_desk.services.club import members
from bunco_desk.ui.kit.look import font
from bunco_desk.ui.kit.paint import text_width
from bunco_desk.ui.kit.rows import Rows
from tests.printing.test_sheets import text_of
from tests.services.bookkeeping.support import held
from tests.support import DAY
from tests.ui.imports.test_importing import drop
from tests.ui.money.test_money import record
from tests.ui.statements.test_statements import bank

LATER = DAY + timedelta(8)


@pytest.fixture
def banked(club):
    money.record(club, Entry("opening", DAY, 10000, method="other", account="bank"))
    return club


def spend(club, day=DAY, **facts):
    return money.record(club, Entry("expense", day, 3000, what="Hall", **facts))


def test_spending_by_card_comes_out_of_the_bank_and_a_card_fee_does_not(she, banked):
    money.record(banked, Entry("income", DAY, 900, method="card"))
    she.start(banked).click("Money")
    record(she, "Record spending")
    she.fill("Amount", "23.87")
    she.choose("How", "Card")
    she.click("Record it")
    record(she, "Record online fees")
    she.type("1\n")
    assert held(she.club) == {"Bank": 7613, "Card and ticket sites": 800}


@pytest.mark.parametrize(
    ("entered", "stays", "said"), [("card", "card", "2026"), ("cash", "other", "becomes Other)")]
)
def test_a_purchase_that_moves_to_the_bank_keeps_its_how_or_says_so(
    she, banked, tmp_path, entered, stays, said
):
    spend(banked, method=entered)
    drop(she.start(banked), bank(tmp_path / "b.csv", f"{DAY},POS DEBIT ELM 4471,-30.00,70.00"))
    she.press("Return")
    she.menu("The one entered under")
    answer = she.rows("Needs you")[0][-1]
    assert (answer.endswith(said), "Sep 10, 2026" in answer) == (True, True)
    she.click("Record it all")
    assert books.all_entries(she.club)[-1].method == stays
    assert "The statement, on Sep 10, 2026" in she.reads()


def test_a_returned_checks_fee_is_charged_to_its_payer_who_then_pays_both(she, banked, tmp_path):
    (beth,) = members.add_people(banked, ["Beth Cole"])
    money.record(banked, Entry("dues", DAY, 4000, beth.id))
    check = money.record(banked, Entry("on_account", DAY, 4000, beth.id, method="check"))
    deposits.make_deposit(banked, 0, [check.id], DAY)
    rows = (
        f"{DAY},DEPOSIT,40.00,140.00",
        f"{LATER},DEPOSITED ITEM RETURNED NSF,-40.00,100.00",
        f"{LATER},RETURNED ITEM CHARGE,-12.00,88.00",
        f"{LATER + timedelta(3)},Zelle payment from Beth Cole,52.00,140.00",
    )
    drop(she.start(banked), bank(tmp_path / "b.csv", *rows))
    assert "payer owes this fee" not in she.reads()
    she.press("Return")
    she.click("The check's payer owes this fee")
    assert she.rows("Sure")[-1][-1] == "✓ Beth Cole pays what is owed."
    she.click("Record it all")
    assert "Bank agrees with its statement" in she.reads()
    assert (books.club_books(she.club).owed, held(she.club)["Bank"]) == ({}, 14000)


def test_a_banks_fee_is_called_that(she, banked, tmp_path):
    drop(she.start(banked), bank(tmp_path / "b.csv", f"{DAY},MONTHLY MAINTENANCE FEE,-5.00,95.00"))
    she.press("Return", "Return")
    she.click("Close")
    she.click("Money")
    she.click("Ledger")
    assert she.rows("Ledger")[0][1:3] == ["Bank fee", "MONTHLY MAINTENANCE FEE"]
    assert she.find("Ledger", Rows).columnWidth(2) > text_width("MONTHLY MAINTENANCE FEE", font())


@pytest.mark.parametrize(("number", "asks"), [("#0103", True), ("104", False)])
def test_a_checks_number_that_is_used_again_is_asked_about(she, banked, number, asks):
    spend(banked, method="check", reference="103", party="Rosa Bakery")
    she.start(banked).click("Money")
    record(she, "Record spending")
    she.fill("Amount", "30")
    she.choose("How", "Check")
    she.fill("Reference", number)
    she.click("Record it")
    assert ("Check 103 is in the books already: $30 to Rosa Bakery" in she.reads()) == asks
    assert held(she.club) == {"Bank": 7000 if asks else 4000}


@pytest.mark.parametrize(
    ("days", "number", "said"),
    [
        (4, "", "the books may have it twice"),
        (4, "103", "The bank has paid check 103"),
        (4, "104", "Bank agrees"),
        (28, "", "Bank agrees"),
    ],
)
def test_a_check_that_is_typed_after_the_bank_paid_it_is_not_outstanding(
    she, banked, tmp_path, days, number, said
):
    drop(she.start(banked), bank(tmp_path / "a.csv", f"{DAY},CHECK 103,-30.00,70.00"))
    she.press("Return", "Return")
    she.click("Close")
    spend(she.club, DAY + timedelta(days), method="check", reference=number)
    drop(she, bank(tmp_path / "b.csv", f"{DAY + timedelta(29)},SERVICE CHARGE,-5.00,65.00"))
    she.press("Return", "Return")
    assert said in she.reads()


def test_a_mistyped_balance_is_retyped_on_the_spot(she, banked, tmp_path):
    spend(banked, method="check", reference="102")
    (tmp_path / "b.csv").write_text(f"Date,Description,Amount\n{DAY},SERVICE CHARGE,-5.47")
    drop(she.start(banked), tmp_path / "b.csv")
    she.press("Return", "Return")
    she.click("Check the balance…")
    she.type("94.35\n")
    assert "First check the balance that you typed" in she.reads()
    assert she.rows("Not yet on a statement")[0][1] == "Check 102 · Spent: Hall"
    she.click("Retype the balance")
    she.type("94.53\n")
    assert "Bank agrees with its statement" in she.reads()


def test_the_record_menu_stands_still_once_the_club_has_accounts(she, banked):
    def items():
        she.click("Record")
        texts = [action.text() for action in QApplication.activePopupWidget().actions()]
        she.press("Esc")
        return texts

    (beth,) = members.add_people(banked, ["Beth Cole"])
    she.start(banked).click("Money")
    at_first = items()
    for kind in ("dues", "lent", "refund", "fee"):
        money.record(she.club, Entry(kind, DAY, 100, beth.id))
    money.move_money(she.club, "bank", "cash", 500, DAY)
    assert (items(), "Settle from a statement…" in at_first) == (at_first, True)


def test_a_second_packet_keeps_the_first_and_any_other_file_says_that_it_replaced_one(she, banked):
    she.start(banked).click("Money")
    she.click("Report")
    she.click("Audit packet")
    (first,) = banked.path.parent.glob("*.zip")
    given = first.read_bytes()
    spend(she.club, method="check")
    she.click("Audit packet")
    assert (first.read_bytes(), f"Saved {first.stem} 2.zip" in she.reads()) == (given, True)
    with ZipFile(first) as packet:
        for name in ("Contents.pdf", "Treasurer's report.pdf"):
            assert "from Jan 1, 2026 to Dec 31, 2026" in text_of(packet.read(name))[0]
    for is_second in (False, True):
        she.click("Save as PDF")
        assert ("in place of the earlier one" in she.reads()) == is_second
