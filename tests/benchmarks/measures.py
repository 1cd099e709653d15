"""Each measurement, in seconds unless it says otherwise."""

import io
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from copy import copy
from pathlib import Path
from statistics import median, quantiles

from openpyxl import Workbook, load_workbook
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from bunco_desk.domain.card_check import check_cards
from bunco_desk.exchange.workbook import export_season
from bunco_desk.services import clubs, nights, seasons
from bunco_desk.starting import undisturbed
from bunco_desk.ui.pages import NIGHT, NightPlace
from bunco_desk.ui.window import Window
from tests.support import bare_night, flipped, from_cards, played_through


def timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def in_turn(works, times):
    """Each one's timings, taken alternately so that a busy moment falls on all alike."""
    return list(zip(*([timed(work) for work in works] for _ in range(times)), strict=True))


def p95(samples):
    return quantiles(samples, n=20)[-1]


def start_up(path, times=9):
    """Seconds and kilobytes for a bare window, and for ours."""

    # With compiled bytecode, as any installed copy has.
    cached = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}

    def once(*arguments):
        script, began = Path(__file__).with_name("starting.py"), time.time()
        out = subprocess.run(
            [sys.executable, "-P", script, *arguments], env=cached, capture_output=True, check=True
        ).stdout
        shown, peak = map(float, out.split())
        return shown - began, peak

    once(path)
    runs = zip(*((once(), once(path)) for _ in range(times)), strict=True)
    return [tuple(map(median, zip(*side, strict=True))) for side in runs]


@contextmanager
def window_on(path, step):
    """A copy of the club, open at one step of its unfinished night."""
    with undisturbed():
        window = Window()
        window.start(Path(shutil.copy(path, path.with_stem(f"{path.stem} {step}"))))
    window.show()
    window.resize(1280, 720)
    window.shell.show_page(NIGHT, NightPlace(nights.all_nights(window.club)[-1].id, step))
    QTest.qWait(600)
    yield window
    window.close()


def presser(widget, keys):
    """Each call presses the next key, and returns when the window has been painted."""

    def press():
        QTest.keyClick(widget, next(keys))
        for _ in range(2):
            QApplication.processEvents()

    return press


def table_keys(window):
    dice = random.Random(2)
    return presser(
        window.shell.page.step.view.board,
        iter(lambda: dice.choice((Qt.Key.Key_Left, Qt.Key.Key_Right)), None),
    )


def door_keys(window):
    """Types a name and presses Enter, over and over."""
    dice, people = random.Random(3), len(window.shell.desk.people)
    typed = (
        key
        for _ in iter(int, 1)
        for key in (*f"player{dice.randint(1, people)}", Qt.Key.Key_Return)
    )
    return presser(window.shell.page.step.search, typed)


def door_clicks(window):
    """Ticks and unticks one player as paid."""
    return presser(window.shell.page.step.tiles, iter(lambda: Qt.Key.Key_Return, None))


def bare_commits(folder, times=200):
    with closing(sqlite3.connect(folder / "bare.db", isolation_level=None)) as file:
        file.execute("PRAGMA synchronous = FULL")
        file.execute("CREATE TABLE IF NOT EXISTS t (n)")
        return [timed(lambda: file.execute("INSERT INTO t VALUES (1)")) for _ in range(times)]


def standings(path):
    """From the file each time, with nothing remembered."""

    def work():
        with clubs.open_club(path, examine=False) as club:
            seasons.season_standings(club, seasons.find_season(club))

    return work


def workbook(path):
    def work():
        with clubs.open_club(path, examine=False) as club:
            export_season(club, seasons.find_season(club), path.with_suffix(".xlsx"))

    return work


def plain_workbook(path):
    """Writes the cells and styles of the workbook at `path`, the ordinary openpyxl way."""
    looks = {}
    sheets = [
        [
            (
                c.row,
                c.column,
                c.value,
                c.number_format,
                looks.setdefault(
                    c.style_id, [copy(s) for s in (c.font, c.fill, c.border, c.alignment)]
                ),
            )
            for row in sheet.iter_rows()
            for c in row
            if c.has_style and hasattr(c, "col_idx")
        ]
        for sheet in load_workbook(path)
    ]

    def work():
        book = Workbook()
        for cells in sheets:
            sheet = book.create_sheet()
            for row, column, value, number_format, look in cells:
                cell = sheet.cell(row, column, value)
                cell.number_format = number_format
                cell.font, cell.fill, cell.border, cell.alignment = look
        book.save(io.BytesIO())

    return work


def card_checks(times=400):
    """For standard nights with one wrong mark: each one's suspects, wrong card and time."""
    for seed in range(times):
        dice = random.Random(seed)
        person = dice.randint(1, 12)
        night = flipped(
            from_cards(played_through(bare_night(12), dice)), person, dice.randrange(24)
        )
        start = time.perf_counter()
        (found,) = check_cards(night)
        yield found.people, person, time.perf_counter() - start
