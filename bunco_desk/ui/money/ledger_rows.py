"""Ledger entries are shown as rows. Opening a row corrects its entry, or goes to its night."""

from collections.abc import Iterable, Sequence

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.model.ledger import KINDS, METHODS, Entry
from bunco_desk.services.bookkeeping import accounts, ledger
from bunco_desk.services.bookkeeping.ledger import LedgerLine
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.cells import Cell, Cells, Column, words
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.money.forms import open_entry
from bunco_desk.ui.places import NIGHT, NightPlace

_COLUMNS = (
    words("Date", 122, 0),
    words("What", 230, 3),
    words("Who", 120, 2),
    words("How", 90, 0, spared=1),
)
_AMOUNT_COLUMNS = (Column("In", 104), Column("Out", 104))


_WHAT, _HOW, _IN = 1, 3, -2  # where those columns are in a row


class LedgerRows(Rows):
    """These rows list ledger lines, newest first, with the voids struck through."""

    def __init__(self, desk: Desk, with_nights: bool) -> None:
        super().__init__("Ledger", height=36)
        self._desk = desk
        self._with_nights = with_nights
        self.opened.connect(self._open)

    def show_entries(self, entries: Iterable[Entry]) -> None:
        self.show_lines(ledger.lines_of(self._desk.club, entries))

    def show_lines(self, lines: Sequence[LedgerLine], account: str = "") -> None:
        """Show `lines`, given oldest first. Seen from one `account`, a transfer is in or out."""
        self._line_of = {line.entry: line for line in lines}
        self._account = account
        self._with_accounts = accounts.uses_accounts(self._desk.club)
        columns = list(_COLUMNS)
        if self._with_accounts:
            columns.append(words("Account", 120, 0, spared=2))
        if self._with_nights:
            columns.append(words("Night", 122, 0, spared=3))
        self.fill([*columns, *_AMOUNT_COLUMNS], list(self._line_of)[::-1], self._cells)

    def _cells(self, entry: Entry) -> Cells:
        line = self._line_of[entry]
        moved = ledger.seen_from(line, self._account)
        texts = self._texts(line, moved)
        if entry.void:
            day = local.short_date(entry.void)
            fate = f"Corrected {day}" if entry.replaced_by else f"Deleted {day}"
            cells = [Cell(text, colour="quiet", tip=fate, struck=True) for text in texts]
            cells[_HOW] = Cell(f"Void {day}", colour="quiet", tip=fate)
            return cells
        cells = [Cell(text) for text in texts]
        cells[_IN] = Cell(texts[_IN], colour="good")
        if not moved:
            cells[_WHAT] = Cell(texts[_WHAT], colour="quiet")
        if line.confirmed:
            cells[_HOW] = Cell(f"✓ {texts[_HOW]}".strip(), tip="A statement has confirmed it.")
        return cells

    def _texts(self, line: LedgerLine, moved: Cents) -> list[str]:
        """Return each column's text. A line that is neither in nor out has its amount in What."""
        entry = line.entry
        amount = self._desk.money(entry.amount, always_cents=True)
        has_method = line.account and not line.to_account
        texts = [
            local.short_date(entry.date),
            line.what if moved else f"{amount}: {line.what}",
            line.who,
            f"{METHODS[entry.method]} {entry.reference}".strip() if has_method else "",
        ]
        if self._with_accounts:
            texts.append(
                f"{line.account} to {line.to_account}" if line.to_account else line.account
            )
        if self._with_nights:
            texts.append(local.short_date(line.night) if line.night else "")
        texts.append(amount if moved > 0 else "")
        texts.append(amount if moved < 0 else "")
        return texts

    def _open(self, entry: Entry) -> None:
        if entry.void:
            self._desk.say(
                f"That line was voided on {local.short_date(entry.void)}. It is in no total.",
                "info",
            )
        elif entry.is_movement or not KINDS[entry.kind].automatic:
            open_entry(self, self._desk, entry)
        elif entry.night:
            self._desk.go(
                NIGHT, NightPlace(entry.night, "Door" if entry.kind == "pay_in" else "Prizes")
            )
