"""The names that she types along one line of a table's tally."""

from collections.abc import Sequence

from bunco_desk.domain.model.table import EMPTY, Seat


class TallyRow:
    """She may type only the names that are missing, or copy the whole line from the paper.

    Typing a name that was filled in for her, or more names than were missing, says that it is
    the whole line. Those typed so far then move to the start of it.
    """

    def __init__(self, index: int, seats: Sequence[Seat], order: Sequence[int]) -> None:
        """`order` has the table's seats as the columns show them."""
        self.index, self._order = index, [place for place in order if place < len(seats)]
        self._filled = set(seats) - {EMPTY}
        self.typed: list[Seat] = []
        self.is_whole = False
        self.is_aimed = False  # she chose a cell herself, so a name goes there and nowhere else

    @property
    def next_place(self) -> int | None:
        """Of a whole line."""
        return next(iter(self._order[len(self.typed) :]), None)

    def take(self, seats: Sequence[Seat], place: int, seat: Seat) -> list[Seat]:
        """The seats once `seat` has been typed at `place`."""
        if self.is_aimed:
            return _placed(seats, place, seat)
        self.is_whole |= seat in self._filled
        if seat not in self.typed:
            self.typed.append(seat)
        if not self.is_whole:
            return _placed(seats, place, seat)
        placed = list(seats)
        for where, who in zip(self._order, self.typed, strict=False):
            placed = _placed(placed, where, who, keep=True)
        return placed


def _placed(seats: Sequence[Seat], place: int, seat: Seat, keep: bool = False) -> list[Seat]:
    """Whoever was there takes her old seat, or with `keep` an empty one."""
    placed = list(seats)
    if seat != EMPTY and seat in placed:
        placed[placed.index(seat)] = placed[place]
    elif keep and EMPTY in placed:
        placed[placed.index(EMPTY)] = placed[place]
    placed[place] = seat
    return placed
