"""Run in a fresh process: shows a window, then prints the clock and its peak memory."""

import os
import sys
import time


def report(app):
    for _ in range(2):
        app.processEvents()
    now = time.time()
    with open("/proc/self/status") as status:
        peak = next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))
    print(now, peak, flush=True)
    os._exit(0)


def bare():
    from PySide6.QtWidgets import QApplication, QMainWindow

    app, window = QApplication([]), QMainWindow()
    window.resize(1280, 720)
    window.show()
    report(app)


def ours():
    """The real entry point, stopped at the moment that it would start to wait for her."""
    from bunco_desk.cli.main import main
    from bunco_desk.starting import undisturbed

    with undisturbed():  # as `main` does
        from bunco_desk.cli import commands
    commands.COMMANDS["open"] = lambda call: report(commands.show_window(call))
    main(sys.argv[1:])


if __name__ == "__main__":
    ours() if sys.argv[1:] else bare()
