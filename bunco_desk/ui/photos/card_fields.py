"""One card's name, marks and counts are shown in fields, where any of them can be corrected."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QSizePolicy

from bunco_desk.domain.model.night import BLANK, LOSS, WIN, Figure
from bunco_desk.domain.model.rules import Rules
from bunco_desk.domain.scorecards.card_readings import CardReading
from bunco_desk.ui.kit.card_grid import CardGrid
from bunco_desk.ui.kit.cells import Cell, Cells, Column, words
from bunco_desk.ui.kit.controls import check_box, label
from bunco_desk.ui.kit.fields import NumberField
from bunco_desk.ui.kit.layout import STRETCH, Item, row
from bunco_desk.ui.kit.name_field import NameField
from bunco_desk.ui.kit.paint import CENTRE
from bunco_desk.ui.photos.question import MOST_COUNTED

_WASHES = {WIN: "good_wash", BLANK: "warn_wash"}


class CardFields:
    """The fields show a card and report each correction. They change nothing themselves."""

    def __init__(
        self,
        names: Iterable[str],
        *,
        marked: Callable[[int, str], bool],
        counted: Callable[[Figure, int], object],
        left_out: Callable[[bool], object],
    ) -> None:
        self.name = NameField("Whose card", names)
        self.name.changed.connect(lambda: self.name.field.setModified(True))
        self.marks = CardGrid(marked, lambda: None)
        self.marks.set_line_height(26)
        self.marks.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self._counts: dict[Figure, NumberField] = {
            "buncos": NumberField("Buncos", 0, MOST_COUNTED, 0),
            "babies": NumberField("Babies", 0, MOST_COUNTED, 0),
        }
        for figure, field in self._counts.items():
            field.valueChanged.connect(partial(counted, figure))
        self._babies_label = label("Babies")
        self._leave_out = check_box("Leave this card out", toggled=left_out)

    def lines(self) -> list[Item]:
        """Return the fields from top to bottom, for the form to lay out in a column."""
        buncos = label("Buncos"), self._counts["buncos"]
        babies = self._babies_label, self._counts["babies"]
        return [
            row(label("Whose card"), (self.name, 1)),
            (self.marks, 100),
            row(*buncos, *babies, STRETCH, self._leave_out),
        ]

    def show_card(self, reading: CardReading, holder: str, rules: Rules, is_left_out: bool) -> None:
        self.name.field.setText(holder)
        self.name.field.setModified(False)
        self._show_marks(reading, rules)
        for figure, field in self._counts.items():
            with QSignalBlocker(field):
                field.setValue(reading.counts[figure].number if figure in reading.counts else 0)
        self._babies_label.setVisible(rules.has_babies)
        self._counts["babies"].setVisible(rules.has_babies)
        with QSignalBlocker(self._leave_out):
            self._leave_out.setChecked(is_left_out)

    def _show_marks(self, reading: CardReading, rules: Rules) -> None:
        per_set = len(rules.targets)
        self.marks.card = list(reading.card)
        self.marks.per_set = per_set

        def cells(set_index: int) -> Cells:
            marks = reading.card[set_index * per_set : (set_index + 1) * per_set]
            return [
                f"Set {set_index + 1}",
                *(Cell(mark, fill=_WASHES.get(mark, ""), bold=True) for mark in marks),
                Cell(f"{marks.count(WIN)}–{marks.count(LOSS)}", colour="quiet"),
            ]

        targets = (Column(f"{face}s", 36, 1, CENTRE) for face in rules.targets)
        self.marks.fill([words("", 60, 0), *targets, Column("W–L", 56)], range(rules.sets), cells)
        self.marks.fit_height(8, least=2)

    def typed_name(self) -> str:
        """Return the name if it has been changed, and otherwise nothing. It may be questioned."""
        return self.name.text() if self.name.field.isModified() else ""
