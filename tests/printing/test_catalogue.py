"""A sheet is declared once, and the Print page and the command line follow from that."""

import inspect
import subprocess
import sys
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Annotated

import pytest
from PySide6.QtCore import QThread

from bunco_desk.printing.catalogue import CATALOGUE, Sheet, all_options, sheet_of
from bunco_desk.printing.document import Document
from bunco_desk.printing.options import DropDown, TickBox
from bunco_desk.printing.output import document_pdf
from bunco_desk.printing.stationery import read_stationery
from bunco_desk.printing.tables import Column, Row, Table, table_pages
from bunco_desk.services.club import clubs, members
from bunco_desk.services.night import nights
from bunco_desk.services.reporting import reports
from bunco_desk.services.season import seasons
from tests.printing.test_sheets import ALWAYS, printed, text_of
from tests.support import DAY, start_night
from tests.ui.conftest import she  # noqa: F401

pytestmark = pytest.mark.usefixtures("qapp")


def test_each_row_names_a_frozen_document_that_takes_its_options(sample):
    night = nights.night_of(sample, nights.fundraisers(sample)[-1].id)
    for sheet in CATALOGUE.values():
        taken = inspect.signature(sheet.document_type.read).parameters["options"].annotation
        document = sheet.read(sample, night, {})
        assert taken is sheet.options_type, sheet.label
        assert sheet_of(document) is sheet
        assert document.__dataclass_params__.frozen, sheet.label


def test_options_that_share_a_flag_or_a_control_agree():
    by_flag = {option.control.flag: option for option in all_options()}
    for sheet in CATALOGUE.values():
        for option in sheet.options:
            other = by_flag[option.control.flag]
            assert (option.default, type(option.control)) == (other.default, type(other.control))


def test_every_document_is_drawn_on_another_thread_with_the_club_closed(sample):
    with clubs.open_club(sample.path) as club:
        night = next(n for n in nights.all_nights(club) if n.kind == "fundraiser")
        night = nights.night_of(club, night.id)
        stationery = read_stationery(club, night)
        documents = [sheet.read(club, night, {}) for sheet in CATALOGUE.values()]
    drawn, worker = [], QThread()
    worker.run = lambda: drawn.extend(document_pdf(document, stationery) for document in documents)
    worker.start()
    worker.wait()
    assert [len(text_of(pdf)[0]) > 20 for pdf in drawn] == [True] * len(CATALOGUE)


@pytest.mark.parametrize(
    ("service", "name", "readers"),
    [
        (reports, "report_on", ["treasurer"]),
        (seasons, "season_standings", ["standings"]),
        (seasons, "season_awards", ["certificates"]),
    ],
)
def test_the_costly_facts_are_read_only_for_the_sheet_that_prints_them(
    club, monkeypatch, service, name, readers
):
    night, real, asked_by = start_night(club), getattr(service, name), []
    for key, sheet in ALWAYS.items():
        monkeypatch.setattr(service, name, lambda *a, key=key: asked_by.append(key) or real(*a))
        sheet.read(club, night, {})
    assert asked_by == readers


def test_help_lists_the_flags_without_loading_qt():
    script = (
        "import sys, atexit\n"
        "atexit.register(lambda: print('PySide6' in sys.modules))\n"
        "from bunco_desk.cli.arguments import parse\n"
        "parse(['print', '--help'])"
    )
    said = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert all(flag in said for flag in ("--blank", "--photo-cards", "--lanes N", "--private"))
    assert said.split()[-1] == "False"


def test_each_flag_reaches_its_sheet(cli):
    with clubs.open_club(cli.path) as club:
        start_night(club)

    def read(sheet, *flags):
        return " ".join(text_of(printed(cli, sheet, "--night", DAY, *flags)))

    for sheet in ("score-cards", "photo-cards", "name-tags"):
        assert ("Okafor" in read(sheet), "Okafor" in read(sheet, "--blank")) == (True, False)
    assert read("door-list", "--lanes", "3").count("Door list: ") == 3
    assert cli.run("print", "door-list", "x.pdf", "--lanes", "0").status == 2


def everyones_name(club):
    return [(person.name, person.name) for person in members.everyone(club).values()]


@dataclass(frozen=True)
class ReceiptOptions:
    payer: Annotated[str, DropDown("Paid by", "--paid-by", "who", "NAME", everyones_name)] = ""
    thanks: Annotated[bool, TickBox("Say thank you", "--no-thanks", "no thanks")] = True


@dataclass(frozen=True)
class Receipt(Document):
    options: ReceiptOptions

    @classmethod
    def read(cls, club, night, options):
        return cls(options)

    def pages(self, stationery):
        rows = [Row([self.options.payer, "Thank you" if self.options.thanks else None])]
        return table_pages(stationery, "Receipt", [Table([Column("From", 1), Column("", 1)], rows)])


@pytest.fixture
def added_sheet(monkeypatch):
    """Stands for a new module in `sheets` and a new row in the catalogue."""
    sheet = Sheet("Receipt", "test_catalogue.Receipt", ReceiptOptions)
    monkeypatch.setitem(sys.modules, sheet.module, SimpleNamespace(Receipt=Receipt))
    monkeypatch.setitem(CATALOGUE, "receipt", sheet)


def test_an_added_sheet_gets_its_flags(added_sheet, cli):
    assert "Thank you" in text_of(printed(cli, "receipt"))[0]
    (page,) = text_of(printed(cli, "receipt", "--paid-by", "Opal Reed", "--no-thanks"))
    assert ("Opal Reed" in page, "Thank you" in page) == (True, False)


def test_an_added_sheet_gets_its_fields_on_the_print_page(added_sheet, she, club):  # noqa: F811
    members.add_people(club, ["Ana Reyes", "Opal Reed"])
    she.start(club).click("Print")
    assert "Paid by" not in she.reads()
    she.find("Sheets").go_to("receipt")
    she.choose("Paid by", "Opal Reed")
    she.click("Say thank you")
    she.click("Save as PDF")
    (path,) = club.path.parent.glob("*receipt.pdf")
    (page,) = text_of(path.read_bytes())
    assert ("Opal Reed" in page, "Thank you" in page) == (True, False)
