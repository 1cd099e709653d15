"""These services cancel a night, or delete one."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping import acts, calling_off
from bunco_desk.domain.bookkeeping.settling import Part
from bunco_desk.domain.model.ledger import KINDS, Entry
from bunco_desk.domain.model.night import Night
from bunco_desk.services.bookkeeping.books import settlements
from bunco_desk.services.editing import revise_night
from bunco_desk.storage import night_store
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.ledger_store import rewrite
from bunco_desk.storage.night_store import load_night


def cancel_night(
    club: ClubFile, night_id: int, refund: Collection[PersonId] | bool = False
) -> Night:
    """Cancel an unfinished night, dropping its pay-ins and prizes.

    `refund` says who is paid back, or is `True` for everyone. Any other payment becomes its payer's
    credit.
    """

    def edit(night: Night) -> Night:
        if night.cancelled:
            raise Refusal(f"The night of {night.name} is already cancelled.")
        if isinstance(refund, bool):
            people: Collection[PersonId] = list(paid_for(club, night)) if refund else []
        else:
            people = refund
        return calling_off.cancelled(night, people, date.today(), settlements(club))

    label = f"Cancel the night of {load_night(club, night_id).name}"
    return revise_night(club, night_id, label, edit, acts.CANCEL)


def paid_for(club: ClubFile, night: Night) -> dict[PersonId, list[Part]]:
    """Return the money that a refund would give back for each player, wherever it was recorded."""
    return calling_off.paid_for(night, settlements(club))


def lost_by_deleting(club: ClubFile, night: Night) -> list[Entry]:
    """Return what deleting would void. Of a payment that partly stays, that is the rest."""
    stays = {entry.id: entry.amount for entry in _outliving(club, night)}
    written = (e for e in night.ledger if e.is_movement or not KINDS[e.kind].automatic)
    lost = (replace(entry, amount=entry.amount - stays.get(entry.id, 0)) for entry in written)
    return [entry for entry in lost if entry.amount]


def delete_night(club: ClubFile, night_id: int) -> None:
    """Delete a night that was entered by mistake.

    Its movements become voids, except what its door took toward other charges. It is refused while
    that would void a check that is in a deposit.
    """
    with club.change(f"Delete the night of {load_night(club, night_id).name}"):
        night = load_night(club, night_id)
        staying = _outliving(club, night)
        ids = {entry.id for entry in staying}
        rewrite(club, [entry for entry in night.ledger if entry.id in ids], staying, acts.DELETE)
        night_store.delete_night(club, night_id)


def _outliving(club: ClubFile, night: Night) -> list[Entry]:
    return calling_off.outliving(night, settlements(club))
