"""A fundraiser's cause, and selling, naming and refunding its tickets."""

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.ledger import METHODS
from bunco_desk.domain.movements import last_payment
from bunco_desk.domain.night import Night
from bunco_desk.domain.people import PersonId
from bunco_desk.services import fundraisers
from bunco_desk.services.fundraisers import Ticket
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import check_box, label
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice, MoneyField, NumberField, text_field
from bunco_desk.ui.kit.layout import STRETCH, column, panel, row
from bunco_desk.ui.money.overdraft import Overdraft

_MOST_TICKETS = 100


class CauseFields:
    def __init__(self, desk: Desk, night: Night | None) -> None:
        sign = desk.details.currency
        self._cause = text_field("Cause", night.cause if night else "", "Who is it for?")
        self._goal = MoneyField("Goal", sign, night.goal or None if night else None)
        self._budget = MoneyField(
            "Prize budget", sign, night.pot.fixed_total or None if night else None
        )
        amounts = row(label("Goal"), self._goal, STRETCH, label("Prize budget"), self._budget)
        note = label(
            "With no budget the prizes are gifts, and all the rest goes to the cause.",
            "quiet",
            True,
        )
        self.widget = panel(column(row(label("Cause"), self._cause), amounts, note))

    def values(self) -> tuple[str, int, int | None]:
        """The budget is `None` unless she has typed in it."""
        budget = self._budget.cents() if self._budget.isModified() else None
        return self._cause.text(), self._goal.cents(), budget


def change_cause(parent: QWidget, desk: Desk, night: Night) -> None:
    form, fields = Form(parent, "The cause"), CauseFields(desk, night)
    form.add("", fields.widget)
    form.run("Done", lambda: desk.attempt(fundraisers.set_cause, night.id, *fields.values()))


def sell_tickets(
    parent: QWidget, desk: Desk, night: Night, name: str = "", method: str = "cash"
) -> None:
    form = Form(
        parent,
        "Sell tickets",
        "She is checked in when she arrives. Her guests are named at the door.",
    )
    holder, number = text_field("Name", name), NumberField("Tickets", 1, _MOST_TICKETS, 1)
    price = MoneyField("Price of each", desk.details.currency, night.pot.pay_in)
    how = Choice("How", METHODS.items(), method)
    paid = check_box("She has paid", checked=True)
    for field in (holder, number, price, how):
        form.add(field.accessibleName(), field)
    form.add("", paid)

    def sell() -> None:
        ticket = Ticket(price.cents(), None if paid.isChecked() else 0, how.value())
        desk.attempt(fundraisers.sell_tickets, night.id, holder.text(), number.number(), ticket)

    form.run("Sell", sell, holder)


def name_guest(
    parent: QWidget, desk: Desk, night: Night, guest: PersonId, paid_by: str | None = None
) -> None:
    form = Form(
        parent, f"Who is {desk.name(guest)}?", "Leave it empty to check her in without a name."
    )
    name = text_field("Her name")
    form.add("Her name", name)
    form.run(
        "Check her in",
        lambda: desk.attempt(
            fundraisers.name_guest,
            night.id,
            guest,
            name.text().strip() or desk.name(guest),
            paid_by,
        ),
        name,
    )


def refund(parent: QWidget, desk: Desk, night: Night, person: PersonId) -> None:
    amount = desk.money(night.payments.get(person, 0))
    form = Form(
        parent,
        f"Refund {desk.name(person)}",
        f"{amount} goes back to her, and leaves the night's takings.",
    )
    last = last_payment(night, person)
    method = Choice("How", METHODS.items(), last.method if last else "cash")
    form.add("How", method)
    overdraft = Overdraft(form, desk)
    form.run(
        "Refund her",
        lambda: overdraft.attempt(fundraisers.refund, night.id, person, method.value()),
    )
