"""What a cash club need never fill in: a movement's category, account, business and reference."""

from dataclasses import replace

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.bookkeeping.accounts import account_of, usual_account
from bunco_desk.domain.bookkeeping.categories import CHOSEN_BY_HER, category_for, category_of
from bunco_desk.domain.model.ledger import KINDS, Entry
from bunco_desk.services.bookkeeping import accounts, money
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import label
from bunco_desk.ui.kit.fields import Choice, text_field
from bunco_desk.ui.kit.fold import labelled
from bunco_desk.ui.kit.layout import panel, row


def account_choice(desk: Desk, name: str, value: str) -> Choice[str]:
    return Choice(name, accounts.account_names(desk.club).items(), value)


class Details:
    """The category follows the purpose, and the account the method, until she chooses."""

    def __init__(self, desk: Desk, entry: Entry, with_account: bool) -> None:
        self._entry, self._way = entry, KINDS[entry.kind].way
        self._is_chosen = {"category": bool(entry.category), "account": False}
        known = [(name, name) for name in money.club_categories(desk.club)]
        self._category = Choice(
            "Category", [*known, ("", "A new one…")], category_of(entry), self._choose_category
        )
        self._new = text_field("New category", hint="Its name")
        self._new.hide()
        # Kept, since an entry with no category never shows it, and Qt would free its fields.
        self._category_line = panel(row(self._category, (self._new, 1)))
        self.account = account_choice(desk, "Account", account_of(entry))
        self.account.activated.connect(lambda: self._is_chosen.update(account=True))
        self._party = text_field(
            "From" if self._way > 0 else "Paid to", entry.party, "A business or a person"
        )
        self._reference = text_field("Reference", entry.reference, "Such as a check's number")
        self._has_category = entry.kind in CHOSEN_BY_HER
        self._has_account = with_account
        self.lines = labelled(
            *[self._party] * self._has_category, *[self.account] * with_account, self._reference
        )
        if self._has_category:
            self.lines.insertRow(0, label("Category"), self._category_line)

    @property
    def in_use(self) -> bool:
        entry = self._entry
        return bool(
            entry.category
            or entry.party
            or entry.reference
            or (entry.account and self._has_account)
        )

    def follow_purpose(self, purpose: str) -> None:
        if not self._is_chosen["category"]:
            self._category.select(category_for(purpose))

    def follow_method(self, method: str) -> None:
        if not self._is_chosen["account"]:
            self.account.select(usual_account(method, self._way > 0))

    def _choose_category(self, category: str) -> None:
        self._is_chosen["category"] = True
        self._new.setVisible(not category)
        if not category:
            self._new.setFocus()

    def added_to(self, entry: Entry) -> Entry:
        """What would follow anyway is left unsaid."""
        entry = replace(entry, reference=self._reference.text())
        if self._has_account and entry.is_movement:
            is_same = account_of(entry) == self.account.value()
            entry = entry if is_same else replace(entry, account=self.account.value())
        if not self._has_category:
            return entry
        category = self._category.value() or self._new.text().strip()
        if not category:
            raise Refusal("Type the new category's name.")
        entry = replace(entry, party=self._party.text())
        return entry if category_of(entry) == category else replace(entry, category=category)
