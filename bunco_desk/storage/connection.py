"""Connections that leave transactions to us."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, create_engine
from sqlalchemy.pool import NullPool

_WAIT_FOR_LOCK_SECONDS = 5


def open_sqlite(path: Path, mode: str = "rw") -> sqlite3.Connection:
    """Never creates the file. sqlite3's own transaction handling is off: it leaks DDL."""
    # A URI with no authority, so that a Windows network path is not taken for a host.
    uri = path.resolve().as_uri()
    if not uri.startswith("file:///"):
        uri = "file:////" + uri.removeprefix("file://")
    return sqlite3.connect(
        f"{uri}?mode={mode}", uri=True, isolation_level=None, timeout=_WAIT_FOR_LOCK_SECONDS
    )


def connect(path: Path) -> Connection:
    engine = create_engine("sqlite://", creator=lambda: open_sqlite(path), poolclass=NullPool)
    return engine.connect()


def run(connection: Connection, sql: str, values: Sequence[object] = ()) -> list[Any]:
    """Straight to the driver, for what goes with opening a club and with every key press."""
    driver = connection.connection.driver_connection
    assert driver is not None
    rows: list[Any] = driver.execute(sql, values).fetchall()
    return rows


def roll_back(connection: Connection) -> None:
    connection.rollback()
    connection.connection.rollback()  # SQLAlchemy does not know of a transaction that `run` began


@contextmanager
def transaction(connection: Connection, write: bool) -> Iterator[None]:
    """A write takes the file's lock before it reads, so that it acts on what is really there."""
    try:
        run(connection, "BEGIN IMMEDIATE" if write else "BEGIN")
        yield
        run(connection, "COMMIT")
    finally:
        roll_back(connection)
