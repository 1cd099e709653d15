"""Each winner's envelope is a card, and a line says what cash they all take."""

from contextlib import AbstractContextManager
from datetime import date
from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from bunco_desk.domain.awarding.prizes import Outcome
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.bookkeeping.cash import bills_for
from bunco_desk.domain.model.ledger import METHODS, Entry
from bunco_desk.domain.model.night import Night
from bunco_desk.services.bookkeeping import books
from bunco_desk.services.night import envelopes, prizes
from bunco_desk.services.night.envelopes import CashPlan, Payout, Tick
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import Button, MenuItem, check_box, label, menu_button, tip
from bunco_desk.ui.kit.layout import STRETCH, Item, card, column, row
from bunco_desk.ui.night.prizes import forms

_NO_BREAK = "\N{NO-BREAK SPACE}"
_LONGEST_UNBROKEN = 21  # a prize of up to so many characters stays on one line


def envelope_cards(
    page: QWidget, desk: Desk, night: Night, results: list[Outcome], plan: CashPlan
) -> list[QWidget]:
    """Return a card for any prize money that is owed back, and then one for each envelope."""
    cards = [_owed_back_card(page, desk, who, amount) for who, amount in plan.owed_back.items()]
    for payout in plan.payouts:
        person = payout.envelope.person
        is_owed_back = payout.is_booked and not payout.keeps_back and person in plan.owed_back
        can_keep_back = payout.owes and night.find_player(person) and not is_owed_back
        cards.append(
            money_card(
                desk.name(person),
                _amount_words(desk, night, payout),
                _contents_words(desk, night, payout),
                _keep_back_tick(desk, night, payout) if can_keep_back else None,
                row(
                    _handed_tick(desk, night, payout) if payout.envelope.amount else None,
                    STRETCH,
                    _more_button(page, desk, night, payout, results),
                    gap=0,
                ),
            )
        )
    return cards


def money_card(name: str, amount: str, what: str, *controls: Item, kind: str = "card") -> QWidget:
    """Return a card that says who gets how much and for what, above its controls."""
    top = row((label(name, "strong", wrap=True), 1), label(amount, "figure"), gap=6)
    words = label(what, "quiet", wrap=True)
    frame = card(column(top, words, STRETCH, *controls, gap=0, margin=(10, 5)), kind)
    frame.setAccessibleName(", ".join(filter(None, (name, amount))))
    return frame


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
    """Name the bills, as in `The $25.66 in cash takes 2 × $10, 1 × $5 and $0.66 in coins.`

    They are for what is still to hand out or, once Finish has booked it all, for every envelope.
    """
    needed = plan.bills if plan.to_hand_out else bills_for(plan.in_cash)
    bills = [f"{number} × {desk.money(note)}" for note, number in needed.notes]
    if needed.coins:
        bills.append(f"{desk.money(needed.coins)} in coins")
    if not bills:
        return ""
    cash = desk.money(plan.to_hand_out or sum(plan.in_cash))
    return f"The {cash} in cash takes {listed(bill.replace(' ', _NO_BREAK) for bill in bills)}."


def _amount_words(desk: Desk, night: Night, payout: Payout) -> str:
    envelope = payout.envelope
    if night.finished and 0 < envelope.held_back < payout.takes_home:
        return f"{desk.money(envelope.held_back)} more"
    return desk.money(payout.takes_home) if envelope.amount else ""


def _contents_words(desk: Desk, night: Night, payout: Payout) -> str:
    """Name an envelope's prizes, each with its amount unless that is the amount on the card."""
    won = payout.envelope.prizes
    player = night.find_player(payout.envelope.person)
    parts = ["Left early"] if player and player.leaves is not None else []
    if payout.method != "cash":
        parts.append(f"By {METHODS[payout.method]}")
    for prize, amount in won:
        words = f"{prize.name}: {prize.gift}" if prize.gift else prize.name
        if amount and (len(won) > 1 or payout.keeps_back):
            words += f" {desk.money(amount)}"
        is_kept_whole = len(won) > 1 and len(words) <= _LONGEST_UNBROKEN
        parts.append(words.replace(" ", _NO_BREAK) if is_kept_whole else words)
    return f"{_NO_BREAK}· ".join(parts)


def _for_person(tick: QCheckBox, desk: Desk, job: str, person: PersonId) -> QCheckBox:
    """Tell a tick from its like on other cards, for the keyboard and for a screen reader."""
    tick.setObjectName(f"{job} {person}")
    tick.setAccessibleDescription(desk.name(person))
    return tick


def _asking_if_one_way(
    desk: Desk, night: Night, person: PersonId, tick: Tick, is_on: bool
) -> AbstractContextManager[None]:
    """Ask before a tick is taken off, if putting it back would not restore the books."""
    is_one_way = not is_on and not envelopes.can_be_put_back(desk.club, night, person, tick)
    doubt = (
        f"{desk.name(person)}'s prizes or debts have changed since this was handed over, so "
        "ticking it again would not put the books back. Take the tick off only if it was wrong."
    )
    return desk.doubting(doubt if is_one_way else "", verb="Take the tick off")


def _handed_tick(desk: Desk, night: Night, payout: Payout) -> QCheckBox:
    person = payout.envelope.person

    def save(has_it: bool) -> None:
        with _asking_if_one_way(desk, night, person, prizes.with_handed_over, has_it):
            desk.do(prizes.set_handed_over, night.id, person, has_it)

    tick = check_box("Handed over", not payout.envelope.held_back, save)
    tick.setToolTip(tip(f"Without the tick, it stays due to {desk.name(person)}."))
    return _for_person(tick, desk, "Handed over", person)


def _keep_back_tick(desk: Desk, night: Night, payout: Payout) -> QCheckBox:
    person = payout.envelope.person
    owes = desk.money(payout.owes)

    def save(keeps: bool) -> None:
        with _asking_if_one_way(desk, night, person, envelopes.with_keep_back, keeps):
            desk.do(envelopes.keep_back, night.id, person, keeps)

    tick = check_box(f"Keep back {owes} owed", payout.keeps_back, save)
    tick.setToolTip(tip(f"{desk.name(person)} owes {owes}. Tick to keep it out of the envelope."))
    return _for_person(tick, desk, "Keep back", person)


def _more_button(
    page: QWidget, desk: Desk, night: Night, payout: Payout, results: list[Outcome]
) -> Button:
    person = payout.envelope.person
    won = [index for index, outcome in enumerate(results) if person in dict(outcome.award)]
    pay_by = partial(forms.pay_by, page, desk, night, person)
    items: list[MenuItem] = [
        ("Pay it another way…", pay_by if payout.envelope.amount else None),
        ("Paid differently…", partial(forms.paid_differently, page, desk, night, won, person)),
    ]
    return menu_button(f"More for {desk.name(person)}", lambda: items, "square")


def _owed_back_card(page: QWidget, desk: Desk, person: PersonId, amount: Cents) -> QWidget:
    name = desk.name(person)
    button = Button("It was given back…", partial(_take_back, page, desk, person, amount))
    button.setObjectName(f"Given back {person}")
    button.setAccessibleDescription(name)
    owes = f"{name} owes {desk.money(amount)} back"
    return money_card(owes, "", "The prize was corrected.", button, kind="warn")


def _take_back(page: QWidget, desk: Desk, person: PersonId, amount: Cents) -> None:
    from bunco_desk.ui.money.forms import open_entry

    unpaid = books.unpaid_charges(desk.club, person)
    prize = next((entry.id for entry in unpaid if entry.kind == "prize_paid"), None)
    open_entry(page, desk, Entry("on_account", date.today(), amount, person, charge=prize))
