"""A year of a club's own account, at a bank that has its own seeded ways."""

import os
import random
import shutil
from collections import Counter
from datetime import date, timedelta

import pytest

from bunco_desk.domain.bookkeeping.accounts import CHECKS, MoneyAccount, balances
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.reconciling.matching import Review
from bunco_desk.domain.reconciling.suggestions import Guesses
from bunco_desk.domain.reconciling.verdicts import Answer
from bunco_desk.services.bookkeeping import books, money, payments
from bunco_desk.services.club import clubs, members
from bunco_desk.services.imports import statements
from tests.services.imports.seeded_bank import Bank
from tests.support import NAMES

BANK = MoneyAccount("bank", "Bank")
OPENING = 500_00
SEEDS = range(int(os.environ.get("BUNCO_DESK_RUNS", "3")))


class Year:
    """This lives each month in the books, as far as she records it, and at the bank."""

    def __init__(self, club, dice, folder):
        self.club, self.dice = club, dice
        self.bank = Bank(dice, folder / "bank.csv", OPENING)
        self.people = {p.id: p.name for p in members.add_people(club, NAMES[:6])}
        self.owes, self.cash = Counter(), 0
        self.record("opening", date(2025, 1, 1), OPENING, method="other", account="bank")

    def record(self, *facts, **more):
        return money.record(self.club, Entry(*facts, **more))

    def later(self, day, least, most):
        return day + timedelta(self.dice.randint(least, most))

    def in_the_books(self, kind, day, amount, entries, **more):
        truth = Answer("same", entries=tuple(entries))
        self.bank.add(kind, day, amount, truth, recorded_on=entries[0].date, **more)

    def live(self, month):
        day = date(2025, month, 5)
        cash, checks = self.collect_dues(day)
        self.deposit(day + timedelta(2), cash, checks)
        self.spend(day, str(100 + month))
        self.bank.add("interest", day + timedelta(15), 12, Answer("income"))
        if month % 4 == 0:
            self.sell_tickets(day)

    def collect_dues(self, day):
        cash, checks = 0, []
        for who, name in self.people.items():
            self.record("dues", day, 1200, who)
            how = self.dice.choice(["cash", "check", "check", "ticked", "later", "later", "never"])
            if how == "cash":
                cash += self.record("on_account", day, 1200, who).amount
            elif how == "check":
                checks.append(self.record("on_account", day, 1200, who, method="check"))
            elif how == "never":
                self.owes[who] += 1200
            elif how == "ticked":
                tick = self.record("on_account", self.later(day, 0, 20), 1200, who, method="zelle")
                self.in_the_books("zelle", self.later(tick.date, 0, 2), 1200, [tick], who=name)
            else:
                truth = Answer("payment", shares=((who, 1200),))
                self.bank.add("zelle", self.later(day, 0, 22), 1200, truth, name)
        return cash, checks

    def deposit(self, day, cash, checks):
        total = cash + sum(check.amount for check in checks)
        is_recorded = self.dice.random() < 0.6
        if total and is_recorded:
            money.deposit(self.club, cash, checks, day)
            moved = [
                e for e in books.all_entries(self.club) if (e.kind, e.date) == ("transfer", day)
            ]
            self.in_the_books("deposit", self.later(day, 0, 1), total, moved)
        elif total:
            self.bank.add(
                "deposit", day, total, Answer("transfer", "", tuple(checks), account=CHECKS)
            )
        if checks and self.dice.random() < 0.4:
            self.bounce(self.later(day, 3, 8), checks[0], is_recorded and self.dice.random() < 0.6)

    def bounce(self, day, check, is_recorded):
        self.owes[check.person] += check.amount
        if is_recorded:
            told = self.later(day, 0, 13)
            back = payments.bounce_payment(self.club, check.id, told, fee=700)
            fee = next(e for e in books.all_entries(self.club) if (e.kind, e.date) == ("fee", told))
            self.in_the_books("returned", day, -check.amount, back.lines)
            self.in_the_books("fee", day, -700, [fee])
        else:
            self.bank.add("returned", day, -check.amount, Answer("bounce", payment=check.id))
            self.bank.add("fee", day, -700, Answer("bounce_fee", payment=check.id))

    def spend(self, day, number):
        amount = 3000 + day.month
        check = self.record(
            "expense", day, amount, method="check", party="Invented Bakery", reference=number
        )
        self.in_the_books("check", self.later(day, 2, 45), -amount, [check], number=number)
        if self.dice.random() < 0.5:
            self.bank.add("purchase", self.later(day, 0, 4), -amount, Answer("expense"), "Elm Fuel")

    def sell_tickets(self, day):
        for _ in range(4):
            self.record("income", day, 2500, method="card")
        fee = self.dice.choice([0, 437])
        truth = Answer("transfer", account="card", fee=fee)
        self.bank.add("payout", day + timedelta(6), 100_00 - fee, truth)

    def downloads(self):
        """Each runs from a few days before its month, so most overlap. The last ends the year."""
        for month in range(1, 13):
            self.live(month)
            first = date(2025, month, 1) - timedelta(self.dice.choice([0, 5, 20]))
            last = date(2025, month + 1, 1) - timedelta(1) if month < 12 else date(2026, 3, 1)
            yield self.bank.download(first, last)

    def truly_outstanding(self, last):
        return sum(
            e.amount for e in self.bank.events if (e.recorded_on or date.max) <= last < e.day
        )


def gist(answer):
    entries = () if answer.way == "again" else sorted(entry.id for entry in answer.entries)
    if answer.way in ("fee", "bounce_fee"):  # a bank's unclear words may hide whose it is
        return "fee"
    return answer.way, entries, answer.shares, answer.account, answer.fee, answer.payment


@pytest.fixture(params=SEEDS)
def year(request, empty_file, tmp_path, home):
    with clubs.open_club(shutil.copy(empty_file, tmp_path / "c.bunco")) as club:
        yield Year(club, random.Random(request.param), tmp_path)


def in_date_order(review):
    return sorted(range(len(review.rows)), key=lambda place: review.rows[place].day)


def test_no_sure_row_or_suggestion_is_wrong_and_the_books_end_right(year):
    club, settled = year.club, set()
    for statement, events in year.downloads():
        review = Review(statement.rows, statements.state_for(club, BANK), {})
        guesses = Guesses(review)
        for place in in_date_order(review):
            verdict, event = review.verdicts[place], events[place]
            truth = Answer("again") if event in settled else event.truth
            if verdict.outcome == "already":
                assert event in settled, verdict
                continue
            offered = verdict.answer or guesses.likely(verdict.row)
            assert offered is None or gist(offered) == gist(truth), (verdict, offered)
            if verdict.answer is None:
                right = (
                    answer for answer in guesses.of(verdict.row) if gist(answer) == gist(truth)
                )
                review.answer(place, next(right, truth))
        settled.update(events)
        result = statements.settle_statement(club, statement, BANK, review.answers)
        assert result.verdicts == review.verdicts
    assert (result.comparison.agrees, result.comparison.waiting) == (True, ())
    at_the_bank = OPENING + sum(event.amount for event in year.bank.events)
    assert {key: n for key, n in balances(books.all_entries(club)).items() if n} == {
        "bank": at_the_bank
    }
    assert books.club_books(club).owed == dict(+year.owes)


@pytest.mark.parametrize("takes_the_first", [False, True], ids=["likely", "first offered"])
def test_the_books_agree_only_when_they_do_whatever_she_accepts(year, takes_the_first):
    club = year.club
    for statement, _ in year.downloads():
        at_the_bank = statement.closing
        review = Review(statement.rows, statements.state_for(club, BANK), {})
        guesses = Guesses(review)
        for place in in_date_order(review):
            verdict = review.verdicts[place]
            if verdict.outcome == "unsure":
                row = verdict.row
                review.answer(place, guesses.of(row)[0] if takes_the_first else guesses.likely(row))
        comparison = statements.settle_statement(club, statement, BANK, review.answers).comparison
        if comparison.agrees:
            assert comparison.books == at_the_bank + year.truly_outstanding(statement.last)
