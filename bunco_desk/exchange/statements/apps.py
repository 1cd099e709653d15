"""The rows of Venmo, PayPal, Cash App and Square."""

import re
from dataclasses import replace

from bunco_desk.domain.bookkeeping.accounts import BANK, CASH
from bunco_desk.domain.reconciling.statements import Sort, StatementRow
from bunco_desk.exchange.statements.lines import Line, Read, moving, of_type, with_status

_VENMO: dict[str, Sort] = {
    "transfer|add (funds|money)|cash ?out": "transfer",
    "refund": "refund",
    "^(payment|charge)$": "payment",
    "merchant|card|purchase": "other",
}
_PAYPAL: dict[str, Sort] = {
    "withdraw|bank deposit|card deposit|transfer|add funds|auto-?sweep": "transfer",
    "refund|payment reversal|chargeback": "refund",
    "fee": "fee",
    "preapproved|debit card": "other",
    "payment|donation": "payment",
}
_CASH_APP: dict[str, Sort] = {
    "withdrawal|cash out|cash in|deposit|add cash": "transfer",
    "refund": "refund",
    "p2p": "payment",
    "cash card|cash app pay": "other",
}


def venmo(line: Line) -> Read | None:
    kind, total = line.text("type"), line.text("amount total")
    when = line.text("datetime", "date")
    if not (total or (kind and when) or len(line.id("id", "transaction id")) > 15):
        opening, closing = line.money("beginning balance"), line.money("ending balance")
        return (
            None if opening is None and closing is None else Read(opening=opening, closing=closing)
        )
    amount, fee = line.amount("amount total"), abs(line.money("amount fee") or 0)
    who = line.text("from" if (amount > 0) != (kind.casefold() == "charge") else "to")
    row = StatementRow(
        line.number, line.day("datetime", "date"), amount, fee, who, line.text("note")
    )
    row = of_type(replace(row, id=line.id("id", "transaction id"), method="venmo"), kind, _VENMO)
    pocket = line.text("destination" if amount > 0 else "funding source").casefold()
    if row.sort != "transfer" and pocket and "venmo balance" not in pocket:
        row = replace(row, aside=amount, aside_in=BANK)
    net = line.money("amount net")
    if net is not None and abs(net) > abs(amount) and amount < 0:
        row = replace(row, fee=abs(net) + amount)
    read = moving(with_status(row, line.text("status")))
    if row.aside:
        return replace(read, moves=0)
    return replace(
        read, fee_in_doubt=bool(fee) and net is None and not (read.row and read.row.left_out)
    )


def paypal(line: Line) -> Read | None:
    if not line.text("date", "gross", "amount"):
        return None
    kind, balance = line.text("type", "description"), line.money("balance")
    note = line.text("note", "subject", "item title")
    amounts = line.amount("gross", "amount"), -(line.money("fee", "fees") or 0)
    row = StatementRow(line.number, line.day("date"), *amounts, line.text("name"), note)
    row = replace(row, id=line.id("transaction id"), method="paypal")
    if line.text("balance impact").casefold() == "memo" or re.search(
        "(?i)cart item|^(general )?authori[sz]ation$|invoice (sent|received)|request", kind
    ):
        return Read(replace(row, left_out="It only repeats or announces an amount."))
    if re.search(r"(?i)\bhold\b|payment release", kind):
        return replace(
            moving(row, balance), row=replace(row, left_out="A hold and its reversal cancel.")
        )
    row = with_status(of_type(row, kind, _PAYPAL), line.text("status"))
    return moving(replace(row, pending=row.pending and row.sort != "transfer"), balance)


def cash_app(line: Line) -> Read | None:
    if not line.text("date", "amount"):
        return None
    who, fee = line.text("name of sender receiver"), abs(line.money("fee") or 0)
    amount, net = line.amount("amount"), line.money("net amount")
    note = re.sub(r"(?i)^\$[\d.,]+ payment (from|to) .*", "", line.text("notes"))
    row = StatementRow(
        line.number, line.day("date"), net + fee if fee and net else amount, fee, who, note
    )
    row = of_type(
        replace(row, id=line.id("transaction id"), method="cashapp"),
        line.text("transaction type"),
        _CASH_APP,
    )
    if amount < 0 and row.sort != "transfer" and not re.search("(?i)^$|cash", line.text("account")):
        row = replace(row, aside=row.amount, aside_in=BANK)
    return moving(with_status(row, line.text("status")))


def square(line: Line) -> Read | None:
    if not line.text("date", "total collected"):
        return None
    amounts = line.amount("total collected"), -(line.money("fees") or 0)
    row = StatementRow(
        line.number,
        line.day("date"),
        *amounts,
        line.text("customer name"),
        line.text("description"),
    )
    row = replace(row, id=line.id("payment id", "transaction id"), method="card")
    if cash := line.money("cash"):
        row = replace(row, aside=cash, aside_in=CASH)
    sorts: dict[str, Sort] = {"refund": "refund", "^(payment)?$": "payment"}
    return moving(
        with_status(of_type(row, line.text("event type"), sorts), line.text("transaction status"))
    )
