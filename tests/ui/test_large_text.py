"""At 150% in a 1280x720 window, a page may scroll down, but cuts no label and never sideways."""

import pytest
from PySide6.QtWidgets import QComboBox, QLineEdit

from bunco_desk.domain.model.event import Basket
from bunco_desk.services.fundraiser import raffle
from bunco_desk.services.night import nights
from bunco_desk.services.season.drop_in import set_drop_in
from bunco_desk.ui.kit.controls import Tabs
from bunco_desk.ui.kit.look import px
from bunco_desk.ui.night.step_tabs import STEP_TABS, StepTabs
from bunco_desk.ui.nights.plan_forms import PlanForm
from bunco_desk.ui.places import NIGHT, NightPlace
from tests.ui.fitting import is_in_view, misfits

AROUND_A_CHOICE = 40  # its padding and its arrow


def start_large(she, club):
    she.start(club).window.zoom(3)
    she.settle()
    return she.window.shell.desk


def faults_in_view(she):
    she.settle()
    faults = (f for f in misfits(she.window) if "Text is cut" in f or "sideways" in f)
    return [fault for fault in faults if ".bunco" not in fault]  # a path wraps at its slashes


def faults_on_each_tab(she, root):
    faults = faults_in_view(she)
    for tabs in root.findChildren(Tabs)[:1]:
        for name in [name for name, tab in tabs.buttons.items() if tab.isVisible()]:
            she.click_at(tabs.buttons[name], tabs.buttons[name].rect().center())
            faults += [f"{name}: {fault}" for fault in faults_in_view(she)]
    return faults


def test_every_main_page_fits_across(she, sample):
    start_large(she, sample)
    for page in ("Nights", "Members", "Standings", "Money", "Print", "Club"):
        she.click(page)
        assert not faults_on_each_tab(she, she.page), page


def test_every_step_of_a_fundraiser_fits_across_under_one_line_of_tabs(she, sample):
    night = nights.fundraisers(sample)[0].id
    raffle.keep_basket(sample, night, Basket(0, 0, "Movie night"))
    desk = start_large(she, sample)
    for step in STEP_TABS:
        desk.go(NIGHT, NightPlace(night, step.name))
        she.settle()
        assert not faults_on_each_tab(she, she.step), step.name
        tabs = she.page.findChild(StepTabs).buttons.values()
        assert len({tab.mapTo(she.window, tab.rect().center()).y() for tab in tabs}) == 1, step.name


def test_ticket_types_wait_in_a_menu_until_there_is_room(she, sample):
    start_large(she, sample).go(NIGHT, NightPlace(nights.fundraisers(sample)[0].id, "Ticket list"))
    she.settle()
    sold = she.find("Tickets sold")
    assert is_in_view(sold, sold.rect())
    she.click("Ticket types")
    she.menu("Early bird")
    assert "Early bird" in [field.text() for field in she.front.findChildren(QLineEdit)]
    she.click("Cancel")
    she.window.zoom(0)
    she.settle()
    assert she.find("Add a ticket type").isVisible()


def test_the_prize_list_shows_its_names_whole(she, club):
    start_large(she, club)
    she.click("Club")
    she.click("Prizes")
    for number in range(1, 6):
        name = she.find(f"Prize {number} name", QLineEdit)
        assert name.fontMetrics().horizontalAdvance(name.text()) + px(22) <= name.width()
        for part in ("is for", "is worth"):
            choice = she.find(f"Prize {number} {part}", QComboBox)
            needed = choice.fontMetrics().horizontalAdvance(choice.currentText())
            assert needed + px(AROUND_A_CHOICE) <= choice.width(), choice.currentText()


@pytest.mark.parametrize("drop_in", [False, True])
def test_planning_the_dates_shows_every_line(she, club, drop_in):
    set_drop_in(club, drop_in)
    desk = start_large(she, club)
    PlanForm(she.window, desk)
    she.settle()
    she.click("Jan")
    she.click("Dec")
    assert not misfits(she.front)
