"""A hurried click or key at the Door adds nobody, and takes no money, that was not meant."""

from dataclasses import replace
from datetime import date

import pytest
from PySide6.QtWidgets import QAbstractButton, QApplication, QMenu

from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.rules import Rules
from bunco_desk.services.bookkeeping import books, money
from bunco_desk.services.club import members
from bunco_desk.services.fundraiser import fundraisers
from bunco_desk.services.night import cards, door, nights, tables
from bunco_desk.services.night.tables import Spot
from bunco_desk.ui.kit.look import look
from tests.support import DAY, NAMES, start_fundraiser, start_night
from tests.ui.fitting import SMALL_LAPTOP, assert_fits, misfits
from tests.ui.money.test_books import open_night

EVERYONE, THOSE_HERE = "Everyone's here and paid", "Those here have paid"
MORE = "Other ways to pay, and more"
ANA, BEN, HAZEL, GAIL, SUE = 1, 2, 11, 12, 13


@pytest.fixture
def night(club):
    """Give tonight's empty night, in a club of twelve and a sub. Ana owes $3 from before."""
    members.add_people(club, [*NAMES[:10], "Hazel Moss", "Gail Ott"])
    members.add_person(club, "Sue Ames", "sub")
    money.charge_dues(club, [ANA], 300, "Dues", DAY)
    return nights.create_night(club, date.today(), rules=Rules(sets=1, targets=(1, 2))).id


def click_person(she, person, zone):
    she.click_tile(she.step.tiles, she.step.tiles.people.index(person), zone)


def menu_of(she, person):
    click_person(she, person, "menu")
    return [action.text() for action in QApplication.activePopupWidget().actions() if action.text()]


def buttons(she):
    shown = filter(QAbstractButton.isVisible, she.step.findChildren(QAbstractButton))
    return [button.text().strip() for button in shown if button.text()]


def taken(club):
    return [(e.person, e.amount, e.method) for e in books.all_entries(club) if e.is_movement]


def play_rounds(club, night, rounds):
    tables.shuffle(club, night, seed=1)
    for index in range(rounds):
        for number in range(2):
            tables.record_winners(club, Spot(night, index, number), [0])


def test_everyone_says_how_many_it_adds_and_those_here_adds_nobody(she, club):
    members.add_people(club, [f"Player {n}" for n in range(42)])
    night = nights.create_night(club, date.today()).id
    open_night(she, club, night, "Door")
    assert buttons(she) == [EVERYONE, "Seat them"]
    she.type("".join(f"Player {n}\n" for n in range(19)))
    assert {THOSE_HERE, f"{EVERYONE} (adds 23)"} <= set(buttons(she))
    she.click(THOSE_HERE)
    assert (len(she.night.here), sum(she.night.payments.values())) == (19, 9500)
    assert she.club.next_undo().label == THOSE_HERE
    she.click(THOSE_HERE)
    assert "Nobody who is here has anything left to pay" in she.reads()
    she.click(EVERYONE)
    assert (len(she.night.here), buttons(she)) == (42, [EVERYONE, "Seat them"])


BEGINNINGS = {
    "tables": lambda club, night: play_rounds(club, night, 1),
    "the last round": lambda club, night: play_rounds(club, night, 2),
    "cards": lambda club, night: cards.mark_card(club, night, BEN, 0, "W"),
    "totals": lambda club, night: cards.set_totals(club, night, {(BEN, "wins"): 0}),
}


@pytest.mark.parametrize("way", BEGINNINGS)
def test_nobody_is_added_at_a_stroke_once_play_has_begun(she, club, night, way):
    for person in range(1, 9):
        door.check_in(club, night, person)
    BEGINNINGS[way](club, night)
    open_night(she, club, night, "Door")
    assert not any(text.startswith(EVERYONE) for text in buttons(she))
    she.click(THOSE_HERE)
    assert (she.night.pot_size, taken(club)) == (4000, [(n, 500, "cash") for n in range(1, 9)])
    assert len(door.everyone_here_and_paid(club, night).players) == 8


def test_nobody_joins_from_a_round_that_the_night_does_not_have(she, club, night):
    door.everyone_here_and_paid(club, night, range(1, 9))
    play_rounds(club, night, 2)
    open_night(she, club, night, "Door")
    before = she.night
    for zone in ("here", "paid"):
        click_person(she, HAZEL, zone)
        assert "No round is left for Hazel Moss" in she.reads()
    she.fill(she.step.search.accessibleName(), "Zed\n")
    assert "No round is left for Zed" in she.reads()
    she.press("Esc")
    click_person(she, HAZEL, "menu")
    she.menu("Came late")
    she.press("Return")
    assert "No ghost's seat was free from round 2 on" in she.reads()
    assert (nights.night_of(club, night), members.find_person(club, "Zed")) == (before, None)


def test_a_ghosts_seat_can_still_be_claimed_after_the_last_round(club, night):
    door.everyone_here_and_paid(club, night, range(1, 8))
    play_rounds(club, night, 2)
    assert door.arrive(club, night, HAZEL, 1).player(HAZEL).arrives == 1


def test_shift_enter_takes_tonights_pay_in_and_only_offers_to_take_an_old_debt(she, club, night):
    open_night(she, club, night, "Door")
    for _ in range(2):
        she.type("ana r")
        she.press("Shift+Return")
        assert taken(club) == [(ANA, 500, "cash")]
        assert "Ana Reyes has paid for tonight. An old debt of $3 is still owed." in she.reads()
    she.click("That is paid too")
    assert taken(club) == [(ANA, 500, "cash"), (ANA, 300, "cash")]


def test_the_next_name_typed_accepts_no_offer(she, club, night, monkeypatch):
    open_night(she, club, night, "Door")
    monkeypatch.setattr(look, "by_keyboard", True)
    she.type("ana r")
    she.press("Shift+Return")
    she.type("gail o\ngail o\nben o\n")
    assert (list(she.night.pay_ins), taken(club)) == ([ANA, GAIL, BEN], [(ANA, 500, "cash")])


def test_naming_a_guest_takes_no_old_debt(she, club, night):
    gala = start_fundraiser(club, day=date.today())
    fundraisers.sell_tickets(club, gala, "Pat Quill", 2, fundraisers.Ticket(2500, 0))
    open_night(she, club, gala, "Door")
    she.type("guest")
    she.press("Shift+Return")
    she.type("Ana Reyes\n")
    assert taken(club) == [(ANA, 2500, "cash")]
    assert "An old debt of $3 is still owed." in she.reads()


def test_the_tile_and_its_menu_name_an_old_debt_before_taking_it(she, club, night):
    open_night(she, club, night, "Door")
    assert she.step.tiles.describe(0) == "Ana Reyes, not here, Pay $8, $3 old debt"
    click_person(she, ANA, "menu")
    she.menu("Paid $5, for tonight only")
    click_person(she, ANA, "menu")
    she.menu("Paid $3 by Venmo, for the $3 old debt")
    assert taken(club) == [(ANA, 500, "cash"), (ANA, 300, "venmo")]
    she.press("Ctrl+Z", "Ctrl+Z")
    click_person(she, ANA, "menu")
    she.menu("Gave $10, with the $3 old debt: keep $2")
    assert books.balance_of(club, ANA) == -200


def test_a_bounced_check_does_not_hide_another_old_debt(she, club, night):
    check = door.pay_for_tonight(club, night, ANA, "check").ledger[-1]
    money.bounce(club, check, date.today())
    open_night(she, club, night, "Door")
    assert she.step.tiles.describe(0) == "Ana Reyes, here, Owes $8, Check bounced and old debt"
    assert_fits(she)


ADDINGS = {
    "Enter": lambda she: she.press("Return"),
    "Shift+Enter": lambda she: she.press("Shift+Return"),
    "a button": lambda she: she.click("Add as a sub"),
}


@pytest.mark.parametrize("typed", ["Hazle Moss", "hazle"])
@pytest.mark.parametrize("way", ADDINGS)
def test_a_misspelt_name_suggests_the_near_one_first(she, club, night, way, typed):
    open_night(she, club, night, "Door")
    she.type(typed)
    assert (she.step.tiles.people, "Did you mean Hazel Moss?" in she.reads()) == ([HAZEL], True)
    ADDINGS[way](she)
    assert (she.night.players, len(members.everyone(club))) == ((), 13)
    she.click("Yes")
    assert (list(she.night.pay_ins), she.step.search.text()) == ([HAZEL], "")
    assert she.night.payments == ({HAZEL: 500} if way == "Shift+Enter" else {})


@pytest.mark.parametrize("by_keyboard", [False, True])
def test_the_next_name_neither_answers_a_suggestion_nor_joins_the_last(
    she, club, night, by_keyboard, monkeypatch
):
    open_night(she, club, night, "Door")
    she.type("Hazle Moss")
    monkeypatch.setattr(look, "by_keyboard", by_keyboard)
    she.press("Shift+Return")
    she.type("Gail Ott\n")
    assert (list(she.night.pay_ins), taken(club), len(members.everyone(club))) == ([GAIL], [], 13)


@pytest.mark.parametrize("typed", ["Moss", "Hazel Moss"])
def test_a_former_surname_checks_in_the_member_and_makes_no_guest(she, club, night, typed):
    members.edit_person(club, replace(members.person_of(club, HAZEL), name="Hazel Quill"))
    open_night(she, club, night, "Door")
    she.type(f"{typed}\n")
    assert (list(she.night.pay_ins), len(members.everyone(club))) == ([HAZEL], 13)


def test_a_near_name_may_be_someone_new_after_all(she, club, night):
    open_night(she, club, night, "Door")
    she.type("Hazle Moss")
    she.press("Shift+Return")
    she.click("No, add a new guest")
    assert taken(club) == [(members.find_person(club, "Hazle Moss"), 500, "cash")]


@pytest.mark.parametrize("typed", ["Hazle Moss", "Hazle"])
def test_a_latecomer_is_recognised_seated_and_paid_in_one_step(she, club, night, typed):
    door.everyone_here_and_paid(club, night, range(2, 9))
    play_rounds(club, night, 1)
    open_night(she, club, night, "Play")
    she.click("More")
    she.menu("Someone came late")
    she.fill("Name", f"{typed}\n")
    assert "Is it Hazel Moss?" in she.reads()
    she.press("Down")
    she.click("Paid")
    she.choose("How", "Venmo")
    she.click("Give a seat")
    assert (she.night.player(HAZEL).arrives, taken(club)[-1]) == (1, (HAZEL, 500, "venmo"))
    she.press("Ctrl+Z")
    assert (she.night.find_player(HAZEL), len(taken(club))) == (None, 7)


def test_a_latecomers_tick_leaves_an_old_debt(she, club, night):
    open_night(she, club, night, "Door")
    click_person(she, ANA, "menu")
    she.menu("Came late")
    she.click("Paid")
    she.click("Give a seat")
    assert (taken(club), "old debt of $3" in she.reads()) == ([(ANA, 500, "cash")], True)


def test_a_sub_takes_the_place_of_someone_who_was_checked_in(she, club, night):
    door.everyone_here_and_paid(club, night)
    open_night(she, club, night, "Door")
    click_person(she, SUE, "menu")
    she.menu("Stands in for")
    she.type("Gail\n")
    assert {"Cash box holds $5 less."} <= set(she.reads().splitlines())
    assert "Gail Ott is checked in." in she.reads()
    she.click("Gail Ott is not here")
    assert (she.night.player(SUE).stands_in_for, she.night.find_player(GAIL)) == (GAIL, None)
    assert she.step.summary.text() == "12 here · 3 tables · $55 of $60 paid · pot $60"
    she.press("Ctrl+Z")
    assert (she.night.find_player(SUE), she.night.payments[GAIL]) == (None, 500)


def test_someone_who_has_played_stays_when_a_sub_takes_over(she, club, night):
    door.everyone_here_and_paid(club, night, range(5, 13))
    play_rounds(club, night, 1)
    open_night(she, club, night, "Door")
    click_person(she, SUE, "menu")
    she.menu("Stands in for")
    she.type("Gail\n")
    assert (she.night.player(SUE).stands_in_for, she.night.payments[GAIL]) == (GAIL, 500)


def test_the_menu_leads_with_what_the_club_has_used(she, club, night):
    usual = ["Stands in for…", "Came late…", "Left early…"]
    door.check_in(club, night, SUE)
    door.mark_paid(club, night, ANA)
    open_night(she, club, night, "Door")
    assert menu_of(she, SUE) == [*usual, MORE]
    she.menu("Paid $5 by Venmo")
    assert menu_of(she, SUE) == ["Paid $5 by cash", *usual, MORE]
    she.menu("Keep at a table")
    she.choose("Table", "Head")
    she.click("Done")
    assert menu_of(she, BEN) == ["Paid $5 by Venmo", *usual, "Keep at a table…", MORE]
    she.menu("Gave $10")
    assert "Gave $20: keep $15 for next time" in menu_of(she, GAIL)
    she.press("Esc")


def test_twelve_members_and_four_subs_fit_a_small_laptop_and_grow_on_a_large_screen(she, club):
    members.add_people(club, [*NAMES[:10], "Christina Papadopoulos-Richardson"])
    members.add_person(club, "Marguerite Featherstonehaugh-Cholmondeley")
    members.add_people(club, ["Sue Ames", "Tess Bell", "Uma Wolfeschlegelstein", "Vi Dunn"], "sub")
    money.charge_dues(club, [ANA, 11], 24500, "Dues", DAY)
    open_night(she, club, nights.create_night(club, date.today()).id, "Door")
    she.type("ana r")
    she.press("Shift+Return")
    assert "old debt" in she.reads()
    assert_fits(she)
    tiles = she.step.tiles
    small = tiles.tile_box(0)
    assert_fits(she, (1920, 1080))
    assert tiles.scale > 1 and tiles.tile_box(0).height() > 1.5 * small.height()
    assert tiles.tile_box(15).bottom() > 0.8 * tiles.height()


def test_with_large_text_only_the_tiles_scroll(she, club, night):
    door.check_in(club, night, BEN)
    open_night(she, club, night, "Door")
    she.press(*["Ctrl++"] * 4)
    she.window.resize(*SMALL_LAPTOP)
    she.settle()
    assert misfits(she.window) == ["Who's here? scrolls down"]


@pytest.mark.parametrize("item", ["Pay-in and part payment", "Stands in for", "Keep at a table"])
def test_a_double_click_on_done_leaves_whoever_is_behind_it_paid(she, club, item):
    open_night(she, club, start_night(club, 12, date.today()).id, "Door")
    tiles, before = she.step.tiles, taken(club)
    behind = tiles.viewport().mapToGlobal(she.zone(tiles, 5, "paid"))
    she.click_tile(tiles, 0, "menu")
    she.menu(item)
    form = she.front
    form.move(form.pos() + behind - form.confirm.mapToGlobal(form.confirm.rect().center()))
    she.double_click(form.confirm)
    assert (she.front, taken(club), len(she.night.here)) == (she.window, before, 12)


def test_a_tile_says_how_much_of_the_pay_in_came_from_credit(she, club, night):
    money.record(club, Entry("bought", DAY, 125, BEN, "Napkins"))
    door.check_in(club, night, BEN)
    open_night(she, club, night, "Door")
    tiles = she.step.tiles
    assert tiles.describe(tiles.people.index(BEN)).endswith("Owes $3.75, $1.25 from credit")
    click_person(she, BEN, "paid")
    assert tiles.describe(tiles.people.index(BEN)).endswith("Paid, Cash, $1.25 from credit")


def test_a_guest_who_stands_in_is_said_to_become_a_sub_in_the_same_step(she, club, night):
    open_night(she, club, night, "Door")
    she.type("Zoe Quill\n")
    zoe = members.find_person(she.club, "Zoe Quill")
    click_person(she, zoe, "menu")
    she.menu("Stands in for")
    assert "Zoe Quill becomes a sub" in she.reads()
    she.type("Gail\n")
    assert members.person_of(she.club, zoe).role == "sub"
    she.press("Ctrl+Z")
    assert members.person_of(she.club, zoe).role == "guest"
    assert she.night.player(zoe).stands_in_for is None


def test_cash_comes_before_the_other_ways_to_pay(she, club, night):
    door.check_in(club, night, BEN)
    open_night(she, club, night, "Door")
    click_person(she, BEN, "menu")
    more = QApplication.activePopupWidget().findChild(QMenu)
    items = [action.text() for action in more.actions() if action.text()]
    assert items[:4] == [
        "Paid $5 by cash",
        "Gave $10: keep $5 for next time",
        "Gave $20: keep $15 for next time",
        "Paid $5 by check",
    ]
    she.press("Esc")
