"""This module compares a list's gifts and other sales with those that its night has."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.bookkeeping.categories import category_of
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import Night
from bunco_desk.services.imports.contents import ListedSale
from bunco_desk.services.imports.ticket_changes import SaleChanges, giver_of
from bunco_desk.services.imports.ticket_matching import Who


@dataclass(slots=True)
class _Income:
    """This is one line of income, with how much of it no row of the list has answered for yet."""

    versions: list[Entry]  # the newest first
    unclaimed: Cents
    in_hand: Cents  # what has neither gone back nor been deleted

    @property
    def line(self) -> Entry:
        return self.versions[0]

    @property
    def is_untouched(self) -> bool:
        return self.unclaimed == max(version.amount for version in self.versions)


class Incomes:
    """These are the night's gifts and other sales. Each cent answers for one row at most.

    One that was deleted or corrected still answers for its row, which is then not booked again.
    """

    def __init__(self, night: Night, voids: Sequence[Entry], who: Callable[[str], Who]) -> None:
        """`who` says who is meant by the key of a name, which may have changed since."""
        self._who = who
        gone_back: Counter[int | None] = Counter()
        versions: dict[int | None, list[Entry]] = {}
        for entry in (*night.ledger, *voids):
            if entry.reverses and not entry.void:
                gone_back[entry.reverses] += entry.amount
            elif entry.kind == "income" and entry.party and not entry.void_by_import:
                versions.setdefault(entry.replaced_by or entry.id, []).append(entry)
        self._incomes = [
            _Income(
                own,
                max(version.amount for version in own),
                0 if own[0].void else max(0, own[0].amount - gone_back[number]),
            )
            for number, own in versions.items()
        ]
        self.deleted: list[SaleChanges] = []  # the rows whose income the secretary has deleted

    def compare(self, changes: SaleChanges) -> None:
        """Find the row's income that the night lacks, and what the night has that went back."""
        sale = changes.sale
        for category, before in (sale.incomes | sale.gone_incomes).items():
            standing = sale.incomes.get(category, 0)
            claimed = self._claim(sale, category, before, standing) if before else []
            if (lacking := standing - sum(amount for _, amount in claimed)) > 0:
                changes.incomes[category] = lacking
            if standing and any(income.line.void for income, _ in claimed):
                self.deleted.append(changes)
            if category in sale.gone_incomes:
                changes.returned += _going_back(sale, claimed, standing)

    def _claim(
        self, sale: ListedSale, category: str, before: Cents, standing: Cents
    ) -> list[tuple[_Income, Cents]]:
        """Take a line of the row's amount `before` any refund, or of what is `standing`.

        Failing that, take what there is of its order, whose amount may have changed since.
        """
        for amount in dict.fromkeys((before, standing)):
            if income := self._of_that_amount(sale, category, amount, is_gone=not standing):
                income.unclaimed = 0
                return [(income, amount)]
        claimed = []
        for income in self._incomes if sale.order else ():
            amount = min(before, income.unclaimed)
            if amount and any(
                version.reference == sale.order and self._is_from(version, sale, category)
                for version in income.versions
            ):
                claimed.append((income, amount))
                income.unclaimed -= amount
                before -= amount
        return claimed

    def _of_that_amount(
        self, sale: ListedSale, category: str, amount: Cents, is_gone: bool
    ) -> _Income | None:
        """Find a line by its order, and else by its giver.

        A gone income prefers a line that has already gone back, and a standing one any other.
        """
        alike = [
            (income, version)
            for income in self._incomes
            for version in income.versions
            if version.amount == amount and income.is_untouched
        ]
        alike.sort(key=lambda pair: bool(pair[0].in_hand) == is_gone)
        of_order = (income for income, e in alike if sale.order and e.reference == sale.order)
        of_giver = (income for income, e in alike if self._is_from(e, sale, category))
        return next(of_order, None) or next(of_giver, None)

    def _is_from(self, entry: Entry, sale: ListedSale, category: str) -> bool:
        """Say whether an entry has the sale's giver and category, and is not of another order."""
        giver = self._who(name_key(giver_of(sale)))
        if giver not in (self._who(name_key(entry.party)), entry.paid_by):
            return False
        # The reference of a check is its own number, and no order's.
        has_order = sale.order and entry.reference and entry.method == sale.method != "check"
        is_of_another_order = has_order and entry.reference != sale.order
        return (category_of(entry) == category or not entry.what) and not is_of_another_order


def _going_back(
    sale: ListedSale, claimed: Sequence[tuple[_Income, Cents]], standing: Cents
) -> list[Entry]:
    """Return the lines that hold more than is `standing`, each with the excess as its amount."""
    lines = []
    for income, amount in claimed:
        in_hand = min(amount, income.in_hand)
        kept = min(in_hand, standing)
        income.in_hand -= in_hand
        standing -= kept
        given_another_way = sale.failed and not income.line.reference
        if in_hand > kept and not given_another_way:
            lines.append(replace(income.line, amount=in_hand - kept))
    return lines
