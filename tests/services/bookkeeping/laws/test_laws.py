"""Every ordered pair of acts, from each starting state, and longer runs, keep every law.

BUNCO_DESK_LAWS=all plays them all. Otherwise a seeded share is played, and any other value of that
variable seeds another share.
"""

import os
import shutil
from contextlib import ExitStack
from random import Random

import pytest

from bunco_desk.services.club import clubs
from tests.services.bookkeeping.laws import writers
from tests.services.bookkeeping.laws.running import Run
from tests.services.bookkeeping.laws.scene import ACTS, ANA, PAULA, Step
from tests.services.bookkeeping.laws.states import STATES

SEED = os.environ.get("BUNCO_DESK_LAWS", "")
IS_WHOLE = SEED == "all"
FIRST_ACTS, SECOND_ACTS = (len(ACTS), len(ACTS)) if IS_WHOLE else (3, 5)
LONG_RUNS, RUN_LENGTH = (60 if IS_WHOLE else 3), 25
CHANGE_NOTHING = {"import_the_nights_own_export"}


@pytest.fixture(scope="module")
def runs(empty_file, tmp_path_factory):
    """A run at each starting state. Whatever a test plays on one, it undoes."""
    with ExitStack() as stack:
        started = {}
        for name, (steps, _) in STATES.items():
            path = shutil.copy(empty_file, tmp_path_factory.mktemp("laws") / "club.bunco")
            started[name] = Run(stack.enter_context(clubs.open_club(path)))
            assert all(map(started[name].play, steps)), name
        yield started


def each_that_can_be_played(run, person, most, *seed):
    """Yield after each act that does something, up to `most` of them, and then undo it."""
    for act in Random(repr((SEED, *seed))).sample(list(ACTS), len(ACTS)):
        if not most:
            return
        with run.undone_afterwards():
            if run.play_by_chance(act, person, *seed):
                most -= 1
                yield act


@pytest.mark.parametrize("state", STATES)
def test_pairs_of_acts_keep_the_laws(runs, state):
    run, person = runs[state], STATES[state][1]
    pairs = [
        (first, second)
        for first in each_that_can_be_played(run, person, FIRST_ACTS, state)
        for second in each_that_can_be_played(run, person, SECOND_ACTS, state, first)
    ]
    assert len(pairs) >= 15


@pytest.mark.parametrize("number", range(LONG_RUNS))
def test_longer_runs_keep_the_laws(runs, number):
    dice = Random(f"{'' if IS_WHOLE else SEED}{number}")
    state = dice.choice(list(STATES))
    run, person = runs[state], STATES[state][1]
    with run.undone_afterwards():
        played = 0
        while played < RUN_LENGTH:
            who = dice.choice([person, person, ANA, PAULA, *run.world.people[-1:]])
            played += run.play_by_chance(dice.choice(list(ACTS)), who, dice.random())


def can_be_played(runs, act):
    for state, run in runs.items():
        for method in ("venmo", "check"):
            with run.undone_afterwards():
                if run.play(Step(act, STATES[state][1], method=method)):
                    return True
    return False


def test_every_act_and_every_service_that_writes_money_takes_part(runs, monkeypatch):
    """If this fails on a new act or service, add an `@act` that uses it to a file in `acts/`."""
    seen = writers.watch(monkeypatch)
    assert {act for act in ACTS if not can_be_played(runs, act)} == CHANGE_NOTHING
    assert writers.declared_acts() - seen == set()
    assert writers.services_that_write() - seen == set()
