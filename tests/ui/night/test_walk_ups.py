"""A fundraiser is asked for its price at the door, and the Door says what walk-ups pay."""

from bunco_desk.domain.model.event import TicketType
from bunco_desk.services.bookkeeping import books
from tests.ui.fitting import assert_fits
from tests.ui.night.test_fundraiser import at_the_door, holders, with_tickets


def test_a_walk_up_pays_the_price_given_at_the_start_and_is_on_the_ticket_list(she, club):
    she.start(club).click("New night")
    assert "Walk-ups" not in she.reads()
    she.click("This is a fundraiser")
    assert "Left empty, it is the $25 pay-in." in she.reads()
    she.fill("Walk-ups pay", "35\n")
    she.click("Door")
    at_the_door(she, "Wren Upton")
    assert "Enter adds “Wren Upton” as a walk-up, for $35." in she.reads()
    she.press("Shift+Return")
    assert "$35 of $35 paid · walk-ups pay $35" in she.reads()
    assert_fits(she)
    she.click("Ticket list")
    assert holders(she) == {"Wren Upton": ["At the door", "", "$35", "Paid", "", "Here"]}
    she.click("Door")
    she.click_tile(she.step.tiles, 0, "here")
    assert not she.night.event.tickets
    assert not books.all_entries(she.club)


def test_with_no_doors_type_the_door_names_the_pay_in_and_can_change_it(she, club):
    with_tickets(she, club, ["Ana Reyes"], "Door")
    assert "walk-ups pay $25" in she.reads()
    she.click("Tickets")
    she.menu("Change the price at the door")
    she.type("30\n")
    assert "walk-ups pay $30" in she.reads()


def test_a_type_called_door_is_offered_as_the_doors_and_stays_so_when_changed(she, club):
    with_tickets(she, club, [], "Ticket list")
    for typed in ("Indoor seat\t20", "Door\t35"):
        she.click("Add a ticket type")
        she.type(f"{typed}\n")
    she.click("Door, $35: 0 tickets (walk-ups)")
    she.fill("Price", "40\n")
    assert she.night.event.types == (
        TicketType("Indoor seat", 2000),
        TicketType("Door", 4000, 1, True),
    )
