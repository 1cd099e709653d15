"""Ledger entries as rows. Opening one corrects it, or goes to its night."""

from collections.abc import Iterable

from bunco_desk.domain.ledger import KINDS, METHODS, Entry
from bunco_desk.services import nights
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.cells import Cell, Cells, Column, words
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.money.forms import MovementForm
from bunco_desk.ui.places import NIGHT, NightPlace

_COLUMNS = (
    words("Date", 122, 0),
    words("What", 170, 3),
    words("Who", 120, 2),
    words("How", 80, 0, spared=1),
)
_AMOUNTS = (Column("In", 100), Column("Out", 100))


class LedgerRows(Rows):
    def __init__(self, desk: Desk, with_nights: bool) -> None:
        super().__init__("Ledger", height=36)
        self._desk, self._with_nights = desk, with_nights
        self.opened.connect(self._open)

    def show_entries(self, entries: Iterable[Entry]) -> None:
        self._nights = {night.id: night for night in nights.all_nights(self._desk.club)}
        newest = sorted(entries, key=lambda entry: (entry.date, entry.id), reverse=True)
        night = [words("Night", 122, 0, spared=2)] * self._with_nights
        self.fill([*_COLUMNS, *night, *_AMOUNTS], newest, self._cells)

    def _cells(self, entry: Entry) -> Cells:
        kind, amount = KINDS[entry.kind], self._desk.money(entry.amount, always_cents=True)
        what = ": ".join(filter(None, (kind.label, entry.what)))
        night = local.short_date(self._nights[entry.night].date) if entry.night else ""
        return (
            local.short_date(entry.date),
            what if kind.way else Cell(f"{what}, {amount}", colour="quiet"),
            self._desk.name(entry.person) if entry.person else "",
            METHODS[entry.method] if "held" in (kind.debit, kind.credit) else "",
            *[night] * self._with_nights,
            Cell(amount * (kind.way > 0), colour="good"),
            amount * (kind.way < 0),
        )

    def _open(self, entry: Entry) -> None:
        if not KINDS[entry.kind].automatic:
            MovementForm(self, self._desk, entry)
        elif entry.night:
            self._desk.go(
                NIGHT, NightPlace(entry.night, "Door" if entry.kind == "pay_in" else "Prizes")
            )
