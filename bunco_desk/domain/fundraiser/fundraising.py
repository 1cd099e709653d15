"""These rules say what a night raises, set its prize budget, and withdraw its tickets."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from bunco_desk.domain.basics.money import Cents, checked_amount
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.bookkeeping.calling_off import paid_for
from bunco_desk.domain.bookkeeping.refunding import first_of, refunds_of
from bunco_desk.domain.bookkeeping.settling import Part, settle_all
from bunco_desk.domain.door import checked_out, has_results
from bunco_desk.domain.fundraiser.tickets import in_step, withdrawn
from bunco_desk.domain.model.event import Status
from bunco_desk.domain.model.ledger import INCOME, total
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.pot import STANDARD_PRIZES, Pot


@dataclass(frozen=True, slots=True)
class Progress:
    """Progress shows what a night has raised after prizes, and how much is handed over."""

    prizes: Cents  # as awarded, or until the night is finished as planned
    raised: Cents
    handed: Cents

    @property
    def due(self) -> Cents:
        return self.raised - self.handed


def progress(night: Night) -> Progress:
    """Return what the night has raised: charges and income, less prizes and expenses.

    Unpaid tickets count. Until the night is finished, the prizes count as planned.
    """
    own = night.ledger
    carried = total(own, "carry_in") - total(own, "carry_out")  # a reopened night has them
    planned = sum(night.pot.divide(night.pot_size)) + carried
    prizes = total(own, "award") if night.finished else planned
    raised = total(own, "pay_in", *INCOME) + carried - prizes - night.expenses
    return Progress(prizes, raised, total(own, "to_cause"))


def with_budget(pot: Pot, budget: Cents) -> Pot:
    """Fix the prizes to add up to `budget`, in their present proportions. 0 makes them gifts."""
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
    prizes = []
    for prize, amount in zip(pot.prizes, amounts, strict=True):
        if amount:
            prizes.append(replace(prize, share=None, amount=amount, gift=None))
        else:
            prizes.append(replace(prize, share=None, amount=None, gift=prize.gift or "A gift"))
    return replace(pot, prizes=tuple(prizes))


def refunded(
    night: Night,
    person: PersonId,
    method: str,
    today: date,
    amount: Cents | None = None,
    paid: Sequence[Part] | None = None,
) -> Night:
    """Refund a player, whose pay-in leaves the takings and whose ticket admits nobody.

    What was `paid` goes back to whoever paid it: by default, what was handed over at this night.
    An `amount` goes back instead, if one is given. Credit stays credit.
    """
    if paid is None:
        paid = paid_for(night, settle_all(night.ledger)).get(person, [])
    if amount is not None:
        paid = first_of(paid, amount, person)
    night = without_admission(night, person, "refunded")
    return night.with_entries(*refunds_of(paid, today, "Pay-in refunded", method))


def without_admission(night: Night, person: PersonId, status: Status) -> Night:
    """Withdraw a ticket. A holder who is checked in is checked out, unless they have played."""
    player = night.player(person)
    night = in_step(night)
    if person in night.event.held and not player.absent and not has_results(night, person):
        night = checked_out(night, Person(person, ""), keeps_door_ticket=True)
    return withdrawn(night, person, status)
