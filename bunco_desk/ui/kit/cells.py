"""What a table holds: its columns, its cells, and a model that makes rows when needed."""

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
_COMPARED = 20  # up to so many rows, only those that changed are repainted
_Role = Qt.ItemDataRole


@dataclass(frozen=True, slots=True)
class Column:
    """At least `width` wide, and wider by its share `grows` of any spare room.

    Where the columns do not fit, those that can be `spared` are hidden, the highest first.
    """

    title: str
    width: int = 90
    grows: int = 0
    align: Qt.AlignmentFlag = RIGHT
    spared: int = 0


def words(title: str, width: int = 130, grows: int = 1, spared: int = 0) -> Column:
    return Column(title, width, grows, LEFT, spared)


@dataclass(frozen=True, slots=True)
class Cell:
    text: str = ""
    order: Any = None  # what it sorts by, if not its text
    colour: str = "ink"  # these two are names from `Colours`
    fill: str = ""
    bold: bool = False
    tip: str = ""
    struck: bool = False


def figure(number: int | None, **style: Any) -> Cell:
    return Cell(UNKNOWN, -1, "quiet") if number is None else Cell(str(number), number, **style)


Cells: TypeAlias = Sequence[Cell | str]


class RowsModel(QAbstractTableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.columns: Sequence[Column] = ()
        self.keys: list[Any] = []
        self.sorted_by: tuple[int, bool] | None = None
        self._cells: Callable[[Any], Cells] = lambda key: ()
        self._made: dict[Any, list[Cell]] = {}

    def fill(
        self, columns: Sequence[Column], keys: Sequence[Any], cells: Callable[[Any], Cells]
    ) -> None:
        before, self._cells, self._made = self._made, cells, {}
        keys = list(keys)
        if self.sorted_by and self.sorted_by[0] < len(columns):
            column, descending = self.sorted_by
            keys.sort(key=lambda key: self._order(self.row(key)[column]), reverse=descending)
        if (len(keys), columns) == (len(self.keys), self.columns):
            old_keys, self.keys = self.keys, keys
            if len(keys) > _COMPARED:
                self._announce(0, len(keys) - 1)
            elif changed := [
                n
                for n, (old, new) in enumerate(zip(old_keys, keys, strict=True))
                if old not in before or before[old] != self.row(new)
            ]:
                self._announce(changed[0], changed[-1])
        else:
            self.beginResetModel()
            self.columns, self.keys = columns, keys
            self.endResetModel()

    def _announce(self, first: int, last: int) -> None:
        self.dataChanged.emit(self.index(first, 0), self.index(last, len(self.columns) - 1))

    def refill(self) -> None:
        self.fill(self.columns, self.keys, self._cells)

    @staticmethod
    def _order(cell: Cell) -> Any:
        return search_key(cell.text) if cell.order is None else cell.order

    def row(self, key: Any) -> list[Cell]:
        if key not in self._made:
            self._made[key] = [Cell(c) if isinstance(c, str) else c for c in self._cells(key)]
        return self._made[key]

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
            long = text_width(cell.text) > px(self.columns[index.column()].width - 16)
            return tip(cell.tip or (cell.text if long else "")) or None
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        if orientation == Qt.Orientation.Vertical or section >= len(self.columns):
            return None
        if role == _Role.TextAlignmentRole:
            return self.columns[section].align
        if role != _Role.DisplayRole:
            return None
        arrow = {(section, True): "↓", (section, False): "↑"}.get(self.sorted_by or (-1, False), "")
        return self.columns[section].title + arrow
