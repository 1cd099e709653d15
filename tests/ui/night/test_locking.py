"""A fundraiser with nothing left to do is locked, and its report then lists every change whole."""

from datetime import date

from openpyxl import load_workbook

from bunco_desk.domain.basics.words import day_name
from bunco_desk.domain.bookkeeping.cash import Count
from bunco_desk.domain.model.event import Lot
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.services.bookkeeping import money
from bunco_desk.services.fundraiser import auction
from bunco_desk.services.night import prizes
from bunco_desk.services.reporting import counting
from bunco_desk.ui.kit.local import with_local_dates
from bunco_desk.ui.kit.paint import text_width
from tests.printing.test_sheets import text_of
from tests.support import DAY, start_fundraiser
from tests.ui.money.test_books import night_menu, open_night
from tests.ui.money.test_payments import buttons
from tests.ui.night.test_fundraiser import pick

LOT = "A weekend for two at the lake house, with breakfast, a canoe and a hand-stitched quilt"
WINNER = "Wilhelmina Featherstonehaugh-Cholmondeley"


def squeezed(text):
    return "".join(text.split())


def test_it_is_offered_a_lock_at_the_end_and_then_reports_each_change(she, club):
    night = start_fundraiser(club)
    auction.keep_lot(club, night, Lot(0, 0, LOT))
    auction.sell_lot(club, night, 1, WINNER, 52000, "cash")
    prizes.finish_night(club, night)
    counting.keep_count(club, Count(date.today(), 52000, night=night))
    open_night(she, club, night, "Money")
    assert "Lock it" not in buttons(she)
    money.record(club, Entry("to_cause", DAY, 52000, night=night))
    she.page.desk.refresh()
    she.click("Lock it")
    assert ("It was locked on" in she.reads(), "Finished · Locked" in she.reads()) == (True, True)

    she.click("Auction")
    pick(she, "Lots", LOT, "Change the winner")
    she.fill("Winning bid", "320\n")
    assert "Its report will list this." in she.reads()
    she.press("Return")
    she.press("Alt+4")
    assert "Its report lists 1 change since." in she.reads()

    change = f"{day_name(date.today())}: Won at auction: Lot 1: {LOT}, {WINNER}, from $520 to $320"
    she.click("Report")
    for width in (1280, 900):
        she.window.resize(width, 700)
        she.settle()
        texts = [row[0] for row in she.rows("Treasurer's report")]
        assert squeezed(with_local_dates(change)) in squeezed("".join(texts))
        assert max(map(text_width, texts)) <= she.find("Treasurer's report").columnWidth(0) - 16
    she.click("Save as PDF")
    (pdf,) = club.path.parent.glob("*report*.pdf")
    assert squeezed(with_local_dates(change)) in squeezed("".join(text_of(pdf.read_bytes())))
    night_menu(she, "Export this night")
    (workbook,) = club.path.parent.glob("*.xlsx")
    sheet = load_workbook(workbook)["Treasurer"]
    (cell,) = (cell for cell in sheet["A"] if cell.value == change)
    lines = sheet.row_dimensions[cell.row].height // 16
    assert cell.alignment.wrap_text and lines * sheet.column_dimensions["A"].width > len(change)
