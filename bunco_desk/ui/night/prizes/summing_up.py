"""These lines account for a night's pot, and for a cash box that is short."""

from bunco_desk.domain.awarding.gifts import gift_money_left, spent_on_gifts
from bunco_desk.domain.awarding.prizes import Outcome, pot_sums
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.fundraiser.fundraising import progress
from bunco_desk.domain.model.night import Night
from bunco_desk.services.club.kitty import kitty_name
from bunco_desk.services.night import door
from bunco_desk.ui.desk import Desk


def sums_words(desk: Desk, night: Night, results: list[Outcome], kept_back: Cents = 0) -> str:
    """Account for the pot, as in `$50 in envelopes + $10 to decide = $60 pot`."""
    money = desk.money
    sums = pot_sums(night, results)

    def added(amounts: dict[str, int], always: str) -> str:
        shown = {what: amount for what, amount in amounts.items() if amount > 0} or {always: 0}
        return " + ".join(f"{money(amount)} {what}" for what, amount in shown.items())

    uses = {
        "in envelopes": sums.money.paid_out - kept_back,
        "kept back": kept_back,
        "to decide": sums.undecided,
        "carried over": sums.money.carried_out,
    }
    if night.kind == "fundraiser":
        raised = f"{money(progress(night).raised)} raised for the cause"
        return f"{added(uses, 'in envelopes')} · {raised}" if any(uses.values()) else raised
    for_gifts = spent_on_gifts(night) or gift_money_left(night)
    left = sums.left - for_gifts
    kitty = kitty_name(desk.club)
    uses |= {"for the gifts": for_gifts, f"left for {kitty}": left}
    sources = {"pot": sums.money.pot, "carried in": sums.money.carried_in, f"from {kitty}": -left}
    if not any(uses.values()):
        return ""
    return f"{added(uses, 'in envelopes')} = {added(sources, 'pot')}"


def shortage_words(desk: Desk, night: Night) -> str:
    """Name those who have not paid, as the likely cause of a short box, or else a way around it."""
    balances = door.accounts(desk.club, night)
    names = [desk.name(person) for person in night.pay_ins if balances.of(person).unpaid]
    if names:
        return f"Not paid yet: {listed(names, most=3)}."
    return "An envelope's ··· can pay it another way."
