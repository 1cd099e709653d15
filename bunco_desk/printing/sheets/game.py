"""The rotation tracker, the table signs and the checklist explain the game."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QPointF, QRectF

from bunco_desk.domain.basics.words import count, table_name
from bunco_desk.domain.game.rotation import destination
from bunco_desk.domain.model.rules import Rules
from bunco_desk.printing.canvas import CENTRE, QUIET, TOP, Canvas
from bunco_desk.printing.document import Page
from bunco_desk.printing.gathering import Gathering, GatheringDocument
from bunco_desk.printing.layout import MARGIN, heading, whole_page
from bunco_desk.printing.rules_text import moving
from bunco_desk.printing.stationery import Stationery
from bunco_desk.printing.tables import TICK_BOX, Column, Row, Table, draw_table, table_pages

_MOST_TABLES_LISTED = 5
_PARTNER_WORDS = {"change": "Then switch partners.", "fixed": "Keep your partner.", "none": ""}


def _move_words(gathering: Gathering, table: int, won: bool) -> str:
    """Return where the winners or the losers of a table go next."""
    goal = destination(gathering.rules, table, won, gathering.tables)
    if goal == table:
        return "stay here"
    return "go to the head table" if goal == 0 else f"go to table {goal + 1}"


class RotationTracker(GatheringDocument):
    """The tracker shows who goes where, and has a box to cross off for each round."""

    def pages(self, stationery: Stationery) -> list[Page]:
        return [partial(self._draw, stationery)]

    def _draw(self, stationery: Stationery, canvas: Canvas) -> None:
        rules = self.gathering.rules
        body = heading(canvas, stationery, "Who goes where")
        left, top, wide = body.left(), body.top(), body.width()
        canvas.rotation(QRectF(left, top, 215, 100), rules)
        key = f"{moving(rules)} Winners follow the solid arrows, and losers the dashed ones."
        canvas.text(QRectF(left + 230, top, wide - 230, 100), key, 12.5)
        moves = self._moves()
        draw_table(canvas, QRectF(left, top + 108, wide, 0), moves, moves.rows)
        top += 108 + moves.height * (len(moves.rows) + 1) + 12
        prompt = "Cross off each round at the bell"
        canvas.text(QRectF(left, top, wide, 24), prompt, 15, "title", canvas.accent)
        top += 28
        _draw_rounds(canvas, QRectF(left, top, wide, body.bottom() - top), rules)

    def _moves(self) -> Table:
        gathering, tables = self.gathering, self.gathering.tables

        def row(table: int) -> Row:
            winners, losers = (_move_words(gathering, table, won) for won in (True, False))
            return Row([table_name(table), winners, losers])

        if tables <= _MOST_TABLES_LISTED:
            rows = [row(table) for table in range(tables)]
        else:
            between = Row([f"Tables 4 to {tables - 1}", "same pattern", "same pattern"])
            rows = [row(0), row(1), row(2), between, row(tables - 1)]
        return Table([Column("From", 2), Column("Winners", 3), Column("Losers", 3)], rows, 22)


def _draw_rounds(canvas: Canvas, box: QRectF, rules: Rules) -> None:
    wide = (box.width() - 54) / 6
    high = min(76, box.height() / rules.sets)
    for index in range(rules.round_count):
        row, column = divmod(index, len(rules.targets))
        cell = QRectF(box.left() + 54 + column * wide, box.top() + row * high, wide, high)
        canvas.box(cell)
        canvas.text(cell.adjusted(5, 3, 0, 0), str(index + 1), 11, colour=QUIET, align=TOP)
        canvas.die(cell.center() + QPointF(6, 0), min(36, high * 0.66), rules.target(index))
        if column == 0:
            canvas.text(QRectF(box.left(), cell.top(), 50, high), f"Set {row + 1}", 13, "bold")


class TableSigns(GatheringDocument):
    """Each table gets a page, to fold so that it reads from both sides."""

    def pages(self, stationery: Stationery) -> list[Page]:
        page = whole_page(stationery)
        return [partial(self._draw, page, table) for table in range(self.gathering.tables)]

    def _draw(self, page: QRectF, table: int, canvas: Canvas) -> None:
        fold = page.center().y()
        half = QRectF(MARGIN, fold + 26, page.width() - 2 * MARGIN, page.height() / 2 - MARGIN - 26)
        canvas.line(QPointF(0, fold), QPointF(page.right(), fold), dashed=True)
        for _ in range(2):
            self._draw_side(canvas, half, table)
            canvas.turn_about(page.center())

    def _draw_side(self, canvas: Canvas, half: QRectF, table: int) -> None:
        left, top, wide = half.left(), half.top(), half.width()
        canvas.frame(half.adjusted(-23, -20, 23, 23))
        canvas.banner(QRectF(left + 12, top + 2, wide - 24, 52), table)
        canvas.trim(QPointF(left, top + 64), wide)
        name_box = QRectF(left, top + 74, wide, 104)
        canvas.text(name_box, table_name(table), 76, "title", canvas.accent, CENTRE)
        for column, (who, won) in enumerate((("Winners", True), ("Losers", False))):
            box = QRectF(left + column * (wide / 2 + 6), top + 186, wide / 2 - 6, 86)
            canvas.box(box, canvas.wash, canvas.accent, 10)
            canvas.text(box.adjusted(8, 8, -8, -46), who, 24, "title", canvas.accent, CENTRE)
            move = _move_words(self.gathering, table, won)
            canvas.text(box.adjusted(8, 42, -8, -8), move, 22, "bold", align=CENTRE)
        rules = self.gathering.rules
        reminder = _PARTNER_WORDS[rules.partners]
        if rules.move_every > 1:
            reminder = f"Move every {rules.move_every} rounds. {reminder}"
        canvas.text(QRectF(left, top + 282, wide, 30), reminder, 17, align=CENTRE)


class Checklist(GatheringDocument):
    """The checklist tells the host what to set out. It is printed only as the kit's first page."""

    def pages(self, stationery: Stationery) -> list[Page]:
        players = count(self.gathering.headcount, "player")
        columns = [Column("", 1), Column(f"For {players}", 5), Column("", 9)]
        rows = [Row([TICK_BOX, thing, note]) for thing, note in self._needs(stationery)]
        title = "What to set out" if self.gathering.drop_in else "The host's checklist"
        return table_pages(stationery, title, [Table(columns, rows, 36)])

    def _needs(self, stationery: Stationery) -> Iterator[tuple[str, str]]:
        """Yield each thing to set out, with a note on it."""
        gathering = self.gathering
        tables, room, pot = gathering.tables, gathering.room, gathering.pot
        seats = max(4, *room.sizes)
        cards = max(seats * tables, gathering.headcount)
        yield count(tables, "table"), f"and {count(sum(room.sizes) + room.resting, 'chair')}"
        yield count(3 * tables, "die", "dice"), "three for each table"
        yield count(seats * tables, "pencil"), f"{'four' if seats == 4 else 'five'} for each table"
        yield count(cards, "score card"), "one for each seat; cut along the dashed lines"
        tallies = count(tables, "table tally", "table tallies")
        yield tallies, "one for each table, with its sign and the rules"
        yield "1 bell", "for the head table"
        if gathering.rules.round_seconds:
            yield "1 timer", "or the countdown in Bunco Desk"
        travelers = [prize.name for prize in pot.prizes if prize.basis.endswith("traveler")]
        which = f", for {', '.join(travelers)}" if len(travelers) > 1 else ""
        yield "The traveler", f"something soft to toss{which}"
        if room.ghosts:
            yield count(room.ghosts, "ghost card"), "for the empty seats"
        if pot.pay_in:
            yield "Change and envelopes", f"it's {stationery.money(pot.pay_in)} to play"
        for prize in pot.prizes:
            if prize.gift:
                yield prize.gift, f"for {prize.name}"
        yield "The sign-in sheet", "by the door"
