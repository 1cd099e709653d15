"""These forms take a float for making change out of the bank, and put it back."""

from collections.abc import Callable
from datetime import date
from functools import partial

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.services.bookkeeping import money
from bunco_desk.services.reporting import counting
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import MenuItem
from bunco_desk.ui.kit.date_field import DateField
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import MoneyField


def float_items(parent: QWidget, desk: Desk) -> list[MenuItem]:
    """Offer to take a float, and to put back one that is in the cash box."""
    items: list[MenuItem] = [("Take a float from the bank…", partial(_take_float, parent, desk))]
    if amount := counting.float_in_box(desk.club):
        back = partial(put_float_back, parent, desk, amount)
        items.append((f"Put the {desk.money(amount)} float back in the bank…", back))
    return items


def _take_float(parent: QWidget, desk: Desk) -> None:
    intro = "It moves to the cash box, for making change. It is no part of what is raised."
    _ask(Form(parent, "Take a float from the bank", intro), desk, counting.float_from_bank, None)


def put_float_back(parent: QWidget, desk: Desk, amount: Cents) -> None:
    intro = "If it goes in with the takings, as one sum, use Make a deposit instead."
    _ask(
        Form(parent, "Put the float back in the bank", intro), desk, counting.float_to_bank, amount
    )


def _ask(
    form: Form, desk: Desk, transfer: Callable[[Cents, date], Entry], usual: Cents | None
) -> None:
    amount = MoneyField("Amount", desk.details.currency, usual)
    day = DateField("Date", date.today())
    form.add_named(amount, day)

    def move() -> None:
        desk.attempt(money.record, transfer(amount.cents(), day.day()))
        desk.say(f"The {desk.money(amount.cents())} float is moved.")

    form.run("Move it", move, amount)
