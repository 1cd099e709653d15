"""The club's accounts: what each holds, and naming and adding them."""

from datetime import date
from itertools import count

from sqlalchemy import ColumnElement, func, select

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import clean_name, name_key
from bunco_desk.domain.bookkeeping.accounts import CASH, MoneyAccount, all_accounts, balances
from bunco_desk.domain.model.ledger import MOVING, Entry
from bunco_desk.domain.model.night import Night
from bunco_desk.storage.account_store import load_accounts, save_account
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.ledger_store import remembered_apart
from bunco_desk.storage.schema import ledger

_EVERY_NIGHT = -1  # no night has this id, so any entry that changes forgets it


def club_accounts(club: ClubFile) -> dict[str, MoneyAccount]:
    """By key, also the usual ones that it has not used."""
    return all_accounts(load_accounts(club).values())


def account_names(club: ClubFile) -> dict[str, str]:
    return {key: account.name for key, account in club_accounts(club).items()}


def account_balances(club: ClubFile) -> dict[MoneyAccount, Cents]:
    """Those that the club has used or set up. They add up to what it holds."""
    with club.reading():
        known = remembered_apart(club, "cash")
        if _EVERY_NIGHT not in known:
            known[_EVERY_NIGHT] = _held(club)
        held, stored = known[_EVERY_NIGHT], load_accounts(club)
        accounts = club_accounts(club).items()
        return {one: held.get(key, 0) for key, one in accounts if key in held or key in stored}


def uses_accounts(club: ClubFile) -> bool:
    """Whether it has more than a cash box."""
    return any(account.key != CASH for account in account_balances(club))


def cash_in_box(club: ClubFile, night: Night | None = None) -> Cents:
    """With a `night`, it is quick to ask again while only that one changes."""
    with club.reading():
        if night is None:
            return _held(club).get(CASH, 0)
        known = remembered_apart(club, "cash")
        if night.id not in known:
            known[night.id] = _held(club, ledger.c.night_id.is_distinct_from(night.id)).get(CASH, 0)
        elsewhere: Cents = known[night.id]
        return elsewhere + balances(night.ledger).get(CASH, 0)


def _held(club: ClubFile, *where: ColumnElement[bool]) -> dict[str, Cents]:
    c = ledger.c
    alike = (c.kind, c.method, c.account, c.to_account)
    is_live = c.void.is_(None), c.kind.in_(MOVING)
    query = select(func.sum(c.amount), *alike).where(*is_live, *where).group_by(*alike)
    return balances(
        Entry(kind, date.min, amount, method=method, account=account, to_account=to_account)
        for amount, kind, method, account, to_account in club.connection.execute(query)
    )


def keep_account(club: ClubFile, account: MoneyAccount) -> MoneyAccount:
    """Rename it, or say whether it is her own. With no key it is added."""
    name = clean_name(account.name, "An account's name")
    with club.change(f"{'Change' if account.key else 'Add'} the account {name}"):
        known = club_accounts(club)
        same = next((a for a in known.values() if name_key(a.name) == name_key(name)), None)
        in_use = {one.key for one in account_balances(club)}
        if same and same.key != account.key and (account.key or same.key in in_use):
            raise Refusal(f"“{same.name}” is the name of another account.")
        fresh = (key for number in count(1) if (key := f"account {number}") not in known)
        account = MoneyAccount(
            account.key or (same.key if same else next(fresh)), name, account.own
        )
        save_account(club, account)
        return account
