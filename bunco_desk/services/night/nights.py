"""These services make, find, redate and delete nights, and give one its own rules."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.names import clean_label, name_key
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import day_name, listed
from bunco_desk.domain.bookkeeping import acts
from bunco_desk.domain.bookkeeping.books import NightHeading
from bunco_desk.domain.model.night import Night, NightKind, checked_date
from bunco_desk.domain.model.pot import Pot
from bunco_desk.domain.model.presets import check_terms
from bunco_desk.domain.model.rules import Rules
from bunco_desk.services.club.clubs import club_details, set_club_terms
from bunco_desk.services.editing import revise_night, store_night
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.habits import PLACE, load_habits
from bunco_desk.storage.headings import load_headings
from bunco_desk.storage.journal import Place
from bunco_desk.storage.night_store import load_night


def all_nights(club: ClubFile) -> list[NightHeading]:
    """Return the heading of every night, in date order."""
    return list(load_headings(club).values())


def fundraisers(club: ClubFile) -> list[NightHeading]:
    """Return the heading of every fundraiser, in date order."""
    return [night for night in all_nights(club) if night.kind == "fundraiser"]


def night_of(club: ClubFile, night_id: int) -> Night:
    """Return a whole night as it is saved, or refuse if it is no longer in the club."""
    return load_night(club, night_id)


def same_night(club: ClubFile, day: date, title: str) -> NightHeading | None:
    """Return the night with this date and title, which together identify one, if it exists."""
    same = (n for n in all_nights(club) if n.date == day and name_key(n.title) == name_key(title))
    return next(same, None)


def find_night(club: ClubFile, day: date, title: str | None = None) -> Night:
    """Return the night on a date. The title is needed only to tell two on one date apart."""
    on_day = [night for night in all_nights(club) if night.date == day]
    matches = [n for n in on_day if title is None or name_key(n.title) == name_key(title)]
    if len(matches) == 1:
        return load_night(club, matches[0].id)
    if not on_day:
        raise Refusal(f"The club has no night on {day}.")
    titles = listed((f"“{night.title}”" for night in on_day), "or")
    raise Refusal(f"Say which night on {day} with --title: {titles}.")


def create_night(
    club: ClubFile,
    day: date,
    host: PersonId | None = None,
    title: str = "",
    *,
    rules: Rules | None = None,
    pot: Pot | None = None,
    kind: NightKind = "club",
    cause: str = "",
) -> Night:
    """Add a night, with a copy of the club's rules and prizes unless it is given its own."""
    with club.change(f"New night on {day_name(day)}"):
        details = club_details(club)
        rules = rules or details.rules
        pot = (pot or details.pot).undecided()
        check_terms(rules, pot)
        earlier = all_nights(club)
        night = Night(
            day,
            host=host,
            title=_free_title(club, 0, day, title),
            kind=kind,
            cause=clean_label(cause, "A cause"),
            rules=rules,
            pot=pot,
        )
        if details.drop_in and kind == "club" and host is None:
            night = replace(night, place=load_habits(club).get(PLACE, ""))
        if earlier:
            last = load_night(club, earlier[-1].id)
            night = replace(night, ghosts=last.ghosts, keeps_points=last.keeps_points)
        return store_night(club, night)


def describe_night(
    club: ClubFile,
    night_id: int,
    day: date,
    host: PersonId | None,
    title: str,
    postponed: bool = False,
) -> Night:
    """Change the host or title, or mend a mistyped date.

    The door payments and prizes of that date move with it, unless the night is `postponed`.
    """
    from bunco_desk.domain.bookkeeping.calling_off import redated

    def edit(night: Night) -> Night:
        name = _free_title(club, night_id, day, title)
        night = redated(night, day, not postponed) if day != night.date else night
        return replace(night, host=host, title=name)

    if postponed:
        return revise_night(club, night_id, f"Postpone the night to {day_name(day)}", edit)
    return revise_night(club, night_id, "Change the night's details", edit, acts.REDATE)


def set_night_terms(
    club: ClubFile, night_id: int, rules: Rules, pot: Pot, for_club: bool = False
) -> Night:
    """Change one night's rules and prizes. `for_club` makes them the club's own too."""
    from bunco_desk.domain.game import rule_changes

    with club.change("Change the night's rules", Place(night_id)):
        night = revise_night(club, night_id, "", lambda n: rule_changes.with_terms(n, rules, pot))
        if for_club:
            set_club_terms(club, rules, pot)
    return night


def add_set(club: ClubFile, night_id: int) -> Night:
    """Lengthen the night by one set."""
    from bunco_desk.domain.game import rule_changes

    def edit(night: Night) -> Night:
        return rule_changes.with_terms(
            night, replace(night.rules, sets=night.rules.sets + 1), night.pot
        )

    return revise_night(club, night_id, "Play an extra set", edit)


def name_ghosts(club: ClubFile, night_id: int, names: Sequence[str]) -> Night:
    """Give the night's ghosts these names. One left blank is called Ghost."""
    ghosts = [clean_label(name, "A ghost's name") for name in names]
    while ghosts and not ghosts[-1]:
        ghosts.pop()
    return revise_night(
        club, night_id, "Name the ghosts", lambda n: replace(n, ghosts=tuple(ghosts))
    )


def set_theme(club: ClubFile, night_id: int, theme: str) -> Night:
    """Choose the night's theme. An empty one means the theme that its date suggests."""
    return revise_night(
        club, night_id, "Change the theme", lambda night: replace(night, theme=theme)
    )


def delete_night(club: ClubFile, night_id: int) -> None:
    """Delete a night that was entered by mistake, as `calling_off.delete_night` does."""
    from bunco_desk.services.night import calling_off

    calling_off.delete_night(club, night_id)


def _free_title(club: ClubFile, night_id: int, day: date, title: str) -> str:
    """Return the cleaned title, or refuse it if another night of that day has it."""
    title = clean_label(title, "A night's title")
    other = same_night(club, checked_date(day), title)
    if other is not None and other.id != night_id:
        raise Refusal(
            f"The club already has a night on {day_name(day)}. "
            "Give this one a title of its own to tell them apart."
        )
    return title
