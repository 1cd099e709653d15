"""Acts on a fundraiser's tickets."""

from bunco_desk.domain.fundraiser.tickets import index_of
from bunco_desk.services.bookkeeping import books
from bunco_desk.services.fundraiser import fundraisers, ticket_money, tickets
from bunco_desk.services.night import calling_off, nights
from tests.services.bookkeeping.laws.acts.at_the_door import bought_ahead, taken_at_the_door
from tests.services.bookkeeping.laws.acts.on_nights import are_refunded, refunds_offered
from tests.services.bookkeeping.laws.model import ACCOUNT, PAY_IN, Line
from tests.services.bookkeeping.laws.scene import ANA, BEN, act, need

PRICE = 2000


def ticket(scene):
    """The place in the list of the person's valid ticket."""
    need(scene.person in scene.gala.event.held)
    return index_of(scene.night, scene.person)


def sell(scene, holders, paid, credit=0):
    """The person buys a seat for each of the holders. Money fills the first seats first."""
    gala, buyer, world = scene.gala, scene.person, scene.world
    need(set(holders) <= set(world.people))
    for holder in set(holders) & set(gala.event.held):  # a walk-up's unpaid ticket gives way
        need(not bought_ahead(gala, holder) and not scene.tile(holder).received)
    order = tickets.Order(
        *(scene.name(buyer), len(holders), PRICE * len(holders), paid, "", scene.method),
        reference="1041" if scene.method == "check" else "",
        guests=[scene.name(holder) for holder in holders if holder != buyer],
        is_coming=buyer in holders,
        credit=credit,
    )
    tickets.sell(scene.club, gala.id, order)
    lines = []
    for holder in holders:
        charge = scene.pay_in(holder)
        if not (charge and charge.amount):
            charge = world.charge("pay_in", holder, PRICE, gala.id)
        charge.amount = PRICE
        lines.append(Line(PAY_IN, min(paid, PRICE), holder, gala.id, charge))
        paid -= lines[-1].amount
        if holder != buyer:
            world.promise(buyer, min(credit, PRICE - lines[-1].amount), charge)
    world.hand_over(buyer, scene.comes_to, *lines, has_details=True)


@act
def sell_a_ticket(scene):
    sell(scene, [scene.person], PRICE)


@act
def sell_an_unpaid_ticket(scene):
    sell(scene, [scene.person], 0)


@act
def sell_a_table(scene):
    holders = dict.fromkeys([scene.person, ANA, BEN])
    holders = need([who for who in holders if who not in scene.gala.event.held])
    sell(scene, holders, PRICE * len(holders))


@act
def buy_a_guest_a_seat_with_credit(scene):
    credit = need(min(PRICE, ticket_money.credit_of(scene.club, scene.person)))
    sell(scene, [scene.other], PRICE - credit, credit)


def pay_for_the_ticket(scene, payer):
    """What is left to pay comes from whoever owes it, unless someone else offers."""
    index, gala, world = ticket(scene), scene.gala, scene.world
    to_pay = need(tickets.ticket_lines(scene.club, gala)[index].to_pay)
    charge, lines = scene.pay_in(), []
    lines.append(Line(PAY_IN, scene.tile().unpaid, scene.person, gala.id, charge))
    for bounce in books.bounces_owed(scene.club).values():
        line = scene.line_toward(bounce.entry, bounce.left, ACCOUNT, gala.id)
        if world.charge_of(line) is charge:
            lines.append(line)
    assert sum(line.amount for line in lines) == to_pay, "The list says what is to be paid."
    ticket_money.pay_tickets(scene.club, gala.id, [index], scene.method, payer=payer)
    for who in dict.fromkeys(payer or line.person for line in lines):
        own = (line for line in lines if who == (payer or line.person))
        world.hand_over(who, scene.comes_to, *own, has_details=True)


@act
def pay_for_a_ticket(scene):
    pay_for_the_ticket(scene, None)


@act
def have_another_pay_for_a_ticket(scene):
    pay_for_the_ticket(scene, scene.other)


def reprice(scene, by):
    index, charge = ticket(scene), need(scene.pay_in())
    tickets.change_ticket(scene.club, scene.gala.id, index, "", max(1, charge.amount + by), None)
    charge.amount = max(1, charge.amount + by)


@act
def make_a_ticket_cheaper(scene):
    reprice(scene, -scene.amount)


@act
def make_a_ticket_dearer(scene):
    reprice(scene, scene.amount)


def changes_hands(scene, to, paid):
    """What is paid of a ticket stays its payer's. So does credit that its first holder spent."""
    world, giver, charge = scene.world, scene.person, scene.pay_in()
    others = charge.amount - world.shares(charge)[giver]
    world.drop(scene.pay_in(to))
    charge.debtor = to
    if not charge.was_passed:
        world.promise(giver, paid - others - world.shares(charge)[giver], charge)
    going = max(0, world.forgiven[giver, charge] - world.debts(giver).get(charge, 0))
    world.forgiven[to, charge] += going
    world.forgiven[giver, charge] -= going
    for _, line in world.lines():
        if line.charge is charge and line.person == giver:
            line.person = to
    charge.was_passed = True


@act
def pass_a_ticket_on(scene):
    paid = scene.tile().paid
    tickets.pass_ticket(scene.club, scene.gala.id, ticket(scene), scene.name(scene.other))
    changes_hands(scene, scene.other, paid)


@act
def pass_a_ticket_on_and_back(scene):
    """Law 2: every balance is as it was."""
    index, before = ticket(scene), books.club_books(scene.club)
    need(not scene.night.find_player(scene.other))
    for giver, to in ((scene.person, scene.other), (scene.other, scene.person)):
        scene.person, scene.night = giver, nights.night_of(scene.club, scene.night.id)
        paid = scene.tile().paid
        tickets.pass_ticket(scene.club, scene.gala.id, index, scene.name(to))
        changes_hands(scene, to, paid)
    assert books.club_books(scene.club) == before, "Law 2"


def is_withdrawn(scene):
    """Whoever stays in the room is then charged nothing."""
    scene.world.drop(scene.pay_in())
    if any(p.person == scene.person for p in nights.night_of(scene.club, scene.night.id).coming):
        scene.world.charge("pay_in", scene.person, 0, scene.night.id)


@act
def void_a_ticket(scene):
    tickets.void_ticket(scene.club, scene.gala.id, ticket(scene))
    is_withdrawn(scene)


@act
def void_a_ticket_that_was_never_paid(scene):
    tickets.void_ticket(scene.club, scene.gala.id, ticket(scene), never_paid=True)
    taken = [line for _, line in taken_at_the_door(scene) if not line.bounced_on]
    scene.world.strike_out(line for line in taken if line.why == PAY_IN)
    is_withdrawn(scene)


@act
def refund_a_ticket(scene):
    index = ticket(scene)
    parts = ticket_money.money_to_return(scene.club, scene.gala, index)
    refunds = refunds_offered(scene, scene.person, parts, scene.method)
    ticket_money.refund_ticket(scene.club, scene.gala.id, index, scene.method)
    are_refunded(scene, refunds)
    is_withdrawn(scene)


@act
def refund_at_the_door(scene):
    need(scene.pay_in())
    parts = calling_off.paid_for(scene.club, scene.gala).get(scene.person, [])
    refunds = refunds_offered(scene, scene.person, parts, scene.method)
    fundraisers.refund(scene.club, scene.gala.id, scene.person, scene.method)
    are_refunded(scene, refunds)
    is_withdrawn(scene)


@act
def respell_a_holder(scene):
    tickets.rename_holder(scene.club, scene.gala.id, ticket(scene), f"{scene.name(scene.person)}e")


@act
def name_a_guest_at_the_door(scene):
    """The person buys a seat for a guest to be named later, who turns out to be known."""
    club, gala, buyer, guest = scene.club, scene.gala, scene.person, scene.other
    need(bought_ahead(gala, buyer) and not gala.find_player(guest))
    tickets.sell(club, gala.id, tickets.Order(scene.name(buyer), 1, PRICE, PRICE, "", scene.method))
    unnamed = nights.night_of(club, gala.id).event.tickets[-1].holder
    fundraisers.name_guest(club, gala.id, unnamed, scene.name(guest))
    charge = scene.world.charge("pay_in", guest, PRICE, gala.id)
    line = Line(PAY_IN, PRICE, guest, gala.id, charge)
    scene.world.hand_over(buyer, scene.comes_to, line, has_details=True)
