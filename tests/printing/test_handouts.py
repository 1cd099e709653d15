"""The sheets that players are handed are evenly cut, roomy, and in words that fit anyone."""

import io
import re
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

import pytest
from pypdf import PdfReader
from PySide6.QtGui import QImage, QPainter

from bunco_desk.domain.model.house_rules import HOUSE_RULES
from bunco_desk.domain.model.pot import Pot, Prize
from bunco_desk.domain.model.rules import Rules
from bunco_desk.printing.canvas import Canvas
from bunco_desk.printing.catalogue import CATALOGUE, PAPERS
from bunco_desk.printing.gathering import read_gathering
from bunco_desk.printing.rules_text import ghost_rule, rules_sections
from bunco_desk.printing.sheets.tallies import TableTallies
from bunco_desk.printing.stationery import read_stationery
from bunco_desk.printing.tables import Column, Row, Table, table_pages
from bunco_desk.printing.themes import all_themes
from bunco_desk.services.club import clubs, members
from bunco_desk.services.night import nights
from bunco_desk.services.season import drop_in, planning
from tests.printing.test_sheets import ALWAYS, TWELVE, other_values, printed, sheet_pdf, text_of
from tests.support import start_night
from tests.ui.conftest import she  # noqa: F401

pytestmark = pytest.mark.usefixtures("qapp")
HER = re.compile(r"\b(her|hers|herself|she)\b", re.IGNORECASE)
MM = 72 / 25.4


class Recorder(Canvas):
    """Keeps each piece of text with its size and its box, and skips the slow artwork."""

    def __init__(self, *args):
        super().__init__(*args)
        self.written = []

    def _write(self, box, text, font, colour, flags):
        self.written.append((text, font.pixelSize() / 10, box))

    def ornament(self, *_, **__):
        pass

    frame = ornament


def written(page, stationery):
    image = QImage(1, 1, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        canvas = Recorder(painter, 1, stationery.theme)
        page(canvas)
    return canvas.written


def words_on(page, stationery):
    return [text for text, _, _ in written(page, stationery)]


def read(club, night, sheet, **choices):
    return " ".join(text_of(sheet_pdf(club, night, sheet, **choices)))


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(
    ("sheet", "large", "across"),
    [("score-cards", 0, 2), ("score-cards", 1, 1), ("ghost-card", 0, 2), ("basket-labels", 0, 2)],
)
def test_a_cut_card_has_the_same_margin_on_every_side(club, paper, sheet, large, across):
    stationery = replace(read_stationery(club), paper=paper, saves_ink=True)
    page = CATALOGUE[sheet].read(club, None, {"large_print": bool(large)}).pages(stationery)[0]
    wide, high = map(int, PAPERS[paper])
    image = QImage(wide, high, QImage.Format.Format_RGB32)
    image.fill("white")
    with QPainter(image) as painter:
        page(Canvas(painter, 1, stationery.theme, True))

    def margin(x, y, right, down):
        inked = (
            image.pixelColor(x + n * right, y + n * down).lightness() < 240 for n in range(3, 60)
        )
        return next(n for n, is_inked in enumerate(inked, 3) if is_inked)

    wide, high, margins = wide // across, high // 2, []
    for x, y in ((column * wide, row * high) for column in range(across) for row in range(2)):
        margins += [margin(x, y + 99, 1, 0), margin(x + wide - 1, y + 99, -1, 0)]
        margins += [margin(x + 99, y, 0, 1), margin(x + 99, y + high - 1, 0, -1)]
    assert min(margins) >= 5.5 * MM
    assert max(margins) - min(margins) <= 2  # half of A4 is not a whole number of pixels


@pytest.mark.parametrize("paper", PAPERS)
def test_a_tally_has_room_for_marks_and_a_block_for_each_set(club, paper):
    stationery = replace(read_stationery(club), paper=paper)
    page = TableTallies(read_gathering(club, None)).pages(stationery)[0]
    boxes = {text: box for text, _, box in written(page, stationery)}
    assert boxes["Tally marks"].width() > 52 * MM
    assert boxes["1"].height() > 8.5 * MM
    for number in (2, 3, 4):
        assert boxes[f"Set {number}"].top() - boxes[str(6 * number - 6)].bottom() > 2 * MM


@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize(
    "rules", [Rules(1), Rules(5), Rules(8, targets=(2, 3)), Rules(3, partners="none")], ids=str
)
def test_a_tally_has_every_round_once_and_in_order(club, rules, large):
    stationery, gathering = read_stationery(club), read_gathering(club, None, 4)
    pages = TableTallies(replace(gathering, rules=rules), large).pages(stationery)
    numbers = [int(text) for page in pages for text in words_on(page, stationery) if text.isdigit()]
    assert numbers == list(range(1, rules.round_count + 1))


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("spare", [None, Row(["spare"])])
def test_no_list_ends_with_a_page_of_a_few_names_or_of_none(club, paper, spare):
    stationery = replace(read_stationery(club), paper=paper)
    for length in range(18, 62):
        names = [f"Name {n}" for n in range(length)]
        table = Table([Column("Who", 1)], [Row([name]) for name in names], 24, spare_line=spare)
        pages = [words_on(page, stationery) for page in table_pages(stationery, "List", [table])]
        listed = [[text for text in page if text in names] for page in pages]
        assert [name for page in listed for name in page] == names
        assert len(listed[-1]) >= 6, length
        assert not any("spare" in page for page in pages[:-1])
        assert not spare or length > 24 or pages[0].count("spare") >= 3


def test_the_samples_seating_and_door_lists_are_one_page_each(sample):
    night = nights.night_of(sample, nights.fundraisers(sample)[-1].id)
    for sheet in ("seating", "door-list"):
        assert len(text_of(sheet_pdf(sample, night, sheet))) == 1, sheet


def test_the_rules_give_each_prize_in_money_for_the_headcount(club):
    said = read(club, None, "rules")
    assert "Prizes with 12 players" in said
    assert "Most Wins $20 Most Buncos $15 Most Baby Buncos $10" in said
    assert "%" not in said
    assert "Most Wins $40" in read(club, None, "rules", headcount=24)
    listed = Prize("Door prize", "pick", gift="Candle"), Prize("Most Wins", "wins", Decimal(1))
    night = start_night(club, 8, pot=Pot(1000, set_aside=200, prizes=listed))
    assert "Door prize (Candle) Most Wins (the whole pot) $64" in read(club, night, "rules")
    assert "(the whole pot) $96" in read(club, night, "rules", headcount=12)
    assert "Most Wins $32" in read(club, night, "envelopes", headcount=4)


def test_an_invitation_says_whom_to_answer_by_when_or_leaves_blanks(club):
    host = members.add_person(club, "Walt Young", phone="555-0142")
    members.add_person(club, "Opal Reed", email="opal@example.org")
    night = nights.create_night(club, date(2020, 1, 16), host.id)
    said = read(club, night, "invitation")
    assert "RSVP to Walt Young at 555-0142 by Monday, 13 Jan 2020" in said
    assert "TIME PLACE" in said
    planning.set_time_and_place(club, night.id, "18:30", "")
    night = nights.night_of(club, night.id)
    said = read(club, night, "invitation", reply_to="opal reed", reply_by="7")
    assert "TIME 6:30 pm" in said
    assert "RSVP to Opal Reed at opal@example.org by Thursday, 9 Jan 2020" in said
    assert read(club, night, "invitation", reply_by="blank").endswith("RSVP by")
    tomorrow = nights.create_night(club, date.today() + timedelta(1))
    for unknown in (None, tomorrow):
        assert read(club, unknown, "invitation").endswith("Please RSVP to RSVP by")
    drop_in.set_drop_in(club, True)
    assert read(club, tomorrow, "invitation").endswith("No need to sign up: just come!")


@pytest.mark.parametrize(
    ("flag", "value", "status"),
    [("--reply-to", "Nobody Known", 1), ("--reply-by", "soon", 1), ("--leave-out", "cake", 2)],
)
def test_a_wrong_choice_is_refused_by_name(cli, flag, value, status):
    out = cli.folder / "out.pdf"
    result = cli.run("print", "kit" if status == 2 else "invitation", out, flag, value)
    assert (result.status, value in result.err, out.exists()) == (status, True, False)


def test_a_certificate_reads_as_a_sentence(cli):
    cli.ok("import", TWELVE)
    said = " ".join(text_of(printed(cli, "certificates")))
    assert re.search(r"Most Baby Buncos Presented to [\w ]+ for rolling \d+ baby buncos", said)
    assert re.search(r"Bunco Champion Presented to [\w ]+ first place, with \d+ wins", said)
    assert "2026 Season" in said


def test_sheets_can_be_left_out_of_the_kit_but_not_all(cli):
    flags = "--leave-out", "rules,table-signs", "--leave-out", "checklist"
    pages = text_of(printed(cli, "kit", *flags))
    assert len(pages) == 15 - 3 - 3 - 1
    assert not re.search("How we play|checklist|Then switch partners.$", " ".join(pages))
    parts = CATALOGUE["kit"].options[-1].control.parts
    result = cli.run("print", "kit", cli.folder / "none.pdf", "--leave-out", ",".join(dict(parts)))
    assert (result.status, "nothing to print" in result.err) == (1, True)


def test_the_print_page_leaves_sheets_out_and_prints_large(she, club):  # noqa: F811
    she.start(club).click("Print")
    for part in ("Checklist", "Sign-in sheet", "Rotation tracker", "Rules", "Table signs"):
        she.click(f"In the kit: {part}")
    she.click("In the kit: Table tallies")
    assert "Page 1 of 3" in she.reads()
    she.click("In the kit: Score cards")
    she.click("Print…")
    assert "nothing to print" in she.reads()
    she.click("In the kit: Score cards")
    she.click("Large print")
    she.click("Save as PDF")
    (path,) = club.path.parent.glob("*kit.pdf")
    assert [page.count("W/L") for page in text_of(path.read_bytes())] == [2] * 6


def test_no_sheet_calls_a_player_her(sample):
    with clubs.open_club(sample.path) as club:
        for night in (None, nights.night_of(club, nights.fundraisers(club)[-1].id)):
            stationery = read_stationery(club, night)
            for key, sheet in (CATALOGUE if night else ALWAYS).items():
                for page in sheet.read(club, night, {}).pages(stationery):
                    assert not HER.findall(" ".join(words_on(page, stationery))), key
    for rule in HOUSE_RULES:
        for rules in (Rules(**{rule.key: value}) for value in other_values(rule)):
            assert not HER.findall(f"{rules_sections(rules, Pot(), str)} {ghost_rule(rules)}")


LARGE = ("score-cards", "table-tallies", "rules", "standings")
LONG_NAME = "Marguerite Featherstonehaugh-Villanueva"


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(
    "rules", [Rules(), Rules(8, snake_eyes="gentle", move_every=2, partners="none")], ids=["4", "8"]
)
def test_large_print_is_never_under_16_points_and_stays_on_the_page(sample, paper, rules):
    night = nights.night_of(sample, nights.fundraisers(sample)[-1].id)
    usual = replace(
        read_stationery(sample, night), paper=paper, club="The Elm Street Senior Center"
    )
    for sheet in LARGE:
        document = CATALOGUE[sheet].read(sample, night, {"large_print": True})
        if sheet != "standings":
            people = {n: replace(p, name=LONG_NAME) for n, p in document.gathering.people.items()}
            gathering = replace(document.gathering, rules=rules, people=people)
            document = replace(document, gathering=gathering)
        for theme in all_themes().values():
            stationery = replace(usual, theme=theme)
            for page in document.pages(stationery)[: 3 if theme.key == "classic" else 1]:
                pieces = written(page, stationery)
                assert [text for text, size, _ in pieces if size < 16] == [], (sheet, theme.key)
                assert max(box.bottom() for _, _, box in pieces) < PAPERS[paper][1] - 25


def test_the_flag_reaches_the_pdf_and_is_not_silently_ignored(cli):
    cli.ok("import", TWELVE)
    for sheet in LARGE:
        sizes = set()
        pdf = printed(cli, sheet, "--night", "2026-09-10", "--large-print")
        PdfReader(io.BytesIO(pdf)).pages[0].extract_text(
            visitor_text=lambda t, m, _, __, size, seen=sizes: t.strip() and seen.add(size * m[0])
        )
        assert min(sizes) > 15.99, sheet
    result = cli.run("print", "sign-in", cli.folder / "out.pdf", "--large-print")
    assert (result.status, "--large-print does nothing for sign-in" in result.err) == (0, True)
