"""A bank's statement of many payers, reviewed and answered."""

from contextlib import contextmanager
from datetime import timedelta
from itertools import islice, product

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from bunco_desk.domain.bookkeeping.accounts import MoneyAccount
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.reconciling.bank_words import words_of
from bunco_desk.domain.reconciling.matching import Review
from bunco_desk.domain.reconciling.payers import payer_key
from bunco_desk.exchange.imports import load_files
from bunco_desk.exchange.sheets.reading import read_plans
from bunco_desk.services.bookkeeping import money
from bunco_desk.services.club import clubs, members
from bunco_desk.services.imports import statements
from bunco_desk.services.night import nights
from bunco_desk.ui.statements.review import StatementReview
from tests.benchmarks.keys import window_on
from tests.support import DAY

ROWS_EACH = 10


def build(path, payers):
    """Each payer was ticked once and owes once. Her other rows are unsure, or a stranger's."""
    syllables = map("".join, product(*(["ba", "ke", "lo", "mi", "nu", "ra", "si", "to"],) * 4))
    names = [f"{word}a {word[::-1]}son".title() for word in islice(syllables, payers)]
    lines = ["Date,Description,Amount"]
    with clubs.create_club(path, "Payers") as club, club.change("Fill"):
        nights.create_night(club, DAY)
        people = members.add_people(club, names)
        money.charge_dues(club, [person.id for person in people], 1000, "Dues", DAY)
        for person in people:
            money.record(club, Entry("on_account", DAY, 500, person.id, method="zelle"))
            for n in range(ROWS_EACH):
                who = person.name if n % 3 < 2 else f"Pat{person.name.split()[0]} Hill"
                amount = 5 if n < 2 else 5 + n
                lines.append(f"{DAY + timedelta(n)},Zelle from {who} {len(lines)},{amount}.00")
    path.with_suffix(".csv").write_text("\n".join(lines), encoding="utf-8")
    return path


def _read(path):
    plans = load_files([path.with_suffix(".csv")], "statement").plans
    return read_plans(plans).statements[0], plans[0]


def reviewing(path):
    statement, _ = _read(path)

    def review():
        words_of.cache_clear()
        payer_key.cache_clear()
        with clubs.open_club(path, examine=False) as club:
            Review(statement.rows, statements.state_for(club, MoneyAccount("bank", "Bank")), {})

    return review


@contextmanager
def answering(path):
    """Each call answers the current row, by Enter if it has a likely answer and else by N."""
    with window_on(path, "Door") as window:
        form = StatementReview(window, window.shell.desk, *_read(path))
        QTest.qWait(300)
        rows = form.focusWidget()

        def press():
            place = rows.key
            is_likely = rows.rows.row(place)[-1].text.endswith("?")
            QTest.keyClick(rows, Qt.Key.Key_Return if is_likely else Qt.Key.Key_N)
            for _ in range(2):
                QApplication.processEvents()
            assert rows.key != place, "the key answered nothing"

        yield press
        form.done(0)
