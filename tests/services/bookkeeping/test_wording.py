"""Each change to the money has a name for Undo. Each refusal says its cause, and saves nothing."""

import shutil
from dataclasses import replace
from datetime import date

import pytest

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.bookkeeping.accounts import MoneyAccount
from bunco_desk.domain.bookkeeping.books import Carry
from bunco_desk.domain.model.event import TicketType
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.services.bookkeeping import accounts, books, deposits, money, payments
from bunco_desk.services.bookkeeping.payments import PaymentDetails
from bunco_desk.services.club import clubs, members
from bunco_desk.services.fundraiser import ticket_money, tickets
from bunco_desk.services.fundraiser.new_tickets import Ticket, issue_tickets
from bunco_desk.services.fundraiser.tickets import Order
from bunco_desk.services.night import calling_off, door, envelopes, gifts, prizes
from tests.services.bookkeeping.support import ANA, BEN, CLEO, DEV, LAST, LATER, played, won_by
from tests.support import DAY, NAMES, start_fundraiser

FINISHED, UNWON, OPEN, GALA, CANCELLED = range(1, 6)
EDIE = 5
# These checks are the ledger's first entries, so each has the id that it is given here.
WAITING, BANKED, BOUNCED = (
    Entry("on_account", DAY, 900, CLEO, method="check", id=number) for number in (1, 2, 3)
)
SPENT = Entry("expense", DAY, 100)
LONG = "x" * 1000


@pytest.fixture(scope="module")
def busy_file(empty_file, tmp_path_factory):
    """Ana has won a night and leads an open one. Edie and Ben hold tickets, and Gwen's is void."""
    path = shutil.copy(empty_file, tmp_path_factory.mktemp("busy") / "busy.bunco")
    with clubs.open_club(path) as club:
        members.add_people(club, NAMES[:5])
        for check in (WAITING, BANKED, BOUNCED):
            money.record(club, check)
        deposits.make_deposit(club, 0, [BANKED.id], DAY)
        payments.bounce_payment(club, BOUNCED.id, DAY)
        won_by(club, ANA)
        won_by(club, None, LATER)
        played(club, ANA, LAST)
        start_fundraiser(club, [NAMES[4], NAMES[1], NAMES[6]], date(2026, 11, 13))
        tickets.set_type(club, GALA, TicketType("Seat", 2000))
        tickets.void_ticket(club, GALA, 2)
        door.check_in(club, GALA, BEN)
        calling_off.cancel_night(club, start_fundraiser(club, day=date(2026, 11, 14), title=""))
        money.charge_dues(club, [DEV], 300, "Dues", DAY)
    return path


@pytest.fixture
def busy(busy_file, tmp_path):
    with clubs.open_club(shutil.copy(busy_file, tmp_path / "busy.bunco")) as club:
        yield club


# Each row has a name for Undo, the night that Undo turns to, a service and its arguments.
NAMED = [
    ("Spent", None, money.record, SPENT),
    ("Spent: Dice", None, money.record, replace(SPENT, what="Dice", party="Shop")),
    ("Spent: Shop", None, money.record, replace(SPENT, party="Shop")),
    ("Payment: Cleo Marsh", None, money.record, WAITING),
    ("Correct: Payment", None, money.correct, replace(WAITING, amount=1)),
    ("Delete: Payment", None, money.remove, WAITING),
    ("Record a bounced payment", None, money.bounce, WAITING, DAY),
    ("Record a bounced payment", None, payments.bounce_payment, 1, DAY),
    ("Move money between accounts", None, money.move_money, "cash", "bank", 100, DAY),
    ("Make a deposit", None, money.deposit, 100, [], DAY),
    ("Make a deposit", None, deposits.make_deposit, 0, [1], DAY),
    ("Take a check out of its deposit", None, deposits.take_out_of_deposit, 2),
    ("Record a bounced payment's fee", None, money.record_bounce_fee, WAITING, DAY, 1, "", False),
    ("Correct a deposit", None, deposits.shrink_deposit, 4, 900),
    ("Dues for 1 person", None, money.charge_dues, [ANA], 100, "", DAY),
    ("Dues for 2 people", None, money.charge_dues, [ANA, BEN], 100, "", DAY),
    ("Debt forgiven: Dev Rao", None, money.clear_debt, DEV, True),
    ("Payment: Dev Rao", None, money.clear_debt, DEV, False),
    ("Record a 50/50", None, money.record_fifty_fifty, OPEN, 100, "", DAY),
    (
        "Move the Buncos carry to the kitty",
        None,
        money.move_carry_to_kitty,
        Carry(2, "Buncos", 1000),
    ),
    ("Correct a payment", None, payments.correct_payment, 1, PaymentDetails(LATER, "check")),
    ("Delete a payment", None, payments.remove_payment, 1),
    ("A gift", None, payments.record_payment, [WAITING], "A gift"),
    ("Add the account Jar", None, accounts.keep_account, MoneyAccount("", "Jar")),
    ("Change the account Jar", None, accounts.keep_account, MoneyAccount("cash", "Jar")),
    ("Check in Edie Novak", OPEN, door.check_in, OPEN, EDIE),
    ("Check in Jo", OPEN, door.check_in_newcomer, OPEN, " Jo "),
    ("Ben Okafor is not here", OPEN, door.check_out, OPEN, BEN),
    ("Edie Novak paid", OPEN, door.mark_paid, OPEN, EDIE),
    ("Ana Reyes has not paid", OPEN, door.mark_paid, OPEN, ANA, False),
    ("Ana Reyes paid by Venmo", OPEN, door.pay_by, OPEN, ANA, "venmo"),
    ("Use Ana Reyes's credit", OPEN, door.use_later_credit, OPEN, ANA),
    ("Keep Edie Novak's credit", OPEN, door.use_later_credit, OPEN, EDIE, False),
    ("Ana Reyes left the change", OPEN, door.keep_the_change, OPEN, ANA, 1000),
    ("Everyone's here and paid", OPEN, door.everyone_here_and_paid, OPEN, [EDIE]),
    ("Change Ana Reyes's pay-in", OPEN, door.set_pay_in, OPEN, ANA, 100, 100),
    ("Say who Ana Reyes stands in for", OPEN, door.set_stand_in, OPEN, ANA, EDIE),
    ("Pin Ana Reyes", OPEN, door.pin_player, OPEN, ANA, 0),
    ("Edie Novak plays from round 3", OPEN, door.arrive, OPEN, EDIE, 2),
    ("Edie Novak came late", None, door.come_late, OPEN, EDIE, 2),
    ("Jo came late", None, door.come_late, OPEN, " Jo ", 2),
    ("Ben Okafor leaves before round 3", OPEN, door.leave, OPEN, BEN, 2),
    ("Say who won Buncos", OPEN, prizes.pick_winners, OPEN, 0, [ANA]),
    ("Change how Buncos was paid", OPEN, prizes.pay_differently, OPEN, 0, ()),
    ("Change how Buncos was paid", OPEN, envelopes.record_payout, OPEN, 0, (), {}),
    ("Ana Reyes's prize is not handed over yet", OPEN, prizes.set_handed_over, OPEN, ANA, False),
    ("Pay Ana Reyes's prize by Check", OPEN, envelopes.pay_envelope_by, OPEN, ANA, "check"),
    ("Keep back what Ana Reyes owes", OPEN, envelopes.keep_back, OPEN, ANA),
    ("Pay Ana Reyes for the gifts", OPEN, gifts.pay_for_gifts, OPEN, ANA, 500, DAY),
    ("Finish the night", OPEN, prizes.finish_night, OPEN),
    ("Reopen the night", FINISHED, prizes.reopen_night, FINISHED),
    ("Cancel the night of 12 Nov 2026", OPEN, calling_off.cancel_night, OPEN),
    ("Delete the night of 12 Nov 2026", None, calling_off.delete_night, OPEN),
    ("Add a ticket type", GALA, tickets.set_type, GALA, TicketType("Pair", 1)),
    ("Change a ticket type", GALA, tickets.set_type, GALA, TicketType("Pair", 1), "Seat"),
    ("Remove a ticket type", GALA, tickets.set_type, GALA, None, "Seat"),
    ("Sell Jo 2 tickets", GALA, tickets.sell, GALA, Order(" Jo ", 2, 0, 0)),
    ("Add tickets", GALA, issue_tickets, GALA, [(ANA, Ticket())]),
    ("Change Edie Novak's ticket", GALA, tickets.change_ticket, GALA, 0, "", 1, None),
    ("Pass a ticket to Jo", GALA, tickets.pass_ticket, GALA, 0, " Jo "),
    ("Rename Edie Novak", GALA, tickets.rename_holder, GALA, 0, "Edith Novak"),
    ("Void Edie Novak's ticket", GALA, tickets.void_ticket, GALA, 0),
    ("Refund Edie Novak", GALA, ticket_money.refund_ticket, GALA, 0),
    ("Give out the tables", OPEN, tickets.give_out_tables, OPEN),
]


@pytest.mark.parametrize("row", NAMED, ids=lambda row: row[0])
def test_a_change_is_one_step_with_a_name(busy, row):
    label, night, service, *arguments = row
    before = busy.next_undo()
    service(busy, *arguments)
    step = busy.next_undo()
    assert (step.label, step.place.night) == (label, night)
    busy.undo()
    assert busy.next_undo() == before


def order(**facts):
    return replace(Order("Jo", 1, 2000, 0), **facts)


BOUNCE = Entry("bounced", DAY, 900, CLEO, method="check", reverses=WAITING.id)
PAY_IN = Entry("pay_in", DAY, 500, ANA)
# Each message, and the calls that meet it.
REFUSED = {
    "Type an amount above zero.": [
        (money.record, replace(SPENT, amount=0)),
        (money.clear_debt, ANA, False),
        (money.clear_debt, CLEO, False),
    ],
    "Choose who this is about.": [(money.record, Entry("dues", DAY, 1))],
    "“gold” is not a way of paying.": [
        (money.record, replace(SPENT, method="gold")),
        (envelopes.pay_envelope_by, OPEN, ANA, "gold"),
        (ticket_money.pay_tickets, GALA, [0], "gold"),
    ],
    "Money for a cause belongs to a fundraiser.": [
        (money.record, Entry("to_cause", DAY, 1, night=night)) for night in (None, OPEN)
    ],
    "That account is no longer in the club.": [
        (money.move_money, *ends, 1, DAY) for ends in (("jar", "cash"), ("cash", "jar"))
    ],
    "Choose two different accounts.": [
        (money.move_money, "cash", to, 1, DAY) for to in ("cash", "")
    ],
    "This entry follows from its night. Change it there.": [
        (money.record, PAY_IN),
        (money.remove, PAY_IN),
        (money.correct, replace(PAY_IN, id=WAITING.id)),
        (payments.record_payment, [PAY_IN], "Paid"),
    ],
    "That entry is no longer in the ledger.": [(money.remove, replace(SPENT, id=999))],
    "This payment bounced. Delete the line that says so first.": [
        (money.remove, BOUNCED),
        (money.correct, replace(BOUNCED, amount=1)),
        (payments.remove_payment, BOUNCED.id),
        (payments.correct_payment, BOUNCED.id, PaymentDetails(DAY, "check", payer=ANA)),
    ],
    "That payment has already bounced.": [
        (money.bounce, BOUNCED, DAY),
        (payments.bounce_payment, BOUNCED.id, DAY),
    ],
    "Only a check or an online payment to the club can bounce.": [
        (money.record, replace(BOUNCE, reverses=4)),
        (payments.bounce_payment, 4, DAY),
    ],
    "A payment bounces whole, for the same person and night.": [
        (money.record, replace(BOUNCE, **change))
        for change in ({"amount": 1}, {"person": ANA}, {"night": OPEN}, {"kind": "bounced_income"})
    ],
    "Edie Novak has no such charge on 12 Nov 2026 for Ana Reyes to pay.": [
        (money.record, Entry("payment", DAY, 1, EDIE, night=OPEN, payer=ANA))
    ],
    "One of those checks is no longer waiting to be deposited.": [
        (money.deposit, 0, [WAITING, WAITING], DAY),
        (money.deposit, 0, [BOUNCED], DAY),
        (deposits.make_deposit, 0, [WAITING.id, BANKED.id], DAY),
    ],
    "Type the cash, or tick a check.": [(deposits.make_deposit, 0, [], DAY)],
    "That payment is not in a deposit.": [(deposits.take_out_of_deposit, WAITING.id)],
    "That check was paid out, not deposited. Correct that payment instead.": [
        (deposits.shrink_deposit, WAITING.id, 1)
    ],
    "Tick at least one person.": [(money.charge_dues, [], 1, "", DAY)],
    "Dev Rao owes $3, so no more than that can be forgiven.": [
        (money.forgive_debts, Entry("forgiven", DAY, 301, DEV))
    ],
    "Cleo Marsh owes $0, so no more than that can be forgiven.": [
        (money.forgive_debts, Entry("forgiven", DAY, 1, CLEO))
    ],
    "That carry is no longer waiting.": [(money.move_carry_to_kitty, Carry(1, "Buncos", 1000))],
    "The ledger has no payment 999, or it is void.": [(payments.payment_of, 999)],
    "A payment has one payer, one date and one way of paying.": [
        (payments.record_payment, [WAITING, replace(WAITING, **change)], "Paid")
        for change in ({"person": ANA}, {"date": LATER}, {"method": "cash"}, {"account": "bank"})
    ],
    "“Bank” is the name of another account.": [
        (accounts.keep_account, MoneyAccount(key, "bank")) for key in ("", "cash")
    ],
    "Ana Reyes has results tonight, and so stays checked in. "
    "For someone who has gone home, choose “Left early”.": [(door.check_out, OPEN, ANA)],
    "That payment was recorded with its details. Change or refund it from the ··· menu.": [
        (door.mark_paid, GALA, BEN, False)
    ],
    "That is less than Ana Reyes has to pay.": [(door.keep_the_change, OPEN, ANA, 499)],
    "A player can only stand in for someone else.": [(door.set_stand_in, OPEN, ANA, ANA)],
    "That player is not checked in for this night.": [
        (door.set_pay_in, OPEN, EDIE, 1, 0),
        (prizes.pay_differently, OPEN, 0, ((EDIE, 1),)),
    ],
    "This night has no round 0.": [(door.arrive, OPEN, EDIE, -1)],
    "This night has no round 100.": [(door.leave, OPEN, BEN, 99)],
    "Ben Okafor is not in line for Buncos.": [(prizes.pick_winners, OPEN, 0, [BEN])],
    "There is nobody to draw from: everyone here has won something.": [
        (prizes.draw_winner, UNWON, 0, True)
    ],
    "This night was cancelled, so it cannot be finished.": [(prizes.finish_night, CANCELLED)],
    "The night of 14 Nov 2026 is already cancelled.": [(calling_off.cancel_night, CANCELLED)],
    "The night of 10 Sep 2026 is finished, so it cannot be cancelled.": [
        (calling_off.cancel_night, FINISHED)
    ],
    "There is already a type called SEAT.": [(tickets.set_type, GALA, TicketType("SEAT", 1))],
    "A ticket can have from 1 to 40 seats.": [
        (tickets.set_type, GALA, TicketType("Hall", 1, seats)) for seats in (0, 41)
    ],
    "A sale can have from 1 to 1,000 seats.": [
        (tickets.sell, GALA, order(seats=seats)) for seats in (0, 1001)
    ],
    "That is more than the price. Record the rest as a donation.": [
        (tickets.sell, GALA, order(paid=2000, credit=1))
    ],
    "Jo does not have that much credit.": [(tickets.sell, GALA, order(credit=1))],
    "Ben Okafor already has a ticket. If this is another, type Ben Okafor (2).": [
        (tickets.sell, GALA, order(seats=2, guests=["Ben Okafor"]))
    ],
    "That is 2 people for 1 seat.": [(tickets.sell, GALA, order(guests=["Jo", "Kit"]))],
    "Type the name of at least one guest.": [(tickets.sell, GALA, order(is_coming=False))],
    "That ticket is void.": [(tickets.void_ticket, GALA, 2)],
    "That ticket is no longer on the list.": [(tickets.void_ticket, GALA, n) for n in (-1, 3)],
    "Ben Okafor is checked in with this ticket. Undo the check-in first.": [
        (tickets.pass_ticket, GALA, 1, "Jo")
    ],
    "The club already has Ana Reyes. If that is who this ticket is for, pass it on instead. "
    "If they are two people, add an initial.": [(tickets.rename_holder, GALA, 0, "Ana Reyes")],
}
# Each field, as a refusal names it, and the calls that type too much in it.
TOO_LONG = {
    "A purpose": [(money.record, replace(SPENT, what=LONG))],
    "A name": [(money.record, replace(SPENT, party=LONG))],
    "A category": [(money.record, replace(SPENT, category=LONG))],
    "A reference": [
        (money.record, replace(SPENT, reference=LONG)),
        (tickets.sell, GALA, order(reference=LONG)),
    ],
    "An account's name": [(accounts.keep_account, MoneyAccount("", LONG))],
    "A note": [(door.set_pay_in, OPEN, ANA, 1, 1, "cash", LONG)],
    "A ticket type's name": [(tickets.set_type, GALA, TicketType(LONG, 1))],
    "A type": [(tickets.change_ticket, GALA, 0, LONG, 1, None)],
    "A ticket's type": [(tickets.sell, GALA, order(type=LONG))],
    "An order number": [(issue_tickets, GALA, [(ANA, Ticket(order=LONG))])],
    "A ticket number": [(issue_tickets, GALA, [(ANA, Ticket(number=LONG))])],
}


def refusals(club, calls):
    before = club.next_undo(), books.all_entries(club)
    for service, *arguments in calls:
        with pytest.raises(Refusal) as refusal:
            service(club, *arguments)
        assert (club.next_undo(), books.all_entries(club)) == before
        yield str(refusal.value)


@pytest.mark.parametrize("message", REFUSED)
def test_a_refusal_says_its_cause(busy, message):
    assert set(refusals(busy, REFUSED[message])) == {message}


@pytest.mark.parametrize("field", TOO_LONG)
def test_too_long_a_text_is_refused_by_the_name_of_its_field(busy, field):
    assert {message[: len(field) + 1] for message in refusals(busy, TOO_LONG[field])} == {
        f"{field} "
    }
