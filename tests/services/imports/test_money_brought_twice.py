"""Money can reach the books by two downloads, by a statement and a list, or by hand as well."""

import json
from dataclasses import replace

import pytest

from bunco_desk.domain.bookkeeping.accounts import MoneyAccount
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.seasons import ALL_TIME
from bunco_desk.domain.reconciling.matching import Review
from bunco_desk.domain.reconciling.statements import Statement, StatementRow
from bunco_desk.domain.reconciling.suggestions import Guesses
from bunco_desk.domain.reconciling.verdicts import Answer
from bunco_desk.services.bookkeeping import books, money, payments
from bunco_desk.services.club import clubs, members
from bunco_desk.services.fundraiser import tickets
from bunco_desk.services.imports import statements
from bunco_desk.services.reporting import reports
from bunco_desk.storage.statement_store import load_payers
from tests.services.bookkeeping.support import ANA, BEN, held, movements
from tests.services.imports.test_bank_faults import (
    BANK,
    FROM_ANA,
    accept_all,
    day,
    month,
    outcomes,
    row,
    spend,
)
from tests.support import DAY, NAMES, night_file, start_fundraiser

PAYPAL = MoneyAccount("paypal", "PayPal")


@pytest.fixture
def club(club):
    members.add_people(club, NAMES[:2])
    return club


def for_ana(amount, way="payment"):
    return Answer(way, shares=((ANA, amount),))


def test_a_row_that_another_kind_of_file_words_differently_is_known_again(club):
    csv = month(row("POS ELM FUEL 5744", -700), row(f"{FROM_ANA} CONF QX", 500, 2))
    ofx = month(row("ELM FUEL", -700, id="A"), row("QXZ REYES ANA", 500, 2, id="B"))
    statements.settle_statement(club, csv, BANK, {0: Answer("expense"), 1: for_ana(500)})
    for statement in (ofx, csv, ofx):
        settled = statements.settle_statement(club, statement, BANK)
        assert {verdict.outcome for verdict in settled.verdicts} == {"already"}
        assert (settled.comparison.agrees, held(club)) == (True, {"Bank": -200})


@pytest.mark.parametrize(
    "texts", [["Zelle from BEN OKAFOR"], ["Zelle from PAT HILL"], ["QXZ REYES ANA"] * 2]
)
def test_another_payer_or_a_second_row_is_not_taken_for_the_reworded_one(club, texts):
    statements.settle_statement(club, month(row(FROM_ANA, 500)), BANK, {0: for_ana(500)})
    later = [row(text, 500, id=str(n)) for n, text in enumerate(texts)]
    assert set(outcomes(club, *later)) == {"unsure"}


@pytest.mark.parametrize("later", [row("QXZ REYES ANA", 500, 29, id="A"), row(FROM_ANA, 500, 28)])
def test_a_double_is_still_seen_from_another_download(club, later):
    money.record(club, Entry("income", day(30), 500, method="other", account="bank"))
    first = month(row(FROM_ANA, 500, 29))
    assert statements.settle_statement(club, first, BANK, {0: for_ana(500)}).comparison.doubled
    answers = {0: Answer("again", entries=(movements(club)[-1],))}
    assert not statements.settle_statement(club, month(later), BANK, answers).comparison.agrees


def test_a_check_that_is_entered_after_a_statement_brought_it_is_asked_about_once(club):
    first, second = month(row("CHECK 104", -3000, 10)), month(row("FEE", -1, 50), opening=-3000)
    assert accept_all(club, first)[1].agrees
    spend(club, 3000, 5, party="The library")
    for statement in (first, second):
        comparison = accept_all(club, statement)[1]
        assert (comparison.agrees, [one.day for one in comparison.doubled]) == (False, [day(10)])
    assert statements.confirm_as_different(club, second, BANK).agrees
    assert accept_all(club, month(row("FEE", -2, 80), opening=-3001))[1].agrees


@pytest.mark.parametrize("facts", [{"days": 5, "reference": "105"}, {"days": 38}])
def test_next_months_check_or_one_with_another_number_is_only_outstanding(club, facts):
    accept_all(club, month(row("CHECK 104", -3000, 10)))
    spend(club, 3000, **facts)
    assert accept_all(club, month(row("FEE", -1, 50), opening=-3000))[1].agrees


def pay_with_fees(club, method="paypal", days=0):
    """Ana and Ben have each paid $40, and PayPal's rows say that it kept $1.50 of each."""
    for who in (ANA, BEN):
        money.record(club, Entry("on_account", day(days), 4000, who, method=method))
    rows = (StatementRow(2, day(1), 4000, 150, name, method="paypal") for name in NAMES[:2])
    return Statement("", "PayPal", tuple(rows))


@pytest.mark.parametrize(
    ("fees", "days", "left"),
    [
        ((), 0, 7700),
        ((150,), 0, 7700),
        ((150, 150), 0, 7700),
        ((300,), 20, 7700),
        ((300,), -300, 7400),
    ],
)
def test_a_rows_fee_is_recorded_unless_the_books_have_it(club, fees, days, left):
    statement = pay_with_fees(club)
    for fee in fees:
        money.record(club, Entry("fee", day(days), fee, method="paypal"))
    statements.settle_statement(club, statement, PAYPAL)
    assert held(club) == {"PayPal": left}


def test_a_fee_follows_its_payment_from_the_wrong_account(club):
    statement = pay_with_fees(club, "card")
    answers = {n: Answer("moved", entries=(line,)) for n, line in enumerate(movements(club))}
    for _ in answers:
        money.record(club, Entry("fee", DAY, 150, method="card"))
    statements.settle_statement(club, statement, PAYPAL, answers)
    assert {name: n for name, n in held(club).items() if n} == {"PayPal": 7700}


def import_list(cli, status="Paid", *flags):
    path = cli.folder / "list.csv"
    path.write_text(f"Order,Name,Tickets,Amount,Method,Status\n1,Ana Reyes,1,40.00,Zelle,{status}")
    return cli.ok("import", path, "--as", "tickets", "--night", DAY, *flags).err


@pytest.mark.parametrize(
    ("answer", "dues", "as_what"),
    [(Answer("income"), 0, "income"), (for_ana(4000), 4000, "")],
)
def test_a_list_warns_of_a_payment_that_a_statement_brought(cli, answer, dues, as_what):
    statement = month(row(FROM_ANA, 4000, -3))
    with clubs.open_club(cli.path) as club:
        members.add_people(club, NAMES[:1])
        start_fundraiser(club)
        if dues:
            money.charge_dues(club, [ANA], dues, "Dues", day(-9))
        statements.settle_statement(club, statement, BANK, {0: answer})
    warning = import_list(cli)
    if dues:
        assert warning == ""
        return
    assert f"twice: a statement brought that as {as_what} on 7 Sep 2026" in warning
    with clubs.open_club(cli.path) as club:
        payments.remove_payment(club, movements(club)[0].id)
        assert (accept_all(club, statement)[1].agrees, held(club)) == (True, {"Bank": 4000})


def test_a_refund_that_a_statement_brought_is_not_booked_again_by_a_list(cli):
    with clubs.open_club(cli.path) as club:
        start_fundraiser(club)
    import_list(cli)
    statement = month(row(FROM_ANA, 4000), row("Zelle to ANA REYES", -4000, 2))
    with clubs.open_club(cli.path) as club:
        statements.settle_statement(club, statement, BANK, {1: for_ana(4000, "refund")})
    assert "$40 was not booked again" in import_list(cli, "Refunded", "--refunds")
    import_list(cli, "Refunded", "--refunds")
    with clubs.open_club(cli.path) as club:
        assert (held(club), books.club_books(club).owed) == ({"Bank": 0}, {})
        assert accept_all(club, statement)[1].agrees


@pytest.mark.parametrize(
    ("seats", "method", "after"),
    [
        (1, "Zelle", {"Bank": 4000}),
        (2, "Zelle", {"Bank": 4000}),
        (2, "", {"Bank": 4000}),
        (1, "Cash", {"Bank": 4000, "Cash box": 4000}),
    ],
)
def test_a_statements_credit_becomes_the_lists_payment_unless_that_came_another_way(
    cli, seats, method, after
):
    statement, path = month(row(FROM_ANA, 4000, -3)), cli.folder / "list.csv"
    path.write_text(f"Name,Tickets,Amount,Method\nAna Reyes,{seats},40.00,{method}")
    with clubs.open_club(cli.path) as club:
        members.add_people(club, NAMES[:1])
        start_fundraiser(club)
        statements.settle_statement(club, statement, BANK, {0: for_ana(4000)})
    first, _ = (cli.ok("import", path, "--as", "tickets", "--night", DAY).err for _ in range(2))
    assert ("in the books twice" if method == "Cash" else "not booked again") in first
    cli.ok("check")
    with clubs.open_club(cli.path) as club:
        assert (held(club), accept_all(club, statement)[1].agrees) == (after, True)
        if method != "Cash":
            assert books.club_books(club).owed == {}
            assert {(e.payment_id, e.date) for e in movements(club)} == {(1, day(-3))}


def test_a_list_says_that_credit_pays_for_an_unpaid_ticket(cli):
    with clubs.open_club(cli.path) as club:
        members.add_people(club, NAMES[:1])
        start_fundraiser(club)
        money.record(club, Entry("on_account", day(-9), 1500, ANA))
    assert "these unpaid tickets: Ana Reyes's $15." in import_list(cli, "Unpaid")


def test_a_check_that_bounced_and_was_made_good_is_income_once(club):
    money.charge_dues(club, [ANA], 11000, "Dues", DAY)
    check = money.record(club, Entry("on_account", DAY, 11000, ANA, method="check"))
    money.deposit(club, 0, [check], DAY)
    payments.bounce_payment(club, check.id, day(6), 1200)
    money.record(club, Entry("on_account", day(9), 11000, ANA))
    said = {line.label: line.amount for line in reports.report_on(club, ALL_TIME).lines}
    totals = said["Total income"], said["Total spending"], said["Closing balance"]
    assert (totals, said["Dues: Less what bounced"]) == ((11000, -1200, 9800), -11000)


@pytest.mark.parametrize(("amount", "is_suggested"), [(1000, True), (1250, False)])
def test_a_friend_who_owes_nothing_may_be_paying_the_secretary(club, amount, is_suggested):
    money.charge_dues(club, [ANA], 500, "Dues", DAY)
    money.record(club, Entry("on_account", day(-20), 500, ANA))
    line = StatementRow(2, day(20), amount, who="Ana Reyes", method="venmo")
    state = statements.state_for(club, MoneyAccount("venmo", "Venmo", own=True))
    assert (Guesses(Review([line], state, {})).likely(line) is not None) == is_suggested


def test_the_words_of_a_row_that_may_name_nobody_are_not_remembered(club):
    statement = month(row("INTERAC E-TRANSFER QXZ AUTODEP", 500))
    statements.settle_statement(club, statement, BANK, {0: for_ana(500)})
    assert load_payers(club) == {}


def test_a_remembered_name_that_is_on_most_rows_is_a_question(club):
    line = row("ZELLE QXZ FAST 1", 500)
    statements.settle_statement(club, month(line), BANK, {0: for_ana(500)})
    money.charge_dues(club, [ANA], 1000, "Dues", DAY)
    later = month(*(replace(line, day=day(n)) for n in (10, 17, 24)))
    verdicts = statements.settle_statement(club, later, BANK).verdicts
    assert {v.reason for v in verdicts} == {
        "The bank writes “Qxz Fast” on most rows, so it may be no name."
    }


@pytest.mark.parametrize(("amount", "owed"), [(6000, 0), (2000, 4000), (5000, 6000)])
def test_a_buyers_payment_for_a_party_pays_its_tickets_and_is_no_credit(club, amount, owed):
    tickets.sell(club, start_fundraiser(club), tickets.Order("Ana Reyes", 3, 6000, 0, day=DAY))
    accept_all(club, month(row(FROM_ANA, amount)))
    assert sum(map(abs, books.club_books(club).owed.values())) == owed


def test_a_list_leaves_the_payments_of_a_night_file_that_came_with_it(cli):
    night, path = cli.folder / "night.json", cli.folder / "list.csv"
    night.write_text(json.dumps(night_file(pot={"pay_in": "5.00", "prizes": []})))
    path.write_text("Name,Tickets,Amount,Method\nBen Okafor,1,20.00,Zelle")
    with clubs.open_club(cli.path) as club:
        members.add_people(club, NAMES[:2])
        start_fundraiser(club)
        statements.settle_statement(club, month(row(FROM_ANA, 500, -3)), BANK, {0: for_ana(500)})
    assert "Ana Reyes" not in cli.ok("import", night, path, "--night", DAY).err
    with clubs.open_club(cli.path) as club:
        assert (held(club)["Cash box"], books.balance_of(club, ANA)) == (2000, -500)


def test_the_exported_ledger_marks_a_payment_that_bounced(cli):
    with clubs.open_club(cli.path) as club:
        members.add_people(club, NAMES[:1])
        check = money.record(club, Entry("on_account", DAY, 4000, ANA, method="check"))
        payments.bounce_payment(club, check.id, day(3))
    cli.ok("export", cli.folder / "ledger.csv")
    for text in ((cli.folder / "ledger.csv").read_text("utf-8"), cli.ok("show", "ledger").out):
        assert text.count(f"Payment (bounced {day(3)})") == text.count("(bounced") == 1
