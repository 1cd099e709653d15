"""The envelopes: a line for each winner."""

from datetime import date
from functools import partial

from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from bunco_desk.domain.awarding.prizes import Outcome
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.model.ledger import METHODS, Entry
from bunco_desk.domain.model.night import Night
from bunco_desk.services.bookkeeping import books
from bunco_desk.services.night import envelopes, nights, prizes
from bunco_desk.services.night.envelopes import CashPlan, Payout
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import Button, Line, check_box, label, tip
from bunco_desk.ui.kit.layout import STRETCH, card, column, row, sized
from bunco_desk.ui.kit.paint import RIGHT
from bunco_desk.ui.night.prizes import forms


def envelope_lines(
    page: QWidget, desk: Desk, night: Night, results: list[Outcome], plan: CashPlan | None = None
) -> QWidget | None:
    plan = plan or envelopes.cash_plan(desk.club, nights.night_of(desk.club, night.id))
    lines = [_owed_back(page, desk, who, amount) for who, amount in plan.owed_back.items()]
    for payout in plan.payouts:
        lines.append(_line(page, desk, night, payout, results))
        person = payout.envelope.person
        is_gone = payout.is_booked and not payout.keeps_back and person in plan.owed_back
        if payout.owes and night.find_player(person) and not is_gone:
            lines.append(_keep_back(desk, night, payout))
    return card(column(*lines, gap=0, margin=(14, 5))) if lines else None


def cash_words(desk: Desk, plan: CashPlan) -> list[str]:
    """The cash to hand out against the cash at hand, at more and then less length."""
    if not plan.to_hand_out:
        return [""]
    needed, at_hand = desk.money(plan.to_hand_out), desk.money(plan.at_hand)
    short = f": {desk.money(plan.short)} short" * bool(plan.short)
    return [
        f"{needed} cash to hand out, {at_hand} in the box{short}",
        f"{needed} of {at_hand}{short}",
    ]


def bills_words(desk: Desk, plan: CashPlan) -> str:
    """`The $25.66 in cash takes 2 × $10, 1 × $5 and $0.66 in coins.`"""
    bills = [f"{number} × {desk.money(note)}" for note, number in plan.bills.notes]
    bills += [f"{desk.money(plan.bills.coins)} in coins"] * bool(plan.bills.coins)
    advice = " Paid differently can send one by Venmo or check." * bool(plan.short)
    return (
        f"The {desk.money(plan.to_hand_out)} in cash takes {listed(bills)}.{advice}"
        if bills
        else ""
    )


def _owed_back(page: QWidget, desk: Desk, person: PersonId, amount: Cents) -> QLayout:
    take = partial(_take_back, page, desk, person, amount)
    text = f"{desk.name(person)} owes {desk.money(amount)} back"
    return row((Line(text, "warn"), 1), Button("She gave it back…", take, "link"))


def _take_back(page: QWidget, desk: Desk, person: PersonId, amount: Cents) -> None:
    from bunco_desk.ui.money.forms import open_entry

    prize = next(
        (e.id for e in books.unpaid_charges(desk.club, person) if e.kind == "prize_paid"), None
    )
    open_entry(page, desk, Entry("on_account", date.today(), amount, person, charge=prize))


def _keep_back(desk: Desk, night: Night, payout: Payout) -> QLayout:
    person, whole = payout.envelope.person, desk.money(payout.envelope.amount)
    keep = check_box(
        f"Keep back {desk.money(payout.owes)} that she owes",
        payout.keeps_back,
        lambda keeps: desk.do(envelopes.keep_back, night.id, person, keeps),
    )
    keep.setObjectName(f"Keep back {person}")
    keep.setAccessibleDescription(desk.name(person))
    return row(keep, label(f"out of her {whole}", "quiet"), STRETCH, gap=4, margin=(20, 0))


def _line(
    page: QWidget, desk: Desk, night: Night, payout: Payout, results: list[Outcome]
) -> QLayout:
    envelope, person = payout.envelope, payout.envelope.person
    hers = [n for n, outcome in enumerate(results) if person in dict(outcome.award)]
    what = ", ".join(p.name + (f" ({p.gift})" if p.gift else "") for p, _ in envelope.prizes)
    what = what if payout.method == "cash" else f"{METHODS[payout.method]} · {what}"
    handed = check_box(
        "Handed over",
        not envelope.held_back,
        lambda has_it: desk.do(prizes.set_handed_over, night.id, person, has_it),
    )
    handed.setEnabled(envelope.amount > 0)
    handed.setToolTip(
        tip("Take the tick off if she does not have it yet. It then stays due to her.")
    )
    differently = Button(
        "Paid differently", partial(forms.paid_differently, page, desk, night, hers, person), "link"
    )
    for control in (handed, differently):
        control.setObjectName(f"{control.accessibleName()} {person}")
        control.setAccessibleDescription(desk.name(person))
    is_topped_up = night.finished and 0 < envelope.held_back < payout.takes_home
    worth = (
        f"{desk.money(envelope.held_back)} more" if is_topped_up else desk.money(payout.takes_home)
    )
    amount = label(worth if envelope.amount else "", "figure")
    amount.setAlignment(RIGHT)
    name, prize_names = Line(desk.name(person), "strong"), Line(what, "quiet")
    prize_names.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    prize_names.setMinimumWidth(1)  # or the layout drops its gap, and the ticks are out of line
    return row(name, (prize_names, 1), handed, differently, sized(amount, least=(80, 0)), gap=8)
