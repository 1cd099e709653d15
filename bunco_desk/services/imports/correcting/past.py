"""A night's past shows what an older export of it could have said.

Money that moved has its past in the ledger's voids. A name, and a charge before Finish, change with
no void, so their earlier versions come from the journal, for as long as Undo reaches.
"""

import json
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime
from functools import cached_property
from typing import Any, TypeAlias

from sqlalchemy import ColumnElement, Table, func, select

from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.model.ledger import NIGHT_CHARGES, Entry
from bunco_desk.domain.model.night import Night
from bunco_desk.storage import schema
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.headings import load_headings
from bunco_desk.storage.ledger_rows import read_voids

Result: TypeAlias = tuple[PersonId, int | str, object]  # a player, a round or a figure, its value


class NightPast:
    """This reads the past of one night, each part only when it is asked for."""

    def __init__(self, club: ClubFile, night: Night) -> None:
        self.club = club
        self.night = night

    @cached_property
    def voids(self) -> list[Entry]:
        """Return the club's voids, but for those that an import made. Each has its line's id."""
        voids = read_voids(self.club.connection, ~schema.ledger.c.void_by_import)
        return [replace(void, id=void.replaced_by or void.id) for void in voids]

    @cached_property
    def entries(self) -> list[Entry]:
        """Return every known version of the night's entries, the present ones last."""
        voids = (void for void in self.voids if void.night == self.night.id)
        return [*voids, *self._earlier_charges(), *self.night.ledger]

    @cached_property
    def pay_ins(self) -> dict[PersonId, list[Entry]]:
        """Return every known version of each pay-in, also of someone who has left the night."""
        versions: dict[PersonId, list[Entry]] = {}
        for entry in self.entries:
            if entry.kind == "pay_in" and entry.person:
                versions.setdefault(entry.person, []).append(entry)
        return versions

    @cached_property
    def former_names(self) -> dict[str, PersonId]:
        """Return who last had each name, by its key, before a change to that person's record."""
        return {name_key(row["name"]): row["id"] for row in _earlier_rows(self.club, schema.people)}

    @cached_property
    def results(self) -> set[Result]:
        """Return every result that the night has had, also those that were corrected since."""
        found = set(results_of(self.night))
        for row in self._earlier_of_night(schema.seats):
            if row["won"] is not None:
                found.add((row["person_id"], row["round"], bool(row["won"])))
        for row in self._earlier_of_night(schema.players):
            found.update(_typed(row["person_id"], row["card"], row["wins"], row["buncos"]))
        return found

    def _earlier_of_night(self, table: Table) -> Iterator[dict[str, Any]]:
        return _earlier_rows(self.club, table, _old_cell(table, "night_id") == self.night.id)

    def recorded_on(self, entry: Entry) -> date:
        """Return the day on which an entry was written. An older file knows only its date."""
        query = select(schema.actions.c.at).where(schema.actions.c.id == entry.recorded_in)
        moment = self.club.connection.scalar(query)
        return datetime.fromisoformat(moment).date() if moment else entry.date

    def _earlier_charges(self) -> Iterator[Entry]:
        ledger = schema.ledger
        is_charge = _old_cell(ledger, "kind").in_(NIGHT_CHARGES)
        is_of_night = _old_cell(ledger, "night_id") == self.night.id
        for row in _earlier_rows(self.club, ledger, is_charge, is_of_night):
            yield Entry(
                row["kind"],
                date.fromisoformat(row["date"]),
                row["amount"],
                row["person_id"],
                row["what"],
                night=self.night.id,
                id=row["id"],
                uses_any_credit=bool(row["uses_any_credit"]),
                recorded_in=row["recorded_in"],
            )


def results_of(night: Night) -> Iterator[Result]:
    """Yield how each player did in each round, and what was typed from each card."""
    for index, tables in enumerate(night.rounds):
        for side in (side for table in tables for side in table.sides if side.won is not None):
            yield from ((seat, index, side.won) for seat in side.seats if seat > 0)
    for player in night.players:
        yield from _typed(player.person, player.card, player.wins, player.buncos)


def _typed(person: PersonId, card: str, wins: int | None, buncos: int | None) -> Iterator[Result]:
    figures = {"card": card.rstrip("-?"), "wins": wins, "buncos": buncos}
    return ((person, name, figure) for name, figure in figures.items() if figure)


def nights_once_called(club: ClubFile, day: date, title: str) -> list[int]:
    """Return the id of each of the club's nights that has had this date and title."""
    rows = _earlier_rows(club, schema.nights, _old_cell(schema.nights, "date") == day.isoformat())
    ids = {row["id"] for row in rows if name_key(row["title"]) == name_key(title)}
    return [night for night in load_headings(club) if night in ids]


def _earlier_rows(
    club: ClubFile, table: Table, *where: ColumnElement[bool]
) -> Iterator[dict[str, Any]]:
    """Yield a table's rows as they were before each change to them, oldest first."""
    changes = schema.changes.c
    query = select(changes.old).where(
        changes.table_name == table.name, changes.old.is_not(None), *where
    )
    for cells in club.connection.scalars(query.order_by(changes.id)).all():
        yield dict(zip(table.columns.keys(), json.loads(cells), strict=True))


def _old_cell(table: Table, column: str) -> ColumnElement[Any]:
    return func.json_extract(schema.changes.c.old, f"$[{table.columns.keys().index(column)}]")
