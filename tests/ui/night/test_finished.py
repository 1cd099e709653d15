"""A finished night opens to be read, and its first correction asks."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from bunco_desk.domain.model.rules import Rules
from bunco_desk.services.night import cards, door, nights, prizes, tables
from bunco_desk.services.night.tables import Spot
from bunco_desk.ui.places import NIGHT, NightPlace
from tests.support import start_night

QUESTION = "Correct a finished night?"


@pytest.fixture
def night_id(club):
    """Give a finished night of eight players, the first of whom has not paid."""
    night = start_night(club, 8, rules=Rules(sets=1, targets=(1, 2))).id
    door.mark_paid(club, night, 1, False)
    tables.shuffle(club, night, seed=1)
    for index in range(2):
        for number in range(2):
            tables.record_winners(club, Spot(night, index, number), [0])
    prizes.finish_night(club, night)
    return night


def open_on(she, night_id, step):
    she.window.shell.show_page(NIGHT, NightPlace(night_id, step))
    she.settle()


def asks(she):
    return she.front is not she.window and she.front.windowTitle() == QUESTION


def tick_the_debtor(she):
    she.click_tile(she.step.tiles, 0, "paid")


SLIPS = {
    "an arrow": ("tables", "Play", lambda she: she.press("Right")),
    "a bunco": ("tables", "Play", lambda she: she.type("q")),
    "a click": ("tables", "Play", lambda she: she.click_tile(she.play.board, 1, "win", 1)),
    "clearing": ("tables", "Play", lambda she: she.press("Delete")),
    "a tick": ("tables", "Door", tick_the_debtor),
    "a card": ("cards", "Play", lambda she: she.type("-")),
    "a total": ("totals", "Play", lambda she: she.type("2\n")),
}


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_changes_nothing_until_she_says_so(she, club, night_id, slip):
    entry, step, make_slip = SLIPS[slip]
    before = cards.set_entry(club, night_id, entry)
    open_on(she.start(club), night_id, step)
    for harmless in ("Return", "Escape", "Space"):
        make_slip(she)
        assert asks(she)
        she.press("Left", "Right", "Right", harmless)
        assert (she.front, nights.night_of(she.club, night_id)) == (she.window, before)
    make_slip(she)
    she.click("Correct it")
    assert she.night.finished and she.night != before


def test_a_card_goes_on_to_its_next_round_after_the_yes(she, club, night_id):
    cards.set_entry(club, night_id, "cards")
    open_on(she.start(club), night_id, "Play")
    grid = she.find("Score card")
    first = grid.round
    she.type("-")
    she.click("Correct it")
    assert (grid.card[first], grid.round) == ("-", first + 1)


def test_it_asks_once_on_each_visit(she, club, night_id):
    open_on(she.start(club), night_id, "Play")
    she.press("Right", "Tab", "Return")
    she.type("q")
    she.click("Door")
    tick_the_debtor(she)
    assert not asks(she) and she.night.payments[1] == 500
    she.click("Members")
    assert she.page.desk.night_being_read is None
    open_on(she, night_id, "Play")
    she.type("q")
    assert asks(she)


def test_everyone_here_and_paid_books_no_debtors_cash_unasked(she, club, night_id):
    open_on(she.start(club), night_id, "Door")
    assert not she.page.desk.do(door.everyone_here_and_paid, night_id)
    she.settle()
    assert asks(she) and "Ana Reyes owes $5 less" in she.reads()
    she.press("Return")
    assert not she.night.payments.get(1)


def test_two_quick_slips_ask_one_question(she, club, night_id):
    open_on(she.start(club), night_id, "Play")
    QTest.keyClicks(she.play.board, "qq", Qt.KeyboardModifier.NoModifier)
    she.settle()
    she.press("Escape")
    assert she.front is she.window


def test_a_night_finished_on_this_visit_asks_too_but_not_about_its_envelopes(she, club, night_id):
    prizes.reopen_night(club, night_id)
    open_on(she.start(club), night_id, "Play")
    desk = she.page.desk
    assert desk.do(prizes.finish_night, night_id)
    winner = next(entry.person for entry in she.night.ledger if entry.kind == "prize_paid")
    assert desk.do(prizes.set_handed_over, night_id, winner, False)
    assert desk.do(prizes.set_handed_over, night_id, winner, True)
    assert desk.do(nights.set_theme, night_id, "winter")
    assert not desk.do(
        nights.set_night_terms, night_id, replace(she.night.rules, sets=2), she.night.pot
    )
    she.settle()
    assert asks(she)
