"""This module closes a season, a step at a time."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.model.seasons import Season
from bunco_desk.services.bookkeeping import money
from bunco_desk.services.club.kitty import kitty_name
from bunco_desk.services.night import prizes
from bunco_desk.services.season import closing, season_keeping, seasons
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.controls import Button, label
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.layout import STRETCH, Flow, Slot, column
from bunco_desk.ui.kit.notices import notice
from bunco_desk.ui.money.explanation import credit_words, debt_words
from bunco_desk.ui.money.forms import new_movement
from bunco_desk.ui.money.kitty import share_form, to_spend_words
from bunco_desk.ui.places import NIGHT, NightPlace
from bunco_desk.ui.standings.awards import Awards
from bunco_desk.ui.standings.season_form import SeasonFields

_WHAT_CLOSING_DOES = (
    "Closing keeps this season's ranks as they are, whoever later leaves or changes status."
)


class CloseSeason(Form):
    """This form goes through what a season leaves unsettled, and then closes the season.

    Whatever the secretary settles on the way is saved at once, and can be undone like anything
    else.
    """

    def __init__(self, parent: QWidget, desk: Desk, season: Season) -> None:
        super().__init__(parent, f"Close the season {season.name}", width=860)
        self._desk, self._season = desk, season
        self._following: SeasonFields | None = None
        self._step_label = label(kind="strong")
        self._slot = Slot()
        self._back = Button("Back", partial(self._go, -1))
        self._note = label(_WHAT_CLOSING_DOES, "quiet", wrap=True)
        self._steps: dict[str, Callable[[], QLayout]] = {
            "Unfinished nights": self._unfinished,
            "Awards": self._awards,
            "Debts": self._debts,
            "Prize money": self._prize_money,
            "The kitty": self._kitty,
            "Next season": self._next_season,
        }
        self._titles = self._steps_to_take()
        self._step_index = 0
        self.buttons.insertWidget(0, self._back)
        self.add("", self._step_label)
        self.add("", self._slot, grows=True)
        self.add("", self._note)
        desk.changed.connect(self._show_step)
        self.run("Next", self._close, height=640 if self._titles else 0, cancel="Not now")
        self._show_step()

    def _steps_to_take(self) -> list[str]:
        """Return the titles of the steps that have anything in them."""
        left = self._left
        has_something = {
            "Unfinished nights": left.nights,
            "Awards": left.has_awards,
            "Debts": left.debts or left.credits or left.due_to_causes,
            "Prize money": left.carries or left.prizes,
            "The kitty": left.kitty.to_spend,
            "Next season": not left.has_next_season,
        }
        return [title for title in self._steps if has_something[title]]

    @property
    def _left(self) -> closing.LeftToSettle:
        return closing.left_to_settle(self._desk.club, self._season)

    @property
    def _is_last_step(self) -> bool:
        return self._step_index >= len(self._titles) - 1

    def submit(self) -> None:
        """Go to the next step, or from the last one close the season."""
        if self._is_last_step:
            super().submit()
        else:
            self._go(1)

    def _go(self, by: int) -> None:
        self._step_index += by
        self.problem.say()
        self._show_step()
        self.confirm.setFocus()

    def _show_step(self) -> None:
        """Show the step. What is settled in it can fill or empty a later one."""
        taken, order = self._titles[: self._step_index + 1], list(self._steps)
        self._following = None
        if taken:
            title = taken[-1]
            later = order[order.index(title) + 1 :]
            self._titles = taken + [step for step in self._steps_to_take() if step in later]
            self._step_label.setText(f"Step {len(taken)} of {len(self._titles)}: {title}")
            self._slot.hold(self._steps[title]())
        else:
            self._step_label.setText("Nothing is left to settle.")
        self._back.setVisible(len(self._titles) > 1)
        self._back.setEnabled(self._step_index > 0)
        self._note.setVisible(self._is_last_step)
        self.confirm.set_label("Close the season" if self._is_last_step else "Next")

    @staticmethod
    def _step_layout(lines: list[QWidget], intro: str, all_clear: str) -> QLayout:
        if not lines:
            return column(notice(all_clear, "good"), STRETCH)
        return column(label(intro, wrap=True), *lines, STRETCH)

    def _unfinished(self) -> QLayout:
        def open_night(night_id: int) -> None:
            self.reject()
            self._desk.go(NIGHT, NightPlace(night_id))

        lines: list[QWidget] = [
            notice(
                f"{local.long_date(night.date)} {night.title}",
                "warn",
                Button("Open it", partial(open_night, night.id)),
            )
            for night in self._left.nights
        ]
        return self._step_layout(
            lines, "These nights count only once they are finished.", "Every night is finished."
        )

    def _awards(self) -> QLayout:
        awards = Awards(self._desk)
        awards.season = self._season
        awards.refresh()
        return column(awards)

    def _debts(self) -> QLayout:
        desk = self._desk
        left = self._left
        lines: list[QWidget] = [
            notice(
                f"{desk.name(person)} owes {desk.money(owed)}, for {debt_words(desk, person)}.",
                "warn",
                Button("Paid in cash", partial(desk.do, money.clear_debt, person, forgive=False)),
                Button("Forgive it", partial(desk.do, money.clear_debt, person, forgive=True)),
            )
            for person, owed in left.debts.items()
        ]
        lines += (
            notice(
                f"The club owes {desk.name(person)} {desk.money(credit)}, "
                f"for {credit_words(desk, person)}.",
                "info",
                Button(
                    "Pay it back…",
                    partial(new_movement, self, desk, "refund", None, person, credit),
                ),
            )
            for person, credit in left.credits.items()
        )
        if due := left.due_to_causes:
            lines.append(
                notice(f"{desk.money(due)} that was raised has not gone to its cause.", "warn")
            )
        return self._step_layout(
            lines, "What you leave stays owed next season.", "Nobody owes anything."
        )

    def _prize_money(self) -> QLayout:
        desk = self._desk
        left = self._left
        lines: list[QWidget] = [
            notice(
                f"{desk.money(carry.amount)} is waiting for {carry.prize}.",
                "info",
                Button(
                    f"Move it to {kitty_name(desk.club)}",
                    partial(desk.do, money.move_carry_to_kitty, carry),
                ),
            )
            for carry in left.carries
        ]
        lines += (
            notice(
                f"{desk.money(amount)} in prizes has not been handed to {desk.name(person)}.",
                "warn",
                Button("Hand it over", partial(desk.do, prizes.hand_over_all, person)),
            )
            for person, amount in left.prizes.items()
        )
        return self._step_layout(
            lines,
            "An unwon prize that you leave goes on top of next season's. A won prize stays due."
            if left.carries
            else "A prize that you do not hand over now stays due.",
            "No prize money is waiting.",
        )

    def _kitty(self) -> QLayout:
        desk = self._desk
        kitty = self._left.kitty
        if not kitty.to_spend:
            return column(notice(to_spend_words(desk, kitty), "good"), STRETCH)
        spend = partial(new_movement, self, desk, "expense", amount=kitty.to_spend)
        return column(
            notice(to_spend_words(desk, kitty), "info"),
            label("What becomes of it? Whatever you leave is kept for next season.", wrap=True),
            Flow(
                Button("Share it among the members…", partial(share_form, self, desk), "", "users"),
                Button("Spend it, or give it away…", spend, icon_name="gift"),
            ),
            STRETCH,
        )

    def _next_season(self) -> QLayout:
        self._following = SeasonFields(seasons.season_after(self._desk.club, self._season))
        return column(self._following.widget, STRETCH)

    def _close(self) -> None:
        following = self._following.season() if self._following else None
        if following and following.start <= self._season.end:
            raise Refusal("The next season must start after this one ends.")
        self._desk.attempt(season_keeping.close_season, self._season, following)
        self._desk.say(f"{self._season.name} is closed.")
