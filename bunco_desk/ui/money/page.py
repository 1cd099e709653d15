"""The Money page."""

from functools import partial

from bunco_desk.domain.finding import find_name
from bunco_desk.domain.fundraising import progress
from bunco_desk.domain.ledger import KINDS
from bunco_desk.domain.names import search_key
from bunco_desk.services import books, nights
from bunco_desk.ui.desk import Desk, Page
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.cells import Cell, Cells, Column, words
from bunco_desk.ui.kit.controls import Button, MenuItem, check_box, menu_button, title_bar
from bunco_desk.ui.kit.fields import search_field
from bunco_desk.ui.kit.layout import column, row
from bunco_desk.ui.kit.notices import empty_state
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.money.forms import charge_dues, movement_items
from bunco_desk.ui.money.ledger_rows import LedgerRows
from bunco_desk.ui.money.overview import Overview
from bunco_desk.ui.money.owing import Owing
from bunco_desk.ui.money.report import ReportPage
from bunco_desk.ui.places import NEW_FUNDRAISER, NIGHT, NightPlace
from bunco_desk.ui.tabbed import TabbedPage

_FUNDRAISER_COLUMNS = (
    words("Night", 126, 0),
    words("Cause", 150),
    Column("Goal", 122, spared=1),
    *(Column(title, 122) for title in ("Raised", "Handed over", "Still due")),
)


class Ledger(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._search = search_field("Find a name or a purpose")
        self._search.textChanged.connect(self.refresh)
        self._all = check_box("Also charges, awards and carries", toggled=lambda _: self.refresh())
        self._rows = LedgerRows(desk, with_nights=True)
        self.setLayout(column(row((self._search, 1), self._all), (self._rows, 1)))

    def refresh(self) -> None:
        entries = [e for e in books.all_entries(self.desk.club) if e.amount]
        if not self._all.isChecked():
            entries = [e for e in entries if KINDS[e.kind].way or not KINDS[e.kind].automatic]
        if typed := search_key(self._search.text()):
            people = set(find_name(typed, self.desk.names(self.desk.people)).matches)
            purposes = {(e.kind, e.what) for e in entries}
            found = {
                (k, what) for k, what in purposes if typed in search_key(f"{KINDS[k].label} {what}")
            }
            entries = [e for e in entries if e.person in people or (e.kind, e.what) in found]
        self._rows.show_entries(entries)


class Fundraisers(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._rows = Rows("Fundraisers")
        self._rows.opened.connect(lambda night: desk.go(NIGHT, NightPlace(night, "Money")))
        start = Button("Plan a fundraiser", partial(desk.go, "Nights", NEW_FUNDRAISER))
        text = "Sell tickets, run a raffle, and show exactly what went to the cause."
        self._empty = empty_state("heart", "No fundraisers yet", text, start)
        self.setLayout(column(self._rows, self._empty))

    def refresh(self) -> None:
        found = [
            n.id for n in reversed(nights.all_nights(self.desk.club)) if n.kind == "fundraiser"
        ]
        self._rows.fill(_FUNDRAISER_COLUMNS, found, self._cells)
        self._rows.setVisible(bool(found))
        self._empty.setVisible(not found)

    def _cells(self, night_id: int) -> Cells:
        night, money = nights.night_of(self.desk.club, night_id), self.desk.money
        made = progress(night)
        return (
            local.short_date(night.date),
            night.cause or night.title,
            money(night.goal) * bool(night.goal),
            Cell(money(made.raised), bold=True),
            money(made.handed),
            Cell(money(made.due), colour="warn" if made.due else "quiet"),
        )


class MoneyPage(TabbedPage):
    def __init__(self, desk: Desk) -> None:
        parts = {
            "Overview": Overview,
            "Who owes": Owing,
            "Ledger": Ledger,
            "Fundraisers": Fundraisers,
            "Report": ReportPage,
        }
        super().__init__(desk, parts)
        record = menu_button("Record", self._menu, "primary", "plus")
        top = title_bar("Money", [], [self.tabs, record])
        self.setLayout(column(top, (self.stack, 1), gap=12, margin=(24, 16)))

    def _menu(self) -> list[MenuItem]:
        return [
            *movement_items(self, self.desk, "on_account", "refund", "forgiven"),
            ("Charge dues…", partial(charge_dues, self, self.desk)),
            None,
            *movement_items(self, self.desk, "expense", "income", "fee"),
            None,
            *movement_items(self, self.desk, "opening", "deposit", "withdrawal"),
        ]
