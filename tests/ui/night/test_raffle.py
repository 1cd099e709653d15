"""A raffle through the window, from the first basket to the winners' sheet."""

import pytest
from PySide6.QtWidgets import QLabel

from bunco_desk.domain.fundraiser.raffle import basket_lines
from bunco_desk.domain.model.event import Basket, Draw, Lot
from bunco_desk.services.club import members
from bunco_desk.services.fundraiser import auction, raffle
from bunco_desk.services.night import door
from bunco_desk.ui.places import NIGHT, NightPlace
from tests.support import NAMES, start_fundraiser, start_night
from tests.ui.fitting import assert_fits

MARKUP = "<b>Al</b> & =Jo"
TITLES = ("Spa day", "Tea for two", "Door prize")


def at_the_draw(she, club, titles=TITLES, guests=NAMES[:4], here=2, step="Draw"):
    night = start_fundraiser(club, guests)
    for name in guests[:here]:
        door.check_in(club, night, members.find_person(club, name))
    for title in titles:
        raffle.keep_basket(club, night, Basket(0, 0, title, donor="Corner Bakery", value=4000))
    she.start(club).window.shell.desk.go(NIGHT, NightPlace(night, step))
    she.settle()
    return night


def states(she):
    return [cells[2] for cells in she.rows("Baskets to draw")]


def test_baskets_are_added_beforehand_and_their_donors_are_to_be_thanked(she, club):
    at_the_draw(she, club, (), step="Auction")
    for typed in ("Spa day\tCorner Bakery\t40", "Candle"):
        she.click("Add a basket")
        she.type(f"{typed}\n")
    assert she.rows("Baskets") == [
        ["1", "Spa day", "Corner Bakery", "$40", "", "Not drawn"],
        ["2", "Candle", "", "", "", "Not drawn"],
    ]
    she.open_row("Baskets", 1)
    she.menu("Change the basket")
    she.fill("Number", "1\n")
    assert "No. 1 is already Spa day" in she.reads()
    she.fill("Number", "7\n")
    she.open_row("Baskets", 1)
    she.menu("Delete the basket")
    she.press("Ctrl+Z")
    assert [cells[0] for cells in she.rows("Baskets")] == ["1", "7"]
    she.click("Supporters")
    (donor,) = she.rows("Sponsors and donors")
    assert (donor[0], *donor[4:]) == ("Corner Bakery", "Spa day", "Send a letter")
    she.click("Auction")
    she.click("Jar labels")
    assert [basket.title for basket in she.page.document.baskets] == ["Spa day", "Candle"]


def test_a_number_a_name_and_a_guest_are_drawn_and_the_room_sees_each(she, club, big_screen):
    at_the_draw(she, club)
    assert "No. 1: Spa day | Given by Corner Bakery | And the winner is…" in big_screen()
    she.type("0412\n")
    assert "0412 | Who has this ticket?" in big_screen()
    she.click("Draw again")
    assert "Drawing again…" in big_screen()
    assert "Passed over: Ticket 0412" in she.reads()
    she.type("0377\ncleo\n")
    assert "No. 2: Tea for two" in big_screen()
    she.type("ana\n")
    assert "Ana Reyes | Come and claim it!" in big_screen()
    she.click("Keep it for later")
    assert "1 can be drawn" in she.reads()
    she.click("Draw among those here")
    assert "Ben Okafor | Come and claim it!" in big_screen()
    she.press("Return")
    assert states(she) == ["✓ Claimed", "Unclaimed", "✓ Claimed"]
    assert "3 of 3 baskets drawn · 1 unclaimed" in she.reads()
    assert "Cleo Marsh, ticket 0377 | Tea for two | Ana Reyes | Unclaimed" in big_screen()

    she.open_row("Baskets to draw", 1)
    she.click("Claimed")
    assert states(she) == ["✓ Claimed"] * 3
    she.press("Ctrl+Z")
    assert states(she)[1] == "Unclaimed"
    she.click("Door")
    assert "Tea for two" not in big_screen()


def test_undo_goes_back_to_the_basket_that_it_changes(she, club):
    at_the_draw(she, club)
    she.type("ana\n\n")
    assert "No. 2: Tea for two" in she.reads()
    she.press("Ctrl+Z")
    assert {"No. 1: Spa day", "Ana Reyes"} <= set(she.reads().splitlines())
    she.press("Ctrl+Z")
    assert states(she) == ["Not drawn"] * 3


def test_a_draw_among_guests_never_repeats_one_and_says_when_nobody_is_left(she, club):
    at_the_draw(she, club, TITLES[:1])
    she.click("Draw among those here")
    she.click("Draw again")
    she.press("Return")  # the keyboard stays with the way that was used
    she.click("Draw again")
    she.press("Return")
    assert sorted(draw.person for draw in she.night.event.draws) == [1, 2]
    assert "Everyone here has won or was passed over" in she.reads()


def test_a_slip_is_refused_or_taken_back_and_a_stranger_joins_no_list(she, club):
    at_the_draw(she, club, guests=["Mary Smith", "Mary Jones", "Mary Smith (2)"])
    she.press("Return")
    assert "Type the winning number or name." in she.reads()
    she.type("mary\n")
    assert "Say who “mary” is" in she.reads()
    assert not she.night.event.draws
    key = she.night.event.baskets[0].key
    for typed, draw in (
        ("2", Draw(key, ticket="2")),
        ("Blue 7", Draw(key, ticket="Blue 7")),
        ("Mary Smith (2)", Draw(key, 3)),
        ("Ida Outside", Draw(key, name="Ida Outside")),
    ):
        she.fill("Winning number or name", f"{typed}\n")
        assert she.night.event.draws == (draw,)
        she.click("Take it back")
    assert basket_lines(she.night)[0].state == "Not drawn"
    assert len(members.everyone(club)) == 3


def test_what_is_typed_stays_text_at_the_desk_and_on_the_big_screen(she, club, big_screen):
    at_the_draw(she, club, [MARKUP], [MARKUP])
    she.click("Draw among those here")
    assert f"No. 1: {MARKUP}" in big_screen()
    assert f"| {MARKUP} | Come" in big_screen()
    shown = [w for w in she.step.findChildren(QLabel) if w.isVisible() and MARKUP in w.text()]
    assert [words.textFormat().name for words in shown] == ["PlainText"] * 2
    she.click("Claimed")
    assert f"{MARKUP} | {MARKUP}" in big_screen()


@pytest.mark.parametrize("typed", ["", "0412\n", "Wilhelmina Featherstonehaugh-Cholmondeley\n"])
def test_the_draw_fits_a_small_laptop_with_the_big_screen_on(she, club, big_screen, typed):
    night = at_the_draw(she, club)
    big_screen()
    she.type("0001\n")
    she.click("Draw again")
    she.type(typed)
    assert_fits(she)
    she.page.bar.close_screen()
    she.window.shell.desk.do(auction.keep_lot, night, Lot(0, 0, "Quilt"))
    she.click("Auction")
    assert_fits(she)


def test_a_club_night_has_no_draw(she, club):
    night = start_night(club).id
    she.start(club).window.shell.desk.go(NIGHT, NightPlace(night, "Draw"))
    she.settle()
    assert she.page.place.step == "Door"
    assert "Draw" not in she.page._tabs.buttons
    she.window.shell.desk.go("Print", night)
    she.settle()
    assert not [name for (name,) in she.rows("Sheets") if "Raffle" in name or "Basket" in name]
