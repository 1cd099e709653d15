"""What a row's statuses and items mean. One that is not known is a question."""

import re
from collections.abc import Callable, Sequence
from typing import cast

from bunco_desk.exchange.sheets import values
from bunco_desk.exchange.sheets.findings import Question
from bunco_desk.exchange.sheets.plan import IGNORE, Plan
from bunco_desk.exchange.tickets import words
from bunco_desk.exchange.tickets.figures import Figures
from bunco_desk.exchange.tickets.sources import Source
from bunco_desk.exchange.tickets.words import STATUSES, Goods, Item, Status

STATUS_ANSWERS = {
    "paid": "She is coming, and has paid",
    "unpaid": "She is coming, and has not paid",
    "refunded": "It was refunded",
    "void": "She is not coming: leave it out",
}
GOODS_ANSWERS = {
    "ticket": "A ticket",
    "gift": "A donation",
    "sponsor": "A sponsorship, with no seat",
    "raffle": "Raffle tickets",
    "sale": "Something else that was sold",
}
_DISPUTES: dict[str, Status] = {
    "(dispute )?lost|charge refunded|accepted": "refunded",
    "(dispute )?won|none|no|false|0|warning closed|not disputed": "fine",
}


class Unanswered(Exception):
    """The row waits for her answer."""


class Sense:
    def __init__(
        self, plan: Plan, source: Source, rows: Sequence[Figures], ask: Callable[[Question], None]
    ) -> None:
        self._plan, self._source, self._ask = plan, source, ask
        names = {item.name for one in rows for item in one.items}
        self._has_plain_tickets = any(words.goods_of(name) == "ticket" for name in names)
        prices = {(one.written_total or 0) / max(1, one.count) for one in rows if one.items}
        self._is_mixed = len(names) > 1 and (self._has_plain_tickets or len(prices) > 1)
        said = {cell.casefold() for one in rows for cell in one.row.all("status")}
        self._lists_events = bool(said & {"payment", "charge", "sale"})

    def is_refund_row(self, one: Figures) -> bool:
        """Whether it is the refund of another row, and not a sale that was refunded."""
        is_event = self._lists_events and "refund" in map(str.casefold, one.row.all("status"))
        return one.is_minus or is_event

    def is_no_sale(self, one: Figures) -> bool:
        """A payment account's own business, such as a withdrawal."""
        kinds = " ".join(
            cell for key in ("items", "ticket_type", "status") for cell in one.row.all(key)
        )
        is_its_own = re.search(
            r"(?i)withdraw|transfer\b|payout|bank deposit|\bhold for|\bfee$", kinds
        )
        return bool(is_its_own) and (one.is_minus or not one.row.has_name)

    def status(self, one: Figures) -> tuple[Status, str]:
        """The one that overrules the row's others, and where the row says so."""
        found: list[tuple[Status, str]] = [("fine", "")]
        unknown, plan = [], self._plan
        for column, key in enumerate(plan.meanings):
            cell = one.row.cells[column]
            if key in (
                "status",
                "coming",
                "dispute",
                "paid",
                "method",
                "reference",
            ) and not values.is_nothing(cell):
                said = plan.answer(column, one.row.read_cell(column, str))
                status = said if said in STATUSES else self._read(one, key, column)
                if status:
                    found.append((status, f"Its {plan.title(column)} is “{cell[:40]}”."))
                elif said != IGNORE:
                    unknown.append(column)
        worst = max(found, key=lambda pair: STATUSES.index(pair[0]))
        if unknown and worst[0] not in ("void", "refunded"):
            cell = one.row.cells[unknown[0]]
            text = (
                f"“{cell[:40]}”, under “{plan.title(unknown[0])}”, is a status that is not known."
            )
            self._ask(Question(plan, unknown[0], text, STATUS_ANSWERS, cell))
            raise Unanswered(text)
        return worst

    def _read(self, one: Figures, key: str, column: int) -> Status | None:
        cell, title = one.row.cells[column], self._plan.header[column].casefold()
        status = self._source.statuses.get(cell.casefold()) or words.status_of(cell)
        said = words.yes_or_no(cell)
        if key == "dispute":
            plain = cell.casefold().replace("_", " ")
            return next((s for known, s in _DISPUTES.items() if re.fullmatch(known, plain)), None)
        if key == "paid":
            return status if status in ("refunded", "void") else "fine"
        if key in ("method", "reference"):
            return "unpaid" if status == "unpaid" else "fine"
        if key == "coming":
            return status or (None if said is None else "fine" if said else "void")
        if words.is_partly_refunded(cell):
            return "fine" if one.money.get("refund") or one.cancelled else None
        is_payment = re.search("pay|financ|transaction", title)
        if status == "fine" and is_payment and "complete" in cell.casefold():
            return "paid"
        if status is None and said is not None and (said or is_payment):
            return "unpaid" if not said else "paid" if is_payment else "fine"
        return status or ("fine" if values.read_role(cell) else None)

    def goods(self, one: Figures, item: Item, has_money: bool) -> Goods:
        plan = self._plan
        columns = (*plan.columns("items"), *plan.columns("ticket_type"))
        column = next((n for n in columns if item.name in one.row.cells[n]), columns[0])
        if (said := plan.answer(column, item.name)) in GOODS_ANSWERS:
            return cast(Goods, said)
        title, is_sponsor = plan.header[column].casefold(), "sponsor" in item.name.casefold()
        goods = words.goods_of(item.name)
        is_a_type = re.search("ticket|type|admission|sign up", title)
        if goods == "sale" and is_a_type and re.search("(?i)ticket|admission|seat", item.name):
            return "sale" if re.search(r"(?i)(drink|wine|beer) tickets?", item.name) else "ticket"
        if (
            goods
            or not has_money
            or said == IGNORE
            or not (is_sponsor or (self._is_mixed and not is_a_type))
        ):
            return goods or "ticket"
        text = f"“{item.name[:40]}”, under “{plan.title(column)}”, may or may not be a seat."
        self._ask(Question(plan, column, text, GOODS_ANSWERS, item.name))
        raise Unanswered(text)
