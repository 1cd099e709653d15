"""The audit packet is one ZIP, with a PDF for each kind of paper and the ledger as a workbook."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from bunco_desk.domain.basics.words import count, listed
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.seasons import Season
from bunco_desk.exchange.files import replacing
from bunco_desk.exchange.workbook.books import ledger_workbook
from bunco_desk.printing.document import Page
from bunco_desk.printing.output import pages_pdf
from bunco_desk.printing.sheets.audit import changes_pages, contents_pages, owing_pages
from bunco_desk.printing.sheets.bank import DepositSlip, ReconciliationSheet
from bunco_desk.printing.sheets.money import CashCountSheet, TreasurersReport
from bunco_desk.printing.stationery import Stationery
from bunco_desk.services.reporting.audit import Audit, audit_of
from bunco_desk.storage.club_file import ClubFile

_LEDGER = "Ledger.xlsx"


@dataclass(frozen=True, slots=True)
class _Paper:
    """A paper is one PDF of the packet. With no pages, the cover says that there is none."""

    title: str
    pages: list[Page]
    holds: str
    why_none: str = ""

    @property
    def in_contents(self) -> tuple[str, str]:
        return (f"{self.title}.pdf", self.holds) if self.pages else (self.title, self.why_none)


def export_audit_packet(
    club: ClubFile, subject: Season | Night, path: Path, stationery: Stationery
) -> None:
    """Write the packet of a night or a period. If any part fails, an older file stays as it was."""
    audit = audit_of(club, subject)
    papers = _papers(audit, stationery)
    voids = sum(line.entry.void is not None for line in audit.ledger)
    ledger = f"{count(len(audit.ledger) - voids, 'line')}, and {count(voids, 'void')}"
    if audit.banking:
        ledger += ". Its Deposits sheet has any deposits, transfers, floats and shared payments."
    contents = [*(paper.in_contents for paper in papers), (_LEDGER, ledger)]
    if audit.tie:
        contents.append(("Its sheet Report to ledger", "Why the report and the ledger differ"))
    cover = _Paper("Contents", contents_pages(stationery, subject.name, contents), "")
    with replacing(path) as draft, ZipFile(draft, "w", ZIP_DEFLATED) as packet:
        for paper in (cover, *papers):
            if paper.pages:
                pdf = pages_pdf(paper.pages, stationery, paper.title)
                packet.writestr(f"{paper.title}.pdf", pdf)
        workbook = ledger_workbook(club, audit.ledger, subject.name, audit.banking, audit.tie)
        packet.writestr(_LEDGER, workbook)


def _papers(audit: Audit, stationery: Stationery) -> list[_Paper]:
    def headed(night: Night | None) -> Stationery:
        day, title = (night.date, night.title) if night else (None, "")
        return replace(stationery, day=day, title=title)

    report = TreasurersReport(audit.report).pages(stationery)
    papers = [_Paper("Treasurer's report", report, audit.report.basis)]
    if audit.events and isinstance(audit.subject, Season):
        reports = _joined(TreasurersReport(one.report).pages(stationery) for one in audit.events)
        holds = f"The report of {count(len(audit.events), 'fundraiser')}, paid or not"
        papers.append(_Paper("Fundraisers", reports, holds))
    deposited = stationery.exact(sum(slip.total for slip in audit.slips))
    shared = ". They may hold other money too." if isinstance(audit.subject, Night) else ""
    reconciled = count(len(audit.reconciliations), "statement") + " that agreed"
    if differing := [one for one in audit.reconciliations if one.changed_since]:
        days = (f"{one.account_name} to {stationery.spell(one.day)}" for one in differing)
        reconciled += (
            f". The books have changed since, and no longer agree with {listed(days, most=2)}."
        )
    debts = [one.amount for one in audit.debtors if one.amount > 0]
    owing = count(len(debts), "person owes", "people owe")
    return [
        *papers,
        _Paper(
            "Who owes",
            owing_pages(stationery, audit),
            f"{owing} {stationery.exact(sum(debts))}" if debts else "Only whom the club owes",
            "None: nobody owes anything.",
        ),
        _Paper(
            "Cash counts",
            _joined(
                CashCountSheet(one, audit.explained.get(one, 0)).pages(headed(night))
                for one, night in audit.counts
            ),
            count(len(audit.counts), "count"),
            "None: no count of the cash box is recorded.",
        ),
        _Paper(
            "Deposit slips",
            _joined(DepositSlip(slip).pages(stationery) for slip in audit.slips),
            f"{count(len(audit.slips), 'deposit')}, of {deposited} in all{shared}",
            "None: no deposit is recorded.",
        ),
        _Paper(
            "Reconciliations",
            _joined(ReconciliationSheet(one).pages(stationery) for one in audit.reconciliations),
            reconciled,
            "None: no statement of that time has agreed with the books.",
        ),
        _Paper(
            "Changes after Finish",
            _joined(changes_pages(headed(event.night), event) for event in audit.events),
            count(sum(len(event.changes) for event in audit.events), "change"),
            "None: only a fundraiser keeps that list. See the ledger's voids.",
        ),
    ]


def _joined(sheets: Iterable[list[Page]]) -> list[Page]:
    return [page for pages in sheets for page in pages]
