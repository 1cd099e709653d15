"""This store reads and writes whole nights. Saving one writes only what changed."""

import json
from collections.abc import Iterator
from dataclasses import fields, replace
from datetime import date
from operator import attrgetter, itemgetter

from sqlalchemy import Connection

from bunco_desk.domain.awarding.prize_keys import linked
from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.bookkeeping import acts
from bunco_desk.domain.bookkeeping.acts import Act
from bunco_desk.domain.fundraiser.tickets import in_step
from bunco_desk.domain.model.event import Event
from bunco_desk.domain.model.night import Night, Player, Reply
from bunco_desk.domain.model.pot import Pot
from bunco_desk.storage import night_changes, schema
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.connection import run
from bunco_desk.storage.event_store import read_event, write_event
from bunco_desk.storage.headings import load_headings
from bunco_desk.storage.ledger_rows import entries_of_night
from bunco_desk.storage.round_store import read_rounds, write_rounds
from bunco_desk.storage.rows import Row, add, fetch, sync
from bunco_desk.storage.terms import pot_of, pot_text, rules_of, rules_text

_PLAYER_COLUMNS = [field.name for field in fields(Player) if field.name not in ("person", "won")]
_player_cells = itemgetter("person_id", *_PLAYER_COLUMNS)
_IN_OTHER_TABLES = ("players", "replies", "rounds", "ledger", "accepted_rounds", "event")
_own_facts = attrgetter(*(f.name for f in fields(Night) if f.name not in _IN_OTHER_TABLES))


def load_night(club: ClubFile, night_id: int) -> Night:
    return club.remembered(("night", night_id), lambda connection: _read(connection, night_id))


def is_loaded(club: ClubFile, night_id: int) -> bool:
    return club.remembers(("night", night_id))


def keep_loaded(club: ClubFile, night: Night) -> None:
    """Take a night that another connection has just read from the same file."""
    club.remember(("night", night.id), night)


def save_night(club: ClubFile, night: Night, act: Act = acts.BY_HAND) -> Night:
    """Write what changed in a night, and return it as stored. An id of 0 adds it."""
    from bunco_desk.storage.ledger_store import forget_balances, write_entries

    night = in_step(linked(night))
    if not night.id:
        row = {**_night_row(night), "id": None}
        night = replace(night, id=add(club.connection, schema.nights, row))
        club.forget("headings")
        club.under_way.unfinished_nights.add(night.id)
    old = load_night(club, night.id)
    if night.id not in club.under_way.unfinished_nights:
        _note_if_changed(club, old, night)
    if (old.is_open, old.kind) != (night.is_open, night.kind):
        club.under_way.reassigned.setdefault(old.id, load_headings(club)[old.id])
    if (old.finished or old.reopened) and act is not acts.DELETE:
        act = replace(act, keeps_old_charges=True, recategorises=False)
    if _own_facts(old) != _own_facts(night) or _prize_keys(old) != _prize_keys(night):
        sync(club.connection, schema.nights, [_night_row(old)], [_night_row(night)])
        club.forget("headings")
        forget_balances(club, night.id)
    if old.players is not night.players:
        _write_players(club, old, night)
    if old.pot is not night.pot:
        sync(club.connection, schema.prize_people, _prize_rows(old), _prize_rows(night))
    if old.replies is not night.replies:
        sync(club.connection, schema.replies, _reply_rows(old), _reply_rows(night))
    if old.accepted_rounds != night.accepted_rounds:
        sync(club.connection, schema.accepted_rounds, _accepted_rows(old), _accepted_rows(night))
    if old.event is not night.event:
        write_event(club.connection, night.id, old.event, night.event)
    write_rounds(club.connection, night.id, old.rounds, night.rounds)
    if old.ledger is not night.ledger:
        entries = write_entries(club, old.ledger, night.ledger, night.id, act)
        night = replace(night, ledger=entries)
    keep_loaded(club, night)
    return night


def _note_if_changed(club: ClubFile, old: Night, new: Night) -> None:
    """Note a change to a fundraiser that was finished before the change under way began."""
    if old.kind != "fundraiser":
        return
    heading = load_headings(club)[old.id]
    if not night_changes.keeps_a_list(heading):
        club.under_way.unfinished_nights.add(old.id)  # what finishes it is no later change
    elif replace(new, locked=old.locked) != in_step(linked(old)):
        night_changes.note_night(club, heading)


def _prize_keys(night: Night) -> list[int]:
    return [prize.key for prize in night.pot.prizes]


def delete_night(club: ClubFile, night_id: int) -> None:
    """Delete a night. Any movement that still points at it is voided."""
    from bunco_desk.storage.account_store import detach_counts
    from bunco_desk.storage.ledger_store import detach_voids

    night = load_night(club, night_id)
    emptied = replace(night, pot=Pot(), players=(), replies=(), rounds=(), ledger=())
    emptied = save_night(
        club, replace(emptied, accepted_rounds=frozenset(), event=Event()), acts.DELETE
    )
    detach_voids(club, night_id)
    detach_counts(club, night_id)
    night_changes.forget_changes(club, night_id)
    row = {"id": night_id, "date": night.date, "title": night.title}
    sync(club.connection, schema.deleted_nights, [], [row])
    sync(club.connection, schema.nights, [_night_row(emptied)], [])
    club.forget(("night", night_id))
    club.forget("headings")


def deleted_nights(club: ClubFile) -> dict[int, date]:
    with club.reading() as connection:
        return {row["id"]: row["date"] for row in fetch(connection, schema.deleted_nights)}


def _read(connection: Connection, night_id: int) -> Night:
    rows = fetch(connection, schema.nights, id=night_id)
    if not rows:
        raise Refusal("That night is no longer in the club.")
    row = dict(rows[0])
    players = fetch(connection, schema.players, "position", night_id=night_id)
    replies = fetch(connection, schema.replies, "person_id", night_id=night_id)
    accepted = fetch(connection, schema.accepted_rounds, night_id=night_id)
    return Night(
        host=row.pop("host_id"),
        co_host=row.pop("co_host_id"),
        rules=rules_of(row.pop("rules")),
        pot=_with_prize_people(connection, night_id, pot_of(row.pop("pot"))),
        ghosts=tuple(json.loads(row.pop("ghosts"))),
        players=tuple(map(_player, players)),
        replies=tuple(Reply(r["person_id"], r["coming"], r["sub_id"]) for r in replies),
        rounds=read_rounds(connection, night_id),
        ledger=entries_of_night(connection, night_id),
        accepted_rounds=frozenset(accepted_row["round"] for accepted_row in accepted),
        event=read_event(connection, night_id),
        **row,
    )


def _with_prize_people(connection: Connection, night_id: int, pot: Pot) -> Pot:
    prizes = [replace(prize, key=prize.key or place) for place, prize in enumerate(pot.prizes, 1)]
    for row in fetch(connection, schema.prize_people, "person_id", night_id=night_id):
        prize, person = prizes[row["position"]], row["person_id"]
        if row["picked"]:
            prize = replace(prize, winners=(*prize.winners, person))
        if row["held"]:
            prize = replace(prize, held_for=(*prize.held_for, person))
        if row["paid"] is not None:
            prize = replace(prize, paid_to=(*(prize.paid_to or ()), (person, row["paid"])))
        prizes[row["position"]] = prize
    return replace(pot, prizes=tuple(prizes))


def _night_row(night: Night) -> Row:
    return {
        "id": night.id,
        "date": night.date,
        "title": night.title,
        "host_id": night.host,
        "co_host_id": night.co_host,
        "theme": night.theme,
        "kind": night.kind,
        "cause": night.cause,
        "goal": night.goal,
        "in_standings": night.in_standings,
        "finished": night.finished,
        "entry": night.entry,
        "partial": night.partial,
        "keeps_points": night.keeps_points,
        "rules": rules_text(night.rules),
        "pot": pot_text(night.pot),
        "ghosts": json.dumps(night.ghosts),
        "cancelled": night.cancelled,
        "reopened": night.reopened,
        "starts": night.starts,
        "place": night.place,
        "locked": night.locked,
        "note": night.note,
    }


def _write_players(club: ClubFile, old: Night, night: Night) -> None:
    """Write only the players who changed. Positions may have gaps, so a leaver moves nobody."""
    before = {player.person: player for player in old.players}
    after = {player.person: player for player in night.players}
    staying = [person for person in before if person in after]
    gone = [_player_row(old, before[person]) for person in before.keys() - after.keys()]
    if list(after)[: len(staying)] == staying:
        changed = [person for person in staying if after[person] is not before[person]]
        placed = night.players[len(staying) :]
    else:
        changed, placed = [], night.players
    players, connection = schema.players, club.connection
    was = [_player_row(old, before[person]) for person in changed]
    sync(connection, players, [*gone, *was], (_player_row(night, after[p]) for p in changed))
    if placed:
        query = "SELECT coalesce(max(position) + 1, 0) FROM players WHERE night_id = ?"
        ((first,),) = run(connection, query, (night.id,))
        was = [_player_row(old, before[p.person]) for p in placed if p.person in before]
        rows = (_player_row(night, p) | {"position": n} for n, p in enumerate(placed, first))
        sync(connection, players, was, rows)


def _player(row: Row) -> Player:
    player = Player(*_player_cells(row))
    return replace(player, won=tuple(map(tuple, json.loads(row["won"])))) if row["won"] else player


def _player_row(night: Night, player: Player) -> dict[str, object]:
    cells = {name: getattr(player, name) for name in _PLAYER_COLUMNS}
    won = json.dumps(player.won) if player.won else ""
    return {"night_id": night.id, "person_id": player.person, **cells, "won": won}


def _reply_rows(night: Night) -> Iterator[Row]:
    for reply in night.replies:
        yield {
            "night_id": night.id,
            "person_id": reply.person,
            "coming": reply.coming,
            "sub_id": reply.sub,
        }


def _accepted_rows(night: Night) -> list[Row]:
    return [{"night_id": night.id, "round": index} for index in sorted(night.accepted_rounds)]


def _prize_rows(night: Night) -> Iterator[Row]:
    for position, prize in enumerate(night.pot.prizes):
        paid = dict(prize.paid_to or ())
        for person in sorted({*prize.winners, *prize.held_for, *paid}):
            yield {
                "night_id": night.id,
                "position": position,
                "person_id": person,
                "picked": person in prize.winners,
                "held": person in prize.held_for,
                "paid": paid.get(person),
            }
