"""Starting the window."""

import signal
import sys
from pathlib import Path
from types import TracebackType

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from bunco_desk import APP_NAME
from bunco_desk.bundled import bundled
from bunco_desk.ui.window import Window


def run(path: Path | None) -> int:
    """Open on that club, or the last one, or the welcome page."""
    app = QApplication(sys.argv[:1])
    app.setApplicationName(APP_NAME)
    app.setDesktopFileName("bunco-desk")
    app.setWindowIcon(QIcon(str(bundled("resources") / "app-icon.svg")))
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # everything is already saved
    window = Window()

    def unhandled(_: type[BaseException], error: BaseException, __: TracebackType | None) -> None:
        window.report(error)

    sys.excepthook = unhandled
    window.start(path)
    window.show()
    return app.exec()
