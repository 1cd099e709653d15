"""The ledger and the reports, against sums made by hand."""

import csv
import json
import shutil
from dataclasses import replace
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest
from openpyxl import load_workbook

from bunco_desk.domain.bookkeeping.accounts import checks_waiting
from bunco_desk.domain.bookkeeping.cash import Count
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.pot import Pot, Prize
from bunco_desk.services.bookkeeping import books, money
from bunco_desk.services.club import clubs, members
from bunco_desk.services.night import cards, door, nights, prizes
from bunco_desk.services.reporting import counting
from tests.printing.test_sheets import text_of
from tests.support import DAY, NAMES, night_file

EVENT, AFTER = date(2026, 10, 17), date(2026, 10, 24)
FORMULA = "=SUM(A1) <b>Hall</b>"


@pytest.fixture
def benefit(cli):
    """$1,000 in the bank, then four $25 tickets of which one is unpaid, and a $30 prize."""
    with clubs.open_club(cli.path) as club:
        members.add_people(club, NAMES[:5])
        money.record(club, Entry("opening", DAY, 1000_00, method="other", account="bank"))
        pot = Pot(25_00, prizes=(Prize("Buncos", "buncos", amount=30_00),))
        night = nights.create_night(club, EVENT, pot=pot, kind="fundraiser", cause="Books").id
        for person, method in ((1, "cash"), (2, "cash"), (3, "check")):
            door.mark_paid(club, night, person, method=method)
        door.check_in(club, night, 4)
        cards.set_totals(club, night, {(1, "buncos"): 1})
        prizes.finish_night(club, night)
        money.record(club, Entry("income", EVENT, 600_00, what="Raffle", night=night))
        money.record(
            club, Entry("bought", EVENT, 212_40, 5, "Supper", night=night, category="Food")
        )
        hall = Entry(
            "expense", EVENT, 800_00, what=FORMULA, method="check", night=night, category="Venue"
        )
        money.correct(club, replace(money.record(club, hall), amount=80_00))
        counting.keep_count(
            club,
            Count(
                EVENT,
                619_00,
                night=night,
                pieces=((20_00, 30), (1_00, 19)),
                counters=tuple(NAMES[:2]),
            ),
        )
        money.deposit(club, 600_00, checks_waiting(books.all_entries(club)), AFTER)
        money.record(club, Entry("refund", AFTER, 212_40, 5, method="zelle"))
        money.record(
            club, Entry("to_cause", AFTER, 300_00, method="check", night=night, reference="1042")
        )
    return cli


def sums(lines):
    return [(line["category"], line["amount"]) for line in lines]


def test_a_fundraisers_report_has_every_expense_whoever_paid_it(benefit):
    report = benefit.show("report", "--night", EVENT)
    assert sums(report["income"]) == [("Tickets", "100.00"), ("Raffle", "600.00")]
    assert sums(report["spending"]) == [
        ("Prizes", "30.00"),
        ("Food", "212.40"),
        ("Venue", "80.00"),
        ("Other", "1.00"),
    ]
    assert report["result"] == benefit.show("night", EVENT)["money"]["net"] == "376.60"
    assert report["handed_over"] == [
        {"date": "2026-10-24", "amount": "300.00", "reference": "1042"}
    ]
    assert (report["still_due"], report["unpaid"], report["to_volunteers"]) == (
        "76.60",
        "25.00",
        "0.00",
    )


def test_a_seasons_report_counts_movements_and_opens_with_the_opening_balance(benefit):
    report = benefit.show("report", "--season", "2026")
    assert sums(report["income"]) == [("Tickets", "75.00"), ("Raffle", "600.00")]
    assert sums(report["spending"]) == [
        *(("Prizes", "30.00"), ("Food", "212.40"), ("Venue", "80.00")),
        *(("Handed to causes", "300.00"), ("Other", "1.00")),
    ]
    assert report["result"] == "51.60"
    assert [list(account.values()) for account in report["accounts"]] == [
        ["Cash box", "0.00", "650.00", "631.00", "19.00"],
        ["Checks to deposit", "0.00", "25.00", "25.00", "0.00"],
        ["Bank", "1000.00", "625.00", "592.40", "1032.60"],
    ]
    assert benefit.show("money")["accounts"] == {
        a["name"]: a["closing"] for a in report["accounts"]
    }


def test_what_a_volunteer_bought_counts_when_she_is_repaid(benefit):
    early = benefit.show("report", "--from", "2026-10-01", "--to", "2026-10-20")
    late = benefit.show("report", "--from", "2026-10-21", "--to", "2026-12-31")
    assert ["Food" in dict(sums(report["spending"])) for report in (early, late)] == [False, True]
    assert [a["closing"] for a in early["accounts"]] == [a["opening"] for a in late["accounts"]]


def test_the_ledger_replays_to_the_accounts_and_keeps_its_voids(benefit):
    rows, held = benefit.show("ledger"), dict.fromkeys(benefit.show("money")["accounts"], 0)
    for row in (row for row in rows if not row["void"]):
        held[row["account"]] += Decimal(row["amount"]) * (-1 if row["to_account"] else 1)
        if row["to_account"]:
            held[row["to_account"]] += Decimal(row["amount"])
    assert {name: f"{amount:.2f}" for name, amount in held.items()} == benefit.show("money")[
        "accounts"
    ]
    assert [(row["amount"], row["night"]) for row in rows if row["void"]] == [
        ("-800.00", "2026-10-17")
    ]
    assert (
        len({row["id"] for row in rows})
        == len(rows)
        > len(benefit.show("ledger", "--night", EVENT))
    )
    assert "Deposit of $625" in benefit.ok("show", "ledger").out
    assert "1032.60" in benefit.ok("show", "report").out


def test_the_csv_file_adds_up_and_is_safe_in_a_spreadsheet(benefit):
    benefit.ok("export", benefit.folder / "ledger.csv")
    with (benefit.folder / "ledger.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert sum(Decimal(row["Amount"] or 0) for row in rows) == Decimal("1051.60")
    assert [row["Void amount"] for row in rows if row["Void"]] == ["-800.00"]
    with clubs.open_club(benefit.path) as club:
        money.record(club, Entry("income", DAY, 1, party="=1+1", reference="@a", category="-x"))
    benefit.ok("export", benefit.folder / "ledger.csv")
    assert "'=1+1,'-x,0.01" in (benefit.folder / "ledger.csv").read_text("utf-8")


def check_totals(lines):
    """Each of these totals is the sum of the lines since the heading above it."""
    labels, found = [label for label, _ in lines], dict(lines)
    for heading in ("Income", "Spending"):
        part = lines[labels.index(heading) + 1 : labels.index(f"Total {heading.lower()}")]
        assert (
            sum(n for label, n in part if not label.endswith(" in all"))
            == found[f"Total {heading.lower()}"]
        )
    return found


@pytest.mark.parametrize(
    ("which", "label", "result"),
    [
        (["--night", EVENT], "Raised for Books", "376.60"),
        (["--season", "2026"], "Income less spending", "51.60"),
    ],
)
def test_the_totals_follow_from_the_lines_in_the_workbook_and_the_pdf(
    benefit, qapp, which, label, result
):
    benefit.ok("export", benefit.folder / "out.xlsx", *which)
    rows = list(
        load_workbook(benefit.folder / "out.xlsx")["Treasurer"].iter_rows(
            min_row=5, values_only=True
        )
    )
    assert [row[0] for row in rows[-2:]] == ["Prepared by", "Checked by"]
    lines = [(name, n and Decimal(str(n))) for name, n in rows[:-3]]
    found = check_totals(lines)
    assert found["Total income"] + found["Total spending"] == found[label] == Decimal(result)
    assert found[f"Venue: {FORMULA}"] == -80
    benefit.ok("print", "treasurer", benefit.folder / "out.pdf", "--theme", "halloween", *which)
    text = " ".join(" ".join(text_of((benefit.folder / "out.pdf").read_bytes())).split())
    for name, amount in (line for line in lines if line[1]):
        assert f"{name} {'-' * (amount < 0)}${abs(amount):,.2f}" in text
    assert ("prepared on" in text, text.count("Signed"), "Bunco" in text.replace("Buncos", "")) == (
        True,
        2,
        False,
    )


def test_the_cash_count_prints_for_two_signatures(benefit, qapp):
    benefit.ok("print", "cash-count", benefit.folder / "out.pdf", "--night", EVENT)
    (page,) = text_of((benefit.folder / "out.pdf").read_bytes())
    text = " ".join(page.split())
    for words in ("$20 30 $600.00", "counted $619.00", "books $620.00", "Short $1.00", *NAMES[:2]):
        assert words in text
    assert text.count("Signed") == 2


@pytest.mark.parametrize(
    ("flags", "held", "owed"), [([], "20.00", "-5.00"), (["--refund"], "0.00", None)]
)
def test_a_night_is_cancelled_and_travels_so(cli, flags, held, owed):
    cli.ok("import", cli.file(night_file(finished=False)))
    cli.ok("cancel", DAY, *flags)
    state = cli.show("money")
    assert (state["held"], state["owed"].get(NAMES[0]), state["unfinished"]) == (held, owed, "0.00")
    assert (cli.show("nights")[0]["cancelled"], cli.show("night", DAY)["next_round"]) == (
        True,
        None,
    )
    assert "already cancelled" in cli.run("cancel", DAY).err
    cli.ok("export", cli.folder / "night.json", "--night", DAY)
    assert "already in the club" in cli.ok("import", cli.folder / "night.json").out
    other = cli.other_club()
    other.ok("import", cli.folder / "night.json")
    assert (other.show("nights"), other.show("money")["owed"]) == (
        cli.show("nights"),
        state["owed"],
    )
    cli.ok("check")


def test_someone_who_paid_from_credit_has_paid_in_the_night_file(cli):
    players = [{"name": NAMES[0], "paid": "0.00"}, *({"name": name} for name in NAMES[1:4])]
    sent = cli.file(night_file(players=players))
    cli.ok("import", sent)
    with clubs.open_club(cli.path) as club:
        money.record(club, Entry("on_account", date(2026, 1, 1), 2000, 1))
    before, saved = cli.show("ledger"), cli.folder / "night.json"
    cli.ok("export", saved, "--night", DAY)
    document = json.loads(saved.read_text("utf-8"))
    assert "paid" not in document["players"][0]
    for same in (sent, saved):
        assert "already in the club" in cli.ok("import", same).out
    cli.ok("import", cli.file(document | {"host": NAMES[0]}), "--replace")
    assert cli.show("ledger") == before


def test_round_ties_and_categories_travel_in_the_night_file(cli):
    spent = [{"what": "Pizza", "amount": "9.00", "category": "Food"}]
    cli.ok("import", cli.file(night_file(pot={"split_unit": "1.00"}, expenses=spent)))
    assert cli.show("night", DAY)["prizes"][0]["each"] == "3.00"
    cli.ok("export", cli.folder / "night.json", "--night", DAY)
    document = json.loads((cli.folder / "night.json").read_text("utf-8"))
    assert (document["pot"]["split_unit"], document["expenses"]) == ("1.00", spent)
    assert (
        "at least 0.01"
        in cli.other_club().run("import", cli.file(night_file(pot={"split_unit": "0"}))).err
    )


def test_the_released_fixture_has_its_checks_and_zelle_in_the_bank(cli):
    shutil.copy(Path(__file__).parent.parent / "fixtures" / "format-0001.bunco", cli.path)
    state = cli.show("money")
    assert {name: state["accounts"][name] for name in state["accounts"] if name != "Cash box"} == {
        "Bank": "-3.50",
        "Venmo": "50.00",
    }
    assert sum(map(Decimal, state["accounts"].values())) == Decimal(state["held"])
    before = cli.show("ledger")
    with clubs.open_club(cli.path) as club:
        for night in [nights.night_of(club, n.id) for n in nights.all_nights(club) if n.finished]:
            renamed = tuple(replace(prize, name=f"Old {prize.name}") for prize in night.pot.prizes)
            nights.set_night_terms(club, night.id, night.rules, replace(night.pot, prizes=renamed))
            prizes.reopen_night(club, night.id)
            prizes.finish_night(club, night.id)
    assert (cli.show("money"), cli.show("ledger")) == (state, before)
