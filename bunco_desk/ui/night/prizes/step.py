"""The Prizes step: the final tally, the prizes, the envelopes, and finishing the night."""

from datetime import date
from functools import partial

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QWidget

from bunco_desk.domain.awarding.finishing import envelopes
from bunco_desk.domain.awarding.payouts import pays_at_once
from bunco_desk.domain.awarding.prizes import PotSums, fixed_shortfall, outcomes, pot_sums
from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.words import count, listed, table_name
from bunco_desk.domain.fundraiser.fundraising import progress
from bunco_desk.domain.game.seating import current_round
from bunco_desk.domain.game.tally import tally
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.table import MARKS
from bunco_desk.domain.scorecards.warnings import (
    miscount_words,
    not_entered,
    skipped_table,
    surprising_buncos,
    totals_wanted,
)
from bunco_desk.exchange.recap import recap
from bunco_desk.services.night import door, prizes
from bunco_desk.services.night.envelopes import CashPlan, cash_plan
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.controls import Button, Line, Tabs, label, set_flag
from bunco_desk.ui.kit.dialog import Form, ask
from bunco_desk.ui.kit.layout import STRETCH, Slot, Snug, card, column, panel, row, scrolled, sized
from bunco_desk.ui.kit.look import follow_look, px
from bunco_desk.ui.kit.notices import notice
from bunco_desk.ui.kit.paint import RIGHT
from bunco_desk.ui.night.prizes.cards import PrizeCard, unwon_fate
from bunco_desk.ui.night.prizes.envelopes import bills_words, cash_words, envelope_lines
from bunco_desk.ui.night.step import Step
from bunco_desk.ui.night.totals_grid import TotalsGrid

_ROOM_FOR_BOTH, _ROOM_FOR_ENVELOPES = 920, 140


class PrizesStep(Step):
    def __init__(self, desk: Desk, night: Night) -> None:
        super().__init__(desk, night)
        self.tally = TotalsGrid(desk, night, tuple(MARKS))
        sized(self.tally, least=(300, 0))
        self._right, self._envelopes, self._doubts = Slot(), Slot(), Slot()
        self._doubt = ""
        # Each scrolls by itself, so that no number of prizes pushes the envelopes out of view.
        self._area = scrolled(panel(column(self._right)), Snug())
        self._heading = label("Envelopes", "heading")
        self._envelope_area = scrolled(panel(column(self._envelopes, STRETCH)))
        self._how_many, self._bills = label(kind="quiet"), Line(kind="quiet")
        self._cash = Line(kind="strong")
        self._cash.setAlignment(RIGHT)
        self._paying = panel(
            column(
                row(self._heading, self._how_many, (self._cash, 1)),
                (self._envelope_area, 1),
                gap=2,
            )
        )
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
        self._picture = Button(
            "Picture", lambda: _share(self, desk, self.night), icon_name="sparkles"
        )
        self._halves = Tabs(["Who won", "Envelopes", "The tally"])
        self._halves.chosen.connect(self._arrange)
        left = column(
            (self.tally, 1), Line("Click any figure to type it from her card.", "quiet"), gap=4
        )
        self._left = panel(left)
        buttons = (self._finish, self._picture, self._recap, self._standings, self._raised)
        foot = card(row((column(self.sums, self._bills, gap=0), 1), *buttons, margin=(14, 6)))
        self._won = panel(column((self._area, 100_000), (self._paying, 300), STRETCH, gap=8))
        halves = row((self._left, 42), (self._won, 58), gap=14)
        self.setLayout(column(self._doubts, row(self._halves, STRETCH), (halves, 1), foot, gap=8))
        self._doubts.hide()
        follow_look(self, PrizesStep._arrange, now=False)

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
        if short := fixed_shortfall(night):
            text = f"The fixed prizes come to {self.desk.money(short)} more than the pot."
            parts.insert(0, notice(text, "warn"))
        self._right.hold(column(*parts, gap=4))
        plan = cash_plan(self.desk.club, self.night)
        lines = envelope_lines(self, self.desk, night, results, plan)
        self._cash.show_longest(*cash_words(self.desk, plan))
        set_flag(self._cash, "kind", "warn" if plan.short else "strong")
        self._bills.setText(
            " ".join(filter(None, (self._unpaid(plan), bills_words(self.desk, plan))))
        )
        self._bills.setVisible(bool(self._bills.text()))
        self._envelopes.hold(lines)
        self._heading.setText("Envelopes" if lines else "No envelopes yet")
        self._how_many.setText(f"{len(plan.payouts)} in all" if lines else "")
        self._show_doubt()
        self.sums.setText(self._sums(pot_sums(night, results)))
        self._finish.setVisible(not night.finished)
        for button in (self._standings, self._raised):
            button.setVisible(night.finished and button is self._onward)
        for button in (self._picture, self._recap):
            button.setVisible(night.finished)
        if len(self._asking) < asked and self._right.isAncestorOf(self.focusWidget() or self):
            self.take_focus()  # on to the next question, or to finishing

    def _unpaid(self, plan: CashPlan) -> str:
        """Who is the likely cause of a box that is short."""
        if not plan.short:
            return ""
        standing = door.accounts(self.desk.club, self.night)
        names = [self.desk.name(p) for p in self.night.pay_ins if standing.of(p).unpaid]
        return f"Not paid yet: {listed(names, most=3)}." * bool(names)

    def _show_doubt(self) -> None:
        doubt = miscount_words(self.night, self.desk.names(self.night.pay_ins))
        if doubt != self._doubt:
            self._doubt = doubt
            look_at_it = Button("Check the results", lambda: self.wants_step.emit("Play"))
            self._doubts.hold(notice(doubt, "warn", look_at_it) if doubt else None)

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
        """One part at a time, when the text is too large for all."""
        narrow, half = self.width() < px(_ROOM_FOR_BOTH), self._halves.current
        self._halves.setVisible(narrow)
        self._left.setVisible(not narrow or half == "The tally")
        self._won.setVisible(not narrow or half != "The tally")
        self._area.setVisible(not narrow or half == "Who won")
        self._paying.setVisible(not narrow or half == "Envelopes")
        self._envelope_area.setMinimumHeight(min(px(_ROOM_FOR_ENVELOPES), self.height() // 3))

    def _show_half(self, half: str) -> None:
        self._halves.select(half)
        self._arrange()

    def _type_totals(self) -> None:
        self._show_half("The tally")
        self.tally.start_typing()

    def _sums(self, sums: PotSums) -> str:
        """`$50 in envelopes + $10 to decide = $60 pot`."""
        money, undecided, left = sums.money, sums.undecided, sums.left
        for_cause = self.night.kind == "fundraiser"
        uses = {
            "to decide": undecided,
            "carried over": money.carried_out,
            "left for the kitty": left * (not for_cause),
        }
        sources = {"carried in": money.carried_in, "from the kitty": -left}

        def added(first: str, parts: dict[str, int]) -> str:
            return " + ".join(
                [first, *(f"{self.desk.money(n)} {k}" for k, n in parts.items() if n > 0)]
            )

        paid, pot = self.desk.money(money.paid_out), self.desk.money(money.pot)
        if for_cause:
            raised = self.desk.money(progress(self.night).raised)
            return f"{added(f'{paid} in envelopes', uses)} · {raised} raised for the cause"
        return f"{added(f'{paid} in envelopes', uses)} = {added(f'{pot} pot', sources)}"

    def _check_and_finish(self) -> None:
        night = self.night
        blank = [MARKS[mark] for mark in totals_wanted(night)]
        if not night.here:
            self.desk.say("Nobody is checked in, so there is nothing to finish.", "warn")
        elif blank:
            form = Form(self, f"No {listed(blank)} totals yet")
            form.add(
                "", label("They are on each player's card. Type them beside her name.", wrap=True)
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
        doubts = [self._doubt] if self._doubt else []
        if night.date > date.today():
            doubts.append(f"Its date, {local.short_date(night.date)}, has not come yet.")
        if missing := not_entered(night):
            whose = listed(map(self.desk.name, missing), most=4)
            doubts.append(f"Results are still missing for {whose}.")
        for person, number in surprising_buncos(night).items():
            doubts.append(f"{self.desk.name(person)} has {number} buncos, which is a lot.")
        if gap := skipped_table(night):
            doubts.append(
                f"{table_name(gap[1])} has no result for {night.rules.round_name(gap[0])}."
            )
        if night.entry == "tables" and current_round(night) < night.rules.round_count:
            played = count(current_round(night), "whole round")
            doubts.append(f"The night ends early, after {played} of {night.rules.round_count}.")
        if unwon := [outcome.prize.name for outcome in results if outcome.unwon]:
            doubts.append(f"Nobody won {listed(unwon)}. Any money for that {unwon_fate(night)}.")
        waiting = [self.desk.name(e.person) for e in envelopes(night, results) if e.held_back]
        if waiting and pays_at_once(night):
            doubts.append(f"Not ticked as handed over, so still due: {listed(waiting, most=4)}.")
        if doubts:
            ask(
                self, "Finish the night?", "\n\n".join(doubts), "Finish the night", self._finish_now
            )
        else:
            self._finish_now()

    def _copy_recap(self) -> None:
        QApplication.clipboard().setText(recap(self.desk.club, self.night, local.long_date))
        self.desk.say("The recap is copied. Paste it into the group chat or an email.")

    def _finish_now(self) -> None:
        try:
            trouble = self.desk.attempt(prizes.finish_and_back_up, self.night.id)
        except Refusal as refusal:
            trouble = str(refusal)
        else:
            self._onward.setFocus()
            winners = dict.fromkeys(who for one in outcomes(self.night) for who, _ in one.award)
            if names := listed(map(self.desk.name, winners), most=6):
                self.desk.say(
                    f"Well played, {names}!",
                    "good",
                    [
                        (
                            "A picture for the group chat",
                            partial(_share, self.window(), self.desk, self.night),
                        )
                    ],
                )
        if trouble:
            self.desk.say(trouble, "warn")


def _share(parent: QWidget, desk: Desk, night: Night) -> None:
    from bunco_desk.ui.night.prizes.sharing import share_picture

    share_picture(parent, desk, night)
