"""These cards ask for what a secretary's own sheet does not say, and keep her answers."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date, timedelta
from functools import partial

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.errors import Refusal, at
from bunco_desk.domain.bookkeeping.accounts import BANK
from bunco_desk.domain.model.typed_dates import WEEKDAY_NAMES
from bunco_desk.domain.season.planning import WEEKS
from bunco_desk.exchange.moving_in import facts_for
from bunco_desk.exchange.sheets.drawn.facts import Facts, Gap
from bunco_desk.exchange.sheets.drawn.selections import GROUPS
from bunco_desk.exchange.sheets.findings import Reading
from bunco_desk.services.bookkeeping import accounts
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.imports.question_cards import AnswerField, asking
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.controls import Button
from bunco_desk.ui.kit.fields import Choice
from bunco_desk.ui.kit.layout import sized

_MOST_CARDS = 60
_YEARS_BACK = 30
_CHOOSE = ("", "Choose…")
_ON_THE_FIRST = Gap("day", "Every date is a 1st. If they stand for months, which day do you play?")


class MissingFacts:
    """A card stays once it is answered, so that its answer can be changed.

    `changed` is called after each answer. `show_cells` and `point` take a gap about cells.
    """

    def __init__(
        self,
        desk: Desk,
        changed: Callable[[], object],
        show_cells: Callable[[Gap], object],
        point: Callable[[Gap, str], object],
    ) -> None:
        self._desk, self._changed, self._show_cells, self._point = desk, changed, show_cells, point
        self.facts = facts_for(desk.club, Facts())
        self._asked: dict[tuple[object, ...], Gap] = {}
        self._typed: dict[Gap, str] = {}
        self._week, self._weekday = "", ""

    def cards(self, reading: Reading) -> Iterator[QWidget]:
        open_now = {gap.key: gap for gap in reading.gaps}
        kept = {key: gap for key, gap in self._asked.items() if self._is_answered(gap)}
        self._asked = {key: gap for key, gap in self._asked.items() if key in (*kept, *open_now)}
        self._asked |= open_now
        if reading.are_months:
            self._asked.setdefault(_ON_THE_FIRST.key, _ON_THE_FIRST)
        makers = {
            "day": self._day,
            "date": self._date,
            "year": self._year,
            "dues": self._dues,
            "who": self._who,
            "cells": self._cells,
            "balance": self._balance,
        }
        for key, gap in list(self._asked.items())[:_MOST_CARDS]:
            words = f"{gap.tab}: {gap.words}" if gap.tab else gap.words
            yield asking(words, *makers[gap.lack](gap), is_open=key in open_now)
        if reading.contents.history.checkbook:
            yield self._account()

    def _is_answered(self, gap: Gap) -> bool:
        facts = self.facts
        answers = {
            "day": facts.day,
            "date": gap.about in facts.dates,
            "year": facts.year,
            "dues": facts.dues is not None,
            "who": gap.about in facts.who,
        }
        return bool(answers.get(gap.lack))

    def _set(self, facts: Facts) -> None:
        self.facts = facts
        self._changed()

    def _day(self, _: Gap) -> list[QWidget]:
        def choose(_: str) -> None:
            self._week, self._weekday = week.value(), weekday.value()
            if self._week.isdigit() or (self._week and self._weekday):
                words = self._week if self._week.isdigit() else f"{self._week} {self._weekday}"
                self._set(replace(self.facts, day=words))
            elif self.facts.day:
                self._set(replace(self.facts, day=""))

        weeks = [(word, word) for word in WEEKS.values()]
        weeks += ((str(day), f"Day {day} of the month") for day in range(1, 32))
        week = Choice("Which week", [_CHOOSE, *weeks], self._week, choose)
        days = [_CHOOSE, *((name, name) for name in WEEKDAY_NAMES)]
        weekday = Choice("Which weekday", days, self._weekday, choose)
        return [week] if self._week.isdigit() else [sized(week, most=(150, 0)), weekday]

    def _year(self, _: Gap) -> list[QWidget]:
        years = range(date.today().year + 1, date.today().year - _YEARS_BACK, -1)
        options: list[tuple[int | None, str]] = [(None, _CHOOSE[1])]
        options += ((year, str(year)) for year in years)
        return [Choice("The first year", options, self.facts.year, self._set_year)]

    def _set_year(self, year: int | None) -> None:
        self._set(replace(self.facts, year=year))

    def _field(self, gap: Gap, name: str, text: str) -> list[QWidget]:
        """Make a field whose text is kept as it is typed, and used on Enter or on Import."""
        field = AnswerField(name, self._typed.setdefault(gap, text))
        field.textEdited.connect(partial(self._typed.__setitem__, gap))
        use = Button("Use this", self.use_what_is_typed)
        field.entered.connect(use.click)
        return [sized(field, 130), use]

    def _date(self, gap: Gap) -> list[QWidget]:
        widgets = self._field(gap, f"Date of {gap.about}", "")
        undated = [other for other in self._asked.values() if other.lack == "date"]
        later = [other for other in undated[undated.index(gap) + 1 :] if not self._typed.get(other)]
        if gap.about in self.facts.dates and later and later[0] == undated[undated.index(gap) + 1]:
            widgets.append(Button("Then weekly", partial(self._follow_weekly, gap, later)))
        return widgets

    def _follow_weekly(self, gap: Gap, later: list[Gap]) -> None:
        for weeks, other in enumerate(later, 1):
            self._typed[other] = local.short_date(
                self.facts.dates[gap.about] + timedelta(weeks=weeks)
            )
        self.use_what_is_typed()

    def _dues(self, gap: Gap) -> list[QWidget]:
        return self._field(gap, "Due each time", next(iter(gap.options), ""))

    def use_what_is_typed(self) -> None:
        """Take every date and amount that is typed, or refuse the first that cannot be read."""
        facts = self.facts
        for gap, text in self._typed.items():
            if gap.lack == "date" and text.strip():
                with at(gap.about):
                    facts = replace(facts, dates={**facts.dates, gap.about: local.read_date(text)})
            elif text.strip():
                with at("Due each time"):
                    facts = replace(facts, dues=local.read_money(text, self._desk.details.currency))
        if facts != self.facts:
            self._set(facts)

    def _who(self, gap: Gap) -> list[QWidget]:
        def choose(name: str) -> None:
            others = {short: whole for short, whole in self.facts.who.items() if short != gap.about}
            self._set(replace(self.facts, who=others | ({gap.about: name} if name else {})))

        options = [_CHOOSE, *((name, name) for name in gap.options), (gap.about, "Someone else")]
        return [Choice(f"Who {gap.about} is", options, self.facts.who.get(gap.about, ""), choose)]

    def _cells(self, gap: Gap) -> list[QWidget]:
        def choose(meaning: str) -> None:
            if meaning:
                self._point(gap, meaning)

        options = [_CHOOSE, *(item for labels in GROUPS.values() for item in labels.items())]
        choice = Choice(f"What {gap.cells and gap.cells.address} is", options, "", choose)
        return [sized(choice, most=(190, 0)), Button("Show me", partial(self._show_cells, gap))]

    def _balance(self, gap: Gap) -> list[QWidget]:
        mend = partial(self._set, replace(self.facts, mends_balance=True))
        return [
            Button("Add the difference", mend),
            Button(
                "My lines are right", partial(self._set, replace(self.facts, trusts_lines=True))
            ),
            Button("Show me", partial(self._show_cells, gap)),
        ]

    def _account(self) -> QWidget:
        names = accounts.account_names(self._desk.club)
        options = ((name, name) for name in names.values())
        choice = Choice(
            "The checkbook's account",
            options,
            self.facts.account or names[BANK],
            lambda name: self._set(replace(self.facts, account=name)),
        )
        return asking("Where is the checkbook's money kept?", choice, is_open=False)


def refuse_gaps(reading: Reading) -> None:
    if reading.gaps:
        raise Refusal(f"Answer this first. {reading.gaps[0].words}")
