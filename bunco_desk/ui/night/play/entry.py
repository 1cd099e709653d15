"""The Play step remembers where the secretary is, and works out what each key or click does."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from bunco_desk.domain.basics.names import short_names
from bunco_desk.domain.game.seating import current_round, round_at
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.room import room_for
from bunco_desk.domain.model.table import (
    EMPTY,
    MARKS,
    Mark,
    Round,
    Seat,
    Table,
    is_ghost,
    winning_sides,
)
from bunco_desk.services.night import tables
from bunco_desk.services.night.tables import Spot
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.ui.desk import Desk

if TYPE_CHECKING:
    from bunco_desk.domain.basics.name_search import Found


class TableEntry:
    """This holds the round and table in hand and what is half typed, and saves each result.

    `index` is the round, `number` the table, and a `place` one of its seats; each counts from 0.
    `moved` is called whenever the screen should follow.
    """

    def __init__(self, desk: Desk, night: Night, moved: Callable[[], object]) -> None:
        self.desk = desk
        self.night = night
        self._moved = moved
        self.tables: Round = ()
        self.short: dict[int, str] = {}
        self.index = self.number = 0
        self.picked: list[tuple[int, int]] = []  # tables and places
        self.typed = ""  # letters of a name, or digits of points or of a table's number
        self.points: list[int] = []  # the sides already typed
        self.match = 0  # how far the secretary has stepped through the names that match
        self.is_deciding = False  # a result is being saved, and the entry moves on after it
        self.corrected_round: int | None = None  # a past one, whose result has just been changed
        self.seats_before: Round = ()  # of the unplayed round that the correction seated anew
        self._entered: list[int] = []  # the journal's actions since the last move by hand
        self._named_from: tuple[object, object] = (None, None)
        self.show_night(night)
        self._set_position(self.live_round, None)

    def show_night(self, night: Night) -> None:
        self.night = night
        if self._named_from[0] is not night.players or self._named_from[1] is not self.desk.people:
            self._named_from = (night.players, self.desk.people)
            self.short = short_names({p.person: self.desk.name(p.person) for p in night.players})
        stored = len(night.rounds)
        last_stored = max(0, stored - 1)
        current = current_round(night)
        is_new_round_due = current == stored and stored < night.rules.round_count
        # The furthest round that can be shown, and the one that is being played.
        self.last_round = stored if is_new_round_due else last_stored
        self.live_round = min(current, last_stored if night.finished else self.last_round)
        self.played_out = current >= night.rules.round_count
        self.index = min(self.index, self.last_round)
        before = self.tables
        self.tables = round_at(night, self.index)
        self.number = max(0, min(self.number, len(self.tables) - 1))
        if before != self.tables:
            self.picked = []

    @property
    def table(self) -> Table:
        return self.tables[self.number]

    @property
    def spot(self) -> Spot:
        return Spot(self.night.id, self.index, self.number)

    @property
    def seating(self) -> bool:
        """Say whether the table in hand still has an empty seat to fill."""
        return bool(self.tables) and EMPTY in self.table.seats

    def seat_name(self, seat: Seat) -> str:
        return self.night.ghost_name(seat) if is_ghost(seat) else self.short.get(seat, "")

    def go_to(self, index: int, number: int | None = None) -> None:
        """Go to a round and a table. With no table named, take the first that needs something."""
        self._entered = []
        self._set_position(index, number)
        self._moved()

    def forget_correction(self) -> None:
        self.corrected_round = None
        self.seats_before = ()
        self._moved()

    def _set_position(self, index: int, number: int | None) -> None:
        index = max(0, min(index, self.last_round))
        if index != self.index:
            self.index = index
            self.tables = round_at(self.night, index)
            self.picked = []
            self.corrected_round = None
            self.seats_before = ()
        if number is None:
            number = self._next_unfinished_table(0) or 0
        self.number = max(0, min(number, len(self.tables) - 1))
        self.typed = ""
        self.points = []
        self.match = 0

    def _next_unfinished_table(self, start: int) -> int | None:
        """Return the next table from `start` with an empty seat, or else with no result."""
        order = [*range(start, len(self.tables)), *range(start)]
        unseated = (n for n in order if EMPTY in self.tables[n].seats)
        undecided = (n for n in order if not self.tables[n].decided)
        return next(unseated, next(undecided, None))

    def enter(
        self, service: Callable[..., object], *args: object, then: Callable[[], object] = bool
    ) -> bool:
        """Save something at the table in hand, so that `take_back` can reach it."""
        club = self.desk.club
        saves_before = club.saves

        def note(_: object) -> None:
            if club.saves != saves_before:
                self._entered.append(club.under_way.action)
            then()

        return self.desk.do_then(note, service, self.spot, *args)

    def _decide(self, service: Callable[..., object], *args: object) -> None:
        """Record a result, then move on to the table that is next to be entered."""
        before = self.night
        was_decided = self.table.decided
        self.typed = ""
        self.points = []
        self.picked = []
        self.is_deciding = True
        try:
            saved = self.enter(service, *args, then=lambda: self._move_on(before, was_decided))
        finally:
            self.is_deciding = False
        if not saved:
            self._moved()

    def _move_on(self, before: Night, was_decided: bool) -> None:
        """Go to the next table without a result. If the night has none, stay on this one."""
        self.is_deciding = False
        index = self.index
        if not self.table.decided:
            self._set_position(index, self.number)
        elif (waiting := self._next_unfinished_table(self.number + 1)) is not None:
            self._set_position(index, waiting)
        elif not (self.played_out or self.night.finished):
            self._set_position(self.live_round, None)
        is_late = was_decided or index + 1 < before.rounds_begun
        if is_late and before.rounds != self.night.rounds:
            self.corrected_round = index
            is_next_unplayed = self.index == index + 1 >= before.rounds_begun
            self.seats_before = round_at(before, self.index) if is_next_unplayed else ()
        self._moved()

    def win(self, side: int) -> None:
        """Record a side's win. Ask first if a past round was left in view after another change."""
        doubt = ""
        is_past = self.index < self.live_round and not (self.played_out or self.night.finished)
        if is_past and self._entered and self.table.sides[side].won is False:
            doubt = (
                f"This is still round {self.index + 1}, and round {self.live_round + 1} is being "
                f"played. Change who won in round {self.index + 1}?"
            )
        with self.desk.doubting(doubt, verb="Change who won"):
            self._decide(tables.record_winners, [side])

    def pick(self, place: int) -> None:
        """Pick a seat. Enough picks at one table are its winners; two at different tables swap."""
        here = (self.number, place)
        if place >= len(self.table.seats):
            return
        if here in self.picked:
            self.picked.remove(here)
        elif self.picked and self.picked[0][0] != self.number:
            self.swap(self.picked[0], here)
        else:
            self.picked.append(here)
            places = [place for _, place in self.picked]
            if self.table.has_partners and len(places) == 2:
                self._decide(
                    tables.record_winning_pair, [self.table.seats[picked] for picked in places]
                )
            elif not self.table.has_partners and len(places) == self.winners_wanted:
                self._decide(tables.record_winners, places)
        self._moved()

    @property
    def winners_wanted(self) -> int:
        return winning_sides(self.tables)[self.number]

    def swap(self, one: tuple[int, int], other: tuple[int, int]) -> None:
        self.picked = []
        from_table, from_place = one
        to_table, to_place = other
        seat = self.tables[from_table].seats[from_place]
        spot = Spot(self.night.id, self.index, to_table)
        self.desk.do(tables.put_in_seat, spot, to_place, seat)

    def mark(self, place: int, mark: Mark) -> None:
        if place < len(self.table.seats):
            self.enter(tables.add_mark, self.table.seats[place], mark)

    def take_back(self) -> None:
        """Take back what was just entered, wherever that was, or else what this table has."""
        action = self.desk.club.next_undo()
        if self.picked:
            self.picked.pop()
            self._moved()
        elif action and self._entered[-1:] == [action.id]:
            if self.desk.do(ClubFile.undo, action):
                self._entered.pop()
                self._set_position(action.place.round or 0, action.place.table)
                self.forget_correction()
                self.desk.say(f"Taken back: {action.label}", "info")
        elif any(map(self.table.marks, MARKS)):
            self.take_back_mark()
        else:
            self._take_back_result()

    def take_back_mark(self) -> None:
        if mark := next((kind for kind in MARKS if self.table.marks(kind)), None):
            self.desk.do(tables.remove_mark, self.spot, self.table.marks(mark)[-1], mark)

    def _take_back_result(self) -> None:
        """Take back this table's result, or if it has none that of the table before it."""
        if not self.table.has_results and self.number:
            self.go_to(self.index, self.number - 1)
        elif not self.table.has_results and self.index:
            self.go_to(self.index - 1, len(self.night.rounds[self.index - 1]) - 1)
        if not self.table.has_results:
            self.desk.say("There is nothing here to take back.", "info")
            return
        said = f"Taken back: {self.spot.name}"
        self.desk.do_then(lambda _: self.desk.say(said, "info"), tables.take_back_result, self.spot)

    def type(self, text: str) -> None:
        """Make `text` what is half typed."""
        self.typed = text
        self.match = 0
        self._moved()

    def step_match(self, by: int) -> None:
        self.match += by
        self._moved()

    def enter_points(self) -> None:
        """Take what is typed as one side's points. After the last side, record them all."""
        self.points.append(int(self.typed or 0))
        self.type("")
        if len(self.points) == len(self.table.sides):
            self._decide(tables.record_points, self.points)

    def type_table(self, digits: str) -> None:
        """Go to a table by number. The digits are kept while more could follow."""
        if not 1 <= int(digits) <= len(self.tables):
            digits = digits[-1]
        if 1 <= int(digits) <= len(self.tables):
            self._entered = []
            self._set_position(self.index, int(digits) - 1)
            self.type(digits if int(digits) * 10 <= len(self.tables) else "")

    def unseated(self) -> list[Seat]:
        """List those in the room without a seat this round, by name, and any ghost to place."""
        seated = {seat for table in self.tables for seat in table.seats}
        here = set(self.night.playing(self.index))
        ghost_count = room_for(len(here), self.night.rules).ghosts
        ghosts = range(-1, -1 - ghost_count, -1)  # their seats are -1, -2, ...
        people = [person for person in self.desk.people if person in here and person not in seated]
        return people + [ghost for ghost in ghosts if ghost not in seated][:1]

    def full_name(self, seat: Seat) -> str:
        return self.desk.name(seat) if seat > 0 else self.seat_name(seat)

    def found(self) -> "Found[Seat]":
        """Search the unseated for the letters typed so far."""
        from bunco_desk.domain.basics.name_search import find_name

        return find_name(self.typed, {seat: self.full_name(seat) for seat in self.unseated()})

    def candidate(self) -> Seat | None:
        """Return whom the letters typed so far would seat, or with none the only one left.

        Where they could be several, it is nobody until the secretary steps to one.
        """
        if not self.typed.strip():
            free = self.unseated()
            return free[0] if len(free) == 1 else None
        search = self.found()
        if not (self.match and search.matches):
            return search.sure
        steps = self.match
        if search.sure is None and steps > 0:
            steps -= 1  # nobody was offered, so the first step down lands on the first match
        return search.matches[steps % len(search.matches)]

    def seat(self, place: int, seat: Seat) -> None:
        def move_on(_: object) -> None:
            self.go_to(self.index, self.number if self.seating else None)

        self.desk.do_then(move_on, tables.put_in_seat, self.spot, place, seat)
