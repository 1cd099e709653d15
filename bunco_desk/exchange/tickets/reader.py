"""Reading a ticket list: each row is a sale, is left out with its reason, or is asked about."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents, format_amount
from bunco_desk.domain.basics.names import MAX_NAME, name_key
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.bookkeeping.categories import DONATIONS, RAFFLE, SPONSORS
from bunco_desk.domain.model.night import MAX_PLAYERS
from bunco_desk.exchange.sheets import dates, values
from bunco_desk.exchange.sheets.columns import MEANINGS
from bunco_desk.exchange.sheets.dates import DateOrder, DayMonthDoubt
from bunco_desk.exchange.sheets.findings import Question, Reading
from bunco_desk.exchange.sheets.plan import Plan
from bunco_desk.exchange.sheets.reader import SheetReader
from bunco_desk.exchange.sheets.row import BUYER, SheetRow
from bunco_desk.exchange.tickets import figures, refunds, words
from bunco_desk.exchange.tickets.doubts import column_doubts, remarks
from bunco_desk.exchange.tickets.figures import MONEY, Figures
from bunco_desk.exchange.tickets.row_status import Sense, Unanswered
from bunco_desk.exchange.tickets.sources import source_of
from bunco_desk.exchange.tickets.sums import Sums, is_gift_inside, sums_of
from bunco_desk.exchange.tickets.words import Item, Status
from bunco_desk.services.imports.contents import IN_DOUBT, LEFT_OUT, THERE, Listed, ListedSale

_CATEGORIES = {"gift": DONATIONS, "sponsor": SPONSORS, "raffle": RAFFLE, "sale": "Sales"}
_ORDERS: tuple[DateOrder, ...] = ("mdy", "dmy")


class TicketsReader(SheetReader):
    def __init__(self, plan: Plan, order: DateOrder | None, reading: Reading) -> None:
        super().__init__(plan, order, reading)
        self._source, self._sums = source_of(plan.header), reading.sums
        self._has_money, self._gift_inside = True, True
        self._prices: dict[str, Cents] = {}  # of each thing that some row has alone

    @staticmethod
    def date_texts(plan: Plan) -> Iterator[str]:
        for column in plan.columns("ordered"):
            yield from (row[column] for row in plan.sheet.rows[plan.start :])

    def check(self) -> None:
        if not self._source.nameless:
            super().check()

    def read_rows(self) -> None:
        rows = self._figures()
        figures.tell_apart(rows)
        if guessed := figures.share_orders(self.plan, rows):
            self.note(
                f"Each row of order {listed(guessed, most=4)} has its whole total, which "
                "was counted once."
            )
        self._look_at_all(rows)
        sense = Sense(self.plan, self._source, rows, self.ask)
        sales: list[ListedSale] = []
        minus: list[ListedSale] = []
        for one in rows:
            try:
                with self.noting(one.row, one.line):
                    if sale := self.sale_of(one, sense):
                        (minus if sense.is_refund_row(one) else sales).append(sale)
            except Unanswered as open_question:
                one.line.say(IN_DOUBT, str(open_question))
            if one.line.outcome == IN_DOUBT:
                self._count("doubt", one.written_total or 0)
        sales += refunds.without_a_sale(sales, minus)
        for sale in self._unrepeated(sales):
            with self.noting(None, sale.line):
                self.contents.add_sale(sale)
            self._count_sale(sale)
        for question in self.reading.questions:
            for one in rows if question.plan is self.plan and not question.value else ():
                if one.row.cells[question.column] and one.line.outcome != LEFT_OUT:
                    one.line.say(IN_DOUBT, question.words)

    def _figures(self) -> list[Figures]:
        found, currencies = [], [row.get("currency").casefold() for row, _ in self.rows]
        usual = max(set(currencies) - {""}, key=currencies.count, default="")
        for row, line in self.rows:
            with self.noting(row, line):
                with suppress(Refusal):
                    line.name = row.name
                if row.get("currency").casefold() not in ("", usual):
                    raise Refusal(
                        f"It is in {row.get('currency')}, and the others in {usual.upper()}."
                    )
                found.append(figures.read_figures(self.plan, row, line))
        if len(found) > 1 and _only_adds_up(found[-1], found[:-1]):
            found.pop().line.say(LEFT_OUT, "It is the total of the rows above it.")
        return found

    def _look_at_all(self, rows: list[Figures]) -> None:
        """What only the whole list can show."""
        plan = self.plan
        for question in column_doubts(plan, self._source, rows):
            self.ask(question)
        self._has_money = bool(plan.columns("paid")) or any(
            k in one.money for one in rows for k in MONEY
        )
        gifts = plan.columns("gift")
        if gifts and not (self._source.gift_inside or plan.answer(gifts[0])):
            inside = is_gift_inside(plan, rows)
            self._gift_inside = inside is not False
            if inside is None:
                text = f"“{plan.title(gifts[0])}” could be a part of the amount, or on top of it."
                options = {key: MEANINGS[key].label for key in ("gift", "gift_on_top")}
                self.ask(Question(plan, gifts[0], text, options))
        fees = plan.columns("fee")
        if (
            fees
            and not plan.answer(fees[0])
            and not self._has_money
            and any(o.money.get("fee") for o in rows)
        ):
            text = f"“{plan.title(fees[0])}” is the only money on the list."
            self.ask(Question(plan, fees[0], text, {key: MEANINGS[key].label for key in MONEY[:2]}))
        for one in rows:
            goods = sums_of(plan, one, self._gift_inside).goods
            if len(one.items) == 1 and goods and one.count and goods % one.count == 0:
                self._prices.setdefault(name_key(one.items[0].name), goods // one.count)
        self._guess_the_order()

    def _guess_the_order(self) -> None:
        """An order's date is worth no question. She is told which way it was read."""
        texts = [row.get("ordered") for row, _ in self.rows if row.get("ordered")]

        def unlikeness(order: DateOrder) -> tuple[bool, timedelta]:
            days = [day for text in set(texts) if (day := _day(text, order))] or [date.min]
            return max(days) > date.today(), max(days) - min(days)

        for text in texts if self.order is None else ():
            try:
                dates.read_date(text, None)
            except DayMonthDoubt:
                self.order = min(_ORDERS, key=unlikeness)
                first = "month" if self.order == "mdy" else "day"
                self.reading.guessed = f"Dates like “{text[:40]}” were read with the {first} first."
                return
            except Refusal:
                continue

    def sale_of(self, one: Figures, sense: Sense) -> ListedSale | None:
        row, line, sums = one.row, one.line, sums_of(self.plan, one, self._gift_inside)
        total = (sums.goods or 0) + sums.gift + sums.extras + sums.on_top
        line.amount = total * (-1 if sense.is_refund_row(one) else 1)
        # A slot that nobody took has a price too.
        is_sold = one.order or one.number or one.says_paid
        if not row.has_name and not (
            is_sold or (total and (one.written_total or not self.plan.columns("paid")))
        ):
            line.say(LEFT_OUT, "It has neither a name nor money.")
            return None
        if sense.is_no_sale(one):
            line.say(LEFT_OUT, "It moves money between accounts, and is no sale.")
            return None
        status, said = sense.status(one)
        seats, incomes, price = self._goods(one, sums, sense)
        sale = ListedSale(
            line, self.told_apart(row, "guest") if row.has_name else None, seats, price
        )
        sale.incomes, sale.fee, sale.on_top = incomes, sums.fee, sums.on_top
        self._describe(sale, one)
        self._pay(sale, one, sums, status)
        if sense.is_refund_row(one):
            sale.refunded, sale.paid = total, None
        elif status == "void":
            sale.failed = total
            refunds.withdraw(sale, said)
        elif status == "refunded" or one.all_refunded:
            sale.refunded = total - sale.on_top
            refunds.withdraw(sale, said or "It was refunded.")
        elif one.money.get("refund") or one.cancelled:
            refunds.take_off(sale, one.money.get("refund", 0), one.cancelled)
        elif not (seats or incomes):
            line.say(LEFT_OUT, "It is for no seat, and has no money on it.")
            return None
        for remark in remarks(self.plan, row) if sale.paid else ():
            if re.search(r"(?i)refund|cancel|bounce|\bowes?\b|will pay|unpaid|not paid", remark):
                self.note(f"Row {line.row} counts as paid, but its note says “{remark[:60]}”.")
        if sums.fee and sale.refunded and not (sale.seats or sense.is_refund_row(one)):
            self.note(
                f"Row {line.row} was refunded. If the seller kept its fee of "
                f"{format_amount(sums.fee)}, see that it is recorded."
            )
        return sale

    def _goods(
        self, one: Figures, sums: Sums, sense: Sense
    ) -> tuple[list[str], dict[str, Cents], Cents | None]:
        """The type of each seat, the other income by category, and the price of the seats."""
        incomes: defaultdict[str, Cents] = defaultdict(
            int, {DONATIONS: sums.gift, "Sales": sums.extras}
        )
        kinds = [(item, sense.goods(one, item, bool(sums.goods))) for item in one.items]
        tickets = [item for item, kind in kinds if kind == "ticket"]
        others, price = [(item, kind) for item, kind in kinds if kind != "ticket"], sums.goods
        seats = [item.name[:MAX_NAME] for item in tickets for _ in range(item.number or 1)]
        if not others and (one.quantity is not None or len(seats) < one.count):
            seats = (seats + (seats[-1:] or [""]) * one.count)[: one.count]
        for item, kind in others if price else ():
            cost = self._cost([item]) if tickets or item is not others[-1][0] else price
            if cost is None and len(others) == 1 and (rest := self._cost(tickets)) is not None:
                cost = max(0, (price or 0) - rest)
            if kind == "gift" and sums.gift and tickets:
                cost = 0  # its own column has it
            if cost is None:
                self.note(
                    f"Row {one.line.row} does not say what “{item.name}” cost, so that "
                    "counts with the rest."
                )
            cost = min(cost or 0, price or 0)
            incomes[_CATEGORIES[kind]] += cost
            price = (price or 0) - cost
        if sums.gift and not price and not one.quantity and not tickets:
            seats = []
        if price and not seats:  # money, with a count of none
            incomes[DONATIONS] += price
            self.note(
                f"Row {one.line.row} has {format_amount(price)} and no seat, so it is a donation."
            )
        each = one.money.get("price")
        if (
            each
            and price
            and one.quantity is None
            and len(seats) == 1
            and price > each
            and price % each == 0
            and price // each <= MAX_PLAYERS
        ):
            seats *= price // each
            self.note(f"Row {one.line.row} paid for {len(seats)} tickets at its price.")
        guests = _guests(one.row)
        seats += seats[-1:] * (1 + len(guests) - len(seats))
        if price is None and tickets and all(words.price_in(item.name) for item in tickets):
            price = sum(words.price_in(name) or 0 for name in seats)
        return seats, {name: n for name, n in incomes.items() if n}, price if seats else 0

    def _cost(self, items: list[Item]) -> Cents | None:
        prices = [self._prices.get(name_key(i.name)) if i.price is None else i.price for i in items]
        if None in prices:
            return None
        return sum((price or 0) * (i.number or 1) for price, i in zip(prices, items, strict=True))

    def _describe(self, sale: ListedSale, one: Figures) -> None:
        row = one.row
        sale.order, sale.number, sale.day = (
            one.order,
            one.number,
            _day(row.get("ordered"), self.order),
        )
        sale.email, sale.is_named = row.email, row.names_a_holder
        sale.guests = [Listed(values.read_name(name), "guest") for name in _guests(row)]
        if row.names_a_holder and row.written(BUYER):
            buyer = Listed(row.name_in(BUYER), "guest")
            sale.buyer = buyer if name_key(buyer.name) != name_key(row.name) else None
        said = " ".join([*row.all("method"), *row.all("paid"), *row.all("status")])
        if not self.plan.columns("method") and not self._source.name:
            said += " ".join(
                ["", *(r for r in remarks(self.plan, row) if words.status_of(r) == "paid")]
            )
        if any(row.read("in_cash", words.signed_amount)):
            said = "cash"
        is_online = self._source.name or one.order or one.number or sale.fee
        number = row.get("reference")
        sale.reference = (number if re.search(r"\d", number) else words.check_number(said))[
            :MAX_NAME
        ]
        sale.method = words.method_in(said) or (
            "check" if sale.reference else "card" if is_online else "cash"
        )
        sale.seats_each = {name: words.seats_in(name) for name in set(sale.seats)}

    def _pay(self, sale: ListedSale, one: Figures, sums: Sums, status: Status) -> None:
        """A price or an amount counts as paid, unless the row says otherwise."""
        plan, is_blank = self.plan, one.says_paid is None and "paid" not in one.money
        says_so = one.says_paid or (status == "paid" and "paid" not in one.money)
        if status == "unpaid" or one.says_paid is False:
            part = "paid" in one.money and sums.unpaid  # else any amount is what she is to pay
            sale.paid = max(0, (sale.price or 0) - sums.unpaid) if part else 0
            if not sale.price and not one.money.keys() & {"amount", "price"}:
                sale.price = None if sale.seats else 0
        elif says_so and not ("paid" in one.money and sums.unpaid):
            sale.paid = sale.price
        elif sums.goods is None and not self._has_money:
            sale.paid = None if plan.paid else 0
            if (
                sale.seats
                and status not in ("void", "refunded")
                and all(p is not plan for p in self.reading.moneyless)
            ):
                self.reading.moneyless.append(plan)
        elif sums.goods is None or (is_blank and plan.columns("paid")):
            sale.paid = 0
        else:
            sale.paid = max(0, (sale.price or 0) - sums.unpaid)
        is_unpaid = (
            status == "unpaid"
            or one.says_paid is False
            or (is_blank and not says_so and sums.goods and plan.columns("paid"))
        )
        if is_unpaid and not sale.paid:
            sale.fee = 0
            if promised := sum(sale.incomes.values()):
                sale.incomes, sale.promised = {}, promised
                self.note(
                    f"Row {one.line.row}: {format_amount(promised)} beside any tickets is "
                    "not paid yet, and was left out."
                )
                if not sale.seats:
                    one.line.say(LEFT_OUT, "It is not paid yet, and is for no seat.")

    def _unrepeated(self, sales: list[ListedSale]) -> list[ListedSale]:
        """An id that an earlier file of this import has is that sale again, as it is now."""
        ids = {(sale.order, sale.number) for sale in sales if sale.order or sale.number}
        for sale in [s for s in self.contents.sales if (s.order, s.number) in ids]:
            self.contents.drop_sale(sale)
            self._count_sale(sale, -1)
            sale.line.say(THERE, "A later file has the same order.")
        found: dict[object, ListedSale] = {}
        for sale in sales:
            key = (sale.order, sale.number, bool(sale.seats)) if sale.number else sale.line.row
            if (first := found.setdefault(key, sale)) is not sale and replace(
                sale, line=first.line
            ) == first:
                sale.line.say(THERE, f"It repeats row {first.line.row}.")
                self._count("repeated", sale.line.amount)
            elif first is not sale:
                found[sale.line.row] = sale
        return list(found.values())

    def _count(self, part: str, amount: Cents) -> None:
        self._sums.update({part: amount, "total": amount})

    def _count_sale(self, sale: ListedSale, sign: int = 1) -> None:
        for part, amount in sale.parts().items() if sale.line.amount > 0 else ():
            self._count(part, sign * amount)


def _guests(row: SheetRow) -> list[str]:
    names = (name.strip() for cell in row.all("guests") for name in re.split(r"[,;&]| and ", cell))
    return [name for name in names if name]


def _day(text: str, order: DateOrder | None) -> date | None:
    with suppress(Refusal):
        return dates.read_date(text, order) if text else None
    return None


def _only_adds_up(last: Figures, above: list[Figures]) -> bool:
    """A last row with nothing but figures, which are the sums of the others."""
    if last.row.has_name or last.order or last.number or last.items or last.row.get("ordered"):
        return False
    if not all(map(words.is_amount, last.row.filled)):
        return False
    total = sum((one.written_total or 0) * (-1 if one.is_minus else 1) for one in above)
    return len(above) > 1 and last.written_total == total
