"""Acts on the Money page: recording, forgiving, correcting and deleting."""

from dataclasses import replace
from datetime import date

from bunco_desk.domain.bookkeeping.cash import Count
from bunco_desk.domain.bookkeeping.payments import with_payer
from bunco_desk.domain.bookkeeping.settling import charge_id
from bunco_desk.services.bookkeeping import books, cautions, kitty, knock_ons, money, payments
from bunco_desk.services.bookkeeping.payments import PaymentDetails
from bunco_desk.services.night import nights
from bunco_desk.services.reporting import counting
from bunco_desk.services.season import planning, season_keeping, seasons
from tests.services.bookkeeping.laws.model import (
    ACCOUNT,
    BOUNCE,
    KITTY,
    PAY_IN,
    PRIZE,
    REFUND,
    TAKINGS,
    Charge,
    Line,
)
from tests.services.bookkeeping.laws.scene import act, days_ago, need


def is_paid_in(line):
    """Whether this is money that someone paid, and that was not kept out of an envelope."""
    return line.why in (PAY_IN, ACCOUNT) and line.prize is None


@act
def pay_ahead(scene):
    money.record(scene.club, scene.entry("on_account", scene.person))
    scene.world.hand_over(scene.person, scene.comes_to, Line(ACCOUNT, scene.amount, scene.person))


@act
def lend_long_ago(scene):
    loan = replace(scene.entry("lent", scene.person), date=days_ago(400), amount=2500)
    money.record(scene.club, loan)
    scene.world.hand_over(scene.person, scene.comes_to, Line(ACCOUNT, 2500, scene.person))


def pay_a_named_debt(scene, payer, extra):
    debt = scene.pick(scene.unpaid())
    line = scene.line_toward(debt.entry, debt.left + extra, ACCOUNT)
    charge = scene.world.charge_of(line)
    need(payer == scene.person or (charge and not charge.is_gone))  # the model knows no other
    entry = scene.entry("on_account", scene.person, charge=charge_id(debt.entry))
    money.record(scene.club, with_payer(replace(entry, amount=line.amount), payer))
    scene.world.hand_over(payer, scene.comes_to, line)


@act
def pay_a_debt_and_a_little_more(scene):
    pay_a_named_debt(scene, scene.person, scene.amount)


@act
def have_another_pay_a_debt(scene):
    pay_a_named_debt(scene, scene.other, 0)


@act
def pay_all_debts_and_give_with_one_payment(scene):
    debts = need(scene.unpaid())
    lines = [scene.line_toward(debt.entry, debt.left, ACCOUNT) for debt in debts]
    toward = scene.entry("on_account", scene.person, reference="77")
    entries = [replace(toward, amount=debt.left, charge=charge_id(debt.entry)) for debt in debts]
    entries.append(replace(toward, kind="income", person=None, payer=scene.person))
    payments.record_payment(scene.club, entries, "Check out")
    scene.world.hand_over(scene.person, scene.comes_to, *lines, Line(KITTY, scene.amount))


@act
def pay_what_is_owed_in_cash(scene):
    owed = need(max(0, books.settlement_of(scene.club, scene.person).owed))
    money.clear_debt(scene.club, scene.person, forgive=False)
    scene.world.hand_over(scene.person, "cash", Line(ACCOUNT, owed, scene.person))


@act
def pay_credit_back(scene):
    credit = need(max(0, -books.settlement_of(scene.club, scene.person).owed))
    money.record(scene.club, replace(scene.entry("refund", scene.person), amount=credit))
    scene.world.hand_over(scene.person, scene.goes_from, Line(REFUND, -credit, scene.person))


@act
def charge_dues(scene):
    money.charge_dues(scene.club, [scene.person], 700, "Dues", days_ago(200 * scene.choice))
    scene.world.charge("dues", scene.person, 700, key=books.all_entries(scene.club)[-1].id)


def some_dues(scene):
    dues = scene.pick(c for c in scene.world.charges if c.place[:2] == ("dues", scene.person))
    return dues, next(entry for entry in books.all_entries(scene.club) if entry.id == dues.key)


@act
def lower_dues(scene):
    dues, entry = some_dues(scene)
    money.correct(scene.club, replace(entry, amount=dues.amount // 2))
    dues.amount //= 2


@act
def say_dues_were_anothers(scene):
    dues, entry = some_dues(scene)
    money.correct(scene.club, replace(entry, person=scene.other))
    scene.world.charge("dues", scene.other, dues.amount, key=dues.key)
    scene.world.drop(dues)


@act
def delete_dues(scene):
    dues, entry = some_dues(scene)
    money.remove(scene.club, entry)
    scene.world.drop(dues)


@act
def forgive_part_of_a_debt(scene):
    debt = scene.pick(scene.unpaid())
    name, amount = scene.debt_of(debt.entry), min(scene.amount, debt.left)
    entry = scene.entry("forgiven", scene.person, charge=charge_id(debt.entry))
    money.forgive_debts(scene.club, replace(entry, amount=amount))
    scene.world.forgiven[scene.person, name] += amount


@act
def forgive_all_debts(scene):
    need(not books.settlement_of(scene.club, scene.person).credits)
    debts = [(scene.debt_of(debt.entry), debt.left) for debt in need(scene.unpaid())]
    money.clear_debt(scene.club, scene.person, forgive=True)
    for name, left in debts:
        scene.world.forgiven[scene.person, name] += left


@act
def take_forgiveness_back(scene):
    entries = books.all_entries(scene.club)
    for entry in need([e for e in entries if (e.kind, e.person) == ("forgiven", scene.person)]):
        money.remove(scene.club, entry)
    for key in [key for key in scene.world.forgiven if key[0] == scene.person]:
        del scene.world.forgiven[key]


@act
def count_the_box_a_quarter_short(scene):
    in_box = need(max(0, scene.world.accounts().get("cash", 0) - 25))
    night = scene.world.night
    counting.keep_count(scene.club, Count(date.max.replace(year=2999), in_box, night=night))
    is_the_causes = night and scene.night.kind == "fundraiser"
    scene.world.hand_over(None, "cash", Line(TAKINGS if is_the_causes else KITTY, -25, night=night))


@act
def pay_a_season_award(scene):
    season = scene.pick(seasons.all_seasons(scene.club))
    award = need([a for a in seasons.season_awards(scene.club, season) if len(a.winners) == 1])[0]
    season_keeping.pay_award(scene.club, season, award.name, scene.amount, scene.method)
    scene.world.hand_over(None, scene.goes_from, Line(KITTY, -scene.amount))


@act
def share_out_the_kitty(scene):
    people = planning.regulars(scene.club)[:2]
    each = need(min(scene.amount, kitty.kitty_of(scene.club).equal_share(len(people))))
    kitty.share_out(scene.club, people, each, scene.method)
    for _ in people:
        scene.world.hand_over(None, scene.goes_from, Line(KITTY, -each))


@act
def correct_an_amount(scene):
    _, line, entry = scene.a_line(lambda line: line.why != PRIZE and line.amount > 50)
    money.correct(scene.club, replace(entry, amount=entry.amount - 50))
    assert line.bounced_on is None, "A payment bounces whole."
    line.amount -= 50


@act
def take_an_offer_to_correct_a_payment_and_its_deposit(scene):
    _, line, entry = scene.a_line(lambda line: line.why != PRIZE and line.amount > 50)
    with scene.club.change("Take the offer"):
        knock_ons.take(scene.club, knock_ons.KnockOn(entry, 50, ""))
    line.amount -= 50
    if line.deposit:
        line.deposit.amount -= 50


@act
def correct_how_one_line_was_paid(scene):
    payment, line, entry = scene.a_line(is_paid_in)
    money.correct(scene.club, replace(entry, method=scene.method, account=""))
    scene.world.move_line(payment, line, account=scene.comes_to)


def is_now_for(scene, line, entry, person, night):
    """A pay-in's line is for the pay-in of its person and night. Any other is on account."""
    line.person, line.night, line.charge, line.makes_good = person, night, None, None
    if entry.kind == "payment" and night:
        awaited = Charge("pay_in", person, 0, night, is_gone=True)
        line.charge = scene.world.find("pay_in", person, night) or awaited
    else:
        line.why = ACCOUNT


@act
def say_a_line_was_for_another(scene):
    payment, line, entry = scene.a_line(is_paid_in)
    money.correct(scene.club, replace(entry, person=scene.other))
    is_now_for(scene, line, entry, scene.other, line.night)
    if payment.payer == scene.person:
        scene.world.move_line(payment, line, payer=scene.other)


@act
def say_a_line_was_of_another_night(scene):
    _, line, entry = scene.a_line(lambda line: is_paid_in(line) or line.why == TAKINGS)
    need(entry.kind in ("payment", "income", "expense"))
    night = scene.pick(n.id for n in nights.all_nights(scene.club) if n.id != line.night)
    money.correct(scene.club, replace(entry, night=night))
    if line.why == PAY_IN:
        is_now_for(scene, line, entry, line.person, night)
    line.night = night


@act
def correct_how_a_payment_was_made(scene):
    payment = scene.a_payment(lambda p: p.total > 0 and all(x.prize is None for x in p.lines))
    stored = payments.payment_of(scene.club, payment.id)
    details = PaymentDetails(stored.date, scene.method, reference=stored.reference)
    payments.correct_payment(scene.club, payment.id, details)
    for line in list(payment.lines):
        scene.world.move_line(payment, line, account=scene.comes_to)


@act
def say_another_made_a_payment(scene):
    payment = scene.a_payment(lambda p: all(is_paid_in(line) and line.charge for line in p.lines))
    stored = payments.payment_of(scene.club, payment.id)
    details = PaymentDetails(stored.date, stored.method, "", stored.reference, scene.other)
    payments.correct_payment(scene.club, payment.id, details)
    payment.payer = scene.other


@act
def delete_a_line(scene):
    _, line, entry = scene.a_line(lambda line: line.why != BOUNCE)
    money.remove(scene.club, entry)
    scene.world.strike_out([line])


@act
def delete_a_payment(scene):
    payment = scene.a_payment()
    payments.remove_payment(scene.club, payment.id)
    scene.world.strike_out(payment.lines)


@act
def say_a_loan_covered_the_cash_box(scene):
    with scene.club.change("Cover"):
        cautions.cover(scene.club, "cash", scene.amount, cautions.Source("", lender=scene.person))
    scene.world.hand_over(scene.person, "cash", Line(ACCOUNT, scene.amount, scene.person))
