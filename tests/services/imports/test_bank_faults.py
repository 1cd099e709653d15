"""Where a bank's rows meet the books: bounces, repeats, checks, payouts and agreeing."""

from dataclasses import replace
from datetime import timedelta
from hashlib import sha256

import pytest

from bunco_desk.domain.bookkeeping.accounts import MoneyAccount
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.seasons import ALL_TIME
from bunco_desk.domain.reconciling.matching import Review
from bunco_desk.domain.reconciling.statements import Outstanding, Seen, Statement, StatementRow
from bunco_desk.domain.reconciling.suggestions import Guesses
from bunco_desk.domain.reconciling.verdicts import Answer
from bunco_desk.exchange.statements.descriptions import described
from bunco_desk.exchange.summary import comparison_lines, why_not_agreed
from bunco_desk.services.bookkeeping import books, money, payments
from bunco_desk.services.club import members
from bunco_desk.services.imports import statements
from bunco_desk.services.reporting import reports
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
    assert said[1:] == [
        "Ana Reyes's check 42 of 10 Sep 2026 bounced",
        "The fee for Ana Reyes's bounced check",
    ]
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
    keep_as_the_last_release_did(club, "received")
    assert outcomes(club, row("TD ZELLE RECEIVED 600A Zelle ANA REYES", 500)) == ["already"]


def keep_as_the_last_release_did(club, name, entry=0):
    look = sha256(repr((day(1), 500, name)).encode()).hexdigest()[:24]
    with club.change("As it was kept"):
        add_seen(club, "bank", Seen("", look, entry=entry))


@pytest.mark.parametrize(
    ("text", "columns", "name"),
    [
        ("ACH Credit", {"memo": FROM_ANA}, ""),
        (FROM_ANA, {"kind": "CREDIT"}, ""),
        (FROM_ANA, {"memo": "bunco"}, "ana bunco reyes"),
    ],
)
def test_a_row_is_known_again_whichever_column_the_last_release_read(club, text, columns, name):
    keep_as_the_last_release_did(club, name)
    assert outcomes(club, described(StatementRow(2, day(1), 500), text, **columns)) == ["already"]


def test_of_rows_that_looked_alike_to_the_last_release_the_booked_one_is_known(club):
    paid = money.record(club, Entry("on_account", day(1), 500, BEN, method="zelle"))
    keep_as_the_last_release_did(club, "received", paid.id)
    rows = (row(f"TD ZELLE RECEIVED 6 Zelle {who}", 500) for who in ("ANA REYES", "BEN OKAFOR"))
    assert outcomes(club, *rows) == ["new", "already"]


@pytest.mark.parametrize(
    "earlier", ["QXZ FASTPAY 1 BEN OKAFOR", "BEN OKAFOR ONLINE TRANSFER", "DEPOSIT"]
)
@pytest.mark.parametrize("later", ["QXZ FASTPAY 2 ANA REYES", "ANA REYES ONLINE TRANSFER"])
def test_a_payer_is_not_taken_for_another_row_of_that_day_and_amount(club, earlier, later):
    cash = {0: Answer("transfer", account="checks")} if earlier == "DEPOSIT" else {}
    statements.settle_statement(club, Statement("", "Bank", (row(earlier, 500),)), BANK, cash)
    assert outcomes(club, row(later, 500), row(earlier, 500)) == ["new", "already"]


def test_a_nameless_row_that_is_given_its_payer_later_is_not_new(club):
    first = Statement("", "Bank", (row("ZELLE CREDIT", 500),))
    statements.settle_statement(club, first, BANK, {0: Answer("income")})
    assert outcomes(club, row("ELM FUEL", -100, 0), row(FROM_ANA, 500, 2))[1] == "unsure"


@pytest.mark.parametrize(
    ("texts", "remembered"),
    [
        (("ZELLE QXZ FAST 1 PAT HILL", "ZELLE QXZ FAST 2 BEN OKAFOR"), {"hill pat": ANA}),
        (("ZELLE QXZ FAST 1 PAT HILL",), {}),
        (("ZELLE QXZ FAST 1", "ZELLE QXZ FAST 2 BEN OKAFOR"), {}),
        (("ZELLE QXZ FAST 1", "ZELLE QXZ FAST 2", "ZELLE QXZ FAST 3"), {}),
    ],
)
def test_an_unknown_banks_words_are_not_remembered_as_a_name(club, texts, remembered):
    statement = month(*(row(text, 500, n) for n, text in enumerate(texts)))
    statements.settle_statement(club, statement, BANK, {0: Answer("payment", shares=((ANA, 500),))})
    assert load_payers(club) == remembered


@pytest.mark.parametrize("columns", [{"memo": "for Ben"}, {"payer": "Ana Reyes"}])
def test_a_payers_note_that_names_another_is_a_question_at_any_bank(club, columns):
    text = "for Ben" if "payer" in columns else "ANA REYES"
    assert outcomes(club, described(StatementRow(2, day(1), 500), text, **columns)) == ["unsure"]


@pytest.mark.parametrize("text", ["Zelle returned ANA REYES", "ELM FUEL REFUND ANA REYES CARD 12"])
def test_money_that_is_given_back_is_no_payment(club, text):
    in_a_note = row(f"{FROM_BEN} ON 09/11 REF # AB1 NO REFUND NEEDED", 500)
    assert outcomes(club, row(text, 500), in_a_note) == ["unsure", "new"]


@pytest.mark.parametrize("text", ["Withdrawal Adjustment", "Deposit Item Transfer", "RDI CHECK 42"])
def test_a_bounce_in_unknown_words_is_offered_and_nothing_else_is_suggested(club, check, text):
    line = row(text, -11000, 6)
    guesses = Guesses(Review([line], statements.state_for(club, BANK), {}))
    assert (guesses.of(line)[0].way, guesses.likely(line)) == ("bounce", None)


def test_a_purchase_of_a_checks_amount_is_not_first_offered_as_its_bounce(club, check):
    line = row("ELM FUEL", -11000, 6)
    guesses = Guesses(Review([line], statements.state_for(club, BANK), {}))
    assert [answer.way for answer in guesses.of(line)[:2]] == ["expense", "bounce"]
    assert guesses.likely(line) is None


def offers_for(club, line):
    """Gives the ways of a row's answers, and whether one key would accept the first."""
    guesses = Guesses(Review([line], statements.state_for(club, BANK), {}))
    return [answer.way for answer in guesses.of(line)], guesses.likely(line) is not None


@pytest.mark.parametrize(
    "text", ["QXZ ELM TRUST", "Deposit APY Earned", "Deposit Online", "Deposit from Checking 12"]
)
def test_a_credit_in_unknown_words_is_not_first_offered_as_cash(club, text):
    money.record(club, Entry("income", DAY, 30000, method="cash"))
    ways, is_suggested = offers_for(club, row(text, 4100))
    assert (ways[0], is_suggested) == ("income", not text.startswith("Deposit"))


@pytest.mark.parametrize("text", ["INTEREST", "Zelle from PAT HILL"])
def test_an_equal_amount_alone_does_not_put_a_members_payment_first(club, text):
    money.record(club, Entry("on_account", DAY, 700, ANA, method="zelle"))
    assert offers_for(club, row(text, 700)) == (["income", "same", "private"], False)


@pytest.mark.parametrize(("amount", "first"), [(9500, "transfer"), (9000, "income")])
def test_an_unknown_sellers_payout_is_not_suggested_as_more_income(club, amount, first):
    money.record(club, Entry("income", DAY, 9500, method="card"))
    ways, is_suggested = offers_for(club, row("QXZ TICKETS ACH", amount))
    assert (ways[0], "transfer" in ways, is_suggested) == (first, True, False)


def test_a_check_that_was_paid_for_another_amount_is_not_outstanding(club):
    spend(club, 3000, reference="103")
    statement = month(row("CHECK 103", -3500))
    (verdict,) = statements.settle_statement(club, statement, BANK).verdicts
    assert verdict.reason.startswith("The books have check 103 for $30.")
    assert accept_all(club, statement)[0] == [None]
    spent = statements.settle_statement(club, statement, BANK, {0: Answer("expense")}).comparison
    assert (spent.agrees, spent.difference) == (False, 3000)


def test_a_row_that_is_recorded_after_its_day_was_agreed_may_still_be_doubled(club):
    money.record(club, Entry("income", day(29), 3000, method="other", account="bank"))
    fee = row("FEE", -100, 30)
    assert accept_all(club, month(fee))[1].agrees
    later = month(fee, row("DEPOSIT", 3000, 30))
    comparison = statements.settle_statement(club, later, BANK, {1: Answer("income")}).comparison
    assert (comparison.agrees, len(comparison.doubled)) == (False, 1)


def test_a_purchase_that_the_bank_numbers_is_no_check(club):
    spend(club, 3000, party="Oak Bakery")
    assert outcomes(club, row("POS ELM FUEL", -3000, reference="9988")) == ["unsure"]
    assert accept_all(club, month(row("INCLEARING CHECK", -3000)))[0] == [None]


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


def test_each_bounce_has_the_fee_beside_it_and_its_payer_can_owe_that(club, check):
    bens = money.record(club, replace(check, person=BEN, amount=5500))
    money.deposit(club, 0, [check, bens], DAY)
    payments.bounce_payment(club, check.id, day(9), 1200)
    rows = *BOUNCED[1:], row("RETURNED ITEM", -5500, 11), row("RETURNED ITEM FEE", -1200, 11)
    review = Review(rows, statements.state_for(club, BANK), {})
    assert [verdict.outcome for verdict in review.verdicts] == ["matched"] * 2 + ["unsure"] * 2
    guesses = Guesses(review)
    answers = {2: guesses.likely(rows[2]), 3: guesses.of(rows[3])[1]}
    statements.settle_statement(club, month(*rows), BANK, answers)
    assert books.club_books(club).owed == {ANA: 1000, BEN: 2200}


def test_a_check_that_is_recorded_after_an_agreement_is_outstanding(club):
    statement = month(row("INTEREST", 12))
    accept_all(club, statement)
    spend(club, 3000, 5)
    assert reports.report_on(club, ALL_TIME).lines[-1].label.endswith("10 Oct 2026")
    assert accept_all(club, statement)[1].agrees
    assert [item.amount for item in load_agreements(club)[-1].outstanding] == [-3000]
    assert reports.report_on(club, ALL_TIME).lines[-1].label.endswith("10 Oct 2026")


def test_nothing_is_suggested_for_a_strangers_zelle(club):
    rows = row("Zelle from PAT HILL", 4000), row("Zelle to PAT HILL", -4000)
    assert accept_all(club, month(*rows))[0] == [None, None]
