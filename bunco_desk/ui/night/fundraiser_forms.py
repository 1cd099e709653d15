"""These forms set a fundraiser's cause, and sell, name and refund its tickets."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.fundraiser.tickets import index_of
from bunco_desk.domain.model.ledger import METHODS
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.walk_ups import door_price
from bunco_desk.services.club import members
from bunco_desk.services.fundraiser import fundraisers
from bunco_desk.services.night import calling_off
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import label
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice, MoneyField, text_field
from bunco_desk.ui.kit.layout import STRETCH, column, panel, row
from bunco_desk.ui.kit.name_field import NameField
from bunco_desk.ui.money.wording import goes_back_words, usual_refund_method
from bunco_desk.ui.night.event.telling_apart import ask_after


class CauseFields:
    """These fields take a fundraiser's cause, its goal and its prize budget."""

    def __init__(self, desk: Desk, night: Night | None) -> None:
        currency = desk.details.currency
        self._cause = text_field("Cause", night.cause if night else "", "Who is it for?")
        goal = night.goal if night else 0
        budget = night.pot.fixed_total if night else 0
        self._goal = MoneyField("Goal", currency, goal or None)
        self._budget = MoneyField("Prize budget", currency, budget or None)
        amounts = row(label("Goal"), self._goal, STRETCH, label("Prize budget"), self._budget)
        note = label(
            "With no budget the prizes are gifts, and all the rest goes to the cause.",
            "quiet",
            True,
        )
        self.widget = panel(column(row(label("Cause"), self._cause), amounts, note))

    @property
    def first_field(self) -> QWidget:
        return self._cause

    def values(self) -> tuple[str, int, int | None]:
        """Return the cause, the goal and the budget, which is `None` unless it was typed in."""
        budget = self._budget.cents() if self._budget.isModified() else None
        return self._cause.text(), self._goal.cents(), budget


def change_cause(parent: QWidget, desk: Desk, night: Night) -> None:
    form = Form(parent, "The cause")
    fields = CauseFields(desk, night)
    form.add("", fields.widget)
    form.run("Done", lambda: desk.attempt(fundraisers.set_cause, night.id, *fields.values()))


def change_door_price(parent: QWidget, desk: Desk, night: Night) -> None:
    intro = "Each walk-up gets a ticket at this price. Those who have come keep theirs."
    form = Form(parent, "The price at the door", intro)
    price = MoneyField("Walk-ups pay", desk.details.currency, door_price(night))
    form.add_named(price)
    price.selectAll()
    form.run(
        "Done", lambda: desk.attempt(fundraisers.set_door_price, night.id, price.cents()), price
    )


def sell_tickets(
    parent: QWidget, desk: Desk, night: Night, name: str = "", method: str = "cash"
) -> None:
    from bunco_desk.ui.night.event.ticket_forms import SaleForm

    SaleForm(parent, desk, night, name, method)


def name_guest(
    parent: QWidget,
    desk: Desk,
    night: Night,
    guest: PersonId,
    paid_by: str | None = None,
    then: Callable[[PersonId], object] | None = None,
) -> None:
    """Ask an unnamed guest's name and check her in. `then` is told who that turned out to be."""
    from bunco_desk.ui.night.event.ticket_forms import known_names

    intro = "Leave it empty to check the guest in without a name."
    form = Form(parent, f"Who is {desk.name(guest)}?", intro, 680)
    names_on_the_list = set(desk.names(player.person for player in night.players).values())
    name = NameField("Name", known_names(desk), "", True, names_on_the_list)
    form.add_named(name)

    def check_in() -> None:
        guest_name = name.text() or desk.name(guest)
        if name.text() and name.reading().is_namesake:
            guest_name = members.namesake(desk.club, guest_name)
        desk.attempt(fundraisers.name_guest, night.id, guest, guest_name, paid_by)
        if then:
            then(members.recognise(desk.club, guest_name) or guest)

    ask_after(form, desk, night.id, name)
    form.run("Check in", check_in, name)


def refund(parent: QWidget, desk: Desk, night: Night, person: PersonId) -> None:
    """Open the form that refunds the person's ticket or, without a ticket, her pay-in."""
    if (index := index_of(night, person)) is not None:
        from bunco_desk.ui.night.event.ticket_money_forms import refund_form

        refund_form(parent, desk, night, index)
        return
    paid = calling_off.paid_for(desk.club, night).get(person, [])
    intro = "No money is held for it. The pay-in leaves the night's takings."
    if paid:
        intro = f"{goes_back_words(desk, paid)}, and leaves the night's takings."
    form = Form(parent, f"Refund {desk.name(person)}", intro)
    method = Choice("How", METHODS.items(), usual_refund_method(paid))
    if paid:
        form.add("How", method)
    form.run(
        "Refund",
        lambda: desk.attempt(fundraisers.refund, night.id, person, method.value()),
    )
