"""With Larger text on a small laptop, a night is done by keys with each control whole in view."""

import pytest
from PySide6.QtWidgets import QApplication

from bunco_desk.domain.model.pot import Pot
from bunco_desk.domain.model.rules import Rules
from bunco_desk.services.club import members
from bunco_desk.services.night import door, nights, tables
from bunco_desk.services.night.tables import Spot
from bunco_desk.ui.kit import paint
from bunco_desk.ui.kit.look import font
from bunco_desk.ui.places import NIGHT, NightPlace
from tests.support import DAY, NAMES, start_night
from tests.ui.fitting import SMALL_LAPTOP, assert_fits, assert_usable, is_in_view, misfits
from tests.ui.night import test_play_fits as ways
from tests.ui.night.test_prizes_fit import BABIES, BUNCOS, WINS, open_prizes, type_in

ALIKE = ["Betty Olsen", "Betty Ortiz", "Mary Smith", "Mary Smith (2)"]


def enlarge(she, steps=4):
    she.window.resize(*SMALL_LAPTOP)
    she.window.zoom(steps)
    she.settle()
    assert_usable(she)


def press(she, *keys):
    for key in keys:
        she.press(key)
        assert_usable(she)


def type_(she, text):
    for letter in text:
        she.type(letter)
        assert_usable(she)


def tab_to(she, name):
    for _ in range(60):
        if QApplication.focusWidget().accessibleName() == name:
            return
        press(she, "Tab")
    pytest.fail(f"Tab never reaches {name!r}")


def test_the_door_is_done_by_keys(she, club):
    members.add_people(club, [*NAMES, *ALIKE])
    night = nights.create_night(club, DAY).id
    she.start(club).window.shell.desk.go(NIGHT, NightPlace(night, "Door"))
    enlarge(she)
    type_(she, "betty or\n")
    type_(she, "lena")
    press(she, "Shift+Return")
    type_(she, "Walt Young\n")
    tab_to(she, "Who's here?")
    press(she, *["Down"] * 7, "Space", "Return", *["Up"] * 7, "Space")
    assert "5 here" in she.reads() and "$10 of $25 paid" in she.reads()
    tab_to(she, "Seat them")
    press(she, "Return")
    assert she.find("Shuffle").hasFocus()


@pytest.mark.parametrize(
    ("players", "rules"),
    [(16, Rules(sets=1)), (14, Rules(sets=1, round_seconds=120))],
    ids=["four tables", "ghosts and a clock"],
)
def test_play_is_done_by_keys(she, club, players, rules):
    start_night(club, players, rules=rules)
    she.start(club).press("Alt+2")
    enlarge(she)
    press(she, "Return", "Q", "F", "P", "U", "Escape")
    press(she, *["Left", "Right"] * 4, "Left", "PgUp", "Left", "End")
    assert "stays as played" in she.reads() or she.play.strip.strays
    press(she, *["Right"] * 15)
    assert "All 6 rounds are in" in she.reads()
    press(she, "Return")
    assert she.find("Finish the night")


def test_prizes_are_done_by_keys(she, club):
    night = start_night(club, pot=Pot(1000)).id
    type_in(club, night, wins=WINS)
    door.mark_paid(club, night, 2, paid=False)
    open_prizes(she, club, night)
    enlarge(she)
    tab_to(she, "Finish the night")
    press(she, "Return")
    tab_to(she, "Type the totals")
    press(she, "Return")
    type_(she, "".join(f"{a}\n{b}\n" for a, b in zip(BUNCOS, BABIES, strict=True)))
    tab_to(she, "Finish the night")
    press(she, "Return")
    assert "Say who won Traveler first" in she.reads()
    press(she, "Return")
    tab_to(she, "Finish the night")
    press(she, "Return")
    assert she.night.finished
    seen = set()
    for _ in range(45):
        press(she, "Shift+Tab")
        if (tick := QApplication.focusWidget()).accessibleName() == "Handed over":
            envelope = tick.parentWidget()
            assert is_in_view(envelope, envelope.rect())
            seen.add(tick.accessibleDescription())
    assert len(seen) == 10
    she.click("More")
    she.menu("See the standings")
    assert she.window.shell.page_name == "Standings"


@pytest.mark.parametrize("way", ways.WAYS)
def test_each_way_of_entering_keeps_what_is_in_use_in_view(she, club, way):
    way(she, club)
    enlarge(she)
    press(she, *["Down"] * 3, *["Tab"] * 6)
    assert "Text is cut: 'Everything is saved'" not in misfits(she.window)


def corrected(she, club, table_count):
    night = tables.shuffle(club, start_night(club, 4 * table_count).id, seed=1).id
    for done in range(2 * table_count + 1):
        tables.record_winners(club, Spot(night, *divmod(done, table_count)), [0])
    she.start(club).press("PgUp", "Right")
    assert she.play.strip.strays


@pytest.mark.parametrize(("table_count", "steps"), [(3, 1), (3, 2), (4, 0), (4, 1)])
def test_a_notice_hides_no_table(she, club, table_count, steps):
    corrected(she, club, table_count)
    enlarge(she, steps)
    assert "stays as played" in she.reads()
    assert_fits(she)


def test_at_four_steps_a_notice_is_whole_beside_the_table_and_can_be_answered(she, club):
    corrected(she, club, 3)
    enlarge(she)
    assert misfits(she.window) == ["Tables scrolls down"]
    assert "Rolling for 3s" in she.page._title.text()
    she.click("What now?")
    she.menu("They did sit like this")
    assert not she.play.strip.strays
    she.window.zoom(0)
    assert_fits(she)
    assert she.play.leaders.isVisible() and she.find("Change")


def test_four_tables_and_the_leaders_fit_at_the_usual_size(she, club):
    tables.shuffle(club, start_night(club, 16).id, seed=1)
    assert_fits(she.start(club))
    assert she.play.leaders.isVisible() and "who won" in she.reads()


def test_whatever_paints_a_cut_name_tells_the_clubs_people_apart(she, club):
    members.add_people(club, ALIKE)
    she.start(club)
    for room in range(66, 120, 3):
        assert len({paint._shaped(name, font(), room)[0].text() for name in ALIKE}) == len(ALIKE)
        assert len({paint._fitted(name, room, 20, 16, 16)[1] for name in ALIKE}) == len(ALIKE)


def test_the_clock_and_the_big_screen_leave_the_table_whole(she, club, big_screen):
    ways.live(she, club, round_seconds=120)
    big_screen()
    enlarge(she)
    press(she, "Left", "Right", "Left")


@pytest.mark.parametrize("page", ["Print", "Standings"])
def test_print_and_the_standings_do_not_scroll_sideways(she, sample, page):
    she.start(sample).click(page)
    enlarge(she)
    assert [misfit for misfit in misfits(she.window) if "sideways" in misfit] == []
    if page == "Print":
        box = she.find("Large print")
        assert is_in_view(box, box.rect())
