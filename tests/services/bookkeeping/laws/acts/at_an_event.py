"""Acts on a fundraiser's lots, wares, gifts and costs."""

from dataclasses import replace
from datetime import date

from bunco_desk.domain.fundraiser.fundraising import progress
from bunco_desk.domain.model.event import Lot, Ware
from bunco_desk.services.bookkeeping import money
from bunco_desk.services.fundraiser import auction, supporters
from tests.services.bookkeeping.laws.model import CAUSE, PAY_IN, TAKINGS, Line, Purchase
from tests.services.bookkeeping.laws.scene import act, need


def a_lot(scene):
    """Pick a lot that the person has won."""
    wanted = "lot", scene.person, scene.gala.id
    return scene.pick(charge for charge in scene.world.charges if charge.place[:3] == wanted)


@act
def win_a_lot(scene):
    club, gala = scene.club, scene.gala.id
    key = auction.keep_lot(club, gala, Lot(0, 0, "Quilt")).event.lots[-1].key
    auction.sell_lot(club, gala, key, scene.person, 5200)
    scene.world.charge("lot", scene.person, 5200, gala, key)


@act
def change_a_bid(scene):
    lot = a_lot(scene)
    auction.sell_lot(scene.club, lot.night, lot.key, scene.person, 3000 + scene.amount)
    lot.amount = 3000 + scene.amount


@act
def say_another_won_a_lot(scene):
    lot = a_lot(scene)
    auction.sell_lot(scene.club, lot.night, lot.key, scene.other, lot.amount)
    scene.world.charge("lot", scene.other, lot.amount, lot.night, lot.key)
    scene.world.drop(lot)


@act
def remove_a_lot(scene):
    lot = a_lot(scene)
    auction.remove_lot(scene.club, lot.night, lot.key)
    scene.world.drop(lot)


@act
def pay_for_a_lot(scene):
    lot = a_lot(scene)
    (left,) = (x.left for x in auction.lots_of(scene.club, scene.gala) if x.lot.key == lot.key)
    auction.pay_lots(scene.club, lot.night, [lot.key], scene.method)
    line = Line(PAY_IN, left, scene.person, lot.night, lot)
    scene.world.hand_over(scene.person, scene.comes_to, line, has_details=True)


@act
def say_a_lot_is_not_paid(scene):
    lot = a_lot(scene)
    auction.unpay_lot(scene.club, lot.night, lot.key)
    paid = [x for _, x in scene.world.good_lines() if x.why == PAY_IN and x.night and x.charge]
    scene.world.strike_out([line for line in paid if line.charge.key == lot.key][-1:])


@act
def ring_up_a_ware(scene):
    club, gala = scene.club, scene.gala
    wares = gala.event.wares or auction.keep_ware(club, gala.id, Ware(0, "Dice", 200)).event.wares
    auction.ring_up(club, gala.id, wares[0].key, 2, scene.method)
    scene.world.hand_over(None, scene.comes_to, Line(TAKINGS, 400, night=gala.id))


@act
def move_sales_to_another_category(scene):
    ware = scene.pick(scene.gala.event.wares)
    auction.keep_ware(scene.club, scene.gala.id, replace(ware, category=f"{ware.category}s"))


@act
def take_a_gift(scene):
    supporters.record_gift(scene.club, scene.gala.id, scene.entry("income", party="The Bakery"))
    line = Line(TAKINGS, scene.amount, night=scene.gala.id)
    scene.world.hand_over(None, scene.comes_to, line, has_details=True)


@act
def rename_a_donor_as_a_sponsor(scene):
    old = scene.pick(scene.gala.event.supporters)
    new = replace(old, name=f"{old.name} Co", sponsor=not old.sponsor)
    supporters.keep_supporter(scene.club, scene.gala.id, new, was=old.name)


@act
def hold_a_fifty_fifty(scene):
    gala = scene.gala.id
    money.record_fifty_fifty(scene.club, gala, 901, "", date.today())
    scene.world.hand_over(None, "cash", Line(TAKINGS, 901, night=gala))
    scene.world.hand_over(None, "cash", Line(TAKINGS, -450, night=gala))


@act
def pay_for_the_hall(scene):
    night = scene.night.id
    money.record(scene.club, scene.entry("expense", night=night))
    scene.world.hand_over(None, scene.goes_from, Line(TAKINGS, -scene.amount, night=night))


@act
def buy_snacks_out_of_pocket(scene):
    world, night = scene.world, scene.night.id
    money.record(scene.club, scene.entry("bought", scene.person, night))
    world.purchases.append(Purchase(scene.person, scene.amount, night, date.today(), world.acts))


@act
def hand_all_to_the_cause(scene):
    gala = scene.gala
    due = need(max(0, progress(gala).due))
    money.record(scene.club, replace(scene.entry("to_cause", night=gala.id), amount=due))
    scene.world.hand_over(None, scene.goes_from, Line(CAUSE, -due, night=gala.id))
