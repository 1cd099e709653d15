"""Seeded keys and clicks, with the theme, the zoom, the size and the file changing under them.

`BUNCO_DESK_RUNS` sets how many; the default is 3.
"""

import os
import random
import shutil

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QDesktopServices
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QApplication, QFileDialog, QMenu

from bunco_desk.services.bookkeeping import books
from bunco_desk.services.club import clubs, members
from bunco_desk.services.night import cards, tables
from bunco_desk.storage.backups import list_backups
from tests.support import SWAPS, TODAY, contents, start_night

KEYS = [
    *("Left", "Right", "Up", "Down", "Return", "Return", "Space", "Tab", "Shift+Tab", "Esc"),
    *("Backspace", "Del", "PgUp", "End", "Ctrl+Z", "Ctrl+Y", "Alt+1", "Alt+2", "Alt+3", "Alt+4"),
    *("Ctrl+=", "Ctrl+-", "Ctrl+0", "Ctrl+1", "Ctrl+2", "Ctrl+3", "Ctrl+4", "F8"),
]
TEXT = ["ana r", "e", "12", "wlw", "$1,250", "9/10/26", "q", "/", "1", "é<b>", "2\n"]
SIZES = [(1280, 720), (1366, 740), (1920, 1040), (900, 560)]


def click_something(she, dice, twice=False):
    click = she.double_click if twice else she.click_at
    if isinstance(menu := QApplication.activePopupWidget(), QMenu):
        click(menu, menu.actionGeometry(dice.choice(menu.actions())).center())
        return
    kind = dice.choice([QAbstractButton, QAbstractButton, QAbstractItemView])
    shown = [w for w in she.front.findChildren(kind) if w.isVisible() and w.isEnabled()]
    if shown and not menu:
        widget = dice.choice(shown)
        widget = widget.viewport() if kind is QAbstractItemView else widget
        click(widget, QPoint(*(dice.randrange(1, max(2, n)) for n in widget.size().toTuple())))


def swap_the_file(she, dice, earlier):
    """Whatever she then chooses, what she had is in the club file or in a backup."""
    while popup := QApplication.activePopupWidget():
        popup.close()
    path, hers = she.club.path, contents(she.club)
    dice.choice(SWAPS)(dice.choice([*earlier, shutil.copy(path, path.with_name("same"))]), path)
    she.window.shell.file_watch.look()
    she.settle()
    if she.club.is_displaced():
        with clubs.open_club(list_backups(path)[1].path) as backup:
            assert contents(backup) == hers
        answer = dice.choice(["Keep mine", "Use the other one"])
        she.click(answer)
        she.settle()
        assert answer != "Keep mine" or contents(she.club) == hers
    assert not she.club.is_displaced()


@pytest.mark.parametrize("seed", range(int(os.environ.get("BUNCO_DESK_RUNS", "3"))))
def test_nothing_breaks_and_the_file_holds_what_the_window_shows(she, sample, monkeypatch, seed):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: "")
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([], ""))
    for name in ("getOpenFileName", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, name, lambda *_: ("", ""))
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda _: True)
    monkeypatch.setattr(QPrintDialog, "exec", lambda _: 0)
    dice, night = random.Random(seed), start_night(sample, 11, TODAY).id
    if seed % 3:
        cards.set_entry(sample, night, ("cards", "totals")[seed % 3 - 1])
    else:
        tables.shuffle(sample, night, seed)
    sample.close()
    earlier = [shutil.copy(sample.path, sample.path.with_name("at first"))]
    she.start(sample)
    moves = {
        lambda: she.press(dice.choice(KEYS)): 40,
        lambda: [she.type(c) for c in dice.choice(TEXT) if QApplication.focusWidget()]: 20,
        lambda: click_something(she, dice): 32,
        lambda: click_something(she, dice, twice=True): 8,
        lambda: she.press("Esc"): 3,
        lambda: she.window.set_appearance(dice.choice(["light", "dark"])): 2,
        lambda: she.window.zoom(dice.choice([1, -1, 0])): 2,
        lambda: she.window.resize(*dice.choice(SIZES)): 2,
        lambda: swap_the_file(she, dice, earlier): 3,
        lambda: earlier.append(
            shutil.copy(sample.path, sample.path.with_name(f"{len(earlier)}"))
        ): 2,
    }
    for _ in range(250):
        dice.choices(list(moves), list(moves.values()))[0]()
        she.settle()
    with clubs.open_club(sample.path) as saved:
        assert (saved.faults(), books.club_books(saved).imbalance) == ([], 0)
        assert contents(saved) == contents(she.club)
        assert members.everyone(saved) == she.window.shell.desk.people
