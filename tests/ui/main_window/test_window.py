import gc
from datetime import date

import pytest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QAbstractSpinBox,
    QComboBox,
    QFileDialog,
    QHeaderView,
    QLineEdit,
    QScrollArea,
    QWidgetItem,
)
from shiboken6 import Shiboken

from bunco_desk.services.club import members
from bunco_desk.services.night import nights, tables
from bunco_desk.ui.kit.controls import Button, Tabs
from bunco_desk.ui.kit.layout import Flow
from bunco_desk.ui.kit.look import DARK, look
from bunco_desk.ui.main_window.sidebar import SECTIONS
from tests.support import CASES, open_in_excel, start_night


def tour(she):
    """Stop at every page and every tab of it."""
    for section in [*SECTIONS, "a night"]:
        she.click("Nights" if section == "a night" else section)
        if section == "a night":
            if not nights.all_nights(she.club):
                return
            she.open_row("Nights", len(she.rows("Nights")) - 1)
        yield section
        for tabs in she.page.findChildren(Tabs)[:1]:
            for name, button in tabs.buttons.items():
                if button.isVisible():
                    she.click_at(button, button.rect().center())
                    yield f"{section}: {name}"


@pytest.mark.parametrize("which", ["club", "sample"])
def test_every_page_fits_and_its_controls_have_names(she, request, qtmodeltester, which):
    she.start(request.getfixturevalue(which))
    for stop in tour(she):
        area = she.window.shell.findChild(QScrollArea)
        assert (she.window.width(), she.window.height()) == (1280, 720), stop
        assert area.horizontalScrollBar().maximum() == area.verticalScrollBar().maximum() == 0, stop
        for kind in (QAbstractButton, QLineEdit, QComboBox, QAbstractSpinBox, QAbstractItemView):
            for control in she.page.findChildren(kind):
                part = isinstance(control.parent(), QAbstractSpinBox | QLineEdit) or isinstance(
                    control, QHeaderView
                )
                if control.isVisible() and not part:
                    assert control.accessibleName(), (stop, control)
                    if kind is QAbstractItemView:
                        qtmodeltester.check(control.model())


def test_at_150_percent_nothing_scrolls_sideways_and_a_round_is_all_in_view(she, sample):
    she.start(sample).press("Ctrl+=", "Ctrl+=", "Ctrl+=")
    assert look.zoom == 1.5
    for stop in tour(she):
        for area in she.window.findChildren(QAbstractScrollArea):
            assert not (area.isVisible() and area.horizontalScrollBar().maximum()), stop
    she.close()
    tables.shuffle(sample, start_night(sample, day=date(2026, 10, 19)).id)
    she.start(sample)  # comes back to the round in play
    for area in (she.window.shell.findChild(QScrollArea), she.play.board):
        assert area.verticalScrollBar().maximum() == 0


def test_zooming_the_welcome_page_keeps_what_she_typed(she):
    she.start().type("Elm Street\tAna Reyes")
    she.press("Ctrl+=")
    she.click("Start the club")
    assert she.window.windowTitle().startswith("Elm Street")
    assert members.find_person(she.club, "Ana Reyes")


def test_zoom_and_dark_keep_her_place_and_are_remembered(she, sample):
    she.start(sample).open_row("Nights", 1)
    place = she.page.place
    she.press("Ctrl+=", "Ctrl+=", "Ctrl+-")
    she.window.set_appearance("dark")
    she.close()
    she.start()
    assert (look.zoom, look.colours, she.page.place) == (1.1, DARK, place)


def test_the_welcome_page_offers_the_sample_and_says_what_is_wrong(she, tmp_path):
    she.start().click("Start the club")
    assert "name cannot be empty" in she.reads()
    (tmp_path / "notes.bunco").write_text("not a club" * 50)
    she.window.open_club(tmp_path / "notes.bunco")
    assert "not a Bunco Desk club file" in she.reads()
    she.click("Look around a sample club")
    assert len(she.rows("Nights")) >= 7


def test_the_leaderboard_sorts_and_explains_itself(she, sample):
    she.start(sample).click("Standings")
    board = she.find("Leaderboard", QAbstractItemView)
    header = board.horizontalHeader()
    point = header.rect().center()
    point.setX(header.sectionViewportPosition(7) + 20)
    she.click_at(header.viewport(), point)
    buncos = [int(row[7]) for row in she.rows("Leaderboard")]
    assert buncos == sorted(buncos, reverse=True)
    assert "Ranked by wins, then buncos" in she.reads()


def test_a_workbook_that_is_open_in_excel_is_kept(she, sample):
    target = sample.path.parent / "Maple Street Bunco (sample) 2026.xlsx"
    she.start(sample).click("Standings")
    she.click("Export to Excel")
    old = target.read_bytes()
    with open_in_excel(target):
        she.click("Export to Excel")
    assert "is open in Excel" in she.reads()
    assert target.read_bytes() == old


def test_night_files_go_in_and_out_from_the_window(she, club, monkeypatch, tmp_path):
    source, out = CASES / "nights" / "two-ghosts.json", tmp_path / "out.json"
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(source)], ""))
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(out), ""))
    she.start(club).press("Ctrl+I")
    assert "imported, with 10 players" in she.reads()
    she.click("Close")
    she.open_row("Nights", 0)
    she.click("More for this night")
    she.menu("Save as a night file")
    assert "Renée Zhang" in out.read_text(encoding="utf-8")


def test_the_window_follows_another_programs_changes(she, club, qtbot):
    she.start(club).click("Members")
    members.add_person(club, "Ana Reyes")
    qtbot.waitUntil(lambda: "Ana Reyes" in she.reads())


def test_tab_reaches_every_button_and_no_freed_layout_item_is_held(she, sample):
    def items_held():
        gc.collect()
        return {item for item in Shiboken.getAllValidWrappers() if isinstance(item, QWidgetItem)}

    earlier = items_held()
    she.start(sample)
    for stop in tour(she):
        reached = []
        while she.window.focusNextChild() and she.window.focusWidget() not in reached:
            reached.append(she.window.focusWidget())
        for button in she.page.findChildren(Button):
            if button.isVisible() and button.isEnabled() and not button.group():
                assert button in reached, (stop, button.accessibleName())
    flows = she.window.findChildren(Flow)
    assert items_held() - earlier == {f.itemAt(n) for f in flows for n in range(f.count())}
