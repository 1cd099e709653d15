from datetime import date

from PySide6.QtWidgets import QApplication

from bunco_desk.domain.model.seasons import Ranking
from bunco_desk.services.bookkeeping import books
from bunco_desk.services.club import members
from bunco_desk.services.night import nights
from bunco_desk.services.season import planning, seasons
from bunco_desk.ui import desk
from tests.support import NAMES


def test_standings_as_of_a_night_and_the_nights_behind_a_figure(she, sample):
    she.start(sample).click("Standings")
    she.choose("As of", "As of Feb")
    leader = she.rows("Leaderboard")[0]
    she.open_row("Leaderboard", 0, column=4)
    assert sum(int(row[1]) for row in she.rows("Nights played")) == int(leader[4])
    she.open_row("Nights played", 1)
    assert she.night.date == date(2026, 1, 8)


def test_the_race_follows_the_keyboard_and_history_loads_off_the_window(she, sample, monkeypatch):
    monkeypatch.setattr(desk, "_NIGHTS_AT_ONCE", 0)
    she.start(sample).click("Standings")
    second = she.rows("Leaderboard")[1][2]
    she.click("Race")
    she.page.part.chart.setFocus()
    she.press("Down")
    assert second in she.page.part.chart.accessibleName()
    she.click("Records")
    assert she.rows("Club records")[0][0] == "Most wins in a night"


def test_a_seasons_ranking_and_dates_are_set_in_the_window(she, sample):
    she.start(sample).click("Standings")
    she.click("More for the standings")
    she.menu("Dates and ranking")
    she.choose("Rank first by", "Win rate")
    she.fill("Best nights counted", "5")
    she.find("To").set_day(date(2026, 5, 31))
    she.click("Give other years' nights seasons with these dates too")
    she.click("Done")
    assert seasons.find_season(she.club).ranking == Ranking("win_rate", 5)
    assert "No season has the night of Jun 11, 2026" in she.reads()


def test_closing_a_season_walks_through_awards_debts_and_the_next_one(she, sample):
    kitty = books.club_books(sample).kitty
    she.start(sample).click("Standings")
    she.click("More for the standings")
    she.menu("Close the season")
    assert "Step 1 of 5" in she.reads()
    she.click("Next")
    she.click("Pay from the kitty…")
    she.type("20\n")
    assert "$20 paid" in she.reads()
    she.click("Next")
    she.click("Forgive it")
    she.click("Next")
    she.click("Next")
    she.click("Close the season")
    assert [(s.name, s.closed) for s in seasons.all_seasons(she.club)] == [
        ("2026", True),
        ("2027", False),
    ]
    assert books.club_books(she.club).kitty == kitty - 2500
    she.click("Records")
    assert she.rows("Past champions")[0][0] == "2026"


def test_planning_hosts_answers_and_subs_reach_the_door(she, club):
    members.add_people(club, NAMES)
    she.start(club).click("Plan ahead")
    she.click("Plan the dates")
    she.click("Jul")
    she.click("Add these nights")
    ahead = planning.upcoming(she.club)
    assert {(n.date.weekday(), (n.date.day - 1) // 7, n.date.month == 7) for n in ahead} == {
        (3, 1, False)
    }
    she.click("Change the chosen night")
    she.menu("Swap")
    she.click("Swap")
    assert [row[1] for row in she.rows("Nights ahead")[:2]] == [NAMES[1], NAMES[0]]
    for member, answer in ((0, "Coming"), (2, "Out"), (3, "Out, with a new")):
        she.open_row("Who's coming?", member)
        she.menu(answer)
    she.type("Zed\n")
    assert "1 coming · 2 out · 1 sub · 9 to answer · 1 seat to fill" in she.reads()
    she.click("Calendar file…")
    she.click("Save it")
    assert "Saved Test Club nights.ics" in she.reads()
    she.click("Change the chosen night")
    she.menu("Open its door")
    she.click("Everyone's here and paid")
    assert (len(she.night.here), she.night.player(13).stands_in_for) == (11, 4)


def test_one_click_copies_a_recap(she, sample):
    last = [night for night in nights.all_nights(sample) if night.finished][-1]
    she.start(sample)
    she.open_row(
        "Nights", next(n for n, row in enumerate(she.rows("Nights")) if row[0].startswith("Oct 8"))
    )
    she.click("Copy a recap")
    recap = QApplication.clipboard().text()
    leader = seasons.season_standings(sample, seasons.find_season(sample))[0].person.name
    assert she.night.id == last.id
    assert all(
        part in recap
        for part in ("Most Wins: ", f"1. {leader}", "Next: Thursday, November 12, 2026 at")
    )
    assert "owe" not in recap
