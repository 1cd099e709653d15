"""A drawn sheet of many rows, scrolled and pointed at in the preview."""

from contextlib import contextmanager
from datetime import timedelta
from itertools import cycle

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from bunco_desk.exchange.imports import load_files
from bunco_desk.exchange.sheets.reading import read_plans
from bunco_desk.services.club import clubs
from bunco_desk.services.night import nights
from bunco_desk.ui.imports.preview import ImportPreview
from bunco_desk.ui.imports.sheet_grid import SheetGrid
from tests.benchmarks.keys import window_on
from tests.support import DAY

PLAYERS = 20


def build(path, rows):
    lines = ["Date,Name,Wins,Buncos,Prize"]
    for row in range(rows):
        night, player = divmod(row, PLAYERS)
        day = DAY - timedelta(7 * night + 7)
        lines.append(f"{day},Ann{chr(97 + player)} Lee,{player},{row % 4},{5 * (player == 19)}")
    path.with_suffix(".csv").write_text("\n".join(lines), encoding="utf-8")
    with clubs.create_club(path, "Moving in") as club:
        nights.create_night(club, DAY)
    return path


def reading(path):
    return lambda: read_plans(load_files([path.with_suffix(".csv")]).plans)


@contextmanager
def _grid(path):
    with window_on(path, "Door") as window:
        form = ImportPreview(
            window, window.shell.desk, load_files([path.with_suffix(".csv")]), print
        )
        window.worker.finish()
        QTest.qWait(300)
        yield form, form.findChild(SheetGrid)
        window.worker.finish()
        form.reject()


@contextmanager
def scrolling(path):
    with _grid(path) as (_, grid):

        def page_down():
            QTest.keyClick(grid, Qt.Key.Key_PageDown)
            QApplication.processEvents()

        yield page_down


@contextmanager
def pointing(path):
    """Each call says what a whole column is. The sheet is then read again as a slow job."""
    with _grid(path) as (form, grid):
        meanings = cycle(["babies", "buncos"])

        def point():
            grid.selectColumn(3)
            form._point(grid.selected(next(meanings)))
            QApplication.processEvents()

        yield point
