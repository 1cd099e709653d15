"""Acts on checks, deposits, bounces and transfers."""

from datetime import date

from bunco_desk.services.bookkeeping import books, deposits, money, payments
from bunco_desk.services.reporting import counting
from tests.services.bookkeeping.laws.model import BOUNCE, KITTY, PERSONAL, TAKINGS, Line, Transfer
from tests.services.bookkeeping.laws.scene import act, need


def go_to_the_bank(scene, checks):
    scene.world.transfers.append(Transfer("checks", "bank", sum(x.amount for _, x in checks)))
    for _, line in checks:
        line.deposit = scene.world.transfers[-1]


@act
def deposit_cash_and_all_checks(scene):
    checks = scene.world.checks_waiting()
    deposits.make_deposit(scene.club, scene.amount, {check.id for check, _ in checks}, date.today())
    scene.world.transfers.append(Transfer("cash", "bank", scene.amount))
    go_to_the_bank(scene, checks)


@act
def move_all_checks_to_the_bank(scene):
    checks = need(scene.world.checks_waiting())
    money.move_money(scene.club, "checks", "bank", scene.world.accounts()["checks"], date.today())
    go_to_the_bank(scene, checks)


@act
def take_a_check_out_of_its_deposit(scene):
    check = scene.a_payment(lambda payment: payment.deposit)
    deposits.take_out_of_deposit(scene.club, check.id)
    for line in (line for line in check.lines if line.deposit):
        line.deposit.amount -= line.amount
        line.deposit = None


@act
def delete_a_deposit_of_checks(scene):
    _, line, entry = scene.a_line(lambda line: line.deposit)
    money.remove(
        scene.club, next(e for e in books.all_entries(scene.club) if e.id == entry.deposit)
    )
    deposit = line.deposit
    scene.world.transfers.remove(deposit)
    for _, line in scene.world.lines():
        if line.deposit is deposit:
            line.deposit = None


@act
def cash_out_venmo(scene):
    money.move_money(scene.club, "venmo", "bank", scene.amount, date.today(), fee=25)
    scene.world.transfers.append(Transfer("venmo", "bank", scene.amount))
    scene.world.hand_over(None, "venmo", Line(KITTY, -25))


def come_back(scene, payment, lines, owed_by):
    """The money leaves the account that it lies in now. Return that account."""
    account = "bank" if lines[0].deposit else payment.account
    reversals = [Line(BOUNCE, -x.amount, night=x.night, reverses=x) for x in lines]
    for line, reversal in zip(lines, reversals, strict=True):
        line.bounced_on = owed_by if line.why in PERSONAL else 0
        reversal.person = line.person and owed_by
    scene.world.hand_over(payment.payer, account, *reversals)
    return account


def bounce(scene, fee, pass_on):
    payment = scene.a_payment(lambda payment: payment.total > 0 and payment.account != "cash")
    need(payment.payer or not pass_on)
    lines = [line for line in payment.lines if line.bounced_on is None]
    need(len({bool(line.deposit) for line in lines}) < 2)
    payments.bounce_payment(scene.club, payment.id, date.today(), fee, pass_on=pass_on)
    account = come_back(scene, payment, lines, payment.payer)
    charge = scene.world.charge_of(lines[0])
    night = lines[0].night or (charge and charge.night)
    is_the_causes = night in scene.fundraisers and not pass_on
    fee_line = Line(TAKINGS, -fee, night=night) if is_the_causes else Line(KITTY, -fee)
    scene.world.hand_over(None, account.replace("checks", "bank"), fee_line)
    if pass_on:
        scene.world.charge("dues", payment.payer, fee, key=books.all_entries(scene.club)[-1].id)


@act
def bounce_a_payment(scene):
    bounce(scene, 1200 * (scene.amount % 2), pass_on=False)


@act
def bounce_a_payment_and_pass_on_the_fee(scene):
    bounce(scene, 1200, pass_on=True)


@act
def bounce_one_line(scene):
    """Its own person owes it again, whoever had paid it."""
    payment, line, entry = scene.a_line(lambda line: line.amount > 0)
    money.bounce(scene.club, entry, date.today())
    come_back(scene, payment, [line], line.person)


@act
def say_it_did_not_bounce(scene):
    back = scene.a_payment(lambda payment: payment.lines[0].why == BOUNCE)
    payments.remove_payment(scene.club, back.id)
    scene.world.strike_out(back.lines)


@act
def take_a_float_from_the_bank(scene):
    money.record(scene.club, counting.float_from_bank(scene.amount, date.today()))
    scene.world.transfers.append(Transfer("bank", "cash", scene.amount))


@act
def put_a_float_back(scene):
    amount = counting.float_in_box(scene.club) or scene.amount
    money.record(scene.club, counting.float_to_bank(amount, date.today()))
    scene.world.transfers.append(Transfer("cash", "bank", amount))


@act
def add_a_check_to_a_deposit_of_cash(scene):
    waiting = need(scene.world.checks_waiting())
    check = waiting[0][0]
    deposits.make_deposit(scene.club, scene.amount, (), date.today())
    scene.world.transfers.append(Transfer("cash", "bank", scene.amount))
    deposits.put_in_deposit(scene.club, check.id, books.all_entries(scene.club)[-1].id)
    go_to_the_bank(scene, [pair for pair in waiting if pair[0].id == check.id])
