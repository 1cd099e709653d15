"""The big screen's scenes are drawn on a stage of 960 by 540. They never show who owes."""

import math

from PySide6.QtCore import QPointF, QRectF

from bunco_desk.domain.awarding.prizes import last_to_roll
from bunco_desk.domain.basics.names import short_names
from bunco_desk.domain.basics.words import count, listed
from bunco_desk.domain.fundraiser.fundraising import progress
from bunco_desk.domain.fundraiser.supporters import thanked_on_screen
from bunco_desk.domain.game.seating import current_round, next_round
from bunco_desk.domain.game.tally import leaders, tally
from bunco_desk.domain.model.table import Round, Seat, is_ghost
from bunco_desk.printing.canvas import CENTRE, INK, PAPER, QUIET, RIGHT, Canvas
from bunco_desk.ui.room.raffle_scene import draw_raffle
from bunco_desk.ui.room.show import Show

STAGE = QRectF(0, 0, 960, 540)
_TABLES_IN_VIEW = 9
_NAMES_A_PAGE = 16
_MOST_LEADERS = 5
_SPONSORS_A_PAGE = 2


class Scene:
    """A scene draws what the room should see now: the bell, a round, prizes, the draw or a title.

    `page` counts up as time passes, and turns whatever does not fit on the stage at once.
    """

    def __init__(self, canvas: Canvas, show: Show, page: int) -> None:
        self._canvas = canvas
        self._show = show
        self._page = page
        self._night = show.night
        self._desk = show.desk
        self._short_names = short_names(
            {p.person: show.desk.name(p.person) for p in show.night.players}
        )
        self._bottom = 470 if self._night.kind == "fundraiser" else 524

    def draw(self) -> None:
        canvas = self._canvas
        night = self._night
        if self._show.is_ringing:
            canvas.text(STAGE, "Bell!", 200, "theme", PAPER, CENTRE)
            return
        if self._show.is_drawing:
            draw_raffle(canvas, self._show, self._page)
        elif self._show.is_over:
            self._draw_prizes()
        elif night.rounds and (tables := next_round(night)):
            self._draw_round(tables)
        else:
            players_here = f"{count(len(night.here), 'player')} here" if night.here else ""
            self._draw_title(night.title or self._desk.details.name, players_here)
            canvas.text(
                QRectF(40, 400, 880, 64), self._show.clock, 56, "bold", canvas.accent, CENTRE
            )
        if night.kind == "fundraiser":
            self._draw_goal()

    def _draw_title(self, title: str, below: str) -> None:
        canvas = self._canvas
        canvas.banner(QRectF(40, 24, 880, 90))
        canvas.trim(QPointF(40, 132), 880, 9)
        canvas.text(QRectF(40, 160, 880, 170), title, 68, "title", INK, CENTRE)
        canvas.text(QRectF(40, 335, 880, 70), below, 42, "bold", canvas.accent, CENTRE)

    def _draw_round(self, tables: Round) -> None:
        canvas = self._canvas
        rules = self._night.rules
        index = current_round(self._night)
        for die in range(3):
            canvas.die(QPointF(70 + die * 104, 66), 92, rules.target(index), solid=True)
        canvas.text(
            QRectF(345, 12, 400, 72),
            f"Rolling for {rules.target(index)}s",
            56,
            "title",
            canvas.accent,
        )
        canvas.text(
            QRectF(345, 82, 400, 38),
            f"Set {rules.set_number(index)} · Round {index + 1} of {rules.round_count}",
            30,
            "bold",
        )
        if self._show.clock:
            canvas.text(
                QRectF(750, 14, 190, 100),
                self._show.clock,
                78,
                "bold",
                INK if self._show.is_running else QUIET,
                RIGHT,
            )
        else:
            canvas.ornament(QPointF(884, 66), 96, index)
        canvas.trim(QPointF(24, 132), 912, 7)
        area = QRectF(24, 150, 672, self._bottom - 150)
        if len(tables) <= _TABLES_IN_VIEW:
            self._draw_tables(area, tables)
        else:
            self._draw_names(area, tables)
        self._draw_leaders(QRectF(712, 150, 224, area.height()))

    def _name(self, seat: Seat) -> str:
        return self._night.ghost_name(seat) if is_ghost(seat) else self._short_names.get(seat, "")

    def _draw_tables(self, area: QRectF, tables: Round) -> None:
        """Draw the tables one under another, each with its partners together."""
        canvas = self._canvas
        gap = 8 if len(tables) < 6 else 4
        height = min(125, (area.height() + gap) / len(tables))
        is_stacked = height > 100
        size = 36 if is_stacked else min(32, (height - gap) * 0.7)
        for number, table in enumerate(tables):
            box = QRectF(area.left(), area.top() + number * height, area.width(), height - gap)
            canvas.box(box, PAPER, None, 12)
            label = QRectF(box.left() + 8, box.top(), 92, box.height())
            words = str(number + 1) if number else "Head"
            label_size = min(40, box.height() * 0.8) if number else min(size, 34)
            canvas.text(label, words, label_size, "title", canvas.accent, CENTRE)
            sides = table.sides
            side_width = (box.right() - label.right() - 4) / len(sides)
            for place, side in enumerate(sides):
                left = label.right() + 4 + place * side_width
                cell = QRectF(left, box.top() + 2, side_width - 4, box.height() - 4)
                canvas.box(cell, canvas.accent if side.won else None, None, 9)
                names = (" &\n" if is_stacked else " & ").join(map(self._name, side.seats))
                ink = PAPER if side.won else INK
                canvas.text(cell.adjusted(6, 0, -6, 0), names, size, "bold", ink, CENTRE)

    def _draw_names(self, area: QRectF, tables: Round) -> None:
        """Draw each player's table beside her name, a page at a time, for a large room."""
        canvas = self._canvas
        table_of = {person: n for n, table in enumerate(tables) for person in table.people}
        people = [person for person in self._desk.people if person in table_of]
        pages = math.ceil(len(people) / _NAMES_A_PAGE) or 1
        first = (self._page % pages) * _NAMES_A_PAGE
        lines = _NAMES_A_PAGE // 2
        height = (area.height() - 30) / lines
        for place, person in enumerate(people[first : first + _NAMES_A_PAGE]):
            across, down = divmod(place, lines)
            line = QRectF(area.left() + 10 + across * 344, area.top() + down * height, 308, height)
            canvas.box(line.adjusted(-10, 1, 10, -1), PAPER, None, 8)
            canvas.text(line.adjusted(0, 0, -70, 0), self._desk.name(person), 27)
            canvas.text(
                line,
                str(table_of[person] + 1) if table_of[person] else "Head",
                27,
                "bold",
                canvas.accent,
                RIGHT,
            )
        foot = QRectF(area.left(), area.bottom() - 30, area.width(), 26)
        canvas.text(
            foot,
            f"Find your table · page {self._page % pages + 1} of {pages}",
            19,
            colour=QUIET,
            align=CENTRE,
        )

    def _draw_leaders(self, area: QRectF) -> None:
        canvas = self._canvas
        tallies = tally(self._night)
        canvas.box(area, PAPER, None, 12)
        inner = area.adjusted(14, 6, -14, -6)
        height = (area.height() - 130) / _MOST_LEADERS
        canvas.text(
            QRectF(inner.left(), inner.top(), inner.width(), 36),
            "Most wins",
            26,
            "title",
            canvas.accent,
        )
        with_wins = [person for person in leaders(tallies) if tallies[person].wins]
        for rank, person in enumerate(with_wins[:_MOST_LEADERS]):
            line = QRectF(inner.left(), inner.top() + 38 + rank * height, inner.width(), height)
            canvas.text(line.adjusted(0, 0, -44, 0), self._short_names[person], 28)
            canvas.text(line, str(tallies[person].wins), 28, "bold", align=RIGHT)
        holders = listed(
            (self._short_names[p] for p in last_to_roll("buncos", self._night, tallies)),
            "or",
            most=3,
        )
        canvas.text(
            QRectF(inner.left(), inner.bottom() - 78, inner.width(), 32),
            "Traveler",
            26,
            "title",
            canvas.accent,
        )
        canvas.text(
            QRectF(inner.left(), inner.bottom() - 46, inner.width(), 46),
            holders or "Nobody yet",
            28,
            "bold",
        )

    def _draw_prizes(self) -> None:
        """Draw the prize that was last revealed, or all of them once each has had its turn."""
        canvas = self._canvas
        prizes = self._show.winners()
        revealed = self._show.revealed

        def names(number: int) -> str:
            return listed((self._desk.name(person) for person, _ in prizes[number].award), most=5)

        if not revealed or not prizes:
            self._draw_title("And the winners are…", "")
        elif revealed <= len(prizes):
            outcome = prizes[revealed - 1]
            worth = outcome.worth_words(self._desk.money)
            self._draw_title(
                names(revealed - 1), " · ".join(filter(None, (outcome.prize.name, worth)))
            )
        else:
            self._draw_title("", "")
            height = min(70, (self._bottom - 150) / len(prizes))
            for line, number in enumerate(reversed(range(len(prizes)))):
                canvas.text(
                    QRectF(40, 150 + line * height, 340, height),
                    prizes[number].prize.name,
                    height * 0.48,
                    "title",
                    canvas.accent,
                    RIGHT,
                )
                canvas.text(
                    QRectF(404, 150 + line * height, 516, height),
                    names(number),
                    height * 0.48,
                    "bold",
                )

    def _draw_goal(self) -> None:
        """Draw what a fundraiser has raised. Every other page thanks some sponsors instead."""
        canvas = self._canvas
        night = self._night
        raised = max(0, progress(self._night).raised)
        money = self._desk.money
        bar = QRectF(24, 514, 912, 16)
        goal = f" of {money(night.goal)}" if night.goal else ""
        words = f"{money(raised)}{goal} raised for {night.cause or 'the cause'}"
        if self._page % 2 and (sponsors := thanked_on_screen(night)):
            sponsor_pages = math.ceil(len(sponsors) / _SPONSORS_A_PAGE)
            first = (self._page // 2 % sponsor_pages) * _SPONSORS_A_PAGE
            words = f"With thanks to {listed(sponsors[first : first + _SPONSORS_A_PAGE])}"
        canvas.text(QRectF(24, 474, 912, 38), words, 29, "bold", align=CENTRE)
        if night.goal:
            canvas.box(bar, PAPER, canvas.accent, 8)
            bar.setWidth(bar.width() * min(1, raised / night.goal))
            canvas.box(bar, canvas.accent, None, 8)
