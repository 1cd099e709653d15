"""A night is exported, one thing happens, and the file comes back as a correction."""

import shutil
from dataclasses import replace
from datetime import timedelta

import pytest

from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.pot import Pot, Prize
from bunco_desk.domain.reconciling.statements import Statement, StatementRow
from bunco_desk.services.bookkeeping import books, money, payments
from bunco_desk.services.club import clubs
from bunco_desk.services.editing import store_night
from bunco_desk.services.fundraiser import ticket_money, tickets
from bunco_desk.services.imports import statements
from bunco_desk.services.imports.night_import import AlreadyThere
from bunco_desk.services.night import cards, nights, prizes
from bunco_desk.storage import journal
from bunco_desk.storage.statement_store import ties_of
from tests.services.imports.support import bring_in, exported, who
from tests.support import DAY, NAMES, contents, night_file, start_fundraiser, start_night

ANA, BEN, CLEO, DEV, EDIE = NAMES[:5]


@pytest.fixture
def gala(club):
    """Ana and Ben have paid $20 in cash. Cleo's $40 check is for Cleo and Dev."""
    night = start_fundraiser(club, [ANA, BEN])
    tickets.sell(club, night, tickets.Order(CLEO, 2, 4000, 4000, "", "check", "1041", guests=[DEV]))
    return night


def paid_by_statement(club, name, amount):
    row = StatementRow(2, DAY, amount, who=name, method="venmo", id="V1")
    venmo = statements.account_named(club, "Venmo")
    statements.settle_statement(club, Statement("", "Venmo", (row,)), venmo)


def bounce_the_check(club, _night):
    line = next(entry for entry in books.all_entries(club) if entry.reference == "1041")
    payments.bounce_payment(club, line.payment_id, DAY, 0)


def refund_ana(club, night):
    ticket_money.refund_ticket(club, night, 0, "cash")


def pass_on_anas(club, night):
    tickets.pass_ticket(club, night, 0, EDIE)


def void_anas(club, night):
    tickets.void_ticket(club, night, 0)


def void_anas_as_never_paid(club, night):
    tickets.void_ticket(club, night, 0, never_paid=True)


EVENTS = {
    bounce_the_check: f"were not recorded again: {CLEO}'s 20.00 and {DEV}'s 20.00.",
    refund_ana: f"{ANA}'s ticket stays refunded.",
    pass_on_anas: f"{ANA}'s ticket is {EDIE}'s in the club, and that stands.",
    void_anas: f"{ANA}'s ticket stays void.",
    void_anas_as_never_paid: f"{ANA}'s ticket stays void.",
}


@pytest.mark.parametrize(("happen", "warning"), EVENTS.items())
def test_what_happened_since_stands_with_a_warning(club, gala, happen, warning):
    document = exported(club, gala)
    happen(club, gala)
    before = contents(club)
    with pytest.raises(AlreadyThere):
        bring_in(club, document, correct=False)

    report = bring_in(club, document)
    assert contents(club) == before
    assert report.lines[0].endswith("left as it is")
    assert warning in " ".join(report.warnings)


@pytest.mark.parametrize("happen", EVENTS)
def test_another_club_gets_the_same_night(club, gala, happen, empty_file, tmp_path):
    tickets.sell(club, gala, tickets.Order(NAMES[5], 1, 2000, 0))
    paid_by_statement(club, NAMES[5], 2000)
    happen(club, gala)
    document = exported(club, gala)
    assert "paid" not in next(p for p in document["players"] if p["name"] == NAMES[5])
    with clubs.open_club(shutil.copy(empty_file, tmp_path / "other.bunco")) as other:
        assert exported(other, bring_in(other, document).nights[0]) == document


@pytest.mark.parametrize(("method", "party"), [("venmo", "Acme"), ("venmo", ""), ("cash", "Acme")])
def test_a_gift_recorded_since_stands(club, gala, method, party):
    document = exported(club, gala)
    gift = Entry("income", DAY, 50000, None, "Sponsor", method, night=gala, party=party)
    money.record(club, gift)
    if method == "venmo":
        paid_by_statement(club, "Acme", 50000)
        assert ties_of(club, [nights.night_of(club, gala).ledger[-1].id])
    before = contents(club)

    report = bring_in(club, document)
    assert contents(club) == before
    assert "The file lacks these, and they stand: Sponsor (500.00 in" in report.warnings[0]


def test_plain_income_and_spending_are_voided_by_name(club, gala):
    document, held = exported(club, gala), books.club_books(club).held
    money.record(club, Entry("income", DAY, 3500, None, "Raffle", night=gala))
    money.record(club, Entry("expense", DAY, 1200, None, "Snacks", night=gala))

    assert (
        bring_in(club, document)
        .lines[0]
        .endswith(
            "corrected the income or expenses. Voided: Raffle (35.00 in) and Snacks (12.00 out)."
        )
    )
    assert books.club_books(club).held == held


def test_a_payment_that_the_club_never_had_is_recorded_once(club, gala):
    tickets.sell(club, gala, tickets.Order(EDIE, 1, 2000, 0))
    document, held = exported(club, gala), books.club_books(club).held
    del document["players"][-1]["paid"]

    assert bring_in(club, document).lines[0].endswith(f"Payments recorded: {EDIE}'s 20.00.")
    assert bring_in(club, document).lines[0].endswith("already in the club")
    assert books.club_books(club).held == held + 2000
    assert not books.club_books(club).owed.get(who(club, EDIE))


@pytest.fixture
def anas_night(club):
    """Ana has the most wins, which is the only prize."""
    night = start_night(club, 4, pot=Pot(prizes=(Prize("Wins", "wins", amount=600),))).id
    cards.set_totals(club, night, {(who(club, ANA), "wins"): 2})
    return night


def test_a_file_from_before_finish_hands_over_no_prize(club, anas_night):
    document = exported(club, anas_night)
    prizes.set_handed_over(club, anas_night, who(club, ANA), False)
    prizes.finish_night(club, anas_night)
    before = contents(club)

    assert "stays finished" in bring_in(club, document).warnings[0]
    assert contents(club) == before


def test_a_reopened_night_is_recognised_as_the_first_release_exported_it(club, anas_night):
    """That release kept and exported a new winner's envelope as ticked, though it was unpaid."""
    prizes.finish_night(club, anas_night)
    prizes.reopen_night(club, anas_night)
    night = cards.set_totals(club, anas_night, {(who(club, BEN), "wins"): 3})
    with club.change("As it was kept"):
        store_night(club, night.with_prizes(replace(p, held_for=()) for p in night.pot.prizes))
    document = exported(club, anas_night)
    assert document["pot"]["prizes"][0].pop("handed_over") is False

    assert bring_in(club, document, correct=False).lines[0].endswith("already in the club")


def test_a_guests_void_ticket_is_recognised_as_earlier_releases_exported_it(club, gala):
    """They had the buyer's credit as paid by the guest."""
    tickets.void_ticket(club, gala, 3)
    document = exported(club, gala)
    next(player for player in document["players"] if player["name"] == DEV)["paid"] = "20.00"

    assert bring_in(club, document, correct=False).lines[0].endswith("already in the club")


MOVES = {
    "postponed": (DAY + timedelta(7), None, "Gala", True),
    "mistyped": (DAY - timedelta(7), None, "Gala"),
    "renamed": (DAY, None, "Fall Gala"),
}


@pytest.mark.parametrize("move", MOVES.values(), ids=MOVES)
def test_a_file_from_before_a_night_was_moved_repeats_no_payment(club, gala, move):
    document = exported(club, gala)
    now = nights.describe_night(club, gala, *move)
    before = contents(club)
    report = bring_in(club, document, correct=False)
    assert report.lines == [f"{now.name}: already in the club"]
    assert report.warnings == [f"file: The night of 10 Sep 2026 (Gala) is now that of {now.name}."]
    assert contents(club) == before

    bounce_the_check(club, gala)
    before = contents(club)
    with pytest.raises(AlreadyThere, match="is now that of"):
        bring_in(club, document, correct=False)
    bring_in(club, document)
    assert contents(club) == before


def test_a_stand_ins_results_under_the_old_date_go_to_the_postponed_night(club):
    night = start_night(club, 4).id
    nights.describe_night(club, night, DAY + timedelta(7), None, "", postponed=True)
    bring_in(club, night_file(finished=False))
    (heading,) = nights.all_nights(club)
    assert (heading.date, books.club_books(club).held) == (DAY + timedelta(7), 2000)
    assert len(nights.night_of(club, night).rounds) == 1


def test_the_real_night_of_a_date_that_was_mistyped_is_another_night(club):
    (night,) = bring_in(club, night_file(finished=False)).nights
    nights.describe_night(club, night, DAY + timedelta(28), None, "")
    table = {"seats": NAMES[:4], "winners": [BEN, DEV], "buncos": [BEN]}
    (warning,) = bring_in(club, night_file(finished=False, rounds=[[table]])).warnings
    assert "The night of 8 Oct 2026 is much like it" in warning
    assert (len(nights.all_nights(club)), books.club_books(club).held) == (2, 4000)


@pytest.mark.parametrize("by_tables", [True, False])
def test_a_file_of_a_night_that_was_redated_and_corrected_repeats_no_payment(club, by_tables):
    def version(winners):
        if by_tables:
            return {"rounds": [[{"seats": NAMES[:4], "winners": winners}]]}
        players = [{"name": name, "wins": 9 if name in winners else 4} for name in NAMES[:4]]
        return {"rounds": [], "players": players}

    older = night_file(finished=False, **version(NAMES[0:4:2]))
    (night,) = bring_in(club, older).nights
    bring_in(club, night_file(finished=False, **version(NAMES[1:4:2])))
    nights.describe_night(club, night, DAY + timedelta(28), None, "")
    with pytest.raises(AlreadyThere, match=r"is now that of.*differs in the results"):
        bring_in(club, older, correct=False)
    bring_in(club, older)
    assert (len(nights.all_nights(club)), books.club_books(club).held) == (1, 2000)


def test_results_that_a_redated_night_has_had_only_in_part_are_of_another_night(club):
    def version(*wins):
        players = [{"name": name, "wins": n} for name, n in zip(NAMES, wins, strict=False)]
        return night_file(finished=False, rounds=[], players=players)

    (night,) = bring_in(club, version(9, 8, 7, 6)).nights
    bring_in(club, version(5, 4, 3, 2))
    nights.describe_night(club, night, DAY + timedelta(28), None, "")
    report = bring_in(club, version(9, 4, 7, 1))
    assert any("is much like it" in warning for warning in report.warnings)
    assert len(nights.all_nights(club)) == 2


def test_a_planned_night_that_was_moved_leaves_its_date_free(club):
    nights.describe_night(club, nights.create_night(club, DAY).id, DAY + timedelta(7), None, "")
    assert not bring_in(club, night_file(finished=False)).warnings
    assert len(nights.all_nights(club)) == 2


def test_a_file_with_a_coming_fundraisers_tickets_warns_that_its_money_may_be_there(club, gala):
    (warning,) = bring_in(club, exported(club, gala) | {"date": "2026-09-03"}).warnings
    assert "its money is in the books twice" in warning


def _evening(wins=(14, 12, 11, 11), **facts):
    players = [{"name": name, "wins": n} for name, n in zip(NAMES, wins, strict=False)]
    return night_file(finished=False, rounds=[], players=players, **facts)


def test_a_file_of_a_night_that_was_redated_beyond_undo_warns(club, monkeypatch):
    (night,) = bring_in(club, _evening()).nights
    nights.describe_night(club, night, DAY - timedelta(365), None, "")
    monkeypatch.setattr(journal, "UNDO_DEPTH", 1)
    nights.create_night(club, DAY + timedelta(28))
    assert "10 Sep 2025 is much like it" in bring_in(club, _evening()).warnings[-1]


def test_a_file_that_is_sent_again_with_another_date_warns(club):
    bring_in(club, _evening())
    assert not bring_in(club, _evening((12, 14, 11, 11), date="2026-10-08")).warnings
    (warning,) = bring_in(club, _evening(date="2026-09-17")).warnings
    assert "10 Sep 2026 is much like it" in warning
    assert not bring_in(club, _evening(date="2026-09-17")).warnings


def test_a_redated_nights_file_warns_when_it_fills_in_a_night_planned_for_its_old_date(club):
    (night,) = bring_in(club, night_file()).nights
    nights.describe_night(club, night, DAY - timedelta(28), None, "")
    nights.create_night(club, DAY)
    assert "13 Aug 2026 is much like it" in bring_in(club, night_file()).warnings[-1]
