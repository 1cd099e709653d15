"""The Ledger tab lists every entry, to be searched, filtered and exported."""

from collections.abc import Iterable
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


def _offer_names(choice: Choice[str], all_of_them: str, names: Iterable[str]) -> None:
    """Fill a filter's list again, and keep what was chosen in it."""
    chosen = choice.value() if choice.count() else ""
    choice.offer([("", all_of_them), *((name, name) for name in names)], chosen)


class Ledger(Page):
    """This page shows the ledger's lines that fit its filters, with their totals."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._lines: list[LedgerLine] = []
        self._search = search_field("Find a name or a purpose")
        self._search.textChanged.connect(self._narrow)
        self._period: Choice[Season | int] = Choice("Season or night", chosen=self._narrow)
        self._account: Choice[str] = Choice("Account", chosen=self._narrow)
        self._category: Choice[str] = Choice("Category", chosen=self._narrow)
        self._with_claims = check_box("Also charges, awards and carries", toggled=self._narrow)
        self._rows = LedgerRows(desk, with_nights=True)
        self._totals = Line(kind="strong")
        export = menu_button("Export", self._menu, icon_name="download")
        for choice in (self._period, self._category, self._account):
            sized(choice, 200)
        filters = Flow(self._period, self._category, self._account, self._with_claims)
        self.setLayout(
            column(row((self._search, 1), export), filters, (self._rows, 1), self._totals)
        )

    def refresh(self) -> None:
        club = self.desk.club
        self._lines = ledger.all_lines(club)
        self._balances = {
            account.name: amount for account, amount in accounts.account_balances(club).items()
        }
        period = self._period.value() if self._period.count() else None
        self._period.offer(self._period_options(), period)
        categories = sorted({name for line in self._lines for name in line.categories})
        _offer_names(self._account, "All accounts", self._balances)
        _offer_names(self._category, "All categories", categories)
        self._account.setVisible(len(self._balances) > 1)
        self._narrow()

    def _period_options(self) -> list[tuple[Season | int, str]]:
        """Return all time, then each season, then each night by its id, the latest first."""
        club = self.desk.club
        options: list[tuple[Season | int, str]] = [(ALL_TIME, ALL_TIME.name)]
        options += ((season, season.name) for season in reversed(seasons.all_seasons(club)))
        for night in reversed(nights.all_nights(club)):
            options.append((night.id, f"{local.short_date(night.date)} {night.title}".strip()))
        return options

    def _wanted_lines(self) -> list[LedgerLine]:
        season_or_night = self._period.value()
        wanted = LedgerFilter(
            period=season_or_night if isinstance(season_or_night, Season) else ALL_TIME,
            night=None if isinstance(season_or_night, Season) else season_or_night,
            account=self._account.value(),
            category=self._category.value(),
            words=self._search.text(),
            claims=self._with_claims.isChecked(),
            by_hand=True,
        )
        return ledger.narrowed(self._lines, wanted)

    def _narrow(self, _: object = None) -> None:
        lines = self._wanted_lines()
        account = self._account.value()
        self._rows.forget_widths()
        self._rows.show_lines(lines, account)
        self._totals.setText(self._totals_words(lines, account) if lines else "No lines.")

    def _totals_words(self, lines: list[LedgerLine], account: str) -> str:
        money = partial(self.desk.money, always_cents=True)
        came_in, went_out = ledger.totals(lines, account)
        opening = total((line.entry for line in lines if not line.entry.void), "opening")
        parts = [f"{money(came_in)} in", f"{money(went_out)} out"]
        if opening:
            parts.insert(0, f"{money(opening)} to start")
        if account:
            parts.append(f"it holds {money(self._balances[account])} now")
        return "These lines: " + " · ".join(parts)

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
            self._wanted_lines(),
            " · ".join(filter(None, filters)),
        )
        return [
            ("These lines, to Excel", partial(export, ".xlsx")),
            ("These lines, as a CSV file", partial(export, ".csv")),
        ]
