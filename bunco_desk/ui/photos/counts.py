"""Nothing else checks a count, so every card's stars, hearts and totals are shown on one screen."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QApplication, QLayout, QScrollArea, QWidget

from bunco_desk.domain.model.night import Figure
from bunco_desk.domain.scorecards import card_holders
from bunco_desk.ui.kit.controls import Line, label
from bunco_desk.ui.kit.fields import NumberField
from bunco_desk.ui.kit.layout import STRETCH, column, panel, row, scrolled, sized
from bunco_desk.ui.photos.picture import CardPicture, counting_parts
from bunco_desk.ui.photos.pile import Pile
from bunco_desk.ui.photos.question import MOST_COUNTED

_FIELD, _STRIP = 62, 42  # pixels wide, and pixels high


class Counts(QWidget):
    """Each card is a strip beside its figures. Those in line for a prize come first."""

    def __init__(
        self,
        pile: Pile,
        title_of: Callable[[int], str],
        counted: Callable[[int, Figure, int], object],
    ) -> None:
        super().__init__()
        self._pile, self._title_of, self._counted = pile, title_of, counted
        self._fields: dict[tuple[int, Figure], NumberField] = {}
        self._prizes: dict[int, Line] = {}
        self._area: QScrollArea = scrolled(QWidget())
        self.setLayout(column((self._area, 1)))

    def start_over(self) -> None:
        """Lay out the wanted cards. Their order then stands while the figures are corrected."""
        prizes = self._prizes_by_place()

        def rank(place: int) -> tuple[bool, list[int], str]:
            counts = self._pile.cards[place].reading.counts.values()
            return not prizes[place], [-count.number for count in counts], self._title_of(place)

        self._fields, self._prizes = {}, {}
        figures = ["Buncos", "Babies"] if self._pile.night.rules.has_babies else ["Buncos"]
        heading = row(
            (Line("Check each count against its card. Type over any that is wrong.", "strong"), 1),
            *(sized(label(figure, "quiet"), _FIELD) for figure in figures),
            gap=6,
        )
        strips = map(self._strip, sorted(prizes, key=rank))
        scrolled(panel(column(heading, *strips, STRETCH, gap=3)), self._area)
        self.show_pile()

    def show_pile(self) -> None:
        for (place, figure), field in self._fields.items():
            with QSignalBlocker(field):
                field.setValue(self._pile.cards[place].reading.counts[figure].number)
        for place, prizes in self._prizes_by_place().items():
            counts = self._pile.cards[place].reading.counts.items()
            words = [f"{figure} left blank" for figure, count in counts if not count.is_sure]
            self._prizes[place].setText(", ".join(words or prizes))
            self._prizes[place].setVisible(bool(words or prizes))

    def go_to_next_field(self) -> bool:
        """Move the keyboard on by one figure. Return whether there was another."""
        pairs = pairwise(self._fields.values())
        following = next((b for a, b in pairs if a is QApplication.focusWidget()), None)
        if following:
            following.setFocus()
            following.selectAll()
            self._area.ensureWidgetVisible(following)
        return following is not None

    def _take_if_retyped(self, place: int, figure: Figure, text: str) -> None:
        """Settle a count in doubt when the figure that it shows is typed again."""
        field = self._fields[place, figure]
        is_sure = self._pile.cards[place].reading.counts[figure].is_sure
        if not is_sure and text == str(field.value()):
            self._counted(place, figure, field.value())

    def _prizes_by_place(self) -> dict[int, list[str]]:
        pile = self._pile
        prizes = card_holders.prizes_by_counts(pile.wanted, pile.night)
        return dict(zip(filter(pile.is_wanted, pile.cards), prizes, strict=True))

    def _strip(self, place: int) -> QLayout:
        reading, title = self._pile.cards[place].reading, self._title_of(place)
        self._prizes[place] = Line(kind="quiet")
        names = sized(panel(column(Line(title), self._prizes[place], gap=0)), 150)
        pictures = []
        for part in counting_parts(reading.code.layout):
            picture = sized(CardPicture(f"{title}'s card", (30, 0)), height=_STRIP)
            picture.show_card(reading, [], part)
            pictures.append((picture, round(part.wide)))
        for figure in reading.counts:
            field = sized(NumberField(f"{title}'s {figure}", 0, MOST_COUNTED, 0), _FIELD)
            field.setButtonSymbols(NumberField.ButtonSymbols.NoButtons)
            field.valueChanged.connect(partial(self._counted, place, figure))
            field.lineEdit().textEdited.connect(partial(self._take_if_retyped, place, figure))
            self._fields[place, figure] = field
        fields = (self._fields[place, figure] for figure in reading.counts)
        return row(names, *pictures, *fields, gap=6)
