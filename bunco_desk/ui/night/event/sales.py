"""The Sales step is a till for raffle tickets, tokens and whatever else is on sale."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.bookkeeping.categories import AUCTION, DONATIONS, RAFFLE, SPONSORS, TICKETS
from bunco_desk.domain.fundraiser.fifty_fifty import fifty_fifty_of
from bunco_desk.domain.fundraiser.wares import (
    OTHER_SALES,
    offers,
    price_of,
    sold_of,
    usual_category,
)
from bunco_desk.domain.model.event import Ware
from bunco_desk.domain.model.ledger import METHODS
from bunco_desk.domain.model.night import MAX_COUNT, Night
from bunco_desk.services.bookkeeping import money
from bunco_desk.services.fundraiser import auction, checkout
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import Button, Line, label
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice, MoneyField, NumberField, text_field
from bunco_desk.ui.kit.layout import STRETCH, Flow, Slot, card, column, row, scrolled, sized
from bunco_desk.ui.kit.notices import empty_state
from bunco_desk.ui.money.batch_forms import fifty_fifty, fifty_fifty_words
from bunco_desk.ui.money.wording import surprise
from bunco_desk.ui.night.step import Step

_BUNDLE_LINES = 3
_OTHER_CATEGORIES = (
    SPONSORS,
    DONATIONS,
    AUCTION,
    TICKETS,
    "Pay-ins",
    "Dues",
    "Prizes",
    "Fees",
    "Venue",
)


def ware_form(parent: QWidget, desk: Desk, night: Night, old: Ware | None = None) -> None:
    """Open the form that changes the ware `old`, or puts a new one on sale."""
    ware = old or Ware(0, "", 0, OTHER_SALES)
    currency = desk.details.currency
    form = Form(parent, f"Change {old.name}" if old else "Something to sell")
    name = text_field("Name", ware.name, "Raffle tickets, Mulligans, Drink tokens")
    price = MoneyField("Price of one", currency, ware.price or None)
    form.add_named(name, price)
    bundles = []
    for place in range(max(_BUNDLE_LINES, len(ware.bundles))):
        size, cents = ware.bundles[place] if place < len(ware.bundles) else (0, None)
        number = NumberField(f"Bundle {place + 1}: how many", 0, MAX_COUNT, size)
        cost = MoneyField(f"Bundle {place + 1}: price", currency, cents)
        bundles.append((number, cost))
        form.add("Or" if place else "Bundle of", row(number, label("for"), cost, STRETCH))
    known = dict.fromkeys([RAFFLE, OTHER_SALES, *money.club_categories(desk.club), ware.category])
    options = ((title, title) for title in known if title not in _OTHER_CATEGORIES)
    category = Choice("Counts as", options, ware.category)
    form.add_named(category)
    taken = sold_of(night, old).amount if old else 0
    moving = label(kind="warn", wrap=True)
    form.add("", moving)
    was_chosen = old is not None

    def follow_name() -> None:
        if not was_chosen:
            category.select(usual_category(name.text()))

    def follow_choice() -> None:
        nonlocal was_chosen
        was_chosen = True
        moving.setText(
            f"The {desk.money(taken)} taken so far moves from {ware.category} "
            f"to {category.value()} too."
        )
        form.show_field(moving, bool(taken) and category.value() != ware.category)

    moving.hide()
    name.textChanged.connect(follow_name)
    category.activated.connect(follow_choice)

    def keep() -> None:
        typed = ((number.number(), cost.cents()) for number, cost in bundles)
        filled_in = tuple((size, cents) for size, cents in typed if size or cents)
        new = Ware(ware.key, name.text(), price.cents(), category.value(), filled_in)
        desk.attempt(auction.keep_ware, night.id, new)

    def remove() -> None:
        desk.attempt(auction.remove_ware, night.id, ware)
        form.accept()

    if old:
        form.buttons.insertWidget(0, Button("Stop selling it", remove, icon_name="trash-2"))
    form.run("Done", keep, name)


class _TillButton(Button):
    """This button takes a double click as one sale, and signals that it did so."""

    doubled = Signal()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.property("kind") == "primary":
            self.doubled.emit()


class SalesStep(Step):
    """This step has a card for each ware, with a button for each way in which it is sold."""

    def __init__(self, desk: Desk, night: Night) -> None:
        super().__init__(desk, night)
        self._method = Choice("Paying by", METHODS.items())
        self._add = Button(
            "Add something to sell", lambda: ware_form(self, desk, self.night), icon_name="plus"
        )
        self._draw = Button("Record a 50/50", lambda: fifty_fifty(self, desk, self.night))
        self._drawn = Line(kind="quiet")
        see_it = Button("Correct it on Money", partial(self.wants_step.emit, "Money"), "link")
        drawn = row(
            label("50/50 draw", "heading"), (self._drawn, 1), see_it, gap=16, margin=(16, 8)
        )
        self._draw_card = card(drawn)
        self.summary = Line(kind="strong")
        self._cards = Slot()
        self._shown_wares: tuple[Ware, ...] | None = None
        self._sold_lines: dict[int, Line] = {}
        self._area = scrolled(self._cards)
        text = "Raffle tickets at $5, or 5 for $20: ring up each sale, or enter one sum at the end."
        self._empty = empty_state("ticket", "Nothing on sale yet", text)
        top = row((self.summary, 1), label("Paying by"), self._method, self._draw, self._add)
        self.setLayout(column(top, self._draw_card, (self._area, 1), (self._empty, 1)))

    def take_focus(self) -> None:
        self._add.setFocus()

    def refresh(self) -> None:
        wares = self.night.event.wares
        money = self.desk.money
        if wares != self._shown_wares:
            self._shown_wares = wares
            self._sold_lines = {ware.key: Line(kind="quiet") for ware in wares}
            self._cards.hold(column(*map(self._card, wares), STRETCH))
        sales = [sold_of(self.night, ware) for ware in wares]
        for ware, sold in zip(wares, sales, strict=True):
            text = f"{sold.number} sold for {money(sold.amount - sold.uncounted)}"
            if sold.uncounted:
                text += f" · {money(sold.uncounted)} entered as a sum"
            self._sold_lines[ware.key].setText(f"{text} · counts as {ware.category}")
        draw = fifty_fifty_of(self.night)
        self._draw_card.setVisible(draw is not None)
        self._drawn.setText(fifty_fifty_words(self.desk, draw) if draw else "")
        self._draw.set_label("Another 50/50" if draw else "Record a 50/50")
        taken = sum(sold.amount for sold in sales) + (draw.taken if draw else 0)
        billed = checkout.billed_wares(self.desk.club, self.night)
        taken -= sum(charge.entry.amount - charge.paid for charge in billed)
        words = f"{money(taken)} taken"
        if owed := sum(charge.left for charge in billed):
            words += f" · {money(owed)} on bills"
        self.summary.setText(words if wares or draw else "")
        self._area.setVisible(bool(wares))
        self._empty.setVisible(not wares)

    def _card(self, ware: Ware) -> QWidget:
        def till_button(text: str, pressed: partial[None], kind: str = "") -> Button:
            button = _TillButton(text, pressed, kind)
            again = [("Ring it up again", pressed)]
            button.doubled.connect(
                lambda: self.desk.say(f"{text} was rung up once.", "info", again)
            )
            button.setAccessibleName(f"{ware.name}: {text}")
            return button

        buttons = [
            till_button(
                f"{number} for {self.desk.money(cost)}",
                partial(self._ring_up, ware, number, cost),
                "primary",
            )
            for number, cost in offers(ware)
        ]
        buttons.append(till_button("Another number…", partial(self._ask_number, ware)))
        buttons.append(till_button("One sum…", partial(self._ask_sum, ware)))
        change = till_button("Change", partial(self._change, ware), "link")
        head = row(Line(ware.name, "heading"), (self._sold_lines[ware.key], 1), change, gap=16)
        till = Flow(*(sized(button, least=(130, 48)) for button in buttons))
        return card(column(head, till, margin=(16, 12)))

    def _change(self, ware: Ware) -> None:
        ware_form(self, self.desk, self.night, ware)

    def _sell(self, ware: Ware, number: int, amount: Cents | None, method: str) -> None:
        sale = self.desk.attempt(auction.ring_up, self.night.id, ware.key, number, method, amount)
        taken = self.desk.money(sale.amount)
        what = f"{number} for {taken}" if number else taken
        self.desk.say(f"{ware.name}: {what}, {METHODS[method]}.")

    def _ring_up(self, ware: Ware, number: int, cost: Cents) -> None:
        self._sell(ware, number, cost, self._method.value())

    def _ask_number(self, ware: Ware) -> None:
        form = Form(self, ware.name)
        cost = Line(kind="figure")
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
        amount = MoneyField("Amount", self.desk.details.currency)
        method = Choice("How", METHODS.items(), self._method.value())
        form.add_named(amount, method)

        def sell() -> None:
            cents = amount.cents()
            with self.desk.doubting(surprise(self.desk, cents)):
                self._sell(ware, 0, cents, method.value())

        form.run("Record it", sell, amount)
