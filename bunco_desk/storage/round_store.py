"""A night's rounds are stored as one row for each table, each seat and each bunco or baby."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby, zip_longest
from operator import itemgetter
from typing import Any

from sqlalchemy import Connection

from bunco_desk.domain.game.rolls import format_rolls, parse_rolls
from bunco_desk.domain.model.table import MARKS, Round, Side, Table, is_ghost
from bunco_desk.storage import schema
from bunco_desk.storage.connection import run
from bunco_desk.storage.rows import Row, sync


def read_rounds(connection: Connection, night: int) -> tuple[Round, ...]:
    # Plain SQL: a season is thousands of seats, and they need no conversion.
    def rows(query: str) -> Sequence[Sequence[Any]]:
        return run(connection, query, (night,))

    sides: dict[tuple[int, int], list[Side]] = defaultdict(list)
    seats = rows(
        "SELECT round, table_no, side, won, points, coalesce(person_id, -ghost, 0) FROM seats "
        "WHERE night_id = ? ORDER BY round, table_no, side, position"
    )
    for (index, number, _, won, points), group in groupby(seats, key=itemgetter(slice(5))):
        side = Side(tuple([row[5] for row in group]), None if won is None else bool(won), points)
        sides[index, number].append(side)
    marks: dict[tuple[int, int, str], list[int]] = defaultdict(list)
    for index, number, mark, person in rows(
        "SELECT round, table_no, mark, person_id FROM marks "
        "WHERE night_id = ? ORDER BY round, table_no, position"
    ):
        marks[index, number, mark].append(person)
    rounds: dict[int, list[Table]] = defaultdict(list)
    for index, number, rolls, roll_off, rolling in rows(
        "SELECT round, table_no, rolls, roll_off, rolling FROM night_tables "
        "WHERE night_id = ? ORDER BY round, table_no"
    ):
        rounds[index].append(
            Table(
                tuple(sides[index, number]),
                tuple(marks[index, number, "buncos"]),
                tuple(marks[index, number, "babies"]),
                parse_rolls(rolls) if rolls else (),
                parse_rolls(roll_off) if roll_off else (),
                bool(rolling),
            )
        )
    return tuple(tuple(tables) for tables in rounds.values())


def write_rounds(
    connection: Connection, night: int, old: Sequence[Round], new: Sequence[Round]
) -> None:
    """Write the rows of the tables that differ between the `old` rounds and the `new`."""
    before, after = _Rows(), _Rows()
    for index, (was, now) in enumerate(zip_longest(old, new, fillvalue=())):
        if was is not now:
            for number, (old_table, new_table) in enumerate(zip_longest(was, now)):
                if old_table != new_table:
                    place = {"night_id": night, "round": index, "table_no": number}
                    before.add(place, old_table)
                    after.add(place, new_table)
    sync(connection, schema.night_tables, before.tables, after.tables)
    sync(connection, schema.seats, before.seats, after.seats)
    sync(connection, schema.marks, before.marks, after.marks)


class _Rows:
    def __init__(self) -> None:
        self.tables: list[Row] = []
        self.seats: list[Row] = []
        self.marks: list[Row] = []

    def add(self, place: dict[str, int], table: Table | None) -> None:
        if table is None:
            return
        rolls, roll_off = format_rolls(table.rolls), format_rolls(table.roll_off)
        self.tables.append(
            {**place, "rolls": rolls, "roll_off": roll_off, "rolling": table.rolling}
        )
        self.seats += (
            {
                **place,
                "side": side_no,
                "position": position,
                "person_id": seat if seat > 0 else None,
                "ghost": -seat if is_ghost(seat) else None,
                "won": side.won,
                "points": side.points,
            }
            for side_no, side in enumerate(table.sides)
            for position, seat in enumerate(side.seats)
        )
        marked = [(mark, person) for mark in MARKS for person in table.marks(mark)]
        self.marks += (
            {**place, "position": position, "mark": mark, "person_id": person}
            for position, (mark, person) in enumerate(marked)
        )
