"""This module defines a table's columns and cells, and a model that makes rows on demand."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
)
from PySide6.QtWidgets import (
    QTableView,
)

from bunco_desk.domain.basics.names import search_key
from bunco_desk.ui.kit.controls import tip
from bunco_desk.ui.kit.look import px
from bunco_desk.ui.kit.paint import LEFT, RIGHT, text_width

Index: TypeAlias = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
UNKNOWN = "–"
_MOST_COMPARED = 20  # up to so many rows, only those that changed are repainted
_Role = Qt.ItemDataRole


@dataclass(frozen=True, slots=True)
class Column:
    """A column is at least `width` wide, and wider by its share `grows` of any spare room.

    Where the columns do not fit, those that can be `spared` are hidden, the highest value first.
    """

    title: str
    width: int = 90
    grows: int = 0
    align: Qt.AlignmentFlag = RIGHT
    spared: int = 0


def words(title: str, width: int = 130, grows: int = 1, spared: int = 0) -> Column:
    """Return a column for text, which is aligned left and takes spare room by default."""
    return Column(title, width, grows, LEFT, spared)


@dataclass(frozen=True, slots=True)
class Cell:
    """A cell holds its text, and says how that is sorted and drawn."""

    text: str = ""
    order: Any = None  # what it sorts by, if not its text
    colour: str = "ink"  # these two are names from `Colours`
    fill: str = ""
    bold: bool = False
    tip: str = ""
    struck: bool = False
    indented: bool = False
    icon: str = ""  # drawn in the indent
    ending: str = ""  # the end of its text, which stays whole when the rest is cut


def figure(number: int | None, **style: Any) -> Cell:
    """Return a cell that sorts by its number, or a dash if the number is not known."""
    return Cell(UNKNOWN, -1, "quiet") if number is None else Cell(str(number), number, **style)


Cells: TypeAlias = Sequence[Cell | str]


class RowsModel(QAbstractTableModel):
    """The model holds one key for each row, and makes a row's cells when they are first needed."""

    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.columns: Sequence[Column] = ()
        self.keys: list[Any] = []
        self.sorted_by: tuple[int, bool] | None = None
        self._make_cells: Callable[[Any], Cells] = lambda key: ()
        self._rows_by_key: dict[Any, list[Cell]] = {}

    def fill(
        self, columns: Sequence[Column], keys: Sequence[Any], cells: Callable[[Any], Cells]
    ) -> None:
        """Take new rows, and reset the view only if the columns or the number of rows changed."""
        old_rows = self._rows_by_key
        self._rows_by_key = {}
        self._make_cells = cells
        keys = list(keys)
        if self.sorted_by and self.sorted_by[0] < len(columns):
            column, descending = self.sorted_by
            keys.sort(key=lambda key: self._sort_key(self.row(key)[column]), reverse=descending)
        if (len(keys), columns) == (len(self.keys), self.columns):
            old_keys, self.keys = self.keys, keys
            self._announce_changes(old_keys, old_rows)
        else:
            self.beginResetModel()
            self.columns, self.keys = columns, keys
            self.endResetModel()

    def _announce_changes(self, old_keys: list[Any], old_rows: dict[Any, list[Cell]]) -> None:
        if len(self.keys) > _MOST_COMPARED:
            self._announce(0, len(self.keys) - 1)
            return
        changed = [
            number
            for number, (old_key, new_key) in enumerate(zip(old_keys, self.keys, strict=True))
            if old_key not in old_rows or old_rows[old_key] != self.row(new_key)
        ]
        if changed:
            self._announce(changed[0], changed[-1])

    def _announce(self, first: int, last: int) -> None:
        self.dataChanged.emit(self.index(first, 0), self.index(last, len(self.columns) - 1))

    def refill(self) -> None:
        self.fill(self.columns, self.keys, self._make_cells)

    @staticmethod
    def _sort_key(cell: Cell) -> Any:
        return search_key(cell.text) if cell.order is None else cell.order

    def row(self, key: Any) -> list[Cell]:
        if key not in self._rows_by_key:
            self._rows_by_key[key] = [
                Cell(cell) if isinstance(cell, str) else cell for cell in self._make_cells(key)
            ]
        return self._rows_by_key[key]

    def cell(self, index: Index) -> Cell:
        return self.row(self.keys[index.row()])[index.column()]

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.keys)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> str | None:
        if index.isValid() and role in (_Role.DisplayRole, _Role.AccessibleTextRole):
            return self.cell(index).text
        if index.isValid() and role == _Role.ToolTipRole:
            cell = self.cell(index)
            is_too_long = text_width(cell.text) > px(self.columns[index.column()].width - 16)
            return tip(cell.tip or (cell.text if is_too_long else "")) or None
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        if orientation == Qt.Orientation.Vertical or section >= len(self.columns):
            return None
        if role == _Role.TextAlignmentRole:
            return self.columns[section].align
        if role != _Role.DisplayRole:
            return None
        title = self.columns[section].title
        if not self.sorted_by:
            return title
        sorted_column, descending = self.sorted_by
        if sorted_column != section:
            return title
        return title + ("↓" if descending else "↑")
