"""This module does slow work off the window's thread."""

import gc
from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QThread, Signal

T = TypeVar("T")


class _Thread(QThread):
    """This is Qt's own kind of thread, because printing needs its timers."""

    def __init__(self, work: Callable[[], None]) -> None:
        super().__init__()
        self._work = work

    def run(self) -> None:
        self._work()


class Worker(QObject):
    """The worker runs one job at a time.

    `busy` carries what is being done, and "" when it is over.
    """

    busy = Signal(str)
    failed = Signal(BaseException)
    _ended = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._thread: _Thread | None = None
        self._then: Callable[[Any], object] = lambda result: None
        self._ended.connect(self._end)

    @property
    def is_busy(self) -> bool:
        return self._thread is not None

    def run(self, doing: str, job: Callable[[], T], then: Callable[[T], object]) -> None:
        """Start `job` unless one is running, and give its result to `then` on the window's thread.

        `job` must not touch a widget or the window's own connection.
        """
        if self.is_busy:
            return

        def work() -> None:
            try:
                self._ended.emit(job(), None)
            except Exception as error:
                self._ended.emit(None, error)

        # The collector runs on whichever thread allocates, and widgets must not die on this one.
        gc.disable()
        self._then = then
        self._thread = _Thread(work)
        self.busy.emit(doing)
        self._thread.start()

    def wait(self) -> None:
        if self._thread:
            self._thread.wait()

    def finish(self) -> None:
        """Wait for the job, and do what follows it now, while its club is still open."""
        while self.is_busy:
            self.wait()
            QCoreApplication.sendPostedEvents(self, QEvent.Type.MetaCall)

    def _end(self, result: object, error: BaseException | None) -> None:
        self.wait()
        self._thread = None
        gc.enable()
        self.busy.emit("")
        if error:
            self.failed.emit(error)
        else:
            self._then(result)
