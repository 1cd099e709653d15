"""The Sales step: a till for raffle tickets, tokens and whatever else is on sale."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.bookkeeping.categories import AUCTION, DONATIONS, RAFFLE, SPONSORS, TICKETS
from bunco_desk.domain.bookkeeping.movements import is_surprising
from bunco_desk.domain.fundraiser.wares import offers, price_of, sold_of
from bunco_desk.domain.model.event import Ware
from bunco_desk.domain.model.ledger import METHODS
from bunco_desk.domain.model.night import MAX_COUNT, Night
from bunco_desk.services.bookkeeping import money
from bunco_desk.services.fundraiser import auction
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import Button, Line, label
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice, MoneyField, NumberField, text_field
from bunco_desk.ui.kit.layout import STRETCH, Flow, Slot, card, column, row, scrolled, sized
from bunco_desk.ui.kit.notices import empty_state
from bunco_desk.ui.money.forms import fifty_fifty
from bunco_desk.ui.night.step import Step

_BUNDLES = 3
_NOT_SALES = (SPONSORS, DONATIONS, AUCTION, TICKETS, "Pay-ins", "Dues", "Prizes", "Fees", "Venue")


def ware_form(parent: QWidget, desk: Desk, night: Night, old: Ware | None = None) -> None:
    ware, sign = old or Ware(0, "", 0), desk.details.currency
    form = Form(parent, f"Change {old.name}" if old else "Something to sell")
    name = text_field("Name", ware.name, "Raffle tickets, Mulligans, Drink tokens")
    price = MoneyField("Price of one", sign, ware.price or None)
    form.add_named(name, price)
    bundles = []
    for place in range(max(_BUNDLES, len(ware.bundles))):
        size, cents = ware.bundles[place] if place < len(ware.bundles) else (0, None)
        number = NumberField(f"Bundle {place + 1}: how many", 0, MAX_COUNT, size)
        bundles.append((number, MoneyField(f"Bundle {place + 1}: price", sign, cents)))
        form.add("Or" if place else "Bundle of", row(number, label("for"), bundles[-1][1], STRETCH))
    known = dict.fromkeys([RAFFLE, "Sales", *money.club_categories(desk.club), ware.category])
    category = Choice("Counts as", ((c, c) for c in known if c not in _NOT_SALES), ware.category)
    form.add_named(category)

    def keep() -> None:
        typed = ((number.number(), cost.cents()) for number, cost in bundles)
        new = Ware(
            ware.key, name.text(), price.cents(), category.value(), tuple(filter(any, typed))
        )
        desk.attempt(auction.keep_ware, night.id, new)

    def remove() -> None:
        desk.attempt(auction.remove_ware, night.id, ware)
        form.accept()

    if old:
        form.buttons.insertWidget(0, Button("Stop selling it", remove, icon_name="trash-2"))
    form.run("Done", keep, name)


class _TillButton(Button):
    """A double click is one sale."""

    doubled = Signal()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.property("kind") == "primary":
            self.doubled.emit()


class SalesStep(Step):
    def __init__(self, desk: Desk, night: Night) -> None:
        super().__init__(desk, night)
        self._method = Choice("Paying by", METHODS.items())
        self._add = Button(
            "Add something to sell", lambda: ware_form(self, desk, self.night), icon_name="plus"
        )
        draw = Button("Record a 50/50", lambda: fifty_fifty(self, desk, self.night))
        self.summary, self._cards = Line(kind="strong"), Slot()
        self._shown: tuple[Ware, ...] | None = None
        self._sold: dict[int, Line] = {}
        self._area = scrolled(self._cards)
        text = "Raffle tickets at $5, or 5 for $20: ring up each sale, or enter one sum at the end."
        self._empty = empty_state("ticket", "Nothing on sale yet", text)
        top = row((self.summary, 1), label("Paying by"), self._method, draw, self._add)
        self.setLayout(column(top, (self._area, 1), (self._empty, 1)))

    def take_focus(self) -> None:
        self._add.setFocus()

    def refresh(self) -> None:
        wares, money = self.night.event.wares, self.desk.money
        if wares != self._shown:
            self._shown, self._sold = wares, {ware.key: Line(kind="quiet") for ware in wares}
            self._cards.hold(column(*map(self._card, wares), STRETCH))
        sales = [sold_of(self.night, ware) for ware in wares]
        for ware, sold in zip(wares, sales, strict=True):
            parts = (
                f"{sold.number} sold for {money(sold.amount - sold.uncounted)}",
                f"{money(sold.uncounted)} entered as a sum" * bool(sold.uncounted),
            )
            self._sold[ware.key].setText(" · ".join(filter(None, parts)))
        self.summary.setText(f"{money(sum(sold.amount for sold in sales))} taken" * bool(wares))
        self._area.setVisible(bool(wares))
        self._empty.setVisible(not wares)

    def _card(self, ware: Ware) -> QWidget:
        def named(text: str, pressed: partial[None], kind: str = "") -> Button:
            button = _TillButton(text, pressed, kind)
            again = [("Ring it up again", pressed)]
            button.doubled.connect(
                lambda: self.desk.say(f"{text} was rung up once.", "info", again)
            )
            button.setAccessibleName(f"{ware.name}: {text}")
            return button

        buttons = [
            named(f"{n} for {self.desk.money(cost)}", partial(self._ring, ware, n, cost), "primary")
            for n, cost in offers(ware)
        ]
        buttons.append(named("Another number…", partial(self._ask_number, ware)))
        buttons.append(named("One sum…", partial(self._ask_sum, ware)))
        change = named("Change", partial(self._change, ware), "link")
        head = row(Line(ware.name, "heading"), (self._sold[ware.key], 1), change, gap=16)
        till = Flow(*(sized(button, least=(130, 48)) for button in buttons))
        return card(column(head, till, margin=(16, 12)))

    def _change(self, ware: Ware) -> None:
        ware_form(self, self.desk, self.night, ware)

    def _sell(self, ware: Ware, number: int, amount: Cents | None, method: str) -> None:
        sale = self.desk.attempt(auction.ring_up, self.night.id, ware.key, number, method, amount)
        what = f"{number} for " * bool(number) + self.desk.money(sale.amount)
        self.desk.say(f"{ware.name}: {what}, {METHODS[method]}.")

    def _ring(self, ware: Ware, number: int, cost: Cents) -> None:
        self._sell(ware, number, cost, self._method.value())

    def _ask_number(self, ware: Ware) -> None:
        form, cost = Form(self, ware.name), Line(kind="figure")
        number = NumberField("How many", 1, MAX_COUNT, 1)

        def follow() -> None:
            cost.setText(self.desk.money(price_of(ware, number.valueFromText(number.text()))))

        number.lineEdit().textChanged.connect(follow)
        follow()
        form.add_named(number)
        form.add("To pay", cost)
        form.run(
            "Ring it up",
            lambda: self._sell(ware, number.number(), None, self._method.value()),
            number,
        )
        number.selectAll()

    def _ask_sum(self, ware: Ware) -> None:
        form = Form(self, ware.name, "What a seller brought back. It adds to what was rung up.")
        amount, questioned = MoneyField("Amount", self.desk.details.currency), set()
        method = Choice("How", METHODS.items(), self._method.value())
        form.add_named(amount, method)

        def sell() -> None:
            if is_surprising(cents := amount.cents()) and cents not in questioned:
                questioned.add(cents)
                raise Refusal(f"{self.desk.money(cents)} is a lot. If it is right, press again.")
            self._sell(ware, 0, cents, method.value())

        form.run("Record it", sell, amount)
