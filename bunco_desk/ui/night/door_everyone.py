"""Two buttons tick a whole room at once, and say beforehand whom they would add."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.door import play_has_begun
from bunco_desk.services.night import door
from bunco_desk.ui.kit.controls import Button, MenuItem
from bunco_desk.ui.kit.layout import row
from bunco_desk.ui.night.step import Step

_EVERYONE = "Everyone's here and paid"
_THOSE_HERE = "Those here have paid"


class EveryoneButtons(QWidget):
    """These buttons take tonight's pay-in by the door's `method`, and call `then` afterwards."""

    def __init__(self, step: Step, method: Callable[[], str], then: Callable[[], object]) -> None:
        super().__init__()
        self._step = step
        self._method = method
        self._then = then
        self._those_here = Button(_THOSE_HERE, self._tick_those_here)
        self._everyone = Button(_EVERYONE, self._tick_everyone, icon_name="check")
        self.setLayout(row(self._those_here, self._everyone))

    def refresh(self) -> None:
        everyone, offers_those_here = self._offered()
        self._those_here.setVisible(offers_those_here)
        self._everyone.setVisible(bool(everyone))
        if everyone and everyone != self._everyone.text().strip():
            self._everyone.set_label(everyone)
            self._everyone.setAccessibleName(_EVERYONE)
            self._everyone.setAccessibleDescription(everyone.removeprefix(_EVERYONE).strip(" ()"))

    def menu_items(self) -> list[MenuItem]:
        """Return the same choices for a menu."""
        everyone, offers_those_here = self._offered()
        items: list[MenuItem] = [(everyone, self._tick_everyone)] if everyone else []
        if offers_those_here:
            items.append((_THOSE_HERE, self._tick_those_here))
        return items

    def _offered(self) -> tuple[str, bool]:
        """Return the words for ticking everyone, if any, and whether to offer only those here."""
        night = self._step.night
        if door.is_drop_in(self._step.desk.club, night):
            return "", bool(night.pot.pay_in) or any(night.pay_ins.values())
        if play_has_begun(night):
            return "", True
        if night.here and (to_add := door.still_to_come(night, self._step.desk.people)):
            return f"{_EVERYONE} (adds {len(to_add)})", True
        return _EVERYONE, False

    def _tick_everyone(self) -> None:
        desk, night = self._step.desk, self._step.night
        desk.do_then(
            lambda _: self._then(), door.everyone_here_and_paid, night.id, method=self._method()
        )

    def _tick_those_here(self) -> None:
        desk, night = self._step.desk, self._step.night
        balances = door.accounts(desk.club, night)
        if any(balances.of(player.person).unpaid for player in night.here):
            desk.do_then(lambda _: self._then(), door.those_here_paid, night.id, self._method())
        else:
            desk.say("Nobody who is here has anything left to pay for tonight.", "info")
