"""Export a night, do a few random things, and import the file again as a correction."""

import os
import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from datetime import date

import pytest

from bunco_desk.domain.awarding.prizes import outcomes
from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.bookkeeping.payments import as_payments
from bunco_desk.domain.model.event import Lot, Ware
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.pot import Pot, Prize
from bunco_desk.domain.reconciling.statements import Statement, StatementRow
from bunco_desk.services.bookkeeping import books, deposits, ledger, money, payments
from bunco_desk.services.club import members, merging
from bunco_desk.services.fundraiser import auction, fundraisers, supporters, ticket_money, tickets
from bunco_desk.services.imports import statements
from bunco_desk.services.night import calling_off, cards, door, envelopes, nights, prizes
from tests.services.imports.support import bring_in, exported
from tests.support import DAY, NAMES, contents, start_fundraiser, start_night

RUNS = 8 * int(os.environ.get("BUNCO_DESK_RUNS", "3"))
POT = Pot(prizes=(Prize("Wins", "wins", amount=600), Prize("Buncos", "buncos", amount=400)))


def a_fundraiser(club):
    night = start_fundraiser(club, NAMES[:2])
    nights.set_night_terms(
        club, night, nights.night_of(club, night).rules, replace(POT, pay_in=2500)
    )
    order = tickets.Order("Paula Tabor", 3, 7500, 7500, "", "check", "1041", guests=NAMES[2:3])
    tickets.sell(club, night, order)
    tickets.sell(club, night, tickets.Order(NAMES[3], 1, 2000, 0))
    auction.keep_lot(club, night, Lot(0, 0, "Quilt"))
    auction.keep_ware(club, night, Ware(0, "Raffle", 200))
    return night


def a_club_night(club):
    night = start_night(club, 4, pot=POT).id
    door.check_in_newcomer(club, night, NAMES[4])
    return night


def finish(club, night_id):
    for index, outcome in enumerate(outcomes(nights.night_of(club, night_id))):
        if outcome.open:
            prizes.pick_winners(club, night_id, index, outcome.in_line[:1])
    prizes.finish_night(club, night_id)


def act(club, night_id, dice):
    """Do one random thing to the night or its people. It may be refused."""
    night, everyone = nights.night_of(club, night_id), members.everyone(club)
    person, other = (dice.choice(list(everyone.values())) for _ in range(2))
    who, stranger = person.id, f"Guest {dice.randrange(10**6)}"
    name = dice.choice([other.name, stranger])
    amount, method = dice.choice([500, 1000, 2000, 2500]), dice.choice(["cash", "check", "venmo"])
    by_hand = [e for e in books.all_entries(club) if e.is_movement or e.kind == "bought"]
    line = dice.choice(by_hand or [Entry("income", DAY, 1)])
    payment = line.payment_id or 0
    extra = Entry(dice.choice(["income", "expense"]), DAY, amount, None, "Raffle", night=night_id)
    ticket = dice.randrange(len(night.event.tickets) or 1)
    prize = dice.randrange(len(night.pot.prizes) or 1)

    def by_statement():
        row = StatementRow(2, DAY, amount, who=person.name, method="venmo", id=stranger)
        venmo = statements.account_named(club, "Venmo")
        statements.settle_statement(club, Statement("", "Venmo", (row,)), venmo)

    def deposit():
        deposits.make_deposit(club, 0, [c.id for c in deposits.waiting_checks(club)], DAY)

    choices = [
        (3, lambda: door.pay_by(club, night_id, who, method)),
        (1, lambda: door.check_in(club, night_id, who)),
        (1, lambda: door.check_out(club, night_id, who)),
        (1, lambda: door.mark_paid(club, night_id, who, False)),
        (1, lambda: door.keep_the_change(club, night_id, who, 4000)),
        (1, lambda: door.set_pay_in(club, night_id, who, amount, dice.choice([0, 500]), method)),
        (1, lambda: fundraisers.refund(club, night_id, who)),
        (2, lambda: money.record(club, extra)),
        (1, lambda: money.record(club, replace(extra, method=method, reference="7"))),
        (1, lambda: money.record(club, replace(extra, kind="bought", person=who))),
        (2, lambda: money.record(club, Entry("on_account", DAY, amount, who, method=method))),
        (1, lambda: money.record(club, Entry("refund", DAY, amount, who))),
        (1, lambda: money.charge_dues(club, [who], amount, "Dues", date(2026, 1, 1))),
        (1, lambda: money.clear_debt(club, who, forgive=True)),
        (2, lambda: money.correct(club, replace(line, amount=amount))),
        (2, lambda: money.remove(club, line)),
        (1, lambda: money.bounce(club, line, DAY)),
        (3, lambda: payments.bounce_payment(club, payment, DAY, dice.choice([0, 1200]))),
        (1, lambda: payments.remove_payment(club, payment)),
        (2, by_statement),
        (1, deposit),
        (1, lambda: members.edit_person(club, replace(person, name=stranger))),
        (1, lambda: merging.merge_people(club, who, other.id)),
        (3, lambda: cards.set_totals(club, night_id, {(who, "wins"): dice.randrange(4)})),
        (1, lambda: cards.set_totals(club, night_id, {(who, "buncos"): dice.randrange(4)})),
        (2, lambda: finish(club, night_id)),
        (1, lambda: prizes.reopen_night(club, night_id)),
        (2, lambda: prizes.set_handed_over(club, night_id, who, dice.random() < 0.4)),
        (1, lambda: envelopes.keep_back(club, night_id, who, True)),
        (0.4, lambda: calling_off.cancel_night(club, night_id, dice.random() < 0.5)),
    ]
    if night.pot.prizes:
        choices += [
            (2, lambda: prizes.settle(club, night_id, [prize])),
            (1, lambda: prizes.pay_differently(club, night_id, prize, ((who, 300),))),
        ]
    if night.event.lots:
        lot, paid = night.event.lots[0], dice.choice([0, amount])
        gift = Entry("income", DAY, amount, None, "Sponsor", method, party="Acme")
        choices += [
            (2, lambda: tickets.sell(club, night_id, tickets.Order(name, 1, amount, paid))),
            (3, lambda: tickets.pass_ticket(club, night_id, ticket, name)),
            (3, lambda: tickets.void_ticket(club, night_id, ticket, dice.random() < 0.3)),
            (3, lambda: ticket_money.refund_ticket(club, night_id, ticket, method)),
            (1, lambda: ticket_money.pay_tickets(club, night_id, [ticket], method)),
            (1, lambda: tickets.change_ticket(club, night_id, ticket, "", amount, None)),
            (1, lambda: tickets.rename_holder(club, night_id, ticket, stranger)),
            (3, lambda: auction.sell_lot(club, night_id, lot.key, who, amount)),
            (1, lambda: auction.sell_lot(club, night_id, lot.key, None, 0)),
            (1, lambda: auction.keep_lot(club, night_id, replace(lot, title=stranger))),
            (1, lambda: auction.pay_lots(club, night_id, [lot.key], method)),
            (1, lambda: auction.ring_up(club, night_id, night.event.wares[0].key, 5)),
            (2, lambda: supporters.record_gift(club, night_id, gift)),
        ]
        for guest in filter(fundraisers.is_unnamed, everyone.values()):
            choices.append((2, lambda g=guest: fundraisers.name_guest(club, night_id, g.id, name)))
    weights, actions = zip(*choices, strict=True)
    with suppress(Refusal):
        dice.choices(actions, weights)[0]()


def movements(club):
    return {entry.id: entry for entry in books.all_entries(club) if entry.is_movement}


def lasting_facts(club, night_id):
    night = nights.night_of(club, night_id)
    return {
        "people": {person.id: person.name for person in members.everyone(club).values()},
        "tickets": [(ticket.holder, ticket.status) for ticket in night.event.tickets],
        "lots": [entry for entry in night.ledger if entry.kind == "lot"],
        "cancelled": night.cancelled,
    }


def check_own_export(club, night_id):
    document, before = exported(club, night_id), contents(club)
    if document["players"] or not document["finished"]:
        for correct in (False, True):
            report = bring_in(club, document, correct)
            assert report.lines[0].endswith("already in the club")
    assert contents(club) == before
    return document


@pytest.mark.parametrize("seed", range(RUNS))
def test_an_older_export_repeats_and_undoes_nothing(club, seed):
    dice = random.Random(seed)
    night_id = a_fundraiser(club) if seed % 3 else a_club_night(club)
    for _ in range(dice.choice([0, 8, 20])):
        act(club, night_id, dice)
    document, at_export = check_own_export(club, night_id), movements(club)
    for _ in range(dice.choice([2, 5, 12])):
        act(club, night_id, dice)
        check_own_export(club, night_id)
    if document["finished"] and not document["players"]:
        return
    facts, before, old = (
        lasting_facts(club, night_id),
        movements(club),
        nights.night_of(club, night_id),
    )
    # A tick that is taken back before Finish leaves no void, so the file's word for it counts.
    in_ledger = {line.entry.id for line in ledger.all_lines(club)}
    slips = sum(entry.amount for entry in at_export.values() if entry.id not in in_ledger)

    report = bring_in(club, document)
    after, night = movements(club), nights.night_of(club, night_id)
    added = [entry for entry in after.values() if entry.id not in before]
    assert {entry.kind for entry in added} <= {"payment"}
    assert sum(payment.total for payment in as_payments(added)) <= slips
    for entry in before.values():
        if entry.id in after:
            assert replace(after[entry.id], charge=entry.charge) == entry
        else:
            assert entry == Entry(
                entry.kind, DAY, entry.amount, None, "Raffle", night=night_id, id=entry.id
            )
            assert f"Raffle ({entry.amount / 100:.2f}" in report.lines[0] or not old.players
    voided = Counter((e.kind, e.amount) for e in before.values() if e.id not in after)
    assert voided <= Counter((e.kind, e.amount) for e in before.values() if e.id not in at_export)
    assert lasting_facts(club, night_id) == facts
    for holder in night.event.withdrawn:
        assert night.pay_ins.get(holder, 0) <= old.pay_ins.get(holder, 0)
    pay_in_ids = [{e.person: e.id for e in n.ledger if e.kind == "pay_in"} for n in (old, night)]
    assert all(pay_in_ids[1].get(person, id_) == id_ for person, id_ in pay_in_ids[0].items())

    once = contents(club)
    bring_in(club, document)
    assert contents(club) == once
    check_own_export(club, night_id)
