"""The Prizes step shows the final tally, the prizes and the envelopes, and finishes the night."""

from functools import partial

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QWidget

from bunco_desk.domain.awarding.prizes import Outcome, PotSums, fixed_shortfall, outcomes, pot_sums
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.fundraiser.fundraising import progress
from bunco_desk.domain.game.tally import tally
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.table import MARKS
from bunco_desk.domain.scorecards.warnings import (
    miscount_words,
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
from bunco_desk.ui.night.prizes.cards import PrizeCard
from bunco_desk.ui.night.prizes.doubts import finishing_doubts
from bunco_desk.ui.night.prizes.envelopes import bills_words, cash_words, envelope_lines
from bunco_desk.ui.night.step import Step
from bunco_desk.ui.night.totals_grid import TotalsGrid

_ROOM_FOR_BOTH = 920
_ROOM_FOR_ENVELOPES = 140


class PrizesStep(Step):
    """This step has the tally beside the prizes and envelopes, and asks before it finishes."""

    def __init__(self, desk: Desk, night: Night) -> None:
        super().__init__(desk, night)
        self.tally = TotalsGrid(desk, night, tuple(MARKS))
        sized(self.tally, least=(300, 0))
        self._cards = Slot()
        self._envelopes = Slot()
        self._miscount_notice = Slot()
        self._miscount = ""
        # Each scrolls by itself, so that no number of prizes pushes the envelopes out of view.
        self._cards_area = scrolled(panel(column(self._cards)), Snug())
        self._heading = label("Envelopes", "heading")
        self._envelope_area = scrolled(panel(column(self._envelopes, STRETCH)))
        self._how_many = label(kind="quiet")
        self._bills = Line(kind="quiet")
        self._cash = Line(kind="strong")
        self._cash.setAlignment(RIGHT)
        self._envelopes_panel = panel(
            column(
                row(self._heading, self._how_many, (self._cash, 1)),
                (self._envelope_area, 1),
                gap=2,
            )
        )
        self._questions: list[Button] = []  # the first button of each prize that is undecided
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
        self._part_tabs = Tabs(["Who won", "Envelopes", "The tally"])
        self._part_tabs.chosen.connect(self._arrange)
        left = column(
            (self.tally, 1), Line("Click any figure to type it from her card.", "quiet"), gap=4
        )
        self._tally_panel = panel(left)
        buttons = (self._finish, self._picture, self._recap, self._standings, self._raised)
        foot = card(row((column(self.sums, self._bills, gap=0), 1), *buttons, margin=(14, 6)))
        self._prizes_panel = panel(
            column((self._cards_area, 100_000), (self._envelopes_panel, 300), STRETCH, gap=8)
        )
        halves = row((self._tally_panel, 42), (self._prizes_panel, 58), gap=14)
        self.setLayout(
            column(self._miscount_notice, row(self._part_tabs, STRETCH), (halves, 1), foot, gap=8)
        )
        self._miscount_notice.hide()
        follow_look(self, PrizesStep._arrange, now=False)

    def refresh(self) -> None:
        night = prizes.as_if_finished(self.desk.club, self.night)
        results = outcomes(night)
        questions_before = len(self._questions)
        self.tally.show_night(self.night)
        self._show_cards(night, results)
        self._show_envelopes(night, results)
        self._show_miscount()
        self.sums.setText(self._sums_words(pot_sums(night, results)))
        self._finish.setVisible(not night.finished)
        for button in (self._standings, self._raised):
            button.setVisible(night.finished and button is self._onward_button)
        for button in (self._picture, self._recap):
            button.setVisible(night.finished)
        was_answered = len(self._questions) < questions_before
        if was_answered and self._cards.isAncestorOf(self.focusWidget() or self):
            self.take_focus()  # on to the next question, or to finishing

    def _show_cards(self, night: Night, results: list[Outcome]) -> None:
        tallies = tally(night)
        parts: list[QWidget] = []
        self._questions = []
        for index, outcome in enumerate(results):
            prize_card = PrizeCard(self, self.desk, self.night, index, outcome)
            parts.append(prize_card.build(tallies))
            if outcome.open:
                self._questions.append(prize_card.choices[0])
        if short := fixed_shortfall(night):
            text = f"The fixed prizes come to {self.desk.money(short)} more than the pot."
            parts.insert(0, notice(text, "warn"))
        self._cards.hold(column(*parts, gap=4))

    def _show_envelopes(self, night: Night, results: list[Outcome]) -> None:
        plan = cash_plan(self.desk.club, self.night)
        lines = envelope_lines(self, self.desk, night, results, plan)
        self._cash.show_longest(*cash_words(self.desk, plan))
        set_flag(self._cash, "kind", "warn" if plan.short else "strong")
        sentences = (self._unpaid_words(plan), bills_words(self.desk, plan))
        self._bills.setText(" ".join(filter(None, sentences)))
        self._bills.setVisible(bool(self._bills.text()))
        self._envelopes.hold(lines)
        self._heading.setText("Envelopes" if lines else "No envelopes yet")
        self._how_many.setText(f"{len(plan.payouts)} in all" if lines else "")

    def _unpaid_words(self, plan: CashPlan) -> str:
        """Name those who have not paid, as the likely cause of a cash box that is short."""
        if not plan.short:
            return ""
        balances = door.accounts(self.desk.club, self.night)
        names = [
            self.desk.name(person) for person in self.night.pay_ins if balances.of(person).unpaid
        ]
        return f"Not paid yet: {listed(names, most=3)}." if names else ""

    def _show_miscount(self) -> None:
        doubt = miscount_words(self.night, self.desk.names(self.night.pay_ins))
        if doubt != self._miscount:
            self._miscount = doubt
            look_at_it = Button("Check the results", lambda: self.wants_step.emit("Play"))
            self._miscount_notice.hold(notice(doubt, "warn", look_at_it) if doubt else None)

    @property
    def _onward_button(self) -> Button:
        return self._raised if self.night.kind == "fundraiser" else self._standings

    def take_focus(self) -> None:
        if self._questions:
            self._questions[0].setFocus()
        elif self.night.finished:
            self._onward_button.setFocus()
        else:
            self._finish.setFocus()
        QTimer.singleShot(0, self, self._show_question)  # once the cards are laid out

    def _show_question(self) -> None:
        """Scroll to the first question, or Enter would answer one that cannot be seen."""
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        if self._questions:
            self._cards_area.ensureWidgetVisible(
                self._questions[0].parentWidget() or self._cards, 0, 0
            )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """Show one part at a time, under tabs, when the text is too large for all."""
        is_narrow = self.width() < px(_ROOM_FOR_BOTH)
        part = self._part_tabs.current
        self._part_tabs.setVisible(is_narrow)
        self._tally_panel.setVisible(not is_narrow or part == "The tally")
        self._prizes_panel.setVisible(not is_narrow or part != "The tally")
        self._cards_area.setVisible(not is_narrow or part == "Who won")
        self._envelopes_panel.setVisible(not is_narrow or part == "Envelopes")
        self._envelope_area.setMinimumHeight(min(px(_ROOM_FOR_ENVELOPES), self.height() // 3))

    def _show_part(self, part: str) -> None:
        self._part_tabs.select(part)
        self._arrange()

    def _type_totals(self) -> None:
        self._show_part("The tally")
        self.tally.start_typing()

    def _sums_words(self, sums: PotSums) -> str:
        """Account for the pot, as in `$50 in envelopes + $10 to decide = $60 pot`."""
        money = self.desk.money

        def added(first: str, amounts: dict[str, int]) -> str:
            others = (f"{money(amount)} {what}" for what, amount in amounts.items() if amount > 0)
            return " + ".join([first, *others])

        in_envelopes = f"{money(sums.money.paid_out)} in envelopes"
        uses = {"to decide": sums.undecided, "carried over": sums.money.carried_out}
        if self.night.kind == "fundraiser":
            raised = money(progress(self.night).raised)
            return f"{added(in_envelopes, uses)} · {raised} raised for the cause"
        uses["left for the kitty"] = sums.left
        sources = {"carried in": sums.money.carried_in, "from the kitty": -sums.left}
        pot = f"{money(sums.money.pot)} pot"
        return f"{added(in_envelopes, uses)} = {added(pot, sources)}"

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
            without.clicked.connect(self._confirm_finish)
            form.buttons.insertWidget(1, without)
            form.run("Type the totals", self._type_totals, cancel="")
        else:
            self._confirm_finish()

    def _confirm_finish(self) -> None:
        """Finish once every prize is decided, asking first if anything looks wrong."""
        results = outcomes(self.night)
        if self._questions:
            names = listed(outcome.prize.name for outcome in results if outcome.open)
            self.desk.say(f"Say who won {names} first.", "warn")
            self._show_part("Who won")
            self.take_focus()
            return
        doubts = [self._miscount] if self._miscount else []
        doubts += finishing_doubts(self.desk, self.night, results)
        if doubts:
            text = "\n\n".join(doubts)
            ask(self, "Finish the night?", text, "Finish the night", self._finish_now)
        else:
            self._finish_now()

    def _copy_recap(self) -> None:
        QApplication.clipboard().setText(recap(self.desk.club, self.night, local.long_date))
        self.desk.say("The recap is copied. Paste it into the group chat or an email.")

    def _congratulate(self) -> None:
        winners = dict.fromkeys(
            person for outcome in outcomes(self.night) for person, _ in outcome.award
        )
        if names := listed(map(self.desk.name, winners), most=6):
            share = partial(_share, self.window(), self.desk, self.night)
            offers = [("A picture for the group chat", share)]
            self.desk.say(f"Well played, {names}!", "good", offers)

    def _finish_now(self) -> None:
        self.desk.do_then(self._after_finishing, prizes.finish_and_back_up, self.night.id)

    def _after_finishing(self, backup_trouble: str | None) -> None:
        self._onward_button.setFocus()
        self._congratulate()
        if backup_trouble:
            self.desk.say(backup_trouble, "warn")


def _share(parent: QWidget, desk: Desk, night: Night) -> None:
    from bunco_desk.ui.night.prizes.sharing import share_picture

    share_picture(parent, desk, night)
