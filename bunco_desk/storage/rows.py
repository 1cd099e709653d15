"""Writing only the rows that differ."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, TypeAlias

from sqlalchemy import Connection, Executable, Table, and_, bindparam, delete, insert, update

Row: TypeAlias = Mapping[str, Any]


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
    """Insert one row, and give its new id."""
    key = connection.execute(insert(table), dict(row)).inserted_primary_key
    assert key is not None
    return int(key[0])
