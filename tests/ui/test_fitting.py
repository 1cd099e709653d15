"""The check that pages fit must itself notice each kind of misfit."""

import pytest
from PySide6.QtWidgets import QWidget

from bunco_desk.ui.kit.cells import words
from bunco_desk.ui.kit.controls import Button, Line, label
from bunco_desk.ui.kit.rows import Rows
from tests.ui.fitting import misfits

LONG = "Wilhelmina Featherstonehaugh-Cholmondeley"


def table(title="Name", names=("Ana",)):
    rows = Rows("Names")
    rows.fill([words(title, 60)], names, lambda name: [name])
    return rows


@pytest.mark.parametrize(
    ("make", "height", "fault"),
    [
        (lambda: Line(LONG), 30, "Text is cut"),
        (lambda: label(LONG), 30, "Text is cut"),
        (lambda: label("a few short words " * 5, wrap=True), 30, "Text is cut"),
        (lambda: Button(LONG), 44, "Text is cut"),
        (lambda: Button("Go"), 500, "Partly out of view"),
        (lambda: table(names=[LONG]), 150, "Painted text is cut"),
        (lambda: table(title=LONG), 150, "A column's title is cut"),
        (lambda: table(names=list("ABCDEF")), 150, "Names scrolls down"),
    ],
)
def test_each_misfit_is_found_and_room_cures_it(qtbot, make, height, fault):
    root = QWidget()
    qtbot.addWidget(root)
    widget = make()
    widget.setParent(root)
    root.resize(900, 400)
    widget.resize(150, height)
    root.show()
    assert [found.split(":")[0] for found in misfits(root)] == [fault]
    widget.resize(900, 400)
    assert misfits(root) == []
