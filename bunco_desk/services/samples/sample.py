"""This service makes the sample club. Its names are invented, and seeded dice give its results."""

import random
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

from bunco_desk.domain.awarding.prizes import outcomes
from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.people import Person
from bunco_desk.domain.game.seating import round_at
from bunco_desk.domain.game.simulation import simulate_round
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.pot import ROUND_MONEY, Pot
from bunco_desk.domain.model.table import MARKS
from bunco_desk.domain.season.planning import monthly_dates
from bunco_desk.services.bookkeeping import money
from bunco_desk.services.club import clubs, members
from bunco_desk.services.night import door, nights, prizes, tables
from bunco_desk.services.samples import sample_fundraiser
from bunco_desk.services.season import planning
from bunco_desk.storage.club_file import ClubFile

SAMPLE_NAME = "Maple Street Bunco (sample)"

_MEMBERS = [
    "Alma Whitaker",
    "Bea Castellano",
    "Carol Nakamura",
    "Dolores Finch",
    "Edna Okoye",
    "Frances Lindgren",
    "Gloria Peña",
    "Hattie Brooks",
    "Iris Delacroix",
    "June O'Connell",
    "Lois Varga",
    "Marge Thibodeaux",
]
_SUBS = ["Nell Abernathy", "Odile Ramos", "Peggy Szabo"]
_SECOND, _THURSDAY = 1, 3
_FEWEST_NIGHTS = 6


def open_sample(path: Path, today: date | None = None) -> ClubFile:
    """Make the sample club, or open it again if it is already at `path`."""
    if not path.exists():
        return ClubFile.create(path, lambda club: _fill(club, today or date.today()))
    club = ClubFile.open(path)
    if clubs.club_details(club).name != SAMPLE_NAME:
        club.close()
        raise Refusal(f"{path}: Another club is already there. Choose a new name for the sample.")
    return club


def _fill(club: ClubFile, today: date) -> None:
    dice = random.Random(21)
    with club.change("Simulate the sample club, whose names and results are all invented"):
        clubs.found_club(club, SAMPLE_NAME, Pot(split_unit=ROUND_MONEY))
        regulars = [
            members.add_person(
                club, name, "member", f"{name.split()[0].lower()}@example.org", f"555-01{place:02d}"
            )
            for place, name in enumerate(_MEMBERS, 1)
        ]
        for place, person in enumerate(regulars, 1):
            born = f"{place:02d}-{2 * place + 3:02d}"
            members.edit_person(
                club, replace(person, address=f"{7 * place + 5} Sample Street", birthday=born)
            )
        subs = [
            members.add_person(club, name, "sub", phone=f"555-01{place}")
            for place, name in enumerate(_SUBS, 21)
        ]
        days = _club_nights(today)
        money.record(club, Entry("opening", days[0], 4000))
        for number, day in enumerate(days):
            host = regulars[number % len(regulars)]
            night = nights.create_night(club, day, host.id).id
            away = dice.sample(
                [other for other in regulars if other != host], dice.choice([0, 0, 1, 1, 2])
            )
            door.everyone_here_and_paid(
                club, night, [other.id for other in regulars if other not in away]
            )
            for member, sub in zip(away, dice.sample(subs, dice.randint(1, 2)), strict=False):
                door.mark_paid(club, night, sub.id)
                door.set_stand_in(club, night, sub.id, member.id)
            if day == days[-1]:
                door.mark_paid(club, night, host.id, paid=False)
            play_night(club, night, dice)
            if day == days[-2]:
                _fundraiser(club, day + timedelta(days=9), regulars + subs, dice)
        _plan(club, today)


def _plan(club: ClubFile, today: date) -> None:
    ahead = monthly_dates(
        today + timedelta(days=7), today + timedelta(days=130), _SECOND, _THURSDAY
    )
    night = planning.plan_nights(club, ahead)[0]
    regulars = planning.regulars(club)
    for person in regulars[:8]:
        planning.set_reply(club, night.id, person, True)
    planning.set_reply(club, night.id, regulars[8], False, members.find_person(club, _SUBS[0]))


def _club_nights(today: date) -> list[date]:
    """Return the second Thursdays of this year so far, or of last year while this is young."""

    def so_far(year: int) -> list[date]:
        last = min(date(year, 12, 31), today - timedelta(days=1))
        return monthly_dates(date(year, 1, 1), last, _SECOND, _THURSDAY)

    this_year = so_far(today.year)
    return this_year if len(this_year) >= _FEWEST_NIGHTS else so_far(today.year - 1)


def _fundraiser(club: ClubFile, day: date, regulars: list[Person], dice: random.Random) -> None:
    night = sample_fundraiser.prepare(club, day, regulars)
    sample_fundraiser.sell_lots(club, night, regulars)
    play_night(club, night, dice)
    sample_fundraiser.draw_baskets(club, night)
    sample_fundraiser.wind_up(club, night)


def play_night(club: ClubFile, night_id: int, dice: random.Random) -> Night:
    """Roll a whole night, enter it table by table, and finish it."""
    night = tables.shuffle(club, night_id, dice.getrandbits(32))
    for index in range(night.rules.round_count):
        night = play_round(club, night, index, dice)
    for index in range(len(night.pot.prizes)):
        if (outcome := outcomes(night)[index]).open:
            night = prizes.pick_winners(club, night_id, index, [dice.choice(outcome.in_line)])
    return prizes.finish_night(club, night_id)


def play_round(club: ClubFile, night: Night, index: int, dice: random.Random) -> Night:
    """Roll one round, and enter each table's buncos, babies and winners."""
    rolled = simulate_round(round_at(night, index), index, night.rules, dice)
    for number, table in enumerate(rolled):
        spot = tables.Spot(night.id, index, number)
        for mark in MARKS:
            for person in table.marks(mark):
                tables.add_mark(club, spot, person, mark)
        won = [side for side, result in enumerate(table.sides) if result.won]
        night = tables.record_winners(club, spot, won)
    return night
