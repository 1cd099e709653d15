"""The rows of Venmo, PayPal, Cash App and Square are read here.

Each function takes one line of its app's statement, and gives `None` for one that says nothing.
"""

import re
from dataclasses import replace

from bunco_desk.domain.bookkeeping.accounts import BANK, CASH, usual_account
from bunco_desk.domain.reconciling.statements import Sort, StatementRow
from bunco_desk.exchange.statements.lines import Line, Read, moving, of_type, with_status
from bunco_desk.exchange.tickets import words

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
    "preapproved|debit card|currency conversion": "other",
    "payment|donation": "payment",
}
_CASH_APP: dict[str, Sort] = {
    "withdrawal|cash out|cash in|deposit|add cash": "transfer",
    "refund": "refund",
    "p2p": "payment",
    "cash card|cash app pay": "other",
}


def venmo(line: Line) -> Read | None:
    kind = line.text("type")
    transaction_id = line.id("id", "transaction id")
    is_transaction = (
        line.text("amount total")
        or (kind and line.text("datetime", "date"))
        or len(transaction_id) > 15
    )
    if not is_transaction:
        return _venmo_balances(line)
    amount = line.amount("amount total")
    fee = abs(line.money("amount fee") or 0)
    # A charge is from whoever asked for the money, so its two names are the other way round.
    is_charge = kind.casefold() == "charge"
    who = line.text("from" if (amount > 0) != is_charge else "to")
    day = line.day("datetime", "date")
    row = StatementRow(line.number, day, amount, fee, who, line.text("note"))
    row = of_type(replace(row, id=transaction_id, method="venmo"), kind, _VENMO)
    pocket = line.text("destination" if amount > 0 else "funding source").casefold()
    if row.sort != "transfer" and pocket and "venmo balance" not in pocket:
        row = replace(row, aside=amount, aside_in=BANK)
    net = line.money("amount net")
    if net is not None and abs(net) > abs(amount) and amount < 0:
        row = replace(row, fee=abs(net) + amount)
    row = with_status(row, line.text("status"))
    if row.aside:
        return replace(moving(row), moves=0)
    return replace(moving(row), fee_in_doubt=bool(fee) and net is None and not row.left_out)


def _venmo_balances(line: Line) -> Read | None:
    opening, closing = line.money("beginning balance"), line.money("ending balance")
    if opening is None and closing is None:
        return None
    return Read(opening=opening, closing=closing)


def paypal(line: Line) -> Read | None:
    if not line.text("date", "gross", "amount"):
        return None
    kind = line.text("type", "description")
    balance = line.money("balance")
    note = line.text("note", "subject", "item title")
    amount = line.amount("gross", "amount")
    fee = -(line.money("fee", "fees") or 0)
    row = StatementRow(line.number, line.day("date"), amount, fee, line.text("name"), note)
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
    who = line.text("name of sender receiver")
    fee = abs(line.money("fee") or 0)
    amount, net = line.amount("amount"), line.money("net amount")
    before_fee = net + fee if fee and net else amount
    note = re.sub(r"(?i)^\$[\d.,]+ payment (from|to) .*", "", line.text("notes"))
    row = StatementRow(line.number, line.day("date"), before_fee, fee, who, note)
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
    amount = line.amount("total collected")
    fee = -(line.money("fees") or 0)
    row = StatementRow(
        line.number,
        line.day("date"),
        amount,
        fee,
        line.text("customer name"),
        line.text("description"),
    )
    row = replace(row, id=line.id("payment id", "transaction id"), method="card")
    row = _with_other_tenders(row, line)
    sorts: dict[str, Sort] = {"refund": "refund", "^(payment)?$": "payment"}
    return moving(
        with_status(of_type(row, line.text("event type"), sorts), line.text("transaction status"))
    )


def _with_other_tenders(row: StatementRow, line: Line) -> StatementRow:
    """Set aside what was not paid by card, which never reaches Square's account."""
    cash = line.money("cash") or 0
    gift_card = line.money("square gift card", "gift card") or 0
    other = line.money("other tender") or 0
    aside = cash + gift_card + other
    if not (gift_card or other):
        return replace(row, aside=cash, aside_in=CASH if cash else "")
    if cash:
        row = replace(row, doubt="It was paid partly in cash and partly by another tender.")
    if other != row.amount:  # a part of a payment cannot wait as a check, to be deposited
        return replace(row, aside=aside, aside_in="other")
    method = words.method_in(line.text("other tender type")) or "other"
    method = "other" if method == "card" else method  # it went through another firm's terminal
    note = line.text("other tender note")
    number = (note if note.isdigit() else words.check_number(note)) if method == "check" else ""
    account = usual_account(method, row.amount > 0)
    return replace(row, aside=aside, aside_in=account, method=method, reference=number)
