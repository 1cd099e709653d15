"""This module checks that a file is a club that this version can read, and is not damaged."""

import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path

from bunco_desk.storage.failures import (
    NewerFormat,
    NotAClub,
    damaged,
    not_a_club,
    plain_failures,
)
from bunco_desk.storage.formats import APPLICATION_ID, REVISIONS
from bunco_desk.storage.sqlite_file import open_sqlite

_TEXT_COLUMNS = (
    "SELECT json_group_array(json_array(t.name, c.name)) "
    "FROM sqlite_master t, pragma_table_info(t.name) c "
    "WHERE t.type = 'table' AND c.type IN ('TEXT', 'DATE')"
)
# What a column of each name always holds.
_HOLDS = {
    **dict.fromkeys(("rules", "pot", "ghosts"), 'json_valid("{}")'),
    **dict.fromkeys(("date", "start", "end"), 'length("{}") = 10'),
}


def revision_of(path: Path, examine: bool = False) -> str:
    """Return a club file's format, or refuse an unknown one. `examine` also looks for damage."""
    if not os.path.isfile(path):
        raise NotAClub(f"{path}: There is no club file there.")
    with plain_failures(path, saving=False), closing(open_sqlite(path)) as file:
        return revision_in(file, path, examine)


def revision_in(file: sqlite3.Connection, path: Path, examine: bool = False) -> str:
    """Do as `revision_of` does, for an open file or a copy of the one at `path`."""
    try:
        with plain_failures(path, saving=False):
            if file.execute("PRAGMA application_id").fetchall() != [(APPLICATION_ID,)]:
                raise not_a_club(path)
            query = "SELECT max(version_num) FROM alembic_version"
            revision: str | None = file.execute(query).fetchone()[0]
            if revision and revision not in REVISIONS and not _has_a_migration(revision):
                raise NewerFormat(
                    f"{path}: This club was saved by a newer Bunco Desk. "
                    "Update Bunco Desk to open it."
                )
            if not revision or (examine and not _is_sound(file)):
                raise damaged(path)
            return revision
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        raise damaged(path) from error


def _has_a_migration(revision: str) -> bool:
    """Ask alembic, which is too slow to load for the formats that are listed."""
    from bunco_desk.storage.migrating import known_revisions

    return revision in known_revisions()


def _is_sound(file: sqlite3.Connection) -> bool:
    """Check the pages and indexes, and then the rows' text, which SQLite does not check."""
    if file.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        return False
    # A query for each table: more would each wait for the interpreter, and one would take memory.
    checks: dict[str, list[str]] = {}
    for table, column in json.loads(file.execute(_TEXT_COLUMNS).fetchone()[0]):
        # Fetching a column's text fails if any of it is no longer UTF-8.
        checks.setdefault(table, []).append(f'group_concat("{column}")')
        if column in _HOLDS:
            checks[table].append(f"min({_HOLDS[column].format(column)})")
    queries = (f'SELECT {", ".join(parts)} FROM "{table}"' for table, parts in checks.items())
    return all(0 not in file.execute(query).fetchone() for query in queries)
