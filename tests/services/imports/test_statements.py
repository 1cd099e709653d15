"""A statement against the books, and a year of a club whose Venmo also carries her own life."""

import random
import shutil
from collections import Counter
from dataclasses import replace
from datetime import date, timedelta

import pytest

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import plain_amount
from bunco_desk.domain.bookkeeping.accounts import MoneyAccount
from bunco_desk.domain.bookkeeping.payments import as_payments
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.seasons import ALL_TIME
from bunco_desk.domain.reconciling.matching import Review
from bunco_desk.domain.reconciling.statements import Statement, StatementRow
from bunco_desk.domain.reconciling.suggestions import Guesses
from bunco_desk.domain.reconciling.verdicts import NOT_THE_CLUBS, Answer
from bunco_desk.exchange.imports import load_files
from bunco_desk.exchange.sheets.reading import read_plans
from bunco_desk.services.bookkeeping import books, money, payments
from bunco_desk.services.club import clubs, members
from bunco_desk.services.fundraiser import tickets
from bunco_desk.services.imports import statements
from bunco_desk.services.night import door, nights, prizes
from bunco_desk.services.reporting import reports
from tests.services.bookkeeping.support import ANA, BEN, CLEO, held, won_by
from tests.support import DAY, NAMES, start_fundraiser

BANK, VENMO = MoneyAccount("bank", "Bank"), MoneyAccount("venmo", "Venmo")


def of(*rows, **facts):
    return Statement("", "Bank", tuple(rows), **facts)


def row(amount, who="", days=1, **facts):
    return StatementRow(2, DAY + timedelta(days), amount, who=who, **{"method": "venmo"} | facts)


def outcomes(club, account, *rows):
    return [v.outcome for v in statements.settle_statement(club, of(*rows), account).verdicts]


def take_the_likely(club, account, line):
    answer = Guesses(Review([line], statements.state_for(club, account), {})).of(line)[0]
    statements.settle_statement(club, of(line), account, {0: answer})
    return answer.words


@pytest.fixture
def night(club):
    """Ana, Ben and Cleo each owe $5."""
    members.add_people(club, NAMES[:3])
    night = nights.create_night(club, DAY).id
    for person in (ANA, BEN, CLEO):
        door.check_in(club, night, person)
    return night


def test_a_row_matches_one_persons_day_and_never_anothers(club, night):
    money.record(club, Entry("dues", DAY - timedelta(30), 2000, ANA))
    door.mark_paid(club, night, ANA, method="venmo")
    rows = row(2500, "Ben Okafor"), row(2500, "REYES ANA M"), row(2500, "Ana Reyes", days=2)
    assert outcomes(club, VENMO, *rows) == ["unsure", "matched", "unsure"]
    assert outcomes(club, VENMO, *rows) == ["unsure", "already", "unsure"]


def test_a_row_never_matches_one_line_of_a_payment(club):
    night = start_fundraiser(club)
    order = tickets.Order(
        "Ana Reyes", 2, 4000, 4000, method="venmo", day=DAY, guests=["Ben Okafor"]
    )
    tickets.sell(club, night, order)
    rows = row(2000, "Ana Reyes"), row(2000, "Ben Okafor"), row(2000), row(4000, "Ana Reyes")
    assert outcomes(club, VENMO, *rows) == ["unsure", "unsure", "unsure", "matched"]


def test_a_suggested_deposit_takes_checks_whole(club):
    night = start_fundraiser(club)
    tickets.sell(club, night, tickets.Order("Ana Reyes", 2, 4000, 4000, method="check", day=DAY))
    assert take_the_likely(club, BANK, row(2000, sort="deposit")) == "A deposit of $20 in cash"
    assert take_the_likely(club, BANK, row(4000, sort="deposit")) == "A deposit of $40 in checks"


def test_a_booked_row_is_one_payment_whose_lines_name_their_charges(club, night):
    dues = money.record(club, Entry("dues", DAY - timedelta(30), 2000, ANA))
    pay_ins = {e.person: e.id for e in nights.night_of(club, night).ledger}
    answer = Answer("payment", shares=((ANA, 2700), (BEN, 500)))
    statements.settle_statement(club, of(row(3200, "Ana Reyes")), VENMO, {0: answer})
    (payment,) = as_payments(books.all_entries(club))
    assert [(line.person, line.charge, line.amount) for line in payment.lines] == [
        *((ANA, dues.id, 2000), (ANA, pay_ins[ANA], 500), (ANA, None, 200)),
        (BEN, pay_ins[BEN], 500),
    ]
    payments.bounce_payment(club, payment.id, DAY)
    assert books.club_books(club).owed == {ANA: 3000, CLEO: 500}


def test_a_strangers_row_for_two_people_is_one_payment_too(club, night):
    answer = Answer("payment", shares=((BEN, 500), (CLEO, 500)))
    statements.settle_statement(club, of(row(1000, "Zed Stranger")), VENMO, {0: answer})
    assert [(p.payer, p.total) for p in as_payments(books.all_entries(club))] == [(BEN, 1000)]


def test_a_payment_that_was_entered_another_way_moves_whole(club):
    night = start_fundraiser(club)
    tickets.sell(club, night, tickets.Order("Ana Reyes", 2, 4000, 4000, day=DAY))
    assert take_the_likely(club, VENMO, row(4000, "Ana Reyes")).startswith("The one entered as")
    paid = as_payments(books.all_entries(club))
    assert [(payment.account, payment.total) for payment in paid] == [("venmo", 4000)]


def test_one_row_matches_a_buyers_tickets_or_a_deposit(club):
    night = start_fundraiser(club, ["Ben Okafor"])
    tickets.sell(club, night, tickets.Order("Ana Reyes", 3, 6000, 6000, method="venmo", day=DAY))
    check = money.record(club, Entry("income", DAY, 700, method="check"))
    money.deposit(club, 2000, [check], DAY)
    assert outcomes(club, VENMO, row(6000, "Ana Reyes")) == ["matched"]
    assert outcomes(club, BANK, row(2700, sort="deposit")) == ["matched"]


def test_a_check_matches_only_the_check_with_its_number(club):
    def cleared(number, days):
        return row(-6000, days=days, sort="other", method="check", reference=number)

    for number, day in (("1042", DAY), ("1043", DAY + timedelta(5))):
        money.record(club, Entry("expense", day, 6000, method="check", reference=number))
    rows = [cleared("1044", days=0), cleared("001043", days=1), cleared("1042", days=40)]
    other, *known = statements.settle_statement(club, of(*rows), BANK).verdicts
    assert other.outcome == "unsure"
    assert [verdict.answer.entries[0].reference for verdict in known] == ["1043", "1042"]


def test_the_likely_answers(club, night):
    door.mark_paid(club, night, CLEO)
    assert "entered as Cash" in take_the_likely(club, VENMO, row(500, "Cleo Marsh"))
    both = take_the_likely(club, VENMO, row(1000, "Ana Reyes", note="me and ben"))
    assert both == "For Ana Reyes $5 and Ben Okafor $5"
    assert take_the_likely(club, VENMO, row(700, "Ben Okafor")).endswith("$7 ahead")
    assert take_the_likely(club, VENMO, row(-700, "Ben Okafor")) == "Paid back to Ben Okafor"
    assert (held(club), books.club_books(club).owed) == ({"Venmo": 1500}, {})


def test_a_prize_that_was_sent_is_handed_over(club):
    night = won_by(club, ANA)
    prizes.set_handed_over(club, night, ANA, False)
    assert take_the_likely(club, VENMO, row(-1000, "Ana Reyes")) == "Ana Reyes's prize"
    assert (held(club), books.prizes_waiting(club)) == ({"Cash box": 2000, "Venmo": -1000}, {})


def test_a_prize_is_offered_for_a_banks_row_that_names_its_winner_in_unknown_words(club):
    prizes.set_handed_over(club, won_by(club, ANA), ANA, False)
    line = row(-1000, "QXZ ANA REYES", sort="other", method="other", text="QXZ ANA REYES")
    assert take_the_likely(club, BANK, line) == "Ana Reyes's prize"


def test_an_answer_about_a_name_is_remembered_and_makes_no_spelling_of_hers(club, night):
    assert take_the_likely(club, VENMO, row(500, "Tom Reyes")) == "Ana Reyes's payment"
    money.record(club, Entry("dues", DAY, 900, ANA))
    assert outcomes(club, VENMO, row(900, "TOM REYES", days=40)) == ["new"]
    assert members.recognise(club, "Tom Reyes") is None


def test_a_transfer_on_two_statements_is_one_movement(club):
    money.record(club, Entry("opening", DAY, 5000, method="venmo"))
    assert take_the_likely(club, VENMO, row(-4000, sort="transfer", fee=70)) == "Moved to Bank"
    assert outcomes(club, BANK, row(4000, days=3, sort="transfer", seller="Venmo")) == ["matched"]
    assert held(club) == {"Bank": 4000, "Venmo": 930}


def test_a_payout_is_a_transfer_net_of_its_fees(club):
    night = start_fundraiser(club)
    tickets.sell(club, night, tickets.Order("Ana Reyes", 2, 5000, 5000, method="card", day=DAY))
    said = take_the_likely(club, BANK, row(4855, sort="transfer", seller="Square"))
    assert said == "Square's payout of $50, less $1.45 in fees"
    assert held(club) == {"Bank": 4855, "Card and ticket sites": 0}
    assert reports.figures_of_night(club, nights.night_of(club, night)).raised == 4855


def test_a_pending_row_is_the_one_that_posts(club, night):
    door.mark_paid(club, night, ANA, method="zelle")
    assert outcomes(club, BANK, row(500, "Ana Reyes", pending=True)) == ["matched"]
    assert outcomes(club, BANK, row(500, "Ana Reyes", days=4)) == ["already"]


def test_the_books_agree_apart_from_what_is_not_yet_on_a_statement(club, night):
    money.record(club, Entry("opening", DAY, 10000, method="other", account="bank"))
    check = money.record(club, Entry("expense", DAY + timedelta(2), 3000, method="check"))
    rows = row(500, "Ana Reyes"), row(-60, "Bank", days=9, sort="fee")
    statement = of(*rows, opening=10000, closing=10440)

    def said():
        return reports.report_on(club, ALL_TIME).lines[-1].label

    assert statements.settle_statement(club, statement, BANK).comparison.difference == -60
    assert said() == "Bank has not yet agreed with a statement"
    found = statements.settle_statement(club, statement, BANK, {1: Answer("fee")}).comparison
    assert (found.books, found.waiting, found.difference) == (7440, ((check, -3000),), 0)
    assert said() == "Bank last agreed with a statement on 19 Sep 2026"
    money.remove(club, books.all_entries(club)[-1])
    assert said().endswith("has changed since")
    assert outcomes(club, BANK, *rows) == ["already", "unsure"]
    statements.settle_statement(club, statement, BANK, {1: Answer("fee")})
    assert said().endswith("19 Sep 2026")
    with pytest.raises(Refusal, match="settled under Bank"):
        statements.settle_statement(club, statement, VENMO)


def live_a_year(club, dice):
    """Gives each Venmo row with the truth about it, and what each member really owes."""
    people = {person.id: person.name for person in members.add_people(club, NAMES[:6])}
    rows, owes = [], Counter()

    def sent(day, name, amount, truth, note="🎲"):
        rows.append((day + timedelta(dice.randrange(4)), name, amount, note, truth))

    for month in range(1, 13):
        day = date(2025, month, 10)
        night = nights.create_night(club, day).id
        for who, name in people.items():
            door.check_in(club, night, who)
            how = dice.choice(["cash", "ticked", "later", "later", "as cash", "ahead", "never"])
            owes[who] += {"ahead": -500, "never": 500}.get(how, 0)
            if how in ("cash", "ticked", "as cash"):
                method = "venmo" if how == "ticked" else "cash"
                tick = money.record(club, Entry("payment", day, 500, who, "", method, night))
            if how in ("ticked", "as cash"):
                sent(day, name, 500, Answer("same" if how == "ticked" else "moved", "", (tick,)))
            elif how in ("later", "ahead"):
                amount = 1000 if how == "ahead" else 500
                sent(day, name.upper(), amount, Answer("payment", shares=((who, amount),)))
        for _ in range(3):
            name = dice.choice(["Landlord Secret", "Cousin Secret", *people.values()])
            sent(
                day + timedelta(dice.randrange(-9, 15)),
                name,
                dice.choice([1, -1]) * dice.choice([731, 4219]),
                NOT_THE_CLUBS,
                "secret",
            )
        sent(day, "Cousin Secret", 500, NOT_THE_CLUBS, "secret")
    return sorted(rows, key=lambda one: one[0]), owes


def download(path, rows, with_ids):
    lines = ["ID,Datetime,Type,Status,Note,From,To,Amount (total)"]
    for number, (day, name, amount, note, _) in rows:
        ends = f"{name},Mae" if amount > 0 else f"Mae,{name}"
        key = 4000000000000000001 + 2 * number if with_ids else "4E+18"
        lines.append(f"{key},{day},Payment,Complete,{note},{ends},{plain_amount(amount)}")
    path.write_text("\n".join(lines), encoding="utf-8")
    return read_plans(load_files([path]).plans).statements[0]


@pytest.mark.parametrize("seed", range(5))
def test_a_year_of_overlapping_downloads_ends_as_it_really_is(empty_file, tmp_path, home, seed):
    dice, hers = random.Random(seed), MoneyAccount("venmo", "Venmo", own=True)
    with clubs.open_club(shutil.copy(empty_file, tmp_path / "c.bunco")) as club:
        rows, owes = live_a_year(club, dice)
        starts = [date(2025, month, 1) for month in range(1, 13, 2)]
        for start in dice.sample(starts, len(starts)):
            end = start + timedelta(dice.randrange(62, 130))
            part = [pair for pair in enumerate(rows) if start <= pair[1][0] < end]
            statement = download(tmp_path / "secret.csv", part, dice.random() < 0.7)
            truths, answers = [one[-1] for _, one in part], {}
            for place, verdict in enumerate(
                Review(statement.rows, statements.state_for(club, hers), {}).verdicts
            ):
                if verdict.outcome in ("new", "matched"):
                    way = {"new": "payment", "matched": "same"}[verdict.outcome]
                    assert truths[place].way == way, verdict
                elif verdict.outcome == "unsure":
                    answers[place] = truths[place]
            statements.settle_statement(club, statement, hers, answers)
        assert books.club_books(club).owed == {who: n for who, n in owes.items() if n}
        assert held(club)["Venmo"] == sum(one[2] for one in rows if one[-1] is not NOT_THE_CLUBS)
    for path in (tmp_path / "c.bunco", *(p for p in home.rglob("*") if p.is_file())):
        assert b"secret" not in path.read_bytes().lower()


def test_a_later_statement_leaves_a_periods_report_as_it_was(club):
    period = replace(ALL_TIME, end=DAY + timedelta(20))
    money.record(club, Entry("opening", DAY, 10000, method="other", account="bank"))

    def agree(days, opening):
        statement = of(
            row(-60, "Bank", days=days, sort="fee"), opening=opening, closing=opening - 60
        )
        statements.settle_statement(club, statement, BANK, {0: Answer("fee")})

    agree(9, 10000)
    before = reports.report_on(club, period).lines
    agree(40, 9940)
    money.record(club, Entry("income", DAY + timedelta(40), 500, method="venmo"))
    assert reports.report_on(club, period).lines == before
    assert before[-1].label == "Bank last agreed with a statement on 19 Sep 2026"
    assert reports.report_on(club, ALL_TIME).lines[-2].label.endswith("20 Oct 2026")
