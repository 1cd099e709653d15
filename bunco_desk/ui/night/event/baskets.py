"""The raffle's baskets are listed and edited here, for the Auction step and for the draw."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.fundraiser.raffle import BasketLine, draw_words, next_basket_number
from bunco_desk.domain.model.event import Basket, Draw
from bunco_desk.domain.model.night import MAX_COUNT, Night
from bunco_desk.services.fundraiser import raffle
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.cells import Cell, Cells, Column, words
from bunco_desk.ui.kit.controls import MenuItem, check_box
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import MoneyField, NumberField, lines_field, text_field
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.night.event.supporter_forms import giver_field

_COLUMNS = (
    Column("No.", 56),
    words("Basket or door prize", 190, 2),
    words("Given by", 130, spared=1),
    Column("Worth", 90, spared=2),
    words("Winner", 220, 2),
    words("Draw", 130, 0),
)


def basket_form(parent: QWidget, desk: Desk, night: Night, old: Basket | None = None) -> None:
    """Open the form that changes the basket `old`, or adds a basket if none is given."""
    basket = old or Basket(0, next_basket_number(night), "")
    form = Form(parent, f"Change {old.title}" if old else "Add a basket or door prize", width=680)
    title = text_field("Title", basket.title)
    donor = giver_field("Given by", night, basket.donor)
    value = MoneyField("Worth", desk.details.currency, basket.value or None)
    about = lines_field("Description", basket.about, "For the label on its jar", 64)
    number = NumberField("Number", 1, MAX_COUNT, basket.number)
    is_open = check_box("A draw among guests includes earlier winners", basket.is_open_to_winners)
    form.add_named(title, donor, value, about, number)
    form.add("", is_open)

    def keep() -> None:
        new = Basket(
            key=basket.key,
            number=number.number(),
            title=title.text(),
            about=about.toPlainText(),
            donor=donor.text(),
            value=value.cents(),
            is_open_to_winners=is_open.isChecked(),
        )
        desk.attempt(raffle.keep_basket, night.id, new)

    form.run("Done", keep, title)


def who_was_drawn(desk: Desk, draw: Draw | None) -> str:
    return draw_words(draw, desk.name(draw.person) if draw.person else "") if draw else ""


def state_cell(line: BasketLine) -> Cell:
    if line.is_claimed:
        return Cell(f"✓ {line.state}", colour="good")
    return Cell(line.state, colour="warn" if line.draws else "quiet", bold=bool(line.draws))


class BasketRows(Rows):
    """These rows list the baskets, each with a menu to change or delete it."""

    _night: Night

    def __init__(self, desk: Desk) -> None:
        super().__init__("Baskets", sortable=True)
        self._desk = desk
        self._lines: dict[int, BasketLine] = {}
        self.opens_menu(self._menu)

    def show_lines(self, night: Night, lines: Sequence[BasketLine]) -> None:
        self._night = night
        self._lines = {line.basket.key: line for line in lines}
        self.fill(_COLUMNS, list(self._lines), self._cells)
        self.setVisible(bool(lines))

    def _cells(self, key: int) -> Cells:
        line = self._lines[key]
        basket = line.basket
        return (
            Cell(str(basket.number), -basket.number),
            basket.title,
            Cell(basket.donor, colour="quiet"),
            Cell(self._desk.money(basket.value) if basket.value else "", basket.value),
            who_was_drawn(self._desk, line.winner),
            state_cell(line),
        )

    def _menu(self, key: int) -> list[MenuItem]:
        desk, night = self._desk, self._night
        return [
            (
                "Change the basket…",
                partial(basket_form, self, desk, night, self._lines[key].basket),
            ),
            ("Delete the basket", partial(desk.do, raffle.remove_basket, night.id, key)),
        ]
