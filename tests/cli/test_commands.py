import sqlite3
from contextlib import closing

import pytest

from bunco_desk.cli import commands
from bunco_desk.cli.main import main
from tests.support import CASES, night_file


def test_new_never_overwrites(cli):
    before = cli.path.read_bytes()
    result = cli.run("new", "--name", "Another")
    assert (result.status, cli.path.read_bytes()) == (1, before)
    assert "already there" in result.err


@pytest.mark.parametrize("name", ["50% #1 club é.bunco", "a&b=c.bunco"])
def test_a_club_can_live_at_an_awkward_path(cli, name):
    path = cli.folder / name
    assert cli.bare("new", path, "--name", "Odd").status == 0
    assert cli.bare("import", path, cli.file(night_file())).status == 0
    assert "Ana Reyes" in cli.bare("show", path, "members").out


def test_new_in_a_missing_folder_says_so(cli):
    result = cli.bare("new", cli.folder / "gone" / "c.bunco", "--name", "X")
    assert result.status == 1
    assert "cannot be made" in result.err


@pytest.mark.parametrize(
    "words",
    [
        ["show", "night"],
        ["show", "night", "10/9/2026"],
        ["show", "members", "--best", "2"],
        ["show", "standings", "--best", "0"],
        ["export", "out.pdf"],
        ["export", "out.json"],
        ["export", "out.xlsx", "--night", "2026-09-10", "--season", "2026"],
        ["frobnicate"],
    ],
)
def test_a_wrong_call_exits_2(cli, words):
    assert cli.run(*words).status == 2


def test_files_that_are_not_this_versions_clubs_are_refused_untouched(cli):
    text, foreign, missing = (cli.folder / name for name in ("a.bunco", "b.bunco", "c.bunco"))
    text.write_text("Dear diary, " * 100)
    with closing(sqlite3.connect(foreign)) as other:
        other.execute("CREATE TABLE recipes (name)")
    with closing(sqlite3.connect(cli.path)) as newer, newer:
        newer.execute("UPDATE alembic_version SET version_num = '9999'")
    for path, cause in [(text, "not a Bunco"), (foreign, "not a Bunco"), (cli.path, "newer")]:
        before = path.read_bytes()
        result = cli.bare("show", path, "members")
        assert (result.status, path.read_bytes()) == (1, before)
        assert cause in result.err
        assert path.name in result.err
    assert cli.bare("show", missing, "members").status == 1
    assert not missing.exists()


def test_two_nights_on_one_date_are_told_apart_by_title(cli):
    cli.ok("import", cli.file(night_file(title="Lunch")), cli.file(night_file(title="Supper")))
    result = cli.run("show", "night", "2026-09-10")
    assert result.status == 1
    assert "--title" in result.err
    assert cli.show("night", "2026-09-10", "--title", "supper")["title"] == "Supper"


def test_standings_default_to_the_latest_season_with_a_finished_night(cli):
    later = night_file(date="2027-01-05", finished=False)
    cli.ok("import", cli.file(night_file()), cli.file(later))
    assert [row["rank"] for row in cli.show("standings")] == [1, 2, 3, 3]
    assert cli.show("standings", "--season", "2027") == []
    assert "2026 and 2027" in cli.run("show", "standings", "--season", "1999").err


def test_tables_for_people_keep_names_whole_and_plain(cli):
    name = "[bold]Al[/bold] " + "x" * 80
    players = [{"name": name}, {"name": "Bo"}, {"name": "Cy"}]
    cli.ok("import", cli.file(night_file(players=players, rounds=[], finished=False)))
    assert name in cli.ok("show", "members").out
    assert "Head table" in cli.ok("show", "night", "2026-09-10").out
    assert "2026-09-10" in cli.ok("show", "nights").out
    assert "15.00" in cli.ok("show", "money").out


def test_without_a_screen_the_window_says_so_and_the_demo_still_works(cli, monkeypatch, home):
    monkeypatch.setattr("sys.platform", "linux")
    for variable in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(variable, raising=False)
    window = cli.bare(cli.path)
    assert window.status == 1
    assert "no screen" in window.err
    assert "--help" in window.err
    for _ in range(2):
        demo = cli.bare("demo")
        assert demo.status == 0
        assert "Alma Whitaker" in demo.out
    assert (home / "clubs" / "Sample club.xlsx").is_file()


def test_the_demo_leaves_a_real_club_alone(cli):
    cli.ok("import", CASES / "nights" / "two-ghosts.json")
    before = cli.path.read_bytes()
    assert cli.run("demo", "--no-window").status == 1
    assert cli.path.read_bytes() == before


def test_a_bug_is_logged_and_not_shown_as_a_traceback(cli, monkeypatch, home):
    monkeypatch.setitem(commands.COMMANDS, "show", lambda call: 1 // 0)
    result = cli.run("show", "members")
    assert result.status == 1
    assert "Traceback" not in result.err
    assert "ZeroDivisionError" in (home / "data" / "bunco-desk.log").read_text()


def test_the_demo_keeps_a_workbook_that_was_edited(sample, capsys):
    workbook = sample.path.with_suffix(".xlsx")
    workbook.write_bytes(b"my notes")
    for _ in range(2):
        assert main(["demo", str(sample.path), "--no-window"]) == 0
        assert f"{workbook.stem} 2.xlsx" in capsys.readouterr().out
    assert workbook.read_bytes() == b"my notes"
