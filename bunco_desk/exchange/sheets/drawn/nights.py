"""Past nights are gathered here from the marked cells: results, prizes, hosts and stand-ins."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple, cast

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.basics.words import count, day_name
from bunco_desk.domain.model.night import FIGURES, UNNAMED_PRIZE, Figure, added_up
from bunco_desk.exchange.sheets import values
from bunco_desk.exchange.sheets.drawn.cell_sorts import WHEN, host_in, sort_of
from bunco_desk.exchange.sheets.drawn.dating import Dater, Heading, season_start
from bunco_desk.exchange.sheets.drawn.marks import Cell
from bunco_desk.exchange.sheets.drawn.page import Page
from bunco_desk.exchange.sheets.drawn.people import People
from bunco_desk.exchange.sheets.drawn.placing import Owner, Undated
from bunco_desk.exchange.sheets.drawn.prize_amounts import amount_in
from bunco_desk.exchange.sheets.drawn.prize_names import PrizeNames
from bunco_desk.exchange.sheets.drawn.result_cells import (
    Placed,
    account_for_nameless,
    label_of,
    line_of,
    name_and_winner,
    record_in,
)
from bunco_desk.exchange.sheets.people_cells import remarks_in
from bunco_desk.exchange.tickets.words import signed_amount
from bunco_desk.services.imports.contents import Listed, SheetContents
from bunco_desk.services.imports.history import HerTotal


class _Prize(NamedTuple):
    name: str
    amount: int
    place: Placed


class Nights:
    """This adds each placed cell to its night. Two cells may say the same, and may not differ."""

    def __init__(self, people: People, dater: Dater, contents: SheetContents) -> None:
        self._people, self._dater, self._contents = people, dater, contents
        self._history = contents.history
        self._days: dict[Heading, date | None] = {}
        self._figures: dict[tuple[date, str, str], tuple[int, Placed]] = {}
        self._without_amounts: list[tuple[Page, tuple[date, str]]] = []  # by night and winner
        self._players: dict[str, Listed] = {}
        # By night and winner, this has the prizes that each list gives.
        self._prizes: defaultdict[tuple[date, str], dict[object, list[_Prize]]]
        self._prizes = defaultdict(dict)
        self._prize_names: dict[Page, PrizeNames] = {}
        self._nights_in_line: defaultdict[tuple[Page, Cell], set[date]] = defaultdict(set)

    def read(self, pages: Sequence[Page], placed: Sequence[Placed]) -> None:
        """Read the dated cells, then any undated ones, and last what refers to their nights."""
        is_total = [p.meaning == "total" or p.when is Undated.A_TOTAL for p in placed]
        totals = [p for p, is_one in zip(placed, is_total, strict=True) if is_one]
        rest = [p for p, is_one in zip(placed, is_total, strict=True) if not is_one]
        undated: defaultdict[Page, list[Placed]] = defaultdict(list)
        for one in rest:
            if self._is_undated(one):
                undated[one.page].append(one)
            else:
                self._read_cell(one)
        for cells in undated.values():
            if self._sums_up_the_rest(cells):
                totals += cells
            else:
                for one in cells:
                    self._read_cell(one)
        self._store()
        for page in pages:
            self._read_hosts(page)
            self._read_stand_ins(page)
        for page in pages:
            self._read_totals([one for one in totals if one.page is page])
        for page, key in self._without_amounts:
            if key not in self._prizes:
                page.note("Prizes that have no amount beside them were left out.")

    def _is_undated(self, one: Placed) -> bool:
        is_by_the_tab = one.when is Undated.BY_THE_TAB and sort_of(one.heading.text) not in WHEN
        return is_by_the_tab and not self._dater.is_given(one.heading)

    def _sums_up_the_rest(self, cells: Sequence[Placed]) -> bool:
        """Say whether undated figures are mostly the sums of the dated ones, as standings are."""
        sums: defaultdict[tuple[str, str], int] = defaultdict(int)
        for (_, person, figure), (number, _) in self._figures.items():
            sums[person, figure] += number
        agreed = [
            one.page.text(one.cell) == str(sums[name_key(person.name), one.meaning])
            for one in cells
            if one.owner and one.meaning in FIGURES and one.page.text(one.cell) != "0"
            for person in self._people.at(one.page, one.owner.cell)
        ]
        return 2 * sum(agreed) > len(agreed)

    def _day(self, one: Placed) -> date | None:
        page, heading = one.page, one.heading
        if one.when is Undated.UNHEADED:
            line = line_of(one)
            page.ask_about(line, "have figures with no date of their own over them")
            return None
        if heading not in self._days:
            self._days[heading] = None
            with page.noting(one.cell if isinstance(one.when, Undated) else one.when):
                day = self._dater.night_of(heading)
                if day and day > date.today() and self._dater.is_only_a_month(heading):
                    raise Refusal(
                        f"“{heading.text}” has results, and {day_name(day)} is still to come."
                    )
                self._days[heading] = day
        return self._days[heading]

    def _read_cell(self, one: Placed) -> None:
        page, cell = one.page, one.cell
        with page.noting(cell):
            text = page.checked(cell)
            if one.meaning == "prizes":
                self._read_prize(one, text)
            elif one.owner is None:
                account_for_nameless(page, cell)
            elif person := self._player(page, one.owner):
                is_a_record = one.meaning == "record"
                figures = record_in(one) if is_a_record else {one.meaning: values.read_count(text)}
                if day := self._day(one):
                    for figure, number in figures.items():
                        if number is not None:
                            self._add(day, person, figure, number, one)

    def _player(self, page: Page, owner: Owner) -> Listed | None:
        people = self._people.at(page, owner.cell)
        if len(people) > 1:
            raise Refusal(f"{page.text(owner.cell)} are two people. Give each a line of results.")
        return next(iter(people), None)

    def _add(self, day: date, person: Listed, figure: str, number: int, one: Placed) -> None:
        assert one.owner
        key = day, name_key(person.name), figure
        if key in self._figures:
            earlier, first = self._figures[key]
            if first.owner == one.owner and one.page.placer.is_of_a_part(one.cell, one.owner):
                number += earlier
            elif earlier != number:
                raise Refusal(
                    f"{person.name} has {number} {figure} on {day_name(day)} here, and {earlier} "
                    f"in {first.page.place_of(first.cell)}. Is one of the dates wrong?"
                )
        self._figures[key] = number, one
        self._players[key[1]] = person
        self._nights_in_line[one.page, one.owner.cell].add(day)
        one.page.take(one.cell, "It has results.")

    def _read_prize(self, one: Placed, text: str) -> None:
        page, cell = one.page, one.cell
        if one.owner:
            winners = self._people.at(page, one.owner.cell)
            amount = signed_amount(text) if sort_of(text) == "number" else amount_in(text)
        elif sort_of(text) == "number":
            account_for_nameless(page, cell)
            return
        else:
            winners = self._people.named(name_and_winner(text)[1], page, cell)
            amount = amount_in(text) or amount_in(label_of(page, cell))
        if amount is None:
            night = self._night_under(page, one.when) or date.min
            self._without_amounts += ((page, (night, name_key(who.name))) for who in winners)
        elif amount < 0:
            raise Refusal("A prize cannot be below zero.")
        elif amount and winners and (day := self._day(one)):
            is_in_a_line = one.owner and (page, one.owner.cell) in self._nights_in_line
            source = (page, one.owner if is_in_a_line else None)
            if page not in self._prize_names:
                self._prize_names[page] = PrizeNames(page.marked)
            name = self._prize_names[page].name_of(one)
            for place, winner in enumerate(winners):
                key = name_key(winner.name)
                share = amount // len(winners) + (place < amount % len(winners))
                self._prizes[day, key].setdefault(source, []).append(_Prize(name, share, one))
                self._players[key] = winner
            page.take(cell, "It has prizes.")

    def _store(self) -> None:
        """Add the results to the contents. No wins and no losses is how a sheet says absent."""
        results: defaultdict[tuple[date, str], dict[Figure, int | None]] = defaultdict(dict)
        for (day, key, figure), (number, _) in self._figures.items():
            results[day, key][cast(Figure, figure)] = number
        played = {day for day, _ in results}
        for (day, key), sources in self._prizes.items():
            prizes, *others = sources.values()
            first = prizes[-1].place
            for other in others:
                with other[-1].place.page.noting(other[-1].place.cell):
                    if sum(p.amount for p in other) != sum(p.amount for p in prizes):
                        raise Refusal(
                            f"{self._players[key].name}'s prizes on {day_name(day)} differ from "
                            f"those in {first.page.place_of(first.cell)}."
                        )
            if played and day not in played:
                first.page.note(f"{day_name(day)} has prizes and no results. Is that date right?")
            best = max(sources.values(), key=lambda ps: sum(p.name != UNNAMED_PRIZE for p in ps))
            self._history.won.setdefault((day, ""), {})[key] = added_up(p[:2] for p in best)
            results.setdefault((day, key), {})
        scored = {day for (day, _, name), (n, _) in self._figures.items() if n or name != "wins"}
        for (day, key), figures in results.items():
            is_blank = {"wins", "losses"} <= figures.keys() or day not in scored
            if any(figures.values()) or not is_blank or (day, key) in self._prizes:
                self._contents.add_result(day, "", self._players[key], figures)
            else:
                page = self._figures[day, key, "wins"][1].page
                page.note("Someone with nothing but zeros for a night was taken to be absent.")

    def _night_under(self, page: Page, when: Cell | Undated) -> date | None:
        """Return the night with results that a heading means, and ask nothing."""
        heading = page.heading(when)
        if when is Undated.UNHEADED:
            return None
        nights = {day for day, _, _ in self._figures} | {day for day, _ in self._prizes}
        return self._days.get(heading) or self._dater.among(heading, sorted(nights))

    def _read_hosts(self, page: Page) -> None:
        mentions: list[tuple[list[Listed], Cell | Undated, Cell]] = []
        for cell in page.marked.filled("hosts", "dates"):
            text = page.text(cell)
            if page.marked.meaning(cell) == "dates":
                if name := host_in(text):
                    mentions.append((self._people.named(name, page, cell), cell, cell))
            elif (owner := page.placer.owner(cell)) and sort_of(text) in WHEN and not host_in(text):
                mentions.append((self._people.at(page, owner.cell), cell, cell))
            elif owner and sort_of(text) == "mark":
                mentions.append(
                    (self._people.at(page, owner.cell), page.placer.when(cell, owner), cell)
                )
            else:
                hosts = self._people.named(host_in(text) or text, page, cell)
                is_in_a_line = (
                    owner and not host_in(text) and page.marked.runs[owner.cell] != "alone"
                )
                mentions.append(
                    (hosts, page.placer.when(cell, owner if is_in_a_line else None), cell)
                )
        for (at, cell), days in self._nights_in_line.items():
            if at is page and len(days) == 1 and remarks_in(page.text(cell)).is_host:
                self._set_hosts(min(days), self._people.at(page, cell))
        unplayed = 0
        for hosts, when, cell in mentions:
            day = self._night_under(page, when)
            if hosts and day and (day, "") in self._contents.nights:
                self._set_hosts(day, hosts)
                page.take(cell, "It has a host.")
            elif hosts:
                unplayed += 1
        if unplayed and not page.reading.gaps:
            page.note(
                f"The hosts of {count(unplayed, 'date')} with no results were left out. "
                "Nights that are still to come are made under Nights > Plan ahead."
            )

    def _set_hosts(self, day: date, hosts: Sequence[Listed]) -> None:
        keys = self._history.hosts.setdefault(day, [])
        keys += (key for key in map(self._contents.add_person, hosts) if key not in keys)

    def _read_stand_ins(self, page: Page) -> None:
        columns = {
            owner.cell: page.text(cell)
            for cell in page.marked.filled("sub_for")
            if (owner := page.placer.owner(cell))
        }
        for cell in page.marked.filled("notes"):
            remarks = remarks_in(f"({page.text(cell)})")
            if remarks.role == "sub" and (owner := page.placer.owner(cell)):
                columns.setdefault(owner.cell, remarks.stands_in_for)
        for (at, cell), days in self._nights_in_line.items():
            name = at is page and (columns.get(cell) or remarks_in(page.text(cell)).stands_in_for)
            for member in self._people.named(name, page, cell)[:1] if name else ():
                sub = name_key(self._people.at(page, cell)[0].name)
                for day in days:
                    self._history.stand_ins[day, sub] = self._contents.add_person(member)

    def _read_totals(self, cells: Sequence[Placed]) -> None:
        """Keep one sheet's totals of wins, each with the nights that it covers.

        A total in a line of results covers that line. Others cover whichever run of nights they
        agree with best: all of them, one tab's, a year's or a season's.
        """
        found: list[tuple[Placed, str, int]] = []
        for one in cells:
            with one.page.noting(one.cell):
                is_of_wins = one.meaning in ("total", "wins")
                wins = values.read_count(one.page.checked(one.cell)) if is_of_wins else None
                if one.owner and wins is not None:
                    people = self._people.at(one.page, one.owner.cell)
                    found += ((one, name_key(person.name), wins) for person in people)
        if not found:
            return

        def wins_in(days: frozenset[date], key: str) -> list[tuple[int, Placed]]:
            return list(filter(None, (self._figures.get((d, key, "wins")) for d in sorted(days))))

        def agreement(days: frozenset[date]) -> int:
            return sum(sum(n for n, _ in wins_in(days, key)) == wins for _, key, wins in found)

        best = max(self._runs_of_nights(), key=agreement)
        for one, key, wins in found:
            in_line = one.owner and self._nights_in_line.get((one.page, one.owner.cell))
            days = frozenset(in_line or best)
            parts = tuple(part.page.place_of(part.cell) for _, part in wins_in(days, key))
            self._history.wins.append(HerTotal(key, wins, one.page.place_of(one.cell), days, parts))

    def _runs_of_nights(self) -> list[frozenset[date]]:
        runs: defaultdict[object, set[date]] = defaultdict(set, {"all": set()})
        for (day, *_), (_, one) in self._figures.items():
            season = season_start(day.year - (day < season_start(day.year)))
            for run in ("all", one.page, day.year, season):
                runs[run].add(day)
        return [frozenset(days) for days in runs.values()]
