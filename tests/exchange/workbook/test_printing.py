"""A workbook prints at a readable size, with nothing clipped or left alone on a page."""

import re

import pytest
from openpyxl import load_workbook
from PySide6.QtGui import QFont, QFontInfo, QFontMetricsF

from bunco_desk.exchange.workbook import export_night, export_season
from bunco_desk.exchange.workbook.chart import add_bars
from bunco_desk.exchange.workbook.fitting import lines_of
from bunco_desk.exchange.workbook.sheet import (
    HEADER_ROW,
    Column,
    Sheet,
    add_sheet,
    empty_book,
    row_heights,
)
from bunco_desk.services.night import nights
from bunco_desk.services.season import seasons


def widths_of(page):
    return [page.column_dimensions[cell.column_letter].width for cell in page[HEADER_ROW]]


def printed_scale(page, paper=(595, 842)):
    """Excel gives a digit of 12-point Arial 6.75 points."""
    wide = paper[page.page_setup.orientation == "landscape"] - 144 * page.page_margins.left
    return min(1, wide / (6.75 * sum(widths_of(page))))


@pytest.fixture
def pages(sample, tmp_path):
    night = nights.night_of(sample, nights.fundraisers(sample)[-1].id)
    season = seasons.season_on(sample, night.date)
    export_night(sample, night, tmp_path / "night.xlsx")
    export_season(sample, season, tmp_path / "season.xlsx", private=True)
    return [
        page for name in ("night", "season") for page in load_workbook(tmp_path / f"{name}.xlsx")
    ]


def test_every_sheet_but_the_ledger_prints_near_10_points_and_calls_nobody_her(pages):
    sizes = {page.title: 12 * printed_scale(page, (612, 792)) for page in pages}
    assert {"Leaderboard", "Supporters"} < set(sizes)
    assert [title for title, size in sizes.items() if size < 10] == ["Ledger"]
    words = " ".join(str(cell.value) for page in pages for row in page.iter_rows() for cell in row)
    assert not re.findall(r"\b(her|hers|she)\b", words, re.IGNORECASE)


def test_no_word_of_a_header_is_clipped(pages, qapp):
    plain, bold = QFont("Arial", 120), QFont("Arial", 120, QFont.Weight.Bold)
    if QFontInfo(plain).family() not in ("Arial", "Liberation Sans"):
        pytest.skip("No font of Arial's widths is installed.")
    digit = QFontMetricsF(plain).horizontalAdvance("0")
    for page in pages:
        for cell, width in zip(page[HEADER_ROW], widths_of(page), strict=True):
            longest = max(map(QFontMetricsF(bold).horizontalAdvance, cell.value.split()))
            assert longest / digit + 1.5 < width, (page.title, cell.value)


@pytest.mark.parametrize(
    ("text", "lines"), [("", 1), ("000 000", 1), ("00000 00000", 2), ("0" * 25, 3), ("0\n0", 2)]
)
def test_text_wraps_at_spaces_and_then_anywhere(text, lines):
    assert lines_of(text, 10) == lines


def test_lines_to_sign_share_their_page_with_the_table():
    for length in range(20, 80):
        rows = [[f"Line {n}", 100] for n in range(length)]
        columns = [Column("What", "text"), Column("Amount", "money")]
        sheet = Sheet("Report", "Report", "", columns, rows, signers=("Prepared by", "Checked by"))
        page = add_sheet(empty_book(), sheet, "$")
        starts, heights = [0, *(mark.id for mark in page.row_breaks.brk)], row_heights(page)
        assert HEADER_ROW + length - starts[-1] >= 5
        for start, end in zip(starts, [*starts[1:], None], strict=True):
            assert sum(heights[start:end]) + (40 if start else 0) <= 792 - 144 * 0.7, length


@pytest.mark.parametrize(("players", "is_below"), [(4, True), (12, True), (25, False), (60, False)])
def test_the_chart_prints_on_the_tables_page_or_not_at_all(players, is_below):
    rows = [[n + 1, f"Player {n}", 99 - n] for n in range(players)]
    sheet = Sheet(
        "Board", "Club", "", [Column("Rank"), Column("Name", "text"), Column("Wins")], rows
    )
    page = add_sheet(empty_book(), sheet, "$")
    add_bars(page, sheet, "Wins", players)
    (chart,) = page._charts
    if is_below:
        heights = [page.row_dimensions[n].height for n in range(1, chart.anchor.to.row + 1)]
        assert (chart.anchor._from.row > players, sum(heights) < 792 - 144 * 0.7) == (True, True)
    else:
        assert chart.anchor._from.col > 3
        assert page.print_area.endswith(f"$A$1:$C${HEADER_ROW + players}")
