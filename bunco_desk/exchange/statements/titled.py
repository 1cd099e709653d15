"""The columns under a bank's header get their meanings here, by their titles and their cells."""

import re
from collections.abc import Sequence

from bunco_desk.exchange.sheets import dates, values
from bunco_desk.exchange.sheets.columns import title_words
from bunco_desk.exchange.statements import banks, wording
from bunco_desk.exchange.statements.lines import is_a_status
from bunco_desk.exchange.tickets.words import is_amount

_WIDEST = 200  # columns
_OF_WORDS = ("description", "note")  # these are chosen by their cells too
_POSTED = r"post(ed|ing)?|booked|cleared|settled|completed|processed"
_OF_A_DAY = (
    r"when|day|(date )?(settle(d|ment)|clear(ed|ing)|booked|entry|txn|tran|activity)( date)?"
)
_TYPE = r"((trans(action)?|tran|txn|activity|entry) )?(type|code)"
_OF_THE_ACCOUNT = r".*\b(account|acct|card|currency)\b.*"
_SENDER = r"(payer|payor|sender|remitter|from|paid by|received from)( name)?"
_RECIPIENT = r"(recipient|beneficiary|to|paid to)( name)?"
_OTHER_PARTY = r"(payee|counter ?party|other party|merchant|payee payer|payer payee)( name)?|name"


def titled_meanings(header: Sequence[str], below: Sequence[Sequence[str]]) -> tuple[str, ...]:
    """Return what each of a bank's columns means, by its title and the rows `below` it."""
    columns = _Columns(header, below)
    for key, patterns in banks.TITLES.items():
        if key not in _OF_WORDS:
            rivals = columns.titled(*patterns)
            columns.give(key, columns.filled_first(rivals) if key == "amount" else rivals)
    columns.choose_date()
    columns.choose_status()
    columns.choose_money()
    columns.choose_fee()
    columns.choose_description()
    columns.choose_parties()
    columns.choose_types()
    return tuple(columns.meanings)


def words_said(cells: Sequence[str]) -> int:
    """Measure how much a column says, by the different words in it."""
    return len({word for cell in cells for word in re.findall(r"[^\W\d]{2,}", cell.casefold())})


class _Columns:
    """These are one header's columns, while they are being given their meanings."""

    def __init__(self, header: Sequence[str], below: Sequence[Sequence[str]]) -> None:
        self.meanings = [""] * len(header)
        self._spellings = [title_words(title) for title in header[:_WIDEST]]
        self._rows = [row for row in below if sum(map(bool, row)) > 1 and row != header]

    def titled(self, *patterns: str) -> list[int]:
        """Return the free columns that have one of these titles, the earlier pattern's first."""
        columns = (
            column
            for pattern in patterns
            for column, titles in enumerate(self._spellings)
            if not self.meanings[column] and any(re.fullmatch(pattern, title) for title in titles)
        )
        return list(dict.fromkeys(columns))

    def give(self, key: str, columns: Sequence[int]) -> None:
        """Give the meaning to the first of these columns, if there is one."""
        if columns:
            self.meanings[columns[0]] = key

    def filled_first(self, columns: Sequence[int]) -> list[int]:
        return sorted(columns, key=lambda column: not self._cells(column))

    def _cells(self, column: int) -> list[str]:
        return [row[column] for row in self._rows if row[column]]

    def choose_date(self) -> None:
        """Take a column with a title like "Posted" for the date, if no other column is that."""
        if "date" not in self.meanings:
            titled = self.titled(_POSTED, _OF_A_DAY)
            self.give("date", [n for n in titled if any(map(dates.has_date, self._cells(n)))])

    def choose_status(self) -> None:
        """Take a column titled "State" for the status if it has one, and so is no address."""
        if "status" not in self.meanings:
            titled = self.titled("state|result")
            self.give("status", [n for n in titled if any(map(is_a_status, self._cells(n)))])

    def choose_money(self) -> None:
        """Read either one column of amounts or a pair, which is the plainer about direction."""
        if "amount" not in self.meanings:
            return
        pair = [n for n, key in enumerate(self.meanings) if key in ("debit", "credit")]
        amount = self.meanings.index("amount")
        has_pair = len(pair) == 2 and all(
            re.search(r"\d", row[pair[0]] + row[pair[1]]) for row in self._rows if row[amount]
        )
        for column in [amount] if has_pair else pair:
            self.meanings[column] = ""

    def choose_fee(self) -> None:
        """Pass over a column of fees if the amounts are titled as net, or if it has words."""
        if "fee" not in self.meanings:
            return
        fee = self.meanings.index("fee")
        titles = (self._spellings[n][0] for n, key in enumerate(self.meanings) if key == "amount")
        cells = [cell for cell in self._cells(fee) if not values.is_nothing(cell)]
        if any(title.startswith("net") for title in titles) or not all(map(is_amount, cells)):
            self.meanings = ["" if key in ("fee", "net") else key for key in self.meanings]

    def choose_description(self) -> None:
        """Take the column that says most. Names and memos count only if the others say nothing."""
        memos = self.titled(*banks.TITLES["note"])
        names = [n for n in self.titled(_OTHER_PARTY) if self._has_only_names(n)]
        all_titled = self.titled(*banks.TITLES["description"])
        others = [column for column in all_titled if column not in (*memos, *names)]
        memos = [column for column in memos if not self._is_an_advertisement(column)]
        names = [column for column in names if not self._is_the_holder(column)]
        for rivals in (others, names, memos):
            telling = [n for n in rivals if not all(map(wording.is_type, self._cells(n)))]
            if telling:
                self.give("description", sorted(telling, key=lambda n: -words_said(self._cells(n))))
                break
        else:
            self.give("description", self.filled_first(all_titled))
        more_words = [n for n in others if not all(map(wording.is_type, self._cells(n)))]
        notes = [n for n in (*memos, *more_words) if not self.meanings[n]]
        self.give("note", self.filled_first(notes))

    def _has_only_names(self, column: int) -> bool:
        """Say whether a column like "Payee" has names, and not the bank's wording of each row."""
        return not any(
            wording.direction_in(cell) or wording.is_type(cell) or "zelle" in cell.casefold()
            for cell in self._cells(column)
        )

    def _is_on_every_row(self, column: int) -> bool:
        return len({row[column] for row in self._rows}) == 1

    def _is_the_holder(self, column: int) -> bool:
        is_just_name = self._spellings[column][0] == "name"
        if len(self._rows) == 1:  # then the row's own words must name the other party
            return is_just_name and any(map(wording.from_or_to, self._rows[0]))
        return is_just_name and self._is_on_every_row(column)

    def _is_an_advertisement(self, column: int) -> bool:
        """Say whether every row's memo is the same web address, which is the bank's own."""
        return self._is_on_every_row(column) and ".com" in self._rows[0][column]

    def choose_parties(self) -> None:
        """Find the other party's name. Of a sender and a recipient, one is the account's holder."""
        self.give("sender", self.titled(_SENDER))
        self.give("recipient", self.titled(_RECIPIENT))
        if "sender" in self.meanings and "recipient" not in self.meanings:
            self.give("recipient", self.titled(r"payee( name)?"))
        names = [n for n in self.titled(_OTHER_PARTY) if self._cells(n)]
        self.give("party", [n for n in names if not self._is_the_holder(n)])

    def choose_types(self) -> None:
        """Find what says debit or credit, and what says the type of a row, whatever the titles."""
        free = [n for n in self.titled(".*") if n not in self.titled(_OF_THE_ACCOUNT)]
        free = [column for column in free if self._cells(column)]
        if "amount" in self.meanings:
            self.give("direction", [n for n in free if self._are_marks(self._cells(n))])
        typed = [n for n in free if not self.meanings[n] and self._are_types(self._cells(n))]
        self.give("type", [*(n for n in self.titled(_TYPE) if n in free), *typed])

    @staticmethod
    def _are_marks(cells: Sequence[str]) -> bool:
        return all(map(banks.plain_mark, cells)) and set(cells) != {"-"}

    @staticmethod
    def _are_types(cells: Sequence[str]) -> bool:
        words = [cell for cell in cells if any(map(str.isalpha, cell))]
        return bool(words) and 2 * sum(map(wording.is_type, words)) >= len(words)
