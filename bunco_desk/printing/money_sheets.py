"""The sheets that are signed: the treasurer's report and the cash count."""

from datetime import date
from functools import partial
from itertools import zip_longest

from bunco_desk.domain.bookkeeping.cash import COINS, NOTES
from bunco_desk.domain.reporting.reports import ACCOUNT_TITLES
from bunco_desk.domain.reporting.treasurer import SIGNERS
from bunco_desk.printing.job import Job
from bunco_desk.printing.pages import Column, Page, Row, Table, number, table_pages

_LINE = 19
_COUNTERS = ("Counted by", "Counted by")


def treasurer(job: Job) -> list[Page]:
    report, money = job.report, partial(job.money, always_cents=True)
    rows = [
        Row(line.cells(money), line.style in ("heading", "total"), line.style == "subtotal")
        for line in report.lines
    ]
    tables = [Table([Column(report.period, 4), number("Amount")], rows, _LINE)]
    if report.accounts:
        rows = [
            Row([a.name, *map(money, a.amounts)], a is report.accounts[-1]) for a in report.accounts
        ]
        tables.append(Table([Column("Account", 1.8), *map(number, ACCOUNT_TITLES)], rows, _LINE))
    subtitle = f"{job.club} · {report.period} · prepared on {job.spell(report.prepared)}"
    subtitle += f"\n{report.basis}"
    return table_pages(
        job, "Treasurer's report", tables, subtitle, [(role, "") for role in SIGNERS]
    )


def cash_count(job: Job) -> list[Page]:
    """The latest count. With none yet, a sheet to count on."""
    count, money = job.count, partial(job.money, always_cents=True)
    pieces = dict(count.pieces if count else ())
    rows = [
        Row(
            [
                job.money(value),
                pieces.get(value),
                money(value * pieces[value]) if value in pieces else None,
            ]
        )
        for value in (*NOTES, *COINS)
    ]
    columns = [Column("Notes and coins", 2), number("How many"), number("Amount")]
    tables = [Table(columns, rows, 24, ruled=True)] * bool(pieces or not count)
    verdict = (
        "Over, or short"
        if not count
        else "Over"
        if count.over > 0
        else "Short"
        if count.over
        else "Right to the cent"
    )
    lines = {
        "Cash counted": count and count.counted,
        "Cash expected by the books": count and count.expected,
        verdict: count and abs(count.over),
        "Of the cash, the float": count and count.kept_as_float,
        "Cash apart from the float": count and count.counted - count.kept_as_float,
        "Checks counted": count and count.checks,
        "Checks expected by the books": count and count.checks_expected,
    }
    rows = [
        Row([name, None if n is None else money(n)], name == verdict) for name, n in lines.items()
    ]
    tables.append(Table([Column("The count", 3), number("Amount")], rows, 24, ruled=True))
    when = f"counted on {job.spell(count.date)} · " if count else ""
    subtitle = f"{job.occasion} · {when}prepared on {job.spell(date.today())}"
    signers = list(zip_longest(_COUNTERS, count.counters if count else (), fillvalue=""))
    return table_pages(job, "Cash count", tables, subtitle, signers)
