"""A tile's menu leads with what this club has used. The rest waits under one last item."""

from functools import partial

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.model.ledger import METHODS
from bunco_desk.domain.model.night import Night
from bunco_desk.services.night import door
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import MenuItem
from bunco_desk.ui.night.player_forms import payment_menu, player_menu
from bunco_desk.ui.places import NIGHT, NightPlace

_USUAL = {"cash", "credit", "stand-in", "late", "early"}
_PAYING_ALL = {*METHODS, "change"}
_RARE = {*_PAYING_ALL, "pin", "pay-in", "refund"}


def go_to_checkout(desk: Desk, night: Night, person: PersonId) -> None:
    desk.go(NIGHT, NightPlace(night.id, "Checkout", person=person))


def tile_menu(
    parent: QWidget, desk: Desk, night: Night, person: PersonId, method: str
) -> list[MenuItem]:
    """Return one person's menu. `method` is how the door is taking payments."""
    account = door.accounts(desk.club, night).of(person)
    leading = _USUAL | door.used_at_the_door(desk.club)
    if account.due(night):
        leading.discard(method)  # the tile's own button does that
    waiting = _RARE - leading
    if door.is_drop_in(desk.club, night):  # nobody stands in, and some cannot move
        leading.add("pin")
        waiting = waiting - {"pin"} | {"stand-in"}
    tonight_only: list[MenuItem] = []
    if account.unpaid and account.beyond_pay_in(night):
        pay = partial(desk.do, door.pay_for_tonight, night.id, person, method)
        what = "the ticket" if account.bill else "tonight"
        tonight_only.append((f"Paid {desk.money(account.unpaid)}, for {what} only", pay))
    if account.is_for_checkout(night):  # which takes a check's number, or part of the bill
        tonight_only.insert(0, ("Go to Checkout", partial(go_to_checkout, desk, night, person)))
        leading, waiting = leading | _PAYING_ALL, waiting | _PAYING_ALL
    more = [
        *payment_menu(desk, night, person, leading),
        *player_menu(parent, desk, night, person, method, leading),
    ]
    return [
        *tonight_only,
        *payment_menu(desk, night, person, waiting),
        *player_menu(parent, desk, night, person, method, waiting),
        None,
        ("Other ways to pay, and more", more if any(more) else None),
    ]
