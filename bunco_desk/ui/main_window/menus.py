"""This module builds the menu bar, which also gives each shortcut a home."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from bunco_desk import APP_NAME
from bunco_desk.ui.kit.click_guard import guard_clicks
from bunco_desk.ui.kit.controls import Handler, literal
from bunco_desk.ui.main_window.frame import Frame
from bunco_desk.ui.main_window.shell import Shell
from bunco_desk.ui.main_window.sidebar import SECTIONS

_APPEARANCES = {"light": "L&ight", "dark": "&Dark", "system": "Same as this &computer"}


class Menus:
    """The menus act on the window, and some of them only while a club is open."""

    def __init__(self, window: Frame) -> None:
        self._window = window
        self._club_actions: list[QAction] = []
        bar = window.menuBar()
        self._fill_file(bar.addMenu("&File"))
        edit = bar.addMenu("&Edit")
        self._undo = self._add_for_club(edit, "Undo", Shell.undo, "Ctrl+Z")
        self._redo = self._add_for_club(edit, "Redo", Shell.redo, "Ctrl+Y", "Ctrl+Shift+Z")
        self._fill_view(bar.addMenu("&View"))
        self._fill_help(bar.addMenu("&Help"))
        for menu in bar.findChildren(QMenu):
            menu.aboutToShow.connect(partial(guard_clicks, menu))

    def _fill_file(self, menu: QMenu) -> None:
        window = self._window
        self._add(menu, "&New club…", window.show_welcome)
        self._add(menu, "&Open a club…", window.browse, "Ctrl+O")
        menu.addSeparator()
        self._add_for_club(menu, "&Import…", Shell.import_files, "Ctrl+I")
        self._add_for_club(menu, "&Read cards from a photo…", Shell.read_photos)
        menu.addSeparator()
        self._add(menu, "&Quit", window.close, "Ctrl+Q")

    def _fill_view(self, menu: QMenu) -> None:
        window = self._window
        for number, name in enumerate(SECTIONS, 1):
            self._add_for_club(menu, name, partial(Shell.show_page, name=name), f"Ctrl+{number}")
        menu.addSeparator()
        self._add(menu, "&Larger text", lambda: window.zoom(1), "Ctrl++", "Ctrl+=")
        self._add(menu, "&Smaller text", lambda: window.zoom(-1), "Ctrl+-")
        self._add(menu, "&Usual size", lambda: window.zoom(0), "Ctrl+0")
        menu.addSeparator()
        group = QActionGroup(window)
        for key, name in _APPEARANCES.items():
            action = group.addAction(self._add(menu, name, partial(window.set_appearance, key)))
            action.setCheckable(True)
            action.setChecked(key == window.settings.appearance)

    def _fill_help(self, menu: QMenu) -> None:
        self._add(menu, "The &guide", self._show_guide, "F1", "Ctrl+/")
        self._add(menu, f"&About {APP_NAME}", self._show_about)

    def _show_guide(self) -> None:
        from bunco_desk.ui.main_window.guide import Guide

        Guide(self._window)

    def _show_about(self) -> None:
        from bunco_desk.ui.main_window.about import show_about

        show_about(self._window)

    def follow(self, shell: Shell | None) -> None:
        """Enable the club's actions only if there is a shell, and name what Undo and Redo do."""
        for action in self._club_actions:
            action.setEnabled(shell is not None)
        for action, verb, step in (
            (self._undo, "Undo", shell.footer.to_undo if shell else None),
            (self._redo, "Redo", shell.footer.to_redo if shell else None),
        ):
            action.setText(f"{verb}: {literal(step.label)}" if step else verb)
            action.setEnabled(step is not None)

    def _add(self, menu: QMenu, text: str, handler: Handler, *keys: str) -> QAction:
        action = menu.addAction(text)
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.setAutoRepeat(False)  # a held Ctrl+Z would undo the whole evening
        action.triggered.connect(lambda: handler())
        return action

    def _add_for_club(
        self, menu: QMenu, text: str, handler: Callable[[Shell], object], *keys: str
    ) -> QAction:
        window = self._window

        def run_on_open_club() -> None:
            if window.shell:
                handler(window.shell)

        action = self._add(menu, text, run_on_open_club, *keys)
        self._club_actions.append(action)
        return action
