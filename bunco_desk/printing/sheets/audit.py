"""These sheets are only in an audit packet: its contents, who owes, and changes after Finish."""

from collections.abc import Sequence
from datetime import date

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.words import respelled
from bunco_desk.domain.model.seasons import Season
from bunco_desk.printing.document import Page
from bunco_desk.printing.stationery import Stationery
from bunco_desk.printing.tables import Column, Row, Table, number, table_pages
from bunco_desk.services.reporting.audit import Audit, AuditedEvent
from bunco_desk.storage.night_changes import NightChange

_LINE, _TWO_LINES = 22, 32  # the heights of rows, in points


def contents_pages(
    stationery: Stationery, period: str, files: Sequence[tuple[str, str]]
) -> list[Page]:
    """Return the packet's cover. `files` has each paper's name, and what it holds or why not."""
    rows = [Row([name, respelled(holds, stationery.spell)]) for name, holds in files]
    table = Table([Column("Paper", 1), Column("What it holds", 2)], rows, _TWO_LINES)
    subtitle = f"{stationery.club} · {respelled(period, stationery.spell)} · {stationery.prepared}"
    return table_pages(stationery, "Audit packet", [table], subtitle, [("Audited by", "")])


def owing_pages(stationery: Stationery, audit: Audit) -> list[Page]:
    """Return the list of who owes the club and whom it owes, or no page if all are square."""
    owing = [one for one in audit.debtors if one.amount > 0]
    ahead = [one for one in audit.debtors if one.amount < 0]
    tables = []
    if owing:
        rows = [
            Row(
                [
                    one.name,
                    ", ".join(one.what),
                    stationery.spell(one.since) if one.since else None,
                    stationery.exact(one.amount),
                ]
            )
            for one in owing
        ]
        total = stationery.exact(sum(one.amount for one in owing))
        rows.append(Row(["Total owed to the club", None, None, total], strong=True))
        columns = [Column("Who owes", 2), Column("For", 2.4), Column("Since", 1.1)]
        tables.append(Table([*columns, number("Amount")], rows, _TWO_LINES))
    if diverted := [one for one in owing if one.to_fee]:
        rows = [Row([one.name, stationery.exact(one.to_fee)]) for one in diverted]
        title = "Paid, but taken first for the bank's fee for a bounce"
        tables.append(Table([Column(title, 5.5), number("Amount")], rows, _LINE))
    if ahead:
        rows = [Row([one.name, stationery.exact(-one.amount)]) for one in ahead]
        total = stationery.exact(-sum(one.amount for one in ahead))
        rows.append(Row(["Total that the club owes", total], strong=True))
        columns = [Column("Paid ahead, or to be repaid", 5.5), number("Amount")]
        tables.append(Table(columns, rows, _LINE))
    subject = audit.subject
    about = [stationery.club, respelled(subject.name, stationery.spell), stationery.prepared]
    if isinstance(subject, Season) and subject.end < date.today():
        about.insert(2, f"as it stood on {stationery.spell(subject.end)}")
    if not tables:
        return []
    return table_pages(stationery, "Who owes", tables, " · ".join(about), plain=True)


def changes_pages(stationery: Stationery, event: AuditedEvent) -> list[Page]:
    """Return the list of what was added, changed or taken away since an event was finished."""
    night = event.night

    def amount(cents: Cents | None) -> str | None:
        return None if cents is None else stationery.exact(cents)

    rows = [
        Row([stationery.spell(one.day), _words(one), amount(one.before), amount(one.after)])
        for one in event.changes
    ]
    has_ended = night.finished or night.reopened or night.locked
    nothing = "No change is recorded." if has_ended else "It has not been finished."
    columns = [Column("Changed on", 1.1), Column("What", 3.6), number("Before"), number("After")]
    table = Table(columns, rows or [Row([None, nothing])], _TWO_LINES if rows else _LINE)
    lock = f"Locked on {stationery.spell(night.locked)}" if night.locked else "Not locked"
    subtitle = f"{stationery.occasion}\n{lock} · {stationery.prepared}"
    if rows:
        subtitle += (
            "\nAn amount with a minus is money that went out. A shared payment is shown whole."
        )
    return table_pages(stationery, "Changes after Finish", [table], subtitle, plain=True)


def _words(change: NightChange) -> str:
    if change.before is None and change.after is None:
        words = change.action
    elif change.before is None or change.after is None:
        words = f"{change.what}, {'added' if change.before is None else 'taken away'}"
    elif change.before == change.after:
        words = f"{change.what}, its details changed"
    else:
        words = change.what
    return f"{words} (after the lock)" if change.was_locked else words
