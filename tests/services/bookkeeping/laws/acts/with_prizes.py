"""Acts that decide, pay and correct prizes. The rules of the game say who wins."""

from collections import Counter
from dataclasses import replace
from datetime import date

from bunco_desk.domain.awarding.gifts import pot_buys_gifts
from bunco_desk.domain.awarding.payouts import pays_at_once
from bunco_desk.domain.awarding.prizes import outcomes
from bunco_desk.domain.model.pot import Pot, Prize
from bunco_desk.services.bookkeeping import books, money
from bunco_desk.services.night import cards, envelopes, gifts, nights, prizes
from tests.services.bookkeeping.laws.model import (
    ACCOUNT,
    GOES_FROM,
    PAY_IN,
    PRIZE,
    REFUND,
    TAKINGS,
    Line,
    Purchase,
)
from tests.services.bookkeeping.laws.scene import act, days_ago, need, need_one


def awards(scene):
    """What the prizes of the night, as it is saved now, come to."""
    night = prizes.as_if_finished(scene.club, nights.night_of(scene.club, scene.night.id))
    return Counter(
        {(place, who): n for place, o in enumerate(outcomes(night)) for who, n in o.award}
    )


def still_due(scene, won, person):
    """What a winner has yet to be handed of each prize. Too much for one counts toward another."""
    handed, due = scene.world.handed(scene.night.id), {}
    left = sum(won[key] - handed[key] for key in {*won, *handed} if key[1] == person)
    for place, who in won:
        if who == person:
            due[place] = max(0, min(left, won[place, who] - handed[place, who]))
            left -= due[place]
    return due


def envelope(scene):
    """The person's envelope, as the Prizes step shows it."""
    plan = envelopes.cash_plan(scene.club, scene.night)
    return need_one(payout for payout in plan.payouts if payout.envelope.person == scene.person)


def is_handed(scene, payout, due, tile):
    person, night = payout.envelope.person, scene.night
    account = GOES_FROM[payout.method]
    lines = [Line(PRIZE, -amount, person, night.id, prize=place) for place, amount in due.items()]
    scene.world.hand_over(person, account, *lines)
    if night.player(person).keep_back:
        is_kept_back(scene, person, account, sum(due.values()), tile)


def is_kept_back(scene, person, account, most, tile):
    """A debt comes out of an envelope, which can give no more than it holds."""
    night, tonight = scene.night.id, min(most, tile.unpaid)
    scene.world.hand_over(
        person,
        account,
        Line(PAY_IN, tonight, person, night, scene.pay_in(person), prize=0),
        Line(ACCOUNT, min(most - tonight, max(0, tile.before)), person, night, prize=0),
        has_details=True,
    )


def own_lines(scene, whys):
    """The person's payouts at this night, or what was kept back from them."""
    return [
        (payment, line)
        for payment, line in scene.world.lines()
        if (line.person, line.night) == (scene.person, scene.night.id)
        if line.prize is not None and line.why in whys
    ]


def wins_most(scene, figure):
    need(any(player.person == scene.person for player in scene.night.here))
    most = max(player.typed(figure) or 0 for player in scene.night.players)
    cards.set_totals(scene.club, scene.night.id, {(scene.person, figure): most + 1})


@act
def have_most_wins(scene):
    wins_most(scene, "wins")


@act
def have_most_buncos(scene):
    wins_most(scene, "buncos")


@act
def rename_a_prize(scene):
    pot = scene.night.pot
    first, *others = need(pot.prizes)
    pot = replace(pot, prizes=(replace(first, name=f"{first.name}!"), *others))
    nights.set_night_terms(scene.club, scene.night.id, scene.night.rules, pot)


@act
def finish(scene):
    night, won = scene.night, awards(scene)
    need(night.is_open)
    payouts = () if pays_at_once(night) else envelopes.cash_plan(scene.club, night).payouts
    tiles = {player.person: scene.tile(player.person) for player in night.here}
    prizes.finish_night(scene.club, night.id)
    scene.world.won[night.id] = won
    for payout in payouts:
        person = payout.envelope.person
        due = still_due(scene, won, person)
        due = {n: due[n] for n in due if not night.pot.prizes[n].holds_back(person)}
        is_handed(scene, payout, due, tiles[person])


@act
def reopen(scene):
    night, world = scene.night, scene.world
    need(night.finished)
    prizes.reopen_night(scene.club, night.id)
    too_much = {who: world.handed_too_much(night.id, who) for who in world.people}
    world.to_give_back[night.id] = +Counter(too_much)
    del world.won[night.id]


@act
def settle_the_prizes(scene):
    need(scene.night.finished and any(prize.stands for prize in scene.night.pot.prizes))
    prizes.settle(scene.club, scene.night.id, range(len(scene.night.pot.prizes)))
    scene.world.won[scene.night.id] = awards(scene)


@act
def hand_over_a_prize(scene):
    payout, tile = envelope(scene), scene.tile()
    need(payout.envelope.held_back)
    due = still_due(scene, awards(scene), scene.person)
    prizes.set_handed_over(scene.club, scene.night.id, scene.person, True)
    if pays_at_once(scene.night):
        is_handed(scene, payout, due, tile)


@act
def hand_over_all_prizes(scene):
    world, night = scene.world, scene.night.id
    need([n for n in world.won if world.handed_too_much(n, scene.person) < 0] == [night])
    payout, tile = envelope(scene), scene.tile()
    prizes.hand_over_all(scene.club, scene.person)
    is_handed(scene, payout, still_due(scene, world.won[night], scene.person), tile)


@act
def take_a_prize_back(scene):
    """The last envelope of prizes that are now the person's was not handed over after all."""
    need(not envelope(scene).envelope.held_back)
    won = awards(scene)
    prizes.set_handed_over(scene.club, scene.night.id, scene.person, False)
    payouts = [(p, x) for p, x in own_lines(scene, [PRIZE]) if won[x.prize, scene.person]]
    latest = max((payment.recorded for payment, _ in payouts), default=scene.world.acts)
    for payment, line in payouts:
        if payment.recorded == latest:
            line.amount = min(0, line.amount + won[line.prize, scene.person])
    kept = own_lines(scene, [PAY_IN, ACCOUNT])
    scene.world.strike_out(line for payment, line in kept if payment.recorded >= latest)
    scene.world.strike_out(line for _, line in payouts if not line.amount)


@act
def hand_over_and_take_back(scene):
    """Law 2: nothing is left of it."""
    need(envelope(scene).envelope.held_back)
    prizes.set_handed_over(scene.club, scene.night.id, scene.person, True)
    prizes.set_handed_over(scene.club, scene.night.id, scene.person, False)


def the_payout(scene):
    """The one line that paid the person all of a prize."""
    won = need(scene.world.won.get(scene.night.id))
    payment, line = need_one(own_lines(scene, [PRIZE]))
    need(won[line.prize, scene.person] == -line.amount)
    return payment, line


@act
def say_a_prize_was_more(scene):
    _, line = the_payout(scene)
    paid_to = ((scene.person, scene.amount - line.amount),)
    envelopes.record_payout(scene.club, scene.night.id, line.prize, paid_to, {})
    line.amount -= scene.amount
    scene.world.won[scene.night.id][line.prize, scene.person] += scene.amount


@act
def say_a_prize_went_to_another(scene):
    (_, line), night, other = the_payout(scene), scene.night, scene.other
    need(night.find_player(other) and not scene.world.handed(night.id)[line.prize, other])
    prizes.pay_differently(scene.club, night.id, line.prize, ((other, -line.amount),))
    scene.world.strike_out(line for _, line in own_lines(scene, [PRIZE, PAY_IN, ACCOUNT]))
    line.person = other
    scene.world.hand_over(other, GOES_FROM[night.player(other).prize_method], line)
    won = scene.world.won[night.id]
    won[line.prize, other] = won.pop((line.prize, scene.person))


@act
def pay_an_envelope_otherwise(scene):
    envelope(scene)
    won = awards(scene)
    envelopes.pay_envelope_by(scene.club, scene.night.id, scene.person, scene.method)
    for payment, line in own_lines(scene, [PRIZE, PAY_IN, ACCOUNT]):
        if line.why != PRIZE or won[line.prize, scene.person]:
            scene.world.move_line(payment, line, account=scene.goes_from)


@act
def keep_back_a_debt(scene):
    payout, tile = envelope(scene), scene.tile()
    need(payout.owes and not payout.keeps_back)
    envelopes.keep_back(scene.club, scene.night.id, scene.person)
    won = awards(scene)
    payouts = [(p, x) for p, x in own_lines(scene, [PRIZE]) if won[x.prize, scene.person]]
    if payouts:
        handed = min(payout.envelope.amount, -sum(line.amount for _, line in payouts))
        is_kept_back(scene, scene.person, payouts[-1][0].account, handed, tile)


@act
def keep_nothing_back(scene):
    need(envelope(scene).keeps_back)
    envelopes.keep_back(scene.club, scene.night.id, scene.person, keep=False)
    scene.world.strike_out(line for _, line in own_lines(scene, [PAY_IN, ACCOUNT]))


@act
def start_a_night_of_gifts(scene):
    pot = Pot(prizes=(Prize("Wins", "wins", gift="A candle"),))
    title = f"Gifts {scene.world.acts}"
    scene.world.night = nights.create_night(scene.club, days_ago(3), None, title, pot=pot).id


@act
def buy_the_gifts(scene):
    world, night = scene.world, scene.night.id
    need(pot_buys_gifts(scene.night))
    money.record(scene.club, replace(scene.entry("bought", scene.person, night), what="Gifts"))
    world.purchases.append(Purchase(scene.person, scene.amount, night, date.today(), world.acts))


@act
def pay_for_the_gifts(scene):
    night, person = scene.night, scene.person
    need(pot_buys_gifts(night))
    repaid = min(scene.amount, gifts.to_repay(scene.club, night).get(person, 0))
    gifts.pay_for_gifts(scene.club, night.id, person, scene.amount, date.today(), scene.method)
    spent = Line(TAKINGS, repaid - scene.amount, person, night.id)
    scene.world.hand_over(person, scene.goes_from, Line(REFUND, -repaid, person), spent)


@act
def move_a_carry_to_the_kitty(scene):
    money.move_carry_to_kitty(scene.club, scene.pick(books.waiting_carries(scene.club)))
