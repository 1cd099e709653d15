"""What the club holds, and whose it is."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import date
from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from bunco_desk.domain.bookkeeping.accounts import MoneyAccount
from bunco_desk.domain.bookkeeping.books import Books
from bunco_desk.domain.bookkeeping.movements import in_account
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.services.bookkeeping import accounts, money
from bunco_desk.services.bookkeeping import books as service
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
from bunco_desk.ui.money.cash_count import CashCount, verdict
from bunco_desk.ui.money.forms import new_movement, open_entry
from bunco_desk.ui.money.ledger_rows import LedgerRows

_LATEST = 30


class Overview(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._slot = Slot()
        self.setLayout(column(scrolled(panel(column(self._slot)))))

    def refresh(self) -> None:
        desk, state = self.desk, service.club_books(self.desk.club)
        entries = service.recent_movements(desk.club, _LATEST)
        if not (entries or state.owed or any(state.claims.values())):
            start = Button("Set an opening balance", partial(new_movement, self, desk, "opening"))
            text = (
                "Pay-ins and prizes write themselves here. If the club already holds "
                "some money, start with that."
            )
            self._slot.hold(empty_state("wallet", "No money yet", text, start))
            return
        held = accounts.account_balances(desk.club)
        where = {a.name + " (among your own money)" * a.own: amount for a, amount in held.items()}
        holds = self._card(
            "The club holds",
            state.held,
            where.items(),
            self._last_count(),
            row(
                Button("Count the cash box", partial(CashCount, self, desk), icon_name="scale"),
                STRETCH,
            ),
        )
        latest = LedgerRows(desk, with_nights=False)
        latest.show_entries(entries)
        sized(latest, least=(0, 160))
        self._slot.hold(
            column(
                self._pocket(state) or self._below_zero(held),
                Columns(
                    column(holds),
                    column(self._card("Whose it is", state.held, state.claims.items())),
                    least=380,
                ),
                *self._carries(),
                label("Latest", "heading"),
                (latest, 1),
            )
        )

    def _card(
        self,
        title: str,
        amount: int,
        lines: Iterable[tuple[str, int]],
        *extras: QWidget | QLayout | None,
    ) -> QWidget:
        cents = partial(self.desk.money, always_cents=True)
        items = (row((Line(name), 1), label(cents(n), "strong")) for name, n in lines if n)
        return card(
            column(
                label(title, "quiet"),
                label(cents(amount), "title"),
                *items,
                STRETCH,
                *extras,
                margin=18,
            )
        )

    def _last_count(self) -> QWidget | None:
        for count in counting.cash_counts(self.desk.club)[-1:]:
            result = verdict(self.desk, count.over).lower()
            day = local.short_date(count.date)
            counted = f"The cash box had {self.desk.money(count.counted)} on {day}"
            return label(f"{counted}: {result}.", "quiet", True)
        return None

    def _below_zero(self, held: Mapping[MoneyAccount, int]) -> QWidget | None:
        account = min(held, key=held.__getitem__, default=None)
        if account is None or held[account] >= 0:
            return None
        blank = Entry("lent", date.today(), -held[account])
        richest = max(held, key=held.__getitem__).key
        moved = replace(blank, kind="transfer", account=richest, to_account=account.key)
        return notice(
            f"{account.name} is {self.desk.money(blank.amount)} below zero. Who paid that?",
            "warn",
            Button("Another account…", partial(open_entry, self, self.desk, moved)),
            Button(
                "Someone's pocket…",
                partial(open_entry, self, self.desk, in_account(blank, account.key)),
            ),
        )

    def _pocket(self, state: Books) -> QWidget | None:
        if state.held >= 0:
            return None
        back = " It comes back as people pay what they owe." * (sum(state.owed.values()) > 0)
        lent = Entry("lent", date.today(), -state.held)
        return notice(
            f"You have paid {self.desk.money(-state.held)} out of your own pocket.{back}",
            "warn",
            Button("Someone's pocket…", partial(open_entry, self, self.desk, lent)),
        )

    def _carries(self) -> list[QWidget]:
        return [
            notice(
                f"{self.desk.money(carry.amount)} is waiting for the next {carry.prize}.",
                "info",
                Button(
                    "Move it to the kitty", partial(self.desk.do, money.move_carry_to_kitty, carry)
                ),
            )
            for carry in service.waiting_carries(self.desk.club)
        ]
