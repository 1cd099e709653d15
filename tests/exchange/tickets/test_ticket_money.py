"""A row's money ends up in the right place: a ticket, a gift, a fee or a refund."""

import pytest

from bunco_desk.exchange.imports import import_files, load_files
from bunco_desk.exchange.sheets.reading import read_plans
from bunco_desk.services.bookkeeping import books
from bunco_desk.services.night import nights
from bunco_desk.services.reporting import reports
from tests.support import CASES, start_fundraiser


@pytest.fixture
def write(tmp_path):
    def run(content):
        (tmp_path / "list.csv").write_text(content, encoding="utf-8")
        return tmp_path / "list.csv"

    return run


@pytest.fixture
def read(write):
    def run(content):
        reading = read_plans(load_files([write(content)], "tickets").plans)
        assert (reading.problems, reading.questions) == ([], [])
        return reading

    return run


def prices_and_fees(club, night):
    tickets = nights.night_of(club, night).event.held.values()
    return [(ticket.price, ticket.fee) for ticket in tickets]


def test_squares_fees_are_booked_as_written_and_the_club_holds_its_net_total(club):
    night = start_fundraiser(club)
    for _ in range(2):
        import_files(club, [CASES / "imports" / "square-fee-less-tax.csv"], ticket_night=night)
        assert prices_and_fees(club, night) == [(2600, 105), (2600, 181), (2600, 0)]
        assert books.club_books(club).held == 2495 + 5019


# Each list has these for its first row: the price of its seats, the fee, and what was on top.
TAXED = {
    "added to the amount": ("Name,Gross,Tax,Fee,Net\nAna,25,1,1.05,24.95", 2600, 105, 0),
    "larger than the fee": ("Name,Gross,Tax,Fee,Net\nAna,50,2,1.81,50.19", 5200, 181, 0),
    "equal to the fee": ("Name,Gross,Tax,Fee,Net\nAna,25,1,1,25", 2600, 100, 0),
    "with no fee to pay": ("Name,Gross,Tax,Fee,Net\nAna,25,1,0,26", 2600, 0, 0),
    "shown by another row": ("Name,Gross,Tax,Net\nAna,25,1,24.95\nBea,50,2,50.19", 2600, 105, 0),
    "added to a price": ("Name,Qty,Price,Tax,Fee,Net\nAna,2,25,2,1.81,50.19", 5200, 181, 0),
    "in the amount": ("Name,Total,Tax,Fee,Net\nAna,26,1,1.05,24.95", 2600, 105, 0),
    "above a price": ("Name,Price,Tax,Total,Fee,Net\nAna,25,1,26,1.05,24.95", 2600, 105, 0),
    "above a price, with no net": ("Name,Price,Tax,Total,Fee\nAna,25,1,26,1.05", 2600, 105, 0),
    "kept by the seller": ("Name,Total,Tax,Fee,Net\nAna,26,1,1.05,23.95", 2500, 105, 100),
    "kept, above a price": ("Name,Price,Tax,Total,Fee,Net\nAna,25,1,26,1.05,23.95", 2500, 105, 100),
    "on top, with the fee": ("Name,Price,Tax,Fee,Total\nAna,25,1,2,28", 2500, 0, 300),
    "Square's service charge": (
        "Gross Sales,Service Charges,Tax,Total Collected,Fees,Net Total,Customer Name\n"
        "25,0.50,1,26.50,-1.05,25.45,Ana",
        2650,
        105,
        0,
    ),
    "beside net sales": ("Name,Gross,Tax,Fee,Net sales\nAna,25,1,1,25", 2500, 100, 0),
}


@pytest.mark.parametrize("case", TAXED)
def test_tax_is_never_mixed_with_a_fee(read, case):
    content, *expected = TAXED[case]
    sale = read(content).contents.sales[0]
    assert [sale.paid, sale.fee, sale.on_top] == expected
    assert sum(sale.parts().values()) == sale.line.amount


def test_the_tax_on_a_thing_that_is_no_seat_counts_with_its_sale(read):
    (sale,) = read("Name,Item,Gross,Tax,Fee,Net\nAna,T-shirt,10,0.80,0.40,10.40").contents.sales
    assert (sale.seats, sale.incomes, sale.fee) == ([], {"Sales": 1080}, 40)


def test_a_seat_refunded_with_its_tax_is_one_seat(read):
    content = "Name,Qty,Gross,Tax,Fee,Net\nAna,2,50,2,1.81,50.19\nAna,1,-25,-1,0,-26"
    (sale,) = read(content).contents.sales
    assert (len(sale.seats), sale.paid, sale.refunded) == (1, 2600, 2600)


@pytest.mark.parametrize(
    ("content", "seats"),
    [
        ("Name,Price,Total\nAna,25,75", 3),
        ("Name,Price,Total\nAna,25,50", 2),
        ("Name,Price,Total,Donation\nAna,25,60,10", 2),
        ("Name,Price,Gross,Tax,Fee,Net\nAna,25,50,2,1.81,50.19", 2),
        ("Name,Price,Total\nAna,25,25", 1),
        ("Name,Price,Total\nAna,25,60", 1),
        ("Name,Qty,Price,Total\nAna,1,25,75", 1),
    ],
)
def test_a_total_of_several_prices_is_that_many_seats_unless_they_are_counted(read, content, seats):
    reading = read(content)
    assert len(reading.contents.tickets) == seats
    notes = [note.partition(": ")[2] for note in reading.notes]
    assert notes == ([f"Row 2 paid for {seats} tickets at its price."] if seats > 1 else [])


GIFTS = "Order ID,Name,Qty,Total,Donation,Refund amount\n70001,Bea,1,25,,\n70002,Ana,"
# Each has Ana's count, total and gift; her refund; and what then stands of her price and her gift.
PART_REFUNDS = {
    "part of a gift alone": ("0,40,40", "15", 0, 2500),
    "the gift and not the seat": ("1,65,40", "40", 2500, 0),
    "the seat and not the gift": ("1,65,40", "25", 0, 4000),
}


@pytest.mark.parametrize("was_imported_before", [False, True])
@pytest.mark.parametrize("case", PART_REFUNDS)
def test_what_is_refunded_of_a_gift_is_not_income(club, write, case, was_imported_before):
    order, refund, price, gift = PART_REFUNDS[case]
    night = start_fundraiser(club)
    if was_imported_before:
        import_files(club, [write(f"{GIFTS}{order},")], ticket_night=night)
    for _ in range(2):
        import_files(club, [write(f"{GIFTS}{order},{refund}")], ticket_night=night, refunds=True)
        stored = nights.night_of(club, night)
        assert sum(stored.pay_ins.values()) == 2500 + price
        raised = reports.figures_of_night(club, stored).raised
        assert raised == books.club_books(club).held == 2500 + price + gift


def test_what_the_price_cannot_cover_of_a_refund_comes_off_the_gift(read):
    sale = read(f"{GIFTS}1,65,40,55").contents.sales[1]
    assert (sale.paid, sale.incomes, sale.refunded) == (0, {"Donations": 1000}, 5500)


def test_the_example_in_the_packages_docstring(read):
    content = 'Name,Details,Total,Donation,Fee\nAna,"2x Seat, 1x Raffle",60,5,2\nBea,1x Raffle,5,,'
    sale = read(content).contents.sales[0]
    assert (sale.seats, sale.price, sale.paid, sale.fee) == (["Seat", "Seat"], 5000, 5000, 200)
    assert sale.incomes == {"Donations": 500, "Raffle": 500}


def test_of_two_equally_common_currencies_the_first_is_the_lists(write):
    path = write("Name,Total,Currency\nAna,25,USD\nBea,25,CAD")
    (problem,) = read_plans(load_files([path], "tickets").plans).problems
    assert problem.endswith("row 3: It is in CAD, and the others in USD.")


def test_an_order_whose_buyer_paid_the_fee_was_paid_online_too(read):
    reading = read("Name,Quantity,Price,Total,Fee\nAna Ames,2,25,52,2\nBea Bell,1,25,25,1.50\n")
    assert [sale.method for sale in reading.contents.sales] == ["card", "card"]
