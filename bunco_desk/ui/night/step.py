"""Every step of a night, such as Door, Play or Prizes, is built on what is here."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import count
from bunco_desk.domain.model.house_rules import describe_movement
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.pot import Pot
from bunco_desk.domain.model.rules import Rules
from bunco_desk.ui.desk import Desk, Page

if TYPE_CHECKING:
    from bunco_desk.ui.room.bar import RoomBar


class Step(QWidget):
    """A step is made for one night, and is shown that night again after every change."""

    wants_step = Signal(str)
    retitled = Signal()

    def __init__(self, desk: Desk, night: Night) -> None:
        super().__init__()
        self.desk = desk
        self.night = night

    @property
    def host(self) -> "StepHost":
        """Give the page that this step is on."""
        widget = self.parentWidget()
        while widget is not None and not isinstance(widget, StepHost):
            widget = widget.parentWidget()
        assert widget is not None
        return widget

    @property
    def titles(self) -> tuple[str, ...]:
        """Give wordings, the longest first, to stand in place of the date in a short window."""
        return ()

    def show_night(self, night: Night) -> None:
        self.night = night
        self.refresh()

    def refresh(self) -> None:
        raise NotImplementedError

    def take_focus(self) -> None:
        self.setFocus()

    def turn_to(self, person: PersonId) -> None:
        """Show this person, if the step shows one at a time."""


class StepHost(Page):
    """A host is the page that the steps are on, as far as the night's menu needs to know it."""

    night: Night

    @property
    def bar(self) -> "RoomBar":
        raise NotImplementedError

    def show_step(self, name: str) -> None:
        raise NotImplementedError


def terms_line(desk: Desk, rules: Rules, pot: Pot, at_the_door: Cents | None = None) -> str:
    """Sum up the rules and the pay-in, as in `4 sets · $5 · winners up, losers down`.

    A fundraiser's tickets have their own prices, so it gives what is paid `at_the_door` instead.
    """
    price = pot.pay_in if at_the_door is None else at_the_door
    pay_in = desk.money(price) if price else "free"
    if at_the_door is not None:
        pay_in += " at the door"
    return f"{count(rules.sets, 'set')} · {pay_in} · {describe_movement(rules)}"
