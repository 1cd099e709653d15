"""The ledger has a row for each payment. Opening one corrects it, or goes to its night."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.model.ledger import KINDS, METHODS, Entry
from bunco_desk.services.bookkeeping import accounts, ledger
from bunco_desk.services.bookkeeping.ledger import LedgerLine, LedgerRow
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.cells import Cell, Cells, Column, words
from bunco_desk.ui.kit.opening_rows import OpeningRows, RowKey
from bunco_desk.ui.money.forms import open_entry
from bunco_desk.ui.money.payment_forms import line_form
from bunco_desk.ui.payment_list import whom_words
from bunco_desk.ui.places import NIGHT, NightPlace

_COLUMNS = (
    words("Date", 122, 0),
    words("What", 210, 3),
    words("Who", 140, 3),
    words("How", 116, 0, spared=1),
)
_AMOUNT_COLUMNS = (Column("In", 104), Column("Out", 104))
_BOUNCED = " (bounced)"
_WHAT, _HOW = 1, 3  # where those columns are in a row


class LedgerRows(OpeningRows):
    """These rows list payments and claims, newest first, with the voids struck through."""

    def __init__(self, desk: Desk, with_nights: bool) -> None:
        super().__init__("Ledger", 36, _WHAT)
        self._desk = desk
        self._with_nights = with_nights
        self.opened.connect(self._open)

    def show_entries(self, entries: Iterable[Entry]) -> None:
        self.show_lines(ledger.lines_of(self._desk.club, entries))

    def show_lines(self, lines: Sequence[LedgerLine], account: str = "") -> None:
        """Show `lines`, given oldest first. Seen from one `account`, a transfer is in or out."""
        self._row_of = {row.first.entry.id: row for row in reversed(ledger.as_rows(lines))}
        self._account = account
        self._with_accounts = accounts.uses_accounts(self._desk.club)
        columns = list(_COLUMNS)
        if self._with_accounts:
            columns.append(words("Account", 132, 0, spared=2))
        if self._with_nights:
            columns.append(words("Night", 122, 0, spared=3))
        line_counts = {key: len(row.lines) for key, row in self._row_of.items()}
        self.fill_rows([*columns, *_AMOUNT_COLUMNS], line_counts, self._cells)

    def _cells(self, key: RowKey) -> Cells:
        row = self._row_of[key.row]
        entry = row.first.entry
        cells = self._row_cells(row) if key.line is None else self._line_cells(row.lines[key.line])
        if not entry.void:
            return cells
        day = local.short_date(entry.void)
        fate = f"Corrected {day}" if entry.replaced_by else f"Deleted {day}"
        cells = [replace(cell, colour="quiet", tip=fate, struck=True) for cell in cells]
        if key.line is None:
            cells[_HOW] = Cell("Void", colour="quiet", tip=fate)
        return cells

    def _row_cells(self, row: LedgerRow) -> list[Cell]:
        """Return a payment's cells. A row that is neither in nor out has its amount in What."""
        first, entry = row.first, row.first.entry
        moved = sum(ledger.seen_from(line, self._account) for line in row.lines)
        what = row.what
        if len(row.lines) == 1 and first.for_whom:
            what += f", for {first.for_whom}"
        if row.is_part:
            what += f" (part of {self._desk.money(first.whole)})"
        if not moved:
            what = f"{self._desk.money(abs(row.amount), always_cents=True)}: {what}"
        has_method = first.account and not first.to_account
        how = f"{METHODS[entry.method]} {entry.reference}".strip() if has_method else ""
        if entry.kind == "fee" and entry.method == "other":  # the account's keeper took it
            how = f"Deducted {entry.reference}".strip()
        cells = [
            Cell(local.short_date(entry.date)),
            Cell(what, colour="ink" if moved else "quiet"),
            Cell(first.who),
            Cell(how, tip=how),
        ]
        if row.bounced:
            tip = f"{what} (bounced {local.short_date(row.bounced)})"
            cells[_WHAT] = Cell(what + _BOUNCED, colour="warn", tip=tip, ending=_BOUNCED)
        if row.confirmed:
            cells[_HOW] = Cell(f"✓ {how}".strip(), tip="A statement has confirmed it.")
        account = f"{first.account} to {first.to_account}" if first.to_account else first.account
        return [*cells, *self._last_cells(account, first, moved, "good", "ink")]

    def _line_cells(self, line: LedgerLine) -> list[Cell]:
        """Return the cells of a line in an open row. Its amount, being a part, is quiet."""
        cells = [Cell(), Cell(line.what), Cell(whom_words(line)), Cell()]
        moved = ledger.seen_from(line, self._account)
        return [*cells, *self._last_cells("", line, moved, "quiet", "quiet")]

    def _last_cells(
        self, account: str, line: LedgerLine, moved: Cents, in_ink: str, out_ink: str
    ) -> list[Cell]:
        cells = [Cell(account)] if self._with_accounts else []
        if self._with_nights:
            cells.append(Cell(local.short_date(line.night) if line.night else ""))
        amount = self._desk.money(abs(moved), always_cents=True)
        cells.append(Cell(amount if moved > 0 else "", colour=in_ink))
        cells.append(Cell(amount if moved < 0 else "", colour=out_ink))
        return cells

    def _open(self, key: RowKey) -> None:
        desk = self._desk
        entry = self._row_of[key.row].lines[key.line or 0].entry
        if entry.void:
            day = local.short_date(entry.void)
            desk.say(f"That line was voided on {day}. It is in no total.", "info")
        elif key.line is not None:
            line_form(self, desk, entry)
        elif entry.is_movement or not KINDS[entry.kind].automatic:
            open_entry(self, desk, entry)
        elif entry.night:
            steps = {"pay_in": "Door", "lot": "Auction", "billed": "Checkout"}
            step = steps.get(entry.kind, "Prizes")
            desk.go(NIGHT, NightPlace(entry.night, step, person=entry.person))
