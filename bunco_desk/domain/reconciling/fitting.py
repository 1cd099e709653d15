"""These rules say whether a row can be a group of movements that has its amount."""

from typing import Literal, TypeAlias

from bunco_desk.domain.bookkeeping.accounts import CASH, CHECKS, account_of
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.reconciling.bank_words import CHECK, DEPOSIT, own_words, words_of
from bunco_desk.domain.reconciling.groups import Group
from bunco_desk.domain.reconciling.payers import Payers, payer_key
from bunco_desk.domain.reconciling.statements import StatementRow

# With `maybe`, the two are never matched unasked, and nothing new is suggested for the row either.
Fit: TypeAlias = Literal["yes", "maybe", "no"]
APPS = {"Venmo": "venmo", "PayPal": "paypal", "Cash App": "cashapp"}
_OF_A_PERSON = ("payment", "refund")


def fit(row: StatementRow, group: Group, payers: Payers) -> Fit:
    """Say whether a row is this group, going by what sort each is and by whom each names."""
    first = group.entries[0]
    if group.is_bounce and row.sort not in _OF_A_PERSON:
        return _to_a_bounce(row, first)
    if row.sort == "returned":
        return "no" if first.method == "check" else "maybe"
    if row.amount < 0 and not group.is_bounce and "check" in (row.method, first.method):
        return _to_a_written_check(row, group, payers)
    if group.is_transfer:
        return _to_a_transfer(row, first)
    if "fee" in (row.sort, first.kind):
        return _to_a_fee(row, group)
    by_name = _by_name(row, group, payers)
    return "maybe" if by_name == "yes" and _came_another_way(row, first) else by_name


def _numbers_agree(row: StatementRow, entry: Entry) -> bool | None:
    """Compare two checks' numbers, or return `None` unless both have one."""
    number = entry.reference.lstrip("# ")
    if row.reference and number.isdigit():
        return row.reference.lstrip("0") == number.lstrip("0")
    return None


def _to_a_bounce(row: StatementRow, bounce: Entry) -> Fit:
    if row.sort == "returned":
        return "maybe" if _numbers_agree(row, bounce) is False else "yes"
    if row.method == "check":
        return "maybe" if _numbers_agree(row, bounce) else "no"
    if row.sort != "other" or (row.is_electronic and bounce.method == "check"):
        return "maybe" if may_take_back_a_deposit(row) else "no"
    return "maybe" if own_words(row.who) else "yes"


def may_take_back_a_deposit(row: StatementRow) -> bool:
    """Return whether a row of money out speaks of a deposit, as a returned check's may."""
    words = set(words_of(row.note))
    speaks_of_one = words & {*DEPOSIT, "item", "deposited", "adjustment"} or (
        "reversal" in words and words & CHECK
    )
    return row.amount < 0 and row.sort in ("other", "deposit", "transfer") and bool(speaks_of_one)


def _to_a_written_check(row: StatementRow, group: Group, payers: Payers) -> Fit:
    """A check matches only a check, and by number where both have one."""
    first = group.entries[0]
    numbers_agree = _numbers_agree(row, first)
    if first.method == "check" and numbers_agree is not None:
        return "yes" if numbers_agree else "no"
    if row.method == "check":
        return "yes" if first.method == "check" or numbers_agree else "maybe"
    is_the_payee = payers.sure(row.who) in group.payers or shares_a_word(row, group.party)
    names_nobody = not (own_words(row.who) or row.is_electronic or row.sort == "fee")
    says_check = not (row.is_electronic or row.sort == "fee" or CHECK.isdisjoint(words_of(row.who)))
    return "maybe" if is_the_payee or names_nobody or says_check else "no"


def _to_a_transfer(row: StatementRow, transfer: Entry) -> Fit:
    ends = {account_of(transfer), transfer.to_account}
    is_over_the_counter = bool(ends & {CASH, CHECKS})
    if row.sort in (*_OF_A_PERSON, "fee"):
        return "no"
    if is_over_the_counter:
        return "no" if row.is_electronic and row.amount > 0 else "yes"
    is_another_app = row.seller and ends & set(APPS.values()) - {APPS.get(row.seller)}
    return "maybe" if row.sort == "deposit" or is_another_app else "yes"


def _to_a_fee(row: StatementRow, group: Group) -> Fit:
    if group.entries[0].kind != "fee":
        return "no" if group.people else "maybe"
    if row.sort == "fee":
        return "yes"
    if row.sort != "other":
        return "no"
    return "maybe" if own_words(row.who) and group.people else "yes"


def _by_name(row: StatementRow, group: Group, payers: Payers) -> Fit:
    """A named payer matches only what is theirs, or what is nobody's."""
    if not row.who:
        return "yes"
    who = payers.sure(row.who)
    party = group.party
    is_party = party and (
        payer_key(party) == payer_key(row.who) or (who and payers.sure(party) == who)
    )
    is_payers = len(group.payers) == 1 and group.payers <= (
        {who} if who else payers.called(row.who)
    )
    if is_party or is_payers:
        return "yes"
    is_a_business = row.sort == "other" or (row.method == "other" and shares_a_word(row, party))
    if not group.people and (not party or is_a_business):
        return "yes"
    return "no" if who and group.payers else "maybe"


def _came_another_way(row: StatementRow, entry: Entry) -> bool:
    """Return whether one of the two went over the counter, and the other did not."""
    if row.sort == "transfer":
        return True
    if row.sort == "deposit":
        return entry.method not in ("cash", "check", "other")
    is_electronic = row.is_electronic or (row.method not in ("check", "other") and not row.aside)
    return entry.method == "check" and row.amount > 0 and is_electronic


def shares_a_word(row: StatementRow, name: str) -> bool:
    return not set(own_words(name)).isdisjoint((*own_words(row.who), *own_words(row.text)))
