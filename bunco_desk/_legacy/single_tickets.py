"""These functions book one ticket at a time. The app sells through `tickets.with_sales`."""

from datetime import date

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.fundraiser.tickets import Sale, in_step, payment_for, with_sales
from bunco_desk.domain.model.event import TicketRecord
from bunco_desk.domain.model.night import Night


def with_ticket(
    night: Night, holder: Person, key: str, price: Cents, paid: Cents, method: str, today: date
) -> Night:
    """Put a ticket holder on the night's list. `key` says which ticket of a list it was."""
    ticket = TicketRecord(holder.id, holder.id, price, listed=key)
    return with_sales(in_step(night), [Sale(holder, ticket, paid, method)], today)


def topped_up(
    night: Night, person: PersonId, paid: Cents | None, method: str, today: date, settled: Cents = 0
) -> Night:
    """Bring what a holder has paid up to `paid`, or to the full price. No payment is taken back.

    `settled` is what the holder's payments anywhere have paid of the ticket.
    """
    price = night.pay_ins.get(person, 0)
    wanted = price if paid is None else min(price, paid)
    more = wanted - max(settled, night.payments.get(person, 0))
    return night.with_entries(payment_for(person, more, today, method)) if more > 0 else night
