"""The Auction step lists the lots, with who won each and has yet to pay, and the baskets."""

from functools import partial

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.words import count
from bunco_desk.domain.fundraiser.auction import LotLine, next_number, payments_for
from bunco_desk.domain.fundraiser.namesakes import details_by_name
from bunco_desk.domain.fundraiser.raffle import basket_lines
from bunco_desk.domain.model.event import Lot
from bunco_desk.domain.model.ledger import METHODS
from bunco_desk.domain.model.night import MAX_COUNT, Night
from bunco_desk.services.club import members
from bunco_desk.services.fundraiser import auction, ticket_money
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.cells import Cell, Cells, Column, words
from bunco_desk.ui.kit.controls import Button, MenuItem, check_box, label, literal
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import MoneyField, NumberField, lines_field, text_field
from bunco_desk.ui.kit.layout import column, row
from bunco_desk.ui.kit.name_field import NameField
from bunco_desk.ui.kit.notices import empty_state
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.money.wording import surprise, to_pay_words
from bunco_desk.ui.night.event.baskets import BasketRows, basket_form
from bunco_desk.ui.night.event.paying import Paying
from bunco_desk.ui.night.event.supporter_forms import giver_field
from bunco_desk.ui.night.event.telling_apart import ask_after
from bunco_desk.ui.night.step import Step
from bunco_desk.ui.places import PrintPlace

_ROWS_THAT_CLAIM_ROOM = 8  # so that a long list leaves the other some
_COLUMNS = (
    Column("No.", 56),
    words("Lot", 170, 2),
    words("Given by", 130, spared=1),
    Column("Worth", 90, spared=2),
    words("Winner", 150),
    Column("Bid", 90),
    words("Paid", 130, 0),
)


def lot_form(parent: QWidget, desk: Desk, night: Night, old: Lot | None = None) -> None:
    """Open the form that changes the lot `old`, or adds a lot if none is given."""
    lot = old or Lot(0, next_number(night), "")
    currency = desk.details.currency
    form = Form(parent, f"Lot {lot.number}" if old else "Add a lot", width=680)
    title = text_field("Title", lot.title)
    donor = giver_field("Given by", night, lot.donor)
    value = MoneyField("Worth", currency, lot.value or None)
    opening = MoneyField("Opening bid", currency, lot.opening or None)
    step = MoneyField("Least raise", currency, lot.step or None)
    about = lines_field("Description", lot.about, "For its bid sheet", 64)
    number = NumberField("Number", 1, MAX_COUNT, lot.number)
    form.add_named(title, donor, value, opening, step, about, number)

    def keep() -> None:
        new = Lot(
            key=lot.key,
            number=number.number(),
            title=title.text(),
            about=about.toPlainText(),
            donor=donor.text(),
            value=value.cents(),
            opening=opening.cents(),
            step=step.cents(),
        )
        desk.attempt(auction.keep_lot, night.id, new)

    form.run("Done", keep, title)


def winner_form(parent: QWidget, desk: Desk, night: Night, line: LotLine) -> None:
    """Open the form for a lot's winner and bid. An odd bid is questioned."""
    lot = line.lot
    form = Form(parent, f"Who won lot {lot.number}, {lot.title}?", width=680)
    names = [person.name for person in desk.people.values()]
    won_by = desk.name(line.winner) if line.winner else ""
    winner = NameField("Winner", names, won_by, True, details=details_by_name(night, desk.people))
    bid = MoneyField("Winning bid", desk.details.currency, line.price or None)
    paying = Paying("", "Nothing more now" if line.settled_by else "Not paid yet")
    uses_credit = check_box("")
    form.add_named(winner, bid, paying)
    form.add("", uses_credit)

    def offer_credit() -> None:
        """Offer a new winner's credit. A lot that is left unpaid takes it in any case."""
        who = members.recognise(desk.club, winner.known) if winner.known else None
        credit = ticket_money.credit_of(desk.club, who) if who and who != line.winner else 0
        is_paid_now = bool(paying.values()[0])
        offer = f"Use the winner's {desk.money(credit)} credit"
        uses_credit.setText(literal(offer if is_paid_now else f"{offer}, as an unpaid lot does"))
        uses_credit.setAccessibleName(offer)
        if not (is_paid_now and credit and uses_credit.isEnabled()):
            uses_credit.setChecked(bool(credit) and not is_paid_now)
        uses_credit.setEnabled(is_paid_now)
        form.show_field(uses_credit, bool(credit))

    for changed in (winner.changed, winner.field.textChanged, paying.method.currentIndexChanged):
        changed.connect(lambda *_: offer_credit())
    offer_credit()
    ask_after(form, desk, night.id, winner)

    def sell() -> None:
        who = winner.reading()
        price = bid.cents()
        method, reference = paying.values()
        name = members.namesake(desk.club, who.name) if who.is_namesake else who.name
        is_new_bid = line.winner and price != line.price
        verb = f"{'Change the bid to' if is_new_bid else 'Sell it for'} {desk.money(price)}"
        with desk.doubting(doubt_about(price), verb=verb, usual_verb=verb):
            desk.attempt(
                auction.sell_lot,
                night.id,
                lot.key,
                name,
                price,
                method or None,
                reference,
                uses_credit.isChecked(),
            )

    def doubt_about(price: Cents) -> str:
        if price == line.price:
            return ""
        if price < lot.opening:
            return f"{desk.money(price)} is below the opening bid of {desk.money(lot.opening)}."
        return surprise(desk, price)

    form.run("Done", sell, winner)


def pay_form(parent: QWidget, desk: Desk, night: Night, line: LotLine, hers: list[LotLine]) -> None:
    """Open the form that takes payment for a lot. `hers` is all that its winner has to pay for."""
    title = f"{desk.name(line.winner or 0)} pays for lot {line.lot.number}"
    form = Form(parent, title, to_pay_words(desk, line.left, line.from_credit))
    paying = Paying()
    total = sum(unpaid.left for unpaid in hers)
    pays_all = check_box(f"All {len(hers)} of this winner's lots: {desk.money(total)}")
    form.add_named(paying)
    if len(hers) > 1:
        form.add("", pays_all)

    def pay() -> None:
        paid_for = hers if pays_all.isChecked() else [line]
        keys = [paid.lot.key for paid in paid_for]
        desk.attempt(auction.pay_lots, night.id, keys, *paying.values())

    form.run("Record it", pay, paying)


def _how_paid(line: LotLine) -> str:
    """Say how a lot was paid for, wherever that was recorded."""
    if line.cover and line.cover.unpaid:
        return "Covered"
    if line.cover:
        return METHODS[line.cover.method] if line.cover.method else "Let off"
    if line.method:
        ways = [METHODS[entry.method] for entry in line.settled_by if entry.item]
        credit = ["credit"] if line.from_credit else []
        return ", ".join(dict.fromkeys([*ways, METHODS[line.method], *credit]))
    is_forgiven = all(entry.kind == "forgiven" for entry in line.settled_by)
    return "Let off" if is_forgiven else "From credit"


class AuctionStep(Step):
    """This step lists a fundraiser's lots, each with a menu to sell it and take payment."""

    def __init__(self, desk: Desk, night: Night) -> None:
        super().__init__(desk, night)
        self.summary = label(kind="strong", wrap=True)
        self._add = Button("Add a lot", lambda: lot_form(self, desk, self.night), "primary", "plus")
        add_basket = Button(
            "Add a basket", lambda: basket_form(self, desk, self.night), "primary", "plus"
        )
        self._sheets = self._print_button("Bid sheets", "bid-sheets")
        self._labels = self._print_button("Jar labels", "basket-labels")
        self._rows = Rows("Lots", sortable=True)
        self._rows.opens_menu(self._menu)
        self._baskets = BasketRows(desk)
        text = "A lot goes to the highest bid. A basket or a door prize is drawn in the raffle."
        self._empty = empty_state("star", "No lots or baskets yet", text)
        top = row((self.summary, 1), self._sheets, self._labels, self._add, add_basket)
        self._body = column(top, self._rows, self._baskets, (self._empty, 1))
        self.setLayout(self._body)

    def _print_button(self, text: str, sheet: str) -> Button:
        show = partial(self.desk.go, "Print", PrintPlace(self.night.id, sheet))
        return Button(text, show, icon_name="printer")

    def take_focus(self) -> None:
        self._add.setFocus()

    def refresh(self) -> None:
        lines = auction.lots_of(self.desk.club, self.night)
        money = self.desk.money
        self._lines = {line.lot.key: line for line in lines}
        prices = [line.price for line in lines if line.winner]
        text = f"{len(prices)} of {count(len(lines), 'lot')} sold, for {money(sum(prices))}"
        if unpaid := sum(line.to_pay for line in lines):
            text += f" · {money(unpaid)} still to pay"
        if credit := sum(line.from_credit for line in lines):
            text += f" · {money(credit)} from credit"
        baskets = basket_lines(self.night)
        self.summary.setText(text if lines else count(len(baskets), "basket") if baskets else "")
        self._baskets.show_lines(self.night, baskets)
        self._labels.setVisible(bool(baskets))
        self._sheets.setVisible(bool(lines) or not baskets)
        for rows, number in ((self._rows, len(lines)), (self._baskets, len(baskets))):
            self._body.setStretchFactor(rows, 1 + min(number, _ROWS_THAT_CLAIM_ROOM))
        self._rows.fill(_COLUMNS, list(self._lines), self._cells)
        self._rows.setVisible(bool(lines))
        self._empty.setVisible(not (lines or baskets))

    def _cells(self, key: int) -> Cells:
        line = self._lines[key]
        money = self.desk.money
        paid = Cell(f"✓ {_how_paid(line)}" if line.winner else "", 0, "good")
        return (
            Cell(str(line.lot.number), -line.lot.number),
            line.lot.title,
            Cell(line.lot.donor, colour="quiet"),
            Cell(money(line.lot.value) if line.lot.value else "", line.lot.value),
            self.desk.name(line.winner) if line.winner else "",
            Cell(money(line.price) if line.winner else "", line.price),
            Cell(f"Owes {money(line.left)}", -line.left, "warn", bold=True) if line.left else paid,
        )

    def _menu(self, key: int) -> list[MenuItem]:
        line = self._lines[key]
        desk = self.desk
        night = self.night
        items: list[MenuItem] = []
        if line.left:
            unpaid = [
                other
                for other in self._lines.values()
                if other.left and other.winner == line.winner
            ]
            items.append(("Mark as paid…", partial(pay_form, self, desk, night, line, unpaid)))
        about_winner = "Change the winner or the bid…" if line.winner else "Enter the winner…"
        items += [
            (about_winner, partial(winner_form, self, desk, night, line)),
            ("Change the lot…", partial(lot_form, self, desk, night, line.lot)),
            None,
        ]
        if payments_for(night, key):
            unpay = partial(desk.do, auction.unpay_lot, night.id, key)
            items.append(("Mark it as not paid", unpay))
        if line.winner:
            unsell = partial(desk.do, auction.sell_lot, night.id, key, None, 0)
            items.append(("Mark it as not sold", unsell))
        else:
            items.append(("Delete the lot", partial(desk.do, auction.remove_lot, night.id, key)))
        return items
