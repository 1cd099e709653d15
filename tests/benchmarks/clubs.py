"""Large clubs to measure, made of invented people and seeded results."""

import random
from dataclasses import replace
from datetime import date

from bunco_desk.domain.awarding.finishing import finished
from bunco_desk.domain.awarding.prizes import outcomes
from bunco_desk.domain.game import play
from bunco_desk.domain.model.event import Lot, Ware
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.services.club import clubs, members
from bunco_desk.services.fundraiser import auction, checkout, fundraisers, tickets
from bunco_desk.services.night import door, nights, tables
from bunco_desk.storage.night_store import save_night
from tests.support import bare_night, played_through, start_fundraiser

LAST_YEAR = 2026


def _played(headcount, dice):
    night = played_through(bare_night(headcount), dice)
    for index, seated in enumerate(night.rounds):
        for number, table in enumerate(seated):
            for mark in ["babies"] + ["buncos"] * (dice.random() < 0.24):
                night = play.with_mark(night, index, number, dice.choice(table.seats), mark)
    picked = (
        replace(o.prize, winners=o.in_line[:1]) if o.open else o.prize for o in outcomes(night)
    )
    # A third pay at the door, a third pay ahead, and the rest never pay.
    paid = (
        Entry(("payment", "on_account")[person % 3], night.date, 500, person)
        for person in night.pay_ins
        if person % 3 < 2
    )
    return finished(night.with_prizes(picked).with_entries(*paid), [])


def build(path, past_nights, headcount, is_playing=True):
    """Monthly nights up to the end of LAST_YEAR, and perhaps one more that is seated."""
    dice = random.Random(1)
    played = [
        _played(headcount, dice) for _ in range(min(past_nights, 12 if headcount < 100 else 2))
    ]
    with clubs.create_club(path, "Benchmark Club") as club:
        with club.change("Simulate the history"):
            members.add_people(club, (f"Player{n} Number{n}" for n in range(1, headcount + 1)))
            for back in reversed(range(past_nights)):
                day, night = (
                    date(LAST_YEAR - back // 12, 12 - back % 12, 10),
                    played[back % len(played)],
                )
                save_night(
                    club,
                    replace(
                        night, date=day, ledger=tuple(replace(e, date=day) for e in night.ledger)
                    ),
                )
        club.end_undo()
        if not is_playing:
            return path
        kind = "fundraiser" if headcount > 100 else "club"
        tonight = nights.create_night(club, date(LAST_YEAR, 12, 20), kind=kind)
        door.everyone_here_and_paid(club, tonight.id)
        tables.shuffle(club, tonight.id)
    return path


def build_fundraiser(path, seats):
    """Parties of one to four have paid ahead, and have their tables."""
    with clubs.create_club(path, "Benchmark") as club:
        night, dice, sold = start_fundraiser(club), random.Random(1), []
        members.add_people(club, [f"Player{n}" for n in range(1, seats + 1)])
        people = list(members.everyone(club))
        while people:
            party = [people.pop() for _ in range(min(len(people), dice.randint(1, 4)))]
            sold += [(person, fundraisers.Ticket(buyer=party[0])) for person in party]
        fundraisers.add_tickets(club, night, sold)
        tickets.give_out_tables(club, night)
    return path


def build_bills(path, seats, lots):
    """Each guest from Player100 on has won a lot, and has raffle tickets on the bill."""
    with clubs.open_club(build_fundraiser(path, seats)) as club, club.change("Run up the bills"):
        night = nights.all_nights(club)[-1].id
        ware = auction.keep_ware(club, night, Ware(0, "Raffle tickets", 500)).event.wares[0].key
        for number in range(100, 100 + lots):
            guest = members.find_person(club, f"Player{number}")
            key = auction.keep_lot(club, night, Lot(0, 0, "Quilt")).event.lots[-1].key
            auction.sell_lot(club, night, key, guest, 9000)
            checkout.put_on_bill(club, night, guest, ware, 2)
    return path
