"""This service gathers all that an auditor is given for an event, a season or any dates."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping.books import books, open_nights
from bunco_desk.domain.bookkeeping.cash import Count
from bunco_desk.domain.bookkeeping.movements import is_passed_on_fee
from bunco_desk.domain.bookkeeping.settling import settle_all
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.seasons import Season
from bunco_desk.domain.reporting.audit import Debtor, agreements_for, debtors, slips_for
from bunco_desk.domain.reporting.bank_papers import Reconciliation, Slip
from bunco_desk.domain.reporting.tie_out import tie_out
from bunco_desk.domain.reporting.treasurer import Line, Report
from bunco_desk.services.bookkeeping.books import all_entries, owed_for, settlement_of
from bunco_desk.services.bookkeeping.count_offers import explained_part
from bunco_desk.services.bookkeeping.ledger import LedgerFilter, LedgerLine, ledger_lines, totals
from bunco_desk.services.club.members import everyone
from bunco_desk.services.night import nights
from bunco_desk.services.reporting import bank_papers, counting
from bunco_desk.services.reporting.event_banking import BankingRow, event_banking
from bunco_desk.services.reporting.reports import figures_of_night, report_on
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.headings import load_headings
from bunco_desk.storage.night_changes import NightChange, load_changes


@dataclass(frozen=True, slots=True)
class AuditedEvent:
    """This is a fundraiser with its own report, and what has changed in it since Finish."""

    night: Night
    report: Report
    changes: Sequence[NightChange]


@dataclass(frozen=True, slots=True)
class Audit:
    """An audit holds the facts of every paper in a packet, all read at one moment."""

    subject: Season | Night
    report: Report
    events: Sequence[AuditedEvent]
    counts: Sequence[tuple[Count, Night | None]]
    slips: Sequence[Slip]
    reconciliations: Sequence[Reconciliation]
    ledger: Sequence[LedgerLine]
    debtors: Sequence[Debtor] = ()
    banking: Sequence[BankingRow] = ()  # only of a night, whose ledger has no deposits
    tie: Sequence[Line] = ()  # only of a fundraiser: from its report to its ledger's total
    explained: Mapping[Count, Cents] = field(default_factory=dict)  # of each one's difference


def audited_ledger(club: ClubFile, subject: Season | Night) -> list[LedgerLine]:
    """Return the movements and voids, with the claims that were written or changed by hand."""
    if isinstance(subject, Night):
        return ledger_lines(club, LedgerFilter(night=subject.id, by_hand=True))
    return ledger_lines(club, LedgerFilter(subject, by_hand=True))


def audit_of(club: ClubFile, subject: Season | Night) -> Audit:
    """Gather a night's papers, or those dated in a period. Refuse if it has no money at all."""
    with club.reading():
        lines = audited_ledger(club, subject)
        slips, agreed = bank_papers.deposit_slips(club), bank_papers.agreed_statements(club)
        if isinstance(subject, Night):
            movements = [line.entry for line in lines if not line.entry.void]
            slips = slips_for(movements, slips)
            agreed = agreements_for(movements, slips, agreed)
            counts = counting.cash_counts(club, subject.id)
            events = [subject] if subject.kind == "fundraiser" else []
        else:
            slips = [slip for slip in slips if subject.includes(slip.day)]
            agreed = [agreement for agreement in agreed if subject.includes(agreement.day)]
            counts = [count for count in counting.cash_counts(club) if subject.includes(count.date)]
            held = (one for one in nights.fundraisers(club) if subject.includes(one.date))
            events = [nights.night_of(club, one.id) for one in held]
        if not (lines or counts or agreed or any(night.ledger for night in events)):
            raise Refusal(f"No money is recorded for {subject.name}, so there is nothing to audit.")
        return Audit(
            subject,
            report_on(club, subject),
            [AuditedEvent(e, report_on(club, e), load_changes(club, e.id)) for e in events],
            [(c, nights.night_of(club, c.night) if c.night else None) for c in counts],
            slips,
            bank_papers.reconciliations(club, agreed),
            lines,
            _debtors(club, subject),
            event_banking(club, subject, lines, slips) if isinstance(subject, Night) else (),
            _tie(club, subject, lines),
            {count: explained_part(club, count) for count in counts},
        )


def _tie(club: ClubFile, subject: Season | Night, lines: list[LedgerLine]) -> list[Line]:
    if not isinstance(subject, Night) or subject.kind != "fundraiser":
        return []
    came_in, went_out = totals(lines)
    return tie_out(figures_of_night(club, subject), came_in - went_out)


def _debtors(club: ClubFile, subject: Season | Night) -> list[Debtor]:
    """Return who still owes for a night, or everyone who had a balance at the end of a period."""
    if isinstance(subject, Night):
        charges = owed_for(club, subject)
        owed: Counter[PersonId] = Counter()
        for charge in charges:
            owed[charge.entry.person or 0] += charge.left
        theirs = (charge for who in +owed for charge in settlement_of(club, who).charges)
        paid_fees = (c for c in theirs if is_passed_on_fee(c.entry) and not c.left)
        return debtors(+owed, [*charges, *paid_fees], everyone(club))
    so_far = [entry for entry in all_entries(club) if entry.date <= subject.end]
    headings = load_headings(club)
    settlements = settle_all(so_far, open_nights(headings)).values()
    every = (charge for settlement in settlements for charge in settlement.charges)
    return debtors(books(so_far, headings).owed, every, everyone(club))
