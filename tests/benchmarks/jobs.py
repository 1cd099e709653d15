"""Whole jobs on a club, each from the file, with nothing remembered."""

import io
import random
import shutil
import subprocess
import sys
import time
from copy import copy
from functools import wraps

from openpyxl import Workbook, load_workbook

from bunco_desk.domain.scorecards.card_check import check_cards
from bunco_desk.exchange.imports import import_files
from bunco_desk.exchange.night_file import write_night
from bunco_desk.exchange.workbook import export_season
from bunco_desk.printing.catalogue import CATALOGUE
from bunco_desk.printing.output import document_pdf
from bunco_desk.printing.stationery import read_stationery
from bunco_desk.services.bookkeeping import books
from bunco_desk.services.club import clubs, members
from bunco_desk.services.fundraiser import tickets
from bunco_desk.services.night import nights, prizes, tables
from bunco_desk.services.reporting.checking import check_club
from bunco_desk.services.season import seasons
from tests.support import bare_night, flipped, from_cards, played_through


def on_the_club(job):
    @wraps(job)
    def for_file(path):
        def work():
            with clubs.open_club(path, examine=False) as club:
                job(club)

        return work

    return for_file


@on_the_club
def standings(club):
    seasons.season_standings(club, seasons.find_season(club))


@on_the_club
def workbook(club):
    export_season(club, seasons.find_season(club), club.path.with_suffix(".xlsx"))


@on_the_club
def seating(club):
    tables.shuffle(club, nights.all_nights(club)[-1].id)


@on_the_club
def giving_tables(club):
    night = nights.all_nights(club)[-1].id
    tickets.take_back_tables(club, night)
    tickets.give_out_tables(club, night)


@on_the_club
def finishing(club):
    night = nights.all_nights(club)[0].id
    prizes.reopen_night(club, night)
    prizes.finish_night(club, night)


@on_the_club
def party_kit(club):
    night = nights.night_of(club, nights.all_nights(club)[-1].id)
    document_pdf(CATALOGUE["kit"].read(club, night, {}), read_stationery(club, night))


the_books = on_the_club(books.club_books)
checking = on_the_club(check_club)


def importing(path):
    """One of its nights, into an empty club."""
    file, empty = path.with_suffix(".json"), path.with_suffix(".empty")
    clubs.create_club(empty, "Empty").close()
    with clubs.open_club(path) as club:
        night = nights.night_of(club, nights.all_nights(club)[0].id)
        write_night(night, members.everyone(club), file)

    def work():
        with clubs.open_club(shutil.copy(empty, path.with_suffix(".target"))) as club:
            import_files(club, [file])

    return work


def showing(path):
    """The real command, in a process of its own."""
    command = [sys.executable, "-m", "bunco_desk", "show", path, "standings"]
    return lambda: subprocess.run(command, capture_output=True, check=True)


def listing(empty, kind, rows):
    """A list of that many rows, into a copy of an empty fundraiser."""
    header, line = {
        "members": ("Name,Email", "Player{0} Name{0},p{0}@example.org"),
        "results": ("Date,Name,Round,Wins", "2026-01-08,Player{1},{2},1"),
        "tickets": ("Order ID,Name,Qty,Total,Fee", "{0},Player{0} Name{0},1,25,1"),
    }[kind]
    file = empty.with_name(f"{kind} {rows}.csv")
    file.write_text("\n".join([header, *(line.format(n, *divmod(n, 24)) for n in range(rows))]))

    def work():
        with clubs.open_club(shutil.copy(empty, empty.with_suffix(".target"))) as club:
            import_files(club, [file], ticket_night=1 if kind == "tickets" else None)

    return work


def plain_workbook(path):
    """Writes the cells and styles of the workbook at `path`, the ordinary openpyxl way."""
    looks = {}
    sheets = [
        [
            (
                c.row,
                c.column,
                c.value,
                c.number_format,
                looks.setdefault(
                    c.style_id, [copy(s) for s in (c.font, c.fill, c.border, c.alignment)]
                ),
            )
            for row in sheet.iter_rows()
            for c in row
            if c.has_style and hasattr(c, "col_idx")
        ]
        for sheet in load_workbook(path)
    ]

    def work():
        book = Workbook()
        for cells in sheets:
            sheet = book.create_sheet()
            for row, column, value, number_format, look in cells:
                cell = sheet.cell(row, column, value)
                cell.number_format = number_format
                cell.font, cell.fill, cell.border, cell.alignment = look
        book.save(io.BytesIO())

    return work


def card_checks(times=400):
    """For standard nights with one wrong mark: each one's suspects, wrong card and time."""
    for seed in range(times):
        dice = random.Random(seed)
        person = dice.randint(1, 12)
        night = flipped(
            from_cards(played_through(bare_night(12), dice)), person, dice.randrange(24)
        )
        start = time.perf_counter()
        (found,) = check_cards(night)
        yield found.people, person, time.perf_counter() - start
