"""The sheets for between nights, read back, and the picture for the group chat."""

from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest
from PySide6.QtGui import QImage, QPainter

from bunco_desk.domain.basics.words import day_name
from bunco_desk.domain.model.pot import Pot, Prize
from bunco_desk.printing.canvas import Canvas
from bunco_desk.printing.catalogue import CATALOGUE
from bunco_desk.printing.gathering import read_gathering
from bunco_desk.printing.picture import NightPicture
from bunco_desk.printing.stationery import read_stationery
from bunco_desk.printing.themes import all_themes
from bunco_desk.services.club import members
from bunco_desk.services.night import cards, nights, prizes
from bunco_desk.services.season import planning, seasons, subs
from tests.printing.test_sheets import ALWAYS, sheet_pdf, text_of
from tests.support import start_night

pytestmark = pytest.mark.usefixtures("qapp")


def read(club, night, sheet, **choices):
    return " ".join(text_of(sheet_pdf(club, night, sheet, **choices)))


@pytest.fixture
def night(sample):
    last = [
        night for night in nights.all_nights(sample) if night.finished and night.kind == "club"
    ][-1]
    planning.set_time_and_place(sample, last.id, "18:30", "")
    return nights.night_of(sample, last.id)


def test_each_sheet_says_what_it_is_for(sample, night):
    gathering, season = read_gathering(sample, night), seasons.season_on(sample, night.date)
    host, first = gathering.people[night.host], gathering.people[gathering.players[0]]
    (prize, winner, _), *_ = NightPicture.read(sample, night).prizes_won(read_stationery(sample))
    award = seasons.season_awards(sample, season)[0]
    champion = gathering.name(award.winners[0])
    hosted = (planning.upcoming(sample) or planning.schedule(sample, season))[0]
    wanted = {
        "hosts": [gathering.name(hosted.host), day_name(hosted.date), "6:30 pm"],
        "phone-list": [host.name, host.phone, host.email, "Subs"],
        "invitation": [host.address, "6:30 pm", "$5", day_name(night.date)],
        "name-tags": first.name.split(),
        "envelopes": [prize, winner.split(" and ")[0].split(",")[0]],
        "certificates": [champion, award.why, season.name],
    }
    for sheet, words in wanted.items():
        text = read(sample, night, sheet)
        assert [word for word in words if word not in text] == [], sheet


def test_addresses_and_birthdays_are_only_where_she_asks_for_them(sample, night):
    assert [sheet for sheet in ALWAYS if "Sample Street" in read(sample, night, sheet)] == [
        "invitation"
    ]
    assert "January 5" not in read(sample, night, "phone-list")
    assert "January 5" in read(sample, night, "phone-list", private=True)
    assert "Sample Street" in read(sample, night, "hosts", private=True)


def test_the_rest_of_the_pot_and_a_roll_off_print_as_what_they_are(club):
    listed = Prize("Buncos", "buncos", amount=500), Prize("Most Wins", "wins", Decimal(1))
    night = start_night(club, 4, pot=Pot(ties="roll_off", prizes=listed)).id
    cards.set_totals(club, night, {(1, "buncos"): 2, (2, "buncos"): 2, (3, "wins"): 9})
    night = prizes.pick_winners(club, night, 0, [2])
    assert "Most Wins (the rest of the pot)" in read(club, night, "rules")
    assert read(club, night, "results").count("by a roll-off") == 1
    assert "Ben Okafor, by a roll-off" in read(club, night, "results")


def test_the_picture_is_a_phones_width_and_has_the_winners_in_ink(sample, night):
    picture, stationery = NightPicture.read(sample, night), read_stationery(sample, night)
    image, without = picture.image(stationery), replace(picture, standings=()).image(stationery)
    assert (image.width(), len(picture.prizes_won(stationery)) > 2) == (1080, True)
    assert without.height() < image.height() < 2.2 * image.width()
    names = (
        image.pixelColor(x, y).lightness() for x in range(102, 400, 2) for y in range(450, 520, 2)
    )
    assert sum(lightness < 80 for lightness in names) > 200


@pytest.mark.parametrize("sheet", ["rules", "score-cards", "table-signs", "invitation"])
def test_a_theme_has_a_border_on_every_side_and_saving_ink_leaves_no_colour(club, sheet):
    page = CATALOGUE[sheet].read(club, None, {}).pages(read_stationery(club))[0]

    def coloured_sides(theme, saves_ink):
        image = QImage(612, 792, QImage.Format.Format_RGB32)
        image.fill("white")
        with QPainter(image) as painter:
            page(Canvas(painter, 1, theme, saves_ink))
        rim, along = range(17, 30, 2), range(120, 260, 2)
        sides = [[(x, n) for x in xs for n in along] for xs in (rim, [612 - x for x in rim])]
        sides += [[(n, y) for y in ys for n in along] for ys in (rim, [792 - y for y in rim])]
        return [any(image.pixelColor(*at).hsvSaturation() > 80 for at in side) for side in sides]

    for theme in all_themes().values():
        assert coloured_sides(theme, False) == [True] * 4, theme.key
        assert coloured_sides(theme, True) == [False] * 4, theme.key


def test_the_invitation_has_the_note_and_the_phone_list_the_calling_order(club):
    members.add_people(club, ["Opal Reed", "Walt Young"], "sub")
    subs.set_call_order(club, [2, 1])
    note = "<b>80s</b> night & dessert."
    night = planning.set_note(club, nights.create_night(club, date(2027, 1, 14)).id, note)
    assert note in read(club, night, "invitation")
    phones = read(club, night, "phone-list")
    assert phones.index("Walt Young") < phones.index("Opal Reed")
