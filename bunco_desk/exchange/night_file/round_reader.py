"""The `rounds` of a night file become tables with their results here."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from bunco_desk.domain.basics.errors import Refusal, at
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import count, listed
from bunco_desk.domain.game.rolls import Scoresheet
from bunco_desk.domain.model.night import MAX_PLAYERS
from bunco_desk.domain.model.rules import Rules
from bunco_desk.domain.model.table import (
    EMPTY,
    MARKS,
    Round,
    Seat,
    Table,
    cut,
    people_in,
    winning_sides,
)
from bunco_desk.exchange.night_file.people import FilePeople

if TYPE_CHECKING:
    from bunco_desk.exchange.night_file.schema import TablePart


class RoundBuilder:
    """A round is built in two passes: everyone is seated, and then each table gets its result."""

    def __init__(self, people: FilePeople, rules: Rules, finished: bool) -> None:
        self._people = people
        self._rules = rules
        self._finished = finished
        self.warnings: list[str] = []

    def build(self, rounds: Sequence[Sequence["TablePart"]]) -> tuple[Round, ...]:
        if len(rounds) > self._rules.round_count:
            raise Refusal(
                f"rounds: There are {len(rounds)} rounds, and the rules allow "
                f"{self._rules.round_count}. For an extra set, raise “sets” in the rules."
            )
        return tuple(self._round(parts, index) for index, parts in enumerate(rounds))

    def _round(self, parts: Sequence["TablePart"], index: int) -> Round:
        if not parts:
            raise Refusal(f"round {index + 1}: A round needs from 1 to {MAX_PLAYERS // 2} tables.")
        seated = self._seated(parts, index)
        tables = []
        for number, wanted in enumerate(winning_sides(seated)):
            part, place = parts[number], _place(index, number)
            with at(place):
                table = self._as_stated(part, seated[number], wanted, place)
                if part.has("rolls") or part.has("roll_off"):
                    table = self._as_rolled(part, table, seated[: number + 1], index)
                elif self._lacks_a_result(part, table):
                    raise Refusal(
                        "The table has no winners. If the night is still being played, "
                        'add "finished": false.'
                    )
                if table.has_results and EMPTY in table.seats:
                    raise Refusal("A table with a result cannot have an empty name in its seats.")
            tables.append(table)
        return tuple(tables)

    def _lacks_a_result(self, part: "TablePart", table: Table) -> bool:
        """Say whether a finished night leaves the table undecided, without saying so by `null`."""
        return self._finished and not table.decided and not part.is_null("winners")

    def _seated(self, parts: Sequence["TablePart"], index: int) -> Round:
        taken: set[PersonId] = set()
        ghosts = itertools.count(-1, -1)
        tables = []
        for number, part in enumerate(parts):
            with at(_place(index, number)):
                has_partners = self._has_partners(part.seats, is_only_table=len(parts) == 1)
                seats = [self._seat(name, taken, ghosts) for name in part.seats]
                tables.append(Table.of(seats, has_partners))
        return tuple(tables)

    def _has_partners(self, names: list[str | None], is_only_table: bool) -> bool:
        """Say whether a table plays in pairs, and refuse seats that the rules do not allow."""
        if self._rules.partners == "none":
            if None in names or not 2 <= len(names) <= 5:
                raise Refusal("With no partners, a table seats two to five players and no ghosts.")
            return False
        if len(names) == 2 and is_only_table and None not in names:
            return False
        if len(names) != 4:
            raise Refusal(f"A table has four seats, with null for a ghost; this has {len(names)}.")
        if names.count(None) == len(names):
            raise Refusal("A table cannot have only ghosts in its seats.")
        return True

    def _seat(self, name: str | None, taken: set[PersonId], ghosts: Iterator[Seat]) -> Seat:
        if name is None:
            return next(ghosts)
        if name == "":
            return EMPTY
        person = self._people.player(name)
        if person in taken:
            raise Refusal(f"{self._people.names[person]} is in two seats at once.")
        if person in self._people.absent:
            raise Refusal(f"{self._people.names[person]} is marked absent, and has a seat.")
        taken.add(person)
        return person

    def _as_stated(self, part: "TablePart", table: Table, wanted: int, place: str) -> Table:
        """Give the table the marks, points and winners in the file. `wanted` sides win there."""
        for mark in MARKS:
            with at(mark):
                table = table.with_marks(mark, self._at_table(getattr(part, mark), table))
        points = part.points
        if points is not None and len(points) != len(table.sides):
            raise Refusal(
                f"points: This table needs {len(table.sides)} figures, one for each side."
            )
        table = table.with_points(points)
        ahead, level = cut(dict(enumerate(points)), wanted) if points else ([], [])
        if part.winners is None:
            return table.with_winners(ahead) if points and not level else table
        with at("winners"):
            sides = self._sides_of(self._at_table(part.winners, table), table, wanted)
        if points and not set(ahead) <= set(sides) <= {*ahead, *level}:
            self.warnings.append(f"{place}: The winners have fewer points; they still win.")
        return table.with_winners(sides)

    def _at_table(self, names: list[str], table: Table) -> list[PersonId]:
        people = [self._people.player(name) for name in names]
        for person in people:
            if person not in table.seats:
                raise Refusal(f"{self._people.names[person]} is not at this table.")
        return people

    def _sides_of(self, winners: list[PersonId], table: Table, wanted: int) -> list[int]:
        names = listed(self._people.names[person] for person in winners) or "Nobody"
        if not table.has_partners:
            if not len(set(winners)) == len(winners) == wanted:
                raise Refusal(f"This table has {count(wanted, 'winner')}; the file names {names}.")
            return [table.side_of(person) for person in winners]
        for number, side in enumerate(table.sides):
            if sorted(people_in(side.seats)) == sorted(winners):
                return [number]
        raise Refusal(f"{names} did not play as one side. Seats 1 and 3 play against 2 and 4.")

    def _as_rolled(self, part: "TablePart", stated: Table, seated: Round, index: int) -> Table:
        """Score the last of the `seated` tables by its rolls, which must agree with `stated`."""
        if part.rolls is None:
            raise Refusal("“rolls” is missing.")
        *above, table = seated
        table = replace(table, rolls=part.rolls, roll_off=part.roll_off, rolling=part.rolling)
        with at("rolls"):
            table = Scoresheet((*above, table), len(above), index, self._rules).result()
        if self._lacks_a_result(part, table):
            raise Refusal("The rolls end with the sides level, and “roll_off” does not settle it.")
        agreement = {
            "winners": stated.winners == table.winners,
            "points": _points(stated) == _points(table),
            "buncos": sorted(stated.buncos) == sorted(table.buncos),
            "babies": sorted(stated.babies) == sorted(table.babies),
        }
        for key, agrees in agreement.items():
            if part.has(key) and not agrees:
                raise Refusal(f"“{key}” does not agree with the rolls. Give one or the other.")
        return table


def _place(round_index: int, table_index: int) -> str:
    return f"round {round_index + 1}, table {table_index + 1}"


def _points(table: Table) -> list[int | None]:
    return [side.points for side in table.sides]
