"""Every change to a night comes through here, and moves money only as its named act allows."""

from collections.abc import Callable
from dataclasses import replace

from bunco_desk.domain.awarding.prize_keys import identified, linked
from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.bookkeeping import acts
from bunco_desk.domain.bookkeeping.acts import Act
from bunco_desk.domain.model.night import Night
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.journal import Place
from bunco_desk.storage.night_store import load_night, save_night


def revise_night(
    club: ClubFile,
    place: Place | int,
    label: str,
    edit: Callable[[Night], Night],
    act: Act = acts.NO_MONEY,
    *,
    moves_prizes: bool = False,
) -> Night:
    """Apply `edit` to the night as saved. `place` may be just the night's id.

    In a finished night that is a correction, and paid prizes stand unless `moves_prizes`.
    """
    place = Place(place) if isinstance(place, int) else place
    with club.change(label, place):
        before = linked(load_night(club, place.night or 0))
        after = identified(before, edit(before))
        if before.cancelled and _as_played(before) != _as_played(after):
            raise Refusal(f"The night of {before.name} was cancelled.")
        if before.finished and not moves_prizes:
            from bunco_desk.domain.awarding.corrections import is_correction
            from bunco_desk.domain.awarding.finishing import let_stand

            if is_correction(before, after, act):
                club.under_way.corrected_nights.setdefault(before.id, before)
            after = let_stand(before, after)
        if before.reopened or not before.is_open:
            act = replace(act, forgets_ticks=False)
        return save_night(club, after, act)


def store_night(club: ClubFile, night: Night, act: Act = acts.NO_MONEY) -> Night:
    """Save a whole night as it is given, inside a change."""
    return save_night(club, night, act)


def _as_played(night: Night) -> tuple[object, ...]:
    return night.players, night.rounds, night.pot, night.pay_ins, night.finished
