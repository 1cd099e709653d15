"""Results taken from score cards rather than from the tables."""

from collections.abc import Mapping

from bunco_desk.domain.night import Figure, Night
from bunco_desk.domain.people import PersonId
from bunco_desk.services.editing import edit_night
from bunco_desk.services.members import person_of
from bunco_desk.storage.club_file import ClubFile


def set_totals(
    club: ClubFile, night_id: int, totals: Mapping[tuple[PersonId, Figure], int | None]
) -> Night:
    """A total stands in place of her marks. `None` goes back to counting them."""

    def edit(night: Night) -> Night:
        for (person, figure), value in totals.items():
            night = night.with_player(night.player(person).with_typed(figure, value))
        return night

    label = "Type totals"
    if len(totals) == 1:
        ((person, figure),) = totals
        label = f"{person_of(club, person).name}'s {figure}"
    return edit_night(club, night_id, label, edit)
