import pytest

from bunco_desk.services.bookkeeping import books
from bunco_desk.services.club import members
from bunco_desk.services.night import nights
from tests.support import DAY, NAMES


@pytest.fixture
def door(she, club):
    members.add_people(club, NAMES)
    nights.create_night(club, DAY)
    she.start(club).click("Carry on")
    return she.step


def test_one_click_for_here_and_one_for_paid(she, door):
    for number in range(11):
        she.click_tile(door.tiles, number, "paid" if number else "here")
    assert door.summary.text() == "11 here · 3 tables, 1 ghost · $50 of $55 paid · pot $55"
    assert books.club_books(she.club).owed == {1: 500}
    she.click_tile(door.tiles, 1, "here")
    assert door.summary.text() == "10 here · 3 tables, 2 ghosts · $45 of $50 paid · pot $50"


def test_typing_finds_a_name_without_its_accent_or_adds_someone_new(she, door):
    she.type("pena\nPat &Jo\n<b>Al</b>")
    she.click("Add as a sub")
    she.type("ben")
    she.press("Shift+Return")
    people = members.everyone(she.club)
    assert [(people[p.person].name, people[p.person].role) for p in she.night.players] == [
        *(("Lena Peña", "member"), ("Pat &Jo", "guest"), ("<b>Al</b>", "sub")),
        ("Ben Okafor", "member"),
    ]
    assert she.night.payments == {2: 500}


def test_the_tiles_work_from_the_keyboard(she, door):
    she.press("Down", "Space", "Right", "Return")
    assert (list(she.night.pay_ins), she.night.payments) == ([1, 2], {2: 500})


def test_a_part_payment_and_an_amount_that_is_questioned(she, door):
    she.type("ana\n")
    she.click_tile(door.tiles, 0, "menu")
    she.menu("Pay-in")
    she.type("1,250\n")
    assert "could be read two ways" in she.reads()
    she.fill("Paid so far", "2,50\n")
    assert "Owes $2.50" in door.tiles.describe(0)


def test_a_sub_stands_in_and_everyone_leaves_her_member_out(she, door):
    she.type("Zed")
    she.click("Add as a sub")
    she.click_tile(door.tiles, 12, "menu")
    she.menu("Stands in")
    she.choose("Member", "Ana")
    she.click("Done")
    she.click("Everyone's here and paid")
    assert she.night.find_player(1) is None
    assert door.summary.text().startswith("12 here")


def test_a_pinned_player_stays_at_her_table(she, door):
    she.click("Everyone's here and paid")
    she.click_tile(door.tiles, 3, "menu")
    she.menu("Keep at a table")
    she.choose("Table", "Table 2")
    she.click("Done")
    she.click("Seat them")
    she.click("Shuffle")
    she.press(*["Left"] * 12)
    assert [4 in tables[1].seats for tables in she.night.rounds] == [True] * 4


def test_ctrl_z_in_the_name_field_undoes_the_check_in_unless_she_is_typing(she, door):
    she.type("ana\nbe")
    she.press("Ctrl+Z")
    assert (she.step.search.text(), len(she.night.here)) == ("", 1)
    she.press("Ctrl+Z")
    assert (she.step.search.text(), len(she.night.here)) == ("", 0)
    she.press("Ctrl+Shift+Z")
    assert len(she.night.here) == 1
