"""What a fundraiser prints and exports."""

import pytest
from openpyxl import load_workbook

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.model.event import Gift, Letter, Lot, Supporter, Ware
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.pot import Pot
from bunco_desk.services.bookkeeping import books, money, payments
from bunco_desk.services.club import clubs, members
from bunco_desk.services.fundraiser import auction, supporters, ticket_money, tickets
from bunco_desk.services.night import door, nights
from bunco_desk.services.reporting import reports
from tests.printing.test_sheets import sheet_pdf, text_of
from tests.support import DAY, NAMES, start_fundraiser

pytestmark = pytest.mark.usefixtures("qapp")


def pages(club, night, sheet, **choices):
    return text_of(sheet_pdf(club, nights.night_of(club, night), sheet, **choices))


def with_a_sponsor(club, **details):
    night = start_fundraiser(club)
    supporters.keep_supporter(club, night, Supporter("Maple Hardware", True, **details))
    supporters.record_gift(club, night, Entry("income", DAY, 25000, party="Maple Hardware"))
    supporters.keep_gift(club, night, Gift(0, "Maple Hardware", DAY, False, 7700, "a ladder"))
    supporters.keep_gift(club, night, Gift(0, "Only Pledged", DAY, True, 9900))
    return night


def test_the_door_list_is_by_surname_in_lanes_and_leaves_out_a_refund(club):
    night = start_fundraiser(club, NAMES)
    tickets.sell(club, night, tickets.Order("Zoe Abbott", 1, 2500, 1000))
    ticket_money.refund_ticket(club, night, 0)
    tickets.give_out_tables(club, night)
    first, second = pages(club, night, "door-list", lanes=2)
    assert "Door list: A to " in first
    assert first.index("Zoe Abbott") < first.index("Ivy Brandt") < first.index("Gwen Dubois")
    assert "$15" in first
    assert [name for name in NAMES if (first + second).count(name) != 1] == ["Ana Reyes"]


def test_a_letter_names_a_thing_without_its_value_and_says_nothing_of_tax(club):
    (letter,) = pages(club, with_a_sponsor(club), "thank-yous")
    for words in ("$250 on", "a ladder", "no goods or services"):
        assert words in letter
    assert "$77" not in letter
    assert "tax" not in letter


def test_a_charitys_letter_says_what_she_got_in_return(club):
    night = with_a_sponsor(club, in_return="two tickets", return_value=5000)
    with pytest.raises(Refusal, match="both its legal name and its number"):
        supporters.set_letter(club, night, Letter(charity="Friends of Books"))
    with pytest.raises(Refusal, match=r"Nothing fills in \[amount\]"):
        supporters.set_letter(club, night, Letter("Thanks for [amount]"))
    supporters.set_letter(club, night, Letter("Hi [name]!", "", "Friends of Books", "00-1234567"))
    (letter,) = pages(club, night, "thank-yous")
    for words in ("Hi Maple Hardware!", "$250", "two tickets", "good faith at $50", "00-1234567"):
        assert words in letter


def test_what_she_types_stays_text_on_paper_and_in_the_workbook(cli):
    marked, formula = "<b>Bold</b> &amp; {0} %s", "=SUM(A1:A9)"
    with clubs.open_club(cli.path) as club:
        night = start_fundraiser(club, [marked, formula])
        for name in (marked, formula):
            supporters.keep_supporter(club, night, Supporter(name, address=name, in_return=name))
            auction.keep_lot(club, night, Lot(0, 0, name, name, name))
        supporters.set_letter(club, night, Letter(f"{marked} [name]", marked))
        for sheet in ("door-list", "bid-sheets", "thank-yous", "receipts"):
            text = " ".join(pages(club, night, sheet))
            assert marked in text, sheet
            assert formula in text, sheet
    cli.ok("export", cli.folder / "out.xlsx", "--night", DAY)
    book = load_workbook(cli.folder / "out.xlsx")
    for sheet in ("Supporters", "Auction", "Tickets"):
        cells = [cell for row in book[sheet].iter_rows() for cell in row]
        assert {cell.data_type for cell in cells} <= {"s", "n", "d"}
        assert {marked, formula} <= {cell.value for cell in cells}
    assert book.sheetnames[0] == "Treasurer"


def test_a_night_file_carries_tickets_tables_and_what_was_raised(cli):
    with clubs.open_club(cli.path) as club:
        night = start_fundraiser(club, NAMES[:6])
        tickets.sell(club, night, tickets.Order("Zoe Abbott", 2, 5000, 2500, "Pair"))
        tickets.pass_ticket(club, night, 1, "Zora Pell")
        ticket_money.refund_ticket(club, night, 0)
        tickets.give_out_tables(club, night)
        (lot,) = auction.keep_lot(club, night, Lot(0, 0, "Quilt")).event.lots
        auction.sell_lot(club, night, lot.key, "Zora Pell", 4000, "cash")
        (ware,) = auction.keep_ware(club, night, Ware(0, "Raffle tickets", 500)).event.wares
        auction.ring_up(club, night, ware.key, 3)
    cli.ok("export", cli.folder / "gala.json", "--night", DAY)
    other = cli.other_club()
    other.ok("import", cli.folder / "gala.json")
    assert other.show("tickets", DAY) == cli.show("tickets", DAY)
    with clubs.open_club(other.path) as club:
        figures = reports.figures_of_night(club, nights.night_of(club, 1))
    assert (figures.raised, figures.unpaid) == (5 * 2000 + 5000 + 4000 + 1500, 2500)


def test_the_sheets_at_the_door_ask_nothing_of_someone_whom_the_door_shows_as_prepaid(club):
    members.add_people(club, NAMES[:3])
    for person, amount in ((1, 1000), (2, 400)):
        money.record(club, Entry("on_account", DAY, amount, person))
    night = nights.create_night(club, DAY, pot=Pot(pay_in=1000))

    def lines(sheet):
        (page,) = pages(club, night.id, sheet)
        return " ".join(page.split())

    assert "Ana Reyes Prepaid ✓ Ben Okafor $10 $6 to pay Cleo Marsh $10" in lines("sign-in")
    assert "Cleo Marsh $10 Ben Okafor $6 Ana Reyes Paid" in lines("door-list")
    door.check_in(club, night.id, 1)
    assert "Ana Reyes $10 ✓" in lines("sign-in")
    assert "Ana Reyes Paid" in lines("door-list")


def bounce_the_check(club):
    line = next(entry for entry in books.all_entries(club) if entry.method == "check")
    payments.bounce_payment(club, line.payment_id, DAY)


def test_the_sheets_at_the_door_call_nothing_paid_that_was_let_off_or_bounced(club):
    night = start_fundraiser(club)
    tickets.sell(club, night, tickets.Order("Ana Reyes", 1, 2000, 0))
    money.clear_debt(club, 1, forgive=True)
    tickets.sell(club, night, tickets.Order("Ben Okafor", 2, 5000, 5000, "", "check", "7"))
    tickets.pass_ticket(club, night, 2, "Cleo Marsh")
    bounce_the_check(club)

    def lines(sheet):
        return " ".join(" ".join(pages(club, night, sheet)).split())

    assert "Okafor Covered Ben Okafor Ticket $50 Ana Reyes Ticket Let off" in lines("door-list")
    signed = "Ana Reyes $20 ✓ Let off Ben Okafor $25 $50 to pay Cleo Marsh $25 ✓ Covered"
    assert signed in lines("sign-in")
    assert signed in lines("kit")
    money.clear_debt(club, 2, forgive=True)
    assert lines("door-list").count("Let off") == 3


def test_the_workbook_has_a_lot_to_pay_whose_payers_check_bounced(cli):
    with clubs.open_club(cli.path) as club:
        night = start_fundraiser(club, NAMES[:2])
        auction.keep_lot(club, night, Lot(0, 0, "Quilt"))
        auction.sell_lot(club, night, 1, 1, 5200)
        money.record(club, Entry("on_account", DAY, 5200, 1, "", "check", night, item=1, payer=2))
        bounce_the_check(club)
    cli.ok("export", cli.folder / "out.xlsx", "--night", DAY)
    rows = list(load_workbook(cli.folder / "out.xlsx")["Auction"].values)
    assert (1, "Quilt", "Ana Reyes", 52, 52) in rows
