"""The draw's card shows one basket, and takes its winner and then that winner's claim."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLabel, QLayout, QWidget

from bunco_desk.domain.basics.names import clean_text
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.fundraiser.raffle import (
    BasketLine,
    basket_name,
    drawn_before,
    is_ticket_number,
)
from bunco_desk.domain.model.event import Claim, Draw
from bunco_desk.services.fundraiser import raffle
from bunco_desk.services.night import nights
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.asking import run_action
from bunco_desk.ui.kit.controls import Button, label
from bunco_desk.ui.kit.layout import STRETCH, Flow, card, column, row, tightening
from bunco_desk.ui.kit.name_field import NameField
from bunco_desk.ui.night.event.baskets import who_was_drawn

_LONGEST_HUGE = 24  # letters of a winner's name that fit one line of the largest type


class _WinnerField(NameField):
    """This field takes a name or a ticket's number. A number suggests nobody."""

    @property
    def is_number(self) -> bool:
        return is_ticket_number(self.field.text(), self._known)

    def _offer_readings(self) -> None:
        super()._offer_readings()
        if self.is_number:
            self._which.hide()


def _centred(text: str, kind: str) -> QLabel:
    words = label(text, kind, wrap=True)
    words.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return words


class DrawCard(QWidget):
    """A card is made for one state of one basket. `go_on` turns to the next one to be drawn.

    `names` has each guest's name, with what tells the guest from a namesake, if anything.
    """

    typed = Signal()  # a winner is being typed

    def __init__(
        self,
        desk: Desk,
        night_id: int,
        line: BasketLine,
        names: Mapping[str, str],
        in_the_hat: int,
        go_on: Callable[[], None],
    ) -> None:
        super().__init__()
        self._desk, self._names, self._go_on = desk, names, go_on
        basket = line.basket
        self._place = night_id, basket.key
        self._holder: NameField | None = None
        self.at_random: Button | None = None
        worth = f"Worth {desk.money(basket.value)}" if basket.value else ""
        facts = " · ".join(filter(None, (basket.donor and f"Given by {basket.donor}", worth)))
        passed = listed((who_was_drawn(desk, draw) for draw in reversed(line.passed)), most=3)
        content = column(
            _centred(basket_name(basket), "title"),
            _centred(facts, "quiet") if facts else None,
            STRETCH,
            self._with_winner(line.winner) if line.winner else self._undrawn(in_the_hat),
            STRETCH,
            _centred(f"Passed over: {passed}", "quiet") if passed else None,
            gap=6,
            margin=(16, 16),
        )
        self.setLayout(column(card(tightening(content))))

    def _undrawn(self, in_the_hat: int) -> QLayout:
        typed = _WinnerField("Winning number or name", self._names, details=self._names)
        enter = partial(self._enter, typed)
        typed.field.returnPressed.connect(lambda: run_action(self, enter))
        typed.field.textEdited.connect(self.typed)
        draw = partial(self._desk.do, raffle.draw_winner, *self._place)
        self.at_random = Button("Draw among those here", draw, icon_name="shuffle")
        self.setFocusProxy(typed)
        return column(
            label("Winning number or name"),
            row((typed, 1), Button("Show the winner", enter, "primary")),
            Flow(self.at_random, label(f"{in_the_hat} can be drawn", "quiet")),
        )

    def _enter(self, typed: _WinnerField) -> None:
        if typed.is_number:
            desk, ticket = self._desk, clean_text(typed.field.text())
            earlier = drawn_before(nights.night_of(desk.club, self._place[0]), ticket)
            doubt = earlier and f"Ticket {ticket} was drawn already, for {basket_name(earlier)}."
            with desk.doubting(doubt or "", verb="It wins this one"):
                desk.attempt(raffle.enter_winner, *self._place, ticket=ticket)
        else:
            self._desk.do(raffle.enter_winner, *self._place, typed.text())

    def _with_winner(self, winner: Draw) -> QLayout:
        text = who_was_drawn(self._desk, winner)
        detail = self._names.get(self._desk.name(winner.person)) if winner.person else ""
        shown = column(
            _centred(text, "huge" if len(text) <= _LONGEST_HUGE else "title"),
            _centred(detail, "quiet") if detail else None,
            gap=0,
        )
        if winner.claim == "claimed":
            go_on = Button("Next basket", self._go_on, "primary")
            self.setFocusProxy(go_on)
            unclaim = Button("Not claimed after all", partial(self._mark, "waiting"))
            return column(
                shown, _centred("✓ Claimed", "good"), row(STRETCH, go_on, unclaim, STRETCH)
            )
        claimed = Button("Claimed", self._claim, "primary", "check")
        self.setFocusProxy(claimed)
        asking = None
        if not (winner.person or winner.name):
            self._holder = NameField("Who has it?", self._names, details=self._names)
            self._holder.field.setPlaceholderText("Optional")
            self._holder.field.returnPressed.connect(claimed.click)
            self.setFocusProxy(self._holder)
            asking = row(label("Who has it?"), (self._holder, 1))
        take_back = partial(self._desk.do, raffle.take_back_winner, *self._place)
        buttons = Flow(
            claimed,
            Button("Draw again", partial(self._mark, "passed"), icon_name="shuffle"),
            Button("Keep it for later", self._keep),
            Button("Take it back", take_back, "link"),
        )
        return column(shown, asking, buttons, gap=14)

    def _mark(self, claim: Claim) -> None:
        self._desk.do(raffle.mark_winner, *self._place, claim)

    def _claim(self) -> None:
        self._mark_and_go_on("claimed")

    def _keep(self) -> None:
        self._mark_and_go_on("waiting")

    def _mark_and_go_on(self, claim: Claim) -> None:
        name = self._holder.text() if self._holder else ""
        go_on = self._go_on
        self._desk.do_then(lambda _: go_on(), raffle.mark_winner, *self._place, claim, name)
