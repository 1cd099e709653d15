"""The ledger, to search, filter and export."""

from functools import partial

from bunco_desk.domain.model.ledger import total
from bunco_desk.domain.model.seasons import ALL_TIME, Season
from bunco_desk.services.bookkeeping import accounts, ledger
from bunco_desk.services.bookkeeping.ledger import LedgerFilter, LedgerLine
from bunco_desk.services.night import nights
from bunco_desk.services.season import seasons
from bunco_desk.ui import exporting
from bunco_desk.ui.desk import Desk, Page
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.controls import Line, MenuItem, check_box, menu_button
from bunco_desk.ui.kit.fields import Choice, search_field
from bunco_desk.ui.kit.layout import Flow, column, row, sized
from bunco_desk.ui.money.ledger_rows import LedgerRows


class Ledger(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._lines: list[LedgerLine] = []
        self._search = search_field("Find a name or a purpose")
        self._search.textChanged.connect(self._narrow)
        self._period: Choice[Season | int] = Choice("Season or night", chosen=self._narrow)
        self._account: Choice[str] = Choice("Account", chosen=self._narrow)
        self._category: Choice[str] = Choice("Category", chosen=self._narrow)
        self._all = check_box("Also charges, awards and carries", toggled=self._narrow)
        self._rows, self._totals = LedgerRows(desk, with_nights=True), Line(kind="strong")
        export = menu_button("Export", self._menu, icon_name="download")
        for choice, width in ((self._period, 200), (self._category, 200), (self._account, 200)):
            sized(choice, width)
        filters = Flow(self._period, self._category, self._account, self._all)
        self.setLayout(
            column(row((self._search, 1), export), filters, (self._rows, 1), self._totals)
        )

    def refresh(self) -> None:
        club = self.desk.club
        self._lines = ledger.all_lines(club)
        self._held = {a.name: n for a, n in accounts.account_balances(club).items()}
        held = list(self._held)
        categories = sorted({name for line in self._lines for name in line.categories})
        periods: list[tuple[Season | int, str]] = [
            *((season, season.name) for season in (ALL_TIME, *reversed(seasons.all_seasons(club)))),
            *(
                (n.id, f"{local.short_date(n.date)} {n.title}".strip())
                for n in reversed(nights.all_nights(club))
            ),
        ]
        period = self._period.value() if self._period.count() else None
        self._period.offer(periods, period)
        for choice, every, names in (
            (self._account, "All accounts", held),
            (self._category, "All categories", categories),
        ):
            chosen = choice.value() if choice.count() else ""
            choice.offer([("", every), *((name, name) for name in names)], chosen)
        self._account.setVisible(len(held) > 1)
        self._narrow()

    def _wanted(self) -> list[LedgerLine]:
        which = self._period.value()
        wanted = LedgerFilter(
            period=which if isinstance(which, Season) else ALL_TIME,
            night=None if isinstance(which, Season) else which,
            account=self._account.value(),
            category=self._category.value(),
            words=self._search.text(),
            claims=self._all.isChecked(),
            by_hand=True,
        )
        return ledger.narrowed(self._lines, wanted)

    def _narrow(self, _: object = None) -> None:
        lines, account = self._wanted(), self._account.value()
        self._rows.show_lines(lines, account)
        came_in, went_out = (self.desk.money(n, True) for n in ledger.totals(lines, account))
        opening = total((line.entry for line in lines if not line.entry.void), "opening")
        start = f"{self.desk.money(opening, True)} to start · " * bool(opening)
        sums = f"These lines: {start}{came_in} in · {went_out} out"
        sums += f" · it holds {self.desk.money(self._held[account], True)} now" if account else ""
        self._totals.setText(sums if lines else "No lines.")

    def _menu(self) -> list[MenuItem]:
        filters = (
            self._period.currentText(),
            self._account.value(),
            self._category.value(),
            self._search.text(),
        )
        export = partial(
            exporting.export_ledger,
            self.desk,
            self._wanted(),
            " · ".join(filter(None, filters)),
        )
        return [
            ("These lines, to Excel", partial(export, ".xlsx")),
            ("These lines, as a CSV file", partial(export, ".csv")),
        ]
