"""The sheets for between nights: the host schedule, the phone list and an invitation."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF

from bunco_desk.domain.basics.people import birthday_words
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.season.messages import clock_words, place_of
from bunco_desk.printing.canvas import CENTRE, QUIET, Canvas
from bunco_desk.printing.job import Job
from bunco_desk.printing.pages import Column, Page, Row, Table, page_edge, table_pages

_BLANK_LINES = 12


def _without_empty(columns: list[Column], rows: list[list[str]], height: float) -> Table:
    used = [n for n in range(len(columns)) if n < 2 or any(row[n] for row in rows) or not rows]
    lines = [Row([row[n] or None for n in used]) for row in rows]
    blank = [Row([None] * len(used))] * _BLANK_LINES
    return Table([columns[n] for n in used], lines or blank, height, ruled=not lines)


def hosts(job: Job) -> list[Page]:
    rows = [
        [
            " · ".join(filter(None, (f"{n.date:%a} {job.spell(n.date)}", n.title))),
            listed(job.name(who) for who in (n.host, n.co_host) if who),
            clock_words(n.starts or job.usual_time),
            n.place
            or (
                ", ".join(job.people[n.host].address.splitlines()) if n.host and job.private else ""
            ),
        ]
        for n in job.schedule
    ]
    columns = [Column("Night", 4), Column("Host", 4), Column("Time", 1.7), Column("Place", 4.6)]
    return table_pages(job, "Who hosts when", [_without_empty(columns, rows, 36)], job.club)


def phone_list(job: Job) -> list[Page]:
    tables = []
    for role, title in (("member", "Members"), ("sub", "Subs")):
        rows = [
            [
                *(p.name, p.phone or "", p.email or ""),
                ", ".join(p.address.splitlines()) * job.private,
                birthday_words(p.birthday) * job.private,
            ]
            for p in job.people.values()
            if p.role == role and not p.archived
        ]
        columns = [
            Column(title, 4),
            Column("Phone", 3),
            Column("Email", 5),
            Column("Address", 5),
            Column("Birthday", 3.5),
        ]
        if rows or role == "member":
            tables.append(
                _without_empty(columns[: 5 if job.private else 3], rows, 30 if job.private else 26)
            )
    return table_pages(job, "Phone list", tables, job.club)


def invitation(job: Job) -> list[Page]:
    return [partial(_invitation, job)]


def _invitation(job: Job, canvas: Canvas) -> None:
    night, page = job.night, page_edge(job)
    canvas.frame(page, 1.6)
    inner, middle = page.adjusted(60, 70, -60, -60), page.center().x()

    def band(top: float, high: float) -> QRectF:
        return QRectF(inner.left(), inner.top() + top, inner.width(), high)

    canvas.banner(band(0, 64))
    canvas.text(band(92, 56), "You're invited", 44, "title", align=CENTRE)
    canvas.text(band(150, 44), (night and night.title) or job.club, 22, colour=QUIET, align=CENTRE)
    for number in range(3):
        canvas.die(QPointF(middle + 62 * (number - 1), inner.top() + 236), 48, 6, solid=True)
    at = clock_words(night.starts or job.usual_time) if night else ""
    when = f"{night.date:%A}, {job.spell(night.date)}" + f", at {at}" * bool(at) if night else ""
    where = place_of(night, job.people) if night else ""
    pay_in, top = job.money(job.pot.pay_in) * bool(job.pot.pay_in), 296
    cause = f"For {night.cause}" if night and night.cause else ""
    lines = {"When": when, "Where": where, "To play": pay_in}
    for prompt, text in lines.items():
        if text:
            canvas.text(band(top, 18), prompt.upper(), 12, "bold", canvas.accent, CENTRE)
            canvas.paragraph(band(top + 18, 56), text, 22, "bold", align=CENTRE)
        elif prompt != "To play":
            canvas.blank(band(top + 14, 34), prompt)
        top += 84
    canvas.text(band(top, 30), cause, 18, "title", canvas.accent, CENTRE)
    canvas.text(
        band(top + 32, 24), "Please let us know if you can come.", 15, colour=QUIET, align=CENTRE
    )
