"""Drives the real window as a person does: by what she can see, with keys and clicks."""

import warnings

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QLabel,
    QMenu,
    QTableView,
    QWidget,
)

from bunco_desk.ui.main_window.window import Window

LEFT = Qt.MouseButton.LeftButton
MOVES_THAT_A_MENU_NOTICES = 7


class Secretary:
    def __init__(self, qtbot):
        self.qtbot, self.window, self.keys_pressed = qtbot, None, 0

    def start(self, club=None):
        """On an open club's file, on the last club, or on the welcome page."""
        self.window = Window()
        self.window.start(club.path if club else None)
        self.window.show()
        self.window.resize(1280, 720)
        self.settle()
        return self

    def close(self):
        if self.window is not None:
            for dialog in self.window.findChildren(QDialog):
                dialog.hide()
            self.window.close()
            self.window.deleteLater()
            self.window = None
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def take_log(self, home):
        log = home / "data" / "bunco-desk.log"
        text = log.read_text("utf-8") if log.is_file() else ""
        if text:
            log.unlink()
        return text

    def settle(self):
        """Let the window catch up, and give the keyboard to whatever is in front."""
        QApplication.processEvents()
        self.qtbot.waitUntil(lambda: not self.window.worker.is_busy, timeout=120_000)
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if QApplication.activeWindow() is not self.front and not QApplication.activePopupWidget():
            self.front.activateWindow()
        QApplication.processEvents()

    @property
    def front(self):
        return QApplication.activeModalWidget() or self.window

    @property
    def club(self):
        return self.window.club

    @property
    def page(self):
        return self.window.shell.page

    @property
    def step(self):
        return self.page.step

    @property
    def night(self):
        return self.page.night

    @property
    def play(self):
        return self.step.view

    def find(self, name, kind=QWidget, nth=0):
        seen = [w for w in self.front.findChildren(kind) if w.isVisible() and w.accessibleName()]
        found = [widget for widget in seen if widget.accessibleName() == name]
        assert len(found) > nth, f"No {name!r} among {[w.accessibleName() for w in seen]}"
        return found[nth]

    def reads(self):
        labels = self.front.findChildren(QLabel)
        return "\n".join(label.text() for label in labels if label.isVisible())

    def click(self, name, nth=0):
        button = self.find(name, QAbstractButton, nth)
        assert button.isEnabled(), f"{name} is disabled"
        point = button.rect().center()
        point.setX(min(point.x(), 14))
        self.click_at(button, point)

    def click_at(self, widget, point):
        QTest.mouseClick(widget, LEFT, pos=point)
        self.settle()

    def press(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            target = QApplication.activePopupWidget() or QApplication.focusWidget() or self.front
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
            self.keys_pressed += 1
            self.settle()

    def type(self, text):
        for char in text:
            if char in "\n\t":
                self.press("Return" if char == "\n" else "Tab")
                continue
            key = Qt.Key(ord(char.upper())) if char.isascii() else Qt.Key.Key_unknown
            target, plain = QApplication.focusWidget(), Qt.KeyboardModifier.NoModifier
            if char.isascii():
                QTest.sendKeyEvent(QTest.KeyAction.Click, target, key, char, plain)
            else:  # QTest of PySide6 6.8 garbles it
                QApplication.sendEvent(target, QKeyEvent(QEvent.Type.KeyPress, key, plain, char))
            self.keys_pressed += 1
            self.settle()

    def drop(self, *paths):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        how = Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier
        with warnings.catch_warnings(action="ignore"):  # PySide6 6.8 takes only the older point
            entering = QDragEnterEvent(QPoint(400, 300), *how)
        for event in (entering, QDropEvent(QPointF(400, 300), *how)):
            QApplication.sendEvent(self.front, event)
        self.settle()

    def hold(self, key, text="", repeats=8):
        """Keep a key down until it repeats."""
        for again in range(1 + repeats):
            event = QKeyEvent(
                QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, text, bool(again)
            )
            QApplication.sendEvent(QApplication.focusWidget(), event)
            self.settle()

    def wait_to_read(self, text):
        self.qtbot.waitUntil(lambda: text in self.reads(), timeout=10_000)
        self.settle()

    def fill(self, name, text):
        self.find(name).setFocus()
        self.press("Ctrl+A")
        self.type(text)

    def choose(self, name, text):
        """Pick from a drop-down list, with the arrow keys."""
        box = self.find(name)
        wanted = box.findText(text, Qt.MatchFlag.MatchStartsWith)
        assert wanted >= 0, f"No {text!r} in {name}"
        box.showPopup()
        box.view().setCurrentIndex(box.model().index(wanted, 0))
        QTest.keyClick(box.view(), Qt.Key.Key_Return)
        self.settle()

    def menu(self, text):
        """Pick from the menu that is open, or from a submenu of it."""
        menu = QApplication.activePopupWidget()
        assert isinstance(menu, QMenu)
        actions = [a for a in menu.actions() if a.text().startswith(text) and a.isEnabled()]
        submenus = [
            submenu.menuAction()
            for submenu in menu.findChildren(QMenu)
            if any(action.text().startswith(text) for action in submenu.actions())
        ]
        assert actions or submenus, f"No {text!r} among {[a.text() for a in menu.actions()]}"
        point = menu.actionGeometry((actions or submenus)[0]).center()
        self.move_to(menu, point)
        self.click_at(menu, point)
        if not actions:
            self.menu(text)

    def move_to(self, menu, point):
        """Bring the pointer to a menu's item in small moves, as a hand does.

        Qt closes a menu that is pressed where the pointer was when it opened, unless the pointer
        has moved since. A test's clicks leave the pointer where an earlier test last had it.
        """
        none, plain = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
        for short in range(MOVES_THAT_A_MENU_NOTICES, 0, -1):
            at = QPointF(point - QPoint(short, 0))
            move = QMouseEvent(QEvent.Type.MouseMove, at, menu.mapToGlobal(at), none, none, plain)
            QApplication.sendEvent(menu, move)

    def double_click(self, widget, point=None):
        """Click twice at one place of the screen, on whatever is there each time."""
        place = widget.mapToGlobal(point or widget.rect().center())
        plain = Qt.KeyboardModifier.NoModifier
        for delay in (QApplication.doubleClickInterval(), 50):
            top = QApplication.activePopupWidget() or self.front
            if top.rect().contains(inside := top.mapFromGlobal(place)):
                QTest.mousePress(top.windowHandle(), LEFT, plain, inside, delay)
                if top is not (now := QApplication.activePopupWidget() or self.front):
                    top, inside = now, QPoint(1, 1)
                QTest.mouseRelease(top.windowHandle(), LEFT, plain, inside, 10)
            self.settle()

    def zone(self, tiles, number, kind, place=0):
        """A point in one zone of a tile that no other zone covers."""
        box = tiles.zones(number, tiles.tile_box(number))[kind, place]
        point = box.center()
        point.setY(box.top() + min(14, box.height() // 2))
        return point

    def click_tile(self, tiles, number, kind, place=0):
        self.click_at(tiles.viewport(), self.zone(tiles, number, kind, place))

    def open_row(self, name, row, column=0):
        view = self.find(name, QTableView)
        view.scrollTo(view.model().index(row, column))
        self.click_at(view.viewport(), view.visualRect(view.model().index(row, column)).center())

    def rows(self, name):
        model = self.find(name, QTableView).model()
        columns = range(model.columnCount())
        return [[model.index(r, c).data() for c in columns] for r in range(model.rowCount())]
