"""Invented people, and shortcuts for building nights."""

import json
import shutil
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from bunco_desk.cli.main import main
from bunco_desk.domain.game import play
from bunco_desk.domain.game.paper import with_card_marks
from bunco_desk.domain.game.seating import round_at
from bunco_desk.domain.game.tally import cards
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import Night, Player
from bunco_desk.domain.model.presets import FUNDRAISER
from bunco_desk.domain.model.rules import Rules
from bunco_desk.domain.model.table import winning_sides
from bunco_desk.domain.scorecards.card_check import OTHER_MARK
from bunco_desk.services.club import members
from bunco_desk.services.fundraiser import fundraisers, tickets
from bunco_desk.services.night import door, nights
from bunco_desk.storage.schema import journaled_tables, metadata

CASES = Path(__file__).parent / "cases"
DAY = date(2026, 9, 10)
TODAY = date(2026, 10, 20)
NAMES = [
    *("Ana Reyes", "Ben Okafor", "Cleo Marsh", "Dev Rao", "Edie Novak", "Fran Ulrich"),
    *("Gwen Dubois", "Hana Sato", "Ivy Brandt", "Jo Petrov", "Kit Lindqvist", "Lena Peña"),
]


def bare_night(headcount, **rules):
    people = range(1, headcount + 1)
    return Night(
        DAY,
        rules=Rules(**rules),
        players=tuple(Player(person) for person in people),
        ledger=tuple(Entry("pay_in", DAY, 500, person) for person in people),
    )


def with_random_winners(night, index, dice):
    tables = round_at(night, index)
    for number, wanted in enumerate(winning_sides(tables)):
        sides = dice.sample(range(len(tables[number].sides)), wanted)
        night = play.with_winners(night, index, number, sides)
    return night


def start_night(club, headcount=12, day=DAY, **terms):
    """A night with everyone here and paid. Person n is NAMES[n - 1] in a club that was empty."""
    names = [*NAMES, *(f"Player {n}" for n in range(len(NAMES) + 1, headcount + 1))][:headcount]
    members.add_people(club, names)
    night = nights.create_night(club, day, **terms)
    people = [members.find_person(club, name) for name in names]
    return door.everyone_here_and_paid(club, night.id, people)


def start_fundraiser(club, holders=(), day=DAY, title="Gala"):
    """Its pay-in is $25 and it has no prize money. Each of `holders` has paid $20 in cash."""
    terms = FUNDRAISER.rules, FUNDRAISER.pot
    night = fundraisers.start_fundraiser(club, day, None, title, *terms, "The library", 0).id
    for name in holders:
        tickets.sell(club, night, tickets.Order(name, 1, 2000, 2000))
    return night


def contents(club):
    """Every row of the club, apart from its journal."""
    with club.reading() as connection:
        return {
            table.name: connection.execute(table.select().order_by(*table.primary_key)).all()
            for table in journaled_tables()
        }


def everything(club):
    """With its journal."""
    with club.reading() as connection:
        return {name: connection.execute(t.select()).all() for name, t in metadata.tables.items()}


def write_over(source, target):
    shutil.copy2(source, target)


def swap_in(source, target):
    Path(shutil.copy2(source, f"{target}.part")).replace(target)


# The two ways in which sync tools put a file in place. Windows does not let an open file go.
SWAPS = [write_over] + [swap_in] * (sys.platform != "win32")


def night_file(**changes):
    """Four players, one round: Ana and Cleo win, and Ana has the bunco."""
    table = {"seats": NAMES[:4], "winners": [NAMES[0], NAMES[2]], "buncos": [NAMES[0]]}
    return {
        "format": "bunco-desk-night",
        "version": 1,
        "date": DAY.isoformat(),
        "players": [{"name": name} for name in NAMES[:4]],
        "rounds": [[table]],
    } | changes


@dataclass
class Result:
    status: int
    out: str
    err: str


class Cli:
    """Runs commands on one club file."""

    def __init__(self, path, capsys):
        self.path, self.folder, self._capsys, self._files = Path(path), Path(path).parent, capsys, 0

    def bare(self, *words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return Result(status, *self._capsys.readouterr())

    def run(self, command, *words):
        return self.bare(command, self.path, *words)

    def ok(self, command, *words):
        result = self.run(command, *words)
        assert result.status == 0, result.err
        return result

    def show(self, *words):
        return json.loads(self.ok("show", *words, "--json").out)

    def file(self, document):
        self._files += 1
        path = self.folder / f"night-{self._files}.json"
        path.write_text(json.dumps(document), encoding="utf-8")
        return path

    def other_club(self):
        self._files += 1
        other = Cli(self.folder / f"other-{self._files}.bunco", self._capsys)
        other.ok("new", "--name", "Other")
        return other


def played_through(night, dice):
    for index in range(night.rules.round_count):
        night = with_random_winners(night, index, dice)
    return night


def from_cards(night):
    """The same results, as only the players' cards would have them."""
    players = (Player(person, card="".join(card)) for person, card in cards(night).items())
    return replace(night, entry="cards", rounds=(), players=tuple(players))


def flipped(night, person, index):
    return with_card_marks(night, person, index, OTHER_MARK[night.player(person).card[index]])


def damage(path):
    """Scribble over the middle of a club file, and give its bytes."""
    content = bytearray(path.read_bytes())
    content[len(content) // 2 : len(content) // 2 + 20_000] = b"\xff" * 20_000
    path.write_bytes(content)
    return bytes(content)


@contextmanager
def open_in_excel(path):
    """Excel holds the file open, and keeps another beside it."""
    path.with_name("~$" + path.name).touch()
    with path.open("rb"):
        yield


def under_a_memory_cap(*words):
    """A command in a process of its own. Only Linux enforces the cap, of 2 GB."""

    def cap():
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (2 * 1024**3,) * 2)

    call = [sys.executable, "-m", "bunco_desk", *map(str, words)]
    before = cap if sys.platform == "linux" else None
    return subprocess.run(call, preexec_fn=before, capture_output=True, encoding="utf-8")
