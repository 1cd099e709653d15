"""Acts on a whole night, and on people's records."""

from collections import Counter
from dataclasses import replace
from datetime import timedelta

from bunco_desk.domain.model.pot import Pot, Prize
from bunco_desk.domain.model.rules import Rules
from bunco_desk.services.bookkeeping import books
from bunco_desk.services.club import merging
from bunco_desk.services.fundraiser import fundraisers, locking
from bunco_desk.services.night import calling_off, nights
from tests.services.bookkeeping.laws.model import ACCOUNT, BOUNCE, GOES_FROM, PAY_IN, REFUND, Line
from tests.services.bookkeeping.laws.scene import act, days_ago, need

PRIZES = Prize("Wins", "wins", amount=1100), Prize("Buncos", "buncos", amount=700)
POT = Pot(pay_in=500, unwon="carry", prizes=PRIZES)


def new_day(scene):
    """Each new night is a week after the last, and all are in the past."""
    return days_ago(max(1, 100 - 7 * len(nights.all_nights(scene.club))))


@act
def start_a_club_night(scene):
    title = f"Night {scene.world.acts}"
    scene.world.night = nights.create_night(scene.club, new_day(scene), None, title, pot=POT).id


@act
def start_a_fundraiser(scene):
    terms = f"Gala {scene.world.acts}", Rules(), replace(POT, pay_in=2500), "The library", 0
    scene.world.night = fundraisers.start_fundraiser(scene.club, new_day(scene), None, *terms).id


@act
def turn_to_another_night(scene):
    others = (n.id for n in nights.all_nights(scene.club) if n.id != scene.world.night)
    scene.world.night = scene.pick(others)


def redate(scene, days, postponed):
    night = scene.night
    day = night.date + timedelta(days)
    nights.describe_night(scene.club, night.id, day, None, night.title, postponed)


@act
def postpone(scene):
    redate(scene, 200, postponed=True)


@act
def mend_a_mistyped_date(scene):
    redate(scene, -30, postponed=False)


@act
def lock(scene):
    locking.lock_event(scene.club, scene.gala.id)


def refunds_offered(scene, person, parts, method=None):
    """Check what the window offers to give back for a pay-in, and return it as lines by payer.

    Each payer gets all that the payer handed over for it, and never money that did not come.
    """
    world, charge = scene.world, scene.pay_in(person)
    offered = Counter()
    for part in parts:
        payer = part.entry.paid_by
        paid_by = {GOES_FROM.get(p.account, "bank") for p in world.payments if p.payer == payer}
        assert method or GOES_FROM[part.entry.method] in paid_by, "It goes the way that it came."
        offered[payer, GOES_FROM[method or part.entry.method]] += part.amount
    for payer in world.people:
        amount = sum(n for (who, _), n in offered.items() if who == payer)
        paid_in = sum(x.amount for p, x in world.good_lines() if p.payer == payer and x.amount > 0)
        assert amount <= paid_in, "Law 4: nobody gets back money that never came."
        if charge:
            named = (x for p, x in world.good_lines() if p.payer == payer)
            paid = sum(line.amount for line in named if world.charge_of(line) is charge)
            assert amount >= min(paid, world.shares(charge)[payer]), "A payer gets it all back."
    lines = {}
    for part in parts:
        entry = part.entry
        way = entry.paid_by, GOES_FROM[method or entry.method]
        blank = Line(REFUND, 0, entry.person, scene.night.id, charge)
        lines.setdefault((way, entry.person, entry.charge), blank).amount -= part.amount
    return [(way, line) for (way, *_), line in lines.items()]


def are_refunded(scene, *refunds):
    """Each payer gets one payment from each account."""
    lines = [pair for own in refunds for pair in own]
    for key in dict(lines):
        scene.world.hand_over(*key, *(line for other, line in lines if other == key))


def is_cancelled(scene):
    world, night = scene.world, scene.night.id
    for charge in [c for c in world.charges if (c.kind, c.night) == ("pay_in", night)]:
        world.drop(charge)
    world.won[night] = Counter()


@act
def cancel_and_refund(scene):
    paid = calling_off.paid_for(scene.club, scene.night)
    refunds = [refunds_offered(scene, who, paid.get(who, [])) for who in scene.world.people]
    calling_off.cancel_night(scene.club, scene.night.id, refund=True)
    are_refunded(scene, *refunds)
    is_cancelled(scene)


@act
def cancel_and_keep_as_credit(scene):
    calling_off.cancel_night(scene.club, scene.night.id)
    is_cancelled(scene)


@act
def delete_the_night(scene):
    """Its money never came or went, except what its door took toward other charges."""
    club, world, night = scene.club, scene.world, scene.night
    lost = Counter()
    for entry in calling_off.lost_by_deleting(club, night):
        if entry.is_movement:
            lost[scene.line_of(entry)[1]] += entry.amount
    unpaid = {
        charge.entry.id: charge.left
        for settlement in books.settlements(club).values()
        for charge in settlement.charges
        if all(part.entry.is_movement or part.entry.follows for part in charge.parts)
    }
    nights.delete_night(club, night.id)

    for _, line in world.lines():
        if line.night == night.id:
            stays = abs(line.amount) - lost[line]
            if line.why == ACCOUNT:
                assert not lost[line] or line.makes_good, "It was taken toward other charges."
            elif line.why not in (PAY_IN, REFUND, BOUNCE):
                assert not stays, "It was the night's own money."
            line.amount, line.night = stays if line.amount > 0 else -stays, None
        else:
            assert not lost[line] or line.why == BOUNCE, "It was not written on that night."
    world.strike_out(line for _, line in world.lines() if not line.amount)
    for charge in [charge for charge in world.charges if charge.night == night.id]:
        world.drop(charge)
    world.purchases = [one for one in world.purchases if one.night != night.id]
    world.promised = [line for line in world.promised if line.night != night.id]
    world.won.pop(night.id, None)
    world.night = next((other.id for other in reversed(nights.all_nights(club))), None)
    for settlement in books.settlements(club).values():
        for charge in settlement.unpaid:
            was = unpaid.get(charge.entry.id, charge.left)
            assert charge.left <= was, "What was paid of another charge stays paid."


def merge(scene, keep, drop):
    merging.merge_people(scene.club, keep, drop)
    world = scene.world
    for charge in [c for c in world.charges if c.kind == "pay_in" and not c.amount]:
        others = {keep, drop} - {charge.debtor}
        if len(others) == 1 and world.find("pay_in", *others, charge.night):
            world.drop(charge)
    world.rename(drop, keep)


@act
def merge_another_record_in(scene):
    merge(scene, scene.person, scene.other)


@act
def merge_with_the_buyer(scene):
    buyers = (t.buyer for t in scene.night.event.tickets if t.holder == scene.person != t.buyer)
    merge(scene, scene.person, need(scene.pick(buyers)))
