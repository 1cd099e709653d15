"""Run in a process that is about to be killed. Prints a line as each step is acknowledged."""

import random
import sys
from pathlib import Path

from bunco_desk.exchange.imports import import_files
from bunco_desk.services import clubs, nights, tables
from bunco_desk.storage.migrating import known_revisions, migrate
from tests.support import CASES

SEASON = sorted(CASES.glob("season/*.json"))


def acknowledge():
    print("done", flush=True)


def main(scene, path):
    known_revisions()  # imports alembic, so that the kill falls in the work itself
    with clubs.open_club(path) as club:
        night, dice = nights.all_nights(club)[0].id, random.Random(1)
        print("ready", flush=True)
        if scene == "entry":
            for number in range(72):
                tables.record_winners(
                    club, tables.Spot(night, *divmod(number, 3)), [dice.randrange(2)]
                )
                acknowledge()
        elif scene == "import":
            for first in (0, 4):
                import_files(club, SEASON[first : first + 4])
                acknowledge()
        else:
            migrate(path, path.parent / "scripts")
            acknowledge()


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
