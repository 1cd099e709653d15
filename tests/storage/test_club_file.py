import random
import shutil

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from hypothesis import given, settings
from hypothesis import strategies as st

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.services.bookkeeping import books
from bunco_desk.services.club import clubs, members
from bunco_desk.services.night import door, nights
from bunco_desk.storage import formats, journal, schema
from bunco_desk.storage.examining import revision_of
from bunco_desk.storage.migrating import known_revisions
from tests.random_actions import act
from tests.support import contents, start_night


def test_the_migrations_build_the_declared_schema(club):
    with club.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
    assert revision_of(club.path) == formats.REVISION
    assert list(formats.REVISIONS) == sorted(known_revisions())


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


def test_a_change_can_come_in_the_middle_of_a_reading(club):
    with club.reading():
        assert not members.everyone(club)
        members.add_person(club, "Ana")
        assert len(members.everyone(club)) == 1
    assert club.next_undo().label == "Add Ana"
