"""These rules decide a season's awards, and find the club's records."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from bunco_desk.domain.awarding.prizes import outcomes
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.basics.words import count
from bunco_desk.domain.game.tally import tally
from bunco_desk.domain.model.night import Figure, Night
from bunco_desk.domain.model.seasons import Ranking, Season
from bunco_desk.domain.season.standings import Standing, standings

CHAMPION, ATTENDANCE = "Champion", "Perfect attendance"
_FEWEST_FOR_A_NEWCOMER = 2  # nights, since one visit is no habit
_NOUNS: dict[Figure, tuple[str, str]] = {
    "wins": ("win", "wins"),
    "buncos": ("bunco", "buncos"),
    "babies": ("baby", "babies"),
    "losses": ("loss", "losses"),
}


@dataclass(frozen=True, slots=True)
class SeasonAward:
    """An award names those in line for it, and its winners once any tie is settled."""

    name: str
    why: str
    in_line: tuple[PersonId, ...]
    winners: tuple[PersonId, ...]

    @property
    def open(self) -> bool:
        return bool(self.in_line) and not self.winners

    @property
    def is_tied(self) -> bool:
        return len(self.in_line) > 1 and self.name != ATTENDANCE


def season_awards(
    season: Season,
    nights: Sequence[Night],
    people: Mapping[PersonId, Person],
    split_ties: bool,
    first_visits: Mapping[PersonId, date] | None = None,
) -> list[SeasonAward]:
    """Decide the awards, which are for members only.

    Only the champion goes by the season's ranking; the rest count every night. A tie is shared with
    `split_ties`, and otherwise stays open until it is picked. Perfect attendance is always shared.
    With `first_visits`, it also goes to a newcomer who came back and has not missed a night.
    """
    rows = [row for row in standings(nights, people, Ranking()) if row.rank]
    champions = [row for row in standings(nights, people, season.ranking) if row.rank == 1]
    travelers = Counter(
        person
        for night in nights
        for outcome in outcomes(night)
        if outcome.prize.basis == "traveler"
        for person, _ in outcome.award
    )

    def award(name: str, why: str, in_line: Sequence[PersonId]) -> SeasonAward:
        picked = [person for key, person in season.picks if key == name and person in in_line]
        is_shared = split_ties or len(in_line) == 1 or name == ATTENDANCE
        winners = picked or (in_line if is_shared else ())
        return SeasonAward(name, why if in_line else "", tuple(in_line), tuple(winners))

    def most(name: str, counts: Mapping[PersonId, int], nouns: tuple[str, str]) -> SeasonAward:
        best = max(counts.values(), default=0)
        return award(name, count(best, *nouns), [p for p, n in counts.items() if n == best > 0])

    def most_of(figure: Figure) -> SeasonAward:
        return most(
            f"Most {figure}", {r.person.id: getattr(r, figure) or 0 for r in rows}, _NOUNS[figure]
        )

    def never_missed(row: Standing) -> bool:
        first = (first_visits or {}).get(row.person.id, date.min)
        since = sum(night.date >= first for night in nights)
        return row.nights == len(nights) or row.nights >= max(since, _FEWEST_FOR_A_NEWCOMER)

    faithful = list(filter(never_missed, rows))
    attended = count(len(nights), "night")
    if any(row.nights < len(nights) for row in faithful):
        attended = "every night since first coming"
    return [
        award(
            CHAMPION,
            champions[0].achieved(season.ranking) if champions else "",
            [c.person.id for c in champions],
        ),
        most_of("buncos"),
        most_of("babies"),
        most(
            "Most travelers",
            {r.person.id: travelers[r.person.id] for r in rows},
            ("traveler", "travelers"),
        ),
        most_of("losses"),
        award(ATTENDANCE, attended, [row.person.id for row in faithful]),
    ]


@dataclass(frozen=True, slots=True)
class Record:
    """A record is the club's best figure of one kind, with all who have reached it."""

    name: str
    value: int
    holders: tuple[tuple[PersonId, Night | None], ...]  # earliest first
    is_money: bool = False


def club_records(nights: Sequence[Night]) -> list[Record]:
    """Return the best single nights of each kind, and the most nights played."""
    tallies = [(night, tally(night)) for night in nights]

    def record(
        name: str, scores: Sequence[tuple[int, PersonId, Night | None]], is_money: bool = False
    ) -> Record:
        best = max((score for score, _, _ in scores), default=0)
        return Record(
            name, best, tuple((p, night) for score, p, night in scores if score == best), is_money
        )

    records = [
        record(
            f"Most {figure} in a night",
            [
                (own.get(figure) or 0, who, night)
                for night, of_night in tallies
                for who, own in of_night.items()
            ],
        )
        for figure in _NOUNS
    ]
    won = [(amount, p, night) for night in nights for p, amount in night.winnings.items()]
    came = Counter(person for _, figures in tallies for person in figures)
    records.append(record("Most won in a night", won, is_money=True))
    records.append(record("Most nights played", [(n, person, None) for person, n in came.items()]))
    return [best_ever for best_ever in records if best_ever.value]
