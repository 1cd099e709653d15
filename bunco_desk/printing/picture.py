"""A night's winners and the standings are drawn as one picture, for the group chat."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from bunco_desk.domain.awarding.past_prizes import outcomes_to_show
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.basics.words import count, listed, percentage
from bunco_desk.domain.fundraiser.fundraising import progress
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.seasons import RANK_KEYS, Season
from bunco_desk.domain.season.standings import Standing
from bunco_desk.printing.canvas import CENTRE, PAPER, QUIET, RIGHT, Canvas
from bunco_desk.printing.night_season import season_of, standings_after
from bunco_desk.printing.stationery import Stationery
from bunco_desk.services.club import members
from bunco_desk.storage.club_file import ClubFile

_WIDE, _SCALE = 360, 3  # a phone's width in its own points, and pixels to each
_SIDE = 34
_HEAD, _PRIZE, _RAISED, _TITLE, _RANK, _FOOT = 132, 46, 70, 44, 27, 40  # heights of the parts
_WIDEST_WORTH = 110
_LINE_HEIGHT, _LETTERS_A_LINE = 20, 23
_MOST_PRIZES, _MOST_RANKED, _MOST_NAMES = 10, 5, 4


class PrizeWon(NamedTuple):
    """A prize that was won is worded as its name, its winners and its worth."""

    prize: str
    names: str
    worth: str


@dataclass(frozen=True, slots=True)
class NightPicture:
    """The picture shows the winners, and the leaders or what was raised. It never says who owes."""

    night: Night | None
    people: Mapping[PersonId, Person]
    season: Season
    standings: Sequence[Standing]

    @classmethod
    def read(cls, club: ClubFile, night: Night) -> Self:
        with club.reading():
            season = season_of(club, night)
            return cls(night, members.everyone(club), season, standings_after(club, season, night))

    def prizes_won(self, stationery: Stationery) -> list[PrizeWon]:
        prizes = []
        for outcome in outcomes_to_show(self.night) if self.night else ():
            if not outcome.award:
                continue
            title = outcome.prize.name
            if outcome.by_roll_off:
                title += ", by a roll-off"
            if len(outcome.award) > 1:
                title += ", shared"
            names = (self.people[person].name for person, _ in outcome.award)
            worth = outcome.cash_words(stationery.money)
            prizes.append(PrizeWon(title, listed(names, most=_MOST_NAMES), worth))
        return prizes

    def image(self, stationery: Stationery) -> QImage:
        prizes = self.prizes_won(stationery)[:_MOST_PRIZES]
        fundraiser = self.night if self.night and self.night.kind == "fundraiser" else None
        leaders, more_tied = ([], 0) if fundraiser else self._leaders()
        below_prizes = _HEAD + sum(_PRIZE + _more_room(won.names) for won in prizes)
        high = below_prizes + _FOOT
        if fundraiser:
            high += _RAISED
        if leaders:
            high += _TITLE + _RANK * len(leaders)
        if more_tied:
            high += _RANK
        image = QImage(_WIDE * _SCALE, high * _SCALE, QImage.Format.Format_RGB32)
        image.fill(PAPER)
        with QPainter(image) as painter:
            canvas = Canvas(painter, _SCALE, stationery.theme)
            canvas.frame(QRectF(4, 4, _WIDE - 8, high - 8), 0.9)
            _draw_heading(canvas, stationery)
            _draw_prizes(canvas, prizes)
            if leaders or fundraiser:
                canvas.trim(QPointF(_SIDE, below_prizes + 6), _WIDE - 2 * _SIDE)
            if fundraiser:
                _draw_raised(canvas, stationery, fundraiser, below_prizes)
            if leaders:
                self._draw_leaders(canvas, stationery, leaders, more_tied, below_prizes)
        return image

    def _leaders(self) -> tuple[list[Standing], int]:
        """Return the leaders to list, and how many more are tied with them and left off."""
        leaders = [row for row in self.standings if row.rank and row.rank <= _MOST_RANKED]
        shown = leaders if len(leaders) <= _MOST_RANKED + 4 else leaders[: _MOST_RANKED + 3]
        return shown, len(leaders) - len(shown)

    def _draw_leaders(
        self,
        canvas: Canvas,
        stationery: Stationery,
        leaders: Sequence[Standing],
        more_tied: int,
        top: float,
    ) -> None:
        title = f"{self.season.name} standings"
        canvas.text(_band(top + 14, 26), title, 18, "title", canvas.accent)
        top += _TITLE
        for standing in leaders:
            name, figure = standing.person.name, self._ranked_figure(stationery, standing)
            canvas.text(_band(top, _RANK, 0, 270), str(standing.rank), 17, "bold", canvas.accent)
            canvas.text(
                _band(top, _RANK, 24, 88), name, 17, "bold" if standing.rank == 1 else "body"
            )
            canvas.text(_band(top, _RANK, 206), figure, 16, colour=QUIET, align=RIGHT)
            top += _RANK
        if more_tied:
            canvas.text(_band(top, _RANK, 24), f"and {more_tied} more, tied", 16, colour=QUIET)

    def _ranked_figure(self, stationery: Stationery, standing: Standing) -> str:
        key = self.season.ranking.rank_by
        if key == "winnings":
            return stationery.money(standing.winnings)
        if key == "win_rate":
            return percentage(standing.win_rate or 0)
        return count(getattr(standing, key) or 0, RANK_KEYS[key].removesuffix("s"))


def _band(top: float, high: float, left: float = 0, right: float = 0) -> QRectF:
    """Return a strip across the picture, set in by `left` and `right` from its margins."""
    return QRectF(_SIDE + left, top, _WIDE - 2 * _SIDE - left - right, high)


def _more_room(names: str) -> int:
    """Return the extra height for those who share a prize: more lines, not smaller letters."""
    return _LINE_HEIGHT * (len(names) // _LETTERS_A_LINE)


def _draw_heading(canvas: Canvas, stationery: Stationery) -> None:
    canvas.banner(_band(32, 36))
    canvas.text(_band(72, 28), stationery.title or stationery.club, 20, "title", align=CENTRE)
    if stationery.day:
        canvas.text(
            _band(100, 20), stationery.spell(stationery.day), 15, colour=QUIET, align=CENTRE
        )


def _draw_prizes(canvas: Canvas, prizes: Sequence[PrizeWon]) -> None:
    top = _HEAD
    for prize, names, worth in prizes:
        canvas.text(_band(top, 18, 0, 60), prize, 14, "bold", canvas.accent)
        more = _more_room(names)
        beside = min(_WIDEST_WORTH, max(60, 12 * len(worth))) if worth else 0
        box = _band(top + 17, 25 + more, 0, beside)
        if more:
            canvas.paragraph(box, names, 17, "bold")
        else:
            canvas.text(box, names, 19, "bold")
        canvas.text(
            _band(top + 17, 25, _WIDE - 2 * _SIDE - beside + 8), worth, 19, "bold", align=RIGHT
        )
        top += _PRIZE + more


def _draw_raised(canvas: Canvas, stationery: Stationery, night: Night, top: float) -> None:
    raised = stationery.money(max(0, progress(night).raised))
    words = f"We raised {raised} for {night.cause or 'the cause'}!"
    canvas.paragraph(_band(top + 14, 56), words, 20, "title", canvas.accent, CENTRE)
