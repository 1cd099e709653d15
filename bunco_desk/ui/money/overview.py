"""The Overview tab shows what the club holds, and whose it is."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import date
from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from bunco_desk.domain.bookkeeping.accounts import BANK, CASH, CHECKS, MoneyAccount
from bunco_desk.domain.bookkeeping.books import Books
from bunco_desk.domain.bookkeeping.movements import in_account
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.services.bookkeeping import accounts, books, ledger, mending, money
from bunco_desk.services.bookkeeping.count_offers import explained_part
from bunco_desk.services.bookkeeping.kitty import kitty_of
from bunco_desk.services.club.kitty import kitty_name, own_kitty_name
from bunco_desk.services.reporting import counting
from bunco_desk.ui.desk import Desk, Page
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.controls import Button, Line, label
from bunco_desk.ui.kit.layout import (
    STRETCH,
    Columns,
    Slot,
    card,
    column,
    panel,
    row,
    scrolled,
    sized,
)
from bunco_desk.ui.kit.notices import empty_state, notice
from bunco_desk.ui.money.account_forms import deposit
from bunco_desk.ui.money.cash_count import CashCount, verdict
from bunco_desk.ui.money.forms import new_movement, open_entry
from bunco_desk.ui.money.kitty import name_form, to_spend_words
from bunco_desk.ui.money.ledger_rows import LedgerRows

_MOST_MOVEMENTS = 30


class Overview(Page):
    """This page sums up the club's money, warns of a shortfall, and lists the latest movements."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._slot = Slot()
        self.setLayout(column(scrolled(panel(column(self._slot)))))

    def refresh(self) -> None:
        desk = self.desk
        club_books = books.club_books(self.desk.club)
        lines = ledger.latest_lines(desk.club, _MOST_MOVEMENTS)
        faults = self._fault_notices()
        if not (lines or faults or club_books.owed or any(club_books.claims.values())):
            start = Button("Set an opening balance", partial(new_movement, self, desk, "opening"))
            text = (
                "Pay-ins and prizes write themselves here. If the club already holds "
                "some money, start with that."
            )
            self._slot.hold(empty_state("wallet", "No money yet", text, start))
            return
        balances = accounts.account_balances(desk.club)
        holds = self._holds_card(club_books.held, balances)
        whose = self._whose_card(club_books)
        is_overdrawn = any(held < 0 for account, held in balances.items() if account.key == BANK)
        own_pocket = None if is_overdrawn else self._own_pocket_notice(club_books)
        latest = LedgerRows(desk, with_nights=False)
        latest.show_lines(lines)
        sized(latest, least=(0, 160))
        self._slot.hold(
            column(
                *faults,
                own_pocket or self._below_zero_notice(balances),
                Columns(column(holds), column(whose), least=380),
                *self._carry_notices(),
                label("Latest", "heading"),
                (latest, 1),
            )
        )

    def _fault_notices(self) -> list[QWidget]:
        """Name each law that an earlier version let the books break, with the ways to mend it."""
        return [
            notice(
                fault.message,
                "info" if fault.is_hint else "warn",
                *(Button(mend.label, partial(self._mend, mend)) for mend in fault.mends),
            )
            for fault in mending.book_faults(self.desk.club, self.desk.money)
        ]

    def _mend(self, mend: mending.Mend) -> None:
        self.desk.do_then(lambda _: self.desk.say("That is mended."), mend.apply)

    def _holds_card(self, total: int, balances: Mapping[MoneyAccount, int]) -> QWidget:
        by_name = {
            f"{account.name} (among your own money)" if account.own else account.name: amount
            for account, amount in balances.items()
        }
        count = Button("Count the cash box", partial(CashCount, self, self.desk), icon_name="scale")
        past = None
        if last_count := self._last_count():
            past = Button("Past counts", partial(self.desk.go, "Money", "Accounts"), "link")
        actions = row(count, past, STRETCH)
        return self._card("The club holds", total, by_name.items(), last_count, actions)

    def _whose_card(self, club_books: Books) -> QWidget:
        desk = self.desk
        kitty = kitty_of(desk.club, club_books)
        to_spend = label(to_spend_words(desk, kitty), "quiet", wrap=True) if kitty.owed else None
        is_named = bool(own_kitty_name(desk.club))
        verb = "Rename" if is_named else "Name"
        rename = Button(f"{verb} the kitty…", partial(name_form, self, desk), "link")
        claims = club_books.claims_naming(kitty_name(desk.club)).items()
        actions = row(rename, STRETCH) if kitty.total or is_named else None
        return self._card("Whose it is", club_books.held, claims, to_spend, actions)

    def _card(
        self,
        title: str,
        amount: int,
        lines: Iterable[tuple[str, int]],
        *extras: QWidget | QLayout | None,
    ) -> QWidget:
        money_words = partial(self.desk.money, always_cents=True)
        items = (
            row((Line(name), 1), label(money_words(part), "strong")) for name, part in lines if part
        )
        return card(
            column(
                label(title, "quiet"),
                label(money_words(amount), "title"),
                *items,
                STRETCH,
                *extras,
                margin=18,
            )
        )

    def _last_count(self) -> QWidget | None:
        counts = counting.cash_counts(self.desk.club)
        if not counts:
            return None
        count = counts[-1]
        result = verdict(self.desk, count.over).lower()
        day = local.short_date(count.date)
        text = f"The cash box had {self.desk.money(count.counted)} on {day}: {result}."
        if explained := explained_part(self.desk.club, count):
            part = "All" if explained == abs(count.over) else self.desk.money(explained)
            text += f" {part} of that has since been put right."
        return label(text, "quiet", wrap=True)

    def _below_zero_notice(self, balances: Mapping[MoneyAccount, int]) -> QWidget | None:
        """Ask who paid for the account that is furthest below zero, if any is.

        Checks to deposit is below zero only by a fault, which has its own notice.
        """
        checks = sum(held for account, held in balances.items() if account.key == CHECKS)
        others = {account: held for account, held in balances.items() if account.key != CHECKS}
        account = min(others, key=others.__getitem__, default=None)
        if account is None or others[account] >= 0:
            return None
        loan = Entry("lent", date.today(), -others[account])
        richest = max(others, key=others.__getitem__).key
        if richest == account.key:
            richest = BANK if richest == CASH else CASH
        transfer = replace(loan, kind="transfer", account=richest, to_account=account.key)
        buttons = [Button("Another account…", partial(open_entry, self, self.desk, transfer))]
        if checks > 0 and account.key == BANK:
            buttons.insert(0, Button("Make a deposit…", partial(deposit, self, self.desk)))
        return notice(
            f"{account.name} is {self.desk.money(loan.amount)} below zero. Who paid that?",
            "warn",
            *buttons,
            Button(
                "Someone's pocket…",
                partial(open_entry, self, self.desk, in_account(loan, account.key)),
            ),
        )

    def _own_pocket_notice(self, club_books: Books) -> QWidget | None:
        """Warn if all the accounts together are below zero."""
        if club_books.held >= 0:
            return None
        text = f"You have paid {self.desk.money(-club_books.held)} out of your own pocket."
        if sum(club_books.owed.values()) > 0:
            text += " It comes back as people pay what they owe."
        loan = Entry("lent", date.today(), -club_books.held)
        return notice(
            text,
            "warn",
            Button("Someone's pocket…", partial(open_entry, self, self.desk, loan)),
        )

    def _carry_notices(self) -> list[QWidget]:
        return [
            notice(
                f"{self.desk.money(carry.amount)} is waiting for the next {carry.prize}.",
                "info",
                Button(
                    f"Move it to {kitty_name(self.desk.club)}",
                    partial(self.desk.do, money.move_carry_to_kitty, carry),
                ),
            )
            for carry in books.waiting_carries(self.desk.club)
        ]
