"""Simulated photos, through the command line."""

import io
import json
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from bunco_desk.domain.model.rules import Rules
from bunco_desk.domain.scorecards.photo_card import PEOPLE, CardCode, CardLayout, read_code
from bunco_desk.exchange.photos.reader import read_photos
from bunco_desk.printing.catalogue import PAPERS
from bunco_desk.printing.themes import all_themes
from bunco_desk.services.club import clubs
from bunco_desk.services.night import nights
from tests.exchange.photos import marking, rig
from tests.printing.test_sheets import printed, text_of
from tests.support import DAY, NAMES, contents, start_night, under_a_memory_cap

pytestmark = pytest.mark.usefixtures("qapp")
PEN = rig.Hand("blue", "cross", sloppiness=0.3)
MARKS = "WLLWWLWWLLWLLWWLWLWLLWWL"
LAYOUTS = [CardLayout(s, n, b) for s in range(1, 9) for n in range(1, 7) for b in (False, True)]


def deck_of(cli, headcount=4, **terms):
    with clubs.open_club(cli.path) as club:
        return marking.deck_for(club, start_night(club, headcount, **terms))


def saved(cli, content, name="photo.jpg"):
    (cli.folder / name).write_bytes(content)
    return cli.folder / name


def scan(cards, kind="PNG", **options):
    page = Image.fromarray(np.hstack([card.image[..., ::-1] for card in cards]))
    page.save(content := io.BytesIO(), kind, **options)
    return content.getvalue()


def read(cli, *files):
    return json.loads(cli.ok("import", *files, "--night", DAY, "--dry-run", "--json").out)


def truth(card):
    return {"name": card.name, "card": card.marks, "buncos": card.buncos, "babies": card.babies}


def test_every_code_reads_back_and_printed_ones_keep_their_meaning():
    for layout in LAYOUTS:
        for code in (CardCode.of_person(layout, 1999), CardCode.of_spare(layout, 600)):
            assert [read_code(code.digits(n)) for n in range(4)] == [(code, n) for n in range(4)]
    standard = CardLayout.of(Rules())
    assert CardCode.of_person(standard, 7).digits(2) == "488830"
    assert standard.rounds[0][0] == (10, 29.4, 8, 8) and standard.babies[10] == (17.6, 107.4, 6, 6)
    assert [read_code(text) for text in ("999999", "12345", "https:", "١٢٣٤٥٦")] == [None] * 4


def test_in_every_layout_the_shapes_keep_clear_of_each_other_and_the_codes():
    for layout in LAYOUTS:
        boxes = np.array([*(box for _, box in layout.shapes), *layout.codes])
        low, high = boxes[:, :2], boxes[:, :2] + boxes[:, 2:]
        gaps = np.maximum(low[:, None] - high, low - high[:, None]).max(axis=2)
        assert (gaps + 99 * np.eye(len(boxes))).min() > 1.5, layout
        assert low.min() >= 0 and high[:, 0].max() <= layout.wide


def test_the_cards_are_named_with_spares_to_fill_the_page(cli):
    deck_of(cli, 6)
    pdf = printed(cli, "photo-cards", "--night", DAY, "--layout", cli.folder / "at.json")
    assert all(name in " ".join(text_of(pdf)) for name in [*NAMES[:6], "Spare 1", "Spare 2"])
    cards = json.loads((cli.folder / "at.json").read_text())["cards"]
    assert [(c["name"], c["page"]) for c in cards[4:]] == [
        (n, 2) for n in (*NAMES[4:6], None, None)
    ]
    assert [len(cards[0][key]) for key in ("rounds", "buncos", "babies")] == [24, 8, 20]
    assert "Scribble it out" in " ".join(text_of(printed(cli, "kit", "--photo-cards")))


def test_a_long_night_prints_two_to_a_page(cli):
    cards = deck_of(cli, rules=Rules(sets=6)).places
    assert [(card["page"], card["rect"][2]) for card in cards] == [(n, 215.9) for n in (1, 1, 2, 2)]


def test_two_people_with_one_code_get_two_cards(cli):
    deck = deck_of(cli, 2)
    twin = replace(deck.gathering.people[2], id=1 + PEOPLE)
    deck = deck.with_facts(
        people={1: deck.gathering.people[1], twin.id: twin}, players=[1, twin.id]
    )
    cards = read_photos([scan(marking.blank_cards(deck)[:2])]).cards
    assert {card.code.spare for card in cards} == {None, 1}


@pytest.mark.parametrize("paper", PAPERS)
def test_no_theme_prints_anything_that_is_taken_for_a_mark(cli, paper):
    deck = deck_of(cli).with_look(paper=paper)
    dresses = [deck.with_look(theme=theme) for theme in all_themes().values()]
    for one in (*dresses, deck.with_look(saves_ink=True)):
        (card,) = read_photos([scan(marking.blank_cards(one)[:1])]).cards
        assert card.is_unused, one.stationery.theme.key


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(sets=7, targets=(5, 6), baby_points=0), Rules(sets=8)]
)
def test_a_photo_enters_the_night_in_one_step(cli, rules):
    rng = np.random.default_rng(rules.sets)
    cards = marking.marked_cards(deck_of(cli, rules=rules), rng, lambda _: PEN, slips=0)
    photo = saved(cli, marking.photo_of(cards, rng))
    with clubs.open_club(cli.path) as club:
        before = contents(club)
        assert read(cli, photo, photo) == {"cards": [*map(truth, cards)], "missing": []}
        assert contents(club) == before
        assert "read 4 cards." in cli.ok("import", photo, "--night", DAY, "--as", "cards").out
    with clubs.open_club(cli.path) as club:
        players = nights.find_night(club, DAY).players
        assert [(p.card, p.buncos, p.babies) for p in players] == [
            (card.marks, card.buncos, card.babies) for card in cards
        ]
        club.undo()
        assert contents(club) == before
    assert b"JFIF" not in cli.path.read_bytes()


def test_slips_are_mended_or_left_blank_and_never_guessed(cli):
    rng, (card, *_) = np.random.default_rng(1), marking.blank_cards(deck_of(cli))
    marking.fill_in(card, "WWW-" + MARKS[4:], 2, 20, PEN, rng)
    rounds = card.place["rounds"]
    for box in (rounds[0]["loss"], rounds[1]["loss"], card.place["buncos"][2]):
        marking.draw(card, box, PEN, rng)
    for box in (rounds[0]["win"], rounds[2]["win"], card.place["buncos"][2]):
        rig.scratch_out(card.image, box, marking.DPI, PEN, rng)
    assert read(cli, saved(cli, scan([card]))) == {
        "cards": [{"name": NAMES[0], "card": "L???" + MARKS[4:], "buncos": None, "babies": None}],
        "missing": NAMES[1:4],
    }


@pytest.mark.parametrize("shape", ["circle", "W", *marking.OTHER_SHAPES])
def test_other_marks_are_read_right_or_asked_about(cli, shape):
    rng, cards = np.random.default_rng(2), marking.blank_cards(deck_of(cli))
    for card, size in zip(cards, (0.5, 1.2, 1.7, 2.2), strict=True):
        marking.fill_in(card, MARKS, 2, 3, replace(PEN, shape=shape, size=size), rng)
    got = read(cli, saved(cli, scan(cards)))["cards"]
    assert len(got) == 4
    for card in got:
        assert all(mark in ("?", right) for mark, right in zip(card["card"], MARKS, strict=True))
        assert card["buncos"] in (2, None) and card["babies"] in (3, None)


@pytest.mark.parametrize("by", [9, -9])
def test_marks_that_slide_into_the_next_row_are_asked_about(cli, by):
    rng, (card, *_) = np.random.default_rng(4), marking.blank_cards(deck_of(cli))
    for mark, boxes in zip(MARKS, card.place["rounds"], strict=True):
        x, y, *size = boxes["win" if mark == "W" else "loss"]
        marking.draw(card, (x, y + by, *size), replace(PEN, shape="dash"), rng)
    (got,) = read(cli, saved(cli, scan([card])))["cards"]
    assert got["card"] == "?" * len(MARKS)


def test_a_late_arrival_who_also_leaves_early_is_still_read(cli):
    rng, (card, *_) = np.random.default_rng(5), marking.blank_cards(deck_of(cli))
    marking.fill_in(card, f"--{MARKS[2:15]:-<22}", 2, 3, PEN, rng)
    (got,) = read(cli, saved(cli, scan([card])))["cards"]
    assert (got["card"][2:15], got["buncos"], got["babies"]) == (MARKS[2:15], 2, 3)


def test_what_a_thumb_covers_is_a_doubt(cli):
    rng, (card, *_) = np.random.default_rng(3), marking.blank_cards(deck_of(cli))
    marking.fill_in(card, MARKS, 2, 3, PEN, rng)
    x, y, *_ = (round(n * marking.DPI / 25.4) for n in card.place["buncos"][1])
    card.image[y - 90 : y + 70, x - 5 : x + 70] = 225
    (got,) = read(cli, saved(cli, scan([card])))["cards"]
    assert (got["buncos"], got["babies"], got["card"][:5]) == (None, 3, MARKS[:5])
    assert "?" in got["card"]


@pytest.mark.parametrize("kind", ["PDF", "TIFF", "WEBP", "BMP", "JPEG"])
def test_any_kind_of_picture_reads_the_same_any_way_up(cli, kind):
    cards = marking.marked_cards(deck_of(cli), np.random.default_rng(4), lambda _: PEN, slips=0)
    pages = [Image.fromarray(np.rot90(card.image, n)) for n, card in enumerate(cards)]
    if kind in ("PDF", "TIFF"):
        files = [cli.folder / "scan"]
        pages[0].save(files[0], kind, save_all=True, append_images=pages[1:], resolution=200)
    else:
        files = [cli.folder / f"{n}.{kind}" for n in range(4)]
        for page, file in zip(pages, files, strict=True):
            page.save(file, kind)
    assert read(cli, *files)["cards"] == [*map(truth, cards)]


def test_the_grain_of_a_photo_puts_no_mark_on_an_unused_card(cli):
    photo = marking.photo_of(marking.blank_cards(deck_of(cli, 12)), np.random.default_rng(1))
    got = read(cli, saved(cli, rig.resend(photo)))["cards"]
    assert [card["card"] for card in got] == ["?" * 24] * 12


def test_one_code_alone_is_no_card(cli):
    card = marking.blank_cards(deck_of(cli))[0]
    card.image[200:], card.image[:, 200:] = 255, 255
    result = cli.run("import", saved(cli, scan([card])), "--night", DAY)
    assert result.status == 1 and "No photo cards were found" in result.err


def test_cards_of_another_layout_are_refused_by_name(cli):
    cards = marking.blank_cards(deck_of(cli).with_facts(rules=Rules(sets=3, baby_points=0)))
    result = cli.run("import", saved(cli, scan(cards[:1])), "--night", DAY)
    assert result.status == 1
    assert "1 card for 3 sets of 6 rounds, without babies" in result.err and "4 sets" in result.err


def picture(size, kind, mode="L"):
    Image.new(mode, size, 1).save(content := io.BytesIO(), kind)
    return content.getvalue()


BAD = {
    "table.jpg": (lambda: picture((4000, 3000), "JPEG"), "No photo cards"),
    "dot.png": (lambda: picture((1, 1), "PNG"), "No photo cards"),
    "thread.png": (lambda: picture((60_000, 1), "PNG"), "No photo cards"),
    "cut.jpg": (lambda: picture((900, 900), "JPEG")[:2000], "damaged"),
    "noise.png": (lambda: bytes(range(255, 0, -1)), "damaged"),
    "empty.jpg": (bytes, "empty"),
    "large.png": (lambda: picture((9000, 9000), "PNG", "1"), "64 megapixels"),
    "vast.png": (lambda: picture((20_000, 20_000), "PNG", "1"), "64 megapixels"),
    "cut.pdf": (lambda: b"%PDF-1.4 and no more", "damaged"),
    "bank.pdf": (lambda: picture((600, 800), "PDF"), "CSV"),
    "phone.heic": (lambda: b"\0\0\0\x18ftypheic" + bytes(99), "JPEG"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_picture_gets_a_plain_message_under_a_memory_cap(cli, name):
    deck_of(cli)
    result = under_a_memory_cap(
        "import", cli.path, saved(cli, BAD[name][0](), name), "--night", DAY
    )
    assert result.returncode == 1 and name in result.stderr and BAD[name][1] in result.stderr
