"""After a fundraiser, the forms explain their amounts, and the links go to the right person."""

from dataclasses import replace

import pytest

from bunco_desk.domain.bookkeeping.movements import next_handover
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.seasons import ALL_TIME
from bunco_desk.services.bookkeeping import books, money, payments
from bunco_desk.services.club import members
from bunco_desk.services.night import nights
from bunco_desk.services.reporting import reports
from bunco_desk.ui.kit import rows
from bunco_desk.ui.places import OwingPlace
from tests.services.bookkeeping.support import ANA, BEN, held
from tests.support import DAY, NAMES, start_fundraiser
from tests.ui.money.test_books import open_night


@pytest.fixture
def gala(club):
    """Ana and Ben hold tickets. A third player owes dues, and so is first in Who owes."""
    night = start_fundraiser(club, NAMES[:2])
    money.record(club, Entry("dues", DAY, 9000, members.known_or_guest(club, NAMES[2])))
    return night


def overpay(club, night, person):
    ledger = nights.night_of(club, night).ledger
    paid = next(e for e in ledger if (e.kind, e.person) == ("payment", person))
    money.correct(club, replace(paid, amount=3500))


def open_chore(she, words):
    chores = [cells[0] for cells in she.rows("Left to do")]
    she.open_row("Left to do", next(n for n, one in enumerate(chores) if one.startswith(words)))


def open_money(she, club, place):
    she.start(club).page.desk.go("Money", place)
    she.settle()


@pytest.mark.parametrize("chore", ["Repay", "Pay back", "Give back"])
def test_a_chore_opens_who_owes_at_its_own_person(she, club, gala, chore):
    if chore == "Pay back":
        overpay(club, gala, BEN)
    else:
        kind = "bought" if chore == "Repay" else "lent"
        money.record(club, Entry(kind, DAY, 1500, BEN, night=gala))
    open_night(she, club, gala, "Money")
    open_chore(she, chore)
    assert f"{NAMES[1]}, line by line" in she.reads()


@pytest.mark.parametrize(
    ("dues", "button", "used"), [(500, "Pay back", "$5"), (5000, "Take a payment", "$37.42")]
)
def test_a_form_says_what_a_purchase_has_paid(she, club, gala, dues, button, used):
    money.record(club, Entry("dues", DAY, dues, ANA, "Spring dues"))
    money.record(club, Entry("bought", DAY, 3742, ANA, "Decorations", night=gala))
    open_money(she, club, OwingPlace((ANA,)))
    she.click(button)
    assert f"Of the $37.42 spent on Decorations, {used} went to Spring dues." in she.reads()


def test_credit_is_kept_as_a_donation_and_no_money_moves(she, club, gala):
    overpay(club, gala, BEN)
    before, kitty = held(club), books.club_books(club).kitty
    open_money(she, club, OwingPlace((BEN,)))
    she.click("Keep as a donation")
    she.click("Keep it")
    assert (held(club), books.balance_of(club, BEN)) == (before, 0)
    assert books.club_books(club).kitty == kitty + 1500
    income = reports.figures_of_period(club, ALL_TIME).income
    assert {share.category: share.amount for share in income}["Donations"] == 1500
    assert not reports.figures_of_night(club, nights.night_of(club, gala)).overpaid


def test_a_second_handover_follows_the_first_and_numbered_cash_is_questioned(she, club, gala):
    money.record(club, Entry("opening", DAY, 9000, account="bank", method="other"))
    money.record(club, Entry("to_cause", DAY, 1000, method="check", night=gala, reference="1043"))
    open_night(she, club, gala, "Money")
    she.click("Hand money to the cause")
    assert (she.find("How").currentText(), she.find("Account").currentText()) == ("Check", "Bank")
    she.choose("How", "Cash")
    she.fill("Reference", "1044")
    she.click("Record it")
    she.wait_to_read("1044 looks like a check's number")
    assert held(club)["Cash box"] == 4000


def test_a_handover_leaves_an_account_that_is_now_too_low():
    first = Entry("to_cause", DAY, 1000)
    assert next_handover(first, [first], {"cash": 999, "bank": 5000}).method == "check"


def test_the_ledger_never_cuts_the_mark_of_a_bounce(she, club, monkeypatch):
    members.add_people(club, NAMES[:1])
    check = money.record(club, Entry("on_account", DAY, 4000, ANA, "Seats " * 9, "check"))
    payments.bounce_payment(club, check.id, DAY, 1200)
    drawn = []
    monkeypatch.setattr(rows, "draw_text", lambda _, box, text, *style: drawn.append(text))
    open_money(she, club, "Ledger")
    she.front.grab()
    assert any("…" in text and text.endswith(" (bounced)") for text in drawn)
    assert she.rows("Ledger")[0][3] == "Deducted"
