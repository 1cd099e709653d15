"""The envelopes are listed with a line for each winner, and the cash that they take."""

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
    """Return a card of the envelopes and of any prize money owed back, or `None` if empty."""
    plan = plan or envelopes.cash_plan(desk.club, nights.night_of(desk.club, night.id))
    lines = [_owed_back_line(page, desk, who, amount) for who, amount in plan.owed_back.items()]
    for payout in plan.payouts:
        lines.append(_envelope_line(page, desk, night, payout, results))
        person = payout.envelope.person
        is_owed_back = payout.is_booked and not payout.keeps_back and person in plan.owed_back
        if payout.owes and night.find_player(person) and not is_owed_back:
            lines.append(_keep_back_line(desk, night, payout))
    return card(column(*lines, gap=0, margin=(14, 5))) if lines else None


def cash_words(desk: Desk, plan: CashPlan) -> list[str]:
    """Compare the cash to hand out with the cash at hand, at more and then less length."""
    if not plan.to_hand_out:
        return [""]
    needed = desk.money(plan.to_hand_out)
    at_hand = desk.money(plan.at_hand)
    short = f": {desk.money(plan.short)} short" if plan.short else ""
    return [
        f"{needed} cash to hand out, {at_hand} in the box{short}",
        f"{needed} of {at_hand}{short}",
    ]


def bills_words(desk: Desk, plan: CashPlan) -> str:
    """Name the bills, as in `The $25.66 in cash takes 2 × $10, 1 × $5 and $0.66 in coins.`"""
    bills = [f"{number} × {desk.money(note)}" for note, number in plan.bills.notes]
    if plan.bills.coins:
        bills.append(f"{desk.money(plan.bills.coins)} in coins")
    if not bills:
        return ""
    text = f"The {desk.money(plan.to_hand_out)} in cash takes {listed(bills)}."
    if plan.short:
        text += " Paid differently can send one by Venmo or check."
    return text


def _owed_back_line(page: QWidget, desk: Desk, person: PersonId, amount: Cents) -> QLayout:
    take = partial(_take_back, page, desk, person, amount)
    text = f"{desk.name(person)} owes {desk.money(amount)} back"
    return row((Line(text, "warn"), 1), Button("She gave it back…", take, "link"))


def _take_back(page: QWidget, desk: Desk, person: PersonId, amount: Cents) -> None:
    from bunco_desk.ui.money.forms import open_entry

    unpaid = books.unpaid_charges(desk.club, person)
    prize = next((entry.id for entry in unpaid if entry.kind == "prize_paid"), None)
    open_entry(page, desk, Entry("on_account", date.today(), amount, person, charge=prize))


def _keep_back_line(desk: Desk, night: Night, payout: Payout) -> QLayout:
    person = payout.envelope.person
    whole = desk.money(payout.envelope.amount)
    keep = check_box(
        f"Keep back {desk.money(payout.owes)} that she owes",
        payout.keeps_back,
        lambda keeps: desk.do(envelopes.keep_back, night.id, person, keeps),
    )
    keep.setObjectName(f"Keep back {person}")
    keep.setAccessibleDescription(desk.name(person))
    return row(keep, label(f"out of her {whole}", "quiet"), STRETCH, gap=4, margin=(20, 0))


def _envelope_line(
    page: QWidget, desk: Desk, night: Night, payout: Payout, results: list[Outcome]
) -> QLayout:
    envelope = payout.envelope
    person = payout.envelope.person
    prizes_won = [index for index, outcome in enumerate(results) if person in dict(outcome.award)]
    what = ", ".join(
        f"{prize.name} ({prize.gift})" if prize.gift else prize.name for prize, _ in envelope.prizes
    )
    if payout.method != "cash":
        what = f"{METHODS[payout.method]} · {what}"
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
        "Paid differently",
        partial(forms.paid_differently, page, desk, night, prizes_won, person),
        "link",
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
    name = Line(desk.name(person), "strong")
    prize_names = Line(what, "quiet")
    prize_names.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    prize_names.setMinimumWidth(1)  # or the layout drops its gap, and the ticks are out of line
    return row(name, (prize_names, 1), handed, differently, sized(amount, least=(80, 0)), gap=8)
