"""This module puts widgets in rows, columns and cards with even spacing."""

from functools import partial
from itertools import pairwise, takewhile
from typing import TypeAlias, TypeVar

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QLayoutItem,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from bunco_desk.ui.kit.look import follow_look, look, px

STRETCH = 0
_TIGHT_GAP, _TIGHT_MARGIN = 4, 3
Sized = TypeVar("Sized", bound=QWidget)
# An item is a widget or layout, one paired with its share of spare room, STRETCH, or nothing.
Item: TypeAlias = QWidget | QLayout | tuple[QWidget | QLayout, int] | int | None
Margin: TypeAlias = int | tuple[int, int]


def row(*items: Item, gap: int = 10, margin: Margin = 0) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, gap, margin)


def column(*items: Item, gap: int = 10, margin: Margin = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, gap, margin)


def tightening(box: QBoxLayout) -> QBoxLayout:
    """Have a column or a row close up its gaps, and its margins above and below, when short."""
    follow_look(box, _tighten)
    return box


def _tighten(box: QBoxLayout) -> None:
    if look.is_short:
        margins = box.contentsMargins()
        down = min(margins.top(), px(_TIGHT_MARGIN))
        box.setContentsMargins(margins.left(), down, margins.right(), down)
        box.setSpacing(min(box.spacing(), px(_TIGHT_GAP)))


def giving_way(widget: Sized) -> Sized:
    """Have a heading or an ornament hide in a short window, so that the work has its room."""
    follow_look(widget, lambda owner: owner.setHidden(look.is_short), now=look.is_short)
    return widget


def _filled(box: QBoxLayout, items: tuple[Item, ...], gap: int, margin: Margin) -> QBoxLayout:
    across, down = (margin, margin) if isinstance(margin, int) else margin
    follow_look(box, partial(_space, gap=gap, across=across, down=down))
    for item in items:
        part, share = item if isinstance(item, tuple) else (item, 0)
        if isinstance(part, QWidget):
            box.addWidget(part, share)
        elif isinstance(part, QLayout):
            box.addLayout(part, share)
        elif part is not None:
            box.addStretch(1)
    return box


def _space(box: QBoxLayout, gap: int, across: int, down: int) -> None:
    box.setContentsMargins(px(across), px(down), px(across), px(down))
    box.setSpacing(px(gap))


def sized(
    widget: Sized,
    width: int = 0,
    height: int = 0,
    *,
    least: tuple[int, int] = (0, 0),
    most: tuple[int, int] = (0, 0),
) -> Sized:
    """Give a widget a fixed size, or limits, that follow the zoom. 0 leaves one as it is."""

    def apply(owner: QWidget) -> None:
        for size, setter in (
            (width, owner.setFixedWidth),
            (height, owner.setFixedHeight),
            (least[0], owner.setMinimumWidth),
            (least[1], owner.setMinimumHeight),
            (most[0], owner.setMaximumWidth),
            (most[1], owner.setMaximumHeight),
        ):
            if size:
                setter(px(size))

    follow_look(widget, apply)
    return widget


def least_hint(widget: QWidget) -> QSize:
    """Return a size hint that asks for a widget's least size.

    A page with wrapped text scrolls by hints, and would leave no room for a size that is ignored.
    """
    return widget.minimumSize().expandedTo(QSize(px(256), 0))


def card(layout: QLayout, kind: str = "card") -> QFrame:
    """Return a frame around the layout, which the style sheet draws by its `kind`."""
    frame = QFrame()
    frame.setProperty("kind", kind)
    frame.setLayout(layout)
    return frame


def panel(layout: QLayout) -> QFrame:
    """Return an invisible frame around the layout, for where a widget is needed."""
    return card(layout, "")


def scrolled(content: QWidget, area: QScrollArea | None = None) -> QScrollArea:
    """Put the content in a scroll area, which is a new one unless `area` is given."""
    area = area or QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    # It takes the room that there is, and never makes the page around it scroll too.
    area.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
    sized(area, least=(0, 60))
    content.setProperty("kind", "scrolled")
    area.setWidget(content)
    content.setAutoFillBackground(False)
    return area


class Snug(QScrollArea):
    """This scroll area is no taller than what it holds. Give it to `scrolled`."""

    def fit(self) -> None:
        if (content := self.widget()) is not None:
            # Leave room for the scroll bar, which could otherwise wrap the text and so be needed.
            wrapped_height = content.heightForWidth(
                self.width() - self.verticalScrollBar().sizeHint().width()
            )
            needed = wrapped_height if wrapped_height >= 0 else content.minimumSizeHint().height()
            self.setMaximumHeight(max(self.minimumHeight(), needed))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.fit()
        return super().event(event)


class Slot(QWidget):
    """A slot holds content that is rebuilt after a change, and keeps the keyboard's place in it."""

    def __init__(self) -> None:
        super().__init__()
        self._box = column()
        self._content: QWidget | None = None
        self.setLayout(self._box)

    def hold(self, content: QLayout | QWidget | None) -> None:
        """Show this content in place of the old. With `None`, the slot is hidden."""
        old = self._content
        focused = QApplication.focusWidget()
        had_focus = old is not None and focused is not None and old.isAncestorOf(focused)
        self._content = panel(content) if isinstance(content, QLayout) else content
        if self._content is not None:
            self._box.addWidget(self._content)
            self._content.show()
            if had_focus and focused is not None:
                self._focus_twin(self._content, focused)
        if old is not None:
            old.hide()
            self._box.removeWidget(old)
            old.deleteLater()
        if self._content is None or self.parentWidget():
            self.setVisible(self._content is not None)
        if self._content is not None and self.isVisible():
            put_in_tab_order(self.window())

    @staticmethod
    def _focus_twin(content: QWidget, focused: QWidget) -> None:
        """Give the keyboard to the new widget that has the same name as the one that had it."""

        def names(widget: QWidget) -> tuple[str, str]:
            return widget.objectName(), widget.objectName() or widget.accessibleName()

        twins = (child for child in content.findChildren(QWidget) if names(child) == names(focused))
        next(twins, content).setFocus()


def put_in_tab_order(root: QWidget) -> None:
    """Make Tab follow the layout, whatever order the widgets were made in."""

    def stops(widget: QWidget | None) -> list[QWidget]:
        if isinstance(widget, QScrollArea):
            return stops(widget.widget())
        if widget is None:
            return []
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
            return [widget]
        if (layout := widget.layout()) is None:
            return []
        return stops_in(
            layout, [child for child in widget.children() if isinstance(child, QWidget)]
        )

    def stops_in(layout: QLayout, widgets: list[QWidget]) -> list[QWidget]:
        # Never by `itemAt`: PySide keeps its wrapper for an item after Qt has freed the item.
        parts = {layout.indexOf(widget): widget for widget in widgets}
        stops_by_index = {index: stops(widget) for index, widget in parts.items() if index >= 0}
        for inner in layout.children():
            if isinstance(inner, QLayout):
                stops_by_index[layout.indexOf(inner)] = stops_in(inner, widgets)
        return [stop for index in sorted(stops_by_index) for stop in stops_by_index[index]]

    order = stops(root)
    for first, second in pairwise(order):
        QWidget.setTabOrder(first, second)


class Flow(QLayout):
    """A flow is a row that wraps onto more lines when it runs out of width."""

    def __init__(self, *widgets: QWidget, gap: int = 8, line_gap: int = 6) -> None:
        self._heights: dict[int, int] = {}  # by width; a scroll area asks about several in turn
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._gap, self._line_gap = gap, line_gap
        follow_look(self, Flow.invalidate, now=False)
        self.setContentsMargins(0, 0, 0, 0)
        for widget in widgets:
            self.addWidget(widget)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        if width not in self._heights:
            bottoms = (box.bottom() + 1 for _, box in self._places(width))
            self._heights[width] = max(bottoms, default=0)
        return self._heights[width]

    def invalidate(self) -> None:
        self._heights.clear()
        super().invalidate()

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, box in self._places(rect.width()):
            item.setGeometry(box.translated(rect.topLeft()))

    def sizeHint(self) -> QSize:
        return QSize(px(100), max((item.sizeHint().height() for item in self._items), default=0))

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        places = []
        x, y = 0, 0
        height = self.sizeHint().height()
        for item in self._items:
            if not item.isEmpty():
                size = QSize(min(item.sizeHint().width(), width), height)
                if x and x + size.width() > width:
                    x, y = 0, y + height + px(self._line_gap)
                places.append((item, QRect(QPoint(x, y), size)))
                x += size.width() + px(self._gap)
        return places


class Spread(Flow):
    """A spread is a row that wraps, with its last part against the right edge."""

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        places = super()._places(width)
        if len(places) > 1:
            _, last_box = places[-1]
            if last_box.left() != 0:  # it does not start a line of its own
                last_box.moveRight(width - 1)
        return places


class Filled(Flow):
    """This row wraps, and its first part takes whatever room the first line has to spare."""

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        places = super()._places(width)
        boxes = [box for _, box in places]
        beside = list(takewhile(lambda box: box.left() != 0, boxes[1:]))
        if boxes:
            spare = width - 1 - (beside or boxes[:1])[-1].right()
            boxes[0].adjust(0, 0, spare, 0)
            for box in beside:
                box.translate(spare, 0)
        return places


class Columns(QWidget):
    """Columns stand side by side where there is room, and otherwise one above the other."""

    def __init__(self, *parts: QLayout, least: int = 440) -> None:
        super().__init__()
        self._least_width = least
        self._count = len(parts)
        self._box = row(*((part, 1) for part in parts))
        self.setLayout(self._box)
        self._box.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        follow_look(self, Columns._arrange, now=False)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        side_by_side = self.width() >= px(self._least_width) * self._count
        directions = QBoxLayout.Direction
        self._box.setDirection(directions.LeftToRight if side_by_side else directions.TopToBottom)
        for number in range(self._box.count()):
            self._box.setStretch(number, 1 if side_by_side else 0)
