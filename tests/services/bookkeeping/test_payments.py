"""A payment is one thing: it is listed, deposited, bounced and given back whole, to its payer."""

from dataclasses import replace
from datetime import date, timedelta

import pytest

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.model.event import Lot, Ware
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.pot import Pot, Prize
from bunco_desk.domain.reconciling.statements import Statement, StatementRow
from bunco_desk.services.bookkeeping import accounts, books, deposits, ledger, money, payments
from bunco_desk.services.bookkeeping.ledger import LedgerFilter
from bunco_desk.services.club import members, merging
from bunco_desk.services.fundraiser import auction, ticket_money, tickets
from bunco_desk.services.imports import statements
from bunco_desk.services.night import calling_off, cards, door, envelopes, nights, prizes
from bunco_desk.services.reporting import checking, reports
from tests.services.bookkeeping.support import LATER, held
from tests.support import DAY, NAMES, start_fundraiser, start_night

GUESTS = ["Ana Reyes", "Ben Okafor", "Cleo Marsh"]


def owed(club):
    people = members.everyone(club)
    return {people[who].name: n for who, n in books.club_books(club).owed.items()}


def rows(club, **wanted):
    lines = ledger.ledger_lines(club, LedgerFilter(**wanted))
    live = [line for line in lines if not line.entry.void]
    return [(row.first.who, row.amount, len(row.lines)) for row in ledger.as_rows(live)]


def who(club, name):
    return members.find_person(club, name)


def pay_by_statement(club, name, amount, day=DAY):
    row = StatementRow(2, day, amount, who=name, method="venmo")
    venmo = statements.account_named(club, "Venmo")
    (verdict,) = statements.settle_statement(club, Statement("", "Venmo", (row,)), venmo).verdicts
    return verdict.outcome


@pytest.fixture
def gala(club):
    """Paula has paid for herself and three guests with check 1041, for $110."""
    night = start_fundraiser(club)
    order = tickets.Order("Paula Tabor", 4, 11000, 11000, "", "check", "1041", guests=GUESTS)
    tickets.sell(club, night, order)
    return night


def the_check(club):
    (check,) = deposits.waiting_checks(club)
    return check


def test_one_check_for_a_table_is_one_payment_by_its_payer(club, gala):
    check = the_check(club)
    assert (payments.payer_name(club, check), check.total, check.reference) == (
        *("Paula Tabor", 11000, "1041"),
    )
    assert rows(club) == [("Paula Tabor", 11000, 4)]
    assert rows(club, words="110") == rows(club)
    assert [line.for_whom for line in ledger.ledger_lines(club)] == ["", *GUESTS]


@pytest.mark.parametrize("is_banked", [False, True])
def test_a_check_bounces_whole_and_its_payer_owes_it(club, gala, is_banked):
    check = the_check(club)
    if is_banked:
        deposits.make_deposit(club, 0, [check.id], DAY)
    back = payments.bounce_payment(club, check.id, DAY, fee=1200)
    assert (back.total, len(back.lines), owed(club)) == (11000, 4, {"Paula Tabor": 11000})
    assert held(club) == {"Checks to deposit": 0, "Bank": -1200}
    night = nights.night_of(club, gala)
    assert reports.figures_of_night(club, night).unpaid == books.unpaid_at(club, night) == 11000
    assert [(t.paid, t.to_pay) for t in tickets.ticket_lines(club, night)] == [(0, 2750)] * 4
    assert door.accounts(club, night).of(who(club, "Ana Reyes")).due(night) == 0
    with pytest.raises(Refusal, match="already bounced"):
        payments.bounce_payment(club, check.id, DAY)

    ticket_money.pay_tickets(club, gala, range(4), "cash")
    assert (owed(club), rows(club)[-1]) == ({}, ("Paula Tabor", 11000, 4))
    assert books.unpaid_at(club, nights.night_of(club, gala)) == 0


def test_bouncing_one_line_still_bounces_that_line(club, gala):
    money.bounce(club, the_check(club).lines[1], DAY)
    assert (owed(club), held(club)) == ({"Ana Reyes": 2750}, {"Checks to deposit": 8250})


def test_what_was_paid_for_a_ticket_goes_back_to_whoever_paid_it(club, gala):
    tickets.void_ticket(club, gala, 1)
    assert owed(club) == {"Paula Tabor": -2750}
    tickets.pass_ticket(club, gala, 2, "Dev Rao")
    ticket_money.refund_ticket(club, gala, 2, "cash")
    assert rows(club)[-1] == ("Paula Tabor", -2750, 1)
    tickets.change_ticket(club, gala, 3, "", 2000, None)
    assert owed(club) == {"Paula Tabor": -3500}
    tickets.change_ticket(club, gala, 3, "", 2750, None)
    door.check_in(club, gala, who(club, "Ana Reyes"))  # she comes anyway, and pays for herself
    assert owed(club) == {"Paula Tabor": -2750, "Ana Reyes": 2500}


def test_nothing_of_a_bounced_check_is_refunded_or_left_as_credit(club, gala):
    payments.bounce_payment(club, the_check(club).id, DAY)
    assert ticket_money.refundable(club, nights.night_of(club, gala), 1) == 0
    ticket_money.refund_ticket(club, gala, 1)
    assert owed(club) == {"Paula Tabor": 8250}
    money.clear_debt(club, who(club, "Paula Tabor"), forgive=True)
    calling_off.cancel_night(club, gala, refund=True)
    assert (owed(club), held(club)) == ({}, {"Checks to deposit": 0})


@pytest.mark.parametrize(("refund", "after"), [(True, {}), (False, {"Paula Tabor": -11000})])
def test_cancelling_gives_the_whole_check_back_to_its_payer(club, gala, refund, after):
    calling_off.cancel_night(club, gala, refund)
    assert owed(club) == after
    assert rows(club)[1:] == ([("Paula Tabor", -11000, 4)] if refund else [])


def test_a_sale_books_what_was_handed_over_whatever_was_paid_before(club):
    night = start_fundraiser(club, ["Ana Reyes"])
    tickets.void_ticket(club, night, 0)
    tickets.sell(club, night, tickets.Order("Ana Reyes", 1, 2500, 2500, method="venmo"))
    assert (held(club), owed(club)) == ({"Cash box": 2000, "Venmo": 2500}, {"Ana Reyes": -2000})
    assert door.accounts(club, nights.night_of(club, night)).method(1) == "venmo"


def test_a_buyer_can_spend_her_credit_on_a_guests_seat_and_gets_it_back(club):
    night = start_fundraiser(club, ["Ana Reyes"])
    tickets.void_ticket(club, night, 0)
    order = tickets.Order("Ana Reyes", 2, 5000, 3000, guests=["Ben Okafor"], credit=2000)
    with pytest.raises(Refusal, match="that much credit"):
        tickets.sell(club, night, replace(order, paid=0, credit=2001))
    tickets.sell(club, night, order)
    assert (held(club), owed(club)) == ({"Cash box": 5000}, {})
    tickets.void_ticket(club, night, 2)
    assert owed(club) == {"Ana Reyes": -2500}


ENDS = {
    "void": lambda club, night: tickets.void_ticket(club, night, 0),
    "refund": lambda club, night: ticket_money.refund_ticket(club, night, 0),
    "pass on": lambda club, night: tickets.pass_ticket(club, night, 0, "Ben Okafor"),
    "cancel": lambda club, night: calling_off.cancel_night(club, night, True),
    "delete": calling_off.delete_night,
}


@pytest.mark.parametrize("end", ENDS)
@pytest.mark.parametrize("dues", [0, 700])
def test_forgiving_goes_when_its_charge_goes(club, end, dues):
    night = start_fundraiser(club)
    ana = tickets.sell(club, night, tickets.Order("Ana Reyes", 1, 2000, 0))
    if dues:
        money.charge_dues(club, [ana], dues, "Dues", DAY)
    money.record(club, Entry("forgiven", DAY, 2000 + dues, ana))
    ENDS[end](club, night)
    assert (owed(club), books.club_books(club).held) == ({}, 0)
    assert books.club_books(club).kitty == (-2000 if end == "pass on" else 0)
    assert checking.check_club(club).problems == []


def test_no_more_than_is_owed_can_be_forgiven(club):
    ana = members.add_person(club, "Ana Reyes").id
    money.charge_dues(club, [ana], 500, "Dues", DAY)
    with pytest.raises(Refusal, match=r"owes \$5,"):
        money.forgive_debts(club, Entry("forgiven", DAY, 501, ana))


def test_unticking_an_envelope_takes_back_only_the_last_handover(club):
    pot = Pot(prizes=(Prize("Wins", "wins", amount=2500), Prize("Buncos", "buncos", amount=1000)))
    night = start_night(club, 8, pot=pot).id
    cards.set_totals(club, night, {(1, "wins"): 9, (2, "buncos"): 3})
    prizes.finish_night(club, night)
    cards.set_totals(club, night, {(1, "buncos"): 4})
    prizes.settle(club, night, [1])
    before = books.club_books(club)
    prizes.set_handed_over(club, night, 1, True)
    assert books.club_books(club).held == before.held - 1000
    prizes.set_handed_over(club, night, 1, False)
    assert books.club_books(club) == before


def test_an_envelope_of_two_prizes_is_one_payment_and_is_taken_back_whole(club):
    pot = Pot(prizes=(Prize("Wins", "wins", amount=2500), Prize("Buncos", "buncos", amount=1000)))
    night = start_night(club, 8, pot=pot).id
    cards.set_totals(club, night, {(1, "wins"): 9, (1, "buncos"): 3})
    money.charge_dues(club, [1], 300, "Dues", DAY)
    envelopes.keep_back(club, night, 1)
    prizes.finish_night(club, night)
    assert rows(club)[-2:] == [(NAMES[0], -3500, 2), (NAMES[0], 300, 1)]
    prizes.set_handed_over(club, night, 1, False)
    assert (held(club), owed(club)) == ({"Cash box": 4000}, {NAMES[0]: 300})


def test_unticking_at_the_door_takes_back_only_the_last_tick(club):
    night = start_night(club, 4).id
    money.charge_dues(club, [1], 300, "Dues", DAY)
    door.mark_paid(club, night, 1)
    door.mark_paid(club, night, 1, paid=False)
    assert (held(club), owed(club)) == ({"Cash box": 2000}, {NAMES[0]: 300})


def test_a_past_night_does_not_spend_credit_that_came_after_it_unless_she_says_so(club):
    members.add_people(club, NAMES[:4])
    money.record(club, Entry("on_account", date(2026, 12, 1), 1000, 1))
    october = nights.create_night(club, date(2026, 10, 8), pot=Pot(pay_in=1000)).id
    door.everyone_here_and_paid(club, october)
    assert (held(club), owed(club)) == ({"Cash box": 5000}, {NAMES[0]: -1000})
    night = door.mark_paid(club, october, 1, paid=False)
    assert door.accounts(club, night).of(1).spared_credit == 1000
    night = door.use_later_credit(club, october, 1)
    assert (door.accounts(club, night).of(1).unpaid, owed(club)) == (0, {})


def test_a_payment_recorded_after_a_past_night_settles_it(club):
    members.add_people(club, NAMES[:1])
    october = nights.create_night(club, date(2026, 10, 8)).id
    night = door.check_in(club, october, 1)
    money.record(club, Entry("on_account", date(2026, 12, 1), 500, 1))
    assert door.accounts(club, night).of(1).unpaid == 0


def test_a_payment_through_a_statement_is_like_any_other(club):
    gala = start_fundraiser(club)
    ana = tickets.sell(club, gala, tickets.Order("Ana Reyes", 1, 2000, 0))
    assert pay_by_statement(club, "Ana Reyes", 2000) == "new"
    balances = door.accounts(club, nights.night_of(club, gala))
    assert (balances.method(ana), balances.of(ana).before) == ("venmo", 0)
    assert rows(club, night=gala) == [("Ana Reyes", 2000, 1)]
    calling_off.cancel_night(club, gala, refund=True)
    assert (held(club), owed(club)) == ({"Venmo": 0}, {})


def test_a_fundraisers_ledger_adds_up_to_nothing_once_all_is_paid_and_handed_over(club, gala):
    dev = members.add_person(club, "Dev Rao").id
    money.charge_dues(club, [dev, who(club, "Ana Reyes")], 700, "Dues", DAY)
    door.mark_paid(club, gala, who(club, "Ana Reyes"))  # her dues, at the fundraiser's door
    lot = auction.keep_lot(club, gala, Lot(0, 0, "Quilt")).event.lots[0]
    auction.sell_lot(club, gala, lot.key, dev, 5200)
    assert pay_by_statement(club, "Dev Rao", 5900) == "new"  # the lot and his dues
    assert auction.lots_of(club, nights.night_of(club, gala))[0].method == "venmo"
    money.record(club, Entry("bought", DAY, 1850, dev, "Snacks", night=gala))
    money.record(club, Entry("refund", DAY + timedelta(1), 1850, dev))
    money.record(club, Entry("to_cause", DAY, 11000 + 5200 - 1850, night=gala))
    assert sorted(amount for _, amount, _ in rows(club, night=gala)) == [-14350, -1850, 5200, 11000]
    assert sum(amount for _, amount, _ in rows(club)) == 1400


def test_a_tick_that_a_statement_confirmed_leaves_a_void(club):
    members.add_people(club, NAMES[:1])
    night = nights.create_night(club, DAY).id
    door.mark_paid(club, night, 1, method="venmo")
    assert pay_by_statement(club, NAMES[0], 500) == "matched"
    door.mark_paid(club, night, 1, paid=False)
    assert [bool(line.entry.void) for line in ledger.ledger_lines(club)] == [True]


def test_a_deposited_check_stays_until_it_is_taken_out_of_its_deposit(club, gala):
    check = the_check(club)
    money.record(club, Entry("opening", DAY, 4000))
    deposits.make_deposit(club, 4000, [check.id], DAY)
    for attempt in (
        lambda: calling_off.delete_night(club, gala),
        lambda: payments.remove_payment(club, check.id),
        lambda: payments.correct_payment(club, check.id, payments.PaymentDetails(DAY, "cash")),
    ):
        with pytest.raises(Refusal, match="Take it out of that deposit first"):
            attempt()
    deposits.take_out_of_deposit(club, check.id)
    assert held(club) == {"Cash box": 0, "Checks to deposit": 11000, "Bank": 4000}
    assert ledger.ledger_lines(club)[-1].what == "Deposit of $40"
    calling_off.delete_night(club, gala)
    assert held(club) == {"Cash box": 0, "Bank": 4000}


def test_checks_leave_their_account_whole(club, gala):
    with pytest.raises(Refusal, match="whole"):
        money.move_money(club, "checks", "bank", 2750, DAY)
    with pytest.raises(Refusal, match="Only a check"):
        money.move_money(club, "bank", "checks", 100, DAY)
    money.move_money(club, "checks", "bank", 11000, DAY)
    tickets.sell(club, gala, tickets.Order("Dev Rao", 1, 2000, 2000, method="check"))
    assert the_check(club).total == 2000


def test_correcting_a_payment_corrects_every_line_and_one_line_alone_leaves_it(club, gala):
    check = the_check(club)
    payments.correct_payment(club, check.id, payments.PaymentDetails(DAY, "venmo"))
    assert (held(club), rows(club)) == ({"Venmo": 11000}, [("Paula Tabor", 11000, 4)])
    money.correct(club, replace(payments.payment_of(club, check.id).lines[0], method="cash"))
    assert rows(club) == [("Paula Tabor", 2750, 1), ("Paula Tabor", 8250, 3)]


def test_after_finish_a_changed_bid_or_category_leaves_the_old_one_in_the_ledger(club, gala):
    lot = auction.keep_lot(club, gala, Lot(0, 0, "Quilt")).event.lots[0]
    ware = auction.keep_ware(club, gala, Ware(0, "Mulligans", 500)).event.wares[0]
    auction.ring_up(club, gala, ware.key, 2)
    auction.sell_lot(club, gala, lot.key, 1, 50000)
    auction.sell_lot(club, gala, lot.key, 1, 52000)
    auction.keep_ware(club, gala, replace(ware, category="Games"))
    assert ledger.night_voids(club, gala) == []
    prizes.finish_night(club, gala)
    auction.sell_lot(club, gala, lot.key, 1, 32000)
    auction.keep_ware(club, gala, replace(ware, category="Other"))
    voids = [(e.amount, e.category, e.void) for e in ledger.night_voids(club, gala)]
    assert voids == [(52000, "", date.today()), (1000, "Games", date.today())]


def test_two_records_of_a_holder_merge_once_one_ticket_is_void(club):
    night = start_fundraiser(club, ["Ana Reyes", "Anna Reyes"])
    with pytest.raises(Refusal, match="void or refund"):
        merging.merge_people(club, 1, 2)
    tickets.void_ticket(club, night, 1)
    merging.merge_people(club, 1, 2)
    assert (owed(club), accounts.cash_in_box(club)) == ({"Ana Reyes": -2000}, 4000)
    assert checking.check_club(club).problems == []


def test_a_bounce_and_the_payment_that_makes_it_good_count_under_tickets(club, gala):
    payments.bounce_payment(club, the_check(club).id, DAY)
    money.clear_debt(club, who(club, "Paula Tabor"), forgive=False)
    assert {line.categories for line in ledger.ledger_lines(club)} == {("Tickets",)}


def test_a_deposit_is_its_cash_and_its_checks_under_one_total(club, gala):
    gift = money.record(club, Entry("income", DAY, 900, method="check"))
    paulas = deposits.waiting_checks(club)[0].id
    deposits.make_deposit(club, 500, [paulas, gift.id], LATER, "other", "S1")
    deposit = deposits.deposit_of(club, money.stored_entry(club, gift))
    checks, cash = deposit.transfers
    moved = Entry("transfer", LATER, 0, what="Deposit of $124", to_account="other", reference="S1")
    assert checks == replace(moved, amount=11900, method="check", account="checks", id=checks.id)
    assert cash == replace(moved, amount=500, account="cash", deposit=checks.id, id=cash.id)
    assert (deposit.cash, deposit.total, [c.id for c in deposit.checks]) == (
        500,
        12400,
        [paulas, gift.id],
    )
    assert deposits.deposit_of(club, checks) == deposits.deposit_of(club, cash) == deposit
    assert deposits.deposit_of(club, gift) is None
    deposits.take_out_of_deposit(club, paulas)
    cash = money.stored_entry(club, cash)
    assert [(e.amount, e.what) for e in deposits.deposit_of(club, cash).transfers] == [
        *((900, "Deposit of $14"), (500, "Deposit of $14"))
    ]


@pytest.mark.parametrize("pass_on", [False, True])
def test_a_bounces_fee_is_the_fundraisers_unless_it_is_passed_on(club, gala, pass_on):
    check, paula = the_check(club), who(club, "Paula Tabor")
    assert payments.is_a_fundraisers(club, check) and payments.may_bounce(club, check)
    back = payments.bounce_payment(club, check.id, LATER, 1200, pass_on=pass_on)
    assert not (payments.may_bounce(club, check) or payments.may_bounce(club, back))
    fee = Entry("fee", LATER, 1200, paula, "Bounced payment", "other", account="bank")
    dues = Entry("dues", LATER, 1200, paula, "The bank's fee", category="Fees")
    added = [replace(e, id=None) for e in books.all_entries(club) if e.id > back.lines[-1].id]
    assert added == ([fee, dues] if pass_on else [replace(fee, night=gala)])
    assert payments.bounces_by_payer(club) == {
        paula: [
            payments.Bounce(bounce.id, LATER, "check", line.charge, line.person)
            for bounce, line in zip(back.lines, check.lines, strict=True)
        ]
    }
    night = nights.night_of(club, gala)
    assert books.unpaid_at(club, night) == 11000
    assert {(x.paid, x.to_pay, x.owed_by) for x in tickets.ticket_lines(club, night)[1:]} == {
        (0, 2750, paula)
    }


@pytest.mark.parametrize(
    ("pass_on", "owes", "party"), [(False, {}, "Shop"), (True, {"Shop": 300}, "")]
)
def test_a_stranger_joins_the_list_only_to_owe_for_a_bounce(club, pass_on, owes, party):
    night = start_night(club, 4).id
    gift = money.record(club, Entry("income", DAY, 900, method="venmo", night=night, party="Shop"))
    payment = payments.payment_of(club, gift.id)
    assert (payments.payer_name(club, payment), payments.is_a_fundraisers(club, payment)) == (
        "Shop",
        False,
    )
    payments.bounce_payment(club, gift.id, LATER, 300, "card", pass_on)
    (fee,) = (entry for entry in books.all_entries(club) if entry.kind == "fee")
    assert (owed(club), fee.party, fee.night) == (owes, party, None)
    assert held(club) == {"Cash box": 2000, "Venmo": 900, "Card and ticket sites": -1200}


@pytest.mark.parametrize(
    ("charge", "debt", "day", "is_why"),
    [
        (3, 3, LATER, True),
        (3, 9, LATER, True),
        (3, 4, DAY, False),
        (None, 9, LATER, True),
        (None, 4, DAY, True),
        (None, 4, LATER, False),
    ],
)
def test_a_bounce_explains_its_own_charge_or_else_any_earlier_debt(charge, debt, day, is_why):
    bounce = payments.Bounce(9, DAY, "check", charge)
    assert bounce.is_why_unpaid(Entry("dues", day, 100, id=debt)) is is_why


def test_a_payment_can_be_given_another_payer_and_all_its_details(club, gala):
    check, ana, paula = the_check(club), who(club, "Ana Reyes"), who(club, "Paula Tabor")
    assert payments.payments_of_person(club, paula) == [check]
    assert [p.lines for p in payments.payments_of_person(club, ana)] == [check.lines[1:2]]
    with pytest.raises(
        Refusal, match=f"^{check.lines[1].id} is one line of the payment {check.id}"
    ):
        payments.payment_of(club, check.lines[1].id)
    payments.correct_payment(
        club, check.id, payments.PaymentDetails(LATER, "card", "bank", "R2", ana)
    )
    now = payments.payment_of(club, check.id)
    assert (now.date, now.method, now.account, now.reference, now.payer) == (
        LATER,
        "card",
        "bank",
        "R2",
        ana,
    )
    assert [line.party for line in now.lines] == ["Ana Reyes", "", "Ana Reyes", "Ana Reyes"]
    ticket_money.refund_ticket(club, gala, 2)
    for correct in (
        lambda: payments.correct_payment(
            club, check.id, payments.PaymentDetails(DAY, "card", payer=paula)
        ),
        lambda: money.correct(club, replace(now.lines[2], payer=paula)),
    ):
        with pytest.raises(Refusal) as refusal:
            correct()
        assert str(refusal.value) == (
            "Some of this was paid back to Ana Reyes. "
            "Delete that refund first, and then say who paid."
        )


def test_two_payments_that_one_change_records_stay_two(club):
    gifts = [Entry("income", DAY, amount, party="Shop") for amount in (100, 200)]
    with club.change("Gifts"):
        for _ in range(2):
            payments.record_payment(club, gifts, "")
    assert rows(club) == [("Shop", 300, 2)] * 2


def test_a_check_that_bounces_after_its_refund_is_owed_and_another_may_pay_toward_it(club, gala):
    check, ana = the_check(club), who(club, "Ana Reyes")
    calling_off.cancel_night(club, gala, refund=True)
    last = payments.bounce_payment(club, check.id, LATER).lines[-1]
    assert owed(club) == {"Paula Tabor": 11000}
    money.record(club, Entry("on_account", LATER, 2750, last.person, charge=last.id, payer=ana))
    assert owed(club) == {"Paula Tabor": 8250}
