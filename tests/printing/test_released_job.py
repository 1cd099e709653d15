"""Programs that print from the released `Job` get the same pages as the documents give."""

from dataclasses import replace
from importlib import import_module

import pytest
from PySide6.QtGui import QImage, QPainter

from bunco_desk.printing import catalogue, output, picture
from bunco_desk.printing.canvas import Canvas
from bunco_desk.printing.stationery import read_stationery
from bunco_desk.services.night import nights
from bunco_desk.ui import exporting
from bunco_desk.ui.club import hand_over
from tests.printing.test_sheets import text_of
from tests.support import start_night
from tests.ui.conftest import she  # noqa: F401

pytestmark = pytest.mark.usefixtures("qapp")
make_job = import_module("bunco_desk.printing.job").make_job
CHOICES = {"named_cards": False, "private": True, "lanes": 2, "photo_cards": True}


def drawn(page, theme):
    image = QImage(306, 396, QImage.Format.Format_RGB32)
    image.fill("white")
    with QPainter(image) as painter:
        page(Canvas(painter, 0.5, theme))
    return image


@pytest.mark.parametrize("choices", [{}, CHOICES], ids=["usual", "changed"])
def test_each_released_sheet_draws_what_its_document_draws(sample, choices):
    fundraiser = next(n for n in nights.all_nights(sample) if n.kind == "fundraiser")
    night = nights.night_of(sample, fundraiser.id)
    job, stationery = replace(make_job(sample, night), **choices), read_stationery(sample, night)
    for key in catalogue.SHEETS:
        document = catalogue.CATALOGUE[key].read(sample, night, choices)
        old, new = output.pages_of(key, job), document.pages(stationery)
        assert (len(old), output.copies_of(key, job)) == (len(new), document.usual_copies), key
        assert drawn(old[-1], job.theme) == drawn(new[-1], job.theme), key
    assert picture.night_picture(job) == picture.NightPicture.read(sample, night).image(stationery)


def test_a_program_can_build_a_sheet_of_its_own_from_a_job(club):
    pages = import_module("bunco_desk.printing.pages")
    job = replace(make_job(club), paper="a4")
    rows = [pages.Row(["Pencils"])] * (pages.rows_that_fit(job, 25) + 1)
    made = pages.table_pages(job, "To buy", [pages.Table([pages.Column("What", 1)], rows)])
    assert len(made) == 2
    assert pages.page_edge(job).contains(pages.body_of(job))
    assert pages.body_of(job).width() == 595 - 2 * pages.MARGIN


def test_the_released_ways_of_saving_take_a_jobs_facts(she, club, tmp_path):  # noqa: F811
    night = start_night(club)
    desk = she.start(club).window.shell.desk
    exporting.save_sheet(desk, "score-cards", "cards", night, named_cards=False, paper="a4")
    she.settle()
    pages = text_of((club.path.parent / "Test Club cards.pdf").read_bytes())
    assert (len(pages), "Okafor" in " ".join(pages)) == (3, False)
    folder = hand_over.hand_over(club, replace(make_job(club), club="Renamed"), tmp_path)
    assert "Renamed" in text_of((folder / "Treasurer's report.pdf").read_bytes())[0]
