import random
from collections import Counter

from openpyxl import load_workbook

from bunco_desk.exchange.workbook.sheet import HEADER_ROW
from tests.support import NAMES


def test_from_an_empty_club_to_the_workbook_by_keys_and_clicks_alone(she, home):
    she.start()
    she.type("Thursday Bunco\t" + "\n".join(NAMES))
    she.click("Start the club")
    assert she.window.windowTitle() == "Thursday Bunco – Bunco Desk"

    she.click("Start a night")
    she.choose("Host", "Cleo")
    she.press("Return")
    she.click("Everyone's here and paid")
    assert "12 here · 3 tables · $60 of $60 paid · pot $60" in she.reads()
    she.press("Return", "Return")
    assert "Cleo Marsh" in she.play.board.describe(0)

    dice, wins, before = random.Random(7), Counter(), she.keys_pressed
    for index in range(24):
        assert f"Round {index + 1} of 24" in she.reads()
        for number in range(3):
            side = dice.randrange(2)
            shown = she.play.board.describe(number).split(": ")[1].split(" against ")
            wins.update(shown[side].split(" and "))
            she.press(("Left", "Right")[side])
    assert she.keys_pressed - before == 72
    assert "All 24 rounds are in" in she.reads()

    she.press("Return")
    she.click("Finish the night")
    she.click("Type the totals")
    order = [row[0] for row in she.rows("Tonight's tally")]
    she.type("1\n4\n3\n9\n" + "0\n2\n" * 10)
    assert "Who has it?" in she.reads()
    she.click(order[0])
    assert "$60 pot" in she.reads()
    she.click("Finish the night")
    she.click("See the standings")
    assert {row[2]: int(row[4]) for row in she.rows("Leaderboard")} == wins

    she.click("Export to Excel")
    assert she.find("Open it")
    sheet = load_workbook(home / "clubs" / f"Thursday Bunco {she.page.season.name}.xlsx").active
    rows = {row[1]: row for row in sheet.iter_rows(min_row=HEADER_ROW + 1, values_only=True)}
    assert {name: row[3] for name, row in rows.items()} == wins
    assert rows[order[1]][5:7] == (3, 9)
    assert 59.9 < sum(row[7] for row in rows.values()) <= 60
