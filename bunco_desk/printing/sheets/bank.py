"""The deposit slip and the reconciliation are plain sheets that end in lines to sign."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Self

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.words import count
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.reconciling.statements import Outstanding
from bunco_desk.domain.reporting.bank_papers import Reconciliation, Slip
from bunco_desk.domain.reporting.treasurer import SIGNERS
from bunco_desk.printing.catalogue import DepositOptions, ReconciliationOptions
from bunco_desk.printing.document import Document, Page
from bunco_desk.printing.stationery import Stationery
from bunco_desk.printing.tables import Column, Row, Table, number, table_pages
from bunco_desk.services.reporting import bank_papers
from bunco_desk.storage.club_file import ClubFile

_LINE, _TWO_LINES = 22, 32  # the heights of rows, in points
_DEPOSITORS = ("Deposited by", "Checked by")


@dataclass(frozen=True, slots=True)
class DepositSlip(Document):
    """The slip has the cash, and each check once, with its payer and number."""

    slip: Slip

    @classmethod
    def read(cls, club: ClubFile, night: Night | None, options: DepositOptions) -> Self:
        return cls(bank_papers.find_slip(club, options.deposit, options.account, options.of_night))

    @property
    def subject(self) -> str:
        return f"{self.slip.number} of {self.slip.day}"

    def pages(self, stationery: Stationery) -> list[Page]:
        slip, money = self.slip, stationery.exact
        rows = [Row(["Cash", money(slip.cash)]), Row(["Checks", money(slip.in_checks)])]
        rows.append(Row(["Total deposit", money(slip.total)], strong=True))
        tables = [Table([Column("The deposit", 4), number("Amount")], rows, _LINE)]
        if slip.checks or slip.unlisted:
            tables.append(self._checks(stationery))
        reference = f" · reference {slip.reference}" if slip.reference else ""
        subtitle = (
            f"{stationery.club} · into {slip.account_name} on {stationery.spell(slip.day)}\n"
            f"No. {slip.number} in the ledger{reference} · {stationery.prepared}"
        )
        signers = [(role, "") for role in _DEPOSITORS]
        return table_pages(stationery, "Deposit slip", tables, subtitle, signers)

    def _checks(self, stationery: Stationery) -> Table:
        slip, money = self.slip, stationery.exact
        rows = []
        for check in slip.checks:
            fate = f" (bounced on {stationery.spell(check.bounced)})" if check.bounced else ""
            rows.append(Row([check.payer + fate, check.number, money(check.amount)]))
        if slip.unlisted:
            is_more = slip.unlisted > 0
            words = "Checks that the books do not name" if is_more else "Not in the amount banked"
            rows.append(Row([words, None, money(slip.unlisted)]))
        total = "Total of the checks" if slip.unlisted else f"Total of {count(len(rows), 'check')}"
        rows.append(Row([total, None, money(slip.in_checks)], strong=True))
        return Table([Column("Check from", 3), Column("Number", 1), number("Amount")], rows, _LINE)


@dataclass(frozen=True, slots=True)
class ReconciliationSheet(Document):
    """The sheet leads from a statement's closing balance to the books, and lists each step."""

    reconciliation: Reconciliation

    @classmethod
    def read(cls, club: ClubFile, night: Night | None, options: ReconciliationOptions) -> Self:
        last_day, _, account = options.statement.partition(" ")
        try:
            day = date.fromisoformat(last_day) if last_day else None
        except ValueError:
            raise Refusal(f"{options.statement} is not a date written like 2026-09-30.") from None
        account = account or options.account
        return cls(bank_papers.find_reconciliation(club, account, day, options.of_night))

    @property
    def subject(self) -> str:
        return f"{self.reconciliation.account_name} {self.reconciliation.day}"

    def pages(self, stationery: Stationery) -> list[Page]:
        facts = self.reconciliation
        tables = [self._summary(stationery)]
        if facts.changed_since and not facts.is_worked_out:
            tables.append(self._since(stationery))
        if facts.changed_since:
            tables.append(self._differences(stationery))
        for kind, items in (("deposits", facts.deposits), ("checks and payments", facts.checks)):
            if items:
                tables.append(_items(stationery, kind, items, facts.late))
        ended = f"statement to {stationery.spell(facts.day)}"
        subtitle = [f"{stationery.club} · {facts.account_name} · {ended}", stationery.prepared]
        signers = [(role, "") for role in SIGNERS]
        lines = "\n".join([" · ".join(subtitle), *self._remarks(stationery)])
        return table_pages(stationery, "Reconciliation", tables, lines, signers)

    def _remarks(self, stationery: Stationery) -> list[str]:
        facts = self.reconciliation
        change = stationery.exact(abs(facts.changed_since))
        way = "more" if facts.changed_since > 0 else "less"
        if not facts.is_worked_out:
            changed = f"The books for that day have changed since they agreed: {change} {way}."
            return [changed if facts.changed_since else "The books agree with the statement."]
        remarks = ["No list was kept when it agreed. What is outstanding is from today's ledger."]
        if facts.changed_since:
            remarks.append(
                f"The books have {change} {way} than these lines explain. "
                "They may have changed since they agreed."
            )
        return remarks

    def _summary(self, stationery: Stationery) -> Table:
        facts, money = self.reconciliation, stationery.exact
        when = ""
        if facts.books != facts.books_now:
            when = ", without the lines that differ" if facts.late else ", when they agreed"
        rows = [
            Row(["Closing balance on the statement", money(facts.closing)]),
            Row(["Outstanding deposits", money(sum(item.amount for item in facts.deposits))]),
            Row(["Outstanding checks and payments", money(sum(i.amount for i in facts.checks))]),
            Row(["The statement, with all that is outstanding", money(facts.adjusted)], True),
            Row([f"Balance in the books{when}", money(facts.books)], strong=True),
            Row(["Difference", money(facts.books - facts.adjusted)], strong=True),
        ]
        columns = [Column(f"On {stationery.spell(facts.day)}", 4), number("Amount")]
        return Table(columns, rows, _LINE)

    def _since(self, stationery: Stationery) -> Table:
        facts, money = self.reconciliation, stationery.exact
        rows = [
            Row(["Balance in the books for that day, as they stand now", money(facts.books_now)]),
            Row(["Changed since they agreed", money(facts.changed_since)], strong=True),
        ]
        return Table([Column("The books no longer agree", 4), number("Amount")], rows, _LINE)

    def _differences(self, stationery: Stationery) -> Table:
        facts, money = self.reconciliation, stationery.exact
        rows = [
            Row(
                [
                    f"{_named(item)}: {one.why}",
                    stationery.spell(item.day),
                    item.reference,
                    money(item.amount),
                ]
            )
            for one in facts.differences
            for item in [one.item]
        ]
        if rest := facts.changed_since - sum(one.item.amount for one in facts.differences):
            words = "In the opening balance, or in lines from before the first statement"
            rows.append(Row([words, None, None, money(rest)]))
        rows.append(Row(["Total of what differs", None, None, money(facts.changed_since)], True))
        return Table(_item_columns("What differs"), rows, _TWO_LINES)


def _named(item: Outstanding) -> str:
    return ", ".join(dict.fromkeys(filter(None, (item.who, item.what))))


def _item_columns(title: str) -> list[Column]:
    return [Column(title, 2.55), Column("Date", 0.9), Column("Number", 0.7), number("Amount", 0.85)]


def _items(
    stationery: Stationery, kind: str, items: Sequence[Outstanding], late: Sequence[Outstanding]
) -> Table:
    rows = [
        Row(
            [
                _named(item) + (" (recorded since it agreed)" if item in late else ""),
                stationery.spell(item.day),
                item.reference,
                stationery.exact(item.amount),
            ]
        )
        for item in items
    ]
    total = stationery.exact(sum(item.amount for item in items))
    rows.append(Row([f"Total of the {kind}", None, None, total], strong=True))
    height = _TWO_LINES if set(late) & set(items) else _LINE
    return Table(_item_columns(f"{kind.capitalize()} not on the statement"), rows, height)
