"""These lines lead from what a fundraiser's report says is due to what its ledger adds up to."""

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.reporting.reports import NightFigures
from bunco_desk.domain.reporting.treasurer import Line


def tie_out(figures: NightFigures, in_ledger: Cents) -> list[Line]:
    """Return the amount that is due, each reason why the ledger differs, and the ledger's total."""
    reasons = {
        "Less what is unpaid": -figures.unpaid,
        "Less what was forgiven, which the club makes up": -figures.forgiven,
        "Less what was paid from credit that the club owed": -figures.from_other_credit,
        "Plus what is still to repay to volunteers": figures.to_volunteers,
        "Plus purchases that paid their buyers' other debts to the club": figures.set_off,
        "Plus what was overpaid, and is owed back": sum(n for _, n in figures.overpaid),
        "Plus prizes that are not handed over": figures.prizes_waiting,
        "Plus prizes that are not yet won": figures.result - figures.raised,
    }
    rest = in_ledger - figures.still_due - sum(reasons.values())
    reasons["Anything else, such as a loan, or credit that was kept, donated or used"] = rest
    return [
        Line("Still due to the cause, in the report", figures.still_due, "total"),
        *(Line(label, amount) for label, amount in reasons.items() if amount),
        Line("Change in all accounts, in Totals", in_ledger, "total"),
    ]
