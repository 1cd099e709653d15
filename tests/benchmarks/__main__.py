"""Speed and memory, each side by side with its yardstick. Exits with 1 if a target is missed.

Name any of the parts start, keys, history, pages, merge, players, workbook, cards, fundraiser,
checkout, imports, statements, moving-in, photo-speed, photos and photo-habits to run only those.
"""

import os
import sys
import tempfile
from collections import Counter, defaultdict
from contextlib import ExitStack
from functools import partial
from math import inf
from statistics import median

from PySide6.QtWidgets import QApplication

from bunco_desk.folders import HOME_VARIABLE, data_folder
from bunco_desk.services.club import clubs
from bunco_desk.ui.main_window.sidebar import SECTIONS
from tests.benchmarks import jobs, keys, moving_in, statements
from tests.benchmarks.clubs import build, build_bills, build_fundraiser
from tests.benchmarks.timing import bare_commits, in_turn, p95, start_up, timed
from tests.support import start_fundraiser

FRAME = 1 / 60
# Each way of entering, and how many presses one night takes at 12 players and in a large room.
WAYS = {
    "a table's result": (keys.results, 72, 2400),
    "buncos and results": (keys.marks, 144, 600),
    "a name at the door": (keys.door_names, 120, 300),
    "a payment at the door": (keys.payments, 72, 100),
    "a score card": (keys.score_cards, 336, 336),
    "totals": (keys.totals, 72, 200),
}
JOBS = {
    "standings": jobs.standings,
    "the workbook": jobs.workbook,
    "the books": jobs.the_books,
    "seating round 1": jobs.seating,
    "finishing a night": jobs.finishing,
    "importing a night": jobs.importing,
    "printing the kit": jobs.party_kit,
    "checking the club": jobs.checking,
}
missed = []


def club(nights, headcount, is_playing=True):
    path = data_folder() / f"{nights} {headcount} {is_playing}.bunco"
    return path if path.exists() else build(path, nights, headcount, is_playing)


def report(what, ratio, most, detail):
    missed.extend([what] * (ratio > most))
    print(f"{what:<46} {ratio:5.2f}  (at most {most:g})  {detail}", flush=True)


def ms(seconds):
    return f"{seconds * 1000:.1f} ms"


def compare(what, works, times, most):
    small, large = map(median, in_turn(works, times))
    report(what, large / small, most, f"{ms(large)} against {ms(small)}")


def compare_keys(growth, paths, most):
    for name, (way, presses, _) in WAYS.items():
        with ExitStack() as stack:
            windows = [stack.enter_context(way(path)) for path in paths]
            compare(f"{growth}: {name}", windows, min(presses, 72), most)


def start():
    if sys.platform != "linux":
        return
    for where, is_playing in (("in a round", True), ("on Nights", False)):
        (bare, _, bare_memory), (_, loaded, _), (seen, ready, memory) = start_up(
            club(240, 12, is_playing)
        )
        report(f"Seen {where} / a bare window", seen / bare, 1.6, f"{ms(seen)} against {ms(bare)}")
        times = f"{ms(ready)} against {ms(loaded)}"
        report(f"Ready {where} / one with SQLAlchemy", ready / loaded, 2, times)
        sizes = f"{memory / 1024:.0f} MB against {bare_memory / 1024:.0f} MB"
        report(f"Memory {where} / a bare window", memory / bare_memory, 2.5, sizes)


def frames(name, way, path, presses, nights, most):
    times = []
    for _ in range(nights):
        with way(path) as press:
            times += [timed(press) for _ in range(presses)]
    slow, commit = p95(times), p95(bare_commits(path.parent))
    detail = f"{ms(slow)}; {slow / commit:.0f} bare commits of {ms(commit)}"
    report(name, slow / FRAME, most, detail)


def key_presses():
    for name, (way, presses, _) in WAYS.items():
        frames(f"Frames, 12 players: {name}", way, club(240, 12), presses, 700 // presses, 1)
    for headcount, most in ((400, 2), (1000, 3)):
        for name, (way, _, presses) in WAYS.items():
            path = club(2, headcount)
            frames(f"Frames, {headcount} players: {name}", way, path, min(presses, 600), 1, most)


def history():
    paths = (club(24, 12), club(240, 12))
    compare_keys("10 x history", paths, 1.3)
    compare("10 x history: a season's standings", list(map(jobs.standings, paths)), 31, 1.3)


def pages():
    paths = (club(24, 12), club(240, 12))
    compare("10 x history: `show standings`", list(map(jobs.showing, paths)), 9, 1.3)
    for page in SECTIONS:
        with keys.visiting(paths[0], page) as small, keys.visiting(paths[1], page) as large:
            times = [
                [prepare() or timed(visit) for prepare, visit in (small, large)] for _ in range(11)
            ]
        few, many = map(median, zip(*times, strict=True))
        report(f"10 x history: the {page} page", many / few, 1.5, f"{ms(many)} against {ms(few)}")


def players():
    paths = (club(2, 40), club(2, 400))
    compare_keys("10 x players", paths, 12)
    for name, job in JOBS.items():
        compare(f"10 x players: {name}", list(map(job, paths)), 5, 12)


def workbook():
    ours = jobs.workbook(club(240, 12))
    ours()
    plain = jobs.plain_workbook(club(240, 12).with_suffix(".xlsx"))
    compare("A season's workbook / plain openpyxl", [plain, ours], 9, 2)


def cards():
    checks = list(jobs.card_checks())
    single = sum(len(suspects) == 1 for suspects, _, _ in checks) / len(checks)
    found = sum(wrong in suspects for suspects, wrong, _ in checks)
    detail = f"wrong card found in {found} of {len(checks)}; narrowed to one in {single:.0%}"
    report("Slowest card check, in seconds", max(took for *_, took in checks), 0.2, detail)


def fundraiser():
    paths = [build_fundraiser(data_folder() / f"gala {n}.bunco", n) for n in (65, 650)]
    frames("Frames, 650 tickets: a check-in", keys.check_ins, paths[1], 200, 1, 5)
    compare("10 x tickets: giving out the tables", list(map(jobs.giving_tables, paths)), 7, 12)


def checkout():
    path = build_bills(data_folder() / "bills.bunco", 800, 100)
    frames("Frames, 800 tickets: finding a guest", keys.finding_bills, path, 100, 1, 5)
    with keys.paying_bills(path) as (open_form, pay):
        times = [open_form() or timed(pay) for _ in range(60)]
    report("Frames, 800 tickets: paying a bill", p95(times) / FRAME, 5, ms(p95(times)))


def imports():
    with clubs.create_club(data_folder() / "lists.bunco", "Lists") as empty:
        start_fundraiser(empty)
    for kind, rows in (("members", 300), ("results", 960), ("tickets", 95)):
        works = [jobs.listing(empty.path, kind, n) for n in (rows, 10 * rows)]
        compare(f"10 x rows: importing {kind}", works, 3, 12)


def reconciling():
    paths = [statements.build(data_folder() / f"payers {n}.bunco", n) for n in (60, 600)]
    frames("Frames, 6,000 rows: an answer", statements.answering, paths[1], 200, 1, 3)
    compare("10 x payers: reviewing a statement", list(map(statements.reviewing, paths)), 5, 12)


def long_sheets():
    paths = [moving_in.build(data_folder() / f"sheet {n}.bunco", n) for n in (1000, 10_000)]
    frames("Frames, 10,000 rows: a page down", moving_in.scrolling, paths[1], 200, 1, 2)
    frames("Frames, 10,000 rows: pointing", moving_in.pointing, paths[1], 1, 5, 30)
    compare("10 x rows: reading a drawn sheet", list(map(moving_in.reading, paths)), 3, 12)


def photo_speed():
    from tests.benchmarks.photos import Table, decode, read_photos

    table = Table(data_folder() / "quick.bunco")
    for name, number in (("four to a page", 0), ("two to a page", 7)):
        photo = table.photo(number)[2]
        works = [partial(decode, photo), partial(read_photos, [photo])]
        compare(f"A photo of 12 cards, {name} / decoding", works, 7, 25)
    if sys.platform == "linux":
        report("Reading a photo, in MB", table.peak_megabytes(table.photo(0)[2]), 600, "")


def photos():
    from tests.benchmarks.photos import Table, marking, rig

    table, scores = Table(data_folder() / "photos.bunco"), defaultdict(Counter)
    for number in range(64):
        night, cards, photo = table.photo(number)
        scores["Usual"] += table.score(night, cards, photo)
        scores["1600 px"] += table.score(night, cards, rig.resend(photo))
    for number in range(24):
        scores["Hard"] += table.score(*table.photo(number, "hard"))
        scores["Other marks"] += table.score(*table.photo(number, hand_of=marking.unusual_hand))
    targets = {"Hard": (10, inf, 10, inf), "Other marks": (1, inf, 10, inf)}
    for name, score in scores.items():
        report_photos(name, score, targets.get(name, (1, 3, 1, 1)))


def photo_habits():
    from tests.benchmarks.photos import TROUBLES, Table

    table = Table(data_folder() / "habits.bunco")
    score = sum((table.score(*table.party(number)) for number in range(48)), Counter())
    report_photos("A third with a habit", score, (1, 8, 2, 2))
    report("A third with a habit: keys a night", score["keys"] / score["nights"], 29, "")
    for first, (name, trouble) in enumerate(TROUBLES.items(), 50):
        nights = (table.party(2 * first + number, **trouble) for number in range(2))
        report_photos(f"All {name}", sum((table.score(*n) for n in nights), Counter()), [inf] * 4)


def report_photos(name, score, targets):
    score["lost"] = score["cards"] - score["found"]
    rates = (
        ("cards lost in 100", "lost", "cards", 100),
        ("questions a night", "questions", "nights", 1),
        ("wrong marks in 10,000", "wrong marks", "marks", 10_000),
        ("wrong counts in 200", "wrong counts", "counts", 200),
    )
    for (what, part, whole, per), most in zip(rates, targets, strict=True):
        detail = f"{score[part]} in {score[whole]}"
        if part == "questions":
            detail += f", about {score['doubts']} marks and counts"
        report(f"{name}: {what}", per * score[part] / max(1, score[whole]), most, detail)


def merging():
    (_, few), (stall, many) = (keys.merge(club(nights, 12)) for nights in (24, 240))
    detail = f"of a merge that takes {ms(many)} against {ms(few)}"
    report("10 x history: a merge's longest stall, in s", stall, 0.5, detail)


PARTS = {
    "start": start,
    "keys": key_presses,
    "history": history,
    "pages": pages,
    "players": players,
    "workbook": workbook,
    "cards": cards,
    "imports": imports,
    "statements": reconciling,
    "moving-in": long_sheets,
    "fundraiser": fundraiser,
    "checkout": checkout,
    "merge": merging,
    "photo-speed": photo_speed,
    "photos": photos,
    "photo-habits": photo_habits,
}

if __name__ == "__main__":
    if set(sys.argv[1:]) - set(PARTS):
        sys.exit(__doc__)
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication(["benchmarks", "-style", "Fusion"])
    with tempfile.TemporaryDirectory() as scratch:
        os.environ[HOME_VARIABLE] = scratch
        data_folder().mkdir(exist_ok=True)
        for part in sys.argv[1:] or PARTS:
            PARTS[part]()
    sys.exit(f"Missed: {'; '.join(missed)}" if missed else 0)
