"""A fundraiser through the window, from the first ticket to the last thank-you."""

from PySide6.QtTest import QTest

from bunco_desk.services.bookkeeping import books
from bunco_desk.services.club import members
from bunco_desk.services.fundraiser import tickets
from bunco_desk.services.night import nights
from bunco_desk.services.reporting import reports
from bunco_desk.ui.places import NIGHT, NightPlace
from tests.services.bookkeeping.support import held
from tests.support import NAMES, start_fundraiser, start_night
from tests.ui.secretary import LEFT

TICKETS, SUPPORTERS = "Tickets sold", "Sponsors and donors"


def pick(she, rows, name, action):
    (row,) = (n for n, cells in enumerate(she.rows(rows)) if name in cells[:2])
    she.open_row(rows, row)
    she.menu(action)


def sell(she, name, kind, method, guests=""):
    she.click("Sell tickets")
    she.type(name)
    she.choose("Type", kind)
    she.choose("Paid by", method)
    she.fill("Guests", guests)
    she.click("Sell")


def give(she, how, *fields):
    she.click("Record a gift")
    she.menu(how)
    she.type("\t".join(fields) + "\n")


def at_the_door(she, text):
    she.fill(she.step.search.accessibleName(), text)


def holders(she):
    return {cells[0]: cells[1:] for cells in she.rows(TICKETS)}


def with_tickets(she, club, names, step):
    night = start_fundraiser(club, names)
    she.start(club).window.shell.desk.go(NIGHT, NightPlace(night, step))
    she.settle()
    return night


def sell_the_tickets(she):
    she.click("Ticket list")
    for typed in ("Early bird\t20", "Table of four\t90\t4", "Complimentary\t0"):
        she.click("Add a ticket type")
        she.type(f"{typed}\n")
    for name in NAMES[:4]:
        sell(she, name, "Early", "Cash")
    sell(she, "Edie Novak", "Table", "Venmo", "Fran Ulrich\nGwen Dubois")
    sell(she, "Hana Sato", "Compl", "Cash")
    sell(she, "Ivy Brandt", "Early", "Not paid")
    sell(she, "Typed Twice", "Early", "Cash")
    pick(she, TICKETS, "Ben Okafor", "Pass it")
    she.type("Jo Petrov\n")
    pick(she, TICKETS, "Cleo Marsh", "Refund")
    she.click("Refund")
    pick(she, TICKETS, "Typed Twice", "Void")
    she.choose("The $20", "Was never paid")
    she.click("Void it")
    pick(she, TICKETS, "Dev Rao", "Correct the name")
    she.type("Devi Rao\n")
    assert "9 tickets for $170 · $20 still to pay · 2 refunded or void" in she.reads()
    for counted in ("Early bird, $20: 4 tickets", "Table of four, $90: 4 seats"):
        she.find(counted)
    she.click("Tables")
    she.menu("Give out")
    listed = holders(she)
    assert len({cells[4] for cells in listed.values() if cells[0] == "Table of four"}) == 1
    assert listed["Cleo Marsh"][3:] == ["", "", "Refunded"]
    assert listed["Jo Petrov"][1:4] == ["Ben Okafor", "$20", "Paid"]
    return 4 * 2000 + 9000


def find_the_supporters(she):
    she.click("Supporters")
    she.click("Add a supporter")
    she.type("Maple Hardware\n")
    give(she, "Money", "maple hardware", "250")
    give(she, "A pledge", "Corner Bakery", "100")
    give(she, "Money", "Corner Bakery", "40")
    give(she, "A thing", "Petal & Stem", "table flowers", "75")
    assert "$290 given · $60 pledged" in she.reads()
    she.click("Auction")
    for typed in ("Quilt\tPetal & Stem\t200\t50", "Hamper\t\t40"):
        she.click("Add a lot")
        she.type(f"{typed}\n")
    she.click("Sales")
    she.click("Add something to sell")
    she.type("Raffle tickets\t5\t5\t20\n")
    return 25000 + 4000


def open_the_door(she):
    she.click("Ticket list")
    table = holders(she)["Ana Reyes"][4]
    she.click("Door")
    at_the_door(she, "ana\n")
    assert ("Head table" if table == "Head" else f"Table {table}") in she.reads().splitlines()
    at_the_door(she, "jo p\ndevi\nfran\ngwen\nedie novak\nguest\nLena Peña\n")
    for name in ("Ivy", "Cleo", "Walk Up"):
        at_the_door(she, name)
        she.press("Shift+Return")
    assert "10 here · 1 to come" in she.reads()
    return 2 * she.night.pot.pay_in


def take_the_evenings_money(she):
    she.click("Sales")
    she.click("Raffle tickets: 5 for $20")
    she.click("Raffle tickets: Another number…")
    she.type("7\n")
    she.click("Raffle tickets: One sum…")
    she.type("33.50\n")
    assert "12 sold for $50 · $33.50 entered as a sum" in she.reads()
    she.click("Auction")
    for lot, winner, bid, method in (
        ("Quilt", "Fran Ulrich", "135", "Check"),
        ("Hamper", "Only Watching", "45", "Not paid"),
    ):
        pick(she, "Lots", lot, "Enter the winner")
        she.type(f"{winner}\t{bid}")
        she.choose("Paid by", method)
        she.click("Done")
    assert "2 of 2 lots sold, for $180 · $45 still to pay" in she.reads()
    return 2000 + 3000 + 3350, 13500 + 4500


def test_an_event_with_every_kind_of_record_adds_up(she, club):
    she.start(club).click("New night")
    she.click("This is a fundraiser")
    she.fill("Cause", "The library\t1000\t24\n")
    sold, given = sell_the_tickets(she), find_the_supporters(she)
    walk_ups = open_the_door(she)
    raffle, lots = take_the_evenings_money(she)
    she.press("Alt+4")
    she.click("Record")
    she.menu("Record spending")
    she.type("18.50\tDecorations")
    she.click("Someone else…")
    she.type("Zora Pell\n")
    she.click("Record it")
    raised = sold + walk_ups + given + raffle + lots - 1850 - 2400
    money = she.window.shell.desk.money

    she.click("Play")
    she.click("From paper")
    she.menu("Enter totals")
    she.type("12\n3\n4\n")
    she.click("Prizes")
    assert she.reads().count(money(raised)) >= 2
    she.click("Finish the night")
    she.click("See what was raised")
    assert f"{money(raised)} of $1,000 raised for The library" in she.reads()
    assert dict(she.rows("By category")) == {
        label: money(amount, always_cents=True)
        for label, amount in {
            "Tickets": sold + walk_ups,
            "Sponsors": 25000,
            "Donations": 4000,
            "Auction": lots,
            "Raffle": raffle,
            "Prizes": -2400,
            "Supplies": -1850,
            "Raised": raised,
            "Of it, not yet paid": 4500,
            "Pledged, and not in it": 6000,
            "Given in kind, and not in it": 7500 + 20000,
        }.items()
    }
    assert [cells[0].removesuffix(" ›") for cells in she.rows("Left to do")] == [
        "Collect $45 for 1 lot",
        "Collect $60 that was pledged",
        "Repay $18.50 to volunteers",
        "Count the cash",
        "Send 3 thank-you letters",
        "Deposit $135 in checks",
        f"Hand {money(raised)} to The library",
    ]
    assert books.club_books(she.club).held == raised - 4500 + 1850

    she.open_row("Left to do", 0)
    pick(she, "Lots", "Hamper", "Mark as paid")
    she.click("Record it")
    she.click("Supporters")
    she.click("Letters")
    she.menu("Mark 3 letters as sent")
    assert all(cells[-1].startswith("Thanked") for cells in she.rows(SUPPORTERS))
    assert reports.figures_of_night(she.club, she.night).raised == raised
    assert books.club_books(she.club).held == raised + 1850
    assert she.window.shell.desk.active() == []

    she.press("Alt+4")
    she.click("Same again next year…")
    she.click("Start it")
    assert [cells[-1] for cells in she.rows(SUPPORTERS)][:2] == [
        "To ask. Last time: $40",
        "To ask. Last time: $250",
    ]
    assert [kind.price for kind in she.night.event.types] == [2000, 9000, 0]
    assert (she.night.ledger, she.night.event.tickets) == ((), ())


def test_a_club_night_shows_none_of_it(she, club):
    night = start_night(club)
    she.start(club).window.shell.desk.go(NIGHT, NightPlace(night.id, "Door"))
    she.press("Alt+5")
    shown = [name for name, button in she.page._tabs.buttons.items() if button.isVisible()]
    assert shown == ["Door", "Play", "Prizes"]
    assert "Who's here?" in she.reads()


def test_two_women_of_one_name_can_both_come(she, club):
    with_tickets(she, club, ["Mary Smith"], "Door")
    at_the_door(she, "mary smith\nmary smith\n")
    assert "Mary Smith is already checked in." in she.reads()
    she.click("This is another Mary Smith")
    assert len(she.night.here) == len(members.everyone(she.club)) == 2


def test_a_refunded_holder_who_comes_anyway_pays_the_nights_pay_in(she, club):
    with_tickets(she, club, NAMES[:2], "Ticket list")
    pick(she, TICKETS, "Ana Reyes", "Refund")
    she.click("Refund")
    she.click("Door")
    assert "0 here · 1 to come" in she.reads()
    at_the_door(she, "ana\n")
    assert books.balance_of(she.club, 1) == she.night.pot.pay_in > 0


def test_no_shows_are_closed_up_and_everyone_else_keeps_her_table(she, club):
    night = with_tickets(she, club, NAMES, "Ticket list")
    she.click("Tables")
    she.menu("Give out")
    given = {player.person: player.table for player in she.night.players}
    missing = [*[who for who in given if given[who] == 2][:3], min(given, key=given.get)]
    she.click("Door")
    at_the_door(she, "".join(f"{NAMES[who - 1]}\n" for who in given if who not in missing))
    she.click("Seat them")
    she.click("Seat them at their tables")
    assert [cells[1:] for cells in she.rows("Who moves")] == [["Table 3", "Head table"]]
    she.click("Start round 1")
    first = nights.night_of(she.club, night).rounds[0]
    assert sum(given[who] != n for n, table in enumerate(first) for who in table.seats) == 1


def test_a_handover_from_several_accounts_leaves_each_empty(she, club):
    night = start_fundraiser(club, NAMES[:1])
    for name, method in (("Ben Okafor", "check"), ("Cleo Marsh", "venmo")):
        tickets.sell(club, night, tickets.Order(name, 1, 3000, 3000, method=method))
    she.start(club).window.shell.desk.go(NIGHT, NightPlace(night, "Money"))
    she.click("Hand money to the cause")
    she.click("Record it")
    assert she.find("Where did it come from?").currentText() == "Leave Bank below zero"
    she.choose("Where did it come from?", "$30 from Checks")
    she.click("Record it")
    assert set(held(she.club).values()) == {0}


def test_a_double_click_rings_up_one_sale(she, club):
    with_tickets(she, club, [], "Sales")
    she.click("Add something to sell")
    she.type("Tokens\t2\n")
    she.click("Tokens: 1 for $2")
    QTest.mouseDClick(she.find("Tokens: 1 for $2"), LEFT)
    she.settle()
    assert "1 sold for $2" in she.reads()
    she.click("Ring it up again")
    assert "2 sold for $4" in she.reads()


def test_the_room_comes_to_someone_who_cannot_move(she, club):
    night = start_fundraiser(club, NAMES)
    tickets.give_out_tables(club, night)
    tickets.move_to_table(club, night, 1, 2, pinned=True)
    she.start(club).window.shell.desk.go(NIGHT, NightPlace(night, "Door"))
    at_the_door(she, "".join(f"{name}\n" for name in NAMES[:8]))
    she.click("Seat them")
    she.click("Seat them at their tables")
    assert "Ana Reyes cannot move" in she.reads()


def test_a_slip_in_a_members_name_is_asked_about_and_sells_her_the_ticket(she, club):
    members.add_people(club, ["Carol Nakamura"])
    with_tickets(she, club, [], "Ticket list")
    she.click("Sell tickets")
    she.type("Carol Nakamrua\n")
    assert "Is it Carol Nakamura?" in she.reads()
    she.press("Down", "Return")
    assert list(she.night.event.held) == list(members.everyone(she.club)) == [1]
