"""The preview asks what a bank's file leaves in doubt."""

from tests.support import CASES
from tests.ui.imports.test_importing import drop

CARD = CASES / "banks" / "card-charges-positive.csv"


def amounts_to_answer(she):
    return [cell for cells in she.rows("Needs you") for cell in cells if cell.endswith(".00")]


def test_a_cards_signs_are_asked_with_two_buttons_and_then_remembered(she, club, tmp_path):
    drop(she.start(club), CARD)
    assert "“ELM PARTY SHOP”, for 20.00. Was that money spent, or received?" in she.reads()
    she.click("Go on")
    assert "Say whether that money was spent or received." in she.reads()
    she.click("Money received")
    she.click("Money spent")
    assert she.find("✓ Money spent")
    she.click("Go on")
    she.wait_to_read("unsure")
    spent, paid_off = amounts_to_answer(she)
    assert (spent[0] in "-−", paid_off[0] in "-−") == (True, False)
    she.press("N", "N")
    she.click("Record it all")

    april = tmp_path / "april.csv"
    april.write_text(CARD.read_text("utf-8").replace("03/", "04/"), "utf-8")
    drop(she, april)
    assert amounts_to_answer(she) == [spent, paid_off]
    assert "as you said of an earlier file" in she.reads()


def test_a_file_with_no_header_opens_its_review_when_its_balance_proves_it(she, club):
    drop(she.start(club), CASES / "banks" / "no-header-debit-credit.csv")
    assert len(she.rows("Needs you")) == 3


def test_columns_that_nothing_proves_are_named_in_the_preview(she, club, tmp_path):
    (tmp_path / "bank.csv").write_text("2026-03-16,ELM SHOP,-20.00,80.00")
    drop(she.start(club), tmp_path / "bank.csv")
    assert "Under Columns, choose what each one is" in she.reads()
    she.choose("Column 3 is", "Amount")
    she.click("Go on")
    she.wait_to_read("unsure")
    assert len(she.rows("Needs you")) == 1
