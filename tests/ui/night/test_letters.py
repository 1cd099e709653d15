"""The window asks for a worth that a charity's letter needs, and then makes the letter."""

import pytest

from bunco_desk.domain.model.event import Letter, Lot
from bunco_desk.services.fundraiser import auction, supporters
from bunco_desk.ui.places import NIGHT, NightPlace
from tests.printing.test_sheets import text_of
from tests.support import start_fundraiser
from tests.ui.fitting import misfits


@pytest.mark.parametrize("way", ["Save the 1 not yet sent", "Look at them all"])
def test_a_letter_waits_for_the_worth_of_a_seat_and_a_lot(she, club, way):
    night = start_fundraiser(club, ["Ana Reyes", "Ben Okafor"])
    supporters.set_letter(club, night, Letter("", "", "Friends of Books", "00-1234567"))
    (lot,) = auction.keep_lot(club, night, Lot(0, 0, "Quilt")).event.lots
    auction.sell_lot(club, night, lot.key, "Ana Reyes", 30000, "check")
    she.start(club).window.shell.desk.go(NIGHT, NightPlace(night, "Money"))
    she.settle()
    assert ["Send 1 thank-you letter ›"] in she.rows("Left to do")
    she.click("Supporters")
    assert [cells[:2] for cells in she.rows("Sponsors and donors")] == [["Ana Reyes", "Guest"]]
    she.click("Letters")
    she.menu(way)
    if way.startswith("Look"):
        she.click("Save as PDF")
    assert not misfits(she.front)
    she.type("0\n")
    assert "Type the worth of Lot 1: Quilt." in she.reads()
    assert not list(club.path.parent.rglob("*.pdf"))
    she.type("50\n")
    (saved,) = club.path.parent.rglob("*.pdf")
    (letter,) = text_of(saved.read_bytes())
    for words in ("Dear Ana Reyes", "You paid $320", "good faith at $50", "other $270 is a gift"):
        assert words in letter
