"""The standings rank a season's members by their results."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import search_key, short_names
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.basics.words import count, listed, percentage
from bunco_desk.domain.game.tally import Tally, tally
from bunco_desk.domain.model.night import Figure, Night
from bunco_desk.domain.model.seasons import RANK_KEYS, Ranking


@dataclass(frozen=True, slots=True)
class Standing:
    """A standing is one person's row. A figure is `None` if unknown for every night counted."""

    person: Person
    nights: int
    wins: int | None
    losses: int | None
    buncos: int | None
    babies: int | None
    winnings: Cents
    win_rate: Fraction | None
    rank: int | None = None
    moved: int = 0  # places up since the night before
    note: str = ""  # why the player is ahead of, or level with, another on the same first figure

    @property
    def rate_words(self) -> str | None:
        return None if self.win_rate is None else percentage(self.win_rate, 1)

    def achieved(self, ranking: Ranking) -> str:
        """Give the wins in words, or the win rate where players come as often as they like."""
        if ranking.rank_by == "win_rate" and ranking.from_first_visit and self.win_rate:
            return f"{self.rate_words} of rounds won"
        return count(self.wins or 0, "win")


def standings(
    nights: Iterable[Night],
    people: Mapping[PersonId, Person],
    ranking: Ranking,
    with_movement: bool = False,
) -> list[Standing]:
    """Return the members by rank, and then everyone else in the same order without one.

    Those level on every figure of the ranking share a rank (1, 2, 2, 4), and are listed by name. A
    member with fewer than the ranking's `nights_needed` has no rank.
    """
    played = [
        (tally(night), night.winnings)
        for night in sorted(nights, key=lambda night: (night.date, night.id))
    ]
    rows = _table(played, people, ranking)
    if not with_movement:
        return rows
    before = {row.person.id: row.rank for row in _table(played[:-1], people, ranking)}
    return [
        replace(row, moved=(before.get(row.person.id) or row.rank) - row.rank) if row.rank else row
        for row in rows
    ]


def best_nights(tallies: Sequence[Tally], best: int | None) -> list[int]:
    """Return which of a player's nights count: most wins, then most buncos, then earliest."""
    return sorted(
        range(len(tallies)), key=lambda n: (-(tallies[n].wins or 0), -(tallies[n].buncos or 0))
    )[:best]


def _table(
    played: Sequence[tuple[Mapping[PersonId, Tally], Mapping[PersonId, Cents]]],
    people: Mapping[PersonId, Person],
    ranking: Ranking,
) -> list[Standing]:
    results: dict[PersonId, list[Tally]] = {}
    winnings: dict[PersonId, Cents] = {}
    for tallies, awards in played:
        for person, figures in tallies.items():
            results.setdefault(person, []).append(figures)
        for person, amount in awards.items():
            results.setdefault(person, [])
            winnings[person] = winnings.get(person, 0) + amount
    rows = [
        _standing(people[person], tallies, winnings.get(person, 0), ranking.best)
        for person, tallies in results.items()
    ]
    rows.sort(key=lambda row: ([-n for n in _score(row, ranking)], search_key(row.person.name)))

    def has_rank(row: Standing) -> bool:
        return row.person.role == "member" and row.nights >= ranking.nights_needed(len(played))

    ranked = _ranked([row for row in rows if has_rank(row)], ranking)
    return ranked + [row for row in rows if not has_rank(row)]


def _standing(person: Person, tallies: list[Tally], winnings: Cents, best: int | None) -> Standing:
    """Add up one person's best nights. Nights attended and winnings count them all."""
    counted = [tallies[n] for n in best_nights(tallies, best)]

    def added(figure: Figure) -> int | None:
        values = (figures.get(figure) for figures in counted)
        known = [value for value in values if value is not None]
        return sum(known) if known else None

    rated = [(t.wins, t.losses) for t in counted if t.wins is not None and t.losses is not None]
    played = sum(wins + losses for wins, losses in rated)
    rate = Fraction(sum(wins for wins, _ in rated), played) if played else None
    return Standing(
        person,
        len(tallies),
        added("wins"),
        added("losses"),
        added("buncos"),
        added("babies"),
        winnings,
        rate,
    )


def _score(row: Standing, ranking: Ranking) -> tuple[Fraction | int, ...]:
    return tuple(getattr(row, key) or 0 for key in ranking.keys)


def _ranked(rows: Sequence[Standing], ranking: Ranking) -> list[Standing]:
    """Give sorted rows their ranks, and a note where the first figure does not explain one."""
    scores = [_score(row, ranking) for row in rows]
    short = short_names({row.person.id: row.person.name for row in rows})
    places: dict[tuple[Fraction | int, ...], list[int]] = {}
    for index, score in enumerate(scores):
        places.setdefault(score, []).append(index)
    ranked = []
    for index, (row, score) in enumerate(zip(rows, scores, strict=True)):
        level = [short[rows[n].person.id] for n in places[score] if n != index]
        note = ""
        if level:
            note = f"Level with {listed(level, most=3)}"
        elif index + 1 < len(rows) and scores[index + 1][0] == score[0]:
            below = scores[index + 1]
            key = next(k for k, a, b in zip(ranking.keys, score, below, strict=True) if a != b)
            note = f"More {RANK_KEYS[key]} than {short[rows[index + 1].person.id]}"
        ranked.append(replace(row, rank=places[score][0] + 1, note=note))
    return ranked
