"""The sheets for between nights, read back, and the picture for the group chat."""

from dataclasses import replace
from decimal import Decimal

import pytest
from PySide6.QtGui import QImage, QPainter

from bunco_desk.domain.model.pot import Pot, Prize
from bunco_desk.printing.canvas import Canvas
from bunco_desk.printing.catalogue import SHEETS
from bunco_desk.printing.job import make_job
from bunco_desk.printing.output import pages_of, pdf_of
from bunco_desk.printing.picture import night_picture, winners_of
from bunco_desk.printing.themes import all_themes
from bunco_desk.services.night import cards, nights, prizes
from bunco_desk.services.season import planning
from tests.printing.test_sheets import text_of
from tests.support import start_night

pytestmark = pytest.mark.usefixtures("qapp")


def read(job, sheet, **choices):
    return " ".join(text_of(pdf_of(sheet, replace(job, **choices))))


@pytest.fixture
def job(sample):
    last = [
        night for night in nights.all_nights(sample) if night.finished and night.kind == "club"
    ][-1]
    planning.set_time_and_place(sample, last.id, "18:30", "")
    return make_job(sample, nights.night_of(sample, last.id))


def test_each_sheet_says_what_it_is_for(job):
    host, first = job.people[job.night.host], job.people[job.players[0]]
    (prize, winner, _), *_ = winners_of(job)
    champion = job.name(job.awards[0].winners[0])
    wanted = {
        "hosts": [job.name(job.schedule[0].host), job.spell(job.schedule[0].date), "6:30 pm"],
        "phone-list": [host.name, host.phone, host.email, "Subs"],
        "invitation": [host.address, "6:30 pm", "$5", job.spell(job.night.date)],
        "name-tags": first.name.split(),
        "envelopes": [prize, winner.split(" and ")[0].split(",")[0]],
        "certificates": [champion, job.awards[0].why, job.season.name],
    }
    for sheet, words in wanted.items():
        text = read(job, sheet)
        assert [word for word in words if word not in text] == [], sheet


def test_addresses_and_birthdays_are_only_where_she_asks_for_them(job):
    assert [sheet for sheet in SHEETS if "Sample Street" in read(job, sheet)] == ["invitation"]
    assert "January 5" not in read(job, "phone-list")
    assert "January 5" in read(job, "phone-list", private=True)
    assert "Sample Street" in read(job, "hosts", private=True)


def test_the_rest_of_the_pot_and_a_roll_off_print_as_what_they_are(club):
    listed = Prize("Buncos", "buncos", amount=500), Prize("Most Wins", "wins", Decimal(1))
    night = start_night(club, 4, pot=Pot(ties="roll_off", prizes=listed)).id
    cards.set_totals(club, night, {(1, "buncos"): 2, (2, "buncos"): 2, (3, "wins"): 9})
    job = make_job(club, prizes.pick_winners(club, night, 0, [2]))
    assert "Most Wins (the rest of the pot)" in read(job, "rules")
    assert read(job, "results").count("by a roll-off") == 1
    assert "Ben Okafor, by a roll-off" in read(job, "results")


def test_the_picture_is_a_phones_width_and_has_the_winners_in_ink(job):
    image, without = night_picture(job), night_picture(replace(job, standings=()))
    assert (image.width(), len(winners_of(job)) > 2) == (1080, True)
    assert without.height() < image.height() < 2.2 * image.width()
    names = (
        image.pixelColor(x, y).lightness() for x in range(102, 400, 2) for y in range(450, 520, 2)
    )
    assert sum(lightness < 80 for lightness in names) > 200


@pytest.mark.parametrize("sheet", ["rules", "score-cards", "table-signs", "invitation"])
def test_a_theme_has_a_border_on_every_side_and_saving_ink_leaves_no_colour(club, sheet):
    def coloured_sides(theme, saves_ink):
        image = QImage(612, 792, QImage.Format.Format_RGB32)
        image.fill("white")
        with QPainter(image) as painter:
            pages_of(sheet, make_job(club))[0](Canvas(painter, 1, theme, saves_ink))
        rim, along = range(17, 30, 2), range(120, 260, 2)
        sides = [[(x, n) for x in xs for n in along] for xs in (rim, [612 - x for x in rim])]
        sides += [[(n, y) for y in ys for n in along] for ys in (rim, [792 - y for y in rim])]
        return [any(image.pixelColor(*at).hsvSaturation() > 80 for at in side) for side in sides]

    for theme in all_themes().values():
        assert coloured_sides(theme, False) == [True] * 4, theme.key
        assert coloured_sides(theme, True) == [False] * 4, theme.key
