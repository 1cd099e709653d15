"""The names that are typed along one line of a table's tally are put in their seats here."""

from collections.abc import Sequence

from bunco_desk.domain.model.table import EMPTY, Seat


class TallyRow:
    """A row follows the names that the secretary types along one line of a tally.

    The secretary may type only the names that are missing, or copy the whole line from the paper.
    Typing a name that was already filled in, or more names than were missing, says that it is the
    whole line. Those typed so far then move to the start of it.
    """

    def __init__(self, index: int, seats: Sequence[Seat], order: Sequence[int]) -> None:
        """Start on round `index`. `order` has the table's seats as the columns show them."""
        self.index = index
        self._order = [place for place in order if place < len(seats)]
        self._filled = set(seats) - {EMPTY}
        self.typed: list[Seat] = []
        self.is_whole = False
        self.is_aimed = False  # the secretary chose a cell, so a name goes there and nowhere else

    @property
    def next_place(self) -> int | None:
        """Give the seat that the next name of a whole line takes, or `None` at its end."""
        return next(iter(self._order[len(self.typed) :]), None)

    def take(self, seats: Sequence[Seat], place: int, seat: Seat) -> list[Seat]:
        """Return the seats once `seat` has been typed at `place`."""
        if self.is_aimed:
            return _placed(seats, place, seat)
        if seat in self._filled:
            self.is_whole = True
        if seat not in self.typed:
            self.typed.append(seat)
        if not self.is_whole:
            return _placed(seats, place, seat)
        placed = list(seats)
        for where, who in zip(self._order, self.typed, strict=False):
            placed = _placed(placed, where, who, keep=True)
        return placed


def _placed(seats: Sequence[Seat], place: int, seat: Seat, keep: bool = False) -> list[Seat]:
    """Put `seat` at `place`. Whoever was there takes its old place, or with `keep` an empty one."""
    placed = list(seats)
    if seat != EMPTY and seat in placed:
        placed[placed.index(seat)] = placed[place]
    elif keep and EMPTY in placed:
        placed[placed.index(EMPTY)] = placed[place]
    placed[place] = seat
    return placed
