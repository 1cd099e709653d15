"""The figures of a deposit slip and of a reconciliation follow from the lines of their PDFs."""

from dataclasses import replace
from datetime import date

import pytest

from bunco_desk.domain.bookkeeping.accounts import BANK, CASH, MoneyAccount, legs
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.reconciling.statements import Tie
from bunco_desk.domain.reporting.bank_papers import slips
from bunco_desk.services.bookkeeping import accounts, books, deposits, money
from bunco_desk.services.club import clubs
from bunco_desk.services.reporting import bank_papers
from bunco_desk.storage.statement_store import save_tie
from tests.printing.papers import (
    BANKED,
    GALA,
    MARKUP,
    MONTH_END,
    agree,
    figures,
    list_under,
    start,
    troubled_gala,
)
from tests.printing.test_sheets import printed, sheet_pdf, text_of

pytestmark = pytest.mark.usefixtures("qapp")


def reconciled(pdf):
    """Check that each figure follows from those before it, and return them by their words."""
    said = dict(figures(pdf))
    for kind in ("deposits", "checks and payments"):
        if said[f"Outstanding {kind}"]:
            items = list_under(pdf, f"{kind.capitalize()} not on", f"Total of the {kind}")
            assert sum(cents for _, cents in items) == said[f"Outstanding {kind}"]
    list_under(pdf, "On ", "The statement, with")
    in_books = next(n for words, n in said.items() if words.startswith("Balance in the books"))
    assert said["Difference"] == in_books - said["The statement, with all that is outstanding"]
    return said


def test_a_slip_has_each_check_once_even_one_for_a_table_that_bounced(club):
    troubled_gala(club)
    pdf = sheet_pdf(club, None, "deposit-slip", deposit=bank_papers.deposit_slips(club)[0].number)
    assert list_under(pdf, "The deposit", "Total deposit") == [("Cash", 3000), ("Checks", 28500)]
    assert list_under(pdf, "Check from", "Total of 3 checks") == [
        ("Paula Tabor (bounced on 15 Sep 2025) 1041", 11000),
        (f"{MARKUP} 77", 2500),
        ("Elm Tools 9", 15000),
    ]


def test_a_slip_follows_a_check_that_is_taken_out_and_runs_over_pages(club):
    for n in range(70):
        money.record(club, Entry("income", GALA, 100 + n, method="check", party=f"Shop {n}"))
    checks = [check.id for check in deposits.waiting_checks(club)]
    deposits.make_deposit(club, 0, checks, BANKED)
    deposits.take_out_of_deposit(club, checks[0])
    pdf = sheet_pdf(club, None, "deposit-slip")
    assert len(list_under(pdf, "Check from", "Total of 69 checks")) == 69
    assert dict(figures(pdf))["Total deposit"] == sum(range(101, 170))


def test_checks_that_an_old_file_does_not_name_have_a_line():
    banked = Entry("transfer", BANKED, 5000, id=2, account="checks", to_account=BANK)
    check = Entry("income", GALA, 2000, method="check", id=1, deposit=2)
    (slip,) = slips([check, banked], {}, {})
    assert (slip.unlisted, slip.total) == (3000, 5000)


def test_cash_that_is_moved_to_an_app_or_drawn_is_no_deposit(club):
    money.move_money(club, CASH, "venmo", 100, GALA)
    money.move_money(club, BANK, CASH, 200, GALA)
    money.move_money(club, CASH, BANK, 300, GALA)
    assert [slip.total for slip in bank_papers.deposit_slips(club)] == [300]


def test_a_reconciliation_leads_from_the_statement_to_the_books(club):
    troubled_gala(club)
    agree(club)
    pdf = sheet_pdf(club, None, "reconciliation")
    said = reconciled(pdf)
    assert (said["Closing balance on the statement"], said["Balance in the books"]) == (19300, 3800)
    assert said[f"{MARKUP}, Hall 10 Sep 2025 103"] == -6000
    assert "The books agree with the statement." in said


def test_it_says_when_the_books_of_that_day_have_changed_and_not_for_a_later_day(club):
    troubled_gala(club)
    agree(club)
    later = money.record(
        club, Entry("expense", date(2025, 10, 1), 725, method="other", account=BANK)
    )
    assert "changed" not in text_of(sheet_pdf(club, None, "reconciliation"))[0]
    money.correct(club, replace(later, date=date(2025, 9, 20)))
    said = reconciled(sheet_pdf(club, None, "reconciliation"))
    assert said["Balance in the books, when they agreed"] == 3800
    assert said["Balance in the books for that day, as they stand now"] == 3075
    assert said["Changed since they agreed"] == -725
    assert "The books for that day have changed since they agreed: $7.25 less." in said


@pytest.fixture
def fee(club):
    """The gala's statement has agreed, and has shown all but what is outstanding."""
    troubled_gala(club)
    in_bank = [entry for entry in books.all_entries(club) if BANK in dict(legs(entry))]
    with club.change("Tie"):
        for entry in in_bank:
            if entry.reference not in ("103", "104") and entry.date != MONTH_END:
                save_tie(club, Tie(entry.id, BANK, entry.amount, entry.date))
    agree(club)
    return next(entry for entry in in_bank if entry.kind == "fee")


def test_a_check_that_is_written_after_the_agreement_is_outstanding(club, fee):
    money.record(club, Entry("expense", MONTH_END, 2700, None, "Cake", "check", reference="105"))
    pdf = sheet_pdf(club, None, "reconciliation")
    said = reconciled(pdf)
    assert (said["Outstanding checks and payments"], said["Balance in the books"]) == (-18700, 1100)
    assert "The books agree with the statement." in said
    assert "Cake (recorded since it agreed)" in text_of(pdf)[0]


def test_a_real_difference_names_its_lines(club, fee):
    hall = next(entry for entry in books.all_entries(club) if entry.reference == "103")
    money.correct(club, replace(hall, amount=6500))
    money.remove(club, fee)
    money.record(club, Entry("expense", BANKED, 10000, None, "Again", "check"))
    money.record(club, Entry("expense", BANKED, 300, None, "Stamps", "card", account=BANK))
    facts = bank_papers.find_reconciliation(club)
    assert {one.why: one.item.amount for one in facts.differences} == {
        "was outstanding, and is changed or gone": 6000,
        "as it is now": -6500,
        "was on a statement, and is deleted": 1200,
        "may be entered twice": -10000,
        "is not on the statement": -300,
    }
    assert (facts.late, facts.changed_since) == ((), -9600)
    text = " ".join(text_of(sheet_pdf(club, None, "reconciliation")))
    assert "Again: may be entered twice" in text
    assert "opening balance" not in text


def test_an_agreement_that_kept_no_list_gets_one_from_the_ties_and_hides_no_difference(club):
    troubled_gala(club)
    in_bank = [entry for entry in books.all_entries(club) if BANK in dict(legs(entry))]
    with club.change("Tie"):
        for entry in in_bank:
            is_late = entry.reference in ("103", "104") or entry.date == MONTH_END
            save_tie(
                club,
                Tie(entry.id, BANK, entry.amount, date(2025, 10, 3) if is_late else entry.date),
            )
    agree(club, outstanding=None)
    said = reconciled(sheet_pdf(club, None, "reconciliation"))
    assert (said["Outstanding checks and payments"], said["Outstanding deposits"]) == (-16000, 500)
    assert (said["Balance in the books"], said["Difference"]) == (3800, 0)
    money.remove(club, next(entry for entry in in_bank if entry.kind == "fee"))
    pdf = sheet_pdf(club, None, "reconciliation")
    assert reconciled(pdf)["Difference"] == 1200
    assert "$12.00 more than these lines explain" in text_of(pdf)[0]


def test_the_flags_pick_an_account_a_statement_and_a_deposit(cli):
    with clubs.open_club(cli.path) as club:
        troubled_gala(club)
        savings = accounts.keep_account(club, MoneyAccount("", "Rainy day"))
        agree(club, date(2025, 8, 31), 0, ())
        agree(club)
        agree(club, date(2025, 10, 31), 0, (), savings.key)
        first = bank_papers.deposit_slips(club)[0]

    def read(*words):
        return text_of(printed(cli, *words))[0]

    def refusal(sheet, *flags):
        result = cli.run("print", sheet, cli.folder / "no.pdf", *flags)
        assert (result.status, (cli.folder / "no.pdf").exists()) == (1, False)
        return result.err

    assert "Rainy day · statement to 31 Oct" in read("reconciliation")
    assert "Bank · statement to 30 Sep" in read("reconciliation", "--account", "bank")
    assert "Bank · statement to 31 Aug" in read("reconciliation", "--statement", "2025-08-31")
    assert "Total deposit $5.00" in read("deposit-slip")
    assert "Total deposit $315.00" in read("deposit-slip", "--deposit", first.numbers[-1])
    assert "Venmo has not yet agreed" in refusal("reconciliation", "--account", "Venmo")
    assert "No account is called “Sock”" in refusal("reconciliation", "--account", "Sock")
    assert "2025-08-31" in refusal("reconciliation", "--statement", "2025-07-31")
    assert "not a date" in refusal("reconciliation", "--statement", "soon")
    assert f"{first.number} (2025-09-12)" in refusal("deposit-slip", "--deposit", "9999")
    assert "No deposit into Rainy day" in refusal("deposit-slip", "--account", "Rainy day")


def test_a_night_picks_the_deposit_that_has_its_money(cli):
    later = date(2025, 11, 20)
    with clubs.open_club(cli.path) as club:
        troubled_gala(club)
        start(club, later, "Tea")
    assert "Total deposit $315.00" in text_of(printed(cli, "deposit-slip", "--night", GALA))[0]
    result = cli.run("print", "deposit-slip", cli.folder / "no.pdf", "--night", later)
    assert (result.status, "No deposit of that night's money" in result.err) == (1, True)


@pytest.mark.parametrize(
    ("sheet", "why"),
    [
        ("deposit-slip", "No deposit has been recorded"),
        ("reconciliation", "No account has yet agreed"),
        ("board-summary", "is of a fundraiser"),
    ],
)
def test_a_sheet_with_nothing_to_show_is_refused(cli, sheet, why):
    result = cli.run("print", sheet, cli.folder / "out.pdf")
    assert (result.status, why in result.err) == (1, True)


def test_the_samples_bank_has_agreed_with_a_check_outstanding(sample):
    said = reconciled(sheet_pdf(sample, None, "reconciliation", account="Bank"))
    assert (said["Outstanding checks and payments"], said["Difference"]) == (-70000, 0)
    assert not bank_papers.find_reconciliation(sample).changed_since
