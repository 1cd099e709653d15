import random
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import date

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from openpyxl import load_workbook

from bunco_desk.domain.awarding.prizes import night_money, outcomes
from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.bookkeeping.accounts import balances
from bunco_desk.domain.bookkeeping.books import books as books_from
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.pot import Pot
from bunco_desk.domain.model.seasons import ALL_TIME, Season
from bunco_desk.domain.reporting.treasurer import report_of_night, season_report
from bunco_desk.services.bookkeeping import books, money
from bunco_desk.services.club import clubs
from bunco_desk.services.night import door, nights, prizes
from bunco_desk.services.reporting import reports
from bunco_desk.services.reporting.checking import check_club
from bunco_desk.storage.headings import load_headings
from tests.random_actions import act
from tests.services.bookkeeping.support import won_by
from tests.support import CASES, DAY, night_file, start_night

LATER = date(2026, 10, 8)


def test_after_any_run_of_actions_the_books_balance(empty_file, tmp_path_factory):
    class Books(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.club = clubs.open_club(
                shutil.copy(empty_file, tmp_path_factory.mktemp("books") / "c.bunco")
            )
            start_night(self.club, 5, pot=Pot(unwon="carry"))
            self.club.end_undo()

        @rule(seed=st.integers())
        def work(self, seed):
            dice = random.Random(seed)
            for _ in range(8):
                act(self.club, dice)

        @rule(forward=st.booleans())
        def undo_or_redo(self, forward):
            self.club.redo() if forward else self.club.undo()

        @invariant()
        def balance(self):
            club = self.club
            state, entries = books.club_books(club), books.all_entries(club)
            claims = (
                state.kitty
                + state.carried
                + state.due_to_causes
                + state.unfinished
                + state.prizes_due
            )
            assert state.held + sum(state.owed.values()) == claims
            assert state.carried == sum(carry.amount for carry in books.waiting_carries(club))
            assert sum(balances(entries).values()) == state.held
            assert check_club(club).problems == []
            for night in (nights.night_of(club, heading.id) for heading in nights.all_nights(club)):
                apart = books_from(
                    [e for e in entries if e.night != night.id],
                    {h.id: h for h in nights.all_nights(club)},
                )
                assert {
                    p: n for p, n in books.owed_elsewhere(club, night).items() if n
                } == apart.owed
                if night.finished:
                    made = night_money(night, outcomes(night))
                    assert made.paid_out == sum(e.amount for e in night.ledger if e.kind == "award")
            lines = books.treasurers_report(club, Season("All", date.min, date.max)).lines
            closing_at = next(n for n, line in enumerate(lines) if line.label == "Closing balance")
            assert (
                sum(line.amount or 0 for line in lines[:closing_at])
                == lines[closing_at].amount
                == state.held
            )

        def teardown(self):
            self.club.close()

    run_state_machine_as_test(
        Books, settings=settings(phases=[Phase.generate], max_examples=15, stateful_step_count=20)
    )


@pytest.mark.parametrize(
    ("kind", "person", "held", "kitty", "owes"),
    [
        ("opening", None, 700, 700, 0),
        ("dues", 1, 0, 700, 700),
        ("on_account", 1, 700, 0, -700),
        ("refund", 1, -700, 0, 700),
        ("forgiven", 1, 0, -700, -700),
        ("expense", None, -700, -700, 0),
        ("bought", 1, 0, -700, -700),
        ("short", None, -700, -700, 0),
        ("deposit", None, 0, 0, 0),
    ],
)
def test_what_each_movement_does(club, kind, person, held, kitty, owes):
    nights.delete_night(club, start_night(club, 2).id)
    money.record(club, Entry(kind, DAY, 700, person))
    state = books.club_books(club)
    assert (state.held, state.kitty, state.owed.get(1, 0)) == (held, kitty, owes)


def test_the_door_takes_old_debts_and_uses_credit_in_one_step(club):
    first = start_night(club, 4)
    door.mark_paid(club, first.id, 1, paid=False)
    money.record(club, Entry("on_account", DAY, 700, 2))
    prizes.finish_night(club, first.id)
    night = nights.create_night(club, LATER)
    assert [door.accounts(club, night).of(p).due(night) for p in (1, 2, 3)] == [1000, 0, 500]
    for person in (1, 2, 3):
        night = door.mark_paid(club, night.id, person)
    assert books.club_books(club).owed == {2: -200}
    assert door.accounts(club, nights.night_of(club, first.id)).of(1).unpaid == 0
    assert balances(night.ledger) == {"cash": 1500}


def test_a_payment_by_venmo_outlives_unticking_her(club):
    night = start_night(club, 4)
    door.set_pay_in(club, night.id, 1, 500, 500, "venmo")
    door.check_out(club, night.id, 1)
    door.check_out(club, night.id, 2)
    assert books.club_books(club).owed == {1: -500}


def test_entries_that_follow_from_a_night_cannot_be_edited_by_hand(club):
    charge = start_night(club, 2).ledger[0]
    with pytest.raises(Refusal, match="follows from its night"):
        money.correct(club, replace(charge, amount=1))


def test_check_notices_a_ledger_that_was_tampered_with(cli):
    cli.ok("import", cli.file(night_file()))
    with closing(sqlite3.connect(cli.path)) as file, file:
        file.execute("UPDATE ledger SET amount = amount + 1 WHERE kind = 'award'")
    result = cli.run("check")
    assert result.status == 1
    assert "prizes in the ledger" in result.out


def test_a_fundraisers_report_has_its_own_money_and_none_of_the_clubs(cli):
    cli.ok("import", cli.file(night_file(pot={"prizes": []})), CASES / "nights" / "fundraiser.json")
    cli.ok("export", cli.folder / "night.xlsx", "--night", "2026-10-17")
    lines = dict(
        load_workbook(cli.folder / "night.xlsx")["Treasurer"].iter_rows(min_row=5, values_only=True)
    )
    assert [lines[key] for key in ("Raffle", "Venue: Hall")] == [310, -150]
    assert "Opening balance" not in lines
    assert lines["Raised for Town library"] == lines["Still due to the cause"] == 1260


def test_debts_and_contact_details_go_in_the_workbook_only_when_asked_for(cli):
    cli.ok("import", CASES / "sheets" / "members-plain.csv", *CASES.glob("season/*.json"))
    for options, expected in (([], False), (["--private"], True)):
        cli.ok("export", cli.folder / "out.xlsx", *options)
        text = str([list(sheet.values) for sheet in load_workbook(cli.folder / "out.xlsx")]).lower()
        assert ("ana@example.org" in text, "owe" in text) == (expected, expected)


def test_the_short_reports_are_those_of_the_whole_ledger(club):
    night = nights.night_of(club, won_by(club, 1))
    entries, headings = books.all_entries(club), load_headings(club)
    assert books.treasurers_report(club, ALL_TIME) == season_report(ALL_TIME, entries, headings)
    figures = reports.figures_of_night(club, night)
    assert books.treasurers_report(club, night) == report_of_night(night, figures)
