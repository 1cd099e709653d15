"""Tables given out before anyone arrives, and closing them up for those who came."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from heapq import heappop, heappush

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import table_name
from bunco_desk.domain.model.night import Night, Player
from bunco_desk.domain.model.room import TABLE_SIZE, Room, room_for

Party = list[PersonId]


@dataclass(frozen=True, slots=True)
class Move:
    person: PersonId
    old: int | None
    new: int | None  # none if she rests


def are_given_out(night: Night) -> bool:
    return any(player.table is not None for player in night.players)


def tables_needed(night: Night) -> int:
    given = (p.table + 1 for p in night.players if p.table is not None)
    return max([-(-len(night.coming) // TABLE_SIZE), *given])


def table_of(night: Night, person: PersonId) -> int | None:
    """Where she is to go now: by the seats once there are any, and before that as given."""
    player = night.find_player(person)
    if player is None or not night.rounds or player.absent:
        return player.table if player and not night.rounds else None
    first = night.rounds[min(player.arrives, len(night.rounds) - 1)]
    return next((number for number, table in enumerate(first) if person in table.seats), None)


def starting_tables(night: Night) -> dict[PersonId, int]:
    """As given out, or as seated in round 1."""
    given = {p.person: p.table for p in night.players if p.table is not None}
    seated = enumerate(night.rounds[0] if night.rounds else ())
    return given | {person: number for number, table in seated for person in table.people}


def parties(night: Night, people: Iterable[PersonId]) -> list[Party]:
    """Those on one buyer's tickets, couples, and whoever has asked to sit with one of them."""
    leader: dict[PersonId, PersonId] = {}

    def find(person: PersonId) -> PersonId:
        while (above := leader.get(person, person)) != person:
            leader[person] = leader.get(above, above)
            person = leader[person]
        return person

    links = [(t.holder, t.sits_with or t.buyer) for t in night.event.held.values()]
    for one, other in (*links, *((p.person, p.couple_with) for p in night.players)):
        if other is not None:
            leader[find(one)] = find(other)
    found: dict[PersonId, Party] = {}
    for person in people:
        found.setdefault(find(person), []).append(person)
    return list(found.values())


class _Seats:
    """Tables being filled. Finding a gap does not grow with the room."""

    def __init__(self, sizes: Sequence[int]) -> None:
        self.sizes = sizes
        self.tables: list[list[PersonId]] = [[] for _ in sizes]
        self.at: dict[PersonId, int] = {}

    def free(self, table: int) -> int:
        return self.sizes[table] - len(self.tables[table]) if table < len(self.sizes) else 0

    def put(self, person: PersonId, table: int | None) -> None:
        """If she has no seat yet, and it has one for her."""
        if table is not None and person not in self.at and self.free(table):
            self.tables[table].append(person)
            self.at[person] = table

    def join(self, groups: Iterable[Party]) -> None:
        """Those without a seat go to a table that someone of their party is at."""
        for party in groups:
            for table in dict.fromkeys(self.at[p] for p in party if p in self.at):
                for person in party:
                    self.put(person, table)

    def fill(self, groups: Iterable[Party]) -> None:
        """The largest first, each into the smallest gap that holds it. Parted only if none does."""
        largest = max(self.sizes, default=0)
        gaps: list[list[int]] = [[] for _ in range(largest + 1)]
        for table in range(len(self.sizes)):
            gaps[self.free(table)].append(table)
        waiting = [[p for p in party if p not in self.at] for party in groups]
        for party in sorted(waiting, key=len, reverse=True):
            while party:
                wanted = min(len(party), largest)
                sizes = (*range(wanted, largest + 1), *range(wanted - 1, 0, -1))
                if not (size := next((n for n in sizes if n and gaps[n]), 0)):
                    return
                table = heappop(gaps[size])
                for person in party[:size]:
                    self.put(person, table)
                heappush(gaps[self.free(table)], table)
                party = party[size:]


def given_out(night: Night, afresh: bool = False) -> Night:
    """Everyone who is coming has a table. It is kept, or if `afresh` only by those checked in."""
    _require_no_seats(night)
    coming = night.coming
    if not coming:
        raise Refusal("Nobody has a ticket yet.")
    kept = [p for p in coming if p.table is not None and not (afresh and p.absent)]
    count = max([-(-len(coming) // TABLE_SIZE), *((p.table or 0) + 1 for p in kept)])
    seats, groups = _Seats([TABLE_SIZE] * count), parties(night, (p.person for p in coming))
    _seat_pinned(seats, coming)
    for player in kept:
        seats.put(player.person, player.table)
    if any(player.person == night.host for player in coming):
        seats.put(night.host or 0, 0)
    seats.join(groups)
    seats.fill(groups)
    return _with_tables(night, seats.at)


def fitted_in(night: Night, people: Collection[PersonId]) -> Night:
    """Once tables are given out, these take gaps or new tables. Nobody else moves."""
    if night.rounds or not are_given_out(night):
        return night
    at = {p.person: p.table for p in night.players if p.table is not None}
    if not (new := [p.person for p in night.players if p.person in people and p.person not in at]):
        return night
    count = max(max(at.values()) + 1, -(-(len(at) + len(new)) // TABLE_SIZE))
    seats, groups = _Seats([TABLE_SIZE] * count), parties(night, [*at, *new])
    for person, table in at.items():
        seats.put(person, table)
    seats.join(groups)
    seats.fill(groups)
    return _with_tables(night, seats.at)


def taken_back(night: Night) -> Night:
    _require_no_seats(night)
    return _with_tables(night, {})


def moved(night: Night, people: Sequence[PersonId], table: int) -> Night:
    """If the table is full, they trade places with those whom it troubles least."""
    _require_no_seats(night)
    if not 0 <= table <= tables_needed(night):
        raise Refusal(f"There is no table {table + 1}.")
    at = {p.person: p.table for p in night.players if p.table is not None}
    there = [p for p in night.players if p.table == table and p.person not in people]
    party_size = {p: len(party) for party in parties(night, at) for p in party}
    loose = sorted(
        (p for p in reversed(there) if p.pin is None),
        key=lambda p: (not p.absent, party_size[p.person]),
    )
    leaving = max(0, len(there) + len(people) - TABLE_SIZE)
    if leaving > len(loose):
        cause = (
            f"seats {TABLE_SIZE}" if len(people) > TABLE_SIZE else "has no room: they are pinned"
        )
        raise Refusal(f"{table_name(table)} {cause}.")
    vacated = [at[person] for person in people if at.get(person, table) != table]
    displaced = [player.person for player in loose[:leaving]]
    at = {person: n for person, n in at.items() if person not in displaced}
    at |= dict(zip(displaced, vacated, strict=False)) | dict.fromkeys(people, table)
    players = (
        replace(p, pin=table) if p.person in people and p.pin is not None else p
        for p in night.players
    )
    return fitted_in(_with_tables(replace(night, players=tuple(players)), at), displaced)


def closed_tables(night: Night, room: Room, people: Sequence[PersonId]) -> list[list[PersonId]]:
    """Who sits at each of the room's tables. Whoever can stay at her own does."""
    seats, here = _Seats(room.sizes), set(people)
    players = [player for player in night.players if player.person in here]
    _seat_pinned(seats, players)
    for player in players:
        seats.put(player.person, player.table)
    stayed, groups = set(seats.at), parties(night, people)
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
    """Those who are not here lose their tables, and the gaps are filled from the last ones."""
    _require_no_seats(night)
    if len(night.here) < 2:
        raise Refusal("Check people in first.")
    return _with_tables(night, _closed(night))


def moves(night: Night) -> list[Move]:
    """Who is not to start at the table that she was given: by round 1, or else if closed up."""
    if not are_given_out(night):
        return []
    seated = enumerate(night.rounds[0]) if night.rounds else None
    now = {p: n for n, table in seated for p in table.people} if seated else _closed(night)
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
