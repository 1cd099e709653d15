"""This module stores the results that a spreadsheet lists for one past night."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from math import ceil

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import count, listed
from bunco_desk.domain.game.tally import tally
from bunco_desk.domain.model.house_rules import MAX_SETS
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import Night, Player
from bunco_desk.domain.model.pot import Pot
from bunco_desk.domain.model.rules import FACES, Rules
from bunco_desk.services.club import members
from bunco_desk.services.editing import revise_night, store_night
from bunco_desk.services.imports.contents import Figures
from bunco_desk.services.imports.night_import import AlreadyThere
from bunco_desk.services.night.nights import same_night
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.night_store import load_night


def store_results(
    club: ClubFile, day: date, title: str, results: Mapping[PersonId, Figures], correct: bool
) -> tuple[Night, str]:
    """Add a night or fill one in, and return it with words for what happened.

    Results that differ from the club's are refused, unless they are to `correct` those.
    """
    heading = same_night(club, day, title)
    if heading is None:
        night = _as_history(Night(day, title=title, rules=_rules_that_allow(results)))
        night = store_night(club, _with_results(night, results))
        return night, f"imported, with {count(len(results), 'player')}"
    return _fill_in(club, load_night(club, heading.id), results, correct)


def _fill_in(
    club: ClubFile, old: Night, results: Mapping[PersonId, Figures], correct: bool
) -> tuple[Night, str]:
    if old.cancelled:
        raise Refusal(f"The night of {old.name} was cancelled. Delete it to bring in its results.")
    if correct and not old.players and not old.finished:  # it was only planned
        old = store_night(club, _as_history(old))
    differing = _whose_results_differ(old, results)
    if differing and not correct:
        names = listed((members.person_of(club, person).name for person in differing), most=4)
        raise AlreadyThere(
            f"The club already has the night of {old.name}, with other results for {names}."
        )
    night = revise_night(club, old.id, "", lambda stored: _with_results(stored, results))
    if night == old:
        return night, "already in the club"
    return night, "corrected" if differing else "filled in"


def _as_history(night: Night) -> Night:
    """Make it a finished night that has only totals, and no money."""
    return replace(night, finished=True, entry="totals", partial=True, pot=Pot(0, prizes=()))


def _rules_that_allow(results: Mapping[PersonId, Figures]) -> Rules:
    """Return the standard rules, with more sets if someone played more rounds than they have."""
    most_rounds = max((f.get("wins") or 0) + (f.get("losses") or 0) for f in results.values())
    return Rules(sets=max(Rules().sets, min(MAX_SETS, ceil(most_rounds / len(FACES)))))


def _whose_results_differ(night: Night, results: Mapping[PersonId, Figures]) -> list[PersonId]:
    """Return who is new to the night, or has another value there for a figure that is known."""
    stored = tally(night)
    return [
        person
        for person, figures in results.items()
        if person not in stored
        or any(stored[person].get(figure) not in (None, n) for figure, n in figures.items())
    ]


def _with_results(night: Night, results: Mapping[PersonId, Figures]) -> Night:
    """Type only what differs over the night. Someone new to it is charged nothing."""
    stored = tally(night)
    for person, figures in results.items():
        player = night.find_player(person)
        if player is None:
            player = Player(person)
            night = night.with_entries(Entry("pay_in", night.date, 0, person))
        for figure, value in figures.items():
            if person not in stored or stored[person].get(figure) != value:
                player = player.with_typed(figure, value)
        night = night.with_player(replace(player, absent=False))
    return night
