"""These services bring in a workbook's history. None of it moves the same money twice."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from datetime import date
from functools import partial

from bunco_desk.domain.basics.money import format_amount
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import day_name, listed
from bunco_desk.domain.game.tally import tally
from bunco_desk.domain.model.ledger import KINDS, Entry
from bunco_desk.domain.model.night import UNNAMED_PRIZE, Night, PastPrizes, added_up
from bunco_desk.domain.model.typed_dates import DateHabits, read_typed_date
from bunco_desk.services.bookkeeping import accounts, books, money
from bunco_desk.services.club import members
from bunco_desk.services.club.clubs import club_details
from bunco_desk.services.editing import store_night
from bunco_desk.services.imports.checkbook_import import checkbook_account, import_checkbook
from bunco_desk.services.imports.history import Comparison, Dues, History
from bunco_desk.services.imports.night_import import AlreadyThere, ImportReport
from bunco_desk.services.night.nights import same_night
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.ledger_rows import read_entries
from bunco_desk.storage.night_store import load_night
from bunco_desk.storage.schema import ledger

_Ids = Mapping[str, PersonId]
_DUES = "Dues of {} to {}, as the spreadsheet left them"
_DUES_SPAN = re.compile(_DUES.format(*[r"(\d\d? [A-Z][a-z]{2} \d{4})"] * 2))


class DuesAlreadyThere(AlreadyThere):
    """A grid of dues was imported before, and now gives someone another amount."""


def import_history(
    club: ClubFile,
    history: History,
    ids: _Ids,
    correct: bool,
    known: Collection[tuple[date, str]] = (),
) -> ImportReport:
    """Add all but the people and the results, which are in already. It must be inside a change.

    `known` are the file's nights that the club had before. Each change to one of those is named.
    """
    report = ImportReport()
    days = {*history.hosts, *(day for day, _ in history.stand_ins)}
    for day, title in sorted({*history.won, *known, *((day, "") for day in days)}):
        if heading := same_night(club, day, title):
            old = load_night(club, heading.id)
            night = old if title else _with_people(old, history, ids, correct)
            prizes = history.won.get((day, title), {})
            night = _with_prizes(night, prizes, ids, correct)
            if night != old:
                store_night(club, night)
                report.lines += _changes(club, old, night) if (day, title) in known else ()
            if history.won:
                report.warnings += _prizes_that_stay(club, night, {ids[key] for key in prizes})
    are_new = [not _left_by_grids(club, dues) for dues in history.dues]
    correct_dues = correct and not history.dues_ask_first
    for dues, is_new in zip(history.dues, are_new, strict=True):
        report.lines += _import_dues(club, dues, ids, correct_dues, is_new)
    if book := history.checkbook:
        report.add(import_checkbook(club, book, correct and not book.asks_first))
    report.comparisons = list(_comparisons(club, history, ids))
    return report


def _with_people(night: Night, history: History, ids: _Ids, correct: bool) -> Night:
    """Fill in the hosts and the stand-ins that the night lacks."""
    hosts = [ids[key] for key in history.hosts.get(night.date, ())]
    if hosts and (night.host is None or correct):
        night = replace(night, host=hosts[0], co_host=next(iter(hosts[1:]), None))
    for (day, sub), member in history.stand_ins.items():
        player = night.find_player(ids[sub]) if day == night.date else None
        if player and player.stands_in_for is None and not night.find_player(ids[member]):
            night = night.with_player(replace(player, stands_in_for=ids[member]))
    return night


def _with_prizes(night: Night, prizes: Mapping[str, PastPrizes], ids: _Ids, correct: bool) -> Night:
    """Give the sheet's people its prizes. One that has gone to someone else is a correction.

    A night that has prizes in its own books keeps just those.
    """
    won = {ids[key]: theirs for key, theirs in prizes.items()}
    on_the_sheet = set(ids.values())
    for player in night.players if won and not night.awards_its_own_prizes else ():
        new = won.get(player.person, ())
        if player.person not in on_the_sheet or new == _unnamed(player.won):
            continue
        if player.won not in ((), new, _unnamed(new)) and not correct:
            raise AlreadyThere(
                f"The club already has the night of {night.name}, with other prizes."
            )
        night = night.with_player(replace(player, won=new))
    return night


def _changes(club: ClubFile, old: Night, new: Night) -> Iterator[str]:
    """Name each change to a night's hosts and past prizes."""
    people, sign = members.everyone(club), club_details(club).currency

    def named(prizes: PastPrizes) -> str:
        return listed([f"{name} {format_amount(n, sign)}" for name, n in prizes] or ["none"])

    if (old.host, old.co_host) != (new.host, new.co_host):
        hosts = [people[host].name for host in (new.host, new.co_host) if host]
        yield f"{new.name}: now hosted by {listed(hosts)}"
    before = {player.person: player.won for player in old.players}
    for player in new.players:
        if player.won != (was := before[player.person]):
            whose = f"{people[player.person].name}'s prizes"
            yield f"{new.name}: {whose} changed from {named(was)} to {named(player.won)}"


def _prizes_that_stay(club: ClubFile, night: Night, winners: Collection[PersonId]) -> Iterator[str]:
    if others := [p.person for p in night.players if p.won and p.person not in winners]:
        names = listed([members.person_of(club, person).name for person in others])
        yield f"{night.name} has prizes that the file lacks, and they stay: those of {names}."


def _unnamed(prizes: PastPrizes) -> PastPrizes:
    """Return prizes as a sheet that has only their sum gives them."""
    return added_up((UNNAMED_PRIZE, amount) for _, amount in prizes)


def _left_by_grids(club: ClubFile, dues: Dues) -> list[Entry]:
    """Return what the club has from any grid that shares a month or a date with this one."""

    def overlaps(entry: Entry) -> bool:
        span = _DUES_SPAN.fullmatch(entry.what)
        if span is None:
            return False
        first, last = (read_typed_date(day, dues.start, DateHabits()) for day in span.groups())
        return first <= dues.end and dues.start <= last

    entries = read_entries(club.connection, ledger.c.kind.in_(("dues", "paid_ahead")))
    return list(filter(overlaps, entries))


def _import_dues(club: ClubFile, dues: Dues, ids: _Ids, correct: bool, is_new: bool) -> list[str]:
    """Charge what is owed and credit what is paid ahead, in place of the grid's last copy.

    A grid is new if the club had no copy of it before this import.
    """
    what = _DUES.format(day_name(dues.start), day_name(dues.end))
    earlier = _left_by_grids(club, dues)
    shown = partial(format_amount, sign=club_details(club).currency)
    changes = []
    wanted: Counter[PersonId] = Counter()
    for key, amount in dues.owed.items():
        wanted[ids[key]] += amount
    for person, amount in wanted.items():
        hers = [entry for entry in earlier if entry.person == person]
        more = amount - sum(KINDS[entry.kind].debt * entry.amount for entry in hers)
        if not more:
            continue
        if hers or not is_new:
            name = members.person_of(club, person).name
            if not correct:
                raise DuesAlreadyThere(
                    f"The club already has dues for these months, with another amount for "
                    f"{name}. Anything paid since, and also marked in the grid, would count twice."
                )
            changes.append(f"Dues: {name} owes {shown(abs(more))} {'more' if more > 0 else 'less'}")
        for entry in hers:
            money.remove(club, entry)
        if amount:
            kind = "dues" if amount > 0 else "paid_ahead"
            money.record(club, Entry(kind, date.today(), abs(amount), person, what))
    owed, ahead = (sum(max(0, way * n) for n in wanted.values()) for way in (1, -1))
    return [f"Dues: {shown(owed)} still owed, {shown(ahead)} paid ahead", *changes]


def _comparisons(club: ClubFile, history: History, ids: _Ids) -> Iterator[Comparison]:
    """Set the secretary's totals beside what the club file now has."""
    people = members.everyone(club)
    days = {day for total in history.wins for day in total.nights}
    headings = {day: same_night(club, day, "") for day in days}
    tallies = {day: tally(load_night(club, h.id)) for day, h in headings.items() if h}
    for total in history.wins:
        who = ids[total.person]
        nights = (tallies[day][who] for day in total.nights if who in tallies.get(day, {}))
        wins = sum(figures.wins or 0 for figures in nights)
        yield Comparison(
            f"{people[who].name}'s wins", total.value, wins, total.cell, parts=total.parts
        )
    hers = {total.person: total for total in history.owes}
    for key in dict.fromkeys([*(key for dues in history.dues for key in dues.owed), *hers]):
        own = hers.get(key)
        what = f"{people[ids[key]].name} owes"
        yield Comparison(
            what,
            own.value if own else None,
            books.balance_of(club, ids[key]),
            own.cell if own else "",
            True,
        )
    if book := history.checkbook:
        account = checkbook_account(club, book)
        balance = next(
            (n for a, n in accounts.account_balances(club).items() if a.key == account.key), 0
        )
        yield Comparison(f"{account.name}'s balance", book.closing, balance, book.closing_at, True)
