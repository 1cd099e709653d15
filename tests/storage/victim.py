"""Run in a process that is about to be killed. Prints a line as each step is acknowledged."""

import random
import sys
from pathlib import Path

from bunco_desk.domain.scorecards.card_readings import CardReading, Count, Mark
from bunco_desk.domain.scorecards.photo_card import CardCode, CardLayout
from bunco_desk.exchange.imports import import_files
from bunco_desk.exchange.sheets.drawn.facts import Facts
from bunco_desk.services.club import clubs
from bunco_desk.services.night import nights, photo_cards, tables
from bunco_desk.storage.migrating import known_revisions, migrate
from tests.support import CASES, NAMES

SEASON = sorted(CASES.glob("season/*.json"))


def acknowledge():
    print("done", flush=True)


def tickets(club):
    file = club.path.with_suffix(".tickets.csv")
    orders = (f"{n},Guest{n} Number{n},2,50,1.50\n" for n in range(40))
    file.write_text("Order ID,Name,Qty,Total,Fee\n" + "".join(orders))
    import_files(club, [file], ticket_night=nights.fundraisers(club)[0].id)


def statement(club):
    file = club.path.with_suffix(".venmo.csv")
    rows = (
        f"{n},2026-09-11,Payment,Complete,bunco,{name},Me,+ $5\n" for n, name in enumerate(NAMES)
    )
    file.write_text("ID,Datetime,Type,Status,Note,From,To,Amount (total)\n" + "".join(rows))
    import_files(club, [file], kind="statement", account="Venmo")


def cards(club):
    night = nights.night_of(club, 1)
    marks, layout = (Mark("W"),) * 24, CardLayout.of(night.rules)
    read = (CardReading(CardCode(layout, n), marks, Count(1), Count(2)) for n in range(1, 13))
    photo_cards.enter_cards(club, 1, photo_cards.cards_for(club, night, list(read)))


def moving_in(club):
    file = club.path.with_suffix(".ours.csv")
    results = (f"{name},{n},{5 * (n == 3)}" for n, name in enumerate(NAMES))
    dues = (f"{name},x,{'x' * (n % 2)}" for n, name in enumerate(NAMES))
    lines = ["1/16/2025,,", "Name,Wins,Prize", *results, "", "Dues 2025", "Name,Jan,Feb", *dues]
    lines += ["", "Date,Memo,In,Out,Balance", "1/17/2025,Dues,60,,60", "1/18/2025,Dice,,10,50"]
    file.write_text("\n".join(lines), "utf-8")
    import_files(club, [file], kind="drawn", facts=Facts(dues=500))


LISTS = (cards, statement, tickets, moving_in)


def main(scene, path):
    known_revisions()  # imports alembic, so that the kill falls in the work itself
    if scene == "upgrade":
        print("ready", flush=True)
        clubs.open_club(path).close()
        acknowledge()
        return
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
        elif scene == "lists":
            for step in LISTS:
                step(club)
                acknowledge()
        else:
            migrate(path, path.parent / "scripts")
            acknowledge()


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
