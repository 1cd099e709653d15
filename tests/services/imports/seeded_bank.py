"""An invented bank, which words, signs, dates and numbers its rows as a seed says."""

import csv
from dataclasses import dataclass
from datetime import date, timedelta

from bunco_desk.domain.basics.money import plain_amount
from bunco_desk.domain.reconciling.verdicts import Answer
from bunco_desk.exchange.imports import load_files
from bunco_desk.exchange.sheets.reading import read_plans

WORDINGS = {
    "zelle": (
        "Zelle payment from {who} {code}",
        "TD ZELLE RECEIVED {code} Zelle {who}",
        "Zelle CR {who}",
        "QWIKSEND XCRED {code} {who}",
        "Deposit Zelle Transfer Conf# {code}; {who}",
        "P2P {who} ON 01/02 REF # {code}",
    ),
    "deposit": ("DEPOSIT", "Deposit Branch 0042", "MOBILE DEPOSIT : REF NUMBER :{code}"),
    "returned": ("DEPOSITED ITEM RETURNED", "RETURN ITEM CHARGEBACK {code}", "RETOUR EFFET"),
    "fee": ("RETURNED ITEM FEE", "Deposited Item Returned Charge", "Withdrawal Fee NSF"),
    "check": ("CHECK {number}", "Check # 000{number}", "Share Draft {number}", "CHECK"),
    "purchase": ("{who} {code}", "POS PURCHASE {who}", "CHECKCARD 0101 {who}", "Withdrawal {who}"),
    "interest": ("INTEREST PAYMENT", "Deposit Dividend"),
    "payout": ("Eventbrite EDI PYMNTS {code}", "Deposit ACH EVENTBRITE INC"),
}


@dataclass(eq=False)
class Event:
    """Something that the bank shows on `day`, and the right answer about it."""

    kind: str
    day: date
    amount: int
    truth: Answer
    who: str = ""
    number: str = ""
    recorded_on: date | None = None  # if the books had it before any statement did


class Bank:
    def __init__(self, dice, path, opening):
        self.dice, self.path, self.opening = dice, path, opening
        self.events, self.last_shown = [], None
        self.wordings = {kind: dice.choice(ways) for kind, ways in WORDINGS.items()}
        self.signs = dice.choice(["signed", "two columns", "type", "balance only"])
        self.dates = dice.choice(["%Y-%m-%d", "%d %b %Y", "%b %d, %Y"])
        self.ids = dice.choice(["none", "steady", "by place", "changing"])
        self.names = dice.choice(["{0} {1}", "{1} {0}", "{1}, {0} Q", "{0} Q {1}"])
        self.is_newest_first = dice.random() < 0.5
        self.moves_dates = dice.random() < 0.5

    def add(self, *facts, **more):
        self.events.append(Event(*facts, **more))

    def download(self, first, last):
        """Gives the statement and the event of each row. Rows at its end may post later."""
        if self.moves_dates and self.last_shown and self.last_shown.kind == "zelle":
            self.last_shown.day += timedelta(2)
        events = sorted((e for e in self.events if first <= e.day <= last), key=lambda e: e.day)
        balance = self.opening + sum(e.amount for e in self.events if e.day < first)
        words = {"Date": first.strftime(self.dates), "Description": "Beginning balance"}
        rows = [words | {"Balance": plain_amount(balance)}]
        for place, event in enumerate(events):
            balance += event.amount
            facts = {"Date": event.day.strftime(self.dates), "Description": self._words(event)}
            rows.append(facts | self._amounts(event) | {"Balance": plain_amount(balance)})
            if self.ids != "none":
                number = place if self.ids == "by place" else self.events.index(event)
                rows[-1]["Transaction ID"] = (
                    f"T{number}-{last.month if self.ids == 'changing' else 0}"
                )
        order = -1 if self.is_newest_first else 1
        with self.path.open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, rows[-1])
            writer.writeheader()
            writer.writerows(rows[::order])
        self.last_shown = events[-1]
        (statement,) = read_plans(load_files([self.path], "statement").plans).statements
        return statement, [[None, *events][::order][row.row - 2] for row in statement.rows]

    def _words(self, event):
        who = self.names.format(*event.who.split()) if event.kind == "zelle" else event.who
        code = f"9{self.events.index(event):05}AB"
        return self.wordings[event.kind].format(who=who.upper(), code=code, number=event.number)

    def _amounts(self, event):
        plain, is_in = plain_amount(abs(event.amount)), event.amount > 0
        if self.signs == "two columns":
            return {"Debit": "" if is_in else plain, "Credit": plain if is_in else ""}
        if self.signs == "type":
            return {"Type": "Credit" if is_in else "Debit", "Amount": plain}
        return {"Amount": plain_amount(event.amount) if self.signs == "signed" else plain}
