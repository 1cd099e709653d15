"""A fundraiser that has nothing left to do can be locked. A later change then asks first."""

from dataclasses import replace
from datetime import date

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.model.night import Night
from bunco_desk.services.editing import revise_night
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.night_changes import NightChange, load_changes


def lock_event(club: ClubFile, night_id: int) -> Night:
    """Lock a fundraiser that is finished or cancelled. Locking it again keeps the first day."""

    def edit(night: Night) -> Night:
        if night.kind != "fundraiser" or night.is_open:
            raise Refusal("Only a fundraiser that is over can be locked.")
        return replace(night, locked=night.locked or date.today())

    return revise_night(club, night_id, "Lock the fundraiser", edit)


def changes_since_locking(club: ClubFile, night_id: int) -> list[NightChange]:
    """Return what has changed in a fundraiser since it was locked, oldest first."""
    return [change for change in load_changes(club, night_id) if change.was_locked]
