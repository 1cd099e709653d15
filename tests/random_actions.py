"""Whatever the window can do, in any order."""

from contextlib import suppress
from datetime import timedelta

from bunco_desk.domain.awarding.prizes import outcomes
from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.game.seating import current_round, round_at
from bunco_desk.domain.model.ledger import KINDS, METHODS, Entry
from bunco_desk.domain.model.pot import Pot
from bunco_desk.services.bookkeeping import books, money
from bunco_desk.services.club import members
from bunco_desk.services.club.merging import merge_people
from bunco_desk.services.fundraiser import fundraisers
from bunco_desk.services.night import calling_off, cards, door, envelopes, nights, prizes, tables
from tests.support import DAY


def act(club, dice):
    """Do one random thing that the window can do. It may be refused."""
    person = dice.choice(list(members.everyone(club)))
    day = DAY + timedelta(dice.randrange(60))
    if not nights.all_nights(club):
        nights.create_night(club, day)
        return
    night = nights.night_of(club, dice.choice(nights.all_nights(club)).id)
    if night.cancelled:
        nights.delete_night(club, night.id)
        return
    index = dice.randint(0, current_round(night))
    spot = tables.Spot(night.id, index, dice.randrange(len(round_at(night, index)) or 1))
    prize = dice.randrange(len(night.pot.prizes))
    other, method = dice.choice(list(members.everyone(club))), dice.choice(list(METHODS))
    kind = dice.choice(
        [key for key, kind in KINDS.items() if not kind.automatic and key != "carry_kept"]
    )
    entry = Entry(
        kind,
        day,
        dice.randrange(2000),
        person if KINDS[kind].is_personal else None,
        "",
        method,
        dice.choice([None, night.id]),
    )
    terms = {
        "pot": Pot(unwon="carry", set_aside=33),
        "kind": dice.choice(["club", "club", "fundraiser"]),
    }
    choices = [
        (4, lambda: money.record(club, entry)),
        (1, lambda: [money.remove(club, e) for e in books.all_entries(club)[-1:]]),
        (1, lambda: [money.move_carry_to_kitty(club, c) for c in books.waiting_carries(club)[:1]]),
        (
            1,
            lambda: door.set_pay_in(
                club, night.id, person, dice.randrange(900), dice.randrange(900), method
            ),
        ),
        (1, lambda: fundraisers.sell_tickets(club, night.id, "Pat", 2, fundraisers.Ticket())),
        (1, lambda: fundraisers.refund(club, night.id, person)),
        (1, lambda: merge_people(club, person, other)),
        (12, lambda: tables.record_winners(club, spot, [dice.randrange(2)])),
        (5, lambda: tables.add_mark(club, spot, person, dice.choice(["buncos", "babies"]))),
        (2, lambda: tables.record_roll(club, spot, (dice.randint(1, 3), 1, 1))),
        (1, lambda: tables.take_back_roll(club, spot)),
        (1, lambda: tables.clear_table(club, spot)),
        (2, lambda: tables.next_pairing(club, spot)),
        (2, lambda: tables.put_in_seat(club, spot, dice.randrange(2), person)),
        (1, lambda: tables.shuffle(club, night.id, dice.random())),
        (1, lambda: door.check_in_newcomer(club, night.id, f"Guest {dice.randrange(9)}")),
        (2, lambda: door.mark_paid(club, night.id, person, dice.random() < 0.5)),
        (1, lambda: door.check_out(club, night.id, person)),
        (1, lambda: door.leave(club, night.id, person, index)),
        (1, lambda: door.arrive(club, night.id, person, index)),
        (1, lambda: door.everyone_here_and_paid(club, night.id)),
        (1, lambda: cards.set_totals(club, night.id, {(person, "babies"): dice.randrange(5)})),
        (3, lambda: prizes.pick_winners(club, night.id, 3, outcomes(night)[3].in_line[:1])),
        (3, lambda: prizes.finish_night(club, night.id)),
        (1, lambda: prizes.reopen_night(club, night.id)),
        (2, lambda: prizes.settle(club, night.id, [prize])),
        (1, lambda: prizes.pay_differently(club, night.id, prize, ((person, 333),))),
        (1, lambda: prizes.set_handed_over(club, night.id, person, dice.random() < 0.5)),
        (1, lambda: nights.describe_night(club, night.id, day, person, "")),
        (1, lambda: members.set_archived(club, person, True)),
        (0.5, lambda: members.delete_person(club, person)),
        (1.5, lambda: nights.create_night(club, day, **terms)),
        (0.3, lambda: nights.delete_night(club, night.id)),
        (0.3, lambda: calling_off.cancel_night(club, night.id, dice.random() < 0.5)),
        (1, lambda: door.pay_by(club, night.id, person, method)),
        (1, lambda: door.keep_the_change(club, night.id, person, 2000)),
        (1, lambda: envelopes.keep_back(club, night.id, person, dice.random() < 0.7)),
        (1, lambda: envelopes.pay_envelope_by(club, night.id, person, method)),
        (1, lambda: [money.bounce(club, e, day) for e in books.all_entries(club)[-1:]]),
    ]
    weights, actions = zip(*choices, strict=True)
    with suppress(Refusal):
        dice.choices(actions, weights)[0]()
