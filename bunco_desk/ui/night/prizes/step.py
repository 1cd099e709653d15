"""The Prizes step is two jobs, one at a time: who won, and the envelopes. It finishes the night."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QWidget

from bunco_desk.domain.awarding.past_prizes import past_outcomes
from bunco_desk.domain.awarding.payouts import awarded
from bunco_desk.domain.awarding.prizes import outcomes
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.table import MARKS
from bunco_desk.domain.scorecards.warnings import miscount_words, totals_wanted
from bunco_desk.exchange.recap import recap
from bunco_desk.services.night import prizes
from bunco_desk.services.night.envelopes import kept_from_envelopes
from bunco_desk.services.season import seasons
from bunco_desk.ui import exporting
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.controls import Button, Line, MenuItem, Tabs, label, menu_button
from bunco_desk.ui.kit.dialog import Form, ask
from bunco_desk.ui.kit.layout import column, panel, put_in_tab_order, row, tightening
from bunco_desk.ui.kit.look import follow_look, look, px
from bunco_desk.ui.kit.notices import notice
from bunco_desk.ui.kit.paint import RIGHT
from bunco_desk.ui.night.prizes.doubts import finishing_doubts, unwon_words, winners_debts
from bunco_desk.ui.night.prizes.handing_out import HandingOut
from bunco_desk.ui.night.prizes.summing_up import sums_words
from bunco_desk.ui.night.prizes.who_won import WhoWon
from bunco_desk.ui.night.step import Step

_TALLY, _WHO_WON, _ENVELOPES = "The tally", "Who won", "Envelopes"
_ROOM_FOR_BOTH = 920  # in less width than this, the tally has a tab of its own


class PrizesStep(Step):
    """This step shows one job under its tabs, and refreshes only that. It asks before Finish."""

    def __init__(self, desk: Desk, night: Night) -> None:
        super().__init__(desk, night)
        self.who_won = WhoWon(desk, night)
        self.envelopes = HandingOut(desk, lambda: self.wants_step.emit("Money"))
        self.tally = self.who_won.tally
        self.sums = label(kind="strong", wrap=True)
        self.sums.setAlignment(RIGHT)
        self._miscount = ""
        self._open_prizes = 0
        self._awards = awarded(night) if night.finished else None
        self._tabs = Tabs([_TALLY, _WHO_WON, _ENVELOPES])
        is_decided = night.finished and not any(prize.stands for prize in night.pot.prizes)
        self._tabs.select(_ENVELOPES if is_decided and not past_outcomes(night) else _WHO_WON)
        self._tabs.chosen.connect(self._show_job)
        self._hint = Line(kind="quiet")
        self._hint.show_longest("Click any figure to type it from the card.", "")
        self._finish = Button("Finish the night", self._check_and_finish, "primary", "check")
        self._afterward = self._buttons_for_afterward()
        notes = panel(column(self._hint, self.envelopes.cash, gap=0))
        self._more = menu_button("More", self._folded_items)
        foot = row((notes, 1), self._finish, self._more, *self._afterward, gap=8)
        top = row(self._tabs, (self.sums, 1))
        self.setLayout(tightening(column(top, (self.who_won, 1), (self.envelopes, 1), foot, gap=6)))
        self._arrange()
        follow_look(self, PrizesStep._arrange, now=False)

    def _buttons_for_afterward(self) -> list[Button]:
        """Return what a finished night offers, with its obvious next step last."""
        desk = self.desk
        picture = Button("Picture", lambda: _share(self, desk, self.night), icon_name="sparkles")
        copy = Button("Copy a recap", self._copy_recap, icon_name="copy")
        export = Button("Export to Excel", self._export, icon_name="file-spreadsheet")
        if self.night.kind == "fundraiser":
            raised = Button(
                "See what was raised", lambda: self.wants_step.emit("Money"), "primary", "heart"
            )
            return [picture, copy, export, raised]
        export.set_kind("primary")
        standings = Button("See the standings", lambda: desk.go("Standings"), icon_name="trophy")
        return [picture, copy, standings, export]

    def _folded_items(self) -> list[MenuItem]:
        return [(button.accessibleName(), button.click) for button in self._afterward[:-1]]

    def _show_buttons(self) -> None:
        """Offer Finish, or what comes after it. In little width, most of that is under More."""
        is_finished = self.night.finished
        is_folded = self.width() < px(_ROOM_FOR_BOTH)
        self._finish.setVisible(not is_finished)
        self._more.setVisible(is_finished and is_folded)
        for button in self._afterward:
            button.setVisible(is_finished and (not is_folded or button is self._afterward[-1]))

    def refresh(self) -> None:
        night = prizes.as_if_finished(self.desk.club, self.night)
        results = outcomes(night)
        open_before, self._open_prizes = self._open_prizes, sum(o.open for o in results)
        was_on_a_prize = self.who_won.cards.isAncestorOf(self.focusWidget() or self)
        self._follow_awards()
        if self._tabs.current == _ENVELOPES:
            self.envelopes.show_night(self.night, results)
        else:
            self.who_won.show_night(self.night, results)
        self._show_miscount()
        kept_back = kept_from_envelopes(self.desk.club, self.night)
        self.sums.setText(sums_words(self.desk, night, results, kept_back))
        self._show_buttons()
        if was_on_a_prize and (self._open_prizes < open_before or self.who_won.isHidden()):
            self.take_focus()  # on to the next question, or to finishing

    def _follow_awards(self) -> None:
        """Turn to the envelopes when prizes are awarded or settled, since money must now move."""
        before, self._awards = self._awards, awarded(self.night) if self.night.finished else None
        if self._awards and self._awards != before:
            self._tabs.select(_ENVELOPES)
        if self._awards != before:
            self._arrange()

    def _show_miscount(self) -> None:
        doubt = miscount_words(self.night, self.desk.names(self.night.pay_ins))
        if doubt != self._miscount:
            self._miscount = doubt
            for slot in (self.who_won.miscount, self.envelopes.miscount):
                look_at_it = Button("Check the results", lambda: self.wants_step.emit("Play"))
                slot.hold(notice(doubt, "warn", look_at_it) if doubt else None)

    def take_focus(self) -> None:
        if self._open_prizes and self._tabs.current == _WHO_WON:
            self.who_won.focus_question()
        elif self.night.finished:
            self._afterward[-1].setFocus()
        else:
            self._finish.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """Show the job that is chosen. With large text, the tally and the prizes take turns."""
        is_narrow = self.width() < px(_ROOM_FOR_BOTH)
        if self._tabs.current == _TALLY and not is_narrow:
            self._tabs.select(_WHO_WON)
        job = self._tabs.current
        self._tabs.buttons[_TALLY].setVisible(is_narrow)
        self.tally.setVisible(not is_narrow or job == _TALLY)
        self.who_won.prizes.setVisible(job != _TALLY)
        self.who_won.setVisible(job != _ENVELOPES)
        self._hint.setVisible(job != _ENVELOPES and not is_narrow)
        for part in (self.envelopes, self.envelopes.cash):
            part.setVisible(job == _ENVELOPES)
        self._show_buttons()

    def _show_job(self, job: str) -> None:
        self._tabs.select(job)
        self._arrange()
        self.refresh()
        put_in_tab_order(self.window())

    def _type_totals(self) -> None:
        self._show_job(_TALLY)
        self.tally.start_typing()

    def _export(self) -> None:
        """Save the season's workbook or, for a night that does not count in one, its own."""
        night = self.night
        season = seasons.season_on(self.desk.club, night.date)
        if season and night.kind == "club":
            exporting.export_season(self.desk, season)
        else:
            exporting.export_night(self.desk, night)

    def _check_and_finish(self) -> None:
        night = self.night
        blank = [MARKS[mark] for mark in totals_wanted(night)]
        if not night.here:
            self.desk.say("Nobody is checked in, so there is nothing to finish.", "warn")
        elif blank:
            form = Form(self, f"No {listed(blank)} totals yet")
            form.add(
                "", label("They are on each player's card. Type them beside each name.", wrap=True)
            )
            if unwon := unwon_words(night, outcomes(night)):
                form.add("", label(f"If you finish without them: {unwon}", wrap=True))
            without = Button("Finish without them", form.reject)
            without.clicked.connect(lambda: self._confirm_finish(said=unwon))
            form.buttons.insertWidget(1, without)
            form.run("Type the totals", self._type_totals, cancel="")
        else:
            self._confirm_finish()

    def _confirm_finish(self, said: str = "") -> None:
        """Finish once every prize is decided, asking first about any doubt not just `said`."""
        results = outcomes(self.night)
        if self._open_prizes:
            names = listed(outcome.prize.name for outcome in results if outcome.open)
            self.desk.say(f"Say who won {names} first.", "warn")
            self._show_job(_WHO_WON)
            self.take_focus()
            return
        doubts = [self._miscount] if self._miscount else []
        doubts += finishing_doubts(self.desk, self.night, results)
        if any(doubt != said for doubt in doubts):
            text = "\n\n".join(filter(None, (*doubts, winners_debts(self.desk, self.night))))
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
        if names := listed(map(self.desk.name, winners), most=2 if look.is_short else 6):
            share = partial(_share, self.window(), self.desk, self.night)
            offers = [("A picture" if look.is_short else "A picture for the group chat", share)]
            text = f"Well played, {names}! {winners_debts(self.desk, self.night)}"
            self.desk.say(text.strip(), "good", offers)

    def _finish_now(self) -> None:
        self.desk.do_then(self._after_finishing, prizes.finish_and_back_up, self.night.id)

    def _after_finishing(self, backup_trouble: str | None) -> None:
        self.take_focus()
        self._congratulate()
        if backup_trouble:
            self.desk.say(backup_trouble, "warn")


def _share(parent: QWidget, desk: Desk, night: Night) -> None:
    from bunco_desk.ui.night.prizes.sharing import share_picture

    share_picture(parent, desk, night)
