"""A fundraiser's sheets: the door list, bid sheets and thank-you letters."""

from collections.abc import Sequence
from datetime import date
from functools import partial

from PySide6.QtCore import QRectF, Qt

from bunco_desk.domain.basics.names import name_key, surname_key
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.fundraiser.letters import letter_body, tax_note
from bunco_desk.domain.fundraiser.supporters import Support, support
from bunco_desk.domain.fundraiser.tickets import lanes_of
from bunco_desk.domain.game.tables_ahead import starting_tables
from bunco_desk.domain.model.event import Lot
from bunco_desk.domain.model.night import Night
from bunco_desk.printing.canvas import CENTRE, INK, QUIET, Canvas, Face
from bunco_desk.printing.catalogue import PAPERS
from bunco_desk.printing.job import Job
from bunco_desk.printing.pages import (
    TICK_BOX,
    TICKED,
    Column,
    Page,
    Row,
    Table,
    body_of,
    draw_table,
    heading,
    number,
    rows_that_fit,
    table_pages,
)

_DOOR_LINE, _BID_LINE, _SPARE_LINES = 24, 30, 3
_LETTER_MARGIN, _LETTER_TYPE = 72, 12
_TOP = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop


def door_list(job: Job) -> list[Page]:
    """By last name. Each lane starts a page, and ends in lines for walk-ups."""
    night = job.night or Night(date.today(), pot=job.pot)
    held, tables, charges = night.event.held, starting_tables(night), night.pay_ins
    here, paid = {player.person for player in night.here}, job.paid or night.payments

    def line(person: PersonId) -> Row:
        ticket, charge = held.get(person), charges.get(person, job.pot.pay_in)
        buyer = ticket.buyer if ticket and ticket.buyer != person else None
        what = ticket.type or "Ticket" if ticket else ""
        what += f", from {job.name(buyer)}" if buyer else ""
        left, table = max(0, charge - paid.get(person, 0)), tables.get(person)
        where = None if table is None else str(table + 1) if table else "Head"
        owes = job.money(left) if left else "Paid" if charge else "Free"
        return Row([TICKED if person in here else TICK_BOX, job.name(person), where, what, owes])

    columns = [Column("Here", 1.1, CENTRE), Column("Name", 5), Column("Table", 1.3, CENTRE)]
    columns += [Column("Ticket", 5), number("To pay", 1.7)]
    people = sorted(job.players, key=lambda person: surname_key(job.name(person)))
    initials = [surname_key(job.name(person))[0][0].upper() for person in people]
    lanes, pages, a_page = lanes_of(initials, job.lanes), [], rows_that_fit(job, _DOOR_LINE)
    for lane in lanes or [range(0)]:
        rows = [line(people[place]) for place in lane]
        spare = _SPARE_LINES + -(len(rows) + _SPARE_LINES) % a_page
        rows += [Row([TICK_BOX, *[None] * 4])] * spare
        title = "Door list"
        if len(lanes) > 1:
            title += f": {' to '.join(dict.fromkeys((initials[lane[0]], initials[lane[-1]])))}"
        subtitle = f"{job.occasion} · by last name"
        pages += table_pages(job, title, [Table(columns, rows, _DOOR_LINE, ruled=True)], subtitle)
    return pages


def bid_sheets(job: Job) -> list[Page]:
    """One for each lot. With no lots, one to fill in by hand."""
    lots = sorted(job.night.event.lots if job.night else (), key=lambda lot: lot.number)
    return [partial(_bid_sheet, job, lot) for lot in lots or [Lot(0, 0, "")]]


def _bid_sheet(job: Job, lot: Lot, canvas: Canvas) -> None:
    body = heading(canvas, job, f"Lot {lot.number}" if lot.key else "Silent auction")
    top = body.top()

    def write(text: str, high: float, size: float, face: Face = "body", colour: str = INK) -> None:
        nonlocal top
        if text:
            box = QRectF(body.left(), top, body.width(), high)
            canvas.paragraph(box, text, size, face, colour, CENTRE)
            top += high + 4

    if not lot.key:
        canvas.blank(QRectF(body.left(), top, body.width(), 34), "Lot")
        top += 48
    write(lot.title, 44, 28, face="title")
    write(lot.about, min(90, canvas.height_of(lot.about, body.width(), 13) + 4), 13)
    write(f"Given by {lot.donor}" * bool(lot.donor), 20, 13, colour=QUIET)
    terms = {"Worth": lot.value, "Opening bid": lot.opening, "Raise by at least": lot.step}
    write("  ·  ".join(f"{k} {job.money(n)}" for k, n in terms.items() if n), 28, 15, face="bold")
    columns = [Column("Your name", 5), Column("Phone", 3.5), number("Your bid", 2)]
    rows = [Row([None] * 3)] * (int((body.bottom() - top - 6) / _BID_LINE) - 1)
    table = Table(columns, rows, _BID_LINE, ruled=True)
    draw_table(canvas, QRectF(body.left(), top + 6, body.width(), 0), table, rows)


def thank_yous(job: Job) -> list[Page]:
    """A page for each who has given, or for those that the job is `thanking`."""
    night, chosen = job.night, set(map(name_key, job.thanking))
    givers: Sequence[Support] = [
        one
        for one in (support(night) if night else ())
        if one.has_given and (not chosen or name_key(one.supporter.name) in chosen)
    ]
    if night is None or not givers:
        return [partial(_nobody, job)]
    return [partial(_letter, job, night, one) for one in givers]


def _nobody(job: Job, canvas: Canvas) -> None:
    heading(canvas, job, "Thank-you letters")
    text = "A letter appears here for each supporter whose gift is recorded."
    canvas.text(body_of(job).adjusted(0, 0, 0, -400), text, 13, colour=QUIET, align=CENTRE)


def _letter(job: Job, night: Night, giver: Support, canvas: Canvas) -> None:
    """Always one page: a long one is set smaller."""
    margin, letter, supporter = _LETTER_MARGIN, night.event.letter, giver.supporter
    page = QRectF(0, 0, *PAPERS[job.paper]).adjusted(margin, margin - 12, -margin, -margin + 18)
    head = QRectF(page.left(), page.top(), page.width(), 32)
    canvas.text(head, letter.charity or job.club, 22, "title", canvas.accent)
    canvas.line(head.bottomLeft(), head.bottomRight(), canvas.accent)
    to = dict.fromkeys(filter(None, (supporter.contact, supporter.name, supporter.address)))
    parts = (
        job.spell(date.today()),
        "\n".join(to),
        letter_body(night, job.club, giver, job.money, job.spell),
        "\n" + "\n".join(filter(None, (letter.signer, job.club))),
        tax_note(night, giver, job.money),
    )
    text = "\n\n".join(filter(None, parts))
    canvas.paragraph(page.adjusted(0, 54, 0, 0), text, _LETTER_TYPE, align=_TOP)
