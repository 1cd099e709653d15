"""What the big screen draws, on a stage of 960 by 540. It never shows who owes."""

from PySide6.QtCore import QPointF, QRectF

from bunco_desk.domain.awarding.prizes import last_to_roll
from bunco_desk.domain.basics.names import short_names
from bunco_desk.domain.basics.words import count, listed
from bunco_desk.domain.fundraiser.fundraising import progress
from bunco_desk.domain.fundraiser.supporters import thanked_on_screen
from bunco_desk.domain.game.seating import current_round, next_round
from bunco_desk.domain.game.tally import leaders, tally
from bunco_desk.domain.model.table import Round, Seat
from bunco_desk.printing.canvas import CENTRE, INK, PAPER, QUIET, RIGHT, Canvas
from bunco_desk.ui.room.show import Show

STAGE = QRectF(0, 0, 960, 540)
_TABLES_IN_VIEW, _NAMES_A_PAGE, _LEADERS, _SPONSORS = 6, 16, 5, 2


class Scene:
    def __init__(self, canvas: Canvas, show: Show, page: int) -> None:
        self._canvas, self._show, self._page = canvas, show, page
        self._night, self._desk = show.night, show.desk
        self._short = short_names({p.person: show.desk.name(p.person) for p in show.night.players})
        self._bottom = 470 if self._night.kind == "fundraiser" else 524

    def draw(self) -> None:
        canvas, night = self._canvas, self._night
        if self._show.is_ringing:
            canvas.text(STAGE, "Bell!", 200, "theme", PAPER, CENTRE)
            return
        if self._show.is_over:
            self._prizes()
        elif night.rounds and (tables := next_round(night)):
            self._round(tables)
        else:
            self._title(
                night.title or self._desk.details.name,
                f"{count(len(night.here), 'player')} here" * bool(night.here),
            )
            canvas.text(
                QRectF(40, 400, 880, 64), self._show.clock, 56, "bold", canvas.accent, CENTRE
            )
        if night.kind == "fundraiser":
            self._goal()

    def _title(self, title: str, below: str) -> None:
        canvas = self._canvas
        canvas.banner(QRectF(40, 24, 880, 90))
        canvas.trim(QPointF(40, 132), 880, 9)
        canvas.text(QRectF(40, 160, 880, 170), title, 68, "title", INK, CENTRE)
        canvas.text(QRectF(40, 335, 880, 70), below, 42, "bold", canvas.accent, CENTRE)

    def _round(self, tables: Round) -> None:
        canvas, rules, index = self._canvas, self._night.rules, current_round(self._night)
        for n in range(3):
            canvas.die(QPointF(70 + n * 104, 66), 92, rules.target(index), solid=True)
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
        (self._tables if len(tables) <= _TABLES_IN_VIEW else self._names)(area, tables)
        self._leaders(QRectF(712, 150, 224, area.height()))

    def _name(self, seat: Seat) -> str:
        return self._night.ghost_name(seat) if seat < 0 else self._short.get(seat, "")

    def _tables(self, area: QRectF, tables: Round) -> None:
        canvas, high = self._canvas, min(125, (area.height() + 8) / len(tables))
        for n, table in enumerate(tables):
            box = QRectF(area.left(), area.top() + n * high, area.width(), high - 8)
            canvas.box(box, PAPER, None, 12)
            canvas.text(
                QRectF(box.left() + 10, box.top(), 92, box.height()),
                str(n + 1) if n else "Head",
                40 if n else 34,
                "title",
                canvas.accent,
                CENTRE,
            )
            wide = (box.width() - 116) / len(table.sides)
            for place, side in enumerate(table.sides):
                cell = QRectF(
                    box.left() + 110 + place * wide, box.top() + 3, wide - 6, box.height() - 6
                )
                canvas.box(cell, canvas.accent if side.won else None, None, 9)
                names = (" &\n" if high > 100 else " & ").join(map(self._name, side.seats))
                canvas.text(
                    cell.adjusted(6, 0, -6, 0),
                    names,
                    36 if high > 100 else 32,
                    "bold",
                    PAPER if side.won else INK,
                    CENTRE,
                )

    def _names(self, area: QRectF, tables: Round) -> None:
        """A large room finds its seats by name, a page at a time."""
        canvas = self._canvas
        places = {person: n for n, table in enumerate(tables) for person in table.people}
        people = [person for person in self._desk.people if person in places]
        pages = -(-len(people) // _NAMES_A_PAGE) or 1
        first, lines = self._page % pages * _NAMES_A_PAGE, _NAMES_A_PAGE // 2
        high = (area.height() - 30) / lines
        for n, person in enumerate(people[first : first + _NAMES_A_PAGE]):
            line = QRectF(
                area.left() + 10 + n // lines * 344, area.top() + n % lines * high, 308, high
            )
            canvas.box(line.adjusted(-10, 1, 10, -1), PAPER, None, 8)
            canvas.text(line.adjusted(0, 0, -70, 0), self._desk.name(person), 27)
            canvas.text(
                line,
                str(places[person] + 1) if places[person] else "Head",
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

    def _leaders(self, area: QRectF) -> None:
        canvas, tallies = self._canvas, tally(self._night)
        canvas.box(area, PAPER, None, 12)
        inner, high = area.adjusted(14, 6, -14, -6), (area.height() - 130) / _LEADERS
        canvas.text(
            QRectF(inner.left(), inner.top(), inner.width(), 36),
            "Most wins",
            26,
            "title",
            canvas.accent,
        )
        for n, person in enumerate([p for p in leaders(tallies) if tallies[p].wins][:_LEADERS]):
            line = QRectF(inner.left(), inner.top() + 38 + n * high, inner.width(), high)
            canvas.text(line.adjusted(0, 0, -44, 0), self._short[person], 28)
            canvas.text(line, str(tallies[person].wins), 28, "bold", align=RIGHT)
        holders = listed(
            (self._short[p] for p in last_to_roll("buncos", self._night, tallies)), "or", most=3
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

    def _prizes(self) -> None:
        canvas, won, shown = self._canvas, self._show.winners(), self._show.revealed

        def names(number: int) -> str:
            return listed((self._desk.name(person) for person, _ in won[number].award), most=5)

        if not shown or not won:
            self._title("And the winners are…", "")
        elif shown <= len(won):
            outcome = won[shown - 1]
            worth = outcome.prize.gift or self._desk.money(outcome.paid_out) * bool(
                outcome.paid_out
            )
            self._title(names(shown - 1), " · ".join(filter(None, (outcome.prize.name, worth))))
        else:
            self._title("", "")
            high = min(70, (self._bottom - 150) / len(won))
            for line, number in enumerate(reversed(range(len(won)))):
                canvas.text(
                    QRectF(40, 150 + line * high, 340, high),
                    won[number].prize.name,
                    high * 0.48,
                    "title",
                    canvas.accent,
                    RIGHT,
                )
                canvas.text(
                    QRectF(404, 150 + line * high, 516, high), names(number), high * 0.48, "bold"
                )

    def _goal(self) -> None:
        canvas, night, raised = self._canvas, self._night, max(0, progress(self._night).raised)
        money, bar = self._desk.money, QRectF(24, 514, 912, 16)
        words = (
            f"{money(raised)}{f' of {money(night.goal)}' * bool(night.goal)} raised "
            f"for {night.cause or 'the cause'}"
        )
        if self._page % 2 and (sponsors := thanked_on_screen(night)):
            first = self._page // 2 * _SPONSORS % (len(sponsors) + -len(sponsors) % _SPONSORS)
            words = f"With thanks to {listed(sponsors[first : first + _SPONSORS])}"
        canvas.text(QRectF(24, 474, 912, 38), words, 29, "bold", align=CENTRE)
        if night.goal:
            canvas.box(bar, PAPER, canvas.accent, 8)
            bar.setWidth(bar.width() * min(1, raised / night.goal))
            canvas.box(bar, canvas.accent, None, 8)
