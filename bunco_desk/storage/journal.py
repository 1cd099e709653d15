"""The journal has one named action for each transaction, and every row that it changed.

TEMP triggers made from the schema log each row before and after. Undo replays an action's rows
backwards, redo forwards. An action is `done` or `undone` while its rows are kept, and after that
`kept` (it stands for good) or `dropped` (it was undone and can no longer be redone).
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, Table, delete, select, update

from bunco_desk.storage.connection import run
from bunco_desk.storage.schema import actions, changes, journaled_tables, metadata

UNDO_DEPTH = 2000
Step = Callable[[Connection], None]


@dataclass(frozen=True, slots=True)
class Place:
    """A place says where in the club an action happened, so that the window can go there."""

    night: int | None = None
    round: int | None = None
    table: int | None = None


@dataclass(frozen=True, slots=True)
class Action:
    """An action is one undo step, with a label that a person can read."""

    id: int
    at: datetime
    label: str
    state: str
    place: Place


def install(connection: Connection) -> None:
    """Create the triggers, which log rows only while `recording` holds an action's id."""
    run(connection, "CREATE TEMP TABLE recording (action_id INTEGER)")
    for table in journaled_tables():
        old, new = (_as_json(table, row) for row in ("OLD", "NEW"))
        for event, before, after in (
            ("INSERT", "NULL", new),
            ("UPDATE", old, new),
            ("DELETE", old, "NULL"),
        ):
            run(
                connection,
                f'CREATE TEMP TRIGGER log_{table.name}_{event} AFTER {event} ON "{table.name}" '
                "BEGIN INSERT INTO changes (action_id, table_name, old, new) "
                f"SELECT action_id, '{table.name}', {before}, {after} FROM recording "
                f"WHERE {before} IS NOT {after}; END",
            )


def _as_json(table: Table, row: str) -> str:
    return "json_array(" + ", ".join(f'{row}."{column.name}"' for column in table.columns) + ")"


def begin(connection: Connection, label: str, place: Place) -> int:
    """Start recording an action, and return its id."""
    now = datetime.now().astimezone().isoformat(timespec="seconds")
    run(
        connection,
        "INSERT INTO actions (at, label, state, night_id, round, table_no) "
        "VALUES (?, ?, 'done', ?, ?, ?)",
        (now, label, place.night, place.round, place.table),
    )
    action: int = run(connection, "SELECT last_insert_rowid()")[0][0]
    run(connection, "INSERT INTO recording VALUES (?)", (action,))
    return action


def end(connection: Connection, action: int) -> None:
    """Stop recording. An action that changed nothing leaves no trace, and costs no redo."""
    run(connection, "DELETE FROM recording")
    if run(connection, "SELECT 1 FROM changes WHERE action_id = ? LIMIT 1", (action,)):
        _retire_before(connection, action)
    else:
        run(connection, "DELETE FROM actions WHERE id = ?", (action,))


def _retire_before(connection: Connection, action: int) -> None:
    """Drop what could be redone, and keep for good what is now too old to undo."""
    _retire(connection, "undone", "dropped", action)
    _retire(connection, "done", "kept", action - UNDO_DEPTH)


def transcript(connection: Connection, action: int) -> Step | None:
    """Return a step that repeats a just-ended action on a copy, or `None` if it did nothing."""
    heading = run(connection, "SELECT * FROM actions WHERE id = ?", (action,))
    rows = run(connection, "SELECT * FROM changes WHERE action_id = ? ORDER BY id", (action,))

    def repeat(copy: Connection) -> None:
        for table, added in (("actions", heading), ("changes", rows)):
            for row in added:
                run(copy, f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)
        replay(copy, _actions(copy, f"WHERE id = {action}")[0], forward=True)
        _retire_before(copy, action)

    return repeat if heading else None


def last_action(connection: Connection) -> int:
    number: int = run(connection, "SELECT coalesce(max(id), 0) FROM actions")[0][0]
    return number


def overwrites(connection: Connection, action: int, seen: int) -> bool:
    """Return whether `action` changed a row that was written after the action `seen`."""
    unseen = "SELECT table_name, new FROM changes WHERE action_id > ? AND action_id < ?"
    query = f"SELECT 1 FROM changes WHERE action_id = ? AND (table_name, old) IN ({unseen})"
    return action > seen + 1 and bool(run(connection, f"{query} LIMIT 1", (action, seen, action)))


def end_undo(connection: Connection) -> None:
    """Put all that was done so far beyond undo and redo. The history stays."""
    connection.execute(delete(changes))
    for old, new in (("done", "kept"), ("undone", "dropped")):
        connection.execute(update(actions).where(actions.c.state == old).values(state=new))


def _retire(connection: Connection, old: str, new: str, up_to: int) -> None:
    which = "state = ? AND id <= ?"
    run(
        connection,
        f"DELETE FROM changes WHERE action_id IN (SELECT id FROM actions WHERE {which})",
        (old, up_to),
    )
    run(connection, f"UPDATE actions SET state = ? WHERE {which}", (new, old, up_to))


def next_undo(connection: Connection) -> Action | None:
    return next(iter(_actions(connection, "WHERE state = 'done' ORDER BY id DESC LIMIT 1")), None)


def next_redo(connection: Connection) -> Action | None:
    return next(iter(_actions(connection, "WHERE state = 'undone' ORDER BY id LIMIT 1")), None)


def history(connection: Connection) -> list[Action]:
    """Return every action, newest first."""
    return _actions(connection, "ORDER BY id DESC")


def _actions(connection: Connection, clause: str) -> list[Action]:
    query = f"SELECT id, at, label, state, night_id, round, table_no FROM actions {clause}"
    return [
        Action(number, datetime.fromisoformat(at), label, state, Place(*place))
        for number, at, label, state, *place in run(connection, query)
    ]


def replay(connection: Connection, action: Action, forward: bool) -> None:
    """Redo an action's rows in order or, unless `forward`, undo them in reverse."""
    query = select(changes.c.table_name, changes.c.old, changes.c.new).where(
        changes.c.action_id == action.id
    )
    rows = connection.execute(query.order_by(changes.c.id if forward else changes.c.id.desc()))
    for name, old, new in rows.all():
        now, wanted = (old, new) if forward else (new, old)
        _move_row(connection, metadata.tables[name], now, wanted)
    state = "done" if forward else "undone"
    connection.execute(update(actions).where(actions.c.id == action.id).values(state=state))


def _move_row(connection: Connection, table: Table, now: str | None, wanted: str | None) -> None:
    names = [f'"{column.name}"' for column in table.columns]
    values = tuple(json.loads(wanted)) if wanted else ()
    if now is None:
        slots = ", ".join("?" * len(names))
        run(connection, f'INSERT INTO "{table.name}" ({", ".join(names)}) VALUES ({slots})', values)
        return
    cells = zip(table.columns, json.loads(now), strict=True)
    key = {column.name: value for column, value in cells if column.primary_key}
    where = " AND ".join(f'"{name}" = ?' for name in key)
    if wanted is None:
        statement = f'DELETE FROM "{table.name}" WHERE {where}'
    else:
        statement = f'UPDATE "{table.name}" SET {" = ?, ".join(names)} = ? WHERE {where}'
    run(connection, statement, (*values, *key.values()))
