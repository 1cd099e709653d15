"""Run in a fresh process: prints the clock when a window is seen and ready, and the peak memory."""

import os
import sys
import time

stages = []


def note(app):
    for _ in range(2):
        app.processEvents()
    stages.append(time.time())


def report():
    with open("/proc/self/status") as status:
        peak = next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))
    print(*stages, peak, flush=True)
    os._exit(0)


def bare():
    """A bare window is shown, and then SQLAlchemy is imported."""
    from PySide6.QtWidgets import QApplication, QMainWindow

    app, window = QApplication([]), QMainWindow()
    window.resize(1280, 720)
    window.show()
    note(app)
    if sys.argv[1:]:
        import sqlalchemy  # noqa: F401

    note(app)
    report()


def ours():
    """The real entry point. It is first seen just before its first import of the club's storage."""
    from bunco_desk.cli import commands
    from bunco_desk.cli.main import main

    def watch(event, arguments):
        if event == "import" and not stages and arguments[0].startswith("bunco_desk.services"):
            stages.append(time.time())

    def open_and_stop(call):
        app = commands.show_window(call)
        note(app)
        report()

    sys.addaudithook(watch)
    commands.COMMANDS["open"] = open_and_stop
    main(sys.argv[1:])


if __name__ == "__main__":
    ours() if sys.argv[1:] not in ([], ["--with-sqlalchemy"]) else bare()
