"""These connections leave every transaction to be begun and ended by our own code."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, create_engine
from sqlalchemy.pool import NullPool

from bunco_desk.storage.sqlite_file import open_sqlite


def open_memory() -> sqlite3.Connection:
    return sqlite3.connect(":memory:", isolation_level=None)


def connect(path: Path) -> Connection:
    return connect_through(lambda: open_sqlite(path))


def connect_through(opener: Callable[[], sqlite3.Connection]) -> Connection:
    """Connect through `opener`, which is called again after each `invalidate`."""
    return create_engine("sqlite://", creator=opener, poolclass=NullPool).connect()


def driver_of(connection: Connection) -> sqlite3.Connection:
    driver: sqlite3.Connection | None = connection.connection.driver_connection
    assert driver is not None
    return driver


def run(connection: Connection, sql: str, values: Sequence[object] = ()) -> list[Any]:
    """Send SQL straight to the driver, for the queries behind every start and key press."""
    return driver_of(connection).execute(sql, values).fetchall()


def roll_back(connection: Connection) -> None:
    connection.rollback()
    connection.connection.rollback()  # SQLAlchemy does not know of a transaction that `run` began


@contextmanager
def transaction(connection: Connection, write: bool) -> Iterator[None]:
    """Run a transaction. A write takes the file's lock first, so it acts on what is there."""
    try:
        run(connection, "BEGIN IMMEDIATE" if write else "BEGIN")
        yield
        run(connection, "COMMIT")
    finally:
        roll_back(connection)
