"""A movement has details that a cash club never fills in: category, account, party, reference."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.bookkeeping.accounts import (
    CHECKS,
    account_of,
    offered_account,
    usual_account,
)
from bunco_desk.domain.bookkeeping.categories import CHOSEN_BY_HER, category_for, category_of
from bunco_desk.domain.model.ledger import KINDS, Entry
from bunco_desk.services.bookkeeping import accounts, money
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import label
from bunco_desk.ui.kit.fields import Choice, text_field
from bunco_desk.ui.kit.fold import labelled
from bunco_desk.ui.kit.layout import panel, row


def account_choice(desk: Desk, name: str, value: str, with_checks: bool = True) -> Choice[str]:
    """Return a choice of accounts. Without `with_checks`, that leaves out Checks to deposit.

    The account `value` is always in it.
    """
    return Choice(name, _account_options(desk, value, with_checks), value)


def _account_options(desk: Desk, value: str, with_checks: bool) -> list[tuple[str, str]]:
    names = accounts.account_names(desk.club).items()
    return [(key, name) for key, name in names if key != CHECKS or with_checks or key == value]


class AccountField(Choice[str]):
    """A movement's account follows its method, until the secretary chooses one.

    Checks to deposit is offered only for a check that the club is given.
    """

    def __init__(self, desk: Desk, entry: Entry) -> None:
        super().__init__("Account")
        self._desk = desk
        self._entry = entry
        self._is_chosen = False
        self._offer(entry.method, account_of(entry))
        self.activated.connect(self._note_choice)

    def _note_choice(self) -> None:
        self._is_chosen = True

    def _usual(self, method: str) -> str:
        return usual_account(method, KINDS[self._entry.kind].way > 0)

    def _offer(self, method: str, key: str) -> None:
        self.offer(_account_options(self._desk, key, self._usual(method) == CHECKS), key)

    def follow_method(self, method: str) -> None:
        stays = self._is_chosen and self.value() != CHECKS
        offered = offered_account(method, self._entry.kind)
        self._offer(method, self.value() if stays else offered)

    def key_for(self, entry: Entry) -> str:
        """Return the account to store with `entry`, leaving unsaid one that would follow anyway."""
        if (entry.method, self.value()) == (self._entry.method, account_of(self._entry)):
            return self._entry.account
        return "" if self.value() == self._usual(entry.method) else self.value()


class Details:
    """These fields hold a movement's category, account, business or person, and reference.

    The category follows the purpose, and the account follows the method, until the secretary
    chooses one.
    """

    def __init__(self, desk: Desk, entry: Entry, with_account: bool) -> None:
        self._entry = entry
        self._is_money_in = KINDS[entry.kind].way > 0
        self._is_category_chosen = bool(entry.category)
        known = [(name, name) for name in money.club_categories(desk.club)]
        self._category = Choice(
            "Category", [*known, ("", "A new one…")], category_of(entry), self._choose_category
        )
        self._new_category = text_field("New category", hint="Its name")
        self._new_category.hide()
        # Kept, since an entry with no category never shows it, and Qt would free its fields.
        self._category_line = panel(row(self._category, (self._new_category, 1)))
        self.account = AccountField(desk, entry)
        self._party = text_field(
            "From" if self._is_money_in else "Paid to", entry.party, "A business or a person"
        )
        self._reference = text_field("Reference", entry.reference, "Such as a check's number")
        self._has_category = entry.kind in CHOSEN_BY_HER
        self._has_account = with_account
        fields: list[QWidget] = []
        if self._has_category:
            fields.append(self._party)
        if with_account:
            fields.append(self.account)
        self.lines = labelled(*fields, self._reference)
        if self._has_category:
            self.lines.insertRow(0, label("Category"), self._category_line)

    @property
    def in_use(self) -> bool:
        """Say whether the entry already has any of these details."""
        entry = self._entry
        return bool(
            entry.category
            or entry.party
            or entry.reference
            or (entry.account and self._has_account)
        )

    def follow_purpose(self, purpose: str) -> None:
        if not self._is_category_chosen:
            self._category.select(category_for(purpose))

    def follow_method(self, method: str) -> None:
        self.account.follow_method(method)

    def _choose_category(self, category: str) -> None:
        self._is_category_chosen = True
        self._new_category.setVisible(not category)
        if not category:
            self._new_category.setFocus()

    def added_to(self, entry: Entry) -> Entry:
        """Return `entry` with the details typed, leaving unsaid what would follow anyway."""
        entry = replace(entry, reference=self._reference.text())
        if self._has_account and entry.is_movement:
            entry = replace(entry, account=self.account.key_for(entry))
        if not self._has_category:
            return entry
        category = self._category.value() or self._new_category.text().strip()
        if not category:
            raise Refusal("Type the new category's name.")
        entry = replace(entry, party=self._party.text())
        return entry if category_of(entry) == category else replace(entry, category=category)
