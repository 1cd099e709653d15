"""Namesakes are told apart, and no party is split without a question."""

from dataclasses import replace

import pytest
from PySide6.QtWidgets import QCheckBox

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.fundraiser.namesakes import telling_details
from bunco_desk.domain.game.tables_ahead import starting_tables
from bunco_desk.services.club import members
from bunco_desk.services.fundraiser import tickets
from bunco_desk.services.night import nights
from bunco_desk.ui.places import NIGHT, NightPlace
from tests.printing.test_sheets import sheet_pdf, text_of
from tests.support import start_fundraiser
from tests.ui.fitting import assert_fits, misfits
from tests.ui.night.test_fundraiser import TICKETS, at_the_door, holders, pick


def sell(club, night, buyer, *guests, **more):
    seats = 1 + len(guests)
    order = tickets.Order(buyer, seats, 2000 * seats, 2000 * seats, guests=guests, **more)
    return tickets.sell(club, night, order)


def go(she, club, night, step):
    she.start(club).window.shell.desk.go(NIGHT, NightPlace(night, step))
    she.settle()


def give(club, person, **details):
    members.edit_person(club, replace(members.person_of(club, person), **details))


def two_marys(club):
    night = start_fundraiser(club)
    sell(club, night, "Mary Smith", "Joan Park")
    second = sell(club, night, "Mary Smith", is_namesake=True)
    give(club, second, phone="(555) 010-0142")
    return night


def test_two_of_one_name_are_told_apart_at_the_door_and_on_its_lists(she, club):
    night = two_marys(club)
    tickets.give_out_tables(club, night)
    (page,) = text_of(sheet_pdf(club, nights.night_of(club, night), "door-list"))
    assert "Mary Smith (2) · Phone ends 0142" in page
    go(she, club, night, "Door")
    at_the_door(she, "mary smith")
    tiles = she.step.tiles
    assert [tiles.describe(n).split(", ")[:2] for n in range(2)] == [
        ["Mary Smith", "With Joan Park"],
        ["Mary Smith (2)", "Phone ends 0142"],
    ]
    assert_fits(she)
    she.click_tile(tiles, 1, "here")
    assert "Mary Smith (2) · Phone ends 0142" in she.reads()
    she.window.shell.desk.go(NIGHT, NightPlace(night, "Ticket list"))
    she.settle()
    assert {"Joan Park", "Mary Smith · With Joan Park"} < holders(she).keys()


def test_a_detail_that_namesakes_share_is_passed_over_and_a_club_night_has_none(club):
    night = start_fundraiser(club)
    emails = ["mary@example.com", "msmith@example.com"]
    for number, email in enumerate(emails):
        mary = sell(club, night, "Mary Smith", is_namesake=bool(number))
        give(club, mary, phone="555-0100", email=email)
    gala, people = nights.night_of(club, night), members.everyone(club)
    assert list(telling_details(gala, people).values()) == emails
    assert telling_details(replace(gala, kind="club"), people) == {}


@pytest.fixture
def room(club):
    """The head table has a party of four, table 2 has two pairs, and table 3 two singles."""
    night = start_fundraiser(club)
    sell(club, night, "Ada A", "Abi A", "Amy A", "Ann A")
    sell(club, night, "Bea B", "Bev B")
    sell(club, night, "Cat C", "Cyd C")
    for name in ("Dot D", "Eve E"):
        sell(club, night, name)
    tickets.give_out_tables(club, night)
    return night


def initials(club, night):
    """Spell each table by the initials of those at it."""
    at = starting_tables(nights.night_of(club, night))
    names = {person: members.person_of(club, person).name for person in at}
    return [
        "".join(sorted(names[person][0] for person in at if at[person] == table))
        for table in range(max(at.values()) + 1)
    ]


def ticked(she):
    boxes = she.front.findChildren(QCheckBox)
    return {box.accessibleName() for box in boxes if box.isVisible() and box.isChecked()}


def test_pinning_at_the_door_brings_the_party_and_displaces_whole_ones(she, club, room):
    go(she, club, room, "Door")
    at_the_door(she, "ada")
    she.click_tile(she.step.tiles, 0, "menu")
    she.menu("Keep at a table")
    she.choose("Table", "Table 2")
    assert "Ada A, Abi A, Amy A and Ann A to Table 2" in she.reads()
    assert misfits(she.front) == []
    she.click("Done")
    assert initials(club, room) == ["BBCC", "AAAA", "DE"]
    ada = she.night.player(members.find_person(club, "Ada A"))
    assert (ada.pin, ada.pin_all_night) == (1, True)


def test_a_party_is_split_only_after_a_question(she, club, room):
    go(she, club, room, "Ticket list")
    pick(she, TICKETS, "Dot D", "Move, or keep")
    she.choose("Table", "Head table")
    assert "would be split" in she.reads()
    she.click("Done")
    assert initials(club, room) == ["AAAA", "BBCC", "DE"]
    she.click("Split the party")
    assert initials(club, room) == ["AAAD", "BBCC", "AE"]


def test_she_chooses_who_gives_up_a_seat_and_they_stay_together(she, club, room):
    go(she, club, room, "Ticket list")
    pick(she, TICKETS, "Dot D", "Move, or keep")
    she.choose("Table", "Table 2")
    assert ticked(she) == {"Cyd C"}
    she.click("Cyd C")
    she.click("Done")
    assert "Table 2 seats 4. Choose 1 more to leave it." in she.reads()
    she.click("Bea B")
    she.click("Bev B")
    assert "split" not in she.reads()
    she.click("Done")
    assert initials(club, room) == ["AAAA", "CCD", "BBE"]


def test_she_chooses_who_comes_along(she, club, room):
    go(she, club, room, "Ticket list")
    pick(she, TICKETS, "Ada A", "Move, or keep")
    she.choose("Table", "Table 3")
    for name in ("Amy A", "Ann A"):
        she.click(name)
    assert ticked(she) == {"Abi A"}
    she.click("Done")
    she.click("Split the party")
    assert initials(club, room) == ["AA", "BBCC", "AADE"]


def test_a_pair_displaces_a_pair_and_nobody_from_another_table(club, room):
    names = ("Bea B", "Cat C", "Dot D", "Eve E")
    bea, cat, dot, eve = (members.find_person(club, name) for name in names)
    with pytest.raises(Refusal, match="Only someone at"):
        tickets.move_to_table(club, room, bea, 0, displaced=[cat])
    tickets.move_to_table(club, room, dot, 1, along=[eve])
    assert initials(club, room) == ["AAAA", "BBDE", "CC"]
