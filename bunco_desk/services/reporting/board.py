"""This service gives a fundraiser's summary for the board."""

from collections import Counter

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.reporting.board import BoardSummary, Item, board_summary
from bunco_desk.services.bookkeeping.books import owed_for
from bunco_desk.services.club.members import everyone
from bunco_desk.services.night import nights
from bunco_desk.services.reporting.reports import figures_of_night
from bunco_desk.storage.club_file import ClubFile


def summary_for_board(club: ClubFile, night: Night | None) -> BoardSummary:
    """Return a fundraiser's summary, or refuse for any other night."""
    with club.reading():
        fundraisers = nights.fundraisers(club)
        if night is None or night.kind != "fundraiser":
            which = f"{night.name} is a club night" if night else "no night was named"
            hint = "The club has had none."
            if fundraisers:
                hint = f"For the latest, give --night {fundraisers[-1].date}."
            raise Refusal(f"The board's summary is of a fundraiser, and {which}. {hint}")
        owed: Counter[PersonId] = Counter()
        for charge in owed_for(club, night):
            owed[charge.entry.person or 0] += charge.left
        people = everyone(club)
        owing = (Item(people[person].name, amount) for person, amount in owed.items() if amount)
        earlier = (nights.night_of(club, one.id) for one in fundraisers if one.date < night.date)
        return board_summary(night, figures_of_night(club, night), owing, earlier)
