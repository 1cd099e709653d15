"""These functions record what happens at the tables, and give back the changed night.

Throughout, `index` is a round's and `number` a table's. Both count from 0.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import count
from bunco_desk.domain.game.rolls import Scoresheet
from bunco_desk.domain.game.seating import round_at
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.rules import FACES
from bunco_desk.domain.model.table import (
    EMPTY,
    MAX_POINTS,
    Mark,
    Roll,
    Round,
    Table,
    cut,
    winning_sides,
)

_FROM_ROLLS = "This table was scored roll by roll. Change its rolls, or clear the table first."


def seated_round(night: Night, index: int) -> Round:
    tables = round_at(night, index) if index >= 0 else ()
    if not tables:
        raise Refusal(f"Round {index + 1} is not seated yet.")
    return tables


def table_at(night: Night, index: int, number: int) -> Table:
    tables = seated_round(night, index)
    if not 0 <= number < len(tables):
        raise Refusal(f"Round {index + 1} has no table {number + 1}.")
    return tables[number]


def with_round(night: Night, index: int, tables: Round) -> Night:
    """Store a round. If that changes who moves where, later rounds with no results go."""
    if tables == round_at(night, index) and 0 < index == len(night.rounds):
        return night
    changed = replace(night, rounds=(*night.rounds[:index], tables, *night.rounds[index + 1 :]))
    if night.accepted_rounds:
        changed = replace(changed, accepted_rounds=_still_accepted(night, index, tables))
    if index + 1 < len(night.rounds) and _movers(tables) != _movers(night.rounds[index]):
        keep = max(changed.rounds_begun, index + 1)
        # Seats typed ahead from a table's tally sheet are facts, not proposals.
        for later, later_tables in enumerate(changed.rounds):
            if any(EMPTY in table.seats for table in later_tables):
                keep = max(keep, later + 1)
        changed = replace(changed, rounds=changed.rounds[:keep])
    return changed


def _still_accepted(night: Night, index: int, tables: Round) -> frozenset[int]:
    """Return the accepted rounds, less any whose seats, or the round before, have changed."""
    before = round_at(night, index)
    moved = [set(table.seats) for table in tables] != [set(table.seats) for table in before]
    lapsed = {index: moved, index + 1: _movers(tables) != _movers(before)}
    return frozenset(n for n in night.accepted_rounds if not lapsed.get(n))


def _movers(tables: Round) -> list[object]:
    return [(side.seats, side.won) for table in tables for side in table.sides]


def with_table(night: Night, index: int, number: int, table: Table) -> Night:
    tables = seated_round(night, index)
    return with_round(night, index, (*tables[:number], table, *tables[number + 1 :]))


def _by_hand(night: Night, index: int, number: int) -> Table:
    """Return a table whose result may be typed: one that is fully seated and has no rolls."""
    table = table_at(night, index, number)
    if table.rolls:
        raise Refusal(_FROM_ROLLS)
    if EMPTY in table.seats:
        raise Refusal("Fill this table's seats first.")
    return table


def with_winners(night: Night, index: int, number: int, sides: Collection[int]) -> Night:
    """Record which sides won at a table. There must be just as many as the rules ask for."""
    table = _by_hand(night, index, number)
    wanted = winning_sides(seated_round(night, index))[number]
    if len(set(sides) & set(range(len(table.sides)))) != wanted or len(sides) != wanted:
        what = "side" if table.has_partners else "player"
        raise Refusal(f"This table needs {count(wanted, f'winning {what}')}.")
    points = [side.points or 0 for side in table.sides]
    if min(points[n] for n in sides) < max(p for n, p in enumerate(points) if n not in sides):
        # The points were typed against the wrong sides: the higher ones follow the winners.
        order = sorted(range(len(points)), key=lambda n: (n not in sides, -points[n]))
        ranked = dict(zip(order, sorted(points, reverse=True), strict=True))
        table = table.with_points([ranked[n] for n in range(len(points))])
    return with_table(night, index, number, table.with_winners(sides))


def with_points(night: Night, index: int, number: int, points: Sequence[int]) -> Night:
    """Record a table's points. The most win; sides level at the cut leave it undecided."""
    table = _by_hand(night, index, number)
    if len(points) != len(table.sides) or not all(0 <= p <= MAX_POINTS for p in points):
        raise Refusal(f"This table needs {len(table.sides)} scores from 0 to {MAX_POINTS:,}.")
    sure, level = cut(dict(enumerate(points)), winning_sides(seated_round(night, index))[number])
    table = table.with_points(points).with_winners(None if level else sure)
    return with_table(night, index, number, table)


def without_result(night: Night, index: int, number: int) -> Night:
    table = _by_hand(night, index, number)
    marked = replace(table.cleared(), buncos=table.buncos, babies=table.babies)
    return with_table(night, index, number, marked)


def with_mark(night: Night, index: int, number: int, seat: int, mark: Mark) -> Night:
    """Add a bunco or a baby for whoever is in `seat`. A ghost's goes as the rules say."""
    table = _by_hand(night, index, number)
    if mark == "babies" and not night.rules.has_babies:
        raise Refusal("This night is played without baby buncos.")
    person = mark_goes_to(night, table, seat)
    if person is None:
        raise Refusal("Nobody marks a ghost's buncos and babies under these house rules.")
    return with_table(night, index, number, table.with_marks(mark, [*table.marks(mark), person]))


def mark_goes_to(night: Night, table: Table, seat: int) -> PersonId | None:
    """Return who marks a bunco or a baby that was rolled from this seat, if anyone does."""
    if seat > 0:
        return seat if seat in table.seats else None
    if (night.rules.ghost, night.rules.ghost_buncos) != ("partner_rolls", "partner"):
        return None
    partner = max(table.sides[table.side_of(seat)].seats)
    return partner if partner > 0 else None


def without_mark(night: Night, index: int, number: int, person: PersonId, mark: Mark) -> Night:
    table = _by_hand(night, index, number)
    marks = list(reversed(table.marks(mark)))
    if person in marks:
        marks.remove(person)
    return with_table(night, index, number, table.with_marks(mark, reversed(marks)))


def scoresheet(night: Night, index: int, number: int) -> Scoresheet:
    table_at(night, index, number)
    return Scoresheet(seated_round(night, index), number, index, night.rules)


def with_rolls(night: Night, index: int, number: int, table: Table) -> Night:
    """Store `table` with its result worked out from its rolls."""
    tables = list(seated_round(night, index))
    tables[number] = table
    result = Scoresheet(tuple(tables), number, index, night.rules).result()
    return with_table(night, index, number, result)


def with_roll(night: Night, index: int, number: int, roll: Roll) -> Night:
    """Add one roll to a table: to its round, or after the bell to its roll-off."""
    sheet = scoresheet(night, index, number)
    table = sheet.table
    if len(roll) != 3 or any(die not in FACES for die in roll):
        raise Refusal("A roll is three dice, each from 1 to 6.")
    if EMPTY in table.seats or (table.has_results and not table.rolls):
        raise Refusal("Rolls can be scored only at a seated table with no result yet.")
    if sheet.decided:
        raise Refusal("This round is over at this table.")
    if sheet.stopped:
        return with_rolls(night, index, number, replace(table, roll_off=(*table.roll_off, roll)))
    return with_rolls(
        night, index, number, replace(table, rolls=(*table.rolls, roll), rolling=True)
    )


def without_roll(night: Night, index: int, number: int, position: int = -1) -> Night:
    """Take back one roll, the last unless told. Later rolls are played again without it."""
    sheet = scoresheet(night, index, number)
    if not -len(sheet.history) <= position < len(sheet.history):
        raise Refusal("There is no roll to take back.")
    position %= len(sheet.history)
    table = sheet.table
    played = len(table.rolls)
    if position >= played:
        skip = position - played
        table = replace(table, roll_off=table.roll_off[:skip] + table.roll_off[skip + 1 :])
    else:
        rolling = table.rolling or sheet.bell or position == played - 1
        rolls = table.rolls[:position] + table.rolls[position + 1 :]
        table = replace(table, rolls=rolls, roll_off=(), rolling=rolling)
    try:
        return with_rolls(night, index, number, table)
    except Refusal:
        raise Refusal(
            "Without that roll the round would have ended sooner. Take back the later ones first."
        ) from None


def with_bell(night: Night, index: int, number: int) -> Night:
    """Stop a table that is being scored: the head table rang, or time ran out."""
    table = table_at(night, index, number)
    if not table.rolls:
        raise Refusal("Nobody has rolled at this table yet.")
    return with_rolls(night, index, number, replace(table, rolling=False))
