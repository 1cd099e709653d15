"""Each ledger entry moves one amount between two accounts, so the books cannot drift.

A movement is money that changed hands. Any other entry is a claim: it says whose money is.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from typing import Literal, TypeAlias

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import PersonId

# `held` and `owed` are what the club has. The others say whose it is; `takings` are a night's,
# and belong to the kitty, a cause or an unfinished night as it stands; with no night, the kitty.
Account: TypeAlias = Literal["held", "owed", "takings", "prizes", "carried", "kitty"]
Day: TypeAlias = date  # for a value that has a field named `date`


@dataclass(frozen=True, slots=True)
class Kind:
    """A kind of entry debits one account and credits another.

    An `automatic` entry is written by its night, and never by hand.
    """

    label: str
    debit: Account
    credit: Account
    in_report: str = ""
    automatic: bool = False

    @property
    def way(self) -> int:
        """Return 1 if money comes to the club, -1 if it leaves, and 0 if it does neither."""
        return self._effect_on("held")

    @property
    def is_movement(self) -> bool:
        return "held" in (self.debit, self.credit)

    @property
    def is_transfer(self) -> bool:
        return self.debit == self.credit

    @property
    def debt(self) -> int:
        """Return 1 if the entry's person owes more for it, -1 if less, and otherwise 0."""
        return self._effect_on("owed")

    @property
    def is_personal(self) -> bool:
        """Return whether an entry of this kind must name a person."""
        return bool({"owed", "prizes"} & {self.debit, self.credit})

    def _effect_on(self, account: Account) -> int:
        if self.is_transfer or account not in (self.debit, self.credit):
            return 0
        return 1 if self.debit == account else -1


KINDS = {
    "pay_in": Kind("Pay-in charged", "owed", "takings", automatic=True),
    "payment": Kind("Pay-in", "held", "owed", "Pay-ins and tickets"),
    "on_account": Kind("Payment", "held", "owed", "Dues, debts and paying ahead"),
    "refund": Kind("Paid back", "owed", "held", "Refunds and repayments"),
    "dues": Kind("Dues charged", "owed", "kitty"),
    "forgiven": Kind("Debt forgiven", "kitty", "owed"),
    "income": Kind("Income", "held", "takings", "Other income"),
    "expense": Kind("Spent", "takings", "held", "Other spending"),
    "bought": Kind("Bought for the club", "takings", "owed"),
    "fee": Kind("Online fees", "takings", "held", "Online fees"),
    "to_cause": Kind("Handed to the cause", "takings", "held", "Handed to causes"),
    "award": Kind("Prize awarded", "takings", "prizes", automatic=True),
    "prize_paid": Kind("Prize", "prizes", "held", "Prizes", automatic=True),
    "carry_out": Kind("Unwon prize carried over", "takings", "carried", automatic=True),
    "carry_in": Kind("Carry added to a prize", "carried", "takings", automatic=True),
    "carry_kept": Kind("Carry moved to the kitty", "carried", "kitty"),
    "season_award": Kind("Season award", "kitty", "held", "Season awards"),
    "opening": Kind("Opening balance", "held", "kitty", "Brought forward"),
    "over": Kind("Cash box over", "held", "kitty", "Cash box over"),
    "short": Kind("Cash box short", "kitty", "held", "Cash box short"),
    # Older programs and club files have these two. `accounts.as_transfer` converts them.
    "deposit": Kind("Cash moved to an account", "held", "held"),
    "withdrawal": Kind("Moved to the cash box", "held", "held"),
    "transfer": Kind("Transfer", "held", "held"),
    "lent": Kind("Lent to the club", "held", "owed", "Lent to the club"),
    # A check that bounced, or a chargeback: of a person's payment, and of other income.
    "bounced": Kind("Bounced", "owed", "held", "Bounced"),
    "bounced_income": Kind("Bounced", "takings", "held", "Bounced"),
    # While its night is reopened. On a finished one the awards say it.
    "prize_owed": Kind("Prize to give back", "owed", "prizes", automatic=True),
    # Found by a fundraiser's own count.
    "event_over": Kind("Cash box over", "held", "takings", "Cash box over"),
    "event_short": Kind("Cash box short", "takings", "held", "Cash box short"),
    "lot": Kind("Won at auction", "owed", "takings", automatic=True),
    "billed": Kind("Put on a bill", "owed", "takings", automatic=True),  # wares, to pay for later
    # A pair. What a holder's credit had paid of a ticket goes with it to the new holder.
    "credit_out": Kind("Ticket passed on", "owed", "kitty", automatic=True),
    "credit_in": Kind("Ticket received, paid", "kitty", "owed", automatic=True),
    # A pair. Money that was paid for someone else's charge, and that the charge no longer needs.
    "returned_out": Kind("Went back to whoever paid", "owed", "kitty", automatic=True),
    "returned_in": Kind("Paid for someone else, and not needed", "kitty", "owed", automatic=True),
    # Credit from before the club's books began. Its money is in an opening balance.
    "paid_ahead": Kind("Paid ahead, brought forward", "kitty", "owed"),
}
RETURNS = ("returned_out", "returned_in")
BACKING = ("bounced", "credit_out")  # debts that stand behind a line which holds no money
OLD_TRANSFER_KINDS = ("deposit", "withdrawal")
MOVING = frozenset(key for key, kind in KINDS.items() if kind.is_movement)
INCOME = ("income", "event_over", "lot", "billed")
NIGHT_CHARGES = ("pay_in", "lot", "billed")
EXPENSES = ("expense", "bought", "fee", "bounced_income", "event_short")
MISCOUNTS = ("over", "short", "event_over", "event_short")
TICKS = ("payment", "on_account")

METHODS = {
    "cash": "Cash",
    "check": "Check",
    "venmo": "Venmo",
    "paypal": "PayPal",
    "zelle": "Zelle",
    "cashapp": "Cash App",
    "card": "Card",
    "other": "Other",
}


@dataclass(frozen=True, slots=True)
class Entry:
    """An entry is one line of the ledger. Its amount is never below zero; its kind has the sign."""

    kind: str
    date: date
    amount: Cents
    person: PersonId | None = None
    what: str = ""  # the purpose, or the prize's name
    method: str = "cash"
    night: int | None = None
    from_night: int | None = None  # the night that left this carry; of a void, its deleted night
    season: int | None = None  # the season whose award this pays
    id: int | None = None
    account: str = ""  # an account's key; empty for the method's usual one
    to_account: str = ""  # where a transfer goes
    category: str = ""  # empty for the one that its kind or purpose gives
    party: str = ""  # a business, or someone who is not on the club's list
    reference: str = ""  # such as a check's number
    prize: int | None = None  # the key of its night's prize; 0 if that is not on the list
    charge: int | None = None  # the charge that this pays, pays back or forgives; 0 for none
    reverses: int | None = None  # the movement that bounced
    deposit: int | None = None  # the transfer that this check or cash went to the bank with
    void: Day | None = None  # when it was struck out
    replaced_by: int | None = None  # of a void, the entry that corrected it
    item: int | None = None  # the key of its night's pledge, lot or ware
    quantity: int = 0  # of a ware; 0 if they were not counted
    payment: int | None = None  # the first line of its payment, if it is a later one
    payer: PersonId | None = None  # who paid, or was paid, if that is not `person`
    follows: int | None = None  # of a return, the line whose money it gives back
    uses_any_credit: bool = False  # of a pay-in or wares: also the credit that it would spare
    void_by_import: bool = False  # a later import may bring such a void back
    # The journal's action that added it, which tells one tick from the next. Older files have none.
    recorded_in: int | None = field(default=None, compare=False)

    @property
    def paid_by(self) -> PersonId | None:
        """Return whose money this is: the payer, or for money going out the payee."""
        return self.payer or self.person

    @property
    def is_anothers_money(self) -> bool:
        """Return whether someone other than its person paid it, as a buyer does for a guest."""
        return self.person is not None and self.payer not in (None, self.person)

    @property
    def payment_id(self) -> int | None:
        """Return the id that all the lines of its payment share, and their voids too."""
        return self.payment or self.replaced_by or self.id

    @property
    def is_movement(self) -> bool:
        return self.kind in MOVING

    @property
    def is_plain_tick(self) -> bool:
        """Return whether this is a door payment with no note or reference, and not deposited."""
        return self.kind in TICKS and not (self.what or self.reference or self.deposit)


def total(entries: Iterable[Entry], *kinds: str) -> Cents:
    """Add up the entries of these kinds."""
    return sum(entry.amount for entry in entries if entry.kind in kinds)


def by_person(entries: Iterable[Entry], kind: str) -> dict[PersonId, Cents]:
    """Add up each person's entries of one kind."""
    amounts: dict[PersonId, Cents] = {}
    for entry in entries:
        if entry.kind == kind and entry.person is not None:
            amounts[entry.person] = amounts.get(entry.person, 0) + entry.amount
    return amounts


def is_extra(entry: Entry) -> bool:
    """Return whether the entry is something other than a pay-in or a prize."""
    is_listed = entry.kind in (*INCOME, *EXPENSES, "lent")
    return is_listed or (entry.person is None and not KINDS[entry.kind].automatic)
