"""Acts that bring money in from a file: a night file, a ticket list or a statement."""

import json
from collections import Counter
from datetime import date

from bunco_desk.domain.reconciling.statements import Statement, StatementRow
from bunco_desk.domain.reconciling.verdicts import Answer
from bunco_desk.exchange.imports import import_files
from bunco_desk.exchange.night_file import night_document, read_night
from bunco_desk.services.bookkeeping import books, payments
from bunco_desk.services.club import members
from bunco_desk.services.imports import statements
from bunco_desk.services.imports.night_import import import_nights
from tests.services.bookkeeping.laws.acts.at_the_bank import come_back
from tests.services.bookkeeping.laws.acts.on_nights import new_day
from tests.services.bookkeeping.laws.model import (
    ACCOUNT,
    COMES_TO,
    KITTY,
    PAY_IN,
    PRIZE,
    REFUND,
    Line,
)
from tests.services.bookkeeping.laws.scene import act, days_ago, need
from tests.support import night_file


def export_of(scene):
    document = night_document(scene.night, members.everyone(scene.club))
    return read_night(json.dumps(document), "night.json")


@act
def import_the_nights_own_export(scene):
    """Law 3: it changes nothing."""
    saves = scene.club.saves
    import_nights(scene.club, [export_of(scene)], correct=True)
    assert scene.club.saves == saves, "Law 3"


def import_a_night(scene, day, people, **changes):
    """Each of these people has paid $5 in cash, and the first wins a prize that takes no carry."""
    players = [{"name": scene.name(person), "paid": "5.00", "wins": 0} for person in people]
    players[0]["wins"] = 1
    document = night_file(
        date=day.isoformat(),
        title=f"File {scene.world.acts}",
        finished=False,
        rounds=[],
        pot={"pay_in": "5.00", "prizes": [{"name": "Best", "basis": "wins", "amount": "7.00"}]},
        players=players,
    )
    incoming = read_night(json.dumps(document | changes), "night.json")
    world = scene.world
    (world.night,) = import_nights(scene.club, [incoming], correct=True).nights
    for person in people:
        if not world.find("pay_in", person, world.night):
            charge = world.charge("pay_in", person, 500, world.night)
            world.hand_over(person, "cash", Line(PAY_IN, 500, person, world.night, charge))


@act
def import_a_night_that_all_have_paid_for(scene):
    import_a_night(scene, new_day(scene), [scene.person, scene.other])


@act
def import_a_night_and_then_a_file_with_one_more_player(scene):
    day = new_day(scene)
    import_a_night(scene, day, [scene.person])
    import_a_night(scene, day, [scene.person, scene.other])


@act
def import_a_finished_night(scene):
    world, winner = scene.world, scene.person
    import_a_night(scene, new_day(scene), [winner, scene.other], finished=True)
    world.won[world.night] = Counter({(0, winner): 700})
    world.hand_over(winner, "cash", Line(PRIZE, -700, winner, world.night, prize=0))


def import_an_order(scene, method, status):
    """The list has one seat, for $20. A second import of it changes nothing."""
    path = scene.club.path.with_suffix(".csv")
    row = f"{70000 + scene.world.acts},{scene.name(scene.other)},20,{method},{status}"
    path.write_text(f"Order ID,Name,Total,Method,Status\n{row}\n", "utf-8")
    for _ in range(2):
        import_files(scene.club, [path], ticket_night=scene.gala.id, refunds=True)


def need_a_new_buyer(scene):
    gala, buyer = scene.gala, scene.other
    need(not gala.find_player(buyer))
    need(buyer not in gala.payments)  # the list would be taken to show that very payment
    need(not any(buyer in (ticket.holder, ticket.buyer) for ticket in gala.event.tickets))
    return gala, buyer


def buy_a_seat_on_a_list(scene, method):
    gala, buyer = need_a_new_buyer(scene)
    import_an_order(scene, method, "Paid")
    charge = scene.world.charge("pay_in", buyer, 2000, gala.id)
    line = Line(PAY_IN, 2000, buyer, gala.id, charge)
    return scene.world.hand_over(buyer, COMES_TO[method], line, has_details=True), charge


@act
def import_a_ticket_list_twice(scene):
    buy_a_seat_on_a_list(scene, scene.method)


@act
def import_a_sale_and_then_its_refund(scene):
    buyer, (_, charge) = scene.other, buy_a_seat_on_a_list(scene, scene.method)
    import_an_order(scene, scene.method, "Refunded")
    scene.world.hand_over(buyer, scene.goes_from, Line(REFUND, -2000, buyer, charge.night, charge))
    scene.world.drop(charge)


@act
def import_a_sale_and_then_that_its_check_failed(scene):
    check, charge = buy_a_seat_on_a_list(scene, "check")
    import_an_order(scene, "check", "Declined")
    come_back(scene, check, check.lines, scene.other)
    scene.world.drop(charge)


def venmo_statement(scene, amount, day):
    row = StatementRow(2, day, amount, id=f"T{scene.world.acts}", method="venmo")
    return Statement("", "Venmo", (row,)), statements.account_named(scene.club, "Venmo")


def answer_a_row(scene, amount, day, answer):
    statements.settle_statement(scene.club, *venmo_statement(scene, amount, day), {0: answer})


@act
def confirm_a_payment_by_a_statement(scene):
    payment = scene.a_payment(lambda one: one.account == "venmo" and not one.is_confirmed)
    lines = payments.payment_of(scene.club, payment.id).lines
    answer_a_row(scene, payment.total, payment.day, Answer("same", entries=lines))
    payment.is_confirmed = True


@act
def pay_a_debt_through_a_statement(scene):
    debt = scene.pick(scene.unpaid())
    line = scene.line_toward(debt.entry, debt.left, ACCOUNT)
    answer = Answer("payment", shares=((scene.person, debt.left),), charge=debt.entry)
    answer_a_row(scene, debt.left, date.today(), answer)
    scene.world.hand_over(scene.person, "venmo", line).is_confirmed = True


@act
def import_a_list_after_a_statement_brought_its_payment(scene):
    """The money is handed over once."""
    gala, buyer = need_a_new_buyer(scene)
    need(not (gala.cancelled or books.settlement_of(scene.club, buyer).unpaid))
    day = date.today() if gala.finished else min(gala.date, date.today())
    answer_a_row(scene, 2000, day, Answer("payment", shares=((buyer, 2000),)))
    import_an_order(scene, "venmo", "Paid")
    line = Line(PAY_IN, 2000, buyer, gala.id, scene.world.charge("pay_in", buyer, 2000, gala.id))
    scene.world.hand_over(buyer, "venmo", line, has_details=True).is_confirmed = True


@act
def set_an_opening_balance_from_a_statement(scene):
    statements.open_with(scene.club, *venmo_statement(scene, 1, days_ago(500)), scene.amount)
    scene.world.hand_over(None, "venmo", Line(KITTY, scene.amount))
