from bunco_desk.domain.game.tally import Tally, tally
from bunco_desk.services.bookkeeping import books
from bunco_desk.services.club import members
from bunco_desk.services.night import nights
from tests.support import contents, start_fundraiser


def drop(she, path):
    she.drop(path)


def test_the_preview_asks_what_it_cannot_know_and_the_import_is_one_undo_step(she, club, tmp_path):
    members.add_people(club, ["Ana Reyes", "Cleo Marsh"])
    before, path = contents(club), tmp_path / "old.csv"
    path.write_text(
        "Date,Name,Wins,Biggies\n3/4/25,Anna Reyes,14,2\n3/4/25,Cleo Marsh,x3,1\n3/4/25,Dev Rao,9,0"
    )
    drop(she.start(club), path)
    she.click("Import the rest")
    assert "month or the day first" in she.reads()
    she.choose("Which comes first", "Day first")
    she.choose("Biggies is", "Buncos")
    assert "old.csv, row 3: wins: “x3”" in she.reads()
    assert "1 new person" in she.reads()
    she.click("Import the rest")
    assert "are one person" in she.reads()
    she.choose("Anna Reyes and Ana Reyes", "One person")
    she.click("Import the rest")
    she.click("Close")
    night = nights.night_of(she.club, nights.all_nights(she.club)[0].id)
    assert (str(night.date), tally(night)) == (
        "2025-04-03",
        {1: Tally(14, buncos=2), 3: Tally(9, buncos=0)},
    )
    assert members.recognise(she.club, "anna reyes") == 1
    she.press("Ctrl+Z")
    assert contents(she.club) == before


def test_two_records_are_merged_from_her_page(she, club):
    members.add_person(club, "Ana Reyes")
    members.add_person(club, "Anna Reyes", email="ana@example.org")
    she.start(club).click("Members")
    she.open_row("People", 1)
    she.click("More for this person")
    she.menu("Merge")
    she.click("Merge")
    assert she.rows("People") == [["Ana Reyes", "Member"]]
    assert "ana@example.org" in she.reads()


def test_a_ticket_list_leads_with_what_will_happen_and_is_answered_in_place(she, club, tmp_path):
    night, path = start_fundraiser(club), tmp_path / "orders.csv"
    rows = "Order ID,Name,Heads,Total,Status\n1,Ana,1,25,Paid\n2,Bea,4,100,{}\n3,Cy,1,2S,Paid\n"
    path.write_text(rows.format("On hold") + "4,Dee,1,25,Refunded")
    drop(she.start(club), path)
    she.click("Import the rest")
    assert "Say what “Heads” means" in she.reads()
    she.choose("What “Heads” means", "Number of tickets")
    assert "1 ticket, $25 paid; 1 refunded; 2 rows need you" in she.reads()
    she.choose("What “Status: On hold” means", "Coming, and has paid")
    she.fill("Row 4, Total", "25\n")
    assert "6 tickets, $150 paid; 1 refunded" in she.reads()
    assert "All the sales in the file\n$175.00" in she.reads()
    she.click("Every row")
    assert she.rows("The rows")[0] == ["5", "Dee", "Left out", "Its Status is “Refunded”."]
    she.click("Import")
    she.click("Close")

    path.write_text(rows.format("Refunded").replace("2S", "25"))
    drop(she, path)
    assert "2 rows already there" in she.reads()
    she.click("Record 1 refund, $100")
    she.click("Import")
    assert len(nights.night_of(she.club, night).event.held) == 2
    assert books.club_books(she.club).held == 5000


def test_the_window_asks_whether_a_list_with_no_money_is_paid(she, club, tmp_path):
    start_fundraiser(club)
    (tmp_path / "list.csv").write_text("Name,Tickets\nAna,2")
    drop(she.start(club), tmp_path / "list.csv")
    she.click("Import")
    assert "Say whether they have paid" in she.reads()
    she.choose("Have they paid?", "They have paid")
    she.click("Import")
    assert books.club_books(she.club).held == 5000
