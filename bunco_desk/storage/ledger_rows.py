"""These queries read the ledger's rows as entries. `ledger_store` writes them."""

from dataclasses import fields
from datetime import date
from operator import attrgetter, itemgetter

from sqlalchemy import ColumnElement, Connection, or_, select

from bunco_desk.domain.bookkeeping.accounts import CHECKS
from bunco_desk.domain.model.ledger import KINDS, MOVING, Entry
from bunco_desk.storage.connection import run
from bunco_desk.storage.rows import Row, fetch
from bunco_desk.storage.schema import ledger

_IDS = ("person", "night", "season", "payer")
_FIELDS = [field.name for field in fields(Entry)]
_IN_ORDER = [f"{name}_id" if name in _IDS else name for name in _FIELDS]
_values = attrgetter(*_FIELDS)
_cells = itemgetter(*_IN_ORDER)


_RARER = tuple(key for key, kind in KINDS.items() if kind.debt and key not in ("pay_in", "payment"))

# What can bear on someone's debts, apart from one night. It leaves out each night on which the
# person paid just the pay-in and was handed no more than was won, which is nearly all of them.
_UNSETTLED = f"""
SELECT {", ".join(_IN_ORDER)} FROM ledger
WHERE void IS NULL AND person_id IS NOT NULL AND (night_id IS NULL OR (night_id, person_id) IN (
    SELECT night_id, person_id FROM ledger WHERE void IS NULL AND night_id != ? GROUP BY 1, 2
    HAVING sum(CASE kind WHEN 'pay_in' THEN amount WHEN 'payment' THEN -amount ELSE 0 END)
        OR sum(CASE kind WHEN 'prize_paid' THEN amount WHEN 'award' THEN -amount ELSE 0 END) > 0
        OR sum(kind IN {_RARER})
)) ORDER BY id
"""
_CARRIES = tuple(key for key, kind in KINDS.items() if "carried" in (kind.debit, kind.credit))
_SUMMED = f"""
WITH apart AS (
    SELECT id FROM nights WHERE kind = 'fundraiser' OR NOT finished
    UNION SELECT night_id FROM ledger
    WHERE void IS NULL AND night_id IS NOT NULL AND kind IN ('award', 'prize_paid', 'prize_owed')
    GROUP BY night_id, person_id
    HAVING sum(CASE kind WHEN 'prize_paid' THEN -amount ELSE amount END)
)
SELECT kind, sum(amount), person_id, '', NULL, NULL FROM ledger
WHERE void IS NULL AND kind NOT IN {_CARRIES} AND (night_id IS NULL OR night_id NOT IN apart)
GROUP BY kind, person_id
UNION ALL SELECT kind, sum(amount), person_id, CASE WHEN kind IN {_CARRIES} THEN what ELSE '' END,
    night_id, from_night
FROM ledger WHERE void IS NULL AND (kind IN {_CARRIES} OR night_id IN apart) GROUP BY 1, 3, 4, 5, 6
"""
_NEWEST = f"""
SELECT coalesce(payment, id) FROM ledger WHERE void IS NULL AND +kind IN {tuple(sorted(MOVING))}
ORDER BY date DESC, id DESC LIMIT ?
"""
_OVERPAID = """
SELECT DISTINCT person_id FROM ledger WHERE void IS NULL AND kind IN ('award', 'prize_paid')
GROUP BY person_id, night_id HAVING sum(CASE kind WHEN 'award' THEN -amount ELSE amount END) > 0
"""


def read_entries(connection: Connection, *where: ColumnElement[bool]) -> tuple[Entry, ...]:
    """Return the entries that meet these conditions, without the voids."""
    return _read(connection, ledger.c.void.is_(None), *where)


def read_voids(connection: Connection, *where: ColumnElement[bool]) -> tuple[Entry, ...]:
    return _read(connection, ledger.c.void.is_not(None), *where)


def _read(connection: Connection, *where: ColumnElement[bool]) -> tuple[Entry, ...]:
    query = select(*(ledger.c[name] for name in _IN_ORDER)).where(*where).order_by(ledger.c.id)
    return tuple(Entry(*row) for row in connection.execute(query))


def entries_of_night(connection: Connection, night: int) -> tuple[Entry, ...]:
    rows = fetch(connection, ledger, "id", night_id=night)
    return tuple(Entry(*_cells(row)) for row in rows if row["void"] is None)


def summed_entries(connection: Connection) -> list[Entry]:
    """Return far fewer entries that give the same `books`.

    A finished club night whose prizes are all settled needs none of its own.
    """
    return [
        Entry(kind, date.min, amount, person, what, night=night, from_night=from_night)
        for kind, amount, person, what, night, from_night in run(connection, _SUMMED)
    ]


def latest_movements(connection: Connection, most: int) -> list[Entry]:
    is_live = ledger.c.void.is_(None), ledger.c.kind.in_(MOVING)
    latest = select(ledger.c.id).where(*is_live).order_by(ledger.c.id.desc()).limit(most)
    return list(_read(connection, ledger.c.id.in_(latest)))


def newest_payments(connection: Connection, most: int) -> tuple[Entry, ...]:
    """Return the `most` movements with the latest dates, and the other lines of their payments."""
    ids = [payment for (payment,) in run(connection, _NEWEST, (most,))]
    is_first = ledger.c.id.in_(ids) & ledger.c.payment.is_(None)
    return read_entries(connection, is_first | ledger.c.payment.in_(ids))


def overpaid_winners(connection: Connection) -> list[int]:
    """Return everyone whom some night has handed more than it has awarded them."""
    return [person for (person,) in run(connection, _OVERPAID)]


def unsettled_entries(connection: Connection, apart_from: int) -> list[Entry]:
    """Return the entries that can bear on anyone's debts, apart from one night's."""
    rows = run(connection, _UNSETTLED, (apart_from,))
    return [Entry(kind, date.fromisoformat(day), *rest) for kind, day, *rest in rows]


def entry_with_id(connection: Connection, entry_id: int | None) -> Entry | None:
    """Return the entry with this id, unless it is void or gone."""
    return next(iter(read_entries(connection, ledger.c.id == entry_id)), None) if entry_id else None


def lines_of_payment(connection: Connection, payment_id: int | None) -> tuple[Entry, ...]:
    """Return a payment's lines, without the voids."""
    is_first = (ledger.c.id == payment_id) & ledger.c.payment.is_(None)
    return read_entries(connection, is_first | (ledger.c.payment == payment_id))


def transfers_with(connection: Connection, transfer: Entry) -> tuple[Entry, ...]:
    """Return the transfers of the same deposit as this one, itself included."""
    c, first = ledger.c, transfer.deposit or transfer.id
    return read_entries(connection, c.kind == "transfer", (c.id == first) | (c.deposit == first))


def check_entries(connection: Connection) -> tuple[Entry, ...]:
    """Return every movement that can bear on Checks to deposit."""
    c = ledger.c
    touches = or_(c.method == "check", c.account == CHECKS, c.to_account == CHECKS)
    return read_entries(connection, touches, c.kind.in_(MOVING))


def row_of(entry: Entry) -> Row:
    return dict(zip(_IN_ORDER, _values(entry), strict=True))
