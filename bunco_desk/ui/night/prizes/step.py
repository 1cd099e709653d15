"""The Prizes step: the final tally, the prizes, the envelopes, and finishing the night."""

from functools import partial

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QWidget

from bunco_desk.domain.finishing import Envelope, envelopes
from bunco_desk.domain.night import Night
from bunco_desk.domain.prizes import NightMoney, Outcome, night_money, outcomes
from bunco_desk.domain.seating import current_round
from bunco_desk.domain.table import MARKS
from bunco_desk.domain.tally import tally
from bunco_desk.domain.words import count, listed
from bunco_desk.exchange.recap import recap
from bunco_desk.services import prizes
from bunco_desk.services.safekeeping import back_up
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.controls import Button, Line, Tabs, check_box, label, picture
from bunco_desk.ui.kit.dialog import Form, ask
from bunco_desk.ui.kit.layout import STRETCH, Slot, card, column, panel, row, scrolled
from bunco_desk.ui.kit.look import px
from bunco_desk.ui.kit.notices import notice
from bunco_desk.ui.night.prizes import forms
from bunco_desk.ui.night.prizes.cards import PrizeCard, unwon_fate
from bunco_desk.ui.night.step import Step
from bunco_desk.ui.night.totals_grid import TotalsGrid

_ROOM_FOR_BOTH = 920


class PrizesStep(Step):
    def __init__(self, desk: Desk, night: Night) -> None:
        super().__init__(desk, night)
        self.tally = TotalsGrid(desk, night, tuple(MARKS))
        self.tally.setMinimumWidth(px(300))
        self._right = Slot()
        self._area = scrolled(panel(column(self._right, STRETCH)))
        self._asking: list[Button] = []
        self.sums = label(kind="strong", wrap=True)
        self._finish = Button("Finish the night", self._check_and_finish, "primary", "check")
        self._standings = Button(
            "See the standings", lambda: desk.go("Standings"), "primary", "trophy"
        )
        self._raised = Button(
            "See what was raised", lambda: self.wants_step.emit("Money"), "primary", "heart"
        )
        self._recap = Button("Copy a recap", self._copy_recap, icon_name="copy")
        self._halves = Tabs(["Who won", "The tally"])
        self._halves.chosen.connect(self._arrange)
        left = column(
            (self.tally, 1), Line("Buncos and babies can be typed from the cards.", "quiet"), gap=4
        )
        self._left = panel(left)
        buttons = (self._finish, self._recap, self._standings, self._raised)
        foot = card(row((self.sums, 1), *buttons, margin=(14, 8)))
        self.setLayout(
            column(
                row(self._halves, STRETCH),
                (row((self._left, 45), (self._area, 55), gap=14), 1),
                foot,
                gap=8,
            )
        )

    def refresh(self) -> None:
        night = prizes.as_if_finished(self.desk.club, self.night)
        results, tallies = outcomes(night), tally(night)
        self.tally.show_night(self.night)
        cards = [
            PrizeCard(self, self.desk, self.night, n, outcome) for n, outcome in enumerate(results)
        ]
        parts: list[QWidget] = [prize.build(tallies) for prize in cards]
        asked = len(self._asking)
        self._asking = [
            c.choices[0] for c, outcome in zip(cards, results, strict=True) if outcome.open
        ]
        if night.pot.fixed_total > night.pot_size:
            short = self.desk.money(night.pot.fixed_total - night.pot_size)
            parts.insert(0, notice(f"The fixed prizes come to {short} more than the pot.", "warn"))
        if lines := [self._envelope(envelope, results) for envelope in envelopes(night, results)]:
            parts += [label("Envelopes", "heading"), *lines]
        self._right.hold(column(*parts, gap=6))
        self.sums.setText(self._sums(night_money(night, results), results))
        self._finish.setVisible(not night.finished)
        for button in (self._standings, self._raised):
            button.setVisible(night.finished and button is self._onward)
        self._recap.setVisible(night.finished)
        if len(self._asking) < asked and self._right.isAncestorOf(self.focusWidget() or self):
            self.take_focus()  # on to the next question, or to finishing

    @property
    def _onward(self) -> Button:
        return self._raised if self.night.kind == "fundraiser" else self._standings

    def take_focus(self) -> None:
        first = (
            self._asking[0]
            if self._asking
            else self._onward
            if self.night.finished
            else self._finish
        )
        first.setFocus()
        QTimer.singleShot(0, self, self._show_question)  # once the cards are laid out

    def _show_question(self) -> None:
        """Or Enter would answer a question that she cannot see."""
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        if self._asking:
            self._area.ensureWidgetVisible(self._asking[0].parentWidget() or self._right, 0, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """One half at a time, when the text is too large for both."""
        narrow, half = self.width() < px(_ROOM_FOR_BOTH), self._halves.current
        self._halves.setVisible(narrow)
        self._left.setVisible(not narrow or half == "The tally")
        self._area.setVisible(not narrow or half == "Who won")

    def _show_half(self, half: str) -> None:
        self._halves.select(half)
        self._arrange()

    def _type_totals(self) -> None:
        self._show_half("The tally")
        self.tally.start_typing()

    def _envelope(self, envelope: Envelope, results: list[Outcome]) -> QWidget:
        desk, person = self.desk, envelope.person
        hers = [n for n, outcome in enumerate(results) if person in dict(outcome.award)]
        what = ", ".join(p.name + (f" ({p.gift})" if p.gift else "") for p, _ in envelope.prizes)
        held = check_box(
            "Not handed over yet",
            envelope.held_back > 0,
            lambda waiting: desk.do(prizes.set_handed_over, self.night.id, person, not waiting),
        )
        held.setEnabled(envelope.amount > 0)
        differently = Button(
            "Paid differently",
            partial(forms.paid_differently, self, desk, self.night, hers),
            "link",
        )
        for control in (held, differently):
            control.setObjectName(f"{control.accessibleName()} {person}")
            control.setAccessibleDescription(desk.name(person))
        who = row(Line(desk.name(person), "strong"), (Line(what, "quiet"), 1))
        text = column(who, row(held, differently, STRETCH), gap=0)
        amount = label(desk.money(envelope.amount) if envelope.amount else "", "figure")
        return card(row(picture("mail", size=26), (text, 1), amount, gap=12, margin=(14, 7)))

    def _sums(self, money: NightMoney, results: list[Outcome]) -> str:
        """`$50 in envelopes + $10 to decide = $60 pot`."""
        undecided = sum(outcome.amount for outcome in results if outcome.open)
        left = money.pot + money.carried_in - money.paid_out - undecided - money.carried_out
        whose = "the cause" if self.night.kind == "fundraiser" else "the kitty"
        uses = {
            "to decide": undecided,
            "carried over": money.carried_out,
            f"left for {whose}": left,
        }
        sources = {"carried in": money.carried_in, f"from {whose}": -left}

        def added(first: str, parts: dict[str, int]) -> str:
            return " + ".join(
                [first, *(f"{self.desk.money(n)} {k}" for k, n in parts.items() if n > 0)]
            )

        paid, pot = self.desk.money(money.paid_out), self.desk.money(money.pot)
        return f"{added(f'{paid} in envelopes', uses)} = {added(f'{pot} pot', sources)}"

    def _check_and_finish(self) -> None:
        night, tallies = self.night, tally(self.night)
        blank = [
            MARKS[mark]
            for mark in MARKS
            if mark == "buncos" or night.rules.has_babies
            if not any(t.get(mark) for t in tallies.values())
            if all(player.typed(mark) is None for player in night.players)
        ]
        if not night.here:
            self.desk.say("Nobody is checked in, so there is nothing to finish.", "warn")
        elif blank:
            form = Form(self, f"No {listed(blank)} totals yet")
            form.add(
                "", label("They are on each player's card. Type them in the tally.", wrap=True)
            )
            without = Button("Finish without them", form.reject)
            without.clicked.connect(self._name_unwon)
            form.buttons.insertWidget(1, without)
            form.run("Type the totals", self._type_totals, cancel="")
        else:
            self._name_unwon()

    def _name_unwon(self) -> None:
        night, results = self.night, outcomes(self.night)
        if self._asking:
            names = listed(outcome.prize.name for outcome in results if outcome.open)
            self.desk.say(f"Say who won {names} first.", "warn")
            self._show_half("Who won")
            self.take_focus()
            return
        doubts = []
        if night.entry == "tables" and current_round(night) < night.rules.round_count:
            played = count(current_round(night), "whole round")
            doubts.append(f"The night ends early, after {played} of {night.rules.round_count}.")
        if unwon := [outcome.prize.name for outcome in results if outcome.unwon]:
            doubts.append(f"Nobody won {listed(unwon)}. Any money for that {unwon_fate(night)}.")
        if doubts:
            ask(self, "Finish the night?", " ".join(doubts), "Finish the night", self._finish_now)
        else:
            self._finish_now()

    def _copy_recap(self) -> None:
        QApplication.clipboard().setText(recap(self.desk.club, self.night, local.long_date))
        self.desk.say("The recap is copied. Paste it into the group chat or an email.")

    def _finish_now(self) -> None:
        if self.desk.do(prizes.finish_night, self.night.id):
            self._onward.setFocus()
            if trouble := back_up(self.desk.club, "on finishing a night"):
                self.desk.say(trouble, "warn")
