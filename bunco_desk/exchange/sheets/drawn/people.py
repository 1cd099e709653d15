"""The people on drawn sheets are read here. A first name finds the whole name on any tab."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import NamedTuple

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.names import clean_label, name_key
from bunco_desk.domain.basics.people import Role
from bunco_desk.domain.basics.words import listed
from bunco_desk.exchange.sheets import values
from bunco_desk.exchange.sheets.dates import DateOrder
from bunco_desk.exchange.sheets.details import checked_details
from bunco_desk.exchange.sheets.drawn.cell_sorts import NO_TICK, sort_of
from bunco_desk.exchange.sheets.drawn.facts import Facts, Gap
from bunco_desk.exchange.sheets.drawn.marks import Cell
from bunco_desk.exchange.sheets.drawn.page import Page, ask
from bunco_desk.exchange.sheets.drawn.selections import COUNTED, DETAILS
from bunco_desk.exchange.sheets.drawn.short_names import WholeNames, is_short
from bunco_desk.exchange.sheets.findings import Reading
from bunco_desk.exchange.sheets.people_cells import (
    couple_in,
    is_former,
    names_after_a_heading,
    remarks_in,
    says_gone,
    unknown_status,
)
from bunco_desk.services.imports.contents import Listed

_Details = dict[str, list[str]]


class _Mention(NamedTuple):
    is_a_player: bool  # and not on a roster
    turn: float  # in the order of calling subs
    page: Page
    cell: Cell
    people: list[Listed]


class People:
    """This adds everyone to the contents, and then says who each name cell is."""

    def __init__(
        self, pages: Sequence[Page], order: DateOrder | None, facts: Facts, reading: Reading
    ) -> None:
        self._order, self._reading, self._contents = order, reading, reading.contents
        self._answers = {name_key(short): name for short, name in facts.who.items()}
        self._at: dict[tuple[Page, Cell], list[Listed]] = {}
        self._lengthened: list[str] = []
        self._added: dict[tuple[Listed, ...], list[Listed]] = {}
        self._meant: dict[str, str | None] = {}
        found: list[_Mention] = []
        for page in pages:
            details = _details_by_owner(page)
            with_results = {page.placer.owner(cell) for cell in page.marked.marked(*COUNTED)}
            players = {owner.cell for owner in with_results if owner}
            read: dict[object, list[Listed]] = {}  # a long list has each name many times
            for cell in page.marked.runs:
                if sort_of(page.text(cell)) == "empty":
                    continue
                key = page.text(cell), page.marked.meaning(cell), str(details[cell])
                with page.noting(cell):
                    read[key] = read.get(key) or self._read(page, cell, details[cell])
                    turn = _turn_to_be_called(details[cell])
                    found.append(_Mention(cell in players, turn, page, cell, read[key]))
        everyone = [*self._contents.people.values(), *(p for *_, people in found for p in people)]
        names = dict.fromkeys((person.name, person.nickname) for person in everyone)
        self._whole_names = WholeNames([*((name, "") for name in facts.known_names), *names])
        on_a_roster = (p for is_a_player, *_, people in found if not is_a_player for p in people)
        roster = (person.name for person in (*self._contents.people.values(), *on_a_roster))
        self._roster = [name for name in dict.fromkeys(roster) if not is_short(name)]
        self._listed = {name_key(name) for name in facts.known_names} | self._contents.people.keys()
        # A roster comes before any results, so that its statuses and its order count.
        for is_a_player, _, page, cell, people in sorted(found, key=lambda mention: mention[:2]):
            with page.noting(cell):
                self._add(page, cell, people, is_a_player)

    def _read(self, page: Page, cell: Cell, details: _Details) -> list[Listed]:
        """Read a name cell and its details, as one person or as a couple."""
        meaning = page.marked.meaning(cell)
        if several := names_after_a_heading(page.text(cell)):
            role: Role = "sub" if meaning == "subs" else "member"
            return [
                Listed(values.read_name(n), role, is_former=meaning == "former") for n in several
            ]
        remarks = remarks_in(page.checked(cell))
        written = " ".join([remarks.name, *details.get("last", ())[:1]])
        statuses = details.get("status", [])
        roles: list[Role | None] = [
            remarks.role,
            *map(values.read_role, (*statuses, *details.get("notes", ()))),
        ]
        is_sub = meaning == "subs" or any(text.casefold() in ("y", "yes", "x") for text in statuses)
        emails = map(values.read_email, (*details.get("email", ()), written))
        phones = (*map(values.read_phone, details.get("phone", ())), values.name_extras(written)[2])
        couple = couple_in(written)
        names = couple or (values.read_name(written),)
        others = {key: ", ".join(details.get(key, ())) for key in ("address", "birthday", "notes")}
        person = Listed(
            names[0],
            next(filter(None, roles), "sub" if is_sub else "member"),
            clean_label(next(filter(None, emails), ""), "An email"),
            clean_label(next(filter(None, phones), ""), "A phone number"),
            details=checked_details(names[0], others, self._order, self._reading, page.note),
            is_former=meaning == "former"
            or remarks.is_former
            or any(map(is_former, statuses))
            or says_gone(others["notes"])
            or any(not NO_TICK.fullmatch(text) for text in details.get("left", ())),
            nickname=next(iter(details.get("nickname", ())), ""),
        )
        for status in () if person.is_former else statuses:
            if warning := unknown_status(status, person.role):
                page.note(warning)
        return list(person.as_couple(*couple)) if couple else [person]

    def _add(self, page: Page, cell: Cell, people: list[Listed], is_a_player: bool) -> None:
        added = self._added.get(tuple(people), [])
        for person in () if added else people:
            has_details = person.email or person.phone
            is_expected = is_a_player and person.role == "member"
            name = (
                person.name
                if has_details
                else self._whole_name(person.name, page, cell, is_expected)
            )
            if name is None:
                return
            person, doubt = self._contents.told_apart(replace(person, name=name))
            if doubt:
                page.note(doubt)
            if not is_a_player:
                self._listed.add(name_key(person.name))
            self._contents.add_person(person)
            added.append(person)
        self._at[page, cell] = self._added[tuple(people)] = added
        page.take(cell, "It has people.", " and ".join(person.name for person in added))

    def _whole_name(
        self, name: str, page: Page, cell: Cell, is_expected: bool = False
    ) -> str | None:
        """Return the whole name that “Mae” or “Mae S.” stands for. If it could be two, ask.

        Ask too about a short name that `is_expected` on the file's roster, and is not there.
        """
        key = name_key(name)
        if key in self._answers:
            return self._answers[key]
        if key not in self._meant:
            likely = [] if key in self._listed else self._whole_names.meant_by(name)
            is_a_stranger = (
                is_expected and self._roster and is_short(name) and key not in self._listed
            )
            self._meant[key] = None
            if len(likely) > 1:
                self._ask_who(name, page, cell, f"could be {' or '.join(likely[:4])}", likely)
            elif likely:
                self._lengthened.append(f"{name} as {likely[0]}")
                self._meant[key] = likely[0]
            elif is_a_stranger:
                self._ask_who(name, page, cell, "is not on the roster. Who is it?", self._roster)
            else:
                self._meant[key] = name
        return self._meant[key]

    def _ask_who(
        self, name: str, page: Page, cell: Cell, doubt: str, options: Sequence[str]
    ) -> None:
        words = f"“{name}”, in {page.place_of(cell)}, {doubt}{'' if doubt.endswith('?') else '.'}"
        ask(self._reading, Gap("who", words, name, tuple(options), page.sheet.source))

    def note_short_names(self) -> None:
        """Say, once for the whole import, which whole name each short one was taken for."""
        if self._lengthened:
            self._reading.notes.append(
                f"Short names were read: {listed(self._lengthened, most=40)}."
            )

    def at(self, page: Page, cell: Cell) -> list[Listed]:
        """Return whom a name cell has: one person, a couple, or nobody if it is in doubt."""
        return self._at.get((page, cell), [])

    def named(self, text: str, page: Page, cell: Cell, role: Role = "member") -> list[Listed]:
        """Return whom a cell mentions, such as a host. Only a whole name makes someone new."""
        people = []
        with suppress(Refusal):
            for written in couple_in(text) or (values.read_name(remarks_in(text).name),):
                name = self._whole_name(written, page, cell)
                if name is None:
                    continue
                key = name_key(name)
                if key in self._contents.people or key in self._listed or _is_whole(name):
                    people.append(self._contents.people.get(key, Listed(name, role)))
                else:
                    page.note(f"Nobody is called {name}, so {page.place_of(cell)} was left out.")
        return people


def _turn_to_be_called(details: _Details) -> float:
    return next((int(text) for text in details.get("call_order", ()) if text.isdecimal()), inf)


def _details_by_owner(page: Page) -> defaultdict[Cell, _Details]:
    details: defaultdict[Cell, _Details] = defaultdict(dict)
    for cell in page.marked.filled(*DETAILS):
        if owner := page.placer.owner(cell):
            details[owner.cell].setdefault(page.marked.meaning(cell), []).append(page.text(cell))
        elif sort_of(page.text(cell)) not in ("title", "words"):
            page.note(f"{page.place_of(cell)} has no name beside it, and was left out.")
    return details


def _is_whole(name: str) -> bool:
    return sort_of(name) == "name" and not is_short(name)
