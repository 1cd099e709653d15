"""The sheets that explain the game: the rules, the rotation tracker, table signs, the checklist."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF

from bunco_desk.domain.basics.words import count, table_name
from bunco_desk.domain.model.room import destination
from bunco_desk.printing.canvas import CENTRE, QUIET, TOP, Canvas
from bunco_desk.printing.catalogue import PAPERS
from bunco_desk.printing.job import Job
from bunco_desk.printing.pages import (
    MARGIN,
    TICK_BOX,
    Column,
    Page,
    Row,
    Table,
    draw_table,
    heading,
    table_pages,
)
from bunco_desk.printing.rules_text import moving, rules_sections

_TITLES_WIDE = 92
_MOST_TABLES_LISTED = 5


def rules_sheet(job: Job) -> list[Page]:
    """Always one page: the type is as large as leaves room for everything."""
    sections = rules_sections(job.rules, job.pot, job.money)

    def draw(canvas: Canvas) -> None:
        body = heading(canvas, job, "How we play")
        wide, size = body.width() - _TITLES_WIDE, 15.0

        def heights() -> list[float]:
            return [canvas.height_of(text, wide, size) + size for _, text in sections]

        while sum(heights()) > body.height() and size > 4:
            size -= 0.25
        top, spare = body.top(), min(14, (body.height() - sum(heights())) / len(sections))
        for (title, text), high in zip(sections, heights(), strict=True):
            canvas.line(QPointF(body.left(), top), QPointF(body.right(), top), canvas.wash or QUIET)
            at = top + (size + spare) / 2
            canvas.text(
                QRectF(body.left(), at, _TITLES_WIDE - 6, 40),
                title,
                14,
                "title",
                canvas.accent,
                TOP,
            )
            canvas.text(
                QRectF(body.left() + _TITLES_WIDE, at, wide, high + 2.4 * size),
                text,
                size,
                align=TOP,
            )
            top += high + spare

    return [draw]


def _goes(job: Job, table: int, won: bool) -> str:
    goal = destination(job.rules, table, won, job.tables)
    return (
        "stay here"
        if goal == table
        else "go to the head table"
        if goal == 0
        else f"go to table {goal + 1}"
    )


def rotation_sheet(job: Job) -> list[Page]:
    rules, last = job.rules, job.tables - 1

    def draw(canvas: Canvas) -> None:
        body = heading(canvas, job, "Who goes where")
        left, top, wide = body.left(), body.top(), body.width()
        canvas.rotation(QRectF(left, top, 215, 100), rules)
        canvas.text(
            QRectF(left + 230, top, wide - 230, 100),
            f"{moving(rules)} Solid arrows are winners; dashed are losers.",
            12.5,
        )
        shown = range(job.tables) if job.tables <= _MOST_TABLES_LISTED else (0, 1, 2, last)
        rows = [Row([table_name(n), _goes(job, n, True), _goes(job, n, False)]) for n in shown]
        if job.tables > _MOST_TABLES_LISTED:
            rows.insert(-1, Row([f"Tables 4 to {last}", "likewise", "likewise"]))
        moves = Table([Column("From", 2), Column("Winners", 3), Column("Losers", 3)], rows, 22)
        draw_table(canvas, QRectF(left, top + 108, wide, 0), moves, rows)
        top += 108 + 22 * (len(rows) + 1) + 12
        canvas.text(
            QRectF(left, top, wide, 24),
            "Cross off each round at the bell",
            15,
            "title",
            canvas.accent,
        )
        top += 28
        high, each = min(76, (body.bottom() - top) / rules.sets), (wide - 54) / 6
        for index in range(rules.round_count):
            row, column = divmod(index, len(rules.targets))
            cell = QRectF(left + 54 + column * each, top + row * high, each, high)
            canvas.box(cell)
            canvas.text(cell.adjusted(5, 3, 0, 0), str(index + 1), 11, colour=QUIET, align=TOP)
            canvas.die(cell.center() + QPointF(6, 0), min(36, high * 0.66), rules.target(index))
            if not column:
                canvas.text(QRectF(left, cell.top(), 50, high), f"Set {row + 1}", 13, "bold")

    return [draw]


def table_signs(job: Job) -> list[Page]:
    """A page to a table, to fold so that it reads from both sides."""
    page = QRectF(0, 0, *PAPERS[job.paper])
    half = QRectF(
        MARGIN, page.center().y() + 26, page.width() - 2 * MARGIN, page.height() / 2 - MARGIN - 26
    )

    def face(canvas: Canvas, table: int) -> None:
        left, top, wide = half.left(), half.top(), half.width()
        canvas.frame(half.adjusted(-23, -20, 23, 23))
        canvas.banner(QRectF(left + 12, top + 2, wide - 24, 52), table)
        canvas.trim(QPointF(left, top + 64), wide)
        canvas.text(
            QRectF(left, top + 74, wide, 104), table_name(table), 76, "title", canvas.accent, CENTRE
        )
        for n, (who, won) in enumerate((("Winners", True), ("Losers", False))):
            box = QRectF(left + n * (wide / 2 + 6), top + 186, wide / 2 - 6, 86)
            canvas.box(box, canvas.wash, canvas.accent, 10)
            canvas.text(box.adjusted(8, 8, -8, -46), who, 24, "title", canvas.accent, CENTRE)
            canvas.text(
                box.adjusted(8, 42, -8, -8), _goes(job, table, won), 22, "bold", align=CENTRE
            )
        every = f"Move after every {job.rules.move_every} rounds. " * (job.rules.move_every > 1)
        partners = {"change": "Then take a new partner.", "fixed": "Keep your partner.", "none": ""}
        canvas.text(
            QRectF(left, top + 282, wide, 30),
            every + partners[job.rules.partners],
            17,
            align=CENTRE,
        )

    def draw(table: int, canvas: Canvas) -> None:
        canvas.line(
            QPointF(0, page.center().y()), QPointF(page.right(), page.center().y()), dashed=True
        )
        for _ in range(2):
            face(canvas, table)
            canvas.turn_about(page.center())

    return [partial(draw, table) for table in range(job.tables)]


def checklist(job: Job) -> list[Page]:
    tables, room = job.tables, job.room
    seats = max(4, *room.sizes)
    travelers = [prize.name for prize in job.pot.prizes if prize.basis.endswith("traveler")]
    needs = [
        (count(tables, "table"), f"and {count(sum(room.sizes) + room.resting, 'chair')}"),
        (count(3 * tables, "die", "dice"), "three for each table"),
        (count(seats * tables, "pencil"), f"{'four' if seats == 4 else 'five'} for each table"),
        (
            count(max(seats * tables, job.headcount), "score card"),
            "one for each seat; cut along the dashed lines",
        ),
        (
            count(tables, "table tally", "table tallies"),
            "one for each table, with its sign and the rules",
        ),
        ("1 bell", "for the head table"),
        *[("1 timer", "or the countdown in Bunco Desk")] * bool(job.rules.round_seconds),
        (
            "The traveler",
            "something soft to toss" + f", for {', '.join(travelers)}" * (len(travelers) > 1),
        ),
        *[(count(room.ghosts, "ghost card"), "for the empty seats")] * bool(room.ghosts),
        *[("Change and envelopes", f"each player pays in {job.money(job.pot.pay_in)}")]
        * bool(job.pot.pay_in),
        *((prize.gift, f"for {prize.name}") for prize in job.pot.prizes if prize.gift),
        ("The sign-in sheet", "by the door"),
    ]
    columns = [Column("", 1), Column(f"For {count(job.headcount, 'player')}", 5), Column("", 9)]
    return table_pages(
        job,
        "The host's checklist",
        [Table(columns, [Row([TICK_BOX, *need]) for need in needs], 36)],
    )
