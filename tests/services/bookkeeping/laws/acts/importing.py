"""Acts that bring money in from a file: a night file, a ticket list or a statement."""

import json
from datetime import date

from bunco_desk.domain.reconciling.matching import Answer
from bunco_desk.domain.reconciling.statements import Statement, StatementRow
from bunco_desk.exchange.imports import import_files
from bunco_desk.exchange.night_file import night_document, read_night
from bunco_desk.services.bookkeeping import payments
from bunco_desk.services.club import members
from bunco_desk.services.imports import statements
from bunco_desk.services.imports.night_import import import_nights
from tests.services.bookkeeping.laws.acts.on_nights import new_day
from tests.services.bookkeeping.laws.model import ACCOUNT, KITTY, PAY_IN, Line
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


@act
def import_a_night_that_all_have_paid_for(scene):
    world, people = scene.world, (scene.person, scene.other)
    document = night_file(
        date=new_day(scene).isoformat(),
        title=f"File {world.acts}",
        finished=False,
        rounds=[],
        pot={"pay_in": "5.00"},
        players=[{"name": scene.name(person), "paid": "5.00"} for person in people],
    )
    incoming = read_night(json.dumps(document), "night.json")
    (world.night,) = import_nights(scene.club, [incoming]).nights
    for person in people:
        charge = world.charge("pay_in", person, 500, world.night)
        world.hand_over(person, "cash", Line(PAY_IN, 500, person, world.night, charge))


@act
def import_a_ticket_list_twice(scene):
    gala, buyer, path = scene.gala, scene.other, scene.club.path.with_suffix(".csv")
    need(not gala.find_player(buyer))
    need(not any(buyer in (ticket.holder, ticket.buyer) for ticket in gala.event.tickets))
    path.write_text(f"Name,Price,Paid,Method\n{scene.name(buyer)},20,20,{scene.method}\n")
    for _ in range(2):
        import_files(scene.club, [path], ticket_night=gala.id)
    charge = scene.world.charge("pay_in", buyer, 2000, gala.id)
    line = Line(PAY_IN, 2000, buyer, gala.id, charge)
    scene.world.hand_over(buyer, scene.comes_to, line, has_details=True)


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
def set_an_opening_balance_from_a_statement(scene):
    statements.open_with(scene.club, *venmo_statement(scene, 1, days_ago(500)), scene.amount)
    scene.world.hand_over(None, "venmo", Line(KITTY, scene.amount))
