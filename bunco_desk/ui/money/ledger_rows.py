"""Ledger entries as rows. Opening one corrects it, or goes to its night."""

from collections.abc import Iterable, Sequence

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
_AMOUNTS = (Column("In", 104), Column("Out", 104))


class LedgerRows(Rows):
    def __init__(self, desk: Desk, with_nights: bool) -> None:
        super().__init__("Ledger", height=36)
        self._desk, self._with_nights = desk, with_nights
        self.opened.connect(self._open)

    def show_entries(self, entries: Iterable[Entry]) -> None:
        self.show_lines(ledger.lines_of(self._desk.club, entries))

    def show_lines(self, lines: Sequence[LedgerLine], account: str = "") -> None:
        """`lines` are oldest first. Seen from one `account`, a transfer is in or out."""
        self._shown, self._account = {line.entry: line for line in lines}, account
        self._with_accounts = accounts.uses_accounts(self._desk.club)
        more = [words("Account", 120, 0, spared=2)] * self._with_accounts
        more += [words("Night", 122, 0, spared=3)] * self._with_nights
        self.fill([*_COLUMNS, *more, *_AMOUNTS], list(self._shown)[::-1], self._cells)

    def _cells(self, entry: Entry) -> Cells:
        line = self._shown[entry]
        moved, amount = ledger.seen_from(line, self._account), self._desk.money(entry.amount, True)
        route = f" to {line.to_account}" * bool(line.to_account)
        what = line.what if moved else f"{amount}: {line.what}"
        texts = [
            local.short_date(entry.date),
            what,
            line.who,
            f"{METHODS[entry.method]} {entry.reference}".strip() * bool(line.account and not route),
            *[line.account + route] * self._with_accounts,
            *[local.short_date(line.night) if line.night else ""] * self._with_nights,
            amount * (moved > 0),
            amount * (moved < 0),
        ]
        if entry.void:
            fate = (
                f"{'Corrected' if entry.replaced_by else 'Deleted'} {local.short_date(entry.void)}"
            )
            cells = [Cell(text, colour="quiet", tip=fate, struck=True) for text in texts]
            cells[3] = Cell(f"Void {local.short_date(entry.void)}", colour="quiet", tip=fate)
            return cells
        texts[3] = f"✓ {texts[3]}".strip() if line.confirmed else texts[3]
        tips = {3: "A statement has confirmed it." * line.confirmed}
        colours = {1: "ink" if moved else "quiet", len(texts) - 2: "good"}
        return [
            Cell(text, colour=colours.get(n, "ink"), tip=tips.get(n, ""))
            for n, text in enumerate(texts)
        ]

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
