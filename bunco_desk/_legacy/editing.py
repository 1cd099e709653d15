"""Outside programs change a night or a ledger entry through these services."""

from collections.abc import Callable
from dataclasses import replace

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.bookkeeping import acts
from bunco_desk.domain.bookkeeping.accounts import CASH, usual_account
from bunco_desk.domain.model.ledger import KINDS, Entry
from bunco_desk.domain.model.night import Night
from bunco_desk.services.bookkeeping import money
from bunco_desk.services.bookkeeping.books import all_entries
from bunco_desk.services.editing import revise_night
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.journal import Place


def edit_night(
    club: ClubFile,
    place: Place | int,
    label: str,
    edit: Callable[[Night], Night],
    *,
    moves_prizes: bool = False,
) -> Night:
    """Revise a night. Whatever `edit` does to a movement counts as done by hand."""
    return revise_night(club, place, label, edit, acts.BY_HAND, moves_prizes=moves_prizes)


def amend(club: ClubFile, entry: Entry) -> None:
    """Correct an entry. Another method also means that method's usual account."""
    if KINDS[entry.kind].automatic:  # `correct` would let a prize's payout through
        raise Refusal("This entry follows from its night. Change it there.")
    old = next((stored for stored in all_entries(club) if stored.id == entry.id), entry)
    if entry.method != old.method and entry.account == old.account:
        entry = _in_usual_account(entry, old.method)
    money.correct(club, entry)


def _in_usual_account(entry: Entry, old_method: str) -> Entry:
    """Move the entry, or the end of a deposit or withdrawal that is not the cash box."""
    if not entry.to_account:
        return replace(entry, account="")
    old_account = usual_account(old_method, received=False)
    new_account = usual_account(entry.method, received=False)
    if (entry.account, entry.to_account) == (CASH, old_account):
        return replace(entry, to_account=new_account)
    if (entry.account, entry.to_account) == (old_account, CASH):
        return replace(entry, account=new_account)
    return entry
