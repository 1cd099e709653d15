"""A season's leaderboard."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction

from bunco_desk.domain.ledger import by_person
from bunco_desk.domain.money import Cents
from bunco_desk.domain.names import search_key, short_names
from bunco_desk.domain.night import Figure, Night
from bunco_desk.domain.people import Person, PersonId
from bunco_desk.domain.tally import Tally, tally
from bunco_desk.domain.words import count, listed

RANK_KEYS = {"wins": "wins", "win_rate": "win rate", "buncos": "buncos", "winnings": "winnings"}


@dataclass(frozen=True, slots=True)
class Ranking:
    rank_by: str = "wins"
    best: int | None = None
    min_nights: int | None = None

    @property
    def keys(self) -> list[str]:
        return list(dict.fromkeys([self.rank_by, "wins", "buncos"]))

    def describe(self) -> str:
        words = ["Ranked by " + ", then ".join(RANK_KEYS[key] for key in self.keys) + "."]
        if self.best:
            words.append(f"Each player's best {count(self.best, 'night')} counted.")
        if self.min_nights:
            words.append(f"A rank takes at least {count(self.min_nights, 'night')}.")
        return " ".join(words)


@dataclass(frozen=True, slots=True)
class Season:
    name: str
    start: date
    end: date
    ranking: Ranking = Ranking()

    @staticmethod
    def of_year(year: int) -> "Season":
        return Season(str(year), date(year, 1, 1), date(year, 12, 31))

    def includes(self, day: date) -> bool:
        return self.start <= day <= self.end


@dataclass(frozen=True, slots=True)
class Standing:
    """A figure is `None` when it is unknown for every night counted."""

    person: Person
    nights: int
    wins: int | None
    losses: int | None
    buncos: int | None
    babies: int | None
    winnings: Cents
    win_rate: Fraction | None
    rank: int | None = None
    note: str = ""  # why she is ahead of, or level with, someone on the same first figure


def standings(
    nights: Iterable[Night], people: Mapping[PersonId, Person], ranking: Ranking
) -> list[Standing]:
    results: dict[PersonId, list[Tally]] = {}
    winnings: dict[PersonId, Cents] = {}
    for night in sorted(nights, key=lambda night: (night.date, night.id)):
        for person, figures in tally(night).items():
            results.setdefault(person, []).append(figures)
        for person, amount in by_person(night.ledger, "award").items():
            results.setdefault(person, [])
            winnings[person] = winnings.get(person, 0) + amount
    rows = [
        _standing(people[person], tallies, winnings.get(person, 0), ranking.best)
        for person, tallies in results.items()
    ]
    rows.sort(key=lambda row: ([-n for n in _score(row, ranking)], search_key(row.person.name)))

    def has_rank(row: Standing) -> bool:
        return row.person.role == "member" and row.nights >= (ranking.min_nights or 0)

    ranked = _ranked([row for row in rows if has_rank(row)], ranking)
    return ranked + [row for row in rows if not has_rank(row)]


def _standing(person: Person, tallies: list[Tally], winnings: Cents, best: int | None) -> Standing:
    counted = sorted(tallies, key=lambda t: (-(t.wins or 0), -(t.buncos or 0)))[:best]

    def added(figure: Figure) -> int | None:
        known = [n for figures in counted if (n := figures.get(figure)) is not None]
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


def _score(row: Standing, ranking: Ranking) -> list[Fraction | int]:
    return [getattr(row, key) or 0 for key in ranking.keys]


def _ranked(rows: Sequence[Standing], ranking: Ranking) -> list[Standing]:
    scores = [_score(row, ranking) for row in rows]
    short = short_names({row.person.id: row.person.name for row in rows})
    ranked = []
    for index, (row, score) in enumerate(zip(rows, scores, strict=True)):
        level = [
            short[rows[n].person.id] for n, s in enumerate(scores) if s == score and n != index
        ]
        note = ""
        if level:
            note = f"Level with {listed(level, most=3)}"
        elif index + 1 < len(rows) and (below := scores[index + 1])[0] == score[0]:
            key = next(k for k, a, b in zip(ranking.keys, score, below, strict=True) if a != b)
            note = f"More {RANK_KEYS[key]} than {short[rows[index + 1].person.id]}"
        ranked.append(replace(row, rank=scores.index(score) + 1, note=note))
    return ranked
