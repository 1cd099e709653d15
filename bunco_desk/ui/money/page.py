"""The Money page gathers the club's money under tabs, beside a menu of what can be recorded."""

from functools import partial

from bunco_desk.domain.fundraiser.fundraising import progress
from bunco_desk.services.bookkeeping import accounts, ledger
from bunco_desk.services.night import nights
from bunco_desk.ui.desk import Desk, Page
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.cells import Cell, Cells, Column, words
from bunco_desk.ui.kit.controls import Button, MenuItem, menu_button, title_bar
from bunco_desk.ui.kit.layout import column
from bunco_desk.ui.kit.notices import empty_state
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.money import account_forms
from bunco_desk.ui.money.accounts import AccountsPage
from bunco_desk.ui.money.batch_forms import charge_dues
from bunco_desk.ui.money.forms import movement_items
from bunco_desk.ui.money.ledger import Ledger
from bunco_desk.ui.money.overview import Overview
from bunco_desk.ui.money.owing import Owing
from bunco_desk.ui.money.report import ReportPage
from bunco_desk.ui.places import NEW_FUNDRAISER, NIGHT, NightPlace, OwingPlace
from bunco_desk.ui.tabbed import TabbedPage

_FUNDRAISER_COLUMNS = (
    words("Night", 126, 0),
    words("Cause", 150),
    Column("Goal", 122, spared=1),
    *(Column(title, 122) for title in ("Raised", "Handed over", "Still due")),
)


class Fundraisers(Page):
    """This page lists each fundraiser, with what it raised and what is still due to its cause."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._rows = Rows("Fundraisers")
        self._rows.opened.connect(lambda night: desk.go(NIGHT, NightPlace(night, "Money")))
        start = Button("Plan a fundraiser", partial(desk.go, "Nights", NEW_FUNDRAISER))
        text = "Sell tickets, run a raffle, and show exactly what went to the cause."
        self._empty = empty_state("heart", "No fundraisers yet", text, start)
        self.setLayout(column(self._rows, self._empty))

    def refresh(self) -> None:
        night_ids = [night.id for night in reversed(nights.fundraisers(self.desk.club))]
        self._rows.fill(_FUNDRAISER_COLUMNS, night_ids, self._cells)
        self._rows.setVisible(bool(night_ids))
        self._empty.setVisible(not night_ids)

    def _cells(self, night_id: int) -> Cells:
        night = nights.night_of(self.desk.club, night_id)
        money = self.desk.money
        proceeds = progress(night)
        name = night.cause or night.title
        if night.cancelled or night.locked:
            name += " (cancelled)" if night.cancelled else " (locked)"
        is_over = proceeds.handed and proceeds.due < 0
        due = f"{money(-proceeds.due)} over" if is_over else money(proceeds.due)
        return (
            local.short_date(night.date),
            name,
            money(night.goal) if night.goal else "",
            Cell(money(proceeds.raised), bold=True),
            money(proceeds.handed),
            Cell(due, colour="warn" if proceeds.due else "quiet"),
        )


class MoneyPage(TabbedPage):
    """This page holds the money tabs, and hides those for which the club has no use."""

    def __init__(self, desk: Desk) -> None:
        parts = {
            "Overview": Overview,
            "Who owes": Owing,
            "Ledger": Ledger,
            "Accounts": AccountsPage,
            "Fundraisers": Fundraisers,
            "Report": ReportPage,
        }
        super().__init__(desk, parts)
        self._record = menu_button("Record", self._menu, "primary", "plus")
        top = title_bar("Money", [], [self.tabs, self._record])
        self.setLayout(column(top, (self.stack, 1), gap=12, margin=(24, 16)))

    def enter(self, showing: object = None) -> None:
        super().enter("Who owes" if isinstance(showing, OwingPlace) else showing)
        if isinstance(showing, OwingPlace) and isinstance(self.part, Owing):
            self.part.choose(showing.people)

    def refresh(self) -> None:
        club = self.desk.club
        has_accounts = accounts.uses_accounts(club)
        self.tabs.buttons["Accounts"].setVisible(has_accounts or self.tabs.current == "Accounts")
        has_fundraisers = bool(nights.fundraisers(club))
        self.tabs.buttons["Fundraisers"].setVisible(
            has_fundraisers or self.tabs.current == "Fundraisers"
        )
        super().refresh()

    def _menu(self) -> list[MenuItem]:
        """List what can be recorded. A club with accounts has every item in a fixed place.

        In a cash club, what it has never needed waits under the last item.
        """
        desk = self.desk

        def movements(*kinds: str) -> list[MenuItem]:
            return movement_items(self, desk, *kinds)

        usual = movements("on_account", "expense", "income")
        refund, forgive, opening, fee, loan = movements(
            "refund", "forgiven", "opening", "fee", "lent"
        )
        dues = "Charge dues…", partial(charge_dues, self, desk)
        banking: list[MenuItem] = [
            ("Make a deposit…", partial(account_forms.deposit, self, desk)),
            ("Move money between accounts…", partial(account_forms.move_money, self, desk)),
            ("Settle from a statement…", self._settle),
        ]
        if accounts.uses_accounts(desk.club):
            more = "More", [opening, fee, loan]
            return [*usual, None, *banking, None, refund, forgive, dues, None, more]
        used = ledger.kinds_used(desk.club)
        rarer: list[tuple[MenuItem, bool]] = [
            (refund, bool(used & {"refund", "bought", "lent"})),
            (forgive, "forgiven" in used),
            (dues, "dues" in used),
            *((item, False) for item in banking),
            (opening, not used),
            (fee, "fee" in used),
            (loan, "lent" in used),
        ]
        return [
            *usual,
            *(item for item, leads in rarer if leads),
            None,
            (
                f"{'Deposits' if 'dues' in used else 'Dues, deposits'}, fees and more",
                [item for item, leads in rarer if not leads],
            ),
        ]

    def _settle(self) -> None:
        from bunco_desk.ui.imports.importing import import_files

        import_files(self, self.desk, kind="statement")
