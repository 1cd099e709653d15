"""Speed and memory, each side by side with its yardstick. Exits with 1 if a target is missed."""

import os
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from PySide6.QtWidgets import QApplication

from bunco_desk.folders import HOME_VARIABLE
from tests.benchmarks import measures as m
from tests.benchmarks.clubs import build

FRAME = 1 / 60
missed = []


def report(what, ratio, most, detail):
    missed.extend([what] * (ratio > most))
    print(f"{what:<44} {ratio:5.2f}  (at most {most:g})  {detail}", flush=True)


def ms(seconds):
    return f"{seconds * 1000:.1f} ms"


def compare(what, works, times, most):
    small, large = map(median, m.in_turn(works, times))
    report(what, large / small, most, f"{ms(large)} against {ms(small)}")


def compare_in_windows(what, paths, step, keys, times, most):
    with ExitStack() as stack:
        compare(
            what,
            [keys(stack.enter_context(m.window_on(path, step))) for path in paths],
            times,
            most,
        )


def frames(what, path, step, keys, presses, most):
    with m.window_on(path, step) as window:
        press = keys(window)
        slow = m.p95([m.timed(press) for _ in range(presses)])
    commit = m.p95(m.bare_commits(path.parent))
    report(
        what, slow / FRAME, most, f"{ms(slow)}; {slow / commit:.1f} bare commits of {ms(commit)}"
    )


def main(folder):
    two_years, twenty_years = (build(folder / f"{n}.bunco", n, 12) for n in (24, 240))
    forty, four_hundred = (build(folder / f"{n} players.bunco", 2, n) for n in (40, 400))
    histories, rooms = (two_years, twenty_years), (forty, four_hundred)
    if sys.platform == "linux":
        (bare, bare_memory), (ours, memory) = m.start_up(twenty_years)
        report("Start / a bare window", ours / bare, 4, f"{ms(ours)} against {ms(bare)}")
        report(
            "Memory / a bare window",
            memory / bare_memory,
            2.5,
            f"{memory / 1024:.0f} MB against {bare_memory / 1024:.0f} MB",
        )
    app = QApplication([])
    frames("Frames for a table's result, 12 players", twenty_years, "Play", m.table_keys, 72, 1)
    frames("Frames for a table's result, 400 players", four_hundred, "Play", m.table_keys, 2400, 5)
    frames("Frames for a key at the door, 400 players", four_hundred, "Door", m.door_keys, 300, 5)
    frames("Frames for a payment at the door, 400", four_hundred, "Door", m.door_clicks, 100, 5)
    compare_in_windows("10 x history: a table's result", histories, "Play", m.table_keys, 72, 1.3)
    compare_in_windows(
        "10 x history: a payment at the door", histories, "Door", m.door_clicks, 72, 1.3
    )
    compare(
        "10 x history: a season's standings", [m.standings(path) for path in histories], 31, 1.3
    )
    compare_in_windows("10 x players: a table's result", rooms, "Play", m.table_keys, 240, 12)
    compare_in_windows("10 x players: a payment at the door", rooms, "Door", m.door_clicks, 50, 12)
    compare("10 x players: standings", [m.standings(path) for path in rooms], 9, 12)
    compare("10 x players: the workbook", [m.workbook(path) for path in rooms], 5, 12)
    m.workbook(twenty_years)()
    plain = m.plain_workbook(twenty_years.with_suffix(".xlsx"))
    compare("A season's workbook / plain openpyxl", [plain, m.workbook(twenty_years)], 9, 2)
    checks = list(m.card_checks())
    single = sum(len(suspects) == 1 for suspects, _, _ in checks) / len(checks)
    found = sum(wrong in suspects for suspects, wrong, _ in checks)
    detail = f"wrong card found in {found} of {len(checks)}; narrowed to one in {single:.0%}"
    report("Slowest card check, in seconds", max(took for *_, took in checks), 0.2, detail)
    app.quit()


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ[HOME_VARIABLE] = scratch
        main(Path(scratch))
    sys.exit(f"Missed: {'; '.join(missed)}" if missed else 0)
