"""What a night raises, its prize budget, and its tickets."""

from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from bunco_desk.domain.errors import Refusal
from bunco_desk.domain.ledger import INCOME, Entry, total
from bunco_desk.domain.money import Cents, checked_amount
from bunco_desk.domain.night import Night, Player
from bunco_desk.domain.people import Person, PersonId
from bunco_desk.domain.pot import STANDARD_PRIZES, Pot

TICKET = "Ticket"  # the purpose of a pay-in that has its own price


@dataclass(frozen=True, slots=True)
class Progress:
    prizes: Cents  # as awarded, or until the night is finished as planned
    raised: Cents
    handed: Cents

    @property
    def due(self) -> Cents:
        return self.raised - self.handed


def progress(night: Night) -> Progress:
    own = night.ledger
    carried = total(own, "carry_in") - total(own, "carry_out")  # a reopened night has them
    planned = sum(night.pot.divide(night.pot_size)) + carried
    prizes = total(own, "award") if night.finished else planned
    raised = total(own, "pay_in", *INCOME) + carried - prizes - night.expenses
    return Progress(prizes, raised, total(own, "to_cause"))


def with_budget(pot: Pot, budget: Cents) -> Pot:
    """Fixed prizes that add up to `budget`, in their present proportions. 0 makes them gifts."""
    if checked_amount(budget) == pot.fixed_total and not any(prize.share for prize in pot.prizes):
        return pot
    standard = {prize.basis: prize.share for prize in STANDARD_PRIZES}
    weights = [prize.share or Decimal(prize.amount or 0) for prize in pot.prizes]
    if not any(weights):
        weights = [standard.get(prize.basis) or Decimal(0) for prize in pot.prizes]
    shares = tuple(
        replace(p, share=w, amount=None) for p, w in zip(pot.prizes, weights, strict=True)
    )
    amounts = Pot(unit=1 if budget % pot.unit else pot.unit, prizes=shares).divide(budget)
    prizes = (
        replace(
            prize,
            share=None,
            amount=amount or None,
            gift=None if amount else prize.gift or "A gift",
        )
        for prize, amount in zip(pot.prizes, amounts, strict=True)
    )
    return replace(pot, prizes=tuple(prizes))


def with_ticket(
    night: Night, holder: Person, key: str, price: Cents, paid: Cents, method: str, today: date
) -> Night:
    """She is on the night's list, to be checked in. `key` says which ticket of a list it was."""
    player = night.find_player(holder.id) or Player(
        holder.id, absent=True, couple_with=holder.couple_with
    )
    if player.ticket:
        raise Refusal(f"{holder.name} already has a ticket.")
    more = checked_amount(paid) - night.payments.get(holder.id, 0)
    if holder.id in night.pay_ins:
        night = night.without_entries(lambda e: e.kind == "pay_in" and e.person == holder.id)
    entries = [Entry("pay_in", night.date, checked_amount(price), holder.id, TICKET)]
    entries += [Entry("payment", min(today, night.date), more, holder.id, TICKET, method)] * (
        more > 0
    )
    return night.with_player(replace(player, ticket=key)).with_entries(*entries)


def topped_up(
    night: Night, person: PersonId, paid: Cents | None, method: str, today: date, settled: Cents = 0
) -> Night:
    """A newer list says that she has paid this much, or in full. It never takes a payment back.

    `settled` is what her payments anywhere have paid of the ticket.
    """
    price = night.pay_ins.get(person, 0)
    more = min(price, price if paid is None else paid) - max(settled, night.payments.get(person, 0))
    return (
        night.with_entries(Entry("payment", today, more, person, TICKET, method))
        if more > 0
        else night
    )


def refunded(night: Night, person: PersonId, method: str, today: date) -> Night:
    """Her pay-in leaves the takings. What she paid goes back, and credit stays her credit."""
    night.player(person)
    paid = night.payments.get(person, 0)
    ledger = (
        replace(e, amount=0) if (e.kind, e.person) == ("pay_in", person) else e
        for e in night.ledger
    )
    back = [Entry("refund", today, paid, person, "Pay-in refunded", method)] * (paid > 0)
    return replace(night, ledger=(*ledger, *back))
