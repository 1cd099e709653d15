"""These services give the deposit slips and the reconciliations, and find the one asked for."""

from collections.abc import Iterable
from datetime import date

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.reconciling.statements import Agreement
from bunco_desk.domain.reporting.audit import agreements_for, slips_for
from bunco_desk.domain.reporting.bank_papers import (
    Reconciliation,
    Slip,
    reconciled,
    slips,
)
from bunco_desk.services.bookkeeping.accounts import account_balances, account_names, club_accounts
from bunco_desk.services.bookkeeping.books import all_entries
from bunco_desk.services.bookkeeping.ledger import LedgerFilter, ledger_lines
from bunco_desk.services.club.members import everyone
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.ledger_rows import read_entries, read_voids
from bunco_desk.storage.schema import ledger
from bunco_desk.storage.statement_store import load_agreements, load_ties

_MOST_NAMED = 12  # in a refusal


def deposit_slips(club: ClubFile) -> list[Slip]:
    """Return a slip for each deposit, oldest first."""
    columns = ledger.c
    is_part_of_one = columns.kind.in_(("transfer", "deposit")) | columns.deposit.is_not(None)
    with club.reading() as connection:
        entries = read_entries(connection, is_part_of_one | columns.reverses.is_not(None))
        return slips(entries, account_names(club), everyone(club))


def find_slip(club: ClubFile, number: int = 0, account: str = "", night: int | None = None) -> Slip:
    """Return the deposit with this number in the ledger, or else the latest.

    `account` is the name of the one that it went into, if that matters. With a `night`, it is one
    of the deposits in that night's audit packet.
    """
    found = deposit_slips(club)
    into = ""
    if night:
        found = slips_for(_movements_of(club, night), found)
        into = " of that night's money"
    if account:
        key = _key_of(club, account)
        found = [slip for slip in found if slip.account == key]
        into += f" into {account_names(club)[key]}"
    if not found:
        raise Refusal(
            f"No deposit{into} has been recorded, so there is no slip to print. "
            "Record one in Money, with Make a deposit."
        )
    wanted = [slip for slip in found if not number or number in slip.numbers]
    if not wanted:
        known = listed((f"{s.number} ({s.day})" for s in reversed(found)), most=_MOST_NAMED)
        raise Refusal(f"No deposit{into} has the number {number}. Its deposits are {known}.")
    return wanted[-1]


def agreed_statements(club: ClubFile) -> list[Agreement]:
    """Return each account's agreements, oldest first. Of two for one day, the later one stands."""
    return list({(agreed.account, agreed.day): agreed for agreed in load_agreements(club)}.values())


def reconciliations(club: ClubFile, agreements: Iterable[Agreement]) -> list[Reconciliation]:
    """Return the reconciliation of each of these agreements."""
    if not (agreements := list(agreements)):
        return []
    with club.reading() as connection:
        names, people = account_names(club), everyone(club)
        voids = list(read_voids(connection))
        entries, ties = all_entries(club), load_ties(club)
    return [reconciled(one, names[one.account], entries, ties, people, voids) for one in agreements]


def find_reconciliation(
    club: ClubFile, account: str = "", day: date | None = None, night: int | None = None
) -> Reconciliation:
    """Return the latest reconciliation, or that of the statement that ended on `day`.

    `account` is a name. With none, any account's will do. With a `night`, it is one of the
    reconciliations in that night's audit packet.
    """
    found = agreed_statements(club)
    whose = "No account has"
    if account:
        named = club_accounts(club)[_key_of(club, account)]
        found = [agreement for agreement in found if agreement.account == named.key]
        whose = f"{named.name} has not"
        if named.own and not found:
            raise Refusal(
                f"{named.name} has the secretary's own money in it too, so its balance is never "
                "reconciled with the club's books."
            )
    if not found:
        raise Refusal(
            f"{whose} yet agreed with a statement, so there is no reconciliation to print. "
            "Settle from a statement that has a closing balance."
        )
    if night:
        movements = _movements_of(club, night)
        found = agreements_for(movements, slips_for(movements, deposit_slips(club)), found)
        if not found:
            raise Refusal(f"{whose} agreed with a statement that covers that night's money.")
        whose = f"For that night's money, {whose if account else 'no account has'}"
    wanted = [agreement for agreement in found if day in (None, agreement.day)]
    if not wanted:
        days = listed((str(agreement.day) for agreement in reversed(found)), most=_MOST_NAMED)
        raise Refusal(f"{whose} agreed with a statement that ended on {day}, only on {days}.")
    return reconciliations(club, wanted[-1:])[0]


def _movements_of(club: ClubFile, night: int) -> list[Entry]:
    lines = ledger_lines(club, LedgerFilter(night=night))
    return [line.entry for line in lines if not line.entry.void]


def _key_of(club: ClubFile, name: str) -> str:
    """Return the key of the account with this name, or else with this key."""
    names = account_names(club)
    keys = {**{key: key for key in names}, **{name_key(own): key for key, own in names.items()}}
    if name_key(name) not in keys:
        in_use = listed(account.name for account in account_balances(club))
        hint = f" The club has {in_use}." if in_use else ""
        raise Refusal(f"No account is called “{name}”.{hint}")
    return keys[name_key(name)]
