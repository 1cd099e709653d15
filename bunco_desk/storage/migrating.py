"""Alembic brings a club file up to the current format."""

from pathlib import Path

from bunco_desk.bundled import bundled
from bunco_desk.storage import journal
from bunco_desk.storage.connection import connect, driver_of, transaction
from bunco_desk.storage.failures import StorageRefusal
from bunco_desk.storage.formats import APPLICATION_ID
from bunco_desk.storage.saves import note_save


def known_revisions(scripts: Path | None = None) -> set[str]:
    from alembic.script import ScriptDirectory

    directory = ScriptDirectory(str(scripts or bundled("migrations")))
    return {script.revision for script in directory.walk_revisions()}


def migrate(path: Path, scripts: Path | None = None) -> None:
    """Upgrade all the way or not at all. Foreign keys stay off, so a table can be rebuilt."""
    # alembic takes longer to import than the window takes to show.
    from alembic import command
    from alembic.config import Config

    config = Config()
    location = str(scripts or bundled("migrations"))
    config.set_main_option("script_location", location.replace("%", "%%"))
    with connect(path) as connection, transaction(connection, write=True):
        connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
        if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise StorageRefusal(f"{path}: The file could not be upgraded, and is unchanged.")
        journal.end_undo(connection)
        note_save(driver_of(connection))
