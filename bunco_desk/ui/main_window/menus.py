"""The menu bar, which also gives each shortcut a home."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from bunco_desk import APP_NAME
from bunco_desk.ui.kit.controls import Handler, literal
from bunco_desk.ui.main_window.frame import Frame
from bunco_desk.ui.main_window.shell import Shell
from bunco_desk.ui.main_window.sidebar import SECTIONS

_APPEARANCES = {"light": "L&ight", "dark": "&Dark", "system": "Same as this &computer"}


class Menus:
    def __init__(self, window: Frame) -> None:
        self._window = window
        self._need_club: list[QAction] = []
        bar = window.menuBar()
        file, edit, view, about = (bar.addMenu(n) for n in ("&File", "&Edit", "&View", "&Help"))
        self._add(file, "&New club…", window.show_welcome)
        self._add(file, "&Open a club…", window.browse, "Ctrl+O")
        file.addSeparator()
        self._add_for_club(file, "&Import…", Shell.import_files, "Ctrl+I")
        self._add_for_club(file, "&Read cards from a photo…", Shell.read_photos)
        file.addSeparator()
        self._add(file, "&Quit", window.close, "Ctrl+Q")
        self._undo = self._add_for_club(edit, "Undo", Shell.undo, "Ctrl+Z")
        self._redo = self._add_for_club(edit, "Redo", Shell.redo, "Ctrl+Y", "Ctrl+Shift+Z")
        for number, name in enumerate(SECTIONS, 1):
            self._add_for_club(view, name, partial(Shell.show_page, name=name), f"Ctrl+{number}")
        view.addSeparator()
        self._add(view, "&Larger text", lambda: window.zoom(1), "Ctrl++", "Ctrl+=")
        self._add(view, "&Smaller text", lambda: window.zoom(-1), "Ctrl+-")
        self._add(view, "&Usual size", lambda: window.zoom(0), "Ctrl+0")
        view.addSeparator()
        group = QActionGroup(window)
        for key, name in _APPEARANCES.items():
            action = group.addAction(self._add(view, name, partial(window.set_appearance, key)))
            action.setCheckable(True)
            action.setChecked(key == window.settings.appearance)
        self._add(about, "The &guide", self._show_guide, "F1", "Ctrl+/")
        self._add(about, f"&About {APP_NAME}", self._show_about)

    def _show_guide(self) -> None:
        from bunco_desk.ui.main_window.guide import Guide

        Guide(self._window)

    def _show_about(self) -> None:
        from bunco_desk.ui.main_window.about import show_about

        show_about(self._window)

    def follow(self, shell: Shell | None) -> None:
        for action in self._need_club:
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
        action = self._add(menu, text, lambda: window.shell and handler(window.shell), *keys)
        self._need_club.append(action)
        return action
