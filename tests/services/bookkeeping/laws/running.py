"""This plays steps on a real club file and on the model, and checks the laws after each."""

from collections import Counter
from contextlib import contextmanager
from copy import deepcopy
from random import Random

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.services.club import members
from bunco_desk.storage.connection import run
from bunco_desk.storage.schema import journaled_tables
from tests.services.bookkeeping.laws.acts import (  # noqa: F401
    at_an_event,
    at_checkout,
    at_the_bank,
    at_the_door,
    by_hand,
    importing,
    moving_in,
    on_nights,
    with_prizes,
    with_tickets,
)
from tests.services.bookkeeping.laws.laws import LAWS, View
from tests.services.bookkeeping.laws.model import COMES_TO, World
from tests.services.bookkeeping.laws.scene import ACTS, CAST, NotNow, Scene, Step


def some_step(dice, act, person, people):
    """Make the rest of an act's choices by chance."""
    person = person if person in people else people[0]
    other = dice.choice([who for who in people if who != person] + [people[-1]] * 2)
    other = other if other != person else people[0]
    method, amount = dice.choice(list(COMES_TO)), dice.choice([150, 301, 2600])
    return Step(act, person, other, method, amount, dice.choice([0, 0, 1]))


class Run:
    def __init__(self, club):
        members.add_people(club, CAST)
        self.club, self.world = club, World(list(members.everyone(club)))
        self.world.people.sort()
        self.steps, self._view = [], View(club)
        self._rows_by_action = {}

    def play(self, step):
        """Play a step, and return whether it did anything. A failure names the whole run."""
        try:
            return self._play(step)
        except Exception as failure:
            failure.add_note("\n".join(["The run was:", *map(repr, [*self.steps, step])]))
            raise

    def _play(self, step):
        world, saves = deepcopy(self.world), self.club.saves
        try:
            ACTS[step.act](Scene(self.club, world, step))
        except NotNow:
            assert self.club.saves == saves
            return False
        except Refusal:
            assert self.club.saves == saves, "A refused act changes nothing."
            return False
        world.settle_down()
        with self.club.reading():
            view = View(self.club)
            for law in LAWS:
                law(view, world, self._view)
        is_new = self.club.saves != saves or world.night != self.world.night
        self.world, self._view = world, view
        self.steps.append(step)
        return is_new

    def play_by_chance(self, act, person, *seed):
        """Play an act for a person, with choices that depend only on the `seed` and the act."""
        dice = Random(repr((act, *seed)))
        return self.play(some_step(dice, act, person, self.world.people))

    @contextmanager
    def undone_afterwards(self):
        """Undo whatever is played in the block, which must restore every row."""
        last, saves = self.club.next_undo(), self.club.saves
        rows = self._rows_by_action[last] = self._rows_by_action.get(last) or self._rows()
        before = self.world, self._view, list(self.steps)
        try:
            yield
        finally:
            while self.club.next_undo() != last:
                self.club.undo()
            self.world, self._view, self.steps = before
        assert self.club.saves == saves or self._rows() == rows

    def _rows(self):
        with self.club.reading() as connection:
            return [Counter(run(connection, f"SELECT * FROM {t.name}")) for t in journaled_tables()]
