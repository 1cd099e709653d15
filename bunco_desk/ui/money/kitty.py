"""This module says what the kitty has to spend, and has the forms that name it and share it."""

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import capitalised, count, listed
from bunco_desk.domain.bookkeeping.kitty import Kitty
from bunco_desk.domain.model.ledger import METHODS
from bunco_desk.services.bookkeeping.kitty import kitty_of, share_out
from bunco_desk.services.club.kitty import kitty_name, name_kitty, own_kitty_name
from bunco_desk.services.season import planning
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import check_box
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice, MoneyField, text_field
from bunco_desk.ui.kit.layout import STRETCH, Flow, row


def to_spend_words(desk: Desk, kitty: Kitty) -> str:
    """Say what the kitty has to spend, and who still owes it anything."""

    def debtor(person: PersonId) -> str:
        has_left = desk.people[person].archived
        return f"{desk.name(person)} (who has left)" if has_left else desk.name(person)

    amount = desk.money(kitty.to_spend) if kitty.to_spend else "nothing"
    text = f"{capitalised(kitty_name(desk.club))} has {amount} to spend."
    if kitty.owed:
        debtors = listed((debtor(p) for p in desk.people if p in kitty.owed_by), most=3)
        text += f" It is still owed {desk.money(kitty.owed)}, by {debtors}."
    return text


def name_form(parent: QWidget, desk: Desk) -> None:
    intro = "The kitty is the club's own money. Name it for what you are saving it for."
    form = Form(parent, "Name the kitty", intro)
    name = text_field("Name", own_kitty_name(desk.club), "Like Christmas party")
    form.add_named(name)
    form.run("Done", lambda: desk.attempt(name_kitty, name.text()), name)
    name.selectAll()


def share_form(parent: QWidget, desk: Desk) -> None:
    """Open the form that hands equal shares to the members who are ticked."""
    kitty = kitty_of(desk.club)
    form = Form(parent, f"Share out {kitty_name(desk.club)}", to_spend_words(desk, kitty), 680)

    def ticked() -> list[PersonId]:
        return [person for person, tick in ticks.items() if tick.isChecked()]

    def suggest_share(_: object = None) -> None:
        if not each.isModified():
            each.set_cents(kitty.equal_share(len(ticked())))

    def save() -> None:
        people, amount = ticked(), each.cents()
        desk.attempt(share_out, people, amount, method.value())
        desk.say(f"{count(len(people), 'share')} of {desk.money(amount)} went into the ledger.")

    ticks = {p: check_box(desk.name(p), True, suggest_share) for p in planning.regulars(desk.club)}
    each = MoneyField("Each", desk.details.currency)
    method = Choice("How", METHODS.items())
    form.add("Each", row(each, method, STRETCH))
    form.add("", Flow(*ticks.values(), gap=14))
    suggest_share()
    form.run("Share it out", save, each)
    each.selectAll()
