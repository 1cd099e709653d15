"""A tally is a player's figures for a night, from the tables, a card or typed totals."""

from collections import Counter
from dataclasses import dataclass

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.model.night import BLANK, LOSS, MISSED, WIN, Figure, Night


@dataclass(frozen=True, slots=True)
class Tally:
    """A tally has one player's figures. `None` is unknown, which is not the same as 0."""

    wins: int | None = None
    losses: int | None = None
    buncos: int | None = None
    babies: int | None = None
    points: int | None = None

    def get(self, figure: Figure) -> int | None:
        value: int | None = getattr(self, figure)
        return value


def cards(night: Night) -> dict[PersonId, list[str]]:
    """Return everyone's mark in each round: as typed from a card, or else as the table had it."""
    length = max(night.rules.round_count, len(night.rounds))
    marks = {player.person: [BLANK] * length for player in night.here}
    for player in night.here:
        if player.arrives or player.leaves is not None:
            marks[player.person] = [BLANK if player.plays(n) else MISSED for n in range(length)]
    for index, tables in enumerate(night.rounds):
        if all(table.complete for table in tables):
            for card in marks.values():
                card[index] = MISSED
        for table in tables:
            for side in table.sides:
                if side.won is not None:
                    for seat in side.seats:
                        if seat in marks:
                            marks[seat][index] = WIN if side.won else LOSS
    for player in night.here:
        for index, mark in enumerate(player.card[:length]):
            if mark != BLANK:
                marks[player.person][index] = mark
    return marks


def tally(night: Night) -> dict[PersonId, Tally]:
    """Return each player's tally, in check-in order.

    A typed total stands in place of the marks. Someone absent is in no tally.
    """
    buncos: Counter[PersonId] = Counter()
    babies: Counter[PersonId] = Counter()
    points: Counter[PersonId] = Counter()
    for tables in night.rounds:
        for table in tables:
            for person in table.buncos:
                buncos[person] += 1
            for person in table.babies:
                babies[person] += 1
            for side in table.sides:
                if side.points is not None:
                    for seat in side.seats:
                        points[seat] += side.points
    by_table = night.entry == "tables"
    marks = cards(night)
    tallies = {}
    for player in night.here:
        person = player.person
        card = marks[person]
        marked = by_table or bool(player.card) or WIN in card or LOSS in card
        tallies[person] = Tally(
            _figure(player.wins, card.count(WIN), marked),
            _figure(player.losses, card.count(LOSS), marked),
            _figure(player.buncos, buncos[person], by_table or bool(buncos)),
            _figure(player.babies, babies[person], by_table or bool(babies)),
            _figure(player.points, points[person], bool(points)),
        )
    return tallies


def _figure(typed: int | None, counted: int, known: bool) -> int | None:
    if typed is not None:
        return typed
    return counted if known else None


def leaders(tallies: dict[PersonId, Tally]) -> list[PersonId]:
    """Order the players by most wins, and then by most buncos."""
    return sorted(tallies, key=lambda p: (-(tallies[p].wins or 0), -(tallies[p].buncos or 0)))


def top_winners(tallies: dict[PersonId, Tally]) -> list[PersonId]:
    """Return those with the most wins, if anyone has a win."""
    most = max((figures.wins or 0 for figures in tallies.values()), default=0)
    return [person for person, figures in tallies.items() if most and figures.wins == most]
