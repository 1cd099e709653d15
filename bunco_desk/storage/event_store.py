"""This store keeps a night's tickets, supporters, gifts, lots, baskets, wares and letter."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from sqlalchemy import Connection, Table

from bunco_desk.domain.model.event import (
    Basket,
    Draw,
    Event,
    Gift,
    Letter,
    Lot,
    Supporter,
    TicketRecord,
    TicketType,
    Ware,
    Worth,
)
from bunco_desk.storage import schema
from bunco_desk.storage.connection import run
from bunco_desk.storage.rows import Row, fetch, sync

_PARTS: dict[str, tuple[Table, type[Any]]] = {
    "types": (schema.ticket_types, TicketType),
    "tickets": (schema.tickets, TicketRecord),
    "supporters": (schema.supporters, Supporter),
    "gifts": (schema.gifts, Gift),
    "lots": (schema.lots, Lot),
    "wares": (schema.wares, Ware),
    "letter": (schema.letters, Letter),
    "baskets": (schema.baskets, Basket),
    "draws": (schema.draws, Draw),
    "worths": (schema.worths, Worth),
}
# A club night has none of it, and pays for one query.
_WHICH_PARTS_EXIST = "SELECT " + ", ".join(
    f"EXISTS (SELECT 1 FROM {table.name} WHERE night_id = ?)" for table, _ in _PARTS.values()
)
_NO_EVENT = Event()


def read_event(connection: Connection, night_id: int) -> Event:
    (used,) = run(connection, _WHICH_PARTS_EXIST, [night_id] * len(_PARTS))
    parts: dict[str, Any] = {}
    for (name, (table, kind)), is_used in zip(_PARTS.items(), used, strict=True):
        if is_used:
            rows = fetch(connection, table, "position", night_id=night_id)
            records = tuple(kind(**_fields(row)) for row in rows)
            parts[name] = records[0] if kind is Letter else records
    return Event(**parts) if parts else _NO_EVENT


def write_event(connection: Connection, night_id: int, old: Event, new: Event) -> None:
    for name, (table, _) in _PARTS.items():
        before, after = _records(old, name), _records(new, name)
        if before != after:
            rows = _changed(night_id, before, after), _changed(night_id, after, before)
            sync(connection, table, *rows)


def _records(event: Event, name: str) -> Sequence[Any]:
    part = getattr(event, name)
    if isinstance(part, Letter):
        return () if part == Letter() else (part,)
    records: Sequence[Any] = part
    return records


def _changed(night_id: int, records: Sequence[Any], others: Sequence[Any]) -> Iterator[Row]:
    """Yield a row for each record that differs from the one at its position in `others`."""
    for position, record in enumerate(records):
        if position >= len(others) or record != others[position]:
            row = asdict(record) | {"night_id": night_id, "position": position}
            if "bundles" in row:
                row["bundles"] = json.dumps(row["bundles"])
            yield row


def _fields(row: Row) -> dict[str, Any]:
    fields = {name: cell for name, cell in row.items() if name not in ("night_id", "position")}
    if "bundles" in fields:
        fields["bundles"] = tuple(map(tuple, json.loads(fields["bundles"])))
    return fields
