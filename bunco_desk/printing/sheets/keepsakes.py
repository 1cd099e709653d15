"""Players take home name tags, labelled prize envelopes and the season's certificates."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Self

from PySide6.QtCore import QPointF, QRectF

from bunco_desk.domain.awarding.finishing import envelopes
from bunco_desk.domain.awarding.prizes import outcomes
from bunco_desk.domain.basics.names import plain_name
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.basics.words import listed, table_name
from bunco_desk.domain.game.tables_ahead import starting_tables
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.season.awards import ATTENDANCE, CHAMPION, SeasonAward
from bunco_desk.printing.canvas import CENTRE, QUIET, Canvas
from bunco_desk.printing.catalogue import NameTagOptions, NoOptions
from bunco_desk.printing.document import Document, Page
from bunco_desk.printing.gathering import Gathering, GatheringDocument, read_gathering
from bunco_desk.printing.layout import page_edge, whole_page
from bunco_desk.printing.night_season import season_of
from bunco_desk.printing.stationery import Stationery
from bunco_desk.services.club import members
from bunco_desk.services.season import seasons
from bunco_desk.storage.club_file import ClubFile

Drawing = Callable[[Canvas, QRectF], None]  # draws one label in a box
# An award's title on its certificate, and the words that lead up to its figure.
_CITATIONS = {
    CHAMPION: ("Bunco Champion", "for finishing in first place, with"),
    "Most buncos": ("Most Buncos", "for rolling"),
    "Most babies": ("Most Baby Buncos", "for rolling"),
    "Most travelers": ("Top Traveler", "for taking home"),
    "Most losses": ("Most Losses", "for being a good sport through"),
    ATTENDANCE: ("Perfect Attendance", "for playing with us"),
}


class _LabelPaper(NamedTuple):
    """The usual sheets of sticky labels have these counts and sizes, in points."""

    across: int
    down: int
    wide: float
    high: float
    gap_x: float
    gap_y: float


_TAGS = {"letter": _LabelPaper(2, 4, 243, 168, 27, 13.5), "a4": _LabelPaper(2, 4, 255, 170, 14, 14)}
_LABELS = {"letter": _LabelPaper(2, 5, 288, 144, 13.5, 0), "a4": _LabelPaper(2, 4, 281, 192, 7, 0)}


def _label_pages(
    stationery: Stationery, labels: _LabelPaper, drawings: Sequence[Drawing], blank: Drawing | None
) -> list[Page]:
    """Return pages with a label for each drawing. Any `blank` fills the rest of the last page."""
    page = whole_page(stationery)
    step_x, step_y = labels.wide + labels.gap_x, labels.high + labels.gap_y
    left = (page.width() - labels.across * step_x + labels.gap_x) / 2
    top = (page.height() - labels.down * step_y + labels.gap_y) / 2
    labels_a_page = labels.across * labels.down

    def draw(first: int, canvas: Canvas) -> None:
        for place in range(labels_a_page):
            drawing = drawings[first + place] if first + place < len(drawings) else blank
            if drawing:
                row, column = divmod(place, labels.across)
                box = QRectF(left + column * step_x, top + row * step_y, labels.wide, labels.high)
                drawing(canvas, box.adjusted(4, 4, -4, -4))

    return [partial(draw, first) for first in range(0, max(1, len(drawings)), labels_a_page)]


def _band(box: QRectF, top: float, high: float, inset: float = 26) -> QRectF:
    """Return a strip across the box. `top` and `high` are shares of its height."""
    return QRectF(
        box.left() + inset,
        box.top() + top * box.height(),
        box.width() - 2 * inset,
        high * box.height(),
    )


@dataclass(frozen=True, slots=True)
class NameTags(Document):
    """Each player gets a name tag. At a fundraiser, it also gives the table to start at."""

    gathering: Gathering
    named_cards: bool

    @classmethod
    def read(cls, club: ClubFile, night: Night | None, options: NameTagOptions) -> Self:
        return cls(read_gathering(club, night), options.named_cards)

    def pages(self, stationery: Stationery) -> list[Page]:
        night = self.gathering.night
        tables = starting_tables(night) if night and night.kind == "fundraiser" else {}
        people = self.gathering.players if self.named_cards else ()
        tags = [partial(_draw_tag, self.gathering.name(who), tables.get(who)) for who in people]
        return _label_pages(stationery, _TAGS[stationery.paper], tags, _draw_blank_tag)


def _draw_tag_heading(canvas: Canvas, box: QRectF) -> None:
    canvas.frame(box, 0.7)
    words = canvas.theme.heading
    canvas.text(_band(box, 0.11, 0.14, 30), words, 15, "theme", canvas.accent, CENTRE)


def _draw_blank_tag(canvas: Canvas, box: QRectF) -> None:
    _draw_tag_heading(canvas, box)
    y = box.top() + 0.68 * box.height()
    canvas.line(QPointF(box.left() + 30, y), QPointF(box.right() - 30, y))


def _draw_tag(name: str, table: int | None, canvas: Canvas, box: QRectF) -> None:
    _draw_tag_heading(canvas, box)
    name = plain_name(name)
    first_names, _, surname = name.rpartition(" ")
    if "'s guest" in name or not first_names:
        first_names, surname = name, ""
    canvas.text(_band(box, 0.27, 0.32, 18), first_names, 40, "title", align=CENTRE)
    canvas.text(_band(box, 0.59, 0.15), surname, 17, align=CENTRE)
    if table is not None:
        canvas.text(_band(box, 0.75, 0.12), table_name(table), 13, "bold", canvas.accent, CENTRE)


class _Label(NamedTuple):
    title: str = ""
    worth: str = ""
    winner: str = ""


class EnvelopeLabels(GatheringDocument):
    """A finished night has a label for each winner, and any other night one for each prize."""

    def pages(self, stationery: Stationery) -> list[Page]:
        night = self.gathering.night
        if night and night.finished:
            labels = self._for_winners(night, stationery)
        else:
            labels = self._for_prizes(stationery)
        drawings = [partial(_draw_label, stationery, label) for label in labels]
        blank = None if labels else partial(_draw_label, stationery, _Label())
        return _label_pages(stationery, _LABELS[stationery.paper], drawings, blank)

    def _for_winners(self, night: Night, stationery: Stationery) -> list[_Label]:
        labels = []
        for envelope in envelopes(night, outcomes(night)):
            prizes = [prize for prize, _ in envelope.prizes]
            cash = [stationery.money(envelope.amount)] if envelope.amount else []
            gifts = [prize.gift for prize in prizes if prize.gift]
            title = listed(prize.name for prize in prizes)
            labels.append(_Label(title, listed(cash + gifts), self.gathering.name(envelope.person)))
        return labels

    def _for_prizes(self, stationery: Stationery) -> list[_Label]:
        gathering = self.gathering
        labels = []
        for prize, amount in zip(gathering.pot.prizes, gathering.prize_amounts, strict=True):
            cash = stationery.money(amount) if amount else ""
            labels.append(_Label(prize.name, prize.gift or cash))
        return labels


def _draw_label(stationery: Stationery, label: _Label, canvas: Canvas, box: QRectF) -> None:
    canvas.frame(box, 0.7)
    canvas.text(_band(box, 0.12, 0.27), label.title, 20, "title", canvas.accent, CENTRE)
    canvas.text(_band(box, 0.39, 0.2), label.worth, 22, "bold", align=CENTRE)
    if label.winner:
        canvas.text(_band(box, 0.59, 0.17), label.winner, 17, align=CENTRE)
    else:
        canvas.blank(_band(box, 0.57, 0.17, 36), "For")
    canvas.text(_band(box, 0.77, 0.11), stationery.occasion, 9, colour=QUIET, align=CENTRE)


@dataclass(frozen=True, slots=True)
class Certificates(Document):
    """Each winner of each of the season's awards gets a page. With none, one is left to fill in."""

    season_name: str
    awards: Sequence[SeasonAward]
    people: Mapping[PersonId, Person]

    @classmethod
    def read(cls, club: ClubFile, night: Night | None, options: NoOptions) -> Self:
        season = season_of(club, night)
        return cls(season.name, seasons.season_awards(club, season), members.everyone(club))

    def pages(self, stationery: Stationery) -> list[Page]:
        pages: list[Page] = [
            partial(self._draw, stationery, *_cited(award), self.people[winner].name)
            for award in self.awards
            for winner in award.winners
        ]
        return pages or [partial(self._draw, stationery, "", "", "")]

    def _draw(
        self, stationery: Stationery, award: str, why: str, winner: str, canvas: Canvas
    ) -> None:
        page = page_edge(stationery)
        canvas.frame(page, 1.6)
        canvas.text(_band(page, 0.12, 0.06, 70), stationery.club, 24, "title", align=CENTRE)
        season = self.season_name
        if "season" not in season.lower():
            season += " Season"
        canvas.text(_band(page, 0.18, 0.04), season, 16, colour=QUIET, align=CENTRE)
        for offset in (-70, 0, 70):
            centre = QPointF(page.center().x() + offset, page.top() + 0.3 * page.height())
            canvas.die(centre, 54, 6, solid=True)
        canvas.text(_band(page, 0.38, 0.11, 50), award, 46, "theme", canvas.accent, CENTRE)
        canvas.text(_band(page, 0.5, 0.04), "Presented to", 16, colour=QUIET, align=CENTRE)
        canvas.text(_band(page, 0.55, 0.1, 50), winner, 40, "title", align=CENTRE)
        if not winner:
            canvas.blank(_band(page, 0.43, 0.05, 90), "")
            canvas.blank(_band(page, 0.58, 0.05, 90), "")
        canvas.text(_band(page, 0.66, 0.06, 70), why, 18, align=CENTRE)
        foot = _band(page, 0.8, 0.05, 80)
        canvas.blank(foot.adjusted(0, 0, -0.42 * foot.width(), 0), "Signed")
        canvas.blank(foot.adjusted(0.63 * foot.width(), 0, 0, 0), "Date")


def _cited(award: SeasonAward) -> tuple[str, str]:
    """Return an award's title, and the words that follow its winner's name."""
    title, leading = _CITATIONS.get(award.name, (award.name, "for"))
    figure = award.why.replace("baby", "baby bunco").replace("babies", "baby buncos")
    return title, f"{leading} {figure}"
