"""Starting the window."""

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
    """macOS hands over a double-clicked file as an event, not as an argument."""

    window: Window | None = None

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and self.window is not None:
            # It sends each argument of a command too, such as `demo`.
            path, arguments = Path(event.file()), {Path(word).resolve() for word in sys.argv}
            if path.is_file() and path.resolve() not in arguments:
                self.window.open_when_free(path)
            return True
        return super().event(event)


def start(path: Path | None, ready: Readiness | None = None) -> Application:
    """Open on that club, or the last one, or the welcome page."""
    # As an argument, because `setStyle` makes PySide build all of QStyle's enums.
    app = Application([*sys.argv[:1], "-style", "Fusion"])
    app.setApplicationName(APP_NAME)
    app.setDesktopFileName("bunco-desk")
    app.setWindowIcon(QIcon(str(bundled("resources") / "app-icon.svg")))
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # everything is already saved
    window = app.window = Window()

    def unhandled(_: type[BaseException], error: BaseException, __: TracebackType | None) -> None:
        window.report(error)

    sys.excepthook = unhandled
    window.start(path, ready)
    window.show()
    return app
