"""Finds what does not fit a window: scroll bars, cut words, and controls that are partly hidden."""

from unittest.mock import patch

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QHeaderView,
    QLabel,
    QLineEdit,
    QScrollBar,
    QToolButton,
    QWidget,
)

from bunco_desk.ui.kit import paint
from bunco_desk.ui.kit.controls import Line
from bunco_desk.ui.kit.look import font, px
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.kit.tiles import Tiles

SMALL_LAPTOP = (1280, 700)
_TITLE_PADDING = 16


def assert_fits(she, size=SMALL_LAPTOP):
    """Give the window this size, and fail with all that does not fit it."""
    she.window.resize(*size)
    she.settle()
    faults = misfits(she.window)
    if (she.window.width(), she.window.height()) != size:
        faults.append(f"The window cannot be smaller than {she.window.size().toTuple()}")
    assert not faults, "\n".join(faults)


def assert_usable(she):
    """Fail unless what has the keyboard is whole and in view, and nothing scrolls sideways."""
    she.settle()
    in_use = QApplication.focusWidget()
    if isinstance(in_use, Tiles):
        in_use, box = in_use.viewport(), in_use.tile_box(in_use.current)
    elif isinstance(in_use, Rows) and in_use.currentIndex().isValid():
        in_use, box = in_use.viewport(), in_use.visualRect(in_use.currentIndex())
    else:
        box = in_use.rect()
    assert is_in_view(in_use, box), f"Partly out of view: {QApplication.focusWidget()}, at {box}"
    bars = [bar for bar in she.front.findChildren(QScrollBar) if bar.isVisible()]
    assert all(bar.orientation() == Qt.Orientation.Vertical for bar in bars), "It scrolls sideways"
    assert she.window.size().toTuple() == SMALL_LAPTOP
    assert she.front.width() <= SMALL_LAPTOP[0] and she.front.height() <= SMALL_LAPTOP[1]


def misfits(root):
    """Return a sentence for each thing in view under `root` that scrolls, is cut or is hidden."""
    QApplication.processEvents()
    faults = [f"Painted text is cut: {text!r}" for text in _cut_in_painting(root)]
    for widget in root.findChildren(QWidget):
        if widget.isVisible() and widget.window() is root.window():
            faults += _faults_of(widget)
    return faults


def _cut_in_painting(root):
    """Paint everything afresh, and return the lines that `draw_text` had no room for."""
    cut = []
    shaped = paint._shaped

    def watched(text, face, room):
        line, width, height = shaped(text, face, room)
        if line.text() != text:
            cut.append(text)
        return line, width, height

    with patch.object(paint, "_shaped", watched):
        root.grab()
    return list(dict.fromkeys(cut))


def _faults_of(widget):
    if isinstance(widget, QScrollBar):
        area = widget.parentWidget().parentWidget()
        way = "sideways" if widget.orientation() == Qt.Orientation.Horizontal else "down"
        return [f"{area.accessibleName() or type(area).__name__} scrolls {way}"]
    if isinstance(widget, QHeaderView):
        return [f"A column's title is cut: {title!r}" for title in _cut_titles(widget)]
    if not isinstance(widget, QLabel | QAbstractButton | QLineEdit):
        return []
    name = widget.text() or widget.accessibleName()
    if name and not is_in_view(widget, widget.rect()):
        return [f"Partly out of view: {name!r}"]
    return [f"Text is cut: {name!r}"] if widget.text() and _is_cut(widget) else []


def _cut_titles(header):
    bold = QFontMetrics(font(bold=True))
    titles = {
        section: header.model().headerData(
            section, header.orientation(), Qt.ItemDataRole.DisplayRole
        )
        for section in range(header.count())
        if not header.isSectionHidden(section)
    }
    return [
        title
        for section, title in titles.items()
        if title
        and bold.horizontalAdvance(title) + px(_TITLE_PADDING) > header.sectionSize(section)
    ]


def is_in_view(widget, box):
    """Return whether all of this part of a widget can be seen."""
    parent = widget
    while parent is not None:
        if not parent.rect().contains(QRect(widget.mapTo(parent, box.topLeft()), box.size())):
            return False
        parent = None if parent.isWindow() else parent.parentWidget()
    return True


def _is_cut(widget):
    metrics = widget.fontMetrics()
    if isinstance(widget, Line):  # a shorter wording that is shown whole is not a cut
        return widget.height() < metrics.height() or all(
            metrics.elidedText(wording, Qt.TextElideMode.ElideRight, widget.width() + 1) != wording
            for wording in (widget.text(), *widget._shorter)
        )
    if isinstance(widget, QToolButton) and not widget.icon().isNull():  # it shows only its icon
        return False
    if isinstance(widget, QLineEdit):
        return metrics.horizontalAdvance(widget.text()) > widget.width()
    if isinstance(widget, QLabel) and widget.wordWrap():
        widest_word = max(map(metrics.horizontalAdvance, widget.text().split()), default=0)
        return widest_word > widget.width() or (
            widget.heightForWidth(widget.width()) > widget.height()
        )
    return widget.sizeHint().width() > widget.width() or widget.height() < metrics.height()
