"""From a night file's text to a night that can be imported."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import Any

from bunco_desk.domain.awarding.prizes import outcomes
from bunco_desk.domain.basics.errors import Refusal, at
from bunco_desk.domain.basics.people import ROLES, PersonId
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.bookkeeping import calling_off
from bunco_desk.domain.model.house_rules import MAX_ROUNDS, rules_from_dict
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import MAX_COUNT, MAX_PLAYERS, Night, Player, checked_date
from bunco_desk.domain.model.pot import Pot
from bunco_desk.domain.model.presets import check_terms
from bunco_desk.domain.model.rules import Rules
from bunco_desk.domain.model.table import MARKS
from bunco_desk.exchange import json_fields as read
from bunco_desk.exchange.json_fields import Fields
from bunco_desk.exchange.night_file import common
from bunco_desk.exchange.night_file.cast import Cast
from bunco_desk.exchange.night_file.pot_reader import read_pot
from bunco_desk.exchange.night_file.round_reader import RoundReader
from bunco_desk.exchange.night_file.tickets import ticket_key, with_tickets_read
from bunco_desk.services.imports.night_import import IncomingNight

_NIGHT_KEYS = (
    *("format", "version", "date", "title", "host", "kind", "cause", "finished", "rules", "pot"),
    *(
        "income",
        "expenses",
        "ghosts",
        "players",
        "rounds",
        "entry",
        "partial",
        "goal",
        "co_host",
        "theme",
        "former_players",
        "cancelled",
        "ticket_types",
        "tickets",
    ),
)
_PLAYER_KEYS = (
    *("name", "role", "for", "couple_with", "pay_in", "paid", "absent", "ticket"),
    *("card", "wins", "losses", "buncos", "babies", "points"),
    *("pin", "pin_all_night", "first_round", "last_round", "table"),
)


def read_night(text: str, source: str) -> IncomingNight:
    """Refuses with the place in the file and the cause. `source` names the file in later ones."""
    document = read.parse_json(text)
    _check_header(document)
    fields, cast = Fields(document, _NIGHT_KEYS), Cast()
    day = fields.required("date", iso_date)
    rules = fields.get("rules", lambda value: rules_from_dict(read.mapping(value)), Rules())
    cancelled = fields.get("cancelled", read.flag, False)
    finished = fields.get("finished", read.flag, not cancelled)
    if cancelled and finished:
        raise Refusal("cancelled: A finished night cannot be cancelled.")
    entries = _player_entries(fields.required("players", read.items), cast)
    if finished and not entries:
        raise Refusal('players: A finished night needs players. Add them, or "finished": false.')
    cast.former = fields.get(
        "former_players", lambda names: set(map(cast.anyone, read.items(names))), set()
    )
    pot = fields.get("pot", lambda value: read_pot(value, cast), Pot())
    check_terms(rules, pot)
    rounds = RoundReader(cast, rules, finished)
    night = Night(
        day,
        title=fields.get("title", read.label, ""),
        host=fields.get("host", lambda name: None if name == "" else cast.anyone(name)),
        kind=fields.get("kind", read.one_of("club", "fundraiser"), "club"),
        cause=fields.get("cause", read.label, ""),
        co_host=fields.get("co_host", cast.anyone),
        theme=fields.get("theme", read.label, ""),
        goal=fields.get("goal", read.amount, 0),
        rules=rules,
        pot=pot,
        ghosts=fields.get("ghosts", _ghost_names, ()),
        players=tuple(Player(person, person in cast.absent) for person in entries),
        rounds=rounds.read(fields.get("rounds", read.items, [])),
    )
    roles: dict[PersonId, Any] = {}
    stays, players = common.implied_stays(night), []
    ledger = _extras(fields, "income", "income", day) + _extras(fields, "expenses", "expense", day)
    for person, entry in entries.items():
        with at(f"player {cast.names[person]}"):
            players.append(_player(entry, person, stays[person], night, cast))
            roles[person] = entry.get("role", read.one_of(*ROLES), "member")
            charge = entry.get("pay_in", read.amount, pot.pay_in)
            ledger.append(Entry("pay_in", day, charge, person))
            if paid := entry.get("paid", read.amount, charge):
                ledger.append(Entry("payment", day, paid, person))
    implied = common.implied_entry(bool(night.rounds), players)
    night = replace(
        night,
        players=tuple(players),
        ledger=tuple(ledger),
        entry=fields.get("entry", read.one_of("tables", "cards", "totals"), implied),
        partial=fields.get("partial", read.flag, False),
        keeps_points=any(
            table.sides[0].points is not None and not table.rolls
            for tables in night.rounds
            for table in tables
        ),
    )
    night = with_tickets_read(night, fields, cast, iso_date)
    roles |= {t.buyer: "guest" for t in night.event.tickets if t.buyer and t.buyer not in roles}
    _check_prize_winners(night, cast)
    warnings = rounds.warnings + ([] if fields.has("entry") else _overruled(night, cast))
    night = calling_off.cancelled(night, (), day) if cancelled else night
    return IncomingNight(source, night, cast.names, roles, finished, tuple(warnings))


def _overruled(night: Night, cast: Cast) -> list[str]:
    warnings = []
    for player in night.players:
        has_totals = (player.wins, player.losses) != (None, None)
        if bool(night.rounds) + bool(player.card) + has_totals > 1:
            used, unused = (
                "totals" if has_totals else "card",
                "the rounds" if night.rounds else "her card",
            )
            warnings.append(f"{cast.names[player.person]}'s {used} will count instead of {unused}.")
    return warnings


def iso_date(value: object) -> date:
    if isinstance(value, str) and re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", value.strip()):
        with suppress(ValueError):
            return checked_date(date.fromisoformat(value.strip()))
    raise Refusal(f"{read.shown(value)} is not a date written like 2026-09-10.")


def _check_header(document: object) -> None:
    """Before anything else, so that a later version is not refused for its new keys."""
    if not isinstance(document, dict) or document.get("format") != common.FORMAT:
        raise Refusal(f"format: This is not a night file, whose “format” is “{common.FORMAT}”.")
    version = Fields(document, document).required("version", read.whole(1, 1_000_000))
    if version > common.VERSION:
        raise Refusal(
            f"version: This file is version {version}, from a newer Bunco Desk. "
            "Update Bunco Desk to read it."
        )


def _player_entries(values: list[object], cast: Cast) -> dict[PersonId, Fields]:
    if len(values) > MAX_PLAYERS:
        raise Refusal(f"players: {len(values):,} passes the limit of {MAX_PLAYERS:,} players.")
    entries = {}
    for number, value in enumerate(values, 1):
        with at(f"players, number {number}"):
            entry = Fields(value, _PLAYER_KEYS)
            person = entry.required("name", cast.anyone)
            if person in entries:
                raise Refusal(f"{cast.names[person]} is listed twice.")
            entries[person] = entry
            cast.players.add(person)
            if entry.get("absent", read.flag):
                cast.absent.add(person)
    return entries


def _player(
    entry: Fields, person: PersonId, stay: tuple[int, int | None], night: Night, cast: Cast
) -> Player:
    figure = read.whole(0, MAX_COUNT)
    pin = entry.get("pin", read.whole(1, MAX_PLAYERS))
    table = entry.get("table", read.whole(1, MAX_PLAYERS))
    leaves = None if entry.is_null("last_round") else stay[1]
    player = Player(
        person,
        absent=person in cast.absent,
        ticket=entry.get("ticket", ticket_key, ""),
        stands_in_for=entry.get("for", cast.anyone),
        couple_with=entry.get("couple_with", cast.anyone),
        pin=None if pin is None else pin - 1,
        pin_all_night=entry.get("pin_all_night", read.flag, False),
        arrives=entry.get("first_round", read.whole(1, MAX_ROUNDS + 1), stay[0] + 1) - 1,
        leaves=entry.get("last_round", read.whole(0, MAX_ROUNDS), leaves),
        card=entry.get("card", lambda value: _card(value, night.rules), ""),
        wins=entry.get("wins", figure),
        losses=entry.get("losses", figure),
        buncos=entry.get("buncos", figure),
        babies=entry.get("babies", figure),
        points=entry.get("points", figure),
        table=None if table is None else table - 1,
    )
    if person in (player.stands_in_for, player.couple_with):
        raise Refusal("“for” and “couple_with” must name someone else.")
    if player.absent and any((player.card.strip("-?"), player.wins, player.losses, player.buncos)):
        raise Refusal("She is marked absent, and has results.")
    if common.implies_no_marks(night, player):
        for mark in MARKS:
            if mark not in entry.values:
                player = player.with_typed(mark, 0)
    return player


def _card(value: object, rules: Rules) -> str:
    card = "".join(read.text(value).split()).upper()
    if wrong := re.search(r"[^WL?-]", card):
        raise Refusal(f"Mark {wrong.start() + 1} is “{wrong[0]}”. A card has only W, L and -.")
    if len(card) > rules.round_count:
        raise Refusal(f"It has {len(card)} marks, and the rules allow {rules.round_count} rounds.")
    return card


def _ghost_names(value: object) -> tuple[str, ...]:
    if len(read.items(value)) > 3:
        raise Refusal("A night has at most three ghosts to name.")
    return tuple("" if name is None else read.label(name) for name in read.items(value))


def _extras(fields: Fields, key: str, kind: str, day: date) -> list[Entry]:
    values = fields.get(key, read.items, [])
    if len(values) > MAX_COUNT:
        raise Refusal(f"{key}: This passes the limit of {MAX_COUNT:,} lines.")
    entries = []
    for number, value in enumerate(values, 1):
        with at(f"{key}, number {number}"):
            line = Fields(value, ("what", "amount", "category"))
            what, category = (line.get(name, read.label, "") for name in ("what", "category"))
            amount = line.required("amount", read.amount)
            entries.append(Entry(kind, day, amount, what=what, category=category))
    return entries


def _check_prize_winners(night: Night, cast: Cast) -> None:
    for outcome in outcomes(night):
        strangers = [cast.names[p] for p in outcome.prize.winners if p not in outcome.in_line]
        if strangers:
            in_line = listed((cast.names[p] for p in outcome.in_line), most=8) or "nobody"
            raise Refusal(
                f"pot: prize “{outcome.prize.name}”: winners: {listed(strangers)} "
                f"{'is' if len(strangers) == 1 else 'are'} not in line for it. In line: {in_line}."
            )
