"""Acts at a night's door."""

from bunco_desk.domain.bookkeeping.movements import last_payment
from bunco_desk.domain.door import without_ticks
from bunco_desk.domain.model.walk_ups import is_from_the_door
from bunco_desk.services.fundraiser import fundraisers
from bunco_desk.services.night import door, nights
from tests.services.bookkeeping.laws.model import ACCOUNT, BOUNCE, CHANGE, PAY_IN, REFUND, Line
from tests.services.bookkeeping.laws.scene import act, need


def arrives(scene, person):
    """Whoever comes without a ticket is charged the door's price, or else the night's pay-in."""
    night = scene.night
    if not any(player.person == person for player in night.coming):
        prices = (kind.price for kind in night.event.types if kind.is_at_door)
        scene.world.charge("pay_in", person, next(prices, night.pot.pay_in), night.id)


def bought_ahead(night, person):
    return person in night.event.held and not is_from_the_door(night.event.held[person])


def pays(scene, person, account, tonight, debts=0, change=0):
    night = scene.night.id
    return scene.world.hand_over(
        person,
        account,
        Line(PAY_IN, tonight, person, night, scene.pay_in(person)),
        Line(ACCOUNT, debts, person, night),
        Line(CHANGE, change, person, night),
    )


def taken_at_the_door(scene):
    """What this door has taken for the person since anything last went back."""
    taken = []
    for payment, line in scene.world.lines():
        is_for_a_lot = line.charge and line.charge.kind in ("lot", "billed")
        if (line.person, line.night) == (scene.person, scene.night.id) and not is_for_a_lot:
            if line.why in (REFUND, BOUNCE):
                taken.clear()
            elif line.why in (PAY_IN, ACCOUNT, CHANGE):
                taken.append((payment, line))
    return taken


def last_tick(scene):
    taken = taken_at_the_door(scene)
    latest = max((payment.recorded for payment, _ in taken), default=None)
    return [(payment, line) for payment, line in taken if payment.recorded == latest]


def is_plain(payment):
    return not (payment.has_details or payment.deposit)


@act
def check_in(scene):
    door.check_in(scene.club, scene.night.id, scene.person)
    arrives(scene, scene.person)


@act
def set_the_price_at_the_door(scene):
    fundraisers.set_door_price(scene.club, scene.gala.id, 3200 + scene.amount)


@act
def walk_up_and_be_checked_out(scene):
    """Law 2: nothing is left of it."""
    gala = scene.gala
    need(not gala.find_player(scene.other))
    door.check_in(scene.club, gala.id, scene.other)
    arrives(scene, scene.other)
    scene.person, scene.night = scene.other, nights.night_of(scene.club, gala.id)
    check_out(scene)
    assert nights.night_of(scene.club, gala.id).event == gala.event, "Law 2"


@act
def come_late(scene):
    need(not scene.night.find_player(scene.person))
    door.come_late(scene.club, scene.night.id, scene.person, 0)
    arrives(scene, scene.person)


@act
def check_out(scene):
    night = scene.night
    need(any(player.person == scene.person for player in night.here))
    door.check_out(scene.club, night.id, scene.person)
    was_never_here(scene, night)


@act
def give_way_to_a_stand_in(scene):
    night = scene.night
    need(door.gives_way(night, scene.person))
    door.take_place_of(scene.club, night.id, scene.other, scene.person)
    was_never_here(scene, night)
    arrives(scene, scene.other)


def was_never_here(scene, night):
    if not bought_ahead(night, scene.person):
        scene.world.drop(scene.pay_in())
        scene.world.strike_out(
            line
            for payment, line in taken_at_the_door(scene)
            if is_plain(payment) and (payment.account, payment.day) == ("cash", night.date)
            if not night.finished
        )


@act
def tick(scene):
    tile = scene.tile()
    door.mark_paid(scene.club, scene.night.id, scene.person, method=scene.method)
    arrives(scene, scene.person)
    pays(scene, scene.person, scene.comes_to, tile.unpaid, tile.due(scene.night) - tile.unpaid)


@act
def pay_for_tonight_only(scene):
    unpaid = scene.tile().unpaid
    door.pay_for_tonight(scene.club, scene.night.id, scene.person, scene.method)
    arrives(scene, scene.person)
    pays(scene, scene.person, scene.comes_to, unpaid)


@act
def come_late_and_pay(scene):
    need(not scene.night.find_player(scene.person))
    unpaid = scene.tile().unpaid
    door.come_late(scene.club, scene.night.id, scene.person, 0, scene.method)
    arrives(scene, scene.person)
    pays(scene, scene.person, scene.comes_to, unpaid)


@act
def those_here_have_paid(scene):
    unpaid = {player.person: scene.tile(player.person).unpaid for player in scene.night.here}
    door.those_here_paid(scene.club, scene.night.id, scene.method)
    for person, amount in unpaid.items():
        pays(scene, person, scene.comes_to, amount)


@act
def untick(scene):
    door.mark_paid(scene.club, scene.night.id, scene.person, paid=False)
    scene.world.strike_out(line for _, line in last_tick(scene))


@act
def tick_and_untick(scene):
    """Law 2: nothing is left of it."""
    night = scene.night
    need(any(player.person == scene.person for player in night.here) and scene.tile().due(night))
    door.mark_paid(scene.club, night.id, scene.person, method=scene.method)
    door.mark_paid(scene.club, night.id, scene.person, paid=False)


@act
def say_a_tick_was_paid_otherwise(scene):
    need(scene.pay_in() and not scene.tile().due(scene.night))
    door.pay_by(scene.club, scene.night.id, scene.person, scene.method)
    for payment, _ in last_tick(scene):
        if is_plain(payment):
            payment.account = scene.comes_to


@act
def keep_the_change(scene):
    """The note that was handed over stands in place of a tick that was just made."""
    night, person, ticked = scene.night, scene.person, last_tick(scene)
    tile = door.accounts(scene.club, without_ticks(night, person)).of(person)
    due = need(tile.due(night))
    door.keep_the_change(scene.club, night.id, person, due + scene.amount)
    scene.world.strike_out(line for payment, line in ticked if is_plain(payment))
    arrives(scene, person)
    payment = pays(scene, person, "cash", tile.unpaid, due - tile.unpaid)
    why = CHANGE if night.kind == "fundraiser" else ACCOUNT
    payment.lines.append(Line(why, scene.amount, person, night.id))


@act
def everyone_is_here_and_paid(scene):
    arriving = [scene.person, scene.other]
    here = {*arriving, *(player.person for player in scene.night.here)}
    unpaid = {person: scene.tile(person).unpaid for person in here}
    door.everyone_here_and_paid(scene.club, scene.night.id, arriving, scene.method)
    for person in here:
        arrives(scene, person)
        pays(scene, person, scene.comes_to, unpaid[person])


@act
def use_later_credit(scene):
    need(scene.tile().spared_credit)
    door.use_later_credit(scene.club, scene.night.id, scene.person)
    arrives(scene, scene.person)
    scene.pay_in().uses_later_credit = True


def save_the_pay_in_form(scene, charge, paid, method=None):
    """The form starts from what is recorded, and saves all of it."""
    night, person = scene.night, scene.person
    method = method or door.accounts(scene.club, night).method(person) or "cash"
    last = last_payment(night, person)
    door.set_pay_in(scene.club, night.id, person, charge, paid, method, last.what if last else "")
    return last


@act
def change_a_pay_in(scene):
    charge = need(scene.pay_in())
    save_the_pay_in_form(scene, scene.amount, scene.tile().received)
    charge.amount = scene.amount


@act
def say_more_was_paid(scene):
    charge, paid = need(scene.pay_in()), scene.tile().received + scene.amount
    last = save_the_pay_in_form(scene, charge.amount, paid, scene.method)
    pays(scene, scene.person, scene.comes_to, scene.amount).has_details = bool(last and last.what)


@act
def say_less_was_paid(scene):
    charge = need(scene.pay_in())
    lines = [line for _, line in taken_at_the_door(scene) if line.charge is charge]
    line = need([line for line in lines if line.amount > 50 and not line.bounced_on])[-1]
    need(line is lines[-1])
    save_the_pay_in_form(scene, charge.amount, scene.tile().received - 50)
    line.amount -= 50
