"""These forms take the money for tickets, and say who gets it back when one is withdrawn."""

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.model.ledger import METHODS
from bunco_desk.domain.model.night import Night
from bunco_desk.services.fundraiser import ticket_money, tickets
from bunco_desk.services.fundraiser.tickets import TicketLine
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import check_box, label
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice, person_choice
from bunco_desk.ui.money.wording import (
    by_payer,
    credit_words,
    goes_back_words,
    to_pay_words,
    usual_refund_method,
)
from bunco_desk.ui.night.event.paying import Paying


def pay_form(
    parent: QWidget, desk: Desk, night: Night, line: TicketLine, party: list[TicketLine]
) -> None:
    """Open the form that takes one payment for a ticket, or for all of its buyer's `party`."""
    intro = to_pay_words(desk, line.to_pay, line.from_credit)
    if line.owed_by:
        intro += f" {desk.name(line.owed_by)} owes that, since the payment bounced."
    form = Form(parent, f"{line.holder}'s ticket is paid", intro)
    paying = Paying(desk.door_methods.get(night.id, "cash"))
    total = sum(unpaid.to_pay for unpaid in party)

    def likely_payer(pays_for_all: bool) -> PersonId:
        buyer = line.ticket.buyer if pays_for_all else None
        return line.owed_by or buyer or line.ticket.holder

    payer = person_choice("Who paid?", desk.people.values(), likely_payer(False), "Choose…")
    pays_all = check_box(f"All {len(party)} of {line.buyer}'s tickets: {desk.money(total)}")
    pays_all.toggled.connect(lambda is_on: payer.select(likely_payer(is_on)))
    form.add_named(paying)
    if len(party) > 1:
        form.add("", pays_all)
    form.add_named(payer)

    def pay() -> None:
        if payer.value() is None:
            raise Refusal("Choose who paid.")
        indexes = [paid.index for paid in (party if pays_all.isChecked() else [line])]
        desk.attempt(ticket_money.pay_tickets, night.id, indexes, *paying.values(), payer.value())

    form.run("Record it", pay, paying)


def refund_form(parent: QWidget, desk: Desk, night: Night, index: int) -> None:
    """Open the form that refunds a ticket to whoever paid for it."""
    holder = desk.name(night.event.tickets[index].holder)
    paid = ticket_money.money_to_return(desk.club, night, index)
    back = goes_back_words(desk, paid) or "No money is held for it"
    form = Form(parent, f"Refund {holder}'s ticket", f"{back}. The ticket then admits nobody.")
    method = Choice("How", METHODS.items(), usual_refund_method(paid))
    if paid:
        form.add_named(method)
    payers = list(by_payer(desk, paid))
    form.run(
        "Refund" if payers in ([], [holder]) else f"Refund {listed(payers)}",
        lambda: desk.attempt(ticket_money.refund_ticket, night.id, index, method.value()),
    )


def void_form(parent: QWidget, desk: Desk, night: Night, line: TicketLine) -> None:
    """Open the form that voids a ticket, and says or asks what becomes of any payment for it."""
    intro = "For a ticket entered by mistake. It stays on the list, struck out, and admits nobody."
    form = Form(parent, f"Void {line.holder}'s ticket", intro)
    paid = ticket_money.money_to_return(desk.club, night, line.index)
    payers = list(by_payer(desk, paid))
    whose = listed(f"{name}'s" for name in payers)
    answers = [(None, "Choose…"), (True, "Was never paid"), (False, f"Stays as {whose} credit")]
    amount = desk.money(sum(part.amount for part in paid))
    fate: Choice[bool | None] = Choice(f"The {amount}", answers)
    # Voiding can strike out only what was entered on this night, and has not gone to the bank.
    may_be_a_slip = bool(paid) and all(
        (part.entry.kind, part.entry.night, part.entry.deposit) == ("payment", night.id, None)
        for part in paid
    )
    if may_be_a_slip:
        form.add_named(fate)
    elif paid:
        text = f"{credit_words(desk, paid)}. To give it back, refund the ticket instead."
        form.add("", label(text, "strong", wrap=True))

    def void() -> None:
        if may_be_a_slip and fate.value() is None:
            raise Refusal("Say what becomes of the payment. To give it back, refund the ticket.")
        desk.attempt(tickets.void_ticket, night.id, line.index, bool(fate.value()))

    form.run("Void it", void, fate if may_be_a_slip else None)
