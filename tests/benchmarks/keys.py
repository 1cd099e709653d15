"""Each way of entering a night, as a window and a function that presses its next key."""

import random
import shutil
import time
from contextlib import contextmanager
from itertools import count, cycle, pairwise

from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from bunco_desk.services.club import clubs, members
from bunco_desk.services.night import cards, nights
from bunco_desk.starting import undisturbed
from bunco_desk.ui.kit.fields import Choice
from bunco_desk.ui.main_window.window import Window
from bunco_desk.ui.members.forms import merge_form
from bunco_desk.ui.places import NIGHT, NightPlace
from tests.support import flipped, from_cards

_copies = count()
ENTER = Qt.Key.Key_Return


@contextmanager
def window_on(path, step, entry="tables"):
    """A copy of the club, open at one step of its unfinished night."""
    copy = shutil.copy(path, path.with_stem(f"copy {next(_copies)}"))
    with clubs.open_club(copy) as club:
        night = cards.set_entry(club, nights.all_nights(club)[-1].id, entry).id
    with undisturbed():
        window = Window()
        window.start(copy)
    window.show()
    window.resize(1280, 720)
    window.shell.show_page(NIGHT, NightPlace(night, step))
    QTest.qWait(300)
    yield window
    window.close()
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    copy.unlink()


@contextmanager
def pressing(path, step, target, keys, entry="tables"):
    """Each call presses the next key, and returns when the window has been painted."""
    with window_on(path, step, entry) as window:
        step, before = window.shell.page.step, window.club.last_action()

        def press():
            QTest.keyClick(target(step), next(keys))
            for _ in range(2):
                QApplication.processEvents()

        yield press
        assert window.club.last_action() > before, "the keys saved nothing"


@contextmanager
def visiting(path, page):
    """Each call goes to the page after a change, when nothing that it needs is remembered."""
    with window_on(path, "Door") as window:
        shell, numbers = window.shell, count()

        def prepare():
            shell.show_page(NIGHT, NightPlace(nights.all_nights(window.club)[-1].id, "Door"))
            with clubs.open_club(window.club.path, examine=False) as other:
                clubs.rename_club(other, f"Club {next(numbers)}")
            shell.desk.follow_outside_changes()
            QApplication.processEvents()

        def visit():
            shell.show_page(page)
            QApplication.processEvents()
            window.worker.finish()
            QApplication.processEvents()

        yield prepare, visit


def _any_of(*keys):
    dice = random.Random(2)
    return (dice.choice(keys) for _ in count())


def results(path):
    keys = _any_of(Qt.Key.Key_Left, Qt.Key.Key_Right)
    return pressing(path, "Play", lambda step: step.view.board, keys)


def marks(path):
    """A bunco or a baby at each table, and then its result."""
    keys = (key for mark in _any_of(*"qwaserdf") for key in (mark, Qt.Key.Key_Left))
    return pressing(path, "Play", lambda step: step.view.board, keys)


def door_names(path):
    """Types a name, and checks her in or out with the arrow and Space."""
    typed = _any_of(*(f"player{n}" for n in range(1, 13)))
    keys = (key for name in typed for key in (*name, Qt.Key.Key_Down, " ", "p", Qt.Key.Key_Escape))
    return pressing(path, "Door", lambda step: step.focusWidget(), keys)


@contextmanager
def check_ins(path):
    """Each call types a whole name at once and presses Enter, which shows her table."""
    with window_on(path, "Door") as window:
        step, numbers = window.shell.page.step, count(100)

        def check_in():
            step.search.setText(f"player{next(numbers)}")
            QTest.keyClick(step.search, ENTER)
            for _ in range(2):
                QApplication.processEvents()

        yield check_in
        assert len(step.night.here) == next(numbers) - 100


def _paint():
    for _ in range(2):
        QApplication.processEvents()


def _find_bill(step, number):
    """Types the last letter of a name, and presses Enter."""
    name = f"player{number}"
    step.search.setText(name[:-1])
    QTest.keyClicks(step.search, name[-1])
    QTest.keyClick(step.search, ENTER)
    _paint()
    assert step.focusWidget().accessibleName() == "Take $100…"


@contextmanager
def finding_bills(path):
    """Each call finds the next guest, and shows that guest's bill."""
    with window_on(path, "Checkout") as window:
        numbers = count(100)
        yield lambda: _find_bill(window.shell.page.step, next(numbers))


@contextmanager
def paying_bills(path):
    """The first function opens the next guest's form, and the second records the payment."""
    with window_on(path, "Checkout") as window:
        step, numbers = window.shell.page.step, count(100)

        def open_form():
            _find_bill(step, next(numbers))
            QTest.keyClick(step.focusWidget(), ENTER)
            _paint()

        def pay():
            QTest.keyClick(QApplication.activeModalWidget().confirm, ENTER)
            _paint()

        yield open_form, pay
        assert sum(e.kind == "on_account" for e in step.night.ledger) == 2 * (next(numbers) - 100)


def payments(path):
    """Ticks and unticks one player as paid."""
    return pressing(path, "Door", lambda step: step.tiles, cycle([ENTER]))


def score_cards(path):
    """The cards of the club's first night, with one wrong mark, and their buncos and babies."""
    with clubs.open_club(path) as club:
        night = from_cards(nights.night_of(club, nights.all_nights(club)[0].id))
        night = flipped(night, 3, 13)
        written = [night.player(person).card.lower() for person in members.everyone(club)]
    keys = (key for card in written for key in (*card, "1", ENTER, "7", ENTER))
    return pressing(path, "Play", lambda step: step.focusWidget(), keys, "cards")


def totals(path):
    keys = (key for digit in _any_of(*"123456789") for key in (digit, ENTER))
    return pressing(path, "Play", lambda step: step.focusWidget(), keys, "totals")


def merge(path):
    """Someone who played every night goes into a new record. The longest stall, and the whole."""
    with window_on(path, "Door") as window:
        desk = window.shell.desk
        window.shell.show_page("Members")
        kept = desk.attempt(members.add_person, "Playr1 Number1")
        merge_form(window, desk, desk.people[1], lambda _: None)
        QApplication.processEvents()
        form, turns = QApplication.activeModalWidget(), [time.perf_counter()]
        form.findChild(Choice).select(kept.id)
        form.confirm.click()
        while window.worker.is_busy:
            turns.append(time.perf_counter())
            QApplication.processEvents()
            time.sleep(0.005)
        turns.append(time.perf_counter())
        assert 1 not in desk.people
        return max(b - a for a, b in pairwise(turns)), turns[-1] - turns[0]
