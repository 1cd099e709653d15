"""Acts on a guest's bill at a fundraiser."""

from bunco_desk.domain.fundraiser.bills import Tender
from bunco_desk.domain.model.event import Ware
from bunco_desk.services.fundraiser import auction, checkout, tickets
from tests.services.bookkeeping.laws.model import ACCOUNT, COMES_TO, PAY_IN, TAKINGS, Line
from tests.services.bookkeeping.laws.scene import act, need


@act
def sell_an_unpaid_party(scene):
    gala, party = scene.gala, (scene.person, scene.other)
    need(not any(map(gala.find_player, party)))
    order = tickets.Order(scene.name(scene.person), 2, 4400, 0, guests=[scene.name(scene.other)])
    tickets.sell(scene.club, gala.id, order)
    for person in party:
        scene.world.charge("pay_in", person, 2200, gala.id)


@act
def put_wares_on_a_bill(scene):
    club, gala = scene.club, scene.gala
    wares = gala.event.wares or auction.keep_ware(club, gala.id, Ware(0, "Dice", 200)).event.wares
    night = checkout.put_on_bill(club, gala.id, scene.person, wares[0].key, 3)
    key = max(entry.id for entry in night.ledger if entry.kind == "billed")
    scene.world.charge("billed", scene.person, 600, gala.id, key)


@act
def take_wares_off_a_bill(scene):
    wanted = "billed", scene.person, scene.gala.id
    wares = scene.pick(charge for charge in scene.world.charges if charge.place[:3] == wanted)
    checkout.take_off_bill(scene.club, wares.night, wares.key)
    scene.world.drop(wares)


def bill_of(scene):
    return checkout.bills_of(scene.club, scene.gala).of(scene.person)


def pay(scene, tenders, donation=0):
    """Each tender is a payment of its own, which goes on down the bill where the last ended."""
    gala, wanted = scene.gala.id, []
    for charge in (item.charge for item in bill_of(scene).items if item.charge.left):
        why = PAY_IN if charge.entry.kind in ("pay_in", "lot", "billed") else ACCOUNT
        wanted.append(scene.line_toward(charge.entry, charge.left, why, gala))
    wanted.append(Line(TAKINGS, donation, scene.person, gala))
    checkout.pay_bill(scene.club, gala, scene.person, tenders, donation)
    for tender in tenders:
        lines, left = [], tender.amount
        for line in wanted:
            part = min(left, line.amount)
            lines.append(Line(**vars(line) | {"amount": part}))
            line.amount, left = line.amount - part, left - part
        scene.world.hand_over(scene.person, COMES_TO[tender.method], *lines, has_details=True)


@act
def pay_a_bill_and_give(scene):
    pay(scene, [Tender(need(bill_of(scene).left) + scene.amount, scene.method)], scene.amount)


@act
def pay_part_of_a_bill(scene):
    pay(scene, [Tender(scene.amount, scene.method)])


@act
def pay_a_bill_in_two_ways(scene):
    rest = need(max(0, bill_of(scene).left - scene.amount))
    pay(scene, [Tender(scene.amount), Tender(rest, scene.method)])


@act
def pay_for_wares_from_credit(scene):
    """No money moves, and no balance changes."""
    before = bill_of(scene)
    need(before.usable_credit)
    gala = checkout.use_credit(scene.club, scene.gala.id, scene.person)
    after = checkout.bills_of(scene.club, gala).of(scene.person)
    assert after.left == before.left - before.usable_credit
