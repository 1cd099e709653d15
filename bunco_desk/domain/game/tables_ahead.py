"""Tables can be given out before anyone arrives, and then closed up for those who came."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from heapq import heappop, heappush
from itertools import combinations

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import table_name
from bunco_desk.domain.model.night import Night, Player
from bunco_desk.domain.model.room import TABLE_SIZE, Room, room_for

Party = list[PersonId]


@dataclass(frozen=True, slots=True)
class Move:
    """A move sends a player from the table that was given out to another."""

    person: PersonId
    old: int | None
    new: int | None  # `None` if the player rests


def are_given_out(night: Night) -> bool:
    return any(player.table is not None for player in night.players)


def tables_needed(night: Night) -> int:
    given = (p.table + 1 for p in night.players if p.table is not None)
    return max([-(-len(night.coming) // TABLE_SIZE), *given])


def table_of(night: Night, person: PersonId) -> int | None:
    """Return where a player is to go now: by the seats once there are any, or else as given."""
    player = night.find_player(person)
    if player is None:
        return None
    if not night.rounds:
        return player.table
    if player.absent:
        return None
    first = night.rounds[min(player.arrives, len(night.rounds) - 1)]
    return next((number for number, table in enumerate(first) if person in table.seats), None)


def starting_tables(night: Night) -> dict[PersonId, int]:
    """Return each player's first table, as seated in round 1 or else as given out."""
    given = {p.person: p.table for p in night.players if p.table is not None}
    seated = enumerate(night.rounds[0] if night.rounds else ())
    return given | {person: number for number, table in seated for person in table.people}


def parties(night: Night, people: Iterable[PersonId]) -> list[Party]:
    """Group those on one buyer's tickets, couples, and whoever asked to sit with one of them."""
    leader: dict[PersonId, PersonId] = {}

    def find(person: PersonId) -> PersonId:
        while (above := leader.get(person, person)) != person:
            leader[person] = leader.get(above, above)
            person = leader[person]
        return person

    links = [(t.holder, t.sits_with or t.buyer) for t in night.event.held.values()]
    for first, second in (*links, *((p.person, p.couple_with) for p in night.players)):
        if second is not None:
            leader[find(first)] = find(second)
    by_leader: dict[PersonId, Party] = {}
    for person in people:
        by_leader.setdefault(find(person), []).append(person)
    return list(by_leader.values())


class _Seats:
    """These tables are being filled. Finding a gap does not get slower as the room grows."""

    def __init__(self, sizes: Sequence[int]) -> None:
        self.sizes = sizes
        self.tables: list[list[PersonId]] = [[] for _ in sizes]
        self.at: dict[PersonId, int] = {}

    def free(self, table: int) -> int:
        return self.sizes[table] - len(self.tables[table]) if table < len(self.sizes) else 0

    def put(self, person: PersonId, table: int | None) -> None:
        """Seat a person who has no seat yet at this table, if it has room."""
        if table is not None and person not in self.at and self.free(table):
            self.tables[table].append(person)
            self.at[person] = table

    def join(self, groups: Iterable[Party]) -> None:
        """Send those without a seat to a table that someone of their party is at."""
        for party in groups:
            for table in dict.fromkeys(self.at[p] for p in party if p in self.at):
                for person in party:
                    self.put(person, table)

    def fill(self, groups: Iterable[Party]) -> None:
        """Seat the largest party first, each in the smallest gap that holds it.

        A party is parted only if no gap does.
        """
        largest = max(self.sizes, default=0)
        gaps: list[list[int]] = [[] for _ in range(largest + 1)]
        for table in range(len(self.sizes)):
            gaps[self.free(table)].append(table)
        waiting = [[p for p in party if p not in self.at] for party in groups]
        for party in sorted(waiting, key=len, reverse=True):
            while party:
                wanted = min(len(party), largest)
                sizes = (*range(wanted, largest + 1), *range(wanted - 1, 0, -1))
                size = next((n for n in sizes if n and gaps[n]), 0)
                if not size:
                    return
                table = heappop(gaps[size])
                for person in party[:size]:
                    self.put(person, table)
                heappush(gaps[self.free(table)], table)
                party = party[size:]


def given_out(night: Night, afresh: bool = False) -> Night:
    """Give a table to everyone who is coming.

    Tables already given are kept, but if `afresh` only by those who have checked in.
    """
    _require_no_seats(night)
    coming = night.coming
    if not coming:
        raise Refusal("Nobody has a ticket yet.")
    kept = [p for p in coming if p.table is not None and not (afresh and p.absent)]
    count = max([-(-len(coming) // TABLE_SIZE), *((p.table or 0) + 1 for p in kept)])
    seats = _Seats([TABLE_SIZE] * count)
    groups = parties(night, (player.person for player in coming))
    _seat_pinned(seats, coming)
    for player in kept:
        seats.put(player.person, player.table)
    if any(player.person == night.host for player in coming):
        seats.put(night.host or 0, 0)
    seats.join(groups)
    seats.fill(groups)
    return _with_tables(night, seats.at)


def fitted_in(night: Night, people: Collection[PersonId]) -> Night:
    """Put these people in gaps or at new tables, once tables are given out. Nobody else moves."""
    if night.rounds or not are_given_out(night):
        return night
    given = {p.person: p.table for p in night.players if p.table is not None}
    new = [p.person for p in night.players if p.person in people and p.person not in given]
    if not new:
        return night
    count = max(max(given.values()) + 1, -(-(len(given) + len(new)) // TABLE_SIZE))
    seats = _Seats([TABLE_SIZE] * count)
    groups = parties(night, [*given, *new])
    for person, table in given.items():
        seats.put(person, table)
    seats.join(groups)
    seats.fill(groups)
    return _with_tables(night, seats.at)


def taken_back(night: Night) -> Night:
    _require_no_seats(night)
    return _with_tables(night, {})


def making_way(night: Night, people: Sequence[PersonId], table: int) -> list[PersonId]:
    """Return whom it troubles least to leave a table, so that these people have room at it."""
    already_there = [p for p in night.players if p.table == table and p.person not in people]
    groups = parties(night, (p.person for p in night.players if p.table is not None))
    party_of = {person: party for party in groups for person in party}
    movable = [p for p in reversed(already_there) if p.pin is None]
    leaving = max(0, len(already_there) + len(people) - TABLE_SIZE)
    if leaving > len(movable):
        cause = (
            f"seats {TABLE_SIZE}" if len(people) > TABLE_SIZE else "has no room: they are pinned"
        )
        raise Refusal(f"{table_name(table)} {cause}.")

    def trouble(chosen: Sequence[Player]) -> tuple[bool, int, int]:
        staying = {p.person for p in already_there if p not in chosen}
        parts_a_party = any(staying.intersection(party_of[p.person]) for p in chosen)
        sizes = sum(len(party_of[p.person]) for p in chosen)
        return parts_a_party, sum(not p.absent for p in chosen), sizes

    return [player.person for player in min(combinations(movable, leaving), key=trouble)]


def parted(before: Night, after: Night) -> list[Party]:
    """Return the parties that a change of the tables spreads over more tables than before."""
    old, new = starting_tables(before), starting_tables(after)
    return [
        party
        for party in parties(after, (person for person in new if person in old))
        if len({new[person] for person in party}) > len({old[person] for person in party})
    ]


def moved(
    night: Night,
    people: Sequence[PersonId],
    table: int,
    displaced: Sequence[PersonId] | None = None,
) -> Night:
    """Move people to a table. The `displaced` leave it, or else those who are `making_way`.

    They trade places with the newcomers. If there are more of them, they stay together.
    """
    _require_no_seats(night)
    if not 0 <= table <= tables_needed(night):
        raise Refusal(f"There is no table {table + 1}.")
    given = {p.person: p.table for p in night.players if p.table is not None}
    fewest = making_way(night, people, table)
    displaced = fewest if displaced is None else list(dict.fromkeys(displaced))
    if any(
        given.get(p) != table or p in people or night.player(p).pin is not None for p in displaced
    ):
        raise Refusal(f"Only someone at {table_name(table)} who is not pinned can give up a seat.")
    if len(displaced) < len(fewest):
        more = len(fewest) - len(displaced)
        raise Refusal(f"{table_name(table)} seats {TABLE_SIZE}. Choose {more} more to leave it.")
    vacated = [given[person] for person in people if given.get(person, table) != table]
    given = {person: n for person, n in given.items() if person not in displaced}
    given |= dict.fromkeys(people, table)
    if len(displaced) > len(fewest):
        taken = Counter(given.values())
        others = (n for n in (*vacated, *range(len(taken) + 2)) if n != table)
        roomy = next(n for n in others if taken[n] + len(displaced) <= TABLE_SIZE)
        vacated = [roomy] * len(displaced)
    given |= dict(zip(displaced, vacated, strict=False))
    players = (
        replace(p, pin=table) if p.person in people and p.pin is not None else p
        for p in night.players
    )
    return fitted_in(_with_tables(replace(night, players=tuple(players)), given), displaced)


def closed_tables(night: Night, room: Room, people: Sequence[PersonId]) -> list[list[PersonId]]:
    """Return who sits at each of the room's tables. Whoever can stay at their own does."""
    seats = _Seats(room.sizes)
    here = set(people)
    players = [player for player in night.players if player.person in here]
    _seat_pinned(seats, players)
    for player in players:
        seats.put(player.person, player.table)
    stayed = set(seats.at)
    groups = parties(night, people)
    seats.join(groups)
    seats.fill(groups)
    lonely = next((table for table in seats.tables if len(table) == 1), None)
    if room.partners and lonely is not None and len(seats.tables) > 1:  # two ghosts would pair
        pinned = {player.person for player in players if player.pin is not None}
        size = {person: len(party) for party in groups for person in party}
        others = (p for table in reversed(seats.tables) if table is not lonely for p in table)
        company = min(others, key=lambda p: (p in pinned, p in stayed, size[p]))
        seats.tables[seats.at[company]].remove(company)
        lonely.append(company)
    return seats.tables


def closed_up(night: Night) -> Night:
    """Take the tables from those who are not here, and fill the gaps from the last tables."""
    _require_no_seats(night)
    if len(night.here) < 2:
        raise Refusal("Check people in first.")
    return _with_tables(night, _closed(night))


def moves(night: Night) -> list[Move]:
    """List who is not to start at the table given out: by round 1, or else if closed up."""
    if not are_given_out(night):
        return []
    if night.rounds:
        now = {who: number for number, table in enumerate(night.rounds[0]) for who in table.people}
    else:
        now = _closed(night)
    given = (p for p in night.players if p.plays(0) and p.table is not None)
    return [
        Move(p.person, p.table, now.get(p.person)) for p in given if now.get(p.person) != p.table
    ]


def _closed(night: Night) -> dict[PersonId, int]:
    people = night.playing(0)
    tables = closed_tables(night, room_for(len(people), night.rules), people)
    return {person: number for number, table in enumerate(tables) for person in table}


def _seat_pinned(seats: _Seats, players: Iterable[Player]) -> None:
    for player in players:
        if player.pin is not None and seats.sizes:
            seats.put(player.person, min(player.pin, len(seats.sizes) - 1))


def _with_tables(night: Night, at: Mapping[PersonId, int]) -> Night:
    players = (
        p if p.table == at.get(p.person) else replace(p, table=at.get(p.person))
        for p in night.players
    )
    return replace(night, players=tuple(players))


def _require_no_seats(night: Night) -> None:
    if night.rounds:
        raise Refusal("Round 1 is already seated. Change its seats on Play.")
