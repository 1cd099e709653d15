"""A fundraiser's evening goes through the window, and the board's summary agrees with it."""

from tests.printing.test_sheets import text_of
from tests.services.bookkeeping.support import held
from tests.ui.night.test_fundraiser import at_the_door, pick, sell

EARLY, AT_THE_DOOR, QUILT, HAMPER = 2500, 3500, 13000, 12000
FIVE_CHANCES, MULLIGAN, FIFTY_FIFTY, WINNERS_HALF, WRAPPING = 2000, 300, 12001, 6000, 1850
RITAS_BILL = EARLY + QUILT + HAMPER + FIVE_CHANCES
RITA = "Rita Holloway"


def exact(cents):
    return f"${cents // 100:,}.{cents % 100:02}"


def get_ready(she):
    she.click("New night")
    she.click("This is a fundraiser")
    she.fill("Cause", "The library\t1000\t0")
    she.fill("Walk-ups pay", "35\n")
    she.click("Ticket list")
    she.click("Add a ticket type")
    she.type("Early bird\t25\n")
    for name, method in (("Ana Reyes", "Cash"), ("Ben Okafor", "Venmo"), (RITA, "Not paid")):
        sell(she, name, "Early", method)
    she.click("Auction")
    for what, title in (("lot", "Quilt"), ("lot", "Hamper"), ("basket", "Spa"), ("basket", "Tea")):
        she.click(f"Add a {what}")
        she.type(f"{title}\n")
    she.click("Sales")
    for typed in ("Raffle tickets\t5\t5\t20", "Mulligans\t3"):
        she.click("Add something to sell")
        she.type(f"{typed}\n")


def let_them_in(she):
    she.click("Door")
    at_the_door(she, "ana\nrita\n")
    for walk_up in ("Wren Upton", "Vi Kowal"):
        at_the_door(she, walk_up)
        she.press("Shift+Return")
    assert "4 here · 1 to come" in she.reads()


def sell_things(she):
    she.click("Sales")
    she.click("Raffle tickets: 5 for $20")
    she.click("Mulligans: 1 for $3")
    she.click("Record a 50/50")
    she.type("120.01\tVi\n")
    she.click("Auction")
    for lot, bid in (("Quilt", "130"), ("Hamper", "120")):
        pick(she, "Lots", lot, "Enter the winner")
        she.type(f"rita\t{bid}\n")


def draw_the_baskets(she):
    she.click("Draw")
    she.type("0412\n")
    she.click("Draw again")
    she.type("0377\nwren\n")
    she.click("Draw among those here")
    she.click("Draw again")
    she.click("Draw among those here")
    she.click("Claimed")
    assert "2 of 2 baskets drawn" in she.reads()
    assert [draw.claim for draw in she.night.event.draws] == ["passed", "claimed"] * 2


def check_rita_out(she):
    she.click("Checkout")
    assert she.rows("Guests") == [[RITA, "$275"]]
    she.type("rita")
    she.click("Add to the bill")
    she.menu("Raffle tickets: 5 for $20")
    she.click("Take $295…")
    she.type("c\t1042\n")
    assert "Nobody owes anything." in she.reads()


def finish_the_night(she):
    she.press("Alt+4")
    she.click("Record")
    she.menu("Record spending")
    she.type("18.50\tDecorations\n")
    she.click("Play")
    she.click("From paper")
    she.menu("Enter totals")
    she.type("12\n3\n4\n")
    she.click("Prizes")
    she.click("Finish the night")
    she.click("See what was raised")


def bounce_the_check(she):
    she.window.shell.desk.go("Money")
    she.settle()
    she.click("Ledger")
    she.fill("Find a name or a purpose", "1042")
    (check,) = she.rows("Ledger")
    assert exact(RITAS_BILL) in check
    she.open_row("Ledger", 0)
    she.click("It bounced…")
    she.click("Record it")


def board_summary(she, place):
    she.window.shell.desk.go("Night", place)
    she.settle()
    she.click("Board's summary")
    she.click("Save as PDF")
    (saved,) = she.club.path.parent.rglob("*.pdf")
    (page,) = text_of(saved.read_bytes())
    saved.unlink()
    return page


def test_the_boards_summary_has_the_sums_of_an_evening_and_of_its_bounced_check(she, club):
    she.start(club)
    for part in (get_ready, let_them_in, sell_things, draw_the_baskets, check_rita_out):
        part(she)
    finish_the_night(she)
    money_step = she.page.place

    tickets, raffle = 3 * EARLY + 2 * AT_THE_DOOR, 2 * FIVE_CHANCES + FIFTY_FIFTY
    income, spending = tickets + QUILT + HAMPER + raffle + MULLIGAN, WINNERS_HALF + WRAPPING
    raised = income - spending
    cash = raised - EARLY - RITAS_BILL
    sums = [
        f"{exact(raised)} raised for The library",
        f"Tickets {exact(tickets)}",
        f"Auction {exact(QUILT + HAMPER)}",
        f"Raffle {exact(raffle)}",
        f"Sales {exact(MULLIGAN)}",
        f"Total income {exact(income)}",
        f"Total spending {exact(spending)}",
        f"Early bird 3 {exact(3 * EARLY)}",
        f"At the door 2 {exact(2 * AT_THE_DOOR)}",
        "Came 4 Did not come 1",
    ]
    page = board_summary(she, money_step)
    assert [words for words in (*sums, "Nobody owes") if words not in page] == []
    assert held(club) == {"Cash box": cash, "Venmo": EARLY, "Checks to deposit": RITAS_BILL}

    bounce_the_check(she)
    owing = f"{RITA} {exact(RITAS_BILL)} Total unpaid {exact(RITAS_BILL)}"
    page = board_summary(she, money_step)
    assert [words for words in (*sums, owing) if words not in page] == []
    assert held(club) == {"Cash box": cash, "Venmo": EARLY, "Checks to deposit": 0}
