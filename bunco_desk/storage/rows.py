"""These helpers read a table's rows, and write only those that differ."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from functools import cache
from typing import Any, TypeAlias

from sqlalchemy import (
    Boolean,
    Connection,
    Date,
    Executable,
    Table,
    and_,
    bindparam,
    delete,
    insert,
    update,
)

from bunco_desk.storage.connection import run

Row: TypeAlias = Mapping[str, Any]
_DECODERS: dict[type, Callable[[Any], object]] = {Boolean: bool, Date: date.fromisoformat}


def fetch(connection: Connection, table: Table, order: str = "", **where: int) -> list[Row]:
    """Read rows with plain SQL, since compiling a `select` costs more than the start can spare."""
    names, decoders = _reader(table)
    columns = ", ".join(f'"{name}"' for name in names)
    match = " AND ".join(f"{name} = ?" for name in where) or "1"
    query = f'SELECT {columns} FROM "{table.name}" WHERE {match} ORDER BY {order or "rowid"}'
    rows = [dict(zip(names, row, strict=True)) for row in run(connection, query, [*where.values()])]
    for name, decode in decoders:
        for row in rows:
            row[name] = None if row[name] is None else decode(row[name])
    return list(rows)


@cache
def _reader(table: Table) -> tuple[list[str], list[tuple[str, Callable[[Any], object]]]]:
    kinds = [(column.name, type(column.type)) for column in table.columns]
    return [name for name, _ in kinds], [(n, _DECODERS[k]) for n, k in kinds if k in _DECODERS]


def sync(connection: Connection, table: Table, old: Iterable[Row], new: Iterable[Row]) -> None:
    """Turn the stored rows `old` into `new`, matching them by primary key."""
    keys = _key_names(table)
    before = {tuple(row[key] for key in keys): row for row in old}
    after = {tuple(row[key] for key in keys): row for row in new}
    if before == after:
        return

    def located(key: tuple[Any, ...]) -> dict[str, Any]:
        return {f"key_{name}": value for name, value in zip(keys, key, strict=True)}

    gone = [located(key) for key in before if key not in after]
    changed = [{**row, **located(key)} for key, row in after.items() if before.get(key, row) != row]
    added = [row for key, row in after.items() if key not in before]
    unkeyed = [{k: v for k, v in row.items() if k not in keys} for row in changed]
    batches: list[Sequence[Row]] = [gone, unkeyed, added]
    for statement, rows in zip(_statements(table), batches, strict=True):
        if rows:
            connection.execute(statement, rows)


@cache
def _key_names(table: Table) -> list[str]:
    return [column.name for column in table.primary_key]


@cache
def _statements(table: Table) -> tuple[Executable, ...]:
    match = and_(*(column == bindparam(f"key_{column.name}") for column in table.primary_key))
    return delete(table).where(match), update(table).where(match), insert(table)


def add(connection: Connection, table: Table, row: Row) -> int:
    """Insert one row, and return its new id."""
    key = connection.execute(insert(table), dict(row)).inserted_primary_key
    assert key is not None
    return int(key[0])
