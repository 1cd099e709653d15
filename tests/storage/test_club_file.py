import random
import shutil
from contextlib import suppress
from datetime import timedelta

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from hypothesis import given, settings
from hypothesis import strategies as st

from bunco_desk.domain.errors import Refusal
from bunco_desk.domain.prizes import outcomes
from bunco_desk.domain.seating import current_round, round_at
from bunco_desk.services import books, cards, clubs, door, members, nights, prizes, tables
from bunco_desk.storage import journal, schema
from bunco_desk.storage.club_file import revision_of
from bunco_desk.storage.migrating import known_revisions
from tests.support import DAY, contents, start_night


def test_the_migrations_build_the_declared_schema(club):
    with club.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
    assert revision_of(club.path) == schema.REVISION == max(known_revisions())


def act(club, dice):
    """Do one random thing that the window can do. It may be refused."""
    person = dice.choice(list(members.everyone(club)))
    day = DAY + timedelta(dice.randrange(60))
    if not nights.all_nights(club):
        nights.create_night(club, day)
        return
    night = nights.night_of(club, dice.choice(nights.all_nights(club)).id)
    index = dice.randint(0, current_round(night))
    spot = tables.Spot(night.id, index, dice.randrange(len(round_at(night, index)) or 1))
    prize = dice.randrange(len(night.pot.prizes))
    choices = [
        (12, lambda: tables.record_winners(club, spot, [dice.randrange(2)])),
        (5, lambda: tables.add_mark(club, spot, person, dice.choice(["buncos", "babies"]))),
        (2, lambda: tables.record_roll(club, spot, (dice.randint(1, 3), 1, 1))),
        (1, lambda: tables.take_back_roll(club, spot)),
        (1, lambda: tables.clear_table(club, spot)),
        (2, lambda: tables.next_pairing(club, spot)),
        (2, lambda: tables.put_in_seat(club, spot, dice.randrange(2), person)),
        (1, lambda: tables.shuffle(club, night.id, dice.random())),
        (1, lambda: door.check_in_newcomer(club, night.id, f"Guest {dice.randrange(9)}")),
        (2, lambda: door.mark_paid(club, night.id, person, dice.random() < 0.5)),
        (1, lambda: door.check_out(club, night.id, person)),
        (1, lambda: door.leave(club, night.id, person, index)),
        (1, lambda: door.arrive(club, night.id, person, index)),
        (1, lambda: door.everyone_here_and_paid(club, night.id)),
        (1, lambda: cards.set_totals(club, night.id, {(person, "babies"): dice.randrange(5)})),
        (3, lambda: prizes.pick_winners(club, night.id, 3, outcomes(night)[3].in_line[:1])),
        (3, lambda: prizes.finish_night(club, night.id)),
        (1, lambda: prizes.reopen_night(club, night.id)),
        (2, lambda: prizes.settle(club, night.id, [prize])),
        (1, lambda: prizes.pay_differently(club, night.id, prize, ((person, 333),))),
        (1, lambda: prizes.set_handed_over(club, night.id, person, dice.random() < 0.5)),
        (1, lambda: nights.describe_night(club, night.id, day, person, "")),
        (1, lambda: members.set_archived(club, person, True)),
        (0.5, lambda: members.delete_person(club, person)),
        (0.5, lambda: nights.create_night(club, day)),
        (0.3, lambda: nights.delete_night(club, night.id)),
    ]
    weights, actions = zip(*choices, strict=True)
    with suppress(Refusal):
        dice.choices(actions, weights)[0]()


@settings(max_examples=10)
@given(seed=st.integers(), headcount=st.integers(3, 9))
def test_any_run_of_actions_undone_restores_the_club_exactly(
    empty_file, tmp_path_factory, seed, headcount
):
    path, dice = tmp_path_factory.mktemp("undo") / "club.bunco", random.Random(seed)
    with clubs.open_club(shutil.copy(empty_file, path)) as club:
        start_night(club, headcount)
        club.end_undo()
        states = [contents(club)]
        for _ in range(60):
            act(club, dice)
            if (now := contents(club)) != states[-1]:
                states.append(now)
            assert books.club_books(club).imbalance == 0
        remembered = [nights.night_of(club, night.id) for night in nights.all_nights(club)]
    with clubs.open_club(path) as club:
        assert [nights.night_of(club, n.id) for n in nights.all_nights(club)] == remembered
        for state in reversed(states[:-1]):
            assert club.undo()
            assert contents(club) == state
        assert club.undo() is None
        for state in states[1:]:
            assert club.redo()
            assert contents(club) == state


def test_a_new_action_ends_redo_but_one_that_changes_nothing_does_not(club):
    members.add_person(club, "Ana")
    club.undo()
    clubs.rename_club(club, "Test Club")
    assert club.next_redo().label == "Add Ana"
    members.add_person(club, "Ben")
    assert club.next_redo() is None
    assert [(a.label, a.state) for a in club.history()[:2]] == [
        ("Add Ben", "done"),
        ("Add Ana", "dropped"),
    ]


def test_old_actions_leave_undo_and_stay_in_the_history(club, monkeypatch):
    monkeypatch.setattr(journal, "UNDO_DEPTH", 2)
    for name in ("Ana", "Ben", "Cleo"):
        members.add_person(club, name)
    assert [bool(club.undo()) for _ in range(3)] == [True, True, False]
    assert [person.name for person in members.everyone(club).values()] == ["Ana"]
    assert "Add Ana" in [action.label for action in club.history()]


def test_a_failed_action_leaves_nothing_behind(club):
    night = start_night(club, 4)
    before = contents(club)
    with pytest.raises(Refusal), club.change("Two things"):
        door.check_out(club, night.id, 1)
        members.add_person(club, "ben okafor")
    assert contents(club) == before
    assert nights.night_of(club, night.id) == night


def test_two_programs_see_each_others_work_and_do_not_undo_it_blindly(club):
    night = start_night(club, 4)
    mine = club.next_undo()
    with clubs.open_club(club.path) as other:
        door.mark_paid(other, night.id, 1, paid=False)
    with pytest.raises(Refusal, match="Another program"):
        club.undo(expected=mine)
    assert door.mark_paid(club, night.id, 2, paid=False).payments == {3: 500, 4: 500}


def test_a_full_disk_is_a_plain_refusal(club):
    with club.reading() as connection:
        pages = connection.exec_driver_sql("PRAGMA page_count").scalar()
        connection.exec_driver_sql(f"PRAGMA max_page_count = {pages}")
    with pytest.raises(Refusal, match="disk is full"):
        members.add_people(club, [f"Person {n}" for n in range(300)])
    assert not members.everyone(club)
