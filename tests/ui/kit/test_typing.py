"""What she types lands where she aimed it, as she meant it, or is questioned."""

from datetime import date

import pytest
from PySide6.QtCore import QEvent, QLocale, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit

from bunco_desk.domain.game.tally import Tally, tally
from bunco_desk.domain.model.rules import Rules
from bunco_desk.services.bookkeeping import books
from bunco_desk.services.club import clubs, members
from bunco_desk.services.fundraiser import fundraisers
from bunco_desk.services.night import cards, door, nights, prizes, tables
from bunco_desk.ui.kit import local
from tests.support import DAY, start_night

SUES = ["Sue Arden", "Sue Colby", "Zoë O'Hara", "Ana Reyes"]
ARDEN, COLBY, ZOE = 1, 2, 3
TALLY = "Tonight's tally"
ALT, PAD = Qt.KeyboardModifier.AltModifier, Qt.KeyboardModifier.KeypadModifier


@pytest.fixture
def region():
    yield lambda name: QLocale.setDefault(QLocale(name))
    QLocale.setDefault(QLocale("en_US"))


@pytest.fixture
def sues(club):
    members.add_people(club, SUES)
    return nights.create_night(club, DAY).id


def in_totals(she, club, night):
    door.everyone_here_and_paid(club, night)
    cards.set_entry(club, night, "totals")
    she.start(club)


@pytest.mark.parametrize(
    ("where", "typed"),
    [
        *(("en_US", typed) for typed in ("9/10/2026", "9/10/26", "sept 10 2026", "2026-09-10")),
        *(("en_GB", "10/9/26"), ("de_DE", "10. Sept. 2026"), ("es_ES", "10 de septiembre de 2026")),
    ],
)
def test_a_new_nights_date_is_typed_whole(she, club, region, where, typed):
    she.start(club).click("New night")
    region(where)
    she.fill("Date", f"{typed}\t")
    assert she.find("Date").text().startswith(QLocale().dayName(4))
    she.click("Start the night")
    assert she.night.date == date(2026, 9, 10)


def test_a_date_that_cannot_be_read_stays_and_is_questioned(she, club):
    she.start(club).click("New night")
    she.fill("Date", "9/31/2026\t")
    assert "has no day 31" in she.reads()
    she.click("Start the night")
    assert (QApplication.focusWidget().text(), nights.all_nights(club)) == ("9/31/2026", [])
    she.type("9/30/2026\t")
    assert "has no day" not in she.reads()
    # Editing the day leaves our own weekday behind, which must not count against her.
    she.find("Date").setFocus()
    she.press("End", *["Left"] * 6, "Backspace", "Backspace")
    she.type("10\n")
    assert she.night.date == date(2026, 9, 10)


def test_a_date_is_picked_from_the_calendar(she, club):
    she.start(club).click("New night")
    she.fill("Date", "9/10/2026")
    she.press("Down")
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Return):
        QTest.keyClick(QApplication.activePopupWidget().focusWidget(), key)
    assert she.find("Date").text() == "Friday, Sep 11, 2026"


def test_every_region_reads_back_the_dates_and_amounts_that_it_prints(qapp, region):
    names = "en_US en_GB en_CA en_AU en_IN en_ZA de_DE de_CH fr_FR fr_CA es_ES es_MX it_IT nl_NL"
    for name in f"{names} pt_BR sv_SE da_DK nb_NO fi_FI pl_PL hu_HU ru_RU".split():
        region(name)
        for day in (date(2026, month, 3) for month in range(1, 13)):
            short = QLocale().toString(local.to_qdate(day), QLocale.FormatType.ShortFormat)
            for text in (
                short,
                local.short_date(day),
                local.long_date(day),
                local.weekday_date(day),
            ):
                assert local.read_date(text) == day, (name, text)
        for cents in (500, 750, 500_000, 123_456, 12_345_600, 100_000_000):
            for sign in ("$", "€", "kr"):
                assert local.read_money(local.money(cents, sign), sign) == cents, name


@pytest.mark.parametrize("typed", ["$4,000", "4,000"])
def test_an_amount_is_typed_as_the_app_prints_it(she, club, typed):
    she.start(club).click("Money")
    she.click("Set an opening balance")
    she.type(f"{typed}\n")
    assert books.club_books(club).held == 400_000


def test_a_number_past_its_limit_is_questioned_not_cut_short(she, club):
    she.start(club).click("Club")
    sets = next(w for w in she.page.findChildren(QLineEdit) if w.text() == "4").parent()
    she.fill(sets.accessibleName(), "12\t")
    assert "“12” is not a whole number from 1 to 8" in she.reads()
    assert (sets.text(), clubs.club_details(club).rules.sets) == ("12", 4)
    she.fill(sets.accessibleName(), "2\n")
    assert (clubs.club_details(club).rules.sets, "whole number" in she.reads()) == (2, False)


def test_wins_are_corrected_in_their_own_cell_on_prizes(she, club):
    night = start_night(club, 4).id
    cards.set_entry(club, night, "totals")
    figures = {(who, "wins"): wins for who, wins in enumerate((14, 13, 11, 10), 1)}
    cards.set_totals(club, night, figures | {(1, "buncos"): 5})
    prizes.finish_night(club, night)
    she.start(club).open_row("Nights", 0)
    she.click("Who won")
    she.open_row(TALLY, 0, 1)
    she.type("12\n")
    she.click("Correct it")
    she.type("15\n")
    assert [tally(she.night)[who] for who in (1, 2)] == [Tally(12, 12, 5), Tally(15, 9)]
    assert "Now it would go to Ben Okafor" in she.reads()
    before = she.night
    she.open_row(TALLY, 0, 0)
    she.type("12\n")
    assert (she.night, "cannot be typed in" in she.reads()) == (before, True)


def test_a_whole_name_in_totals_goes_to_her(she, club, sues):
    in_totals(she, club, sues)
    she.type("Sue Colby\n14\n3\nzoe ohara 9\narden10\n")
    found = tally(she.night)
    assert [found[who] for who in (COLBY, ZOE, ARDEN)] == [
        Tally(14, 10, 3),
        Tally(9, 15),
        Tally(10, 14),
    ]


def test_figures_go_to_nobody_while_several_match(she, club, sues):
    in_totals(she, club, sues)
    she.type("Sue\n14\n3\n")
    assert all(name in she.reads() for name in ("which one?", "Sue Arden", "Sue Colby"))
    assert set(tally(she.night).values()) == {Tally()}
    she.press("Down", "Down")
    she.type("14\n")
    assert tally(she.night)[COLBY].wins == 14


@pytest.mark.parametrize("typed", ["1.5", "1O", "-3", "12345"])
def test_a_slip_in_a_figure_is_not_made_into_another_number(she, club, sues, typed):
    in_totals(she, club, sues)
    she.type(f"{typed}\n")
    assert (set(tally(she.night).values()), f"“{typed}” is not" in she.reads()) == ({Tally()}, True)
    she.press("Esc")
    she.type("15\n")
    assert she.rows(TALLY)[0][:2] == ["Ana Reyes", "15"]


def test_the_door_asks_which_sue_until_one_is_here(she, club, sues):
    she.start(club).click("Carry on")
    she.type("sue\n")
    assert ("could be Sue Arden or Sue Colby" in she.reads(), she.night.players) == (True, ())
    she.type(" c\nsue\n")
    assert [player.person for player in she.night.here] == [COLBY, ARDEN]


def test_seating_asks_which_sue(she, club, sues):
    door.everyone_here_and_paid(club, sues)
    tables.start_already_seated(club, sues)
    she.start(club).type("sue\n")
    assert ("could be Sue Arden or Sue Colby" in she.reads(), she.play.entry.table.people) == (
        True,
        [],
    )
    she.press("Down", "Down", "Return")
    she.type("hara\n")
    assert she.play.entry.table.people == [COLBY, ZOE]


@pytest.mark.parametrize("opened", [False, True])
def test_a_list_of_people_finds_a_name_in_the_same_way(she, club, opened):
    members.add_people(club, SUES)
    she.start(club).click("New night")
    she.find("Host").setFocus()
    if opened:
        she.find("Host").showPopup()
        QTest.keyClick(she.find("Host").view(), "s")
        she.settle()
    she.type("sue\n"[opened:])
    she.click("Start the night")
    assert "Host: “sue” could be Sue Arden or Sue Colby" in she.reads()
    she.type(" colby\n")
    assert she.night.host == COLBY


def test_a_name_typed_at_a_table_of_people_chooses_her(she, club, sues):
    door.everyone_here_and_paid(club, sues)
    cards.set_entry(club, sues, "cards")
    she.start(club).find("Cards").setFocus()
    she.type("sue colby\nw")
    assert {p.person: p.card for p in she.night.players if p.card} == {COLBY: "W"}


def test_a_held_key_counts_once(she, club):
    cards.set_entry(club, start_night(club, 4, rules=Rules(sets=1, targets=(1, 2))).id, "cards")
    she.start(club).hold(Qt.Key.Key_W, "w")
    assert she.night.player(1).card == "W"
    she.hold(Qt.Key.Key_1, "1")  # the last mark, which moves on to her buncos
    assert (she.night.player(1).card, she.find("Buncos").text()) == ("WW", "")
    she.hold(Qt.Key.Key_Return, "\r")
    assert QApplication.focusWidget() is she.find("Babies")
    she.click("Door")
    she.press("Down")
    she.hold(Qt.Key.Key_Return, "\r", repeats=3)
    assert 1 not in she.night.payments


def test_a_mark_too_many_does_not_become_part_of_her_buncos(she, club):
    cards.set_entry(club, start_night(club, 4, rules=Rules(sets=1, targets=(1, 2))).id, "cards")
    she.start(club).type("wlw3\n")
    assert ("“w3” is not a number" in she.reads(), she.night.player(1).buncos) == (True, None)
    she.type("3\n")
    assert she.night.player(1).buncos == 3


@pytest.mark.parametrize(("code", "held"), [("0233", ALT | PAD), ("130", ALT | PAD), ("0233", ALT)])
def test_an_alt_code_types_its_letter_and_nothing_else(she, club, sues, code, held):
    she.start(club).click("Carry on")
    she.type("Ren")
    for digit in code:
        QTest.keyClick(QApplication.focusWidget(), digit, held)
    she.type("ée")
    assert (she.page.place.step, she.step.search.text()) == ("Door", "Renée")
    she.press("Alt+2")
    assert she.page.place.step == "Play"


def test_space_after_a_click_never_undoes(she, sample):
    members.add_person(sample, "Newest")
    she.start(sample)
    for section, tabs in (
        ("Money", ["Ledger", "Who owes", "Report"]),
        ("Club", ["History", "Seasons"]),
    ):
        she.click(section)
        for tab in tabs:
            she.click(tab)
            she.press("Space", "Tab")
    she.click("Nights")
    she.open_row("Nights", 0)
    she.click("More for this night")
    she.menu("Delete the night")
    she.press("Return")
    assert not QApplication.focusWidget().accessibleName().startswith("Undo")
    assert sample.next_redo() is None


def test_the_keyboard_goes_back_to_the_page_when_its_button_goes(she, club):
    tables.shuffle(club, start_night(club).id)
    she.start(club).press("Left", "Left", "Left", "PgUp")
    she.find("Back to round 2").setFocus()
    she.press("Space")
    assert QApplication.focusWidget() is she.play.board


def test_every_way_of_paying_at_the_door_uses_the_method_that_is_set(she, club):
    members.add_people(club, SUES[:2])
    night = nights.create_night(club, DAY, kind="fundraiser").id
    fundraisers.sell_tickets(club, night, "Pat Quill", 2, fundraisers.Ticket(2500, 0))
    door.check_in(club, night, ARDEN)
    she.start(club).choose("Payments are by", "Venmo")
    she.fill(she.step.search.accessibleName(), "guest")
    she.press("Shift+Return")
    she.type("Ivy Brandt\n")
    assert sum(she.night.payments.values()) == 2500
    she.click("Tickets")
    she.menu("Sell")
    she.type("Kit Lindqvist\n")
    she.click("Tickets")
    she.menu("Everyone's here and paid")
    paid = [entry.method for entry in she.night.ledger if entry.kind == "payment"]
    assert paid == ["venmo"] * 4


def test_a_prize_keeps_its_worth_between_share_and_amount(she, club):
    start_night(club, 24)
    she.start(club).click("Change")
    she.click("Prizes")
    she.choose("Prize 1 is worth", "Amount")
    assert she.find("Prize 1 value").text() == "40"
    she.choose("Prize 1 is worth", "Share")
    assert she.find("Prize 1 value").text() == "4"
    she.fill("Prize 2 value", "25\t")
    she.choose("Prize 2 is worth", "Amount")
    she.fill("Prize 3 value", "$12.50\t")
    she.click("Use these rules")
    assert [p.amount for p in she.night.pot.prizes] == [None, 2500, 1250, None, None]


def test_new_night_starts_in_its_date_and_a_date_typed_as_the_host_is_questioned(she, club):
    she.start(club).click("New night")
    she.type("11-12-26\t11-12\n")
    assert "Nobody here is called “11-12”" in she.reads()
    she.press("Esc", "Return")
    assert she.night.date == date(2026, 11, 12)


def test_a_click_selects_an_amount_and_two_amounts_are_never_joined(she, club):
    she.start(club).click("Club")
    she.click("Prizes")
    value = she.find("Prize 1 value")
    she.click_at(value, value.rect().center())
    she.type("$28\n")
    she.press("End")
    she.type("$5")
    she.click("Money")
    assert "“28$5” looks like two amounts" in she.reads()
    assert clubs.club_details(club).pot.prizes[0].amount == 2800


def test_a_bad_number_on_the_other_tab_holds_the_form(she, club):
    she.start(club).click("New night")
    she.click("Change")
    assert she.front.height() > 600
    she.fill("Sets in a night", "41")
    she.click("Prizes")
    she.click("Use these rules")
    assert (she.find("Sets in a night").text(), she.reads().count("“41” is not")) == ("41", 1)


def test_a_name_keeps_the_column_that_she_clicked_and_a_match_can_be_clicked(she, club, sues):
    in_totals(she, club, sues)
    she.click("Prizes")
    she.open_row(TALLY, 0, 1)
    she.type("sue")
    (match,) = (one for one in she.page.findChildren(QLabel) if one.text() == "Sue Colby")
    she.click_at(match, match.rect().center())
    she.type("10\nzoe\n9\n")
    assert [tally(she.night)[who] for who in (COLBY, ZOE)] == [Tally(10, 14), Tally(9, 15)]


def test_slips_at_the_end_of_a_card(she, club):
    cards.set_entry(club, start_night(club, 4, rules=Rules(sets=1, targets=(1, 2))).id, "cards")
    she.start(club).type("11")
    she.press("Backspace")
    she.type("013\n")
    assert (she.night.player(1).card, "13 buncos is a lot" in she.reads()) == ("WL", True)
    she.type("\np")
    assert "“P” is not a mark" in she.reads()


def test_a_repeat_that_qt_has_not_marked_counts_once_too(she, club):
    tables.shuffle(club, start_night(club).id)
    she.start(club)
    for kind, when in (
        (QEvent.Type.KeyPress, 1),
        (QEvent.Type.KeyRelease, 9),
        (QEvent.Type.KeyPress, 9),
    ):
        event = QKeyEvent(kind, Qt.Key.Key_Left, Qt.KeyboardModifier.NoModifier)
        event.setTimestamp(when)
        QApplication.sendEvent(she.play.board, event)
    assert [table.decided for table in she.night.rounds[0]] == [True, False, False]


def test_the_doors_method_stays_while_she_types_a_name_or_looks_elsewhere(she, club):
    members.add_person(club, "Pat Quill")
    nights.create_night(club, DAY, kind="fundraiser")
    she.start(club).click("Carry on")
    she.choose("Payments are by", "Venmo")
    she.type("pat")
    assert she.step.search.text() == "pat"
    for button in ("Money", "Nights", "Carry on"):
        she.click(button)
    assert she.find("Payments are by").currentText() == "Venmo"
