"""These services bring a spreadsheet's people, past results and tickets into the club."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.names import name_key, plain_name
from bunco_desk.domain.basics.near_names import NearNames
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.basics.words import count, day_name
from bunco_desk.domain.game.tally import tally
from bunco_desk.services.club import members
from bunco_desk.services.club.clubs import club_details
from bunco_desk.services.imports.contents import (
    IN_DOUBT,
    TAKEN,
    THERE,
    Figures,
    Listed,
    RowOutcome,
    SheetContents,
)
from bunco_desk.services.imports.differences import Difference, differences, take
from bunco_desk.services.imports.history_import import import_history
from bunco_desk.services.imports.identities import identify
from bunco_desk.services.imports.moved_nights import Twins
from bunco_desk.services.imports.night_import import ImportReport
from bunco_desk.services.imports.plain_tickets import news_of_contents
from bunco_desk.services.imports.results_import import store_results
from bunco_desk.services.imports.ticket_changes import ListNews, outcome_of
from bunco_desk.services.imports.ticket_comparing import news_of
from bunco_desk.services.imports.ticket_import import book_news
from bunco_desk.services.night.nights import same_night
from bunco_desk.services.season import subs
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.night_store import load_night
from bunco_desk.storage.people_store import remember_spelling, save_person

__all__ = ["Figures", "Foresight", "Listed", "NoNightForTickets", "Roster", "SheetContents"]
__all__ += ["compare_people", "foresee", "import_contents", "namesake_warnings"]
_MOST_COMPARED = 3000  # new names; comparing each with every other grows too slow past this


class NoNightForTickets(Refusal):
    """A ticket list does not say which night it is for."""


@dataclass(frozen=True, slots=True)
class Roster:
    """A roster sorts the names of an import into those that the club knows and new ones."""

    known: list[str]
    new: list[str]
    near: dict[str, str]  # pairs a new name with one that it may be a spelling of


@dataclass(frozen=True, slots=True)
class Foresight:
    """This is what an import would do: each row's outcome, and what is new in its ticket lists."""

    rows: list[RowOutcome]
    tickets: ListNews | None
    differences: Sequence[Difference] = ()


def compare_people(club: ClubFile, contents: SheetContents) -> Roster:
    """Say who is known and who is new, and which new names are suspiciously like another."""
    with club.reading():
        identities = identify(club, contents.people)
        people = list(members.everyone(club).values())
    known = {key: who for key, who in identities.items() if isinstance(who, int)}
    new_keys = [key for key in identities if key not in known]
    return Roster(
        known=[contents.people[key].name for key in known],
        new=[contents.people[key].name for key in new_keys],
        near=_near_names(contents, new_keys, known, people),
    )


def _near_names(
    contents: SheetContents,
    new_keys: list[str],
    known: Mapping[str, PersonId],
    people: Iterable[Person],
) -> dict[str, str]:
    """Pair new names with like ones. Two on one list, or who played one night, are two people."""
    played = _nights_played(contents)
    keys_by_name = _names_to_compare(contents, new_keys, known, people, played)
    near_names = NearNames(keys_by_name)
    places = {key: place for place, key in enumerate(new_keys)}

    def may_be_one_person(key: str, other_name: str) -> bool:
        if plain_name(other_name) == plain_name(contents.people[key].name):
            return False
        other_key = keys_by_name[other_name]
        if other_key is None:
            return True
        # Of two new names, only the later one is taken for a spelling of the other.
        return places.get(other_key, -1) < places[key] and not played[key] & played[other_key]

    near = {}
    for key in new_keys[:_MOST_COMPARED]:
        name = contents.people[key].name
        for other_name in near_names.similar(name):
            if may_be_one_person(key, other_name):
                near[name] = other_name
                break
    return near


def _nights_played(contents: SheetContents) -> dict[str, set[tuple[date, str]]]:
    played: dict[str, set[tuple[date, str]]] = {key: set() for key in contents.people}
    for night, results in contents.nights.items():
        for key in results:
            played[key].add(night)
    return played


def _names_to_compare(
    contents: SheetContents,
    new_keys: Iterable[str],
    known: Mapping[str, PersonId],
    people: Iterable[Person],
    played: Mapping[str, object],
) -> dict[str, str | None]:
    """Return the names that have results, with their keys, and the club's that the list lacks."""
    keys = {person: key for key, person in known.items()}
    names = {p.name: keys.get(p.id) for p in people if p.id not in keys or played[keys[p.id]]}
    return names | {contents.people[key].name: key for key in new_keys if played[key]}


def foresee(
    club: ClubFile, contents: SheetContents, same: Mapping[str, str] | None = None
) -> Foresight:
    """Say what `import_contents` would do with each row, and change nothing."""
    with club.reading():
        identities = _identities(club, contents, same or {})
        outcomes = _outcomes_of_people(club, contents, identities)
        news = None
        listed = {} if contents.sales else contents.people  # a buyer's details are no roster's
        differing = differences(members.everyone(club), listed, identities if listed else {})
        if contents.sales and contents.ticket_night is not None:
            night, currency = load_night(club, contents.ticket_night), club_details(club).currency
            news = news_of(club, night, contents.sales, identities)
            for changes in news.sales:
                outcomes[id(changes.sale.line)] = outcome_of(changes, contents.refunds, currency)
    rows = [replace(line) for line in contents.rows]
    for row, line in zip(rows, contents.rows, strict=True):
        if line.outcome != IN_DOUBT and id(line) in outcomes:
            row.say(*outcomes[id(line)])
    return Foresight(rows, news, differing)


def _outcomes_of_people(
    club: ClubFile, contents: SheetContents, identities: Mapping[str, PersonId | str]
) -> dict[int, tuple[str, str]]:
    """Return the outcome and reason of each row of members or results, by the `id` of the row."""
    people = members.everyone(club)
    tallies = {
        night: tally(load_night(club, heading.id))
        for night in contents.nights
        if (heading := same_night(club, *night))
    }

    def is_stored(line: RowOutcome, person: PersonId, night: tuple[date, str]) -> bool:
        stored = tallies.get(night, {}).get(person)
        figures = contents.nights.get(night, {}).get(line.person, {})
        return stored is not None and all(stored.get(name) == n for name, n in figures.items())

    def outcome(line: RowOutcome) -> tuple[str, str]:
        who = identities.get(line.person)
        if not isinstance(who, int):
            return TAKEN, "Someone new, with results." if line.nights else "Someone new."
        if not all(is_stored(line, who, night) for night in line.nights):
            return TAKEN, "New results."
        person = people[who]
        if _details_lacked(person, contents.people[line.person]):
            return TAKEN, f"{person.name} gains details that were missing."
        if line.nights:
            return THERE, "The club has these results."
        return THERE, f"The club has {person.name}."

    return {id(row): outcome(row) for row in contents.rows if row.person and row.outcome == TAKEN}


def _details_lacked(person: Person, listed: Listed) -> dict[str, Any]:
    """Return the list's details for the fields that the person has empty. The first one counts."""
    details = (("email", listed.email), ("phone", listed.phone), *listed.details)
    return {name: text for name, text in reversed(details) if text and not getattr(person, name)}


def namesake_warnings(club: ClubFile, contents: SheetContents) -> list[str]:
    """Warn of each name that two of the club's people have, where no detail says which it is."""
    return [
        (
            f"The club has two called {person.name}. Rows with only that name go to the first; for "
            f"the other, write {person.name} (2)."
        )
        for person in contents.people.values()
        if not (person.email or person.phone)
        and members.find_person(club, f"{person.name} (2)")
        and name_key(f"{person.name} (2)") not in contents.people
    ]


def _identities(
    club: ClubFile, contents: SheetContents, same: Mapping[str, str]
) -> dict[str, PersonId | str]:
    """Identify the list's people, with each spelling in `same` as the name that it stands for."""
    identities = identify(club, contents.people)
    for key, person in contents.people.items():
        if person.name in same:
            identities[key] = members.recognise(club, same[person.name]) or same[person.name]
    return identities


def import_contents(
    club: ClubFile,
    contents: SheetContents,
    same: Mapping[str, str] | None = None,
    *,
    correct: bool = False,
) -> ImportReport:
    """Add the people, then the results, then the tickets, as one undo step.

    `same` maps a spelling to the name that it stands for. Without it, near names only warn.
    With `correct`, the results may change a night that the club has.
    """
    report = ImportReport()
    if same is None:
        near = compare_people(club, contents).near.items()
        report.warnings += (
            f"{new} was added as a new person; the club also has {old}." for new, old in near
        )
    with club.change("Import a spreadsheet"):
        foresight = foresee(club, contents, same)
        report.rows = foresight.rows
        report.warnings += namesake_warnings(club, contents)
        people_before = len(members.everyone(club))
        ids = _import_people(club, contents, same or {})
        added = len(members.everyone(club)) - people_before
        known = len(set(ids.values())) - added
        report.lines.append(
            f"{count(added, 'person', 'people')} added, {known} already in the club"
        )
        report.add(_settle_differences(club, foresight.differences, contents.updates))
        old_nights = {night for night in contents.nights if same_night(club, *night)}
        report.add(_import_results(club, contents, ids, correct))
        report.add(import_history(club, contents.history, ids, correct, old_nights))
        if contents.tickets or contents.sales:
            report.add(_import_tickets(club, contents, foresight.tickets, ids))
    return report


def _import_people(
    club: ClubFile, contents: SheetContents, same: Mapping[str, str]
) -> dict[str, PersonId]:
    """Add the new people. Someone known keeps their status and details, and gains any they lack."""
    identities = _identities(club, contents, same)
    people = dict(members.everyone(club))
    ids = {}
    had = set(people)
    # Spellings come last, so that the new person whom one stands for has been added by then.
    for key, listed in sorted(contents.people.items(), key=lambda item: item[1].name in same):
        who, is_spelling = identities[key], listed.name in same
        person_id = who if isinstance(who, int) else members.recognise(club, who)
        if person_id is None:
            name = listed.name if is_spelling else str(who)
            person = members.add_person(club, name, listed.role, listed.email, listed.phone)
            if listed.is_former:
                person = save_person(club, replace(person, archived=True))
        else:
            person = people[person_id]
            if is_spelling:
                remember_spelling(club, listed.name, person_id)
        if details := _details_lacked(person, listed):
            person = save_person(club, replace(person, **details))
        people[person.id] = person
        ids[key] = person.id
    _join_couples(club, contents, ids)
    new_subs = [who for who in ids.values() if who not in had and people[who].role == "sub"]
    _add_to_the_call_list(club, new_subs)
    return ids


def _join_couples(club: ClubFile, contents: SheetContents, ids: Mapping[str, PersonId]) -> None:
    """Make a couple of two who are listed as one, unless either is in a couple already."""
    for key, listed in contents.people.items():
        if (partner := ids.get(name_key(listed.partner))) and partner != ids[key]:
            one, other = members.person_of(club, ids[key]), members.person_of(club, partner)
            if one.couple_with is None and other.couple_with is None:
                members.edit_person(club, replace(one, couple_with=partner))


def _add_to_the_call_list(club: ClubFile, new_subs: Sequence[PersonId]) -> None:
    """Put new subs at the end of the call list, in the order in which they were listed."""
    if new_subs:
        order = dict.fromkeys(sub.id for sub in subs.call_list(club))
        new = dict.fromkeys(sub for sub in new_subs if sub in order)
        subs.set_call_order(club, [*(sub for sub in order if sub not in new), *new])


def _settle_differences(club: ClubFile, found: Sequence[Difference], updates: bool) -> ImportReport:
    if not updates:
        return ImportReport(warnings=[d.words for d in found], differences_waiting=len(found))
    for difference in found:
        take(club, difference)
    return ImportReport([f"Changed: {difference.words}" for difference in found])


def _import_results(
    club: ClubFile, contents: SheetContents, ids: Mapping[str, PersonId], correct: bool
) -> ImportReport:
    report, twins = ImportReport(), Twins(club)
    for (day, title), results in sorted(contents.nights.items()):
        by_person = {ids[key]: figures for key, figures in results.items()}
        if len(by_person) < len(results):
            raise Refusal(f"Two names on {day_name(day)} are one person in this club.")
        heading = same_night(club, day, title)
        before = load_night(club, heading.id) if heading else None
        night, outcome = store_results(club, day, title, by_person, correct)
        if twin := twins.of(night, before):
            report.warnings.append(
                f"{night.name} is much like the night of {twin.name}. If they are one night, its "
                "results now count twice: undo the import, and give both the same date and title."
            )
        report.nights.append(night.id)
        report.lines.append(f"{night.name}: {outcome}")
    return report


def _import_tickets(
    club: ClubFile, contents: SheetContents, news: ListNews | None, ids: Mapping[str, PersonId]
) -> ImportReport:
    if contents.ticket_night is None:
        raise NoNightForTickets("This is a ticket list, and tickets need a night.")
    night = load_night(club, contents.ticket_night)
    if news is None:  # a released program has given plain tickets, and no sales
        news = news_of_contents(club, night, contents, ids)
        ids = news.ids
    warnings = news.warnings + book_news(club, night.id, news, ids, contents.refunds)
    waiting = [] if contents.refunds else news.refunds
    for changes in waiting:
        what = "ticket" if changes.withdrawn or changes.lowered else "gift"
        warnings.append(
            f"{changes.who}'s {what} is refunded or cancelled in this list, and not yet here."
        )
    line = f"{night.name}: {news.in_words(club_details(club).currency, contents.refunds)}"
    return ImportReport([line], warnings, [night.id], refunds_waiting=len(waiting))
