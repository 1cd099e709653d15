"""The `rounds` of a night file."""

from dataclasses import replace
from itertools import count as counting

from bunco_desk.domain.basics.errors import Refusal, at
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import count, listed
from bunco_desk.domain.game.rolls import Scoresheet, parse_rolls
from bunco_desk.domain.model.night import MAX_COUNT, MAX_PLAYERS
from bunco_desk.domain.model.rules import Rules
from bunco_desk.domain.model.table import (
    EMPTY,
    MARKS,
    MAX_POINTS,
    Roll,
    Round,
    Seat,
    Table,
    cut,
    people_in,
    winning_sides,
)
from bunco_desk.exchange import json_fields as read
from bunco_desk.exchange.json_fields import Fields
from bunco_desk.exchange.night_file.cast import Cast

_KEYS = ("seats", "winners", "buncos", "babies", "points", "rolls", "roll_off", "rolling")


class RoundReader:
    def __init__(self, cast: Cast, rules: Rules, finished: bool) -> None:
        self._cast, self._rules, self._finished = cast, rules, finished
        self.warnings: list[str] = []

    def read(self, rounds: list[object]) -> tuple[Round, ...]:
        if len(rounds) > self._rules.round_count:
            raise Refusal(
                f"rounds: There are {len(rounds)} rounds, and the rules allow "
                f"{self._rules.round_count}. For an extra set, raise “sets” in the rules."
            )
        return tuple(self._round(value, index) for index, value in enumerate(rounds))

    def _round(self, value: object, index: int) -> Round:
        with at(f"round {index + 1}"):
            listed_tables = read.items(value)
            if not 1 <= len(listed_tables) <= MAX_PLAYERS // 2:
                raise Refusal(f"A round needs from 1 to {MAX_PLAYERS // 2} tables.")
        places = [f"round {index + 1}, table {n + 1}" for n in range(len(listed_tables))]
        all_fields, seated = [], []
        taken: set[PersonId] = set()
        ghosts = counting(-1, -1)
        for place, item in zip(places, listed_tables, strict=True):
            with at(place):
                all_fields.append(Fields(item, _KEYS))
                names = all_fields[-1].required("seats", read.items)
                partners = self._has_partners(names, alone=len(listed_tables) == 1)
                seats = [
                    next(ghosts) if name is None else self._seat(name, taken) for name in names
                ]
                seated.append(Table.of(seats, partners))
        tables = []
        for number, wanted in enumerate(winning_sides(seated)):
            with at(places[number]):
                fields = all_fields[number]
                table = self._stated(fields, seated[number], wanted, places[number])
                if fields.has("rolls") or fields.has("roll_off"):
                    table = self._rolled(fields, table, tuple(seated), number, index)
                elif not table.decided and self._finished and not fields.is_null("winners"):
                    raise Refusal(
                        "The table has no winners. If the night is still being played, "
                        'add "finished": false.'
                    )
                if table.has_results and EMPTY in table.seats:
                    raise Refusal("A table with a result cannot have an empty name in its seats.")
                tables.append(table)
        return tuple(tables)

    def _has_partners(self, names: list[object], alone: bool) -> bool:
        if self._rules.partners == "none":
            if None in names or not 2 <= len(names) <= 5:
                raise Refusal("With no partners, a table seats two to five players and no ghosts.")
            return False
        if len(names) == 2 and alone and None not in names:
            return False
        if len(names) != 4:
            raise Refusal(f"A table has four seats, with null for a ghost; this has {len(names)}.")
        if names.count(None) == len(names):
            raise Refusal("A table cannot have only ghosts in its seats.")
        return True

    def _seat(self, name: object, taken: set[PersonId]) -> Seat:
        if name == "":
            return EMPTY
        person = self._cast.player(name)
        if person in taken:
            raise Refusal(f"{self._cast.names[person]} is in two seats at once.")
        if person in self._cast.absent:
            raise Refusal(f"{self._cast.names[person]} is marked absent, and has a seat.")
        taken.add(person)
        return person

    def _stated(self, fields: Fields, table: Table, wanted: int, place: str) -> Table:
        seats = table.seats

        def here(value: object) -> list[PersonId]:
            if len(read.items(value)) > MAX_COUNT:
                raise Refusal(f"This passes the limit of {MAX_COUNT:,} names.")
            people = [self._cast.player(name) for name in read.items(value)]
            for person in people:
                if person not in seats:
                    raise Refusal(f"{self._cast.names[person]} is not at this table.")
            return people

        for mark in MARKS:
            table = table.with_marks(mark, fields.get(mark, here, ()))
        points = fields.get("points", lambda value: _points(value, len(table.sides)))
        table = table.with_points(points)
        sure, level = cut(dict(enumerate(points)), wanted) if points else ([], [])
        if fields.has("winners"):
            sides = fields.required("winners", lambda v: self._sides(here(v), table, wanted))
            if points and not set(sure) <= set(sides) <= {*sure, *level}:
                self.warnings.append(f"{place}: The winners have fewer points; they still win.")
            return table.with_winners(sides)
        return table.with_winners(sure) if points and not level else table

    def _sides(self, winners: list[PersonId], table: Table, wanted: int) -> list[int]:
        names = listed(self._cast.names[person] for person in winners) or "Nobody"
        if not table.has_partners:
            if not len(set(winners)) == len(winners) == wanted:
                raise Refusal(f"This table has {count(wanted, 'winner')}; the file names {names}.")
            return [table.side_of(person) for person in winners]
        for number, side in enumerate(table.sides):
            if sorted(people_in(side.seats)) == sorted(winners):
                return [number]
        raise Refusal(f"{names} did not play as one side. Seats 1 and 3 play against 2 and 4.")

    def _rolled(
        self, fields: Fields, stated: Table, seated: Round, number: int, index: int
    ) -> Table:
        table = replace(
            seated[number],
            rolls=fields.required("rolls", _rolls),
            roll_off=fields.get("roll_off", _rolls, ()),
            rolling=fields.get("rolling", read.flag, False),
        )
        tables = (*seated[:number], table)
        with at("rolls"):
            table = Scoresheet(tables, number, index, self._rules).result()
        if self._finished and not table.decided and not fields.is_null("winners"):
            raise Refusal("The rolls end with the sides level, and “roll_off” does not settle it.")
        agreement: dict[str, bool] = {
            "winners": stated.winners == table.winners,
            "points": [s.points for s in stated.sides] == [s.points for s in table.sides],
            "buncos": sorted(stated.buncos) == sorted(table.buncos),
            "babies": sorted(stated.babies) == sorted(table.babies),
        }
        for key, agrees in agreement.items():
            if fields.has(key) and not agrees:
                raise Refusal(f"“{key}” does not agree with the rolls. Give one or the other.")
        return table


def _points(value: object, sides: int) -> list[int]:
    if len(read.items(value)) != sides:
        raise Refusal(f"This table needs {sides} figures, one for each side.")
    return [read.whole(0, MAX_POINTS)(figure) for figure in read.items(value)]


def _rolls(value: object) -> tuple[Roll, ...]:
    if len(read.text(value)) > 6 * MAX_COUNT:
        raise Refusal(f"This passes the limit of {MAX_COUNT:,} rolls at a table.")
    return parse_rolls(read.text(value))
