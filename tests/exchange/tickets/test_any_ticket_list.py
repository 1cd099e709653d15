"""Lists made from known orders, under shuffled, renamed and extra columns, over two downloads."""

import csv
import random
import shutil
from dataclasses import dataclass, replace

import pytest

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import plain_amount
from bunco_desk.exchange.imports import import_files, load_files
from bunco_desk.exchange.sheets.findings import ColumnDoubt
from bunco_desk.exchange.sheets.reading import read_plans
from bunco_desk.services.bookkeeping import books
from bunco_desk.services.club import clubs
from bunco_desk.services.night import nights
from tests.support import NAMES, start_fundraiser

# The last title of each is one that the importer does not know.
TITLES = {
    "order": ["Order #", "Order ID", "Booking number", "Bestellung"],
    "name": ["Name", "Customer Name", "Attendee", "Wer"],
    "quantity": ["Qty", "Tickets", "Number of guests", "Valid tickets", "Anzahl"],
    "amount": ["Total", "Amount", "Gross sales", "Total collected", "Summe"],
    "status": ["Status", "Payment status", "Lage"],
    "fee": ["Fee", "Processing fees", "Site commission"],
    "gift": ["Donation", "Extra donation", "Gift for the dogs"],
}
EXTRAS = {
    "Address": lambda dice: f"{dice.randrange(1, 90)} Elm Street",
    "Notes": lambda dice: dice.choice(["", "Sit with Jo", "Cancelled last year", "2 vegetarians"]),
    "Guest": lambda dice: dice.choice(["Yes", "No"]),
    "Table": lambda dice: dice.randrange(1, 5),
    "Zip": lambda dice: dice.randrange(10000, 99999),
}
WORDS = {
    "paid": ["Paid", "Succeeded", "complete"],
    "unpaid": ["Pending", "Unpaid"],
    "refunded": ["Refunded", "Cancelled"],
    "failed": ["Declined", "failed"],
}


@dataclass(frozen=True)
class Order:
    order: int
    name: str
    quantity: int
    each: int
    status: str
    fee: int
    gift: int

    @property
    def amount(self):
        return self.quantity * self.each + self.gift


def orders(dice, keys):
    names = dice.sample(NAMES, 9) + ["", ""] * ("order" in keys)
    for number, name in enumerate(dice.sample(names, len(names))):
        status = dice.choice(["paid"] * 4 + list(WORDS)) if "status" in keys else "paid"
        quantity = dice.choice([1, 1, 2, 4]) if "quantity" in keys else 1
        fee, gift = 60 * quantity * ("fee" in keys), dice.choice([0, 0, 700]) * ("gift" in keys)
        yield Order(7001 + number, name, quantity, dice.choice([2000, 2500]), status, fee, gift)


def write(path, listed, titles, dice):
    def cell(order, key):
        if key in EXTRAS:
            return EXTRAS[key](dice)
        value = getattr(order, key)
        if key in ("amount", "fee", "gift"):
            return dice.choice(["", "$"]) + plain_amount(value)
        return dice.choice(WORDS[value]) if key == "status" else value

    with path.open("w", newline="", encoding="utf-8") as file:
        rows = [[cell(order, key) for key in titles] for order in dice.sample(listed, len(listed))]
        csv.writer(file).writerows([titles.values(), *rows])
    return path


def bring_in(club, path, night, titles):
    """Import the file, answering truthfully, and only what is asked."""
    meant, answers = {title: key for key, title in titles.items()}, {}
    while True:
        try:
            return import_files(club, [path], ticket_night=night, columns=answers, refunds=True)
        except Refusal as refusal:
            message = str(refusal)
            assert isinstance(refusal, ColumnDoubt) or "No column of names" in message, message
            asked = [title for title in meant if f"“{title}”" in message] or [titles["name"]]
            assert not answers.keys() >= set(asked), message
            answers |= {t: "ignore" if t in EXTRAS else meant[t] for t in asked}


@pytest.mark.parametrize("seed", range(40))
def test_the_tickets_and_money_are_right_and_never_twice(empty_file, tmp_path, seed):
    dice = random.Random(seed)
    keys = [key for key in TITLES if key in ("name", "amount") or dice.random() < 0.7]
    columns = [*keys, *dice.sample(list(EXTRAS), 2)]
    titles = {k: dice.choice(TITLES.get(k, [k])) for k in dice.sample(columns, len(columns))}
    last = list(orders(dice, keys))
    earlier = {
        "refunded": "paid",
        "paid": dice.choice(["paid", "unpaid"] * ("status" in keys) or ["paid"]),
    }
    first = [replace(one, status=earlier.get(one.status, one.status)) for one in last[:7]]
    with clubs.open_club(shutil.copy(empty_file, tmp_path / "c.bunco")) as club:
        night = start_fundraiser(club)
        for listed in (first, last, last):
            report = bring_in(club, write(tmp_path / "t.csv", listed, titles, dice), night, titles)
        stored, held = nights.night_of(club, night), books.club_books(club).held
    standing = [one for one in last if one.status in ("paid", "unpaid")]
    paid = sum(one.amount - one.fee for one in last if one.status == "paid")
    kept_by_the_seller = sum(one.fee for one in last[:7] if one.status == "refunded")
    assert len(stored.event.held) == sum(one.quantity for one in standing)
    assert sum(stored.pay_ins.values()) == sum(one.quantity * one.each for one in standing)
    assert held == paid - kept_by_the_seller
    assert sorted(row.row for row in report.rows) == list(range(2, len(last) + 2))
    assert "taken" not in {row.outcome for row in report.rows}


@pytest.mark.parametrize("seed", range(10))
def test_every_dollar_of_the_file_is_in_one_part(tmp_path, seed):
    dice = random.Random(seed)
    listed, titles = list(orders(dice, TITLES)), {key: TITLES[key][0] for key in TITLES}
    sums = read_plans(load_files([write(tmp_path / "t.csv", listed, titles, dice)]).plans).sums
    assert sums.pop("total") == sum(sums.values()) == sum(one.amount for one in listed)
    for part in ("refunded", "failed", "unpaid"):
        assert sums[part] == sum(one.amount for one in listed if one.status == part)
