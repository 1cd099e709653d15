"""These services say what each account holds, and add and rename accounts."""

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
    """Return the club's accounts by key, including the usual ones that it has not used."""
    return all_accounts(load_accounts(club).values())


def account_names(club: ClubFile) -> dict[str, str]:
    """Return the name of each of `club_accounts`, by key."""
    return {key: account.name for key, account in club_accounts(club).items()}


def account_balances(club: ClubFile) -> dict[MoneyAccount, Cents]:
    """Return the balance of each account that was used or set up. They add up to `held`."""
    with club.reading():
        known = remembered_apart(club, "cash")
        if _EVERY_NIGHT not in known:
            known[_EVERY_NIGHT] = _held(club)
        held = known[_EVERY_NIGHT]
        stored = load_accounts(club)
        accounts = club_accounts(club).items()
        return {
            account: held.get(key, 0) for key, account in accounts if key in held or key in stored
        }


def uses_accounts(club: ClubFile) -> bool:
    """Return whether the club has any account besides its cash box."""
    return any(account.key != CASH for account in account_balances(club))


def cash_in_box(club: ClubFile, night: Night | None = None) -> Cents:
    """Return what the cash box holds. Giving the `night` that is being changed makes it quick."""
    with club.reading():
        if night is None:
            return _held(club).get(CASH, 0)
        known = remembered_apart(club, "cash")
        if night.id not in known:
            known[night.id] = _held(club, ledger.c.night_id.is_distinct_from(night.id)).get(CASH, 0)
        elsewhere: Cents = known[night.id]
        return elsewhere + balances(night.ledger).get(CASH, 0)


def _held(club: ClubFile, *where: ColumnElement[bool]) -> dict[str, Cents]:
    columns = ledger.c
    alike = (columns.kind, columns.method, columns.account, columns.to_account)
    is_live = columns.void.is_(None), columns.kind.in_(MOVING)
    query = select(func.sum(columns.amount), *alike).where(*is_live, *where).group_by(*alike)
    return balances(
        Entry(kind, date.min, amount, method=method, account=account, to_account=to_account)
        for amount, kind, method, account, to_account in club.connection.execute(query)
    )


def keep_account(club: ClubFile, account: MoneyAccount) -> MoneyAccount:
    """Rename an account, or mark it as the secretary's own. One with no key is added."""
    name = clean_name(account.name, "An account's name")
    with club.change(f"{'Change' if account.key else 'Add'} the account {name}"):
        known = club_accounts(club)
        same = next(
            (other for other in known.values() if name_key(other.name) == name_key(name)), None
        )
        in_use = {used.key for used in account_balances(club)}
        if same and same.key != account.key and (account.key or same.key in in_use):
            raise Refusal(f"“{same.name}” is the name of another account.")
        numbered = (f"account {number}" for number in count(1))
        unused_key = next(key for key in numbered if key not in known)
        account = MoneyAccount(account.key or (same.key if same else unused_key), name, account.own)
        save_account(club, account)
        return account
