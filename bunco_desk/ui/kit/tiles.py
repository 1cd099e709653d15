"""This module paints a grid of tiles.

Only those in view are drawn, so a thousand cost what a dozen do.
"""

from collections.abc import Hashable
from contextlib import AbstractContextManager
from functools import partial
from math import ceil

from PySide6.QtCore import QAbstractListModel, QEvent, QPoint, QRect, QSize, Qt, QTimer
from PySide6.QtGui import (
    QAccessible,
    QAccessibleEvent,
    QFocusEvent,
    QHelpEvent,
    QMouseEvent,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractItemView, QListView, QToolTip, QWidget

from bunco_desk.ui.kit.cells import ROOT, Index
from bunco_desk.ui.kit.controls import tip
from bunco_desk.ui.kit.in_view import bring_into_view
from bunco_desk.ui.kit.layout import least_hint
from bunco_desk.ui.kit.look import enlarged, follow_look, look, px
from bunco_desk.ui.kit.notices import announce
from bunco_desk.ui.kit.parts import HasParts, Part
from bunco_desk.ui.kit.stamps import Painter

Zone = tuple[str, int]  # a part of a tile that can be clicked, and which one of its kind
_GAP = 10
_MOST_SPOKEN = 2  # when more tiles than this change, a screen reader hears only the current one
_SCALES = (1.6, 1.5, 1.35, 1.2, 1.1)
_WIDEST = 1.7  # times the least width


class _Model(QAbstractListModel):
    def __init__(self, tiles: "Tiles") -> None:
        super().__init__(tiles)
        self.count = 0
        self._tiles = tiles

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self.count

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | QSize | None:
        if index.isValid() and role == Qt.ItemDataRole.SizeHintRole:
            return self._tiles.gridSize()
        is_spoken = index.isValid() and role == Qt.ItemDataRole.AccessibleTextRole
        return self._tiles.describe(index.row()) if is_spoken else None


class Tiles(QListView, HasParts):
    """This grid shows tiles. A subclass paints one, names its zones, and acts on a click in them.

    Tiles grow to fill the room that there is: a subclass measures and paints within `grown`.
    """

    least_width = 240
    evens_lines = False  # four tiles lie two and two, and not three and one

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setViewport(QWidget())
        self._model = _Model(self)
        self.hovered: tuple[int, Zone] | None = None
        self.pressed_on: tuple[int, Zone] | None = None
        self.columns = 1
        self.scale = 1.0
        self.room_for = 0  # so many tiles, even while fewer are shown
        self._painted: dict[int, Hashable] = {}
        self._arranged_for: tuple[float, ...] = ()
        self._described: dict[int, str] = {}
        self.setAccessibleName(name)
        self.setProperty("kind", "tiles")
        self.setModel(self._model)
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setUniformItemSizes(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMouseTracking(True)
        self.setGridSize(QSize(px(self.least_width), px(60)))
        follow_look(self, Tiles._arrange, now=False)

    def grown(self) -> AbstractContextManager[None]:
        """Return a context in which sizes and fonts are at the tiles' own scale."""
        return enlarged(self.scale)

    def paint_tile(self, painter: Painter, number: int, box: QRect) -> None:
        raise NotImplementedError

    def zones(self, number: int, box: QRect) -> dict[Zone, QRect]:
        """Return the box of each zone of a tile. Where zones overlap, the first counts."""
        raise NotImplementedError

    def click(self, number: int, zone: Zone) -> None:
        raise NotImplementedError

    def describe(self, number: int) -> str:
        """Return what a screen reader says of a tile."""
        raise NotImplementedError

    def tile_height(self, lines: int) -> int:
        """Return the height of one tile, in a grid of this many lines of tiles."""
        raise NotImplementedError

    def drag(self, start: tuple[int, Zone], end: tuple[int, Zone]) -> None:
        """Act on a mouse button that went down in one zone and came up in another."""

    def hint(self, number: int, zone: Zone) -> str:
        """Return the tooltip for a zone of a tile."""
        return self.describe(number)

    def zone_parts(self, number: int) -> dict[Zone, tuple[str, bool | None]]:
        """Return what a screen reader calls each zone that acts, and whether that is ticked."""
        return {}

    def part_count(self) -> int:
        return self._model.count

    def part(self, number: int) -> Part:
        """Describe a tile to a screen reader. Pressing it presses the zone that covers it."""
        box = self.tile_box(number)
        corner = self.viewport().pos()
        zones = self.zones(number, box)
        named = self.zone_parts(number)
        parts = [
            Part(
                name,
                zones[zone].translated(corner),
                "Button" if ticked is None else "CheckBox",
                partial(self._act, number, zone),
                ticked,
            )
            for zone, (name, ticked) in named.items()
            if zone in zones
        ]
        covering_zone = next(reversed(zones))
        _, is_tile_ticked = named.get(covering_zone, ("", None))
        return Part(
            self.describe(number),
            box.translated(corner),
            "ListItem",
            partial(self._act, number, covering_zone),
            is_tile_ticked,
            number == self.current,
            parts,
        )

    def _act(self, number: int, zone: Zone) -> None:
        self.go_to(number)
        self.click(number, zone)

    def shows(self, number: int) -> Hashable:
        """Return all that a tile's picture depends on. It is not repainted while that stays.

        `None` has it painted after every change.
        """
        return None

    def zone_under_mouse(self, number: int) -> Zone | None:
        return self.hovered[1] if self.hovered and self.hovered[0] == number else None

    def set_count(self, count: int, current: int | None = None) -> None:
        if count != self._model.count:
            self._model.beginResetModel()
            self._model.count = count
            self._model.endResetModel()
        self._arrange()
        if current is not None:
            self.go_to(current)
        self.show_changes()
        self._tell_changes()

    def _tell_changes(self) -> None:
        """Tell a screen reader of the tiles in view whose descriptions have changed."""
        before = self._described
        now = {number: self.describe(number) for number in self._within(self.viewport().rect())}
        self._described = now
        changed = [number for number, text in now.items() if before.get(number, text) != text]
        if len(changed) > _MOST_SPOKEN:  # another round, or another search
            changed = [self.current] if self.current in now else []
        for number in changed:
            if QAccessible.isActive():  # not by `dataChanged`, which lays out and paints them all
                renamed = QAccessibleEvent(self, QAccessible.Event.NameChanged)
                renamed.setChild(number)
                QAccessible.updateAccessibility(renamed)
            announce(self, now[number])

    def show_changes(self) -> None:
        """Repaint the tiles in view that would now look different."""
        for number in self._within(self.viewport().rect()):
            if (now := self.shows(number)) is None or now != self._painted.get(number):
                self.viewport().update(self.tile_box(number))

    def _within(self, area: QRect) -> range:
        """Return the numbers of the tiles in the lines that cross `area`."""
        line_height = self.gridSize().height()
        offset = self.verticalOffset()
        first, last = (area.top() + offset) // line_height, (area.bottom() + offset) // line_height
        return range(first * self.columns, min(self._model.count, (last + 1) * self.columns))

    def paintEvent(self, event: QPaintEvent) -> None:
        region = event.region()
        with Painter(self.viewport()) as painter:
            for number in self._within(event.rect()):
                if region.intersects(box := self.tile_box(number)):
                    self.paint_tile(painter, number, box)
                    self._painted[number] = self.shows(number)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.show_changes()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.show_changes()

    @property
    def current(self) -> int:
        return max(0, self.currentIndex().row())

    def go_to(self, number: int) -> None:
        if 0 <= number < self._model.count:
            self.setCurrentIndex(self._model.index(number))
            self._show_current()

    def _show_current(self) -> None:
        self.scrollTo(self.currentIndex())
        if self.hasFocus():
            bring_into_view(self, self.tile_box(self.current))

    def tile_box(self, number: int) -> QRect:
        size = self.gridSize()
        line, column = divmod(number, self.columns)
        width, height = size.width(), size.height()
        gap = px(_GAP)
        return QRect(
            column * width, line * height - self.verticalOffset(), width - gap, height - gap
        )

    def zone_at(self, point: QPoint) -> tuple[int, Zone] | None:
        number = self.indexAt(point).row()
        zones = self.zones(number, self.tile_box(number)) if number >= 0 else {}
        return next(((number, zone) for zone, box in zones.items() if box.contains(point)), None)

    def _usable(self, width: int) -> int:
        return width - self.verticalScrollBar().sizeHint().width() - 2

    def _arrange(self) -> None:
        """Lay the tiles out at the largest scale that has every one in view."""
        width = self._usable(self.width())
        count = max(1, self._model.count, self.room_for)
        gap = px(_GAP)
        facts = (look.zoom, width, self.height(), count, gap, self.least_width, self.tile_height(1))
        if facts == self._arranged_for:
            return
        self._arranged_for = facts
        for scale in (*_SCALES, 1.0):
            self.scale = scale
            with self.grown():
                least = px(self.least_width)
                self.columns = max(1, min(count, width // least))
                lines = ceil(count / self.columns)
                line_height = self.tile_height(lines) + gap
            if lines * line_height <= self.height() and least <= width:
                if self.evens_lines:
                    self.columns = ceil(count / lines)
                break
        column_width = width // self.columns
        if lines == 1:
            column_width = min(column_width, round(least * _WIDEST))
        size = QSize(max(1, column_width), line_height)
        if size != self.gridSize():
            self.setGridSize(size)
        self.verticalScrollBar().setSingleStep(px(20))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()
        super().resizeEvent(event)
        self.updateGeometries()  # Qt is late to tell the scroll bar of a new size
        self.scrollTo(self.currentIndex())
        QTimer.singleShot(0, self, self._show_current)  # once the page around is laid out too

    def sizeHint(self) -> QSize:
        return least_hint(self)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.pressed_on = self.zone_at(event.position().toPoint())
        self.setFocus()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Ignore the second click, which would undo the first or land on the next round."""
        self.pressed_on = None

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        start, end = self.pressed_on, self.zone_at(event.position().toPoint())
        self.pressed_on = None
        if start is None or end is None:
            return
        if start != end:
            self.drag(start, end)
        else:
            is_left = event.button() == Qt.MouseButton.LeftButton
            number, zone = end
            self._act(number, zone if is_left else ("menu", 0))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self.zone_at(event.position().toPoint()))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            over = self.zone_at(event.pos())
            QToolTip.showText(event.globalPos(), tip(self.hint(*over)) if over else "", self)
            return True
        return super().viewportEvent(event)

    def _hover(self, over: tuple[int, Zone] | None) -> None:
        if over != self.hovered:
            self.hovered = over
            shape = Qt.CursorShape.PointingHandCursor if over else Qt.CursorShape.ArrowCursor
            self.viewport().setCursor(shape)
            self.show_changes()
