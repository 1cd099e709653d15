"""These services give the treasurer's report for a night, a season or any dates."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial

from bunco_desk.domain.basics.money import Cents, format_amount
from bunco_desk.domain.basics.words import day_name
from bunco_desk.domain.bookkeeping.accounts import (
    CASH,
    CHECKS,
    MoneyAccount,
    balances,
    checks_waiting,
)
from bunco_desk.domain.bookkeeping.books import open_nights
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.seasons import Season
from bunco_desk.domain.reconciling.statements import holding_ties
from bunco_desk.domain.reporting.reports import (
    NightFigures,
    PeriodFigures,
    night_figures,
    period_figures,
)
from bunco_desk.domain.reporting.to_do import LooseEnd, loose_ends
from bunco_desk.domain.reporting.treasurer import Line, Report, report_of_night, report_of_period
from bunco_desk.services.bookkeeping.accounts import account_balances, account_names
from bunco_desk.services.bookkeeping.books import all_entries
from bunco_desk.services.club.clubs import club_details
from bunco_desk.services.club.kitty import kitty_name
from bunco_desk.services.club.members import everyone
from bunco_desk.services.fundraiser.auction import lots_of
from bunco_desk.services.fundraiser.locking import changes_since_locking
from bunco_desk.services.fundraiser.supporters import givers_of
from bunco_desk.services.reporting.bank_papers import reconciliations
from bunco_desk.services.reporting.counting import float_left_from, loans_left_from
from bunco_desk.storage.account_store import load_counts
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.headings import load_headings
from bunco_desk.storage.statement_store import load_agreements, load_ties


def figures_of_night(club: ClubFile, night: Night) -> NightFigures:
    """Return a night's income and spending, and what is still unpaid or due."""
    with club.reading():
        return night_figures(night, all_entries(club), open_nights(load_headings(club)))


def figures_of_period(club: ClubFile, period: Season) -> PeriodFigures:
    """Return the movements dated in a period, by purpose and by account."""
    with club.reading():
        entries = all_entries(club)
        nights = load_headings(club)
        names = account_names(club)
        return period_figures(period.start, period.end, entries, nights, names, kitty_name(club))


def report_on(club: ClubFile, subject: Season | Night) -> Report:
    """Return the whole report. A period's also says how each account stands with statements."""
    if isinstance(subject, Night):
        report = report_of_night(subject, figures_of_night(club, subject), kitty_name(club))
        return replace(report, lines=(*report.lines, *_since_locking(club, subject)))
    report = report_of_period(subject, figures_of_period(club, subject))
    return replace(report, lines=(*report.lines, *_against_statements(club, subject.end)))


def _since_locking(club: ClubFile, night: Night) -> list[Line]:
    """Return a line for each change to a fundraiser since it was locked, with its day."""
    if not night.locked:
        return []
    currency = club_details(club).currency
    lines = [
        Line(f"{day_name(change.day)}: {change.in_words(partial(format_amount, sign=currency))}")
        for change in changes_since_locking(club, night.id)
    ]
    title = f"Changed since it was locked on {day_name(night.locked)}"
    return [Line(title, style="heading"), *(lines or [Line("Nothing")])]


def _against_statements(club: ClubFile, end: date) -> list[Line]:
    """Return a line for each account that has statements, saying when they last agreed by `end`."""
    latest = {one.account: one for one in load_agreements(club) if one.day <= end}
    agreed = {account: agreement.day for account, agreement in latest.items()}
    changed = {one.account for one in reconciliations(club, latest.values()) if one.changed_since}
    ties = load_ties(club)
    read = {tie.account: tie.day for tie in sorted(ties, key=lambda tie: tie.day) if tie.day <= end}
    entries = all_entries(club)
    holding = set(holding_ties(entries, ties)) if agreed else ()
    broken = {
        t.account for t in ties if t not in holding and t.day <= agreed.get(t.account, date.min)
    }

    def line(account: MoneyAccount) -> Line:
        if day := agreed.get(account.key):
            since = (
                ", but the books for that day have changed since" if account.key in changed else ""
            )
            if account.key in broken:
                since = ", but a line that it showed has changed since"
            return Line(f"{account.name} last agreed with a statement on {day_name(day)}{since}")
        if account.own and (day := read.get(account.key)):
            return Line(
                f"{account.name}, the secretary's own, is checked against its statements to "
                f"{day_name(day)}"
            )
        return Line(f"{account.name} has not yet agreed with a statement")

    used_by_then = {*balances(entry for entry in entries if entry.date <= end), *agreed}
    left_out = {CASH, CHECKS, *(balances(entries).keys() - used_by_then)}
    lines = [line(account) for account in account_balances(club) if account.key not in left_out]
    return [Line("Statements", style="heading"), *lines] if lines else []


def left_to_do(
    club: ClubFile, night: Night, figures: NightFigures, money: Callable[[Cents], str]
) -> list[LooseEnd]:
    """Return what is left to do for a fundraiser, in the order that it would be done."""
    is_counted = any(count.night == night.id for count in load_counts(club))
    checks = sum(e.amount for e in checks_waiting(all_entries(club)) if e.night == night.id)
    lots, people = lots_of(club, night), everyone(club)
    givers = givers_of(club, night)
    borrowed = float_left_from(club, night), loans_left_from(club, night)
    return loose_ends(
        night, figures, lots, is_counted, date.today(), money, checks, people, givers, *borrowed
    )
