"""This module names what the main window can be asked to do by its menus and forms."""

from pathlib import Path

from PySide6.QtWidgets import QMainWindow


class ClubOpener(QMainWindow):
    """A club opener is a window that opens and closes clubs.

    `main_window.window.Window` is the class that does the work.
    """

    def open_club(self, path: Path) -> bool:
        raise NotImplementedError

    def browse(self) -> None:
        raise NotImplementedError

    def show_welcome(self) -> None:
        raise NotImplementedError

    def report(self, error: BaseException) -> None:
        raise NotImplementedError

    def announce(self, text: str) -> None:
        raise NotImplementedError
