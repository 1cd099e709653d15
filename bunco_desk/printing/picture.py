"""A night's winners and the standings, as a picture for the group chat."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from bunco_desk.domain.awarding.prizes import outcomes
from bunco_desk.domain.basics.words import count, listed
from bunco_desk.domain.fundraiser.fundraising import progress
from bunco_desk.domain.model.seasons import RANK_KEYS
from bunco_desk.domain.season.standings import Standing
from bunco_desk.printing.canvas import CENTRE, PAPER, QUIET, RIGHT, Canvas
from bunco_desk.printing.job import Job

_WIDE, _SCALE = 360, 3  # a phone's width in its own points, and pixels to each
_SIDE, _HEAD, _PRIZE, _RANK, _TITLE = 34, 132, 46, 27, 44
_LINE, _A_LINE = 20, 27  # its height, and its letters
_MOST_PRIZES, _MOST_RANKED, _MOST_NAMES = 10, 5, 4


def winners_of(job: Job) -> list[tuple[str, str, str]]:
    """Each prize that was won: its name, who won it, and what it was worth."""
    return [
        (
            one.prize.name
            + ", by a roll-off" * one.by_roll_off
            + ", shared" * (len(one.award) > 1),
            listed((job.name(person) for person, _ in one.award), most=_MOST_NAMES),
            "" if one.prize.gift or not one.paid_out else job.money(one.paid_out),
        )
        for one in (outcomes(job.night) if job.night else ())
        if one.award
    ]


def _figure(job: Job, standing: Standing) -> str:
    key = job.season.ranking.rank_by
    if key == "winnings":
        return job.money(standing.winnings)
    if key == "win_rate":
        return f"{float(standing.win_rate or 0):.0%}"
    return count(getattr(standing, key) or 0, RANK_KEYS[key].removesuffix("s"))


def _more_room(names: str) -> int:
    """Those who share a prize get more lines, not smaller letters."""
    return _LINE * (len(names) // _A_LINE)


def night_picture(job: Job) -> QImage:
    """It never says who owes."""
    night, winners = job.night, winners_of(job)[:_MOST_PRIZES]
    for_cause = night is not None and night.kind == "fundraiser"
    leaders = [s for s in job.standings if s.rank and s.rank <= _MOST_RANKED] * (not for_cause)
    ranked = leaders if len(leaders) <= _MOST_RANKED + 4 else leaders[: _MOST_RANKED + 3]
    tied = len(leaders) - len(ranked)
    high = (
        _HEAD
        + sum(_PRIZE + _more_room(names) for _, names, _ in winners)
        + (_TITLE + _RANK * (len(ranked) + bool(tied))) * bool(ranked)
        + 70 * for_cause
        + 40
    )
    image = QImage(_WIDE * _SCALE, high * _SCALE, QImage.Format.Format_RGB32)
    image.fill(PAPER)
    with QPainter(image) as painter:
        canvas, top = Canvas(painter, _SCALE, job.theme), float(_HEAD)

        def band(y: float, tall: float, left: float = 0, right: float = 0) -> QRectF:
            return QRectF(_SIDE + left, y, _WIDE - 2 * _SIDE - left - right, tall)

        canvas.frame(QRectF(4, 4, _WIDE - 8, high - 8), 0.9)
        canvas.banner(band(32, 36))
        canvas.text(band(72, 28), (night and night.title) or job.club, 20, "title", align=CENTRE)
        canvas.text(
            band(100, 20), job.spell(night.date) if night else "", 15, colour=QUIET, align=CENTRE
        )
        for prize, names, worth in winners:
            canvas.text(band(top, 18, 0, 60), prize, 14, "bold", canvas.accent)
            more = _more_room(names)
            box = band(top + 17, 25 + more, 0, 60 * bool(worth))
            (canvas.paragraph if more else canvas.text)(box, names, 17 if more else 19, "bold")
            canvas.text(band(top + 17, 25, 228), worth, 19, "bold", align=RIGHT)
            top += _PRIZE + more
        if ranked or for_cause:
            canvas.trim(QPointF(_SIDE, top + 6), _WIDE - 2 * _SIDE)
        if night and for_cause:
            raised = (
                f"We raised {job.money(max(0, progress(night).raised))} for "
                f"{night.cause or 'the cause'}!"
            )
            canvas.paragraph(band(top + 14, 56), raised, 20, "title", canvas.accent, CENTRE)
        if ranked:
            canvas.text(
                band(top + 14, 26), f"{job.season.name} standings", 18, "title", canvas.accent
            )
        for number, standing in enumerate(ranked):
            y = top + _TITLE + number * _RANK
            canvas.text(band(y, _RANK, 0, 270), str(standing.rank), 17, "bold", canvas.accent)
            canvas.text(
                band(y, _RANK, 24, 88),
                standing.person.name,
                17,
                "bold" if standing.rank == 1 else "body",
            )
            canvas.text(band(y, _RANK, 206), _figure(job, standing), 16, colour=QUIET, align=RIGHT)
        if tied:
            y = top + _TITLE + len(ranked) * _RANK
            canvas.text(band(y, _RANK, 24), f"and {tied} more, tied", 16, colour=QUIET)
    return image
