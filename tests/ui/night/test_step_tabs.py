"""A fundraiser's steps are grouped in the order of its evening. A club night's are numbered."""

from bunco_desk.ui.night.step_tabs import STEP_TABS
from bunco_desk.ui.places import NIGHT, NightPlace
from tests.support import NAMES, start_fundraiser, start_night
from tests.ui.fitting import SMALL_LAPTOP, misfits


def tabs_in_view(she):
    buttons = [button for button in she.page._tabs.buttons.values() if button.isVisible()]
    buttons.sort(key=lambda button: button.mapTo(she.window, button.rect().topLeft()).x())
    return [button.text().strip() for button in buttons]


def go_to(she, night, step=None):
    she.window.shell.desk.go(NIGHT, NightPlace(night, step))
    she.settle()


def test_a_fundraisers_steps_are_grouped_in_one_row_and_a_club_nights_are_numbered(she, club):
    fundraiser, night = start_fundraiser(club, NAMES[:4]), start_night(club).id
    go_to(she.start(club), fundraiser, "Sales")
    she.window.resize(*SMALL_LAPTOP)
    she.settle()
    tabs = tabs_in_view(she)
    assert tabs[:7] == ["Ticket list", "Supporters", tabs[2], "Door", "Sales", "Play", "Prizes"]
    assert tabs[-1] == "Money"
    assert {"Before", "The night", "After"} <= set(she.reads().splitlines())
    assert not misfits(she.page._tabs)
    go_to(she, night, "Sales")
    assert tabs_in_view(she) == ["1  Door", "2  Play", "3  Prizes"]
    assert she.page.place.step == "Door"


def test_each_step_keeps_its_key(she, club):
    night = start_fundraiser(club, NAMES[:4])
    go_to(she.start(club), night)
    released = ("Door", "Play", "Prizes", "Money", "Ticket list", "Supporters", "Auction", "Sales")
    keys = {tab.name: tab.shortcut for tab in STEP_TABS}
    assert [keys[name] for name in released] == [f"Alt+{digit}" for digit in range(1, 9)]
    for name, key in keys.items():
        she.press(key)
        assert she.page.place.step == name
