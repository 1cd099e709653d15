"""The review lists the pile's cards, with those that raise a question first."""

from collections.abc import Callable

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.model.night import BLANK, WIN
from bunco_desk.domain.scorecards.card_readings import Count
from bunco_desk.ui.kit.cells import Cell, Cells, Column, words
from bunco_desk.ui.kit.layout import sized
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.photos.pile import Doubt, Pile

_COLUMNS = (words("Card", 110), Column("W", 44, spared=1), Column("Buncos", 78))
_BABIES = Column("Babies", 72)


class CardList(Rows):
    """Each row is one card, and its key is the card's place in the pile."""

    def __init__(self, pile: Pile, name_of: Callable[[PersonId], str]) -> None:
        super().__init__("Cards", height=30)
        self._pile = pile
        self._name_of = name_of
        self.order: list[int] = []
        self.keeps_selection = True
        sized(self, least=(250, 0))

    def start_over(self) -> None:
        """Clear the list and put the doubts first. That order stands while they are answered."""
        pile = self._pile

        def rank(place: int) -> tuple[bool, bool, int, str]:
            turn = pile.turn(place)
            return not pile.doubts(place), not pile.is_wanted(place), turn, self.title_of(place)

        self.order = sorted(pile.cards, key=rank)
        self.fill((*_COLUMNS, _BABIES), [], self._card_cells)

    def show_pile(self) -> None:
        columns = (*_COLUMNS, _BABIES) if self._pile.night.rules.has_babies else _COLUMNS
        self.fill(columns, self.order, self._card_cells)

    def waiting(self) -> list[Doubt]:
        """Return the doubts that are neither answered nor skipped, from the top of the list."""
        doubts = (doubt for place in self.order for doubt in self._pile.doubts(place))
        return [doubt for doubt in doubts if doubt not in self._pile.skipped]

    def title_of(self, place: int) -> str:
        """Return whose a card is, or for a card that is nobody's yet, what to call it."""
        card = self._pile.cards[place]
        holder = card.holder or card.printed_for
        if isinstance(holder, int):
            return self._name_of(holder)
        if holder:
            return holder
        return f"Spare {card.reading.code.spare}" if card.reading.code.spare else "Whose?"

    def _card_cells(self, place: int) -> Cells:
        reading, title = self._pile.cards[place].reading, self.title_of(place)
        if not self._pile.is_wanted(place):
            why = "left out" if place in self._pile.left_out else "unused"
            return Cell(title, colour="quiet", struck=True), "", Cell(why, colour="quiet"), ""
        wins = reading.card.count(WIN)
        return (
            Cell(title, fill="warn_wash" if self._pile.doubts(place) else ""),
            f"{wins}?" if BLANK in reading.card else str(wins),
            _count_words(reading.buncos),
            _count_words(reading.babies),
        )


def _count_words(count: Count | None) -> str:
    if count is None:
        return ""
    return str(count.number) if count.is_sure else f"{count.number}?"
