"""Run in a fresh process: shows a window, then prints the clock and its peak memory and quits."""

import sys
import time

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow


def report():
    for window in QApplication.topLevelWidgets():
        window.repaint()
    now = time.time()
    with open("/proc/self/status") as status:
        peak = next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))
    print(now, peak, flush=True)
    QApplication.exit()


def exec_and_report(app, real=QApplication.exec):
    QTimer.singleShot(0, report)
    return real()


if __name__ == "__main__":
    QApplication.exec = exec_and_report
    if sys.argv[1:]:
        from bunco_desk.cli.main import main

        main(sys.argv[1:])
    else:
        app, bare = QApplication([]), QMainWindow()
        bare.resize(1280, 720)
        bare.show()
        app.exec()
