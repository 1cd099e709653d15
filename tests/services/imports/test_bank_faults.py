"""Where a bank's rows meet the books: bounces, repeats, checks, payouts and agreeing."""

from dataclasses import replace
from datetime import timedelta
from hashlib import sha256

import pytest

from bunco_desk.domain.bookkeeping.accounts import MoneyAccount
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.reconciling.matching import Review
from bunco_desk.domain.reconciling.statements import Outstanding, Seen, Statement, StatementRow
from bunco_desk.domain.reconciling.suggestions import Guesses
from bunco_desk.domain.reconciling.verdicts import Answer
from bunco_desk.exchange.statements.descriptions import described
from bunco_desk.exchange.summary import comparison_lines, why_not_agreed
from bunco_desk.services.bookkeeping import books, money, payments
from bunco_desk.services.club import members
from bunco_desk.services.imports import statements
from bunco_desk.storage.statement_store import add_seen, load_agreements, load_payers
from tests.services.bookkeeping.support import ANA, BEN, held
from tests.support import DAY, NAMES

BANK = MoneyAccount("bank", "Bank")
FROM_ANA, FROM_BEN = "Zelle from ANA REYES", "Zelle from BEN OKAFOR"


def day(days):
    return DAY + timedelta(days)


def row(text, amount, days=1, **facts):
    return described(StatementRow(days + 2, day(days), amount, **facts), text)


def month(*rows, opening=0):
    closing = opening + sum(one.amount for one in rows)
    return Statement("", "Bank", rows, opening=opening, closing=closing, until=day(30))


def outcomes(club, *rows):
    settled = statements.settle_statement(club, Statement("", "Bank", rows), BANK)
    return [verdict.outcome for verdict in settled.verdicts]


def accept_all(club, statement):
    """Gives the words of what was accepted for each row, and the comparison."""
    review = Review(statement.rows, statements.state_for(club, BANK), {})
    guesses = Guesses(review)
    for place, line in enumerate(statement.rows):
        if review.verdicts[place].outcome == "unsure":
            review.answer(place, guesses.likely(line))
    settled = statements.settle_statement(club, statement, BANK, review.answers)
    return [v.answer and v.answer.words for v in settled.verdicts], settled.comparison


def spend(club, amount, days=0, **facts):
    return money.record(club, Entry("expense", day(days), amount, **{"method": "check"} | facts))


@pytest.fixture(autouse=True)
def each_owes_five_dollars_twice(club):
    members.add_people(club, NAMES[:2])
    for _ in range(2):
        money.charge_dues(club, [ANA, BEN], 500, "Dues", DAY)


@pytest.fixture
def check(club):
    return money.record(club, Entry("on_account", DAY, 11000, ANA, method="check", reference="42"))


BOUNCED = (
    row("DEPOSIT", 11000),
    row("DEPOSITED ITEM RETURNED", -11000, 6),
    row("RETURNED ITEM FEE", -1200, 6),
)


@pytest.mark.parametrize("told", [6, 29])
def test_a_recorded_bounce_and_its_fee_match_the_banks_rows(club, check, told):
    money.deposit(club, 0, [check], DAY)
    payments.bounce_payment(club, check.id, day(told), 1200)
    said, comparison = accept_all(club, month(*BOUNCED))
    assert (set(said), comparison.agrees, comparison.books) == ({"The books have it."}, True, -1200)


def test_a_bounce_and_its_fee_may_be_one_row(club, check):
    money.deposit(club, 0, [check], DAY)
    payments.bounce_payment(club, check.id, day(6), 1200)
    assert outcomes(club, row("RETURNED CHECK", -12200, 6)) == ["matched"]


def test_a_returned_item_offers_to_record_the_bounce(club, check):
    said, comparison = accept_all(club, month(*BOUNCED))
    assert said[1:] == ["Ana Reyes's check 42 of 10 Sep 2026 bounced", "A fee"]
    assert (comparison.agrees, books.club_books(club).owed[ANA]) == (True, 1000)


def test_with_two_checks_that_could_have_bounced_nothing_is_suggested(club, check):
    money.record(club, replace(check, person=BEN, reference="7"))
    assert accept_all(club, month(BOUNCED[1]))[0] == [None]
    assert "Ben Okafor" in accept_all(club, month(row("RETURNED CHECK 7", -11000)))[0][0]


def test_the_books_do_not_agree_when_a_bounce_is_recorded_twice(club, check):
    money.deposit(club, 0, [check], DAY)
    payments.bounce_payment(club, check.id, day(28), 1200)
    statement, twice = month(*BOUNCED), {1: Answer("expense"), 2: Answer("fee")}
    for answers in (twice, {}):  # nor when the file is dropped again
        comparison = statements.settle_statement(club, statement, BANK, answers).comparison
        assert (comparison.difference, comparison.agrees, load_agreements(club)) == (0, False, [])
    assert "adds up to the $110 of 16 Sep" in why_not_agreed(comparison, "$")[0]


def test_a_purchase_does_not_confirm_a_check_and_she_can_say_that_they_differ(club):
    spend(club, 3000, party="Invented Bakery", reference="103", what="Cake")
    statement = month(row("ELM FUEL 5744", -3000))
    said, comparison = accept_all(club, statement)
    assert (said, comparison.agrees) == (["Spent for the club"], False)
    comparison = statements.confirm_as_different(club, statement, BANK)
    assert comparison_lines(comparison)[:3] == [
        ("The books", -6000),
        ("Plus checks and payments that have yet to clear", 3000),
        ("What the statement should say", -3000),
    ]
    (agreement,) = load_agreements(club)
    assert agreement.outstanding == (Outstanding(DAY, -3000, "Invented Bakery", "Cake", "103"),)
    assert statements.settle_statement(club, statement, BANK).comparison.agrees


def test_a_check_does_not_confirm_a_purchase(club):
    spend(club, 3000, method="other", account="bank")
    assert accept_all(club, month(row("CHECK 103", -3000)))[0] == [None]


@pytest.mark.parametrize(("days", "difference"), [(25, -500), (26, 0)])
def test_only_the_last_five_days_can_be_on_their_way(club, days, difference):
    money.record(club, Entry("on_account", day(days), 500, BEN, method="zelle"))
    comparison = accept_all(club, month(row("INTEREST", 12)))[1]
    assert (comparison.difference, comparison.agrees) == (difference, not difference)
    assert len(comparison.unexplained) == bool(difference)


def test_rows_with_no_answer_keep_the_books_from_agreeing_though_they_cancel(club):
    statement = month(row("Zelle from PAT HILL", 700), row("ELM FUEL", -700))
    comparison = statements.settle_statement(club, statement, BANK).comparison
    assert (comparison.difference, comparison.unanswered, comparison.agrees) == (0, 2, False)


def test_a_check_from_before_the_first_statement_can_be_outstanding(club):
    money.record(club, Entry("opening", day(-20), 10000, method="other", account="bank"))
    cleared, waiting = spend(club, 1000, -15), spend(club, 3000, -10)
    comparison = accept_all(club, month(row("INTEREST", 12), opening=10000 - cleared.amount))[1]
    assert (comparison.agrees, comparison.waiting) == (True, ((waiting, -3000),))


def test_a_gap_after_an_agreement_is_no_opening_balance(club):
    assert accept_all(club, month(row("INTEREST", 12)))[1].agrees
    comparison = accept_all(club, month(row("INTEREST", 13, 70), opening=5000))[1]
    assert (comparison.missing_opening, comparison.agrees) == (0, False)


@pytest.mark.parametrize(
    ("later", "expected"),
    [
        ([row(FROM_ANA, 500, 5, id="A")], ["already"]),
        ([row(FROM_ANA, 500, 5, id="B")], ["unsure"]),
        ([row(FROM_ANA, 500, 10, id="A")], ["unsure"]),
        ([row(FROM_ANA, 500, 11, id="A")], ["new"]),
        ([row(FROM_BEN, 500, 5, id="A")], ["new"]),
        ([row("QXZ REYES ANA 77", 500, 7)], ["unsure"]),
        ([row(FROM_ANA, 500, 5, id="A"), row(FROM_ANA, 500, 7, id="B")], ["already", "new"]),
        ([row(FROM_BEN, 500, 5, id="B", corrects="A")], ["unsure"]),
        ([row(FROM_BEN, 500, id="C"), row(FROM_BEN, 500, 2, corrects="C")], ["unsure", "unsure"]),
    ],
)
def test_an_id_is_evidence_and_not_proof(club, later, expected):
    assert outcomes(club, row(FROM_ANA, 500, 5, id="A")) == ["new"]
    assert outcomes(club, *later) == expected


def test_ids_that_are_the_same_in_both_downloads_tell_rows_apart(club):
    ben = row(FROM_BEN, 500, 6, id="B")
    outcomes(club, row(FROM_ANA, 500, 5, id="A"), ben)
    assert outcomes(club, ben, row(FROM_ANA, 500, 7, id="C")) == ["already", "new"]


def test_a_purchase_whose_date_moved_is_suggested_as_the_same_one(club):
    interest = row("INTEREST", 12)
    accept_all(club, month(interest, row("ELM FUEL", -700, 5)))
    moved = month(interest, row("POS ELM FUEL", -700, 7), row("PARTY SHOP", -700, 7))
    said, comparison = accept_all(club, moved)
    assert said[1:] == ["The same one that the bank showed on 15 Sep 2026", "Spent for the club"]
    assert (comparison.agrees, held(club)) == (True, {"Bank": -1388})
    assert set(outcomes(club, *moved.rows)) == {"already"}


def test_a_row_that_the_last_release_settled_under_a_banks_word_is_known_again(club):
    look = sha256(repr((day(1), 500, "received")).encode()).hexdigest()[:24]
    with club.change("As it was kept"):
        add_seen(club, "bank", Seen("", look))
    assert outcomes(club, row("TD ZELLE RECEIVED 600A Zelle ANA REYES", 500)) == ["already"]


def test_only_a_strangers_own_name_is_remembered(club):
    rows = row("TD ZELLE RECEIVED 600A Zelle PAT HILL", 500), row("ZELLE RECVD 1", 500)
    for_ana = Answer("payment", shares=((ANA, 500),))
    statements.settle_statement(club, month(*rows), BANK, {0: for_ana, 1: for_ana})
    assert load_payers(club) == {"hill pat": ANA}


@pytest.mark.parametrize("refunded", [True, False], ids=["a later refund", "a later payout"])
def test_no_fee_is_suggested_where_movements_add_up_to_the_payout(club, refunded):
    for amount in (1_834_25, 30_00):
        money.record(club, Entry("income", DAY, amount, method="card"))
    if refunded:
        spend(club, 30_00, 40, method="card")
    said = accept_all(club, month(row("EVENTBRITE EDI PYMNTS", 1_834_25)))[0]
    assert said == ["Moved from Card and ticket sites"]


def test_an_electronic_credit_is_never_a_cash_deposit(club):
    money.record(club, Entry("opening", DAY, 500_00))
    texts = "Deposit Dividend", "Deposit Transfer From Share 00", "Deposit ELM FUND", "Deposit"
    said = accept_all(club, month(*(row(text, 4000, n) for n, text in enumerate(texts))))[0]
    assert said == ["Other income", None, None, "A deposit of $40 in cash"]


def test_a_deposit_that_the_bank_shows_check_by_check_is_not_made_again(club, check):
    other = money.record(club, replace(check, person=BEN, amount=2000))
    money.deposit(club, 0, [check, other], DAY)
    said, comparison = accept_all(club, month(row("DEPOSIT", 11000), row("DEPOSIT", 2000)))
    assert set(said) == {"One of the checks that were deposited on 10 Sep 2026"}
    assert (comparison.agrees, comparison.books) == (True, 13000)
