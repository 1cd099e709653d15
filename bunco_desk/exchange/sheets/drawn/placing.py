"""A marked cell belongs to the name beside it, and to the date that stands over it.

These rules know nothing of layouts. They are written for names that run down, and names that run
across are placed on the sheet turned on its side.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from bunco_desk.exchange.sheets.drawn.cell_sorts import sort_of, title_of
from bunco_desk.exchange.sheets.drawn.marks import Cell, Marked
from bunco_desk.exchange.sheets.drawn.selections import COUNTED, DETAILS, PEOPLE

_MOST_LINES = 6  # that one name can have, such as a row for wins and another for buncos
_LONGEST_GAP = 4  # between two names of one list


class Undated(Enum):
    """These are the reasons for a cell to have no date cell."""

    BY_THE_TAB = "nothing on the sheet dates it"
    A_TOTAL = "it stands under a heading like Total"
    UNHEADED = "the nearest date is another column's"


@dataclass(frozen=True, slots=True)
class Owner:
    """An owner is the cell with a person's name, and says which way its list runs."""

    cell: Cell
    is_across: bool


def _swapped(cell: Cell) -> Cell:
    return cell[1], cell[0]


class Placer:
    """A placer answers whose a cell is, and when it is from."""

    def __init__(self, marked: Marked) -> None:
        self._marked = marked
        self._down = _Lists(marked)
        self._owners: dict[Cell, Owner | None] = {}
        self._has_names_across = any(run != "down" for run in marked.runs.values())

    @cached_property
    def _across(self) -> "_Lists":
        return _Lists(self._marked.turned)

    def owner(self, cell: Cell) -> Owner | None:
        """Return the name that a figure or a detail belongs to."""
        if cell not in self._owners:
            self._owners[cell] = self._find_owner(cell)
        return self._owners[cell]

    def _find_owner(self, cell: Cell) -> Owner | None:
        down = self._down.name_for(cell)
        across = self._across.name_for(_swapped(cell)) if self._has_names_across else None
        if across and down:
            gaps = self._across.gaps(across, _swapped(cell)), self._down.gaps(down, cell)
            is_a_real_row = self._marked.runs[_swapped(across)] == "across"
            is_nearer = gaps[0] < gaps[1] or self._marked.runs[down] == "alone"
            down = None if is_a_real_row and is_nearer else down
        if down:
            return Owner(down, is_across=False)
        if across:
            return Owner(_swapped(across), is_across=True)
        down = self._down.name_to_the_right(cell)
        return Owner(down, is_across=False) if down else None

    def when(self, cell: Cell, owner: Owner | None) -> Cell | Undated:
        """Return the date cell that governs a cell."""
        if owner is None:
            return self._date_near(cell)
        if not owner.is_across:
            found = self._down.date_for(cell, owner.cell)
        else:
            found = self._across.date_for(_swapped(cell), _swapped(owner.cell))
            found = found if isinstance(found, Undated) else _swapped(found)
        return self._down.lone_date_above(cell) if found is Undated.BY_THE_TAB else found

    def is_of_a_part(self, cell: Cell, owner: Owner) -> bool:
        """Say whether a figure is of one set or round, and so is added to the others."""
        if owner.is_across:
            return self._across.is_of_a_part(_swapped(cell))
        return self._down.is_of_a_part(cell)

    def _date_near(self, cell: Cell) -> Cell | Undated:
        """Find the date of a host or a prize that is in nobody's row."""
        marked, (row, column) = self._marked, cell
        before = [c for c in self._down.dates.get(row, ()) if c < column]
        if before:
            return row, before[-1]
        rows = self._down.date_rows
        place = bisect_left(rows, row)
        over = next((r for r in reversed(rows[:place]) if self._down.dates[r][0] <= column + 1), -1)
        under = next((r for r in rows[place:] if r <= row + 2), None)
        has_names_between = any(marked.meanings[r][column] in COUNTED for r in range(over + 1, row))
        has_names_between |= any((r, column) in marked.runs for r in range(over + 1, row))
        is_parted = over < 0 or (has_names_between and not any(marked.rows[row - 1]))
        if under is not None and (is_parted or under == row):
            over = under
        if over < 0:
            return Undated.BY_THE_TAB
        columns = self._down.dates[over]
        return over, columns[max(0, bisect_right(columns, column) - 1)]


class _Lists:
    """This places cells for the lists of names that run down one marked sheet."""

    def __init__(self, marked: Marked) -> None:
        self._marked = marked
        self._names: defaultdict[int, list[int]] = defaultdict(list)  # by row, empty cells too
        self._tops: dict[Cell, int] = {}  # the row in which each name's list starts
        for (row, column), run in sorted(marked.runs.items()):
            if run != "across":
                self._names[row].append(column)
                above = ((r, column) for r in range(row - 1, row - 1 - _LONGEST_GAP, -1))
                self._tops[row, column] = next(
                    (self._tops[c] for c in above if c in self._tops), row
                )
        self.dates: dict[int, list[int]] = {}  # the columns, by row
        for row, column in marked.filled("dates"):
            self.dates.setdefault(row, []).append(column)
        self.date_rows = list(self.dates)
        self._panels: dict[Cell, tuple[range, list[int]]] = {}
        self._parts = {
            cell: None
            for cell in marked.filled("heading", "")
            if sort_of(marked.text(cell)) == "part"
        }

    def name_for(self, cell: Cell) -> Cell | None:
        """Return the nearest name to the left, which may be at the head of a few lines."""
        row, column = cell
        columns = self._names.get(row, ())
        place = bisect_left(columns, column)
        nearest = columns[place - 1] if place else -1
        if nearest >= 0 and self._marked.rows[row][nearest]:
            between = self._marked.rows[row][nearest + 1 : column]
            is_cut_off = any(
                sort_of(text) == "summary" and (row - 1, c) in self._tops
                for c, text in enumerate(between, nearest + 1)
            )
            return None if is_cut_off else (row, nearest)
        return self._name_over(cell, nearest)

    def _name_over(self, cell: Cell, at_least: int) -> Cell | None:
        """Find the name whose lines include this one. No two of its lines count the same thing."""
        marked, (row, column) = self._marked, cell
        for above in range(row - 1, max(-1, row - _MOST_LINES), -1):
            if marked.meanings[above][column] == marked.meaning(cell) or not any(
                marked.rows[above]
            ):
                return None
            named = [c for c in self._names.get(above, ()) if at_least <= c < column]
            if named and marked.rows[above][named[-1]]:
                is_its_own = not any(marked.rows[r][named[-1]] for r in range(above + 1, row + 1))
                return (above, named[-1]) if is_its_own else None
        return None

    def name_to_the_right(self, cell: Cell) -> Cell | None:
        row, column = cell
        name = next(((row, c) for c in self._names.get(row, ()) if c > column), None)
        return name if name and self._marked.text(name) and not self.gaps(cell, name) else None

    def gaps(self, left: Cell, right: Cell) -> int:
        """Count the unread cells between two cells, in the second one's row."""
        return self._marked.meanings[right[0]][left[1] + 1 : right[1]].count("")

    def _panel(self, name: Cell) -> tuple[range, list[int]]:
        """Return the columns that are a list's own, and the rows that have dates in them."""
        top = self._tops[name], name[1]
        if top not in self._panels:
            near = range(top[0] - 2, top[0] + 3)
            others = {(column, row) for row in near for column in self._names.get(row, ())}
            before = max((other for other in others if other[0] < name[1]), default=None)
            after = min((other for other in others if other[0] > name[1]), default=None)
            start = self._end_of(before[1], before[0], name[1]) if before else 0
            stop = self._end_of(top[0], name[1], after[0]) if after else self._marked.width
            rows = [
                r for r, columns in self.dates.items() if any(start <= c < stop for c in columns)
            ]
            self._panels[top] = range(start, stop), rows
        return self._panels[top]

    def _end_of(self, row: int, names: int, next_names: int) -> int:
        """Return the column after a list's last figure or detail."""
        meanings = self._marked.meanings[row]
        own = (c for c in range(names, next_names) if meanings[c] in (*PEOPLE, *COUNTED, *DETAILS))
        return max(own, default=names) + 1

    def date_for(self, cell: Cell, name: Cell) -> Cell | Undated:
        """Return the date in the cell's own row, or else in the nearest row above that has any."""
        marked, (row, column) = self._marked, cell
        panel, rows = self._panel(name)
        place = bisect_right(rows, row)
        if not place:
            return Undated.BY_THE_TAB
        at = rows[place - 1]
        columns = [c for c in self.dates[at] if c in panel]
        before = [c for c in columns if c <= column]
        if not before:
            return (at, columns[0]) if len(columns) == 1 else Undated.UNHEADED
        date = before[-1]
        if date > name[1] and "total" in map(title_of, marked.rows[at][date + 1 : column + 1]):
            is_a_title = (
                len(columns) == 1 and marked.meaning(cell) not in marked.meanings[row][date:column]
            )
            return (at, date) if is_a_title else Undated.A_TOTAL
        is_a_second = marked.meaning(cell) in marked.meanings[row][max(date, name[1]) : column]
        if is_a_second and marked.meaning(cell) != "prizes" and not self.is_of_a_part(cell):
            return Undated.UNHEADED
        return at, date

    def lone_date_above(self, cell: Cell) -> Cell | Undated:
        """Return the date of a title over the whole sheet."""
        place = bisect_right(self.date_rows, cell[0])
        if not place:
            return Undated.BY_THE_TAB
        row = self.date_rows[place - 1]
        return (row, self.dates[row][0]) if len(self.dates[row]) == 1 else Undated.UNHEADED

    def is_of_a_part(self, cell: Cell) -> bool:
        return any(row < cell[0] and column == cell[1] for row, column in self._parts)
