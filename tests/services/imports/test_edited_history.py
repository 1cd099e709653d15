"""A workbook that is imported again names what it changes in prizes, hosts and dues."""

from datetime import date

import pytest

from bunco_desk.services.club import clubs
from bunco_desk.services.night import nights
from tests.exchange.sheets.workbooks import workbook

JANUARY = "1/15/2026\nHostess: Mae\nName|Wins\nMae Sato|14\nKit Lund|10\n\nMost wins: Mae $20"
FEBRUARY = JANUARY.replace("1/15", "2/19")
DUES = "Dues 2026\nName|Jan|Feb\nMae Sato|5|\nKit Lund|5|5"


def bring(cli, *flags, **tabs):
    return cli.run("import", workbook(cli.folder, {"Jan": JANUARY, "Feb": FEBRUARY} | tabs), *flags)


def test_changed_prizes_and_hosts_are_named(cli):
    assert "changed" not in bring(cli).out
    assert "changed" not in bring(cli).out
    out = bring(cli, "--replace", Jan=JANUARY.replace(": Mae", ": Kit")).out
    assert "15 Jan 2026: Mae Sato's prizes changed from Most wins $20 to none" in out
    assert "15 Jan 2026: Kit Lund's prizes changed from none to Most wins $20" in out
    assert "15 Jan 2026: now hosted by Kit Lund" in out


def test_prizes_that_the_file_no_longer_has_are_pointed_out(cli):
    bring(cli)
    assert "they stay" not in bring(cli).err
    err = bring(cli, "--replace", Jan=JANUARY.replace("Most wins: Mae $20", "")).err
    assert "15 Jan 2026 has prizes that the file lacks, and they stay: those of Mae Sato" in err


def test_changed_dues_are_named_though_their_total_is_the_same(cli):
    bring(cli, "--dues", "5", Dues=DUES)
    swapped = "Dues 2026\nName|Jan|Feb\nMae Sato|5|5\nKit Lund|5|"
    out = bring(cli, "--dues", "5", "--replace", Dues=swapped).out
    assert "Dues: Mae Sato owes $5 less\nDues: Kit Lund owes $5 more" in out


def test_a_night_that_was_redated_in_the_club_does_not_come_again_in_silence(cli):
    assert "much like" not in bring(cli).err
    with clubs.open_club(cli.path) as club:
        night = nights.find_night(club, date(2026, 1, 15))
        nights.describe_night(club, night.id, date(2026, 1, 22), night.host, "")
    assert "15 Jan 2026 is much like the night of 22 Jan 2026" in bring(cli).err


def test_a_night_that_was_redated_in_the_workbook_does_not_come_again_in_silence(cli):
    january = JANUARY.replace("Kit Lund|10", "Kit Lund|10\nOpal Finch|13\nSam Haddad|11")
    bring(cli, Jan=january)
    err = bring(cli, Jan=january.replace("1/15", "1/22")).err
    assert "22 Jan 2026 is much like the night of 15 Jan 2026" in err


def test_a_word_like_about_is_no_name_of_a_prize(cli):
    bring(cli)
    january = "1/15/2026\nName|Wins|Prize\nMae Sato|14|about 20.50\nKit Lund|10|All around $5"
    out = bring(cli, "--replace", Jan=january).out
    assert "to Prizes $20.50" in out and "to All around $5" in out


@pytest.mark.parametrize("units", ["|#|$", "|(games)|($)", "|games|amount", "||USD"])
def test_a_row_of_units_under_the_headings_changes_nothing(cli, units):
    sheet = f"1/15/2026\nName|Wins|Prize\n{units}\nMae Sato|14|20\nKit Lund|10|5"
    cli.ok("import", workbook(cli.folder, sheet), "--as", "workbook")
    with clubs.open_club(cli.path) as club:
        night = nights.night_of(club, nights.find_night(club, date(2026, 1, 15)).id)
    won = [(player.wins, *player.won) for player in night.players]
    assert won == [(14, ("Prizes", 2000)), (10, ("Prizes", 500))]
