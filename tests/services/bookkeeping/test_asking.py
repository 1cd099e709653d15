"""One function says why to ask before a change, whichever service makes it."""

from dataclasses import replace
from datetime import date, timedelta
from functools import partial

import pytest

from bunco_desk.domain.basics.money import format_amount
from bunco_desk.domain.basics.words import day_name
from bunco_desk.domain.bookkeeping.accounts import MoneyAccount
from bunco_desk.domain.model.event import Lot
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.pot import Pot, Prize
from bunco_desk.domain.model.seasons import Season
from bunco_desk.services.bookkeeping import asking, books, deposits, money, payments
from bunco_desk.services.bookkeeping.asking import Reason
from bunco_desk.services.bookkeeping.cautions import Source
from bunco_desk.services.club import members
from bunco_desk.services.fundraiser import auction, locking, tickets
from bunco_desk.services.night import cards, door, nights, prizes
from bunco_desk.services.reporting import reports
from bunco_desk.services.season import season_keeping
from tests.printing.papers import finish
from tests.services.bookkeeping.support import LATER, held, won_by
from tests.services.bookkeeping.test_payments import pay_by_statement
from tests.support import DAY, NAMES, contents, start_fundraiser, start_night


def attempt(club, answers, service, *arguments):
    with club.vetted(partial(asking.vet, club, answers, format_amount)):
        service(club, *arguments)


def asked(club, service, *arguments):
    """Return the question that a change meets, having changed nothing."""
    before = contents(club)
    with pytest.raises(asking.Question) as raised:
        attempt(club, asking.Answers(), service, *arguments)
    assert contents(club) == before
    return raised.value


@pytest.fixture
def gala(club):
    """It is finished, and has handed over a ticket of $20 and a bid of $520."""
    night = start_fundraiser(club, ["Ana Reyes"])
    auction.keep_lot(club, night, Lot(0, 0, "Quilt"))
    auction.sell_lot(club, night, 1, 1, 52000, "cash")
    attempt(club, asking.Answers(), prizes.finish_night, night)
    handover = Entry("to_cause", DAY, 54000, night=night)
    attempt(club, asking.Answers(), money.record, handover)
    return night


def test_a_bid_that_changes_after_the_handover_asks_and_says_what_would_change(club, gala):
    question = asked(club, auction.sell_lot, gala, 1, 1, 32000)
    assert [reason.words for reason in question.reasons] == [
        "Gala has already handed money to its cause.",
        "$520 is recorded as paid for it, and it now costs $320. "
        "If the payment was mistyped too, say so below.",
    ]
    assert question.effects == ("Gala raises $200 less.", "The club owes Ana Reyes $200 more.")
    attempt(club, asking.Answers(frozenset(question.reasons)), auction.sell_lot, gala, 1, 1, 32000)
    assert reports.figures_of_night(club, nights.night_of(club, gala)).raised == 34000


def test_a_locked_event_asks_about_any_change_and_its_report_lists_it(club, gala):
    attempt(club, asking.Answers(), locking.lock_event, gala)
    assert reports.report_on(club, nights.night_of(club, gala)).lines[-1].label == "Nothing"
    rename = nights.describe_night, gala, DAY, None, "Spring Gala"
    assert [reason.why for reason in asked(club, *rename).reasons] == ["locked"]
    auction.sell_lot(club, gala, 1, 1, 32000)
    last = reports.report_on(club, nights.night_of(club, gala)).lines[-1].label
    assert last.endswith(": Won at auction: Lot 1: Quilt, Ana Reyes, from $520 to $320")
    assert [change.day for change in locking.changes_since_locking(club, gala)] == [date.today()]


def test_a_closed_season_asks_about_new_money_as_about_changed_money(club):
    season = season_keeping.save_season(club, Season("2026", date(2026, 1, 1), date(2026, 10, 1)))
    season_keeping.close_season(club, season, None)
    question = asked(club, money.record, Entry("income", DAY, 500))
    assert ([r.why for r in question.reasons], question.effects) == (
        ["season"],
        ("Cash box holds $5 more.",),
    )
    attempt(club, asking.Answers(), money.record, Entry("income", date(2026, 10, 2), 500))
    night = nights.create_night(club, DAY, pot=Pot(pay_in=0)).id
    attempt(club, asking.Answers(), door.check_in_newcomer, night, "Jo")  # which is no money


def test_a_confirmed_tick_and_a_deposit_ask(club):
    night = start_night(club, 4).id
    door.mark_paid(club, night, 1, False)
    door.mark_paid(club, night, 1, method="venmo")
    pay_by_statement(club, NAMES[0], 500)
    assert [r.why for r in asked(club, door.mark_paid, night, 1, False).reasons] == ["confirmed"]
    check = money.record(club, Entry("on_account", DAY, 900, 2, method="check"))
    attempt(club, asking.Answers(), deposits.make_deposit, 0, [check.id], DAY)
    question = asked(club, money.remove, books.all_entries(club)[-1])
    assert question.effects == ("Checks to deposit holds $9 more.", "Bank holds $9 less.")
    stored = money.stored_entry(club, check)
    attempt(club, asking.Answers(), money.correct, replace(stored, what="Dues"))
    assert [r.why for r in asked(club, money.correct, replace(stored, person=3)).reasons] == [
        "deposited"
    ]


def test_finish_and_an_envelope_never_ask_about_an_account_below_zero(club):
    night = start_night(club, 4, pot=Pot(prizes=(Prize("Wins", "wins", amount=5000),))).id
    cards.set_totals(club, night, {(1, "wins"): 9})
    attempt(club, asking.Answers(), prizes.finish_night, night)
    attempt(club, asking.Answers(), prizes.set_handed_over, night, 1, False)
    attempt(club, asking.Answers(), prizes.set_handed_over, night, 1, True)
    attempt(club, asking.Answers(), door.mark_paid, night, 2, False)
    assert held(club) == {"Cash box": -3500}


def test_an_account_that_goes_short_is_covered_by_whole_checks(club):
    night = start_fundraiser(club)
    tickets.sell(club, night, tickets.Order("Ana Reyes", 2, 5000, 5000, method="check"))
    spending = Entry("expense", DAY, 3000, method="check")
    (reason,) = asked(club, money.record, spending).reasons
    assert (reason.account.name, reason.short) == ("Bank", 3000)
    answers = asking.Answers(frozenset([reason]), {"bank": Source("checks")})
    attempt(club, answers, money.record, spending)
    assert held(club) == {"Checks to deposit": 0, "Bank": 2000}


def doubted(club, service, *arguments):
    """Return the question that a change meets when its form has a doubt."""
    vet = partial(asking.vet, club, asking.Answers(), format_amount, ["Really?"])
    with pytest.raises(asking.Question) as raised, club.vetted(vet):
        service(club, *arguments)
    return raised.value


@pytest.mark.parametrize(
    ("was", "now", "words"),
    [
        (0, 1, "Ana Reyes owes $0.01 more."),
        (500, 0, "Ana Reyes owes $5 less."),
        (0, -500, "The club owes Ana Reyes $5 more."),
        (-500, -200, "The club owes Ana Reyes $3 less."),
        (-500, 0, "The club owes Ana Reyes $5 less."),
        (-500, 1, "Ana Reyes owes $0.01, instead of being owed $5."),
        (1, -200, "Ana Reyes is owed $2, instead of owing $0.01."),
    ],
)
def test_a_question_says_how_a_balance_changes(club, was, now, words):
    def owing(more):
        return Entry("dues" if more > 0 else "bought", DAY, abs(more), 1)

    members.add_people(club, NAMES[:1])
    if was:
        money.record(club, owing(was))
    question = doubted(club, money.record, owing(now - was))
    assert (question.reasons, question.effects) == ((Reason("doubt", "Really?"),), (words,))


def test_a_question_names_its_action_and_the_prizes_that_would_be_due(club):
    night = won_by(club, 1)
    question = doubted(club, prizes.set_handed_over, night, 1, False)
    assert question.action == "Ana Reyes's prize is not handed over yet"
    assert question.effects == ("Cash box holds $10 more.", "Ana Reyes is due $10 more in prizes.")


def test_each_reason_is_a_whole_sentence(club):
    night = start_fundraiser(club, title="")
    money.record(club, Entry("income", DAY, 900, method="check", night=night))
    deposits.make_deposit(club, 0, [1], LATER)
    check, deposit = books.all_entries(club)
    prizes.finish_night(club, night)
    locking.lock_event(club, night)
    season = season_keeping.save_season(club, Season("2026", date(2026, 1, 1), date(2026, 10, 1)))
    season_keeping.close_season(club, season, None)
    question = asked(club, money.correct, replace(check, date=LATER))
    today = day_name(date.today())
    assert str(question) == (
        "That money lies in the closed season 2026, so its report would change. "
        f"The fundraiser of 10 Sep 2026 was locked on {today}. Its report will list this. "
        "That check was deposited on 8 Oct 2026."
    )
    assert asked(club, money.remove, deposit).reasons == (
        question.reasons[1],
        Reason("deposited", "The deposit of 8 Oct 2026 had $9 of checks in it."),
    )
    spending = Entry("expense", LATER, 1000, method="check", night=night)
    question = asked(club, money.record, spending)
    assert question.reasons[-1] == Reason(
        "overdrawn", "By the books, Bank is $1 short of that.", MoneyAccount("bank", "Bank"), 100
    )
    assert question.effects == ("Bank holds $10 less.", "The fundraiser raises $10 less.")


def test_after_the_handover_only_what_changes_the_sum_raised_asks(club, gala):
    question = asked(club, money.record, Entry("income", DAY, 100, night=gala))
    assert [reason.why for reason in question.reasons] == ["handed over"]
    assert question.effects == ("Cash box holds $1 more.", "Gala raises $1 more.")
    money.record(club, Entry("opening", DAY, 100))
    attempt(club, asking.Answers(), money.record, Entry("to_cause", DAY, 100, night=gala))
    other = start_fundraiser(club, day=LATER, title="Another")
    attempt(club, asking.Answers(), money.record, Entry("income", DAY, 100, night=other))
    assert held(club) == {"Cash box": 100}


def test_the_effects_of_several_entries_add_up(club):
    night = won_by(club, 1, pot=Pot(prizes=(Prize("Buncos", "buncos", amount=900),)))
    question = doubted(club, prizes.pay_differently, night, 0, ((1, 400),))
    assert question.effects == ("Cash box holds $5 more.",)
    question = doubted(club, money.charge_dues, [1, 1, 2], 100, "Dues", DAY)
    assert question.effects == ("Ana Reyes owes $2 more.", "Ben Okafor owes $1 more.")


def test_a_bounce_before_its_payment_is_asked_about_whichever_date_is_typed(club):
    members.add_people(club, NAMES[:1])
    check = money.record(club, Entry("on_account", DAY, 500, 1, method="check")).id
    (reason,) = asked(club, payments.bounce_payment, check, DAY - timedelta(1)).reasons
    assert reason.words == "It would bounce on 9 Sep 2026, before it was paid on 10 Sep 2026."
    attempt(club, asking.Answers(), payments.bounce_payment, check, DAY)
    later = payments.PaymentDetails(DAY + timedelta(1), "check")
    (reason,) = asked(club, payments.correct_payment, check, later).reasons
    assert reason.words == "It would bounce on 10 Sep 2026, before it was paid on 11 Sep 2026."


def test_the_changes_to_a_locked_fundraiser_list_a_check_once_and_the_banks_fee_as_a_fee(club):
    night = start_fundraiser(club)
    tickets.sell(club, night, tickets.Order("Paula Tabor", 4, 11000, 11000, "", "check", "1041"))
    finish(club, night)
    locking.lock_event(club, night)
    check = next(entry for entry in books.all_entries(club) if entry.reference).payment_id
    payments.correct_payment(club, check, payments.PaymentDetails(DAY, "check", "", "1014"))
    payments.bounce_payment(club, check, DAY, 1200)
    assert [c.in_words(format_amount) for c in locking.changes_since_locking(club, night)] == [
        "Pay-in: Ticket, Paula Tabor, no. 1014, $110, its details changed",
        "Bounced: Ticket, Paula Tabor, no. 1014, $110 added",
        "Fee: Bounced payment, Paula Tabor, $12 added",
    ]


def test_a_locked_fundraiser_asks_about_the_lines_of_its_ledger_that_name_no_night(club):
    night = start_fundraiser(club, NAMES[:3])
    tickets.sell(club, night, tickets.Order(NAMES[3], 1, 2000, 0))
    money.record(club, Entry("bought", DAY, 900, 1, "Snacks", night=night))
    finish(club, night)
    repaid = money.record(club, Entry("refund", LATER, 900, 1))
    paid = money.record(club, Entry("on_account", LATER, 2000, 4, method="venmo"))
    ahead = money.record(club, Entry("on_account", LATER, 500, 2, method="venmo"))
    locking.lock_event(club, night)

    assert [reason.why for reason in asked(club, money.remove, repaid).reasons] == ["locked"]
    question = asked(club, payments.bounce_payment, paid.id, LATER)
    assert [reason.why for reason in question.reasons] == ["locked"]
    attempt(club, asking.Answers(), money.remove, ahead)
    money.remove(club, repaid)
    (change,) = locking.changes_since_locking(club, night)
    assert change.in_words(format_amount) == "Paid back: Ana Reyes, $9 taken away"


def test_money_from_before_a_closed_season_asks_if_its_opening_would_change(club):
    season = Season("Autumn", LATER, LATER + timedelta(60))
    season_keeping.close_season(club, season_keeping.save_season(club, season))
    gift = Entry("income", DAY, 900)
    assert str(asked(club, money.record, gift)) == (
        "That money lies before the closed season Autumn, so the balances in its report would "
        "change."
    )
    gift = money.record(club, gift)
    attempt(club, asking.Answers(), money.correct, replace(gift, date=DAY - timedelta(1)))
    assert [entry.date for entry in books.all_entries(club)] == [DAY - timedelta(1)]
