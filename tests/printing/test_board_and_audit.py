"""The board's summary, the treasurer's report and the audit packet, read back from their files."""

import io
from dataclasses import replace
from datetime import date
from zipfile import ZipFile

import pytest
from openpyxl import load_workbook
from pypdf import PdfReader

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.bookkeeping.cash import Count
from bunco_desk.domain.fundraiser.bills import Tender
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.seasons import Season
from bunco_desk.packets import audit
from bunco_desk.printing.catalogue import PAPERS
from bunco_desk.printing.stationery import read_stationery
from bunco_desk.services.bookkeeping import books, deposits, money, payments
from bunco_desk.services.club import clubs, members
from bunco_desk.services.fundraiser import checkout, tickets
from bunco_desk.services.night import nights
from bunco_desk.services.reporting import bank_papers, counting
from bunco_desk.services.reporting.board import summary_for_board
from bunco_desk.ui.club import hand_over
from tests.printing.papers import (
    GALA,
    agree,
    figures,
    lines_of,
    list_under,
    small_event,
    start,
    troubled_gala,
)
from tests.printing.test_sheets import printed, sheet_pdf, text_of

pytestmark = pytest.mark.usefixtures("qapp")


def summed_up(pdf):
    """Check that the summary is one page on which every total follows, and return its lists."""
    assert len(text_of(pdf)) == 1
    totals = {
        "Income": "Total income",
        "Spending": "Total spending",
        "Handed over": "Total handed over",
        "Tickets by type": "All tickets",
        "Who still owes": "Total unpaid",
    }
    lists = {title: list_under(pdf, title, total) for title, total in totals.items()}
    said = dict(figures(pdf))
    raised = said["Raised: income less spending"]
    assert raised == said["Total income"] - said["Total spending"]
    assert said["Still due to the cause"] == raised - said["Total handed over"]
    seats = sum(int(words.split()[-1]) for words, _ in lists["Tickets by type"])
    assert said[f"All tickets {seats}"] == said["Tickets"]
    return lists


def crowded_gala(club):
    night = start(club, GALA, "Gala", goal=100000)
    for n in range(40):
        name = f"Guest {n} Featherstonehaugh-Cholmondeley" if n == 39 else f"Guest {n}"
        tickets.sell(club, night, tickets.Order(name, 1, 1000 + n, 0, f"Type {n % 20}", day=GALA))
        for kind, amount in (("income", 900), ("expense", 300), ("to_cause", 100)):
            category = "" if kind == "to_cause" else f"Kind {n}"
            money.record(club, Entry(kind, GALA, amount + n, night=night, category=category))
    return night


def test_the_summary_follows_from_its_lines_through_bounces_refunds_and_voids(club):
    small_event(club, date(2024, 9, 11), "Gala 2024", 5000)
    pdf = sheet_pdf(club, nights.night_of(club, troubled_gala(club)), "board-summary")
    lists = summed_up(pdf)
    assert lists["Tickets by type"] == [("Table 4", 11000), ("Single 3", 7500), ("Late 1", 3000)]
    assert lists["Who still owes"] == [
        ("Paula Tabor", 11000),
        ("Una Paid", 2500),
        ("Hal Half", 2000),
    ]
    assert set(lines_of(pdf)) >= {
        "$293.00 raised for The library",
        "The goal (58% reached) $500.00 $207.00 less",
        "Last year: Gala 2024, 11 Sep 2024 $200.00 $93.00 more",
        *("Came 8", "Did not come 0", "Came last year 4"),
    }


@pytest.mark.parametrize("paper", PAPERS)
def test_a_crowded_summary_stays_on_its_page_with_every_total(cli, paper):
    with clubs.open_club(cli.path) as club:
        crowded_gala(club)
    pdf = printed(cli, "board-summary", "--night", GALA, "--paper", paper)
    assert all(" others" in items[-1][0] for items in summed_up(pdf).values())
    assert dict(figures(pdf))["Total unpaid"] == sum(range(1000, 1040))
    heights = []

    def note(text, matrix, text_matrix, *_):
        if text.strip():
            heights.append(text_matrix[5] * matrix[3] + matrix[5])

    PdfReader(io.BytesIO(pdf)).pages[0].extract_text(visitor_text=note)
    assert 40 < min(heights) < 80


def test_last_years_event_is_the_namesake_of_a_year_before(club):
    def earlier():
        return summary_for_board(club, nights.night_of(club, night)).earlier

    night = start(club, GALA, "Gala 2025")
    small_event(club, date(2025, 4, 1), "Spring fling", 100)
    assert earlier() is None
    small_event(club, date(2023, 9, 1), "Gala 2023", 100)
    assert (earlier().title, earlier().was_last_year) == ("Gala 2023", False)
    small_event(club, date(2024, 9, 10), "Bake night", 100)
    assert (earlier().title, earlier().was_last_year) == ("Bake night", True)
    small_event(club, date(2024, 11, 1), "Gala 2024", 100)
    assert earlier().title == "Gala 2024"


def test_the_reports_subtotals_stand_in_the_column_and_follow_from_their_lines(club):
    pdf = sheet_pdf(club, nights.night_of(club, troubled_gala(club)), "treasurer")
    lines = figures(pdf)
    of_tickets = [cents for words, cents in lines if words.startswith("Tickets: ")]
    assert dict(lines)["Tickets in all"] == sum(of_tickets) == 21500
    assert dict(lines)["Raised for The library"] == 29300


def test_no_page_of_a_report_ends_with_a_heading_or_starts_with_a_total(club):
    night = start(club, GALA, "Gala")
    for n in range(3):
        money.record(club, Entry("expense", GALA, 100, what=f"Cost {n}", night=night))
    for n in range(36):
        money.record(club, Entry("income", GALA, 100, what=f"Stall {n}", night=night))
        event = nights.night_of(club, night)
        pages = text_of(sheet_pdf(club, event, "treasurer")) if n > 17 else []
        for first, then in (("Spending", "Cost 2"), (f"Stall {n}", "Total income")):
            assert [page for page in pages if f"{first} " in page and then not in page] == []


def test_a_long_report_has_what_was_raised_on_its_first_page(club):
    pages = text_of(sheet_pdf(club, nights.night_of(club, crowded_gala(club)), "treasurer"))
    assert len(pages) > 2
    assert "Raised for The library $647.80" in pages[0]


def packet(cli, *period):
    cli.ok("export", cli.folder / "audit.zip", *period)
    with ZipFile(cli.folder / "audit.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def ledger_in(workbook):
    titles, *rows = load_workbook(io.BytesIO(workbook))["Ledger"].iter_rows(4, values_only=True)
    return [dict(zip(titles, row, strict=True)) for row in rows]


@pytest.fixture
def audited(cli):
    """The gala, and before and after it a deposit and a statement that are none of its own."""
    with clubs.open_club(cli.path) as club:
        money.record(club, Entry("income", date(2025, 2, 1), 700))
        deposits.make_deposit(club, 700, [], date(2025, 2, 2))
        money.record(club, Entry("expense", date(2025, 2, 3), 700, method="check"))
        agree(club, date(2025, 2, 28), 0, ())
        night = troubled_gala(club)
        box = counting.as_expected(club, Count(GALA, 0, night=night)).expected
        counting.keep_count(club, Count(GALA, box, night=night))
        agree(club)
        agree(club, date(2026, 1, 31), 3800, ())
    return cli


def test_an_events_packet_has_its_own_papers_and_its_voids(audited):
    files = packet(audited, "--night", GALA, "--paper", "a4")
    pages = {name: text_of(pdf) for name, pdf in files.items() if name.endswith(".pdf")}
    assert {name: len(texts) for name, texts in pages.items()} == {
        "Contents.pdf": 1,
        "Treasurer's report.pdf": 1,
        "Who owes.pdf": 1,
        "Cash counts.pdf": 1,
        "Deposit slips.pdf": 1,
        "Reconciliations.pdf": 1,
        "Changes after Finish.pdf": 1,
    }
    assert round(PdfReader(io.BytesIO(files["Contents.pdf"])).pages[0].mediabox.height) == 842
    assert "1 deposit, of $315.00" in pages["Contents.pdf"][0]
    assert "statement to 30 Sep 2025" in pages["Reconciliations.pdf"][0]
    assert "Spent: Twice, taken away" in pages["Changes after Finish.pdf"][0]
    ledger = ledger_in(files["Ledger.xlsx"])
    assert -9.99 in [row["Void amount"] for row in ledger]
    # What was raised, less the $100 that was handed over and the $155 that is unpaid.
    assert sum(row["Amount"] or 0 for row in ledger) == 293 - 100 - 155
    audited.ok("export", audited.folder / "gala.xlsx", "--night", GALA)
    assert ledger_in((audited.folder / "gala.xlsx").read_bytes()) == ledger


@pytest.mark.parametrize(
    "period", [("--season", "2025"), ("--from", "2025-01-01", "--to", "2025-12-31")]
)
def test_a_periods_packet_has_what_is_dated_in_it(audited, period):
    files = packet(audited, *period)
    assert len(text_of(files["Deposit slips.pdf"])) == 3
    assert len(text_of(files["Reconciliations.pdf"])) == 2
    assert dict(figures(files["Fundraisers.pdf"]))["Raised for The library"] == 29300
    moved = sum(row["Amount"] or 0 for row in ledger_in(files["Ledger.xlsx"]))
    assert dict(figures(files["Treasurer's report.pdf"]))["Closing balance"] == moved * 100


def test_the_cover_says_what_is_missing_and_an_empty_period_is_refused(audited):
    files = packet(audited, "--from", "2025-02-01", "--to", "2025-02-01")
    assert sorted(files) == ["Contents.pdf", "Ledger.xlsx", "Treasurer's report.pdf"]
    assert "None: no deposit is recorded." in text_of(files["Contents.pdf"])[0]
    empty = "--from", "2020-01-01", "--to", "2020-12-31"
    result = audited.run("export", audited.folder / "no.zip", *empty)
    assert (result.status, "nothing to audit" in result.err) == (1, True)


@pytest.mark.parametrize("error", [OSError(28, "No space left on device"), RuntimeError("A bug")])
def test_a_packet_or_a_hand_over_that_fails_leaves_nothing(sample, tmp_path, monkeypatch, error):
    def fail(*_):
        raise error

    folder, season = tmp_path / "stick", Season.of_year(2026)
    folder.mkdir()
    (folder / "audit.zip").write_text("older")
    monkeypatch.setattr(audit, "ledger_workbook", fail)
    monkeypatch.setattr(hand_over, "document_pdf", fail)
    stationery, report = read_stationery(sample), books.treasurers_report(sample, season)
    with pytest.raises((Refusal, RuntimeError)):
        audit.export_audit_packet(sample, season, folder / "audit.zip", stationery)
    with pytest.raises((Refusal, RuntimeError)):
        hand_over.save_hand_over_folder(sample, season, report, stationery, folder)
    assert {path.name: path.read_text() for path in folder.iterdir()} == {"audit.zip": "older"}


def test_an_events_packet_lists_who_owes_for_it(audited):
    pdf = packet(audited, "--night", GALA)["Who owes.pdf"]
    owing = [(words.split()[0], cents) for words, cents in figures(pdf) if cents]
    assert owing == [("Hal", 2000), ("Paula", 11000), ("Una", 2500), ("Total", 15500)]


def test_a_periods_papers_say_who_owed_at_its_end(cli):
    with clubs.open_club(cli.path) as club:
        ana, ben = members.add_people(club, ["Ana Reyes", "Ben Okafor"])
        for person in (ana, ben):
            money.record(club, Entry("dues", GALA, 4000, person.id, "Dues 2025"))
        money.record(club, Entry("on_account", GALA, 4500, ben.id))
        money.record(club, Entry("on_account", date(2026, 1, 5), 4000, ana.id))
    files = packet(cli, "--from", "2025-01-01", "--to", "2025-12-31")
    assert [cents for _, cents in figures(files["Who owes.pdf"]) if cents] == [4000, 4000, 500, 500]
    assert "Ana Reyes Dues 2025" in text_of(files["Who owes.pdf"])[0]
    assert "1 person owes $40.00" in text_of(files["Contents.pdf"])[0]
    report = dict(figures(files["Treasurer's report.pdf"]))
    assert (report["Total income"], report["Not in it: still owed by 1 person"]) == (4500, 4000)


def test_the_ledgers_workbook_has_totals_and_explains_its_columns(audited):
    files = packet(audited, "--season", "2025")
    book = load_workbook(io.BytesIO(files["Ledger.xlsx"]))
    *accounts, in_all = book["Totals"].iter_rows(5, values_only=True)
    assert in_all[1:] == tuple(sum(row[n] for row in accounts) for n in range(1, 5))
    assert in_all[-1] * 100 == dict(figures(files["Treasurer's report.pdf"]))["Closing balance"]
    assert "Payment" in dict(book["Columns"].iter_rows(5, values_only=True))


def test_a_nights_reconciliation_is_the_one_that_covers_its_money(audited):
    assert "to 31 Jan 2026" in text_of(printed(audited, "reconciliation"))[0]
    assert "to 30 Sep 2025" in text_of(printed(audited, "reconciliation", "--night", GALA))[0]
    with clubs.open_club(audited.path) as club:
        start(club, date(2026, 6, 1), "Later")
    result = audited.run(
        "print", "reconciliation", audited.folder / "r.pdf", "--night", "2026-06-01"
    )
    assert (result.status, "covers that night's money" in result.err) == (1, True)


def test_the_cover_names_the_statement_that_the_books_have_left(audited):
    with clubs.open_club(audited.path) as club:
        money.record(club, Entry("expense", GALA, 300, method="card", account="bank"))
    cover = " ".join(text_of(packet(audited, "--night", GALA)["Contents.pdf"])[0].split())
    assert "no longer agree with Bank to 30 Sep 2025." in cover


def test_an_events_workbook_has_its_float_its_slips_and_the_rest_of_a_shared_check(cli):
    today = date.today()
    with clubs.open_club(cli.path) as club:
        night = start(club, today, "Gala")
        drawn = money.record(club, counting.float_from_bank(5000, today))
        tickets.sell(club, night, tickets.Order("Cass Cash", 1, 2500, 2500, day=today))
        tickets.sell(
            club, night, tickets.Order("Dora King", 1, 8500, 8500, "", "check", "7", today)
        )
        (check,) = deposits.waiting_checks(club)
        deposits.make_deposit(club, 7500, [check.id], today)
        payments.bounce_payment(club, check.id, today, 1200)
        dora = members.find_person(club, "Dora King")
        money.record(club, Entry("dues", today, 1200, dora, "The bank's fee", category="Fees"))
        checkout.pay_bill(club, night, dora, [Tender(9700, "check", "8")])
        deposits.make_deposit(club, 0, [deposits.waiting_checks(club)[0].id], today)
        slips = bank_papers.deposit_slips(club)
    workbook = packet(cli, "--night", today)["Ledger.xlsx"]
    rows = list(load_workbook(io.BytesIO(workbook))["Deposits"].iter_rows(5, values_only=True))
    assert {drawn.id, *slips[0].numbers, *slips[1].numbers} <= {row[1] for row in rows}
    assert [row[4] for row in rows] == [50, 25, 160, 85, 75, 85, 97, 97, 97]
    assert rows[-1][3:] == ("Of its checks: Dora King, no. 8", 97, 85, 12, "The bank's fee")
    assert [row["Amount"] for row in ledger_in(workbook) if row["Whole payment"] == 97] == [85]


def test_money_that_went_out_after_finish_has_a_minus(audited):
    with clubs.open_club(audited.path) as club:
        (night,) = nights.fundraisers(club)
        money.record(club, Entry("income", GALA, 4400, what="Late", night=night.id))
    pdf = packet(audited, "--night", GALA)["Changes after Finish.pdf"]
    amounts = [cents for _, cents in figures(pdf) if cents]
    assert amounts == [-11000, -1200, -999, -999, -6000, -10000, 4400]


def test_a_gifts_line_does_not_repeat_its_category(club):
    night = start(club, GALA, "Gala")
    for what, amount in (("Donation", 1500), ("", 500), ("For books", 700)):
        gift = Entry("income", GALA, amount, None, what, night=night, category="Donations")
        money.record(club, replace(gift, party="Dora King"))
    said = dict(figures(sheet_pdf(club, nights.night_of(club, night), "treasurer")))
    assert (said["Donations: Dora King"], said["Donations: Dora King, For books"]) == (2000, 700)
