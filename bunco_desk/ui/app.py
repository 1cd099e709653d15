"""This module starts the application and its window."""

import signal
import sys
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from bunco_desk import APP_NAME
from bunco_desk.bundled import bundled
from bunco_desk.ui.main_window.window import Readiness, Window


class Application(QApplication):
    """The application opens a double-clicked file, which macOS hands over as an event."""

    window: Window | None = None

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and self.window is not None:
            # macOS sends each argument of a command too, such as `demo`.
            path = Path(event.file())
            arguments = {Path(word).resolve() for word in sys.argv}
            if path.is_file() and path.resolve() not in arguments:
                self.window.open_when_free(path)
            return True
        return super().event(event)


def start(path: Path | None, ready: Readiness | None = None) -> Application:
    """Open the window on that club, or the last one, or the welcome page."""
    # The style is an argument, because `setStyle` makes PySide build all of QStyle's enums.
    app = Application([*sys.argv[:1], "-style", "Fusion"])
    app.setApplicationName(APP_NAME)
    app.setDesktopFileName("bunco-desk")
    app.setWindowIcon(QIcon(str(bundled("resources") / "app-icon.svg")))
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # everything is already saved
    window = app.window = Window(is_opening=True)

    def unhandled(_: type[BaseException], error: BaseException, __: TracebackType | None) -> None:
        window.report(error)

    sys.excepthook = unhandled
    window.open_in_view(path, ready)
    return app
