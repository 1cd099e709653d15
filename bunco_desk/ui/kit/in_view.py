"""What the keyboard is on is kept whole and in view, where large text makes a page scroll."""

from collections.abc import Iterator

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtWidgets import QScrollArea, QWidget

_CARDS = ("card", "asking", "warn")


def bring_into_view(widget: QWidget, box: QRect | None = None) -> None:
    """Scroll whatever holds a widget as little as shows `box` of it, or else all of it.

    The card that it is on comes too if there is room, since that says what the widget is for.
    """
    box = widget.rect() if box is None else box
    card: QWidget | None = None
    for holder in _holders(widget):
        if card is None and holder.property("kind") in _CARDS:
            card = holder
        if isinstance(holder, QScrollArea) and holder.verticalScrollBar().maximum():
            if card is not None:
                _scroll_to(holder, card, card.rect())
            _scroll_to(holder, widget, box)


def room_of(widget: QWidget) -> QSize:
    """Return the size that a widget would have if its page did not scroll.

    A layout that is chosen by this cannot bring the scroll bar on and off without end.
    """
    holder = next((area for area in _holders(widget) if isinstance(area, QScrollArea)), None)
    if holder is None or (page := holder.widget()) is None:
        return widget.size()
    return widget.size() + holder.size() - page.size()


def _holders(widget: QWidget) -> Iterator[QWidget]:
    """Yield what holds a widget, from the inside outwards.

    On a viewport, `parentWidget` would have PySide build every widget class, which slows the start.
    """
    holder = widget.parent()
    while isinstance(holder, QWidget):
        yield holder
        holder = holder.parent()


def _scroll_to(area: QScrollArea, widget: QWidget, box: QRect) -> None:
    top = widget.mapTo(area.viewport(), QPoint(0, box.top())).y()
    below = top + box.height() - area.viewport().height()
    bar = area.verticalScrollBar()
    bar.setValue(bar.value() + min(top, max(0, below)))
