"""Name tags, labels for the prize envelopes, and the season's certificates."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF

from bunco_desk.domain.awarding.finishing import envelopes
from bunco_desk.domain.awarding.prizes import outcomes
from bunco_desk.domain.basics.names import plain_name
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import listed, table_name
from bunco_desk.domain.game.tables_ahead import starting_tables
from bunco_desk.printing.canvas import CENTRE, QUIET, Canvas
from bunco_desk.printing.catalogue import PAPERS
from bunco_desk.printing.job import Job
from bunco_desk.printing.pages import Page, page_edge

Drawing = Callable[[Canvas, QRectF], None]
# Across, down, width, height and the two gaps, in points, as on the usual label sheets.
_TAGS = {"letter": (2, 4, 243, 168, 27, 13.5), "a4": (2, 4, 255, 170, 14, 14)}
_LABELS = {"letter": (2, 5, 288, 144, 13.5, 0), "a4": (2, 4, 281, 192, 7, 0)}


def _sheets(
    job: Job, grid: Sequence[float], drawings: Sequence[Drawing], blank: Drawing | None
) -> list[Page]:
    across, down, (wide, high, gap_x, gap_y) = int(grid[0]), int(grid[1]), grid[2:]
    paper, a_page = PAPERS[job.paper], across * down
    left = (paper[0] - across * (wide + gap_x) + gap_x) / 2
    top = (paper[1] - down * (high + gap_y) + gap_y) / 2
    every = [*drawings, *[blank] * (-len(drawings) % a_page if drawings else a_page)]

    def draw(first: int, canvas: Canvas) -> None:
        for place, drawing in enumerate(every[first : first + a_page]):
            x, y = place % across * (wide + gap_x), place // across * (high + gap_y)
            if drawing:
                drawing(canvas, QRectF(left + x, top + y, wide, high).adjusted(4, 4, -4, -4))

    return [partial(draw, first) for first in range(0, len(every), a_page)]


def _band(box: QRectF, top: float, high: float, inset: float = 26) -> QRectF:
    """`top` and `high` are shares of the box."""
    return QRectF(
        box.left() + inset,
        box.top() + top * box.height(),
        box.width() - 2 * inset,
        high * box.height(),
    )


def name_tags(job: Job) -> list[Page]:
    tables = starting_tables(job.night) if job.night and job.night.kind == "fundraiser" else {}

    def tag(person: PersonId | None, canvas: Canvas, box: QRectF) -> None:
        canvas.frame(box, 0.7)
        canvas.text(
            _band(box, 0.11, 0.14, 30), canvas.theme.heading, 15, "theme", canvas.accent, CENTRE
        )
        if person is None:
            canvas.line(
                QPointF(box.left() + 30, box.top() + 0.68 * box.height()),
                QPointF(box.right() - 30, box.top() + 0.68 * box.height()),
            )
            return
        name = plain_name(job.name(person))
        first, _, rest = (name, "", "") if "'s guest" in name else name.rpartition(" ")
        canvas.text(_band(box, 0.27, 0.32, 18), first or rest, 40, "title", align=CENTRE)
        canvas.text(_band(box, 0.59, 0.15), rest * bool(first), 17, align=CENTRE)
        where = table_name(tables[person]) if person in tables else ""
        canvas.text(_band(box, 0.75, 0.12), where, 13, "bold", canvas.accent, CENTRE)

    people = job.players if job.named_cards else ()
    return _sheets(job, _TAGS[job.paper], [partial(tag, who) for who in people], partial(tag, None))


def envelope_labels(job: Job) -> list[Page]:
    """One for each winner of a finished night, and before that one for each prize."""

    def label(title: str, worth: str, winner: str, canvas: Canvas, box: QRectF) -> None:
        canvas.frame(box, 0.7)
        canvas.text(_band(box, 0.12, 0.27), title, 20, "title", canvas.accent, CENTRE)
        canvas.text(_band(box, 0.39, 0.2), worth, 22, "bold", align=CENTRE)
        if winner:
            canvas.text(_band(box, 0.59, 0.17), winner, 17, align=CENTRE)
        else:
            canvas.blank(_band(box, 0.57, 0.17, 36), "For")
        canvas.text(_band(box, 0.77, 0.11), job.occasion, 9, colour=QUIET, align=CENTRE)

    night, pot = job.night, job.pot
    if night and night.finished:
        facts = [
            (
                listed(prize.name for prize, _ in one.prizes),
                listed(
                    [
                        *[job.money(one.amount)] * bool(one.amount),
                        *(p.gift for p, _ in one.prizes if p.gift),
                    ]
                ),
                job.name(one.person),
            )
            for one in envelopes(night, outcomes(night))
        ]
    else:
        size = night.pot_size if night and night.here else pot.size([pot.pay_in] * job.headcount)
        facts = [
            (p.name, p.gift or job.money(n) * bool(n), "")
            for p, n in zip(pot.prizes, pot.divide(size), strict=True)
        ]
    return _sheets(
        job,
        _LABELS[job.paper],
        [partial(label, *one) for one in facts],
        None if facts else partial(label, "", "", ""),
    )


def certificates(job: Job) -> list[Page]:
    """A page for each winner of each of the season's awards. With none, one to fill in."""
    won = [(a.name, a.why, job.name(who)) for a in job.awards for who in a.winners]
    return [partial(_certificate, job, *one) for one in won or [("", "", "")]]


def _certificate(job: Job, award: str, why: str, winner: str, canvas: Canvas) -> None:
    page = page_edge(job)
    canvas.frame(page, 1.6)
    canvas.text(_band(page, 0.12, 0.06, 70), job.club, 24, "title", align=CENTRE)
    canvas.text(
        _band(page, 0.18, 0.04), f"Season {job.season.name}", 16, colour=QUIET, align=CENTRE
    )
    for number in range(3):
        centre = QPointF(page.center().x() + 70 * (number - 1), page.top() + 0.3 * page.height())
        canvas.die(centre, 54, 6, solid=True)
    canvas.text(_band(page, 0.38, 0.11, 50), award, 46, "theme", canvas.accent, CENTRE)
    canvas.text(_band(page, 0.5, 0.04), "is awarded to", 16, colour=QUIET, align=CENTRE)
    canvas.text(_band(page, 0.55, 0.1, 50), winner, 40, "title", align=CENTRE)
    for top in () if winner else (0.43, 0.58):
        canvas.blank(_band(page, top, 0.05, 90), "")
    canvas.text(_band(page, 0.66, 0.06, 70), why, 18, align=CENTRE)
    foot = _band(page, 0.8, 0.05, 80)
    canvas.blank(foot.adjusted(0, 0, -0.42 * foot.width(), 0), "Signed")
    canvas.blank(foot.adjusted(0.63 * foot.width(), 0, 0, 0), "Date")
