"""One invented history is drawn as a secretary might, with the selections that explain it."""

import calendar
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from bunco_desk.exchange.sheets.drawn.selections import Selection
from bunco_desk.exchange.sheets.loading import RawSheet

NAMES = [
    *("Mae Sato", "Noor Haddad", "Opal Finch", "Kit Lund", "Ines Duarte", "June Park"),
    *("April O'Neil", "Walt de la Cruz", "Bea Castellano", "Lois Varga", "Nan Call", "Zoë Ward"),
]
TITLES = {
    "wins": ["Wins", "W", "WINS", "Won", "# of wins", "Victories"],
    "losses": ["Losses", "L", "Lost"],
    "buncos": ["Buncos", "B", "Bunco's", "Bunkos"],
    "prizes": ["Prize", "Winnings", "$ Won"],
}
NOTES = ["Please call the hostess by Monday", "Updated 3/4/2026", "* ties are split", "Go Divas!"]
LAYOUTS = ["grid", "grid per figure", "lines per name", "list", "stacked", "side by side", "tabs"]


@dataclass
class Block:
    """Cells by row and column, and the selections that explain them."""

    cells: dict = field(default_factory=dict)
    selections: list = field(default_factory=list)

    def put(self, row, column, texts, meaning="", down=False):
        for n, text in enumerate(texts):
            self.cells[(row + n, column) if down else (row, column + n)] = str(text)
        if meaning:
            last = len(texts) - 1
            end = (row + last, column) if down else (row, column + last)
            self.selections.append(Selection(row, column, *end, meaning))

    @property
    def size(self):
        return tuple(1 + max((cell[axis] for cell in self.cells), default=-1) for axis in (0, 1))

    def add(self, other, top, left):
        self.cells |= {(r + top, c + left): text for (r, c), text in other.cells.items()}
        self.selections += (
            Selection(s.top + top, s.left + left, s.bottom + top, s.right + left, s.meaning)
            for s in other.selections
        )

    def turned(self):
        cells = {(c, r): text for (r, c), text in self.cells.items()}
        return Block(cells, [selection.turned() for selection in self.selections])

    def sheet(self, name):
        height, width = self.size
        rows = [[self.cells.get((r, c), "") for c in range(width)] for r in range(height)]
        return RawSheet(Path("our club.xlsx"), name, rows)


class Drawing:
    """`results` is the history, by night and name. `tabs` has each sheet with its selections."""

    def __init__(self, dice):
        self.dice = dice
        self.people = dice.sample(NAMES, dice.randint(4, 12))
        first = dice.choice([0, 1, 8, 9])
        months = [divmod(2025 * 12 + first + n, 12) for n in range(dice.randint(2, 6))]
        self.days = [_third_thursday(year, month + 1) for year, month in months]
        self.figures = dice.choice(
            [
                ["wins"],
                ["wins", "buncos"],
                ["wins", "losses", "buncos"],
                ["wins", "buncos", "prizes"],
            ]
        )
        self.results = {day: self._night(n) for n, day in enumerate(self.days)}
        self.titles = {figure: dice.choice(TITLES[figure]) for figure in self.figures}
        self.corner = dice.choice(["Name", "Player", "Members", "", "Gals"])
        self.style = dice.choice(["%Y-%m-%d", "%m/%d/%Y", "%b %d, %Y", "%b %d", "%B", "%b %Y"])
        self.away = dice.choice(["", "", "-", "abs"])
        self.has_totals, self.is_across = dice.random() < 0.5, dice.random() < 0.3
        self.layout = dice.choice(LAYOUTS)
        self.tabs = self._draw()

    def _night(self, number):
        dice, night = self.dice, {}
        for place, name in enumerate(self.people):
            if place % len(self.days) == number or dice.random() < 0.85:
                wins = dice.randint(6, 18)
                row = {"wins": wins, "losses": 24 - wins, "buncos": dice.randint(0, 4)}
                row["prizes"] = dice.choice([0, 0, 10, 25])
                night[name] = {figure: row[figure] for figure in self.figures}
        return night

    def _cell(self, day, name, figure):
        if name not in self.results[day]:
            return self.away
        value = self.results[day][name][figure]
        return value if value or figure != "prizes" else ""

    def _total(self, name, figure):
        return sum(night.get(name, {}).get(figure, 0) for night in self.results.values())

    def _sum(self, day, figure):
        return sum(row[figure] for row in self.results[day].values())

    def _when(self, day):
        return day.strftime(self.style)

    def _finished(self, block, title=None, is_a_date=False):
        """Turn a block if names run across, and give it its own title."""
        block = block.turned() if self.is_across else block
        whole = Block()
        if title:
            whole.put(0, 0, [title], "dates" if is_a_date else "")
        whole.add(block, self.dice.choice([1, 1, 2]) if title else 0, 0)
        return whole

    def _grid(self, figures):
        block, top = Block(), 2 if len(figures) > 1 else 1
        block.put(top - 1, 0, [self.corner])
        block.put(top, 0, self.people, "names", down=True)
        column, bottom = 1, top + len(self.people)
        for day in [*self.days, None] if self.has_totals else self.days:
            block.put(0, column, [self._when(day) if day else "Total"], "dates" if day else "")
            for figure in figures:
                if top == 2:
                    block.put(1, column, [self.titles[figure]])
                cells = [
                    self._cell(day, name, figure) if day else self._total(name, figure)
                    for name in self.people
                ]
                meaning = figure if day else "total" if figure == "wins" else "nothing"
                block.put(top, column, cells, meaning, down=True)
                if day and self.has_totals:
                    block.put(bottom, column, [self._sum(day, figure)])
                    block.put(bottom, 0, ["Total"])
                column += 1
        return block

    def _lines_per_name(self):
        block, row = Block(), 1
        block.put(0, 0, [self.corner, ""])
        block.put(0, 2, [self._when(day) for day in self.days], "dates")
        for name in self.people:
            block.put(row, 0, [name])
            for figure in self.figures:
                block.put(row, 1, [self.titles[figure]])
                block.put(row, 2, [self._cell(day, name, figure) for day in self.days], figure)
                row += 1
        block.selections.append(Selection(1, 0, row - 1, 0, "names"))
        return block

    def _list(self):
        block, repeats = Block(), self.dice.random() < 0.5
        lines = [(day, name) for day in self.days for name in self.results[day]]
        block.put(0, 0, ["Date", self.corner or "Name", *self.titles.values()])
        firsts = dict(reversed(lines))
        whens = [self._when(day) if repeats or firsts[day] == name else "" for day, name in lines]
        block.put(1, 0, whens, "dates", down=True)
        block.put(1, 1, [name for _, name in lines], "names", down=True)
        for column, figure in enumerate(self.figures, 2):
            block.put(1, column, [self._cell(*line, figure) for line in lines], figure, down=True)
        return block

    def _one_night(self, day):
        block, names = Block(), list(self.results[day])
        block.put(0, 0, [self.corner, *self.titles.values()])
        block.put(1, 0, names, "names", down=True)
        for column, figure in enumerate(self.figures, 1):
            block.put(1, column, [self._cell(day, n, figure) for n in names], figure, down=True)
        if self.has_totals:
            block.put(1 + len(names), 0, ["Totals", *(self._sum(day, f) for f in self.figures)])
        return block

    def _draw(self):
        if self.layout == "tabs":
            is_in_title = self.dice.random() < 0.5
            return [
                self._page(
                    [self._finished(self._one_night(day), is_in_title and self._when(day), True)],
                    f"{day:%b}" if is_in_title else self._when(day).replace("/", "-"),
                )
                for day in self.days
            ]
        if self.layout in ("stacked", "side by side"):
            blocks = [self._finished(self._one_night(d), self._when(d), True) for d in self.days]
        elif self.layout == "grid per figure":
            names = {"wins": "Wins", "losses": "Losses", "buncos": "Buncos", "prizes": "Prizes"}
            blocks = [self._finished(self._grid([f]), names[f]) for f in self.figures]
        elif self.layout == "grid":
            blocks = [self._finished(self._grid(self.figures))]
        else:
            blocks = [
                self._list() if self.layout == "list" else self._finished(self._lines_per_name())
            ]
        return [self._page(blocks, "Sheet1")]

    def _page(self, blocks, name):
        dice, page = self.dice, Block()
        top, left = dice.choice([0, 0, 1]), dice.choice([0, 0, 1, 2])
        years = "2025" if self.days[-1].year == 2025 else dice.choice(["2025-26", "2025"])
        if dice.random() < 0.7:
            page.put(top, left, [dice.choice(["Elm Street Bunco ", "Dice Divas ", ""]) + years])
            top += dice.choice([1, 2])
        elif dice.random() < 0.5:
            page.put(top, left, ["Dice Divas"])
            top += dice.choice([1, 2])
        column = left
        for block in blocks:
            page.add(block, top, column)
            if self.layout == "side by side":
                column += block.size[1] + dice.choice([1, 1, 2])
            else:
                top += block.size[0] + dice.choice([0, 1, 2])
        if dice.random() < 0.5:
            page.put(page.size[0] + 1, left, [dice.choice(NOTES)])
        return page.sheet(name), page.selections


def _third_thursday(year, month):
    first = (calendar.THURSDAY - date(year, month, 1).weekday()) % 7 + 1
    return date(year, month, first + 14)
