"""The papers for the bank, the board and the auditor are reached from where the work is done."""

from datetime import date
from zipfile import ZipFile

from bunco_desk.domain.bookkeeping.accounts import BANK
from bunco_desk.services.night import nights
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.papers import show_reconciliation
from bunco_desk.ui.places import NIGHT, NightPlace
from tests.printing.papers import GALA, MONTH_END, agree, troubled_gala
from tests.printing.test_sheets import text_of
from tests.support import start_night
from tests.ui.money.test_books import record


def test_a_cash_club_sees_none_of_the_papers(she, club):
    start_night(club)
    she.start(club).click("Print")
    sheets = {name for (name,) in she.rows("Sheets")}
    assert not sheets & {"Deposit slip", "Reconciliation", "The board's summary"}


def test_a_slip_is_offered_after_a_deposit_and_from_its_row_and_goes_with_undo(she, club):
    start_night(club)
    she.start(club)
    for cash in ("15", "20"):
        she.click("Money")
        record(she, "Make a deposit")
        she.type(f"{cash}\n")
        she.click("Print its slip")
        assert she.page.document.slip.total == int(cash) * 100
    she.click("Money")
    she.click("Ledger")
    she.open_row("Ledger", next(n for n, row in enumerate(she.rows("Ledger")) if "$15" in row[1]))
    she.click("Deposit slip")
    she.click("Save as PDF")
    (path,) = club.path.parent.glob(f"*deposit-slip * of {date.today()}.pdf")
    assert "Total deposit $15.00" in text_of(path.read_bytes())[0]
    she.press("Ctrl+Z", "Ctrl+Z")
    assert ["Deposit slip"] not in she.rows("Sheets")


def test_any_statement_that_agreed_can_be_printed_again(she, club):
    troubled_gala(club)
    agree(club, date(2025, 8, 31), 0, ())
    agree(club)
    agree(club, date(2025, 10, 31), 0, (), "venmo")
    she.start(club).click("Money")
    she.click("Accounts")
    she.click("Reconciliations")
    assert she.page.document.reconciliation.account_name == "Venmo"
    she.choose("Statement", "31 Aug 2025")
    assert she.page.document.reconciliation.day == date(2025, 8, 31)
    dialog = Form(she.page, "Bank agrees")
    dialog.open()
    show_reconciliation(dialog, she.page.desk, BANK)
    she.settle()
    assert (she.front, she.page.document.reconciliation.day) == (she.window, MONTH_END)


def test_an_event_leads_to_its_summary_and_packet_and_the_report_to_a_seasons(she, club):
    night = troubled_gala(club)
    she.start(club).page.desk.go(NIGHT, NightPlace(night, "Money"))
    she.settle()
    she.click("Audit packet")
    she.click("Board's summary")
    assert she.page.document.summary.night == nights.night_of(club, night)
    she.click("Money")
    she.click("Report")
    she.choose("Report on", f"Season {GALA.year}")
    she.click("Audit packet")
    has_fundraisers = []
    for path in sorted(club.path.parent.glob("*audit*.zip")):
        with ZipFile(path) as packet:
            has_fundraisers.append("Fundraisers.pdf" in packet.namelist())
    assert has_fundraisers == [False, True]
