"""How a sheet is to be read, and her answers about it."""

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
from bunco_desk.exchange.sheets.loading import RawSheet

Kind: TypeAlias = Literal["members", "results", "tickets", "skip", "statement"]
IGNORE = "ignore"


@dataclass(frozen=True, slots=True)
class Plan:
    """How a sheet is to be read. The preview lets her change any of it."""

    sheet: RawSheet
    kind: Kind
    start: int  # the first row of data
    header: Sequence[str]
    meanings: tuple[str, ...]
    figure: Figure | None = None  # what a grid's cells count, if the sheet says
    verbatim: bool = False  # its names are just as the club has them
    day: date | None = None  # the night of a sheet that does not give one
    # By `answer_key`: a column's meaning, or what one of its values means.
    answers: Mapping[str, str] = field(default_factory=dict)
    paid: bool | None = None  # of a ticket list that has no money on it
    retyped: Mapping[tuple[int, int], str] = field(default_factory=dict)  # by row and column

    @property
    def titles(self) -> list[str]:
        """Whatever stands above the header, then the sheet's name, then the file's."""
        above = self.sheet.rows[: self.start - bool(any(self.header))]
        lines = (" ".join(filter(None, row)) for row in above)
        return [*filter(None, lines), self.sheet.name, self.sheet.path.stem]

    @property
    def own_date(self) -> str:
        """The title that dates a sheet of one night, or the line that heads its first night."""
        *above, name, file = self.titles
        dated = (
            t
            for t in (name, *above, file)
            if dates.has_date(t) and not values.is_note(t) and not _is_running_total(t)
        )
        below = (
            " ".join(row).strip()
            for row in self.sheet.rows[self.start : self.start + 2]
            if sum(map(bool, row)) == 1
        )
        return next(dated, "") or next(filter(dates.has_date, below), "")

    @property
    def needs_day(self) -> bool:
        return self.kind == "results" and not (
            {"date", "night"} & set(self.meanings) or self.own_date
        )

    def columns(self, meaning: str) -> list[int]:
        return [n for n, key in enumerate(self.meanings) if key == meaning]

    def title(self, column: int) -> str:
        return self.header[column] or f"Column {column + 1}"

    def asked_as(self, column: int, value: str = "") -> str:
        """What she calls a column, or one value of it, in an answer."""
        is_shared = list(self.header).count(self.header[column]) > 1
        title = f"Column {column + 1}" if is_shared else self.title(column)
        return f"{title}: {value}" if value else title

    def answer(self, column: int, value: str = "") -> str:
        if not self.answers:
            return ""
        keys = (
            answer_key(f"{title}: {value}" if value else title) for title in self._called(column)
        )
        return next((self.answers[key] for key in keys if key in self.answers), "")

    def _called(self, column: int) -> tuple[str, str]:
        return f"Column {column + 1}", self.title(column)

    def takes(self, asked: str) -> bool:
        """Whether an answer is about this sheet."""
        titles = {answer_key(title) for n in range(len(self.header)) for title in self._called(n)}
        key = answer_key(asked)
        return key in titles or any(key.startswith(f"{title}:") for title in titles)

    def answered(self, answers: Mapping[str, str]) -> "Plan":
        """With those of them that are about this sheet."""
        hers = {answer_key(asked): said for asked, said in answers.items() if self.takes(asked)}
        new, meanings = replace(self, answers=hers), list(self.meanings)
        for column in range(len(meanings)) if hers else ():
            said = new.answer(column)
            if said == IGNORE:
                meanings[column] = ""
            elif said in MEANINGS and self.kind in MEANINGS[said].kinds:
                meanings = ["" if key == said and key not in SEVERAL else key for key in meanings]
                meanings[column] = said
        kept = {key: said for key, said in self.answers.items() if key not in hers}
        return replace(self, meanings=tuple(meanings), answers=kept | hers)

    @property
    def header_key(self) -> str:
        """The same for files with the same header, in any order. Empty if it has none."""
        titles = sorted(name_key(title) for title in self.header if title)
        return sha256("\n".join([self.kind, *titles]).encode()).hexdigest() * bool(titles)

    def with_cell(self, row: int, column: int, text: str) -> "Plan":
        rows = list(self.sheet.rows)
        rows[row] = [*rows[row][:column], clean_text(text), *rows[row][column + 1 :]]
        retyped = {**self.retyped, (row, column): text}
        return replace(self, sheet=replace(self.sheet, rows=rows), retyped=retyped)


def answer_key(asked: str) -> str:
    return re.sub(r" ?: ?", ":", name_key(asked))


def _is_running_total(title: str) -> bool:
    """“Season totals as of 1 March” has a date, and is not that day's night."""
    return any(
        words in title.casefold() for words in ("as of", "thru", "through", "to date", "season")
    )
