"""Only what changed is repainted, so what is on the screen must equal a fresh painting."""

import random

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest

from bunco_desk.services.night import cards, tables
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.kit.stamps import forget_stamps
from tests.support import start_night

PLAY_KEYS = [
    "Left",
    "Right",
    "Left",
    "Right",
    "Q",
    "W",
    "D",
    "Backspace",
    "P",
    "U",
    "J",
    "Up",
    "Down",
    "PgUp",
    "End",
    "Del",
    "Esc",
    "Ctrl+Z",
]
DOOR_KEYS = [
    "Space",
    "Return",
    "Left",
    "Right",
    "Up",
    "Down",
    "End",
    "Home",
    "Ctrl+Z",
    "Tab",
    "Shift+Tab",
]


def assert_nothing_is_stale(she, part, after):
    def plain(picture):
        area = part.rect().translated(part.mapTo(she.window, QPoint()))
        return picture.toImage().copy(area).convertToFormat(QImage.Format.Format_RGB32)

    she.settle()
    shown = plain(she.window.screen().grabWindow(she.window.winId()))
    forget_stamps()
    assert shown == plain(she.window.grab()), after


def wander(she, tiles, parts, keys, seed):
    dice = random.Random(seed)
    for _ in range(60):
        key = dice.choice(keys)
        if key == "Ctrl+Z" and not she.club.next_undo():
            continue
        tiles.setFocus()
        she.press(key)
        if dice.random() < 0.3:
            QTest.mouseMove(tiles.viewport(), QPoint(dice.randrange(700), dice.randrange(300)))
        for part in parts:
            assert_nothing_is_stale(she, part, key)


@pytest.mark.parametrize("headcount", [12, 43])
def test_the_tables_and_the_strip_of_rounds(she, club, headcount):
    tables.shuffle(club, start_night(club, headcount).id, 1)
    club.end_undo()
    she.start(club).click("Carry on")
    parts = [she.play.board, she.play.strip, she.play.leaders]
    wander(she, she.play.board, parts, PLAY_KEYS, headcount)


@pytest.mark.parametrize("headcount", [12, 43])
def test_the_door(she, club, headcount):
    start_night(club, headcount)
    club.end_undo()
    she.start(club).click("Carry on")
    wander(she, she.step.tiles, [she.step.tiles], DOOR_KEYS, headcount)


@pytest.mark.parametrize("entry", ["cards", "totals"])
def test_entering_from_paper(she, club, entry):
    cards.set_entry(club, start_night(club, 4).id, entry)
    club.end_undo()
    she.start(club).click("Carry on")
    keys = ["1", "1", "0", "0", "Return", "Backspace", "Left", "Down", "Up", "Esc", "Ctrl+Z"]
    wander(she, she.window.focusWidget(), she.step.findChildren(Rows), keys, 1)


@pytest.mark.parametrize("zooms", [0, 1, 3])
def test_tiles_are_painted_where_clicks_find_them_at_any_width(she, club, zooms):
    start_night(club, 43)
    she.start(club).press(*["Ctrl+="] * zooms)
    tiles = she.step.tiles
    for width in range(800, 1500, 23):
        she.window.resize(width, 720)
        she.settle()
        tiles.go_to(42)
        for number in (1, 5, 42):
            found = tiles.visualRect(tiles.model().index(number))
            assert tiles.tile_box(number).topLeft() == found.topLeft(), width
