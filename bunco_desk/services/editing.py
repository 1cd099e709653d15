"""The one way a night is changed."""

from collections.abc import Callable

from bunco_desk.domain.finishing import let_stand
from bunco_desk.domain.night import Night
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.journal import Place
from bunco_desk.storage.night_store import load_night, save_night


def edit_night(
    club: ClubFile,
    place: Place | int,
    label: str,
    edit: Callable[[Night], Night],
    *,
    moves_prizes: bool = False,
) -> Night:
    """Apply `edit` to the night as saved. `place` may be just the night's id.

    In a finished night that is a correction, and paid prizes stand unless `moves_prizes`.
    """
    place = Place(place) if isinstance(place, int) else place
    with club.change(label, place):
        before = load_night(club, place.night or 0)
        after = edit(before)
        if before.finished and not moves_prizes:
            after = let_stand(before, after)
        return save_night(club, after)
