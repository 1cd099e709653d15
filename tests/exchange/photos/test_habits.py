"""Cards as players really mark them, and as scanners and phones really take them."""

import io
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from bunco_desk.domain.model.rules import Rules
from bunco_desk.exchange.photos.reader import read_photos
from tests.exchange.photos import habits, marking, rig
from tests.exchange.photos.test_reading import MARKS, PEN, deck_of, read, saved, scan, truth
from tests.printing.test_sheets import printed, text_of
from tests.support import DAY

pytestmark = pytest.mark.usefixtures("qapp")
RELEASED = Path(__file__).parents[2] / "fixtures" / "photo-cards-357615f"
MM = marking.DPI / 25.4


def filled(cli, habit=marking.fill_in, marks=MARKS, buncos=3, babies=12):
    """Three cards, by a cross, a tick and a slash."""
    rng, cards = np.random.default_rng(1), marking.blank_cards(deck_of(cli))[:3]
    for card, shape in zip(cards, ("cross", "tick", "slash"), strict=True):
        habit(card, marks, buncos, babies, replace(PEN, shape=shape, size=0.85), rng)
    return cards


def read_scan(cli, cards):
    return read(cli, saved(cli, scan(cards)))["cards"]


@pytest.mark.parametrize("habit", [habits.digit_in_star, habits.digit_in_totals])
def test_a_count_written_as_a_number_is_null(cli, habit):
    cards = filled(cli, habit)
    assert read_scan(cli, cards) == [truth(c) | {"buncos": None, "babies": None} for c in cards]


def test_a_total_beside_crossed_off_shapes_or_a_single_cross_is_no_question(cli):
    cards = filled(cli, buncos=1, babies=0)
    for card in cards:
        habits.write_totals(card, PEN, np.random.default_rng(2), ("wins", "losses", "buncos"))
    assert read_scan(cli, cards) == [*map(truth, cards)]


def test_a_gap_in_the_stars_is_null(cli):
    card = filled(cli, buncos=0)[0]
    marking.draw(card, card.place["buncos"][2], PEN, np.random.default_rng(3))
    assert read_scan(cli, [card]) == [truth(card) | {"buncos": None}]


@pytest.mark.parametrize(
    ("habit", "marks", "expected", "words"),
    [
        (habits.one_column, MARKS, "?" * 24, "wrote all in one column"),
        (habits.one_column, MARKS[:14] + "-" * 10, "?" * 24, "wrote all in one column"),
        (habits.only_wins, MARKS, MARKS.replace("L", "?"), "marked only the wins"),
        (marking.fill_in, MARKS.replace("W", "-"), MARKS.replace("W", "?"), "only the losses"),
    ],
)
def test_a_habit_gives_doubts_and_is_named(cli, habit, marks, expected, words):
    photo = saved(cli, scan(filled(cli, habit, marks)))
    result = cli.ok("import", photo, "--night", DAY, "--dry-run", "--json")
    assert [card["card"] for card in json.loads(result.out)["cards"]] == [expected] * 3
    assert result.err.count(words) == 3 and "could not be made out" not in result.err


@pytest.mark.parametrize("habit", [habits.wine_ring, habits.folded, habits.second_pen])
def test_a_stain_a_crease_or_a_new_pen_changes_no_mark_and_leaves_few_doubts(cli, habit):
    for got in read_scan(cli, filled(cli, habit)):
        assert all(mark in ("?", right) for mark, right in zip(got["card"], MARKS, strict=True))
        assert got["card"].count("?") <= 2
        assert got["buncos"] in (3, None) and got["babies"] in (12, None)


def test_a_wine_ring_puts_no_mark_on_an_unused_card(cli):
    for got in read_scan(cli, filled(cli, habits.wine_ring, "-" * 24, 0, 0)):
        assert got["card"] == "?" * 24 and not got["buncos"] and not got["babies"]


@pytest.mark.parametrize(
    ("threshold", "kind"), [(128, "PNG"), (170, "TIFF"), (0, "PNG"), (150, "PDF")]
)
def test_pure_black_and_white_is_read_without_doubts(cli, threshold, kind):
    cards = filled(cli, babies=4)
    page = saved(cli, habits.black_and_white(cards, threshold, kind), "scan")
    assert read(cli, page)["cards"] == [*map(truth, cards)]


def test_a_phones_64_megapixels_are_read(cli):
    cards = filled(cli)
    photo = Image.new("L", (9248, 6936), 170)
    page = Image.open(io.BytesIO(scan(cards))).convert("L")
    photo.paste(page.resize((page.width * 2, page.height * 2)), (900, 2000))
    photo.save(cli.folder / "large.jpg")
    assert read(cli, cli.folder / "large.jpg")["cards"] == [*map(truth, cards)]


def test_the_advice_names_overlap_a_fold_and_glare(cli):
    one, other, third = filled(cli)
    one.image = one.image[:, : -round(16 * MM)]
    assert "overlap" in read_photos([scan([one, other])]).advice[0]
    assert read_photos([scan([other, third])]).advice == []
    y, x = np.ogrid[: len(third.image), : third.image.shape[1]]
    shine = np.exp(-((np.hypot(x / MM - 50, y / MM - 60) / 22) ** 4))[..., None]
    third.image = np.clip(third.image * 0.8 + 260 * shine, 0, 255).astype(np.uint8)
    assert "Glare" in read_photos([scan([third])]).advice[0]
    habits.folded(other, "-" * 24, 0, 0, PEN, rng := np.random.default_rng(4))
    marking.draw(other, other.place["rounds"][3]["loss"], PEN, rng)
    assert "fold" in read_photos([scan([other])]).advice[0]


def test_the_card_says_to_cross_off_and_the_layout_has_its_totals(cli):
    deck = deck_of(cli)
    words = " ".join(" ".join(text_of(printed(cli, "photo-cards", "--night", DAY))).split())
    assert "Cross off one star" in words and "Cross off one heart" in words
    assert list(deck.places[0]["totals"]) == ["wins", "losses", "buncos", "babies"]
    assert len(deck.with_facts(rules=Rules(baby_points=0)).places[0]["totals"]) == 3


def test_cards_printed_by_the_last_release_are_still_read(cli):
    """The fixture is what 357615f printed for these four players, with its `--layout`."""
    deck, rng = deck_of(cli), np.random.default_rng(5)
    pdf = RELEASED.with_suffix(".pdf").read_bytes()
    cards = []
    for old, new in zip(
        json.loads(RELEASED.with_suffix(".json").read_text())["cards"], deck.places, strict=True
    ):
        assert old == {key: new[key] for key in old}
        image = rig.card_image(pdf, old["page"], old["rect"], marking.DPI)
        cards.append(marking.Marked(old["name"], "", 0, 0, image, new))
        marking.fill_in(cards[-1], MARKS, len(cards) - 1, 5, PEN, rng)
    assert read(cli, saved(cli, marking.photo_of(cards, rng)))["cards"] == [*map(truth, cards)]
    habits.write_totals(cards[0], PEN, rng)
    assert read_scan(cli, cards[:1])[0]["buncos"] is None
