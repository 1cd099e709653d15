"""The Accounts tab lists the club's accounts and its cash counts.

A club with only a cash box does not see the tab, and comes here by a link to its past counts.
"""

from functools import partial

from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.bookkeeping.accounts import MoneyAccount
from bunco_desk.domain.bookkeeping.cash import Count
from bunco_desk.services.bookkeeping import accounts
from bunco_desk.services.bookkeeping.count_offers import explained_part
from bunco_desk.services.reporting import bank_papers, counting
from bunco_desk.ui.desk import Desk, Page
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.cells import Cell, Cells, Column, words
from bunco_desk.ui.kit.controls import Button, label
from bunco_desk.ui.kit.layout import STRETCH, Flow, column, row
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.money import account_forms
from bunco_desk.ui.money.cash_count import CashCount, save_sheet, verdict
from bunco_desk.ui.places import PrintPlace

_ACCOUNT_COLUMNS = (words("Account", 200, 1), words("", 160, 1, spared=1), Column("Holds", 140))
_COUNT_COLUMNS = (
    words("Counted on", 130, 0),
    words("By", 150, spared=1),
    Column("Expected", 120, spared=2),
    Column("Counted", 120),
    Column("Result", 280),
)


class AccountsPage(Page):
    """This page shows what each account holds, and how each cash count came out."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._accounts = Rows("Accounts", height=36)
        self._counts = Rows("Cash counts", height=36)
        self._accounts.opened.connect(partial(account_forms.name_account, self, desk))
        self._counts.opened.connect(partial(save_sheet, desk))
        self._slips = self._link_to("Deposit slips", "deposit-slip")
        self._reconciliations = self._link_to("Reconciliations", "reconciliation")
        self._banking = (
            Button("Make a deposit", partial(account_forms.deposit, self, desk)),
            Button("Move money", partial(account_forms.move_money, self, desk)),
        )
        actions = Flow(
            *self._banking,
            Button("Count the cash box", partial(CashCount, self, desk), icon_name="scale"),
            Button(
                "Add an account", partial(account_forms.name_account, self, desk), "link", "plus"
            ),
            self._slips,
            self._reconciliations,
        )
        self._hint = label(kind="quiet")
        heading = row(label("Cash counts", "heading"), self._hint, STRETCH)
        self.setLayout(column(actions, (self._accounts, 3), heading, (self._counts, 2)))

    def _link_to(self, text: str, sheet: str) -> Button:
        show = partial(self.desk.go, "Print", PrintPlace(None, sheet))
        return Button(text, show, "link", "printer")

    def refresh(self) -> None:
        self._slips.setVisible(bool(bank_papers.deposit_slips(self.desk.club)))
        self._reconciliations.setVisible(bool(bank_papers.agreed_statements(self.desk.club)))
        self._balances = accounts.account_balances(self.desk.club)
        for button in self._banking:
            button.setVisible(accounts.uses_accounts(self.desk.club))
        counts = counting.cash_counts(self.desk.club)
        self._accounts.fill(_ACCOUNT_COLUMNS, list(self._balances), self._account_cells)
        self._counts.fill(_COUNT_COLUMNS, counts[::-1], self._count_cells)
        self._hint.setText("Click one for its sheet to sign." if counts else "None yet.")

    def _account_cells(self, account: MoneyAccount) -> Cells:
        held = self._balances[account]
        return (
            Cell(account.name, bold=True, tip="Click to rename it."),
            Cell("Among your own money" if account.own else "", colour="quiet"),
            Cell(self.desk.money(held, always_cents=True), colour="warn" if held < 0 else "ink"),
        )

    def _count_cells(self, count: Count) -> Cells:
        money = partial(self.desk.money, always_cents=True)
        return (
            local.short_date(count.date),
            listed(count.counters),
            money(count.expected),
            money(count.counted),
            self._result_cell(count),
        )

    def _result_cell(self, count: Count) -> Cell:
        result = verdict(self.desk, count.over)
        explained = explained_part(self.desk.club, count) if count.over else 0
        is_right = explained == abs(count.over)
        if explained:
            result += f", {'now' if is_right else self.desk.money(explained)} put right"
        return Cell(result, colour="good" if is_right else "warn")
