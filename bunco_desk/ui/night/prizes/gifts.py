"""Where the pot buys the gifts, a card beside the envelopes hands it to whoever buys them."""

from datetime import date
from functools import partial

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.awarding.gifts import gift_entries, gift_money_left
from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.model.ledger import METHODS
from bunco_desk.domain.model.night import Night
from bunco_desk.services.club.kitty import kitty_name
from bunco_desk.services.night import gifts
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import Button, Handler
from bunco_desk.ui.kit.date_field import DateField
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice, MoneyField, person_choice
from bunco_desk.ui.money.explanation import set_off_words
from bunco_desk.ui.night.prizes.envelopes import money_card


def gift_cards(page: QWidget, desk: Desk, night: Night, show_books: Handler) -> list[QWidget]:
    """Return the cards for the money that buys the gifts. A night of cash prizes has none."""
    cards = []
    to_repay = gifts.to_repay(desk.club, night)
    for person, amount in to_repay.items():
        repay = partial(_GiftForm, page, desk, night, person, amount, is_repayment=True)
        button = Button("Pay it back…", repay)
        name, worth = desk.name(person), desk.money(amount)
        what = "Bought the gifts"
        if others := gifts.bought_elsewhere(desk.club, night, person):
            what += f", with {desk.money(others)} for other gifts"
        cards.append(money_card(name, worth, what, button, kind="asking"))
    spent = gift_entries(night)
    for entry in spent:
        if entry.kind == "expense" or entry.person not in to_repay:
            name = desk.name(entry.person) if entry.person else entry.party or "The gifts"
            button = Button("See it in the books", show_books, "link")
            cards.append(money_card(name, desk.money(entry.amount), "✓ Paid for gifts", button))
    if not spent and (amount := gift_money_left(night)):
        buyer = "Whoever buys the gifts" if desk.details.drop_in else "The host"
        name = desk.name(night.host) if night.host else buyer
        button = Button("Hand it over…", partial(_GiftForm, page, desk, night, night.host, amount))
        worth = desk.money(amount)
        cards.append(money_card(name, worth, "The pot, for the gifts", button, kind="asking"))
    return cards


class _GiftForm(Form):
    """This form records the money that goes to whoever buys the gifts, or has bought them."""

    def __init__(
        self,
        parent: QWidget,
        desk: Desk,
        night: Night,
        person: PersonId | None,
        amount: Cents,
        is_repayment: bool = False,
    ) -> None:
        kitty = kitty_name(desk.club)
        intro = f"The whole pot, or just what the gifts cost. The rest stays in {kitty}."
        if is_repayment and person:
            intro = set_off_words(desk, person)
        super().__init__(parent, "Money for the gifts", intro)
        self._desk = desk
        self._night = night
        self._who = person_choice("Paid to", desk.active(person), person, "Choose…")
        self._who.setEnabled(not is_repayment)
        self._amount = MoneyField("Amount", desk.details.currency, amount)
        self._method = Choice("Paid by", METHODS.items(), "cash")
        today = date.today()
        self._day = DateField("Date", today if is_repayment else min(today, night.date))
        self.add_named(self._who, self._amount, self._method, self._day)
        verb = "Pay it back" if is_repayment else "Hand it over"
        self.run(verb, self._save, self._amount if person else self._who)
        self._amount.selectAll()

    def _save(self) -> None:
        desk = self._desk
        person = self._who.value()
        if person is None:
            raise Refusal("Choose who buys the gifts.")
        doubt = ""
        owed = gifts.bought_elsewhere(desk.club, self._night, person)
        if owed and person not in gifts.to_repay(desk.club, self._night):
            doubt = (
                f"The club already owes {desk.name(person)} {desk.money(owed)} for gifts. If those "
                "are the same gifts, pay that back under Money instead."
            )
        details = self._amount.cents(), self._day.day(), self._method.value()
        with desk.doubting(doubt):
            desk.attempt(gifts.pay_for_gifts, self._night.id, person, *details)
