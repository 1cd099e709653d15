"""What is painted: its words, its room, its look after a restyle, and what a screen reader gets."""

import random
from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QAccessible, QColor, QImage, QPainter
from PySide6.QtWidgets import QAbstractButton, QApplication, QScrollArea

from bunco_desk.services.club import members
from bunco_desk.services.night import cards, door, nights, tables
from bunco_desk.services.samples import sample
from bunco_desk.ui.kit import paint, tiles
from bunco_desk.ui.kit.look import font, look
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.kit.stamps import Painter
from tests.support import DAY, start_night
from tests.ui.main_window.test_window import tour

LONG = ["Margaret Featherstonehaugh", "Mary-Catherine Vandersloot"]
Role, NAME = QAccessible.Role, QAccessible.Text.Name


def picture(widget):
    return widget.grab().toImage().convertToFormat(QImage.Format.Format_RGB32)


def rename(club, person, name):
    members.edit_person(club, replace(members.person_of(club, person), name=name))


def test_text_is_drawn_straight_onto_its_surface_as_qt_draws_it(she):
    she.start()
    ours, qts, blank = (QImage(200, 40, QImage.Format.Format_RGB32) for _ in range(3))
    for image in (ours, qts, blank):
        image.fill("white")
    with Painter(ours) as painter:
        painter.drawPixmap = None  # a kept picture would lose the system's smoothing
        paint.draw_text(painter, QRect(10, 0, 180, 40), "<b>Zoë</b> 12", "#000000")
    with QPainter(qts) as painter:
        painter.setFont(font())
        painter.setPen(QColor("black"))
        painter.drawText(QRect(10, 0, 180, 40), paint.LEFT, "<b>Zoë</b> 12")
    assert ours == qts != blank


@pytest.mark.parametrize("step", ["Door", "Play", "Prizes"])
def test_a_name_is_really_on_the_screen(she, club, step):
    tables.shuffle(club, start_night(club, 4).id, 1)
    she.start(club).click(step)
    painted = {"Door": lambda: [she.step.tiles], "Prizes": lambda: [she.step.tally]}
    parts = painted.get(step, lambda: [she.play.board, she.play.leaders.rows])()
    before = [picture(part) for part in parts]
    rename(club, 1, "Ama Reyes")
    she.page.desk.refresh()
    assert all(picture(part) != was for part, was in zip(parts, before, strict=True))


def test_a_restyled_page_is_the_same_as_one_that_was_built_so(she, sample):
    def pictures():
        for stop in tour(she):
            she.window.shell.setFocus()
            for rows in she.page.findChildren(Rows):
                rows.scrollToTop()
            she.settle()
            she.settle()
            yield stop, picture(she.page)

    she.start(sample)
    for _ in tour(she):  # every page is built in the old look
        pass
    she.window.set_appearance("dark")
    she.window.zoom(2)
    list(pictures())  # and left on its last tab, as it is after the next tour
    restyled = dict(pictures())
    she.close()
    list(tour(she.start(sample)))
    assert [stop for stop, built in pictures() if built != restyled[stop]] == []


@pytest.mark.parametrize(
    ("entry", "buttons"),
    [
        *(("tables", [step]) for step in ("Door", "Play", "Prizes")),
        *(("cards", ["Play"]), ("tables", ["Nights", "New night"])),
    ],
)
def test_so_is_a_step_or_a_form_that_is_in_view(she, club, qtbot, entry, buttons):
    def go_there():
        she.start(club)
        for button in buttons:
            she.click(button)

    def seen():
        she.front.setFocus()
        qtbot.wait(100)  # a restyled list box resizes itself after a delay, and is laid out again
        QApplication.processEvents()
        return picture(she.page if she.front is she.window else she.front)

    cards.set_entry(club, tables.shuffle(club, start_night(club).id, 1).id, entry)
    go_there()
    she.window.set_appearance("dark")
    she.window.zoom(2)
    restyled = seen()
    she.close()
    go_there()
    assert seen() == restyled


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1040)])
@pytest.mark.parametrize("step", ["Door", "Play"])
def test_tiles_fill_the_window_and_cut_no_name(she, club, monkeypatch, size, step):
    tables.shuffle(club, start_night(club).id, 1)
    for person, name in enumerate(LONG, 1):
        rename(club, person, name)
    she.start(club).click("Carry on")
    she.click(step)
    she.window.resize(*size)
    she.settle()
    drawn, shaped = [], paint._shaped
    monkeypatch.setattr(paint, "_shaped", lambda *given: drawn.append(shaped(*given)) or drawn[-1])
    picture(she.window)
    words = " ".join(line.text() for line, _, _ in drawn)
    assert ("…" in words, "Margaret" in words) == (False, True)
    grid = she.step.tiles if step == "Door" else she.play.board
    used = grid.tile_box(0).united(grid.tile_box(grid.part_count() - 1))
    assert used.width() * used.height() > 0.6 * grid.width() * grid.height()
    assert grid.verticalScrollBar().maximum() == 0
    assert (look.zoom * grid.scale > 1.4) == (size[0] > 1280)


@pytest.mark.parametrize("size", [(1280, 720), (1366, 700)])
def test_the_envelopes_start_in_view(she, club, size):
    night, dice = tables.shuffle(club, start_night(club).id, 1), random.Random(4)
    for index in range(24):
        night = sample.play_round(club, night, index, dice)
    she.start(club).window.resize(*size)
    she.click("Envelopes")
    for nth in range(3):
        tick = she.find("Handed over", nth=nth)
        assert (tick.visibleRegion().boundingRect(), tick.isChecked()) == (tick.rect(), True)


def test_a_message_covers_no_control(she, club):
    members.add_person(club, "Ana Reyes")
    door.check_in(club, nights.create_night(club, DAY).id, 1)
    she.start(club)
    for button in ("Money", "Who owes", "Copy a reminder"):
        she.click(button)

    def area(widget):
        return widget.rect().translated(widget.mapTo(she.window, QPoint()))

    toast, button = she.window.shell.toast, she.find("Copy a reminder")
    assert ("is copied" in toast.text, button.visibleRegion().boundingRect()) == (
        True,
        button.rect(),
    )
    assert not area(toast).intersects(area(she.window.shell.findChild(QScrollArea)))


def children(face):
    return [face.child(number) for number in range(face.childCount())]


def press(she, face):
    face.actionInterface().doAction("Press")
    she.settle()


def test_tabs_are_tabs_to_a_screen_reader(she, club):
    she.start(club).click("Money")
    tabs = QAccessible.queryAccessibleInterface(she.page.tabs)
    assert (tabs.role(), {tab.role() for tab in children(tabs)}) == (
        Role.PageTabList,
        {Role.PageTab},
    )
    press(she, tabs.child(2))
    assert [tab.text(NAME) for tab in children(tabs) if tab.state().selected] == ["Ledger"]
    assert she.find("Ledger", QAbstractButton).isChecked()


def test_a_screen_reader_works_the_tiles_and_hears_what_changed(she, club, monkeypatch):
    heard = []
    monkeypatch.setattr(tiles, "announce", lambda _, text: heard.append(text))
    members.add_people(club, ["Ana", "Ben", "Cleo", "Dev"])
    nights.create_night(club, DAY)
    she.start(club).click("Carry on")
    ben = QAccessible.queryAccessibleInterface(she.step.tiles).child(1)
    press(she, ben)
    assert (heard, ben.state().checked) == (["Ben, here, Owes $5"], True)
    assert [part.text(NAME) for part in children(ben)] == [
        "Ben is here",
        "Ben has paid",
        "More for Ben",
    ]
    press(she, ben.child(1))
    assert (heard[-1], she.night.payments) == ("Ben, here, Paid, Cash", {2: 500})
    assert ben.childAt(*ben.child(2).rect().center().toTuple()) is not None

    for button in ("Everyone's here and paid", "Seat them", "Shuffle"):
        she.click(button)
    table = QAccessible.queryAccessibleInterface(she.play.board).child(0)
    press(she, next(part for part in children(table) if part.text(NAME) == "A bunco for Ana"))
    assert heard[-1].endswith("A bunco for Ana")
    press(she, table.child(1))
    assert she.night.rounds[0][0].sides[1].won
    strip = QAccessible.queryAccessibleInterface(she.play.strip)
    assert (strip.childCount(), strip.child(0).text(NAME)) == (24, "Round 1: Set 1, 1s, played")
    press(she, strip.child(0))
    assert she.step.position[0] == 0
