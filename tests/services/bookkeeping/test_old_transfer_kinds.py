"""A `deposit` or a `withdrawal`, from an older program or file, becomes the equal transfer."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from bunco_desk.domain.bookkeeping import acts
from bunco_desk.domain.bookkeeping.accounts import MoneyAccount, balances
from bunco_desk.domain.bookkeeping.calling_off import outliving
from bunco_desk.domain.bookkeeping.categories import category_of
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.reconciling.statements import Statement, StatementRow
from bunco_desk.services import editing
from bunco_desk.services.bookkeeping import books, ledger, money
from bunco_desk.services.club import clubs
from bunco_desk.services.imports.statements import settle_statement
from bunco_desk.services.night import nights
from bunco_desk.storage.connection import run
from tests.services.bookkeeping.support import held, voids
from tests.support import DAY

FIXTURES = Path(__file__).parents[2] / "fixtures"
OLD_ENTRIES = [
    (Entry("deposit", DAY, 700, method="check"), "cash", "bank"),
    (Entry("deposit", DAY, 700, method="other", account="paypal"), "cash", "paypal"),
    (Entry("withdrawal", DAY, 700, method="venmo"), "venmo", "cash"),
    (Entry("withdrawal", DAY, 700, method="zelle"), "bank", "cash"),
]


def stored_kinds(club):
    return [kind for (kind,) in run(club.connection, "SELECT kind FROM ledger")]


@pytest.mark.parametrize(("entry", "source", "destination"), OLD_ENTRIES)
def test_recording_one_stores_a_transfer(club, entry, source, destination):
    stored = money.record(club, entry)
    assert (stored.kind, stored.account, stored.to_account) == ("transfer", source, destination)
    assert (books.all_entries(club), stored_kinds(club)) == ((stored,), ["transfer"])


@pytest.mark.parametrize(("entry", "source", "destination"), OLD_ENTRIES)
def test_the_rules_answer_for_one_that_was_never_stored(entry, source, destination):
    assert balances([entry]) == {source: -700, destination: 700}
    assert category_of(entry) == "Transfer"
    assert outliving(Night(DAY, ledger=(entry,)), {}) == [entry]


def test_one_that_is_saved_with_a_night_is_a_transfer_too(club):
    night = nights.create_night(club, DAY).with_entries(OLD_ENTRIES[0][0])
    with club.change("Mine"):
        editing.store_night(club, night, acts.BY_HAND)
    assert (stored_kinds(club), held(club)) == (["transfer"], {"Cash box": -700, "Bank": 700})


def test_its_own_purpose_is_kept_and_a_statement_matches_it(club):
    money.record(club, Entry("deposit", DAY, 700, what="May's takings", method="check"))
    statement = Statement("", "Bank", (StatementRow(2, DAY, 700, sort="deposit"),))
    (verdict,) = settle_statement(club, statement, MoneyAccount("bank", "Bank")).verdicts
    (line,) = ledger.ledger_lines(club)
    assert (verdict.outcome, line.what, line.confirmed) == ("matched", "May's takings", True)


def test_one_that_never_left_the_cash_box_can_still_be_corrected(club):
    stored = money.record(club, Entry("deposit", DAY, 700))
    money.correct(club, replace(stored, amount=70))
    assert [entry.amount for entry in books.all_entries(club)] == [70]


@pytest.mark.parametrize("name", ["format-0001.bunco", "format-0002.bunco"])
def test_an_older_file_reads_as_before_and_its_lines_can_be_corrected(tmp_path, name):
    with clubs.open_club(Path(shutil.copy(FIXTURES / name, tmp_path))) as club:
        lines = [line for line in ledger.ledger_lines(club) if line.entry.id in (329, 330)]
        assert [(n.entry.kind, n.what, n.account, n.to_account, n.amount) for n in lines] == [
            ("transfer", "Cash moved to an account", "Cash box", "Bank", 400),
            ("transfer", "Moved to the cash box", "Bank", "Cash box", 500),
        ]
        before = held(club)
        money.correct(club, replace(lines[0].entry, amount=450))
        assert (held(club)["Bank"] - before["Bank"], ("transfer", 400) in voids(club)) == (50, True)
        club.undo()
        assert (held(club), "deposit" in stored_kinds(club)) == (before, False)
