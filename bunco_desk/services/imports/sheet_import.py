"""Bringing a spreadsheet's people, past results and tickets into the club."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.names import name_key, plain_name
from bunco_desk.domain.basics.near_names import NearNames
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import count, day_name, listed
from bunco_desk.domain.game.tally import tally
from bunco_desk.domain.model.house_rules import MAX_SETS
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import Night, Player
from bunco_desk.domain.model.pot import Pot
from bunco_desk.domain.model.rules import FACES, Rules
from bunco_desk.services.club import members
from bunco_desk.services.club.clubs import club_details
from bunco_desk.services.editing import revise_night, store_night
from bunco_desk.services.fundraiser.fundraisers import add_tickets
from bunco_desk.services.imports.contents import (
    IN_DOUBT,
    TAKEN,
    THERE,
    Figures,
    Listed,
    RowOutcome,
    SheetContents,
)
from bunco_desk.services.imports.identities import identify
from bunco_desk.services.imports.night_import import AlreadyThere, ImportReport
from bunco_desk.services.imports.ticket_changes import ListNews, news_of, outcome_of
from bunco_desk.services.imports.ticket_import import book_news
from bunco_desk.services.night.nights import same_night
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
    """The people of an import, against the club. `near` pairs a new name with one like it."""

    known: list[str]
    new: list[str]
    near: dict[str, str]


def compare_people(club: ClubFile, contents: SheetContents) -> Roster:
    with club.reading():
        identities = identify(club, contents.people).items()
        found = {key: who if isinstance(who, int) else None for key, who in identities}
        keys = {person: key for key, person in found.items() if person}
        others = list(members.everyone(club).values())
    played: dict[str, set[tuple[date, str]]] = {key: set() for key in found}
    for night, results in contents.nights.items():
        for key in results:
            played[key].add(night)
    new = [key for key, person in found.items() if person is None]
    # Two who are both on one list, or played one night, are plainly two people.
    names = {p.name: keys.get(p.id) for p in others if p.id not in keys or played[keys[p.id]]}
    names |= {contents.people[key].name: key for key in new if played[key]}
    order, like = {key: n for n, key in enumerate(new)}, NearNames(names)
    near = {}
    for key in new[:_MOST_COMPARED]:
        for other in like.similar(contents.people[key].name):
            twin = names[other]
            if plain_name(other) == plain_name(contents.people[key].name):
                continue
            if twin is None or (
                order.get(twin, -1) < order[key] and not played[key] & played[twin]
            ):
                near[contents.people[key].name] = other
                break
    known = [contents.people[key].name for key in found if key not in order]
    return Roster(known, [contents.people[key].name for key in new], near)


@dataclass(frozen=True, slots=True)
class Foresight:
    """What an import would do: each row's outcome, and what is new in its ticket lists."""

    rows: list[RowOutcome]
    tickets: ListNews | None


def foresee(
    club: ClubFile, contents: SheetContents, same: Mapping[str, str] | None = None
) -> Foresight:
    with club.reading():
        people, known = members.everyone(club), _identities(club, contents, same or {})
        had = {
            key: tally(load_night(club, heading.id))
            for key in contents.nights
            if (heading := same_night(club, *key))
        }
        news, said, currency = None, {}, club_details(club).currency
        if contents.sales and contents.ticket_night is not None:
            news = news_of(club, load_night(club, contents.ticket_night), contents.sales, known)
            said = {id(n.sale.line): outcome_of(n, contents.refunds, currency) for n in news.sales}

    def outcome(line: RowOutcome) -> tuple[str, str]:
        if line.outcome == IN_DOUBT or (line.outcome != TAKEN and id(line) not in said):
            return line.outcome, line.reason
        if not line.person:
            return said.get(id(line), (line.outcome, line.reason))
        who = known.get(line.person)
        if not isinstance(who, int):
            return TAKEN, "Her results. She is new." if line.nights else "She is new."
        for key in line.nights:
            has = had.get(key, {}).get(who)
            figures = contents.nights.get(key, {}).get(line.person, {})
            if has is None or any(has.get(figure) != n for figure, n in figures.items()):
                return TAKEN, "Her results."
        listed_as, person = contents.people[line.person], people[who]
        given = (("email", listed_as.email), ("phone", listed_as.phone), *listed_as.details)
        if any(text and not getattr(person, key) for key, text in given):
            return TAKEN, f"{person.name} gains details that she lacked."
        return (
            THERE,
            "The club has these results." if line.nights else f"The club has {person.name}.",
        )

    rows = [replace(line) for line in contents.rows]
    for row, line in zip(rows, contents.rows, strict=True):
        row.say(*outcome(line))
    return Foresight(rows, news)


def namesake_warnings(club: ClubFile, contents: SheetContents) -> list[str]:
    return [
        (
            f"The club has two called {one.name}. Rows with only that name go to the first; for "
            f"the other, write {one.name} (2)."
        )
        for one in contents.people.values()
        if not (one.email or one.phone)
        and members.find_person(club, f"{one.name} (2)")
        and name_key(f"{one.name} (2)") not in contents.people
    ]


def _identities(
    club: ClubFile, contents: SheetContents, same: Mapping[str, str]
) -> dict[str, PersonId | str]:
    found = identify(club, contents.people)
    for key, person in contents.people.items():
        if person.name in same:
            found[key] = members.recognise(club, same[person.name]) or same[person.name]
    return found


def import_contents(
    club: ClubFile,
    contents: SheetContents,
    same: Mapping[str, str] | None = None,
    *,
    correct: bool = False,
) -> ImportReport:
    """`same` maps a spelling to the name that it stands for. Without it, near names only warn."""
    report = ImportReport()
    if same is None:
        near = compare_people(club, contents).near.items()
        report.warnings += (
            f"{new} was added as a new person; the club also has {old}." for new, old in near
        )
    with club.change("Import a spreadsheet"):
        seen, before = foresee(club, contents, same), len(members.everyone(club))
        report.rows = seen.rows
        report.warnings += namesake_warnings(club, contents)
        ids = _people(club, contents, same or {})
        added = len(members.everyone(club)) - before
        known = len(set(ids.values())) - added
        report.lines.append(
            f"{count(added, 'person', 'people')} added, {known} already in the club"
        )
        for (day, title), results in sorted(contents.nights.items()):
            by_person = {ids[key]: figures for key, figures in results.items()}
            if len(by_person) < len(results):
                raise Refusal(f"Two names on {day_name(day)} are one person in this club.")
            night, outcome = _store(club, day, title, by_person, correct)
            report.nights.append(night.id)
            report.lines.append(f"{night.name}: {outcome}")
        if contents.tickets or contents.sales:
            if contents.ticket_night is None:
                raise NoNightForTickets("This is a ticket list, and tickets need a night.")
            report.nights.append(contents.ticket_night)
            if seen.tickets:
                _book(club, contents, seen.tickets, ids, report)
            else:
                tickets = [(ids[key], ticket) for key, ticket in contents.tickets]
                report.lines.append(add_tickets(club, contents.ticket_night, tickets))
                report.warnings += _still_held(load_night(club, contents.ticket_night), contents)
    return report


def _book(
    club: ClubFile,
    contents: SheetContents,
    news: ListNews,
    ids: Mapping[str, PersonId],
    report: ImportReport,
) -> None:
    night = load_night(club, contents.ticket_night or 0)
    report.warnings += news.warnings + book_news(club, night.id, news, ids, contents.refunds)
    report.lines.append(
        f"{night.name}: {news.in_words(club_details(club).currency, contents.refunds)}"
    )
    report.refunds_waiting = 0 if contents.refunds else len(news.refunds)
    report.warnings += (
        f"{one.who}'s {'ticket' if one.withdrawn or one.lowered else 'gift'} is refunded or "
        "cancelled in this list, and not yet here."
        for one in news.refunds * (not contents.refunds)
    )


def _still_held(night: Night, contents: SheetContents) -> list[str]:
    """Tickets from an earlier list that this one withdraws. Money goes back only by her hand."""
    held = Counter(ticket.listed.rpartition("#")[0] for ticket in night.event.held.values())
    held.subtract(key for key, _ in contents.tickets)
    return [
        f"{name}'s ticket is refunded or cancelled in this list, and not yet "
        "here. Refund it on the Ticket list."
        for name in dict.fromkeys(contents.withdrawn)
        if held[name_key(name)] > 0
    ]


def _people(
    club: ClubFile, contents: SheetContents, same: Mapping[str, str]
) -> dict[str, PersonId]:
    """Someone known keeps her status and details, and gains those that she lacks."""
    ids, known, found = {}, dict(members.everyone(club)), _identities(club, contents, same)
    for key, listed_as in sorted(contents.people.items(), key=lambda item: item[1].name in same):
        who = found[key]
        person = who if isinstance(who, int) else members.recognise(club, who)
        if person is None:
            name = listed_as.name if listed_as.name in same else str(who)
            added = members.add_person(club, name, listed_as.role, listed_as.email, listed_as.phone)
            person, known[added.id] = added.id, added
        elif listed_as.name in same:
            remember_spelling(club, listed_as.name, person)
        was = known[person]
        now = replace(
            was,
            email=was.email or listed_as.email or None,
            phone=was.phone or listed_as.phone or None,
        )
        gained: dict[str, Any] = {k: v for k, v in listed_as.details[::-1] if not getattr(was, k)}
        now = replace(now, **gained)
        if now != was:
            known[person] = save_person(club, now)
        ids[key] = person
    return ids


def _store(
    club: ClubFile, day: date, title: str, results: dict[PersonId, Figures], correct: bool
) -> tuple[Night, str]:
    heading = same_night(club, day, title)
    if heading is None:
        longest = max((f.get("wins") or 0) + (f.get("losses") or 0) for f in results.values())
        rules = Rules(sets=max(Rules().sets, min(MAX_SETS, -(-longest // len(FACES)))))
        night = Night(
            day,
            title=title,
            finished=True,
            entry="totals",
            partial=True,
            rules=rules,
            pot=Pot(0, prizes=()),
        )
        return store_night(
            club, _with_results(night, results)
        ), f"imported, with {count(len(results), 'player')}"
    old = load_night(club, heading.id)
    if old.cancelled:
        raise Refusal(f"The night of {old.name} was cancelled. Delete it to bring in its results.")
    if correct and not old.players and not old.finished:  # it was only planned
        old = store_night(
            club, replace(old, finished=True, entry="totals", partial=True, pot=Pot(0, prizes=()))
        )
    has = tally(old)
    differing = [
        person
        for person, figures in results.items()
        if person not in has or any(has[person].get(f) not in (None, n) for f, n in figures.items())
    ]
    if differing and not correct:
        names = listed((members.person_of(club, person).name for person in differing), most=4)
        raise AlreadyThere(
            f"The club already has the night of {old.name}, with other results for {names}."
        )
    night = revise_night(club, old.id, "", lambda stored: _with_results(stored, results))
    return (
        night,
        "already in the club" if night == old else "corrected" if differing else "filled in",
    )


def _with_results(night: Night, results: dict[PersonId, Figures]) -> Night:
    """Only what differs is typed over the night. Someone new to it is charged nothing."""
    has = tally(night)
    for person, figures in results.items():
        player = night.find_player(person)
        if player is None:
            player, night = (
                Player(person),
                night.with_entries(Entry("pay_in", night.date, 0, person)),
            )
        for figure, value in figures.items():
            if person not in has or has[person].get(figure) != value:
                player = player.with_typed(figure, value)
        night = night.with_player(replace(player, absent=False))
    return night
