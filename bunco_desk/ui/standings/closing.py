"""This module closes a season, a step at a time."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.model.seasons import Season
from bunco_desk.services.bookkeeping import books, money
from bunco_desk.services.night import nights, prizes
from bunco_desk.services.season import season_keeping, seasons
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.controls import Button, label
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.layout import STRETCH, Slot, column
from bunco_desk.ui.kit.notices import notice
from bunco_desk.ui.money.explanation import debt_words
from bunco_desk.ui.places import NIGHT, NightPlace
from bunco_desk.ui.standings.awards import Awards
from bunco_desk.ui.standings.season_form import SeasonFields


class CloseSeason(Form):
    """This form goes through what a season leaves unsettled, and then closes the season.

    Whatever the secretary settles on the way is saved at once, and can be undone like anything
    else.
    """

    def __init__(self, parent: QWidget, desk: Desk, season: Season) -> None:
        super().__init__(parent, f"Close the season {season.name}", width=860)
        self._desk, self._season = desk, season
        self._step_index = 0
        self._following: SeasonFields | None = None
        self._steps: dict[str, Callable[[], QLayout]] = {
            "Unfinished nights": self._unfinished,
            "Awards": self._awards,
            "Debts": self._debts,
            "Prize money": self._prize_money,
            "Next season": self._next_season,
        }
        self._step_label = label(kind="strong")
        self._slot = Slot()
        self._back = Button("Back", partial(self._go, -1))
        self.buttons.insertWidget(0, self._back)
        self.add("", self._step_label)
        self.add("", self._slot, grows=True)
        desk.changed.connect(self._show_step)
        self.run("Next", self._close, height=640, cancel="Not now")
        self._show_step()

    @property
    def _is_last_step(self) -> bool:
        return self._step_index == len(self._steps) - 1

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
        title, build = list(self._steps.items())[self._step_index]
        self._step_label.setText(f"Step {self._step_index + 1} of {len(self._steps)}: {title}")
        self._slot.hold(build())
        self._back.setEnabled(self._step_index > 0)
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
            for night in nights.all_nights(self._desk.club)
            if night.is_open and self._season.includes(night.date)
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
        owed = books.club_books(desk.club).owed
        lines: list[QWidget] = [
            notice(
                f"{desk.name(person)} owes {desk.money(owed[person])}, "
                f"for {debt_words(desk, person)}.",
                "warn",
                Button("She paid cash", partial(desk.do, money.clear_debt, person, forgive=False)),
                Button("Forgive it", partial(desk.do, money.clear_debt, person, forgive=True)),
            )
            for person in desk.people
            if owed.get(person, 0) > 0
        ]
        if (due := books.club_books(desk.club).due_to_causes) > 0:
            lines.append(
                notice(f"{desk.money(due)} that was raised has not gone to its cause.", "warn")
            )
        return self._step_layout(
            lines, "What you leave stays owed next season.", "Nobody owes anything."
        )

    def _prize_money(self) -> QLayout:
        desk = self._desk
        lines: list[QWidget] = [
            notice(
                f"{desk.money(carry.amount)} is waiting for {carry.prize}.",
                "info",
                Button("Move it to the kitty", partial(desk.do, money.move_carry_to_kitty, carry)),
            )
            for carry in books.waiting_carries(desk.club)
        ]
        lines += (
            notice(
                f"{desk.money(amount)} in prizes has not been handed to {desk.name(person)}.",
                "warn",
                Button("Hand it over", partial(desk.do, prizes.hand_over_all, person)),
            )
            for person, amount in books.prizes_waiting(desk.club).items()
        )
        return self._step_layout(
            lines,
            "A carry that you leave goes on top of next season's prize. A prize stays due to her.",
            "No prize money is waiting.",
        )

    def _next_season(self) -> QLayout:
        note = label(
            "Closing keeps this season's ranks as they are, whoever later "
            "leaves or changes status.",
            "quiet",
            True,
        )
        later = [
            season
            for season in seasons.all_seasons(self._desk.club)
            if season.id and season.start > self._season.end
        ]
        if later:
            self._following = None
            return column(notice(f"{later[0].name} is already set up.", "good"), note, STRETCH)
        self._following = SeasonFields(self._season.shifted(1))
        return column(self._following.widget, note, STRETCH)

    def _close(self) -> None:
        following = self._following.season() if self._following else None
        if following and following.start <= self._season.end:
            raise Refusal("The next season must start after this one ends.")
        self._desk.attempt(season_keeping.close_season, self._season, following)
        self._desk.say(f"{self._season.name} is closed.")
