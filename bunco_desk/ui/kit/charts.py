"""This module paints the app's two charts, because Qt's own are under the GPL."""

from collections.abc import Mapping, Sequence
from datetime import date
from itertools import pairwise

from PySide6.QtCore import QLocale, QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QFrame

from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.layout import sized
from bunco_desk.ui.kit.look import font, look, px
from bunco_desk.ui.kit.paint import CENTRE, RIGHT, draw_box, draw_icon, draw_text
from bunco_desk.ui.kit.stamps import Painter

_MOST_LINES = 12


def _draw_months(
    painter: Painter, days: Sequence[date], centres: Sequence[float], top: int
) -> None:
    """Label the foot of a chart with as many months as fit, or with years for a long span."""
    shows_years = bool(days) and (days[-1] - days[0]).days > 400
    width = px(52)
    free_from = -1000.0
    for day, x in zip(days, centres, strict=True):
        if x - width / 2 >= free_from:
            text = QLocale().toString(local.to_qdate(day), "yyyy" if shows_years else "MMM")
            draw_text(
                painter,
                QRect(round(x - width / 2), top, width, px(24)),
                text,
                look.colours.quiet,
                align=CENTRE,
            )
            free_from = x + width * 0.3


class RaceChart(QFrame):
    """The race chart shows each member's rank night by night.

    Pointing, or pressing Up and Down, picks out one line.
    """

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("kind", "card")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        sized(self, least=(0, 380))
        self._race: Sequence[tuple[date, Mapping[int, int]]] = []
        self._names: Mapping[int, str] = {}
        self.people: list[int] = []
        self.picked = 0

    def show_race(
        self, race: Sequence[tuple[date, Mapping[int, int]]], names: Mapping[int, str]
    ) -> None:
        self._race, self._names = race, names
        self.people = list(race[-1][1])[:_MOST_LINES] if race else []
        self._pick(0)

    def _pick(self, number: int) -> None:
        self.picked = max(0, min(number, len(self.people) - 1))
        if self.people:
            person = self.people[self.picked]
            ranks = ", ".join(str(ranks.get(person, "none")) for _, ranks in self._race)
            self.setAccessibleName(f"The race. {self._names[person]}'s ranks: {ranks}")
        self.update()

    @property
    def _plot(self) -> QRect:
        return self.rect().adjusted(px(64), px(16), -px(210), -px(40))

    def _point(self, night: int, place: float) -> QPointF:
        plot = self._plot
        across = night / (len(self._race) - 1) if len(self._race) > 1 else 1
        return QPointF(
            plot.left() + plot.width() * across,
            plot.top() + plot.height() * (place - 0.5) / max(6, len(self.people)),
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        colours = look.colours
        with Painter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place in range(1, len(self.people) + 1):
                y = round(self._point(0, place).y())
                draw_text(
                    painter,
                    QRect(0, y - px(12), px(40), px(24)),
                    str(place),
                    colours.quiet,
                    align=RIGHT,
                )
            centres = [self._point(n, 1).x() for n in range(len(self._race))]
            _draw_months(
                painter, [day for day, _ in self._race], centres, self._plot.bottom() + px(6)
            )
            for number in sorted(range(len(self.people)), key=lambda n: n == self.picked):
                self._paint_line(painter, number)

    def _paint_line(self, painter: Painter, number: int) -> None:
        colours = look.colours
        person = self.people[number]
        is_picked = number == self.picked
        below_the_rest = len(self.people) + 0.4
        points = [
            self._point(night, min(ranks[person], below_the_rest))
            for night, (_, ranks) in enumerate(self._race)
            if person in ranks
        ]
        # Players who are tied share a rank, but each line ends beside its own name.
        points[-1] = self._point(len(self._race) - 1, number + 1)
        path = QPainterPath(points[0])
        for before, after in pairwise(points):
            middle = (before.x() + after.x()) / 2
            path.cubicTo(QPointF(middle, before.y()), QPointF(middle, after.y()), after)
        colour = QColor(colours.accent_ink if is_picked else colours.edge)
        painter.strokePath(path, QPen(colour, px(4 if is_picked else 1.5)))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        for point in points:
            painter.drawEllipse(point, px(6 if is_picked else 3), px(6 if is_picked else 3))
        end = self._point(len(self._race) - 1, number + 1).toPoint() + QPoint(px(14), -px(12))
        box = QRect(end.x(), end.y(), px(188), px(24))
        draw_text(
            painter,
            box,
            self._names[person],
            colours.accent_ink if is_picked else colours.ink,
            font(bold=is_picked),
        )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        plot = self._plot
        self._pick(
            int((event.position().y() - plot.top()) * max(6, len(self.people)) / plot.height())
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._pick(self.picked + (1 if event.key() == Qt.Key.Key_Down else -1))
        else:
            super().keyPressEvent(event)


class NightsChart(QFrame):
    """This chart shows a player's wins night by night, and marks the nights that won a prize."""

    def __init__(self, nights: Sequence[tuple[date, int, bool]]) -> None:
        super().__init__()
        self._nights = nights
        self.setProperty("kind", "card")
        sized(self, height=132)
        self.setAccessibleName("Wins by night: " + ", ".join(str(wins) for _, wins, _ in nights))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        colours = look.colours
        plot = self.rect().adjusted(px(66), px(28), -px(14), -px(28))
        shown = self._nights[-max(1, plot.width() // px(30)) :]
        step = min(px(52), plot.width() // len(shown))
        most_wins = max(wins for _, wins, _ in shown) or 1
        with Painter(self) as painter:
            draw_text(
                painter, QRect(px(14), plot.top(), px(50), plot.height()), "Wins", colours.quiet
            )
            for number, (_, wins, won_a_prize) in enumerate(shown):
                height = max(2, plot.height() * wins // most_wins)
                bar = QRect(
                    plot.left() + number * step + px(3),
                    plot.bottom() - height,
                    step - px(6),
                    height,
                )
                draw_box(painter, bar, colours.accent if won_a_prize else colours.edge, radius=4)
                above = QRect(bar.left() - px(3), bar.top() - px(22), step, px(22))
                draw_text(painter, above, str(wins), colours.ink, align=CENTRE)
                if won_a_prize and height > px(20):
                    draw_icon(painter, bar, "trophy", "#FFFFFF", 16)
            centres = [plot.left() + (number + 0.5) * step for number in range(len(shown))]
            _draw_months(painter, [day for day, _, _ in shown], centres, plot.bottom() + px(2))
