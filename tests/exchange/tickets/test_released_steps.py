"""The released parts of the ticket reader still work, and still change their arguments in place."""

from importlib import import_module

import pytest

from bunco_desk.exchange.imports import load_files
from bunco_desk.exchange.sheets.findings import Reading
from bunco_desk.exchange.sheets.row import SheetRow
from bunco_desk.exchange.tickets import doubts, refunds
from bunco_desk.exchange.tickets.reader import TicketsReader
from bunco_desk.exchange.tickets.sources import Source
from bunco_desk.services.imports.contents import Listed, ListedSale, RowOutcome

figures, sense, sums = (
    import_module(f"bunco_desk.exchange.tickets.{name}") for name in ("figures", "sense", "sums")
)


@pytest.fixture
def read(tmp_path):
    def run(content):
        (tmp_path / "list.csv").write_text(content, encoding="utf-8")
        (plan,) = load_files([tmp_path / "list.csv"], "tickets").plans
        return plan, [
            figures.read_figures(plan, SheetRow(plan, cells), RowOutcome("list.csv", number))
            for number, cells in enumerate(plan.sheet.rows[1:], 2)
        ]

    return run


def sale(row, name, seats, price, **more):
    return ListedSale(RowOutcome("", row), Listed(name), ["Seat"] * seats, price, price, **more)


def test_figures_lose_a_shared_number_and_share_their_orders_total(read):
    plan, rows = read("Order ID,Ticket #,Name,Amount\n1,7,Ana,50\n1,7,Bea,50\n2,8,Cy,25")
    assert [(row.order, row.number, row.count) for row in rows[1:]] == [
        ("1", "7", 1),
        ("2", "8", 1),
    ]
    figures.tell_apart(rows)
    assert figures.share_orders(plan, rows) == ["1"]
    assert [(row.number, row.written_total) for row in rows] == [("", 2500)] * 3


def test_sums_follow_a_change_to_the_figures_and_count_tax_in_the_goods(read):
    plan, rows = read("Name,Gross,Tax,Donation,Fee,Net\nAna,25,1,,1.05,24.95\nBea,35,,10,,")
    assert sums.sums_of(plan, rows[0], True) == sums.Sums(2600, fee=105)
    assert sums.is_gift_inside(plan, rows) is True
    rows[1].money["amount"] = 6000
    assert sums.sums_of(plan, rows[1], True) == sums.Sums(5000, gift=1000)


def test_doubts_and_remarks(read):
    plan, rows = read("Name,Betrag,Notes\nAna,$20.00,by the door")
    assert [question.column for question in doubts.column_doubts(plan, Source(), rows)] == [1]
    assert doubts.remarks(plan, rows[0].row) == ["by the door"]


def test_a_sense_reads_a_row_or_asks(read):
    plan, rows = read("Name,Item,Status,Total\nAna,2x Seat,Paid,50\nBea,Raffle,On hold,-5")
    asked = []
    meanings = sense.Sense(plan, Source(), rows, asked.append)
    assert meanings.status(rows[0]) == ("paid", "Its Status is “Paid”.")
    assert [meanings.goods(row, row.items[0], True) for row in rows] == ["ticket", "raffle"]
    assert (meanings.is_refund_row(rows[1]), meanings.is_no_sale(rows[1])) == (True, False)
    reader = TicketsReader(plan, None, Reading())
    sold = reader.sale_of(rows[0], meanings)
    assert (sold.holder.name, sold.seats, sold.paid) == ("Ana", ["Seat", "Seat"], 5000)
    with pytest.raises(sense.Unanswered, match="On hold"):
        reader.sale_of(rows[1], meanings)
    assert [question.value for question in asked] == ["On hold"]


def test_refunds_change_the_sales_that_they_are_given():
    ana = sale(2, "Ana", 3, 7500)
    refunds.take_off(ana, 2500)
    assert (len(ana.seats), ana.paid, ana.line.outcome) == (2, 5000, "taken")
    of_ana, of_bea = sale(3, "Ana", 1, 2500, refunded=2500), sale(4, "Bea", 1, 2500, refunded=2500)
    (unmatched,) = refunds.without_a_sale([ana], [of_ana, of_bea])
    assert unmatched is of_bea
    assert (len(ana.seats), of_ana.line.outcome, of_bea.only_refund) == (1, "left out", True)
    refunds.withdraw(ana, "It bounced.")
    assert (ana.seats, ana.gone, ana.line.reason) == ([], 3, "It bounced.")
