"""A plan says how a sheet is to be read, and holds the secretary's answers about it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from hashlib import sha256
from typing import Literal, TypeAlias

from bunco_desk.domain.basics.names import clean_text, name_key
from bunco_desk.domain.model.night import Figure
from bunco_desk.exchange.sheets import dates, values
from bunco_desk.exchange.sheets.columns import MEANINGS, SEVERAL
from bunco_desk.exchange.sheets.drawn.selections import Selection
from bunco_desk.exchange.sheets.loading import RawSheet

# A sheet that is said to be of dues or a checkbook is planned as drawn.
Kind: TypeAlias = Literal[
    "members", "results", "tickets", "skip", "statement", "drawn", "dues", "checkbook"
]
IGNORE = "ignore"
# These answers say which way the plus amounts in a statement's column went.
DIRECTION_ANSWERS = {"spent": -1, "received": 1}


@dataclass(frozen=True, slots=True)
class Plan:
    """A plan gives a sheet its kind and each column its meaning. The preview can change it all."""

    sheet: RawSheet
    kind: Kind
    start: int  # the first row of data
    header: Sequence[str]
    meanings: tuple[str, ...]
    figure: Figure | None = None  # what a grid's cells count, if the sheet says
    verbatim: bool = False  # its names are just as the club has them
    day: date | None = None  # the night of a sheet that does not give one
    # This has a column's meaning, or what one of its values means, by `answer_key`.
    answers: Mapping[str, str] = field(default_factory=dict)
    paid: bool | None = None  # of a ticket list that has no money on it
    retyped: Mapping[tuple[int, int], str] = field(default_factory=dict)  # by row and column
    remembered: frozenset[str] = frozenset()  # the answers that were given for an earlier file
    # A drawn sheet is read by these, and not by its columns. The secretary's own come last.
    guessed: tuple[Selection, ...] = ()
    pointed: tuple[Selection, ...] = ()
    is_recalled: bool = False  # what is pointed at was carried over from a sheet like it
    prize_list: RawSheet | None = None  # the Prizes that go with the Results of our own workbook

    @property
    def titles(self) -> list[str]:
        """Return whatever stands above the header, then the sheet's name, then the file's."""
        top = self.start - 1 if any(self.header) else self.start
        above = self.sheet.rows[:top]
        lines = (" ".join(filter(None, row)) for row in above)
        return [*filter(None, lines), self.sheet.name, self.sheet.path.stem]

    @property
    def own_date(self) -> str:
        """Return the title that dates a sheet of one night, or the heading of its first night."""
        *above, name, file = self.titles
        dated = (
            title
            for title in (name, *above, file)
            if dates.has_date(title) and not values.is_note(title) and not _is_running_total(title)
        )
        below = (
            " ".join(row).strip()
            for row in self.sheet.rows[self.start : self.start + 2]
            if sum(map(bool, row)) == 1
        )
        return next(dated, "") or next(filter(dates.has_date, below), "")

    @property
    def needs_day(self) -> bool:
        """Say whether these are results whose night is dated nowhere in the sheet."""
        return self.kind == "results" and not (
            {"date", "night"} & set(self.meanings) or self.own_date
        )

    def columns(self, meaning: str) -> list[int]:
        return [n for n, key in enumerate(self.meanings) if key == meaning]

    def title(self, column: int) -> str:
        return self.header[column] or f"Column {column + 1}"

    def asked_as(self, column: int, value: str = "") -> str:
        """Return what a column, or one value of it, is called in an answer."""
        is_shared = list(self.header).count(self.header[column]) > 1
        title = f"Column {column + 1}" if is_shared else self.title(column)
        return f"{title}: {value}" if value else title

    def answer(self, column: int, value: str = "") -> str:
        """Return what the secretary said that a column, or one value of it, means."""
        if not self.answers:
            return ""
        keys = (
            answer_key(f"{title}: {value}" if value else title) for title in self.names_of(column)
        )
        return next((self.answers[key] for key in keys if key in self.answers), "")

    def is_remembered(self, column: int) -> bool:
        """Say whether the answer about a column was given for an earlier file."""
        return any(answer_key(title) in self.remembered for title in self.names_of(column))

    def names_of(self, column: int) -> list[str]:
        """Return what an answer may call a column. Any statement's amounts can be "Amount"."""
        names = [f"Column {column + 1}", self.title(column)]
        has_amounts = self.kind == "statement" and self.meanings[column] == "amount"
        if has_amounts and "amount" not in map(answer_key, self.header):
            names.append("Amount")
        return names

    def takes(self, asked: str) -> bool:
        """Say whether an answer is about this sheet."""
        titles = {answer_key(title) for n in range(len(self.header)) for title in self.names_of(n)}
        key = answer_key(asked)
        return key in titles or any(key.startswith(f"{title}:") for title in titles)

    def answered(self, answers: Mapping[str, str]) -> "Plan":
        """Return the plan with those of the answers that are about this sheet."""
        new_answers = {
            answer_key(asked): answer for asked, answer in answers.items() if self.takes(asked)
        }
        with_only_the_new = replace(self, answers=new_answers)
        meanings = list(self.meanings)
        for column in range(len(meanings)):
            answer = with_only_the_new.answer(column)
            if answer in DIRECTION_ANSWERS:
                new_answers = self._under_its_own_name(column, answer, new_answers)
                answer = meanings[column] if meanings[column] in ("debit", "credit") else "amount"
            if answer == IGNORE:
                meanings[column] = ""
            elif answer in MEANINGS and self.kind in MEANINGS[answer].kinds:
                if answer not in SEVERAL:
                    meanings = ["" if key == answer else key for key in meanings]
                meanings[column] = answer
        earlier = {key: answer for key, answer in self.answers.items() if key not in new_answers}
        return replace(
            self,
            meanings=tuple(meanings),
            answers=earlier | new_answers,
            remembered=self.remembered - new_answers.keys(),
        )

    def _under_its_own_name(
        self, column: int, answer: str, answers: Mapping[str, str]
    ) -> dict[str, str]:
        """File an answer under the column's own name, where it replaces any that came before."""
        names = {answer_key(name) for name in self.names_of(column)}
        others = {key: other for key, other in answers.items() if key not in names}
        replaced = dict.fromkeys(names & self.answers.keys(), answer)
        return others | replaced | {answer_key(self.asked_as(column)): answer}

    def with_remembered(self, answers: Mapping[str, str]) -> "Plan":
        """Return the plan with the answers that were given for an earlier file."""
        plan = self.answered(answers)
        return replace(plan, remembered=frozenset(plan.answers.keys() & answers.keys()))

    @property
    def header_key(self) -> str:
        """Return a key that files with the same titles share. With no header it is empty."""
        titles = sorted(name_key(title) for title in self.header if title)
        return sha256("\n".join([self.kind, *titles]).encode()).hexdigest() if titles else ""

    def with_cell(self, row: int, column: int, text: str) -> "Plan":
        """Return the plan with one cell retyped."""
        rows = list(self.sheet.rows)
        rows[row] = [*rows[row][:column], clean_text(text), *rows[row][column + 1 :]]
        retyped = {**self.retyped, (row, column): text}
        return replace(self, sheet=replace(self.sheet, rows=rows), retyped=retyped)


def answer_key(asked: str) -> str:
    """Return the form in which answers are compared, whatever their case and spacing."""
    return re.sub(r" ?: ?", ":", name_key(asked))


def _is_running_total(title: str) -> bool:
    """Say whether a title is like “Season totals as of 1 March”, whose date is no night's."""
    return any(
        words in title.casefold() for words in ("as of", "thru", "through", "to date", "season")
    )
