"""Settling a statement in the window."""

from bunco_desk.domain.model.ledger import Entry
from bunco_desk.services.bookkeeping import books, money
from bunco_desk.services.club import members
from bunco_desk.services.night import door, nights
from tests.services.bookkeeping.support import held
from tests.support import CASES, DAY, NAMES, contents
from tests.ui.imports.test_importing import drop

HEADER = "ID,Datetime,Type,Status,Note,From,To,Amount (total)\n"


def all_owe(club, names=NAMES, day=DAY):
    night = nights.create_night(club, day).id
    for person in members.add_people(club, names):
        door.check_in(club, night, person.id)


def venmo(path, *rows):
    lines = (
        f"{n},{DAY},Payment,Complete,{note},{who},Mae,+ ${amount}\n"
        for n, (who, amount, note) in enumerate(rows, 1)
    )
    path.write_text(HEADER + "".join(lines), encoding="utf-8")
    return path


def test_twelve_payments_take_one_click_and_are_one_undo_step(she, club, tmp_path):
    all_owe(club)
    before = contents(club)
    drop(she.start(club), venmo(tmp_path / "v.csv", *((name, 5, "bunco") for name in NAMES)))
    assert "12 new payments, $60" in she.reads()
    she.click("Record it all")
    assert (she.front, held(she.club), books.club_books(she.club).owed) == (
        she.window,
        {"Venmo": 6000},
        {},
    )
    she.click("Money")
    she.click("Ledger")
    assert {cells[3] for cells in she.rows("Ledger")} == {"✓ Venmo"}
    she.press("Ctrl+Z")
    assert contents(she.club) == before


def test_each_unsure_row_is_one_key_and_a_slip_can_be_asked_again(she, club, tmp_path):
    all_owe(club, NAMES[:4])
    rows = (
        ("Ana Reyes", 10, "me and Ben"),
        ("Aunt Flo", 80, "rent"),
        ("Pat Hill", 5, ""),
        ("Dev Rao", 5, ""),
    )
    drop(she.start(club), venmo(tmp_path / "v.csv", *rows))
    likely = [cells[-1] for cells in she.rows("Needs you")]
    assert likely == ["For Ana Reyes $5 and Ben Okafor $5?", "Not the club's?", "Not the club's?"]
    she.press("Return", "N", "N", "Return")
    assert books.club_books(she.club).owed == {3: 500}
    drop(she, tmp_path / "v.csv")
    assert "4 settled before" in she.reads()
    she.click("Ask again about those that were not the club's")
    she.press("N", "Space")
    she.menu("A payment for someone")
    she.choose("For", "Cleo")
    she.click("Done")
    she.click("Record it all")
    assert (held(she.club), books.club_books(she.club).owed) == ({"Venmo": 2000}, {})


def test_a_banks_statement_ends_with_the_books_against_it(she, club):
    day = DAY.replace(month=3, day=5)
    all_owe(club, ["Noor Haddad", "Opal Finch", "Ines Duarte"], day)
    money.record(club, Entry("expense", day.replace(day=20), 1200, what="Dice", method="check"))
    drop(she.start(club), CASES / "statements" / "bank-of-america.csv")
    she.press("Return", "Return")
    assert "Bank does not yet agree" in she.reads()
    she.click("It is the opening balance")
    assert "Bank agrees with its statement" in she.reads()
    assert she.rows("Not yet on a statement")[0][1] == "Spent: Dice"


def test_a_foreign_statement_is_named_and_an_odd_bank_is_asked_about(she, club, tmp_path):
    all_owe(club, NAMES[:1])
    (tmp_path / "b.csv").write_text("Date,Description,Amount\n2026-09-10,Shop,-€5.00", "utf-8")
    drop(she.start(club), tmp_path / "b.csv")
    assert "EUR, a foreign currency" in she.reads()
    she.click("Close")
    (tmp_path / "b.csv").write_text("Date,Description,Amount\n10/09/2026,Shop,-5.00")
    drop(she, tmp_path / "b.csv")
    she.choose("Which comes first", "Day first")
    she.click("Go on")
    she.press("Return", "Return")
    assert [entry.date for entry in books.all_entries(she.club)][-1] == DAY


def bank(path, *rows):
    path.write_text("\n".join(("Date,Description,Amount,Balance", *rows)), encoding="utf-8")
    return path


def test_enter_takes_no_answer_where_there_is_no_good_one(she, club, tmp_path):
    all_owe(club, NAMES[:1])
    drop(she.start(club), bank(tmp_path / "b.csv", f"{DAY},Zelle from PAT HILL,5.00,5.00"))
    assert she.rows("Needs you")[0][1:] == ["PAT HILL", "$5.00", "Choose what it is…"]
    she.press("Return")
    she.menu("A payment for someone")
    she.choose("For", "Ana")
    she.click("Done")
    she.click("Record it all")
    assert "Bank agrees with its statement" in she.reads()
    assert books.club_books(she.club).owed == {}


def test_she_is_asked_when_an_outstanding_check_equals_a_new_row(she, club, tmp_path):
    money.record(club, Entry("opening", DAY, 10000, method="other", account="bank"))
    money.record(club, Entry("expense", DAY, 3000, method="check", party="Invented Bakery"))
    drop(she.start(club), bank(tmp_path / "b.csv", f"{DAY},ELM FUEL,-30.00,70.00"))
    she.press("Return", "Return")
    assert "the books may have it twice" in she.reads()
    she.click("They are different")
    she.click("Print the reconciliation")
    assert (she.front, she.window.shell.page_name) == (she.window, "Print")


def test_a_purchase_is_moved_to_the_bank_unasked_and_she_types_the_balance(she, club, tmp_path):
    money.record(club, Entry("opening", DAY, 10000, method="other", account="bank"))
    money.record(club, Entry("expense", DAY, 3000, method="card", what="Dice"))
    (tmp_path / "b.csv").write_text(f"Date,Description,Amount\n{DAY},ELM PARTY SHOP,-30.00")
    drop(she.start(club), tmp_path / "b.csv")
    assert "The books have something of this amount" in she.reads()
    she.press("Return")
    she.menu("The one entered under")
    she.press("Esc")
    she.click("Go back")
    she.click("Record it all")
    she.click("Check the balance…")
    she.type("70\n")
    assert "Bank agrees with its statement" in she.reads()
