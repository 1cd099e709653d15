import io
import json
import os
import subprocess
import sys
from dataclasses import replace
from datetime import date

import pytest
from pypdf import PdfReader

from bunco_desk.domain.model.house_rules import HOUSE_RULES
from bunco_desk.domain.model.pot import BASES, Pot, Prize
from bunco_desk.domain.model.rules import Rules
from bunco_desk.printing.catalogue import CATALOGUE, PAPERS
from bunco_desk.printing.gathering import read_gathering
from bunco_desk.printing.output import document_pdf
from bunco_desk.printing.sheets.rules import RulesSheet
from bunco_desk.printing.stationery import read_stationery
from bunco_desk.printing.themes import all_themes, suggested_theme
from tests.support import CASES, night_file, start_night

pytestmark = pytest.mark.usefixtures("qapp")
TWELVE = CASES / "nights" / "standard-twelve.json"
NEED_FACTS = ("deposit-slip", "reconciliation", "board-summary")  # any other can be printed blank
ALWAYS = {key: sheet for key, sheet in CATALOGUE.items() if key not in NEED_FACTS}
PAGES = dict.fromkeys(ALWAYS, 1) | {
    "score-cards": 3,
    "table-tallies": 3,
    "table-signs": 3,
    "kit": 16,
    "name-tags": 2,
    "certificates": 18,  # after one night, all twelve share an award
    "photo-cards": 3,
}


def text_of(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(pdf)).pages]


def sheet_pdf(club, night, sheet, **choices):
    return document_pdf(CATALOGUE[sheet].read(club, night, choices), read_stationery(club, night))


def rules_pdf(club, paper="letter", **terms):
    document = RulesSheet(replace(read_gathering(club, None), **terms))
    return document_pdf(document, replace(read_stationery(club), paper=paper))


def printed(cli, what, *options):
    cli.ok("print", what, cli.folder / "out.pdf", *options)
    return (cli.folder / "out.pdf").read_bytes()


@pytest.mark.parametrize("paper", PAPERS)
def test_every_sheet_has_its_pages_paper_and_names(cli, paper):
    cli.ok("import", TWELVE)
    names = [player["name"] for player in json.loads(TWELVE.read_text("utf-8"))["players"]]
    for sheet in ALWAYS:
        pdf = printed(cli, sheet, "--night", "2026-09-10", "--paper", paper)
        pages = PdfReader(io.BytesIO(pdf)).pages
        assert len(pages) == PAGES[sheet], sheet
        assert {(round(p.mediabox.width), round(p.mediabox.height)) for p in pages} == {
            PAPERS[paper]
        }
        if sheet in ("score-cards", "sign-in", "seating", "results", "standings", "kit"):
            assert [name for name in names if name not in " ".join(text_of(pdf))] == [], sheet


def test_with_no_night_sheets_are_blank_and_an_empty_club_prints_them_all(cli):
    assert all(text_of(printed(cli, sheet))[0] for sheet in ALWAYS)
    cli.ok("import", TWELVE)
    assert "Sue Sato" not in " ".join(text_of(printed(cli, "kit")))


def test_the_kit_is_led_by_the_checklist_and_has_the_right_numbers(club):
    pages = text_of(sheet_pdf(club, start_night(club, 18), "kit"))
    assert all(
        need in pages[0]
        for need in ("checklist", "15 dice", "20 pencils", "1 bell", "2 ghost cards")
    )
    assert sum("How we play" in page for page in pages) == 5
    assert sum(page.count("Set 4") for page in pages if "W/L" in page) == 20


def other_values(rule):
    if rule.choices:
        return [choice.value for choice in rule.choices]
    return [getattr(Rules(), rule.key), *((rule.bounds[0] + 1, 6) if rule.bounds else [(2, 3)])]


@pytest.mark.parametrize("rule", HOUSE_RULES, ids=lambda rule: rule.key)
def test_the_rules_page_changes_with_each_house_rule(club, rule):
    values = other_values(rule)
    texts = {tuple(text_of(rules_pdf(club, rules=Rules(**{rule.key: v})))) for v in values}
    assert len(texts) == len(values)


@pytest.mark.parametrize("paper", PAPERS)
def test_the_rules_are_still_one_legible_page_with_every_option_on(club, paper):
    rules = Rules(
        8, rotation="head_losers_to_last", move_every=2, snake_eyes="gentle", travel_number=2
    )
    prizes = tuple(Prize(f"Prize for {key}", key, amount=1250) for key in BASES)
    pot = Pot(set_aside=100, unwon="carry", one_prize_each=True, prizes=prizes)
    (page,) = PdfReader(io.BytesIO(rules_pdf(club, paper, rules=rules, pot=pot))).pages
    drawn = []
    page.extract_text(
        visitor_text=lambda t, m, tm, _, size: (
            t.strip() and drawn.append((m[5] + tm[5] * m[3], size * m[0]))
        )
    )
    assert "carries to the next night" in " ".join(page.extract_text().split())
    assert min(height for height, _ in drawn) >= 36
    assert min(size for _, size in drawn) >= 10


def test_names_are_real_whole_text(cli):
    names = ["Tiffany <b>Griffiths</b>", "Nguyễn Thị Hằng", "Wolfeschlegel " * 7]
    players = [{"name": name, "wins": 1, "losses": 1} for name in names]
    cli.ok("import", cli.file(night_file(players=players, rounds=[])))
    for sheet in ("score-cards", "results"):
        text = "".join(text_of(printed(cli, sheet, "--night", "2026-09-10"))).replace(" ", "")
        assert all(name.replace(" ", "") in text for name in names)


def test_each_theme_has_its_own_heading_palette_and_art_and_ink_can_be_saved(cli):
    themes = all_themes().values()
    assert len(themes) == 12
    for facet in ("heading", "heading_font", "accent", "ornaments"):
        assert len({getattr(theme, facet) for theme in themes}) == 12
    for theme in themes:
        (text,) = text_of(printed(cli, "rotation", "--theme", theme.key))
        assert theme.heading.replace(" ", "") in text.replace(" ", "")
    (page,) = PdfReader(
        io.BytesIO(printed(cli, "rotation", "--theme", "easter", "--save-ink"))
    ).pages
    colours = [
        list(map(float, values))
        for values, op in page.get_contents().operations
        if op in (b"scn", b"SCN")
    ]
    assert colours
    assert max(max(colour) - min(colour) for colour in colours) < 0.06
    assert cli.run("print", "rules", "x.pdf", "--theme", "disco").status == 2


@pytest.mark.parametrize(
    ("day", "theme"),
    [
        *(("2026-01-08", "classic"), ("2026-10-29", "halloween"), ("2026-10-01", "autumn")),
        *(
            ("2026-04-05", "easter"),
            ("2026-04-06", "spring"),
            ("2025-04-20", "easter"),
            ("2026-07-02", "red-white"),
        ),
    ],
)
def test_the_date_suggests_a_theme(day, theme):
    assert suggested_theme(date.fromisoformat(day)).key == theme


def test_printing_needs_no_screen(cli):
    bare = {
        k: v
        for k, v in os.environ.items()
        if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    }
    out = cli.folder / "rules.pdf"
    subprocess.run(
        [sys.executable, "-m", "bunco_desk", "print", cli.path, "rules", out], env=bare, check=True
    )
    assert "How we play" in text_of(out.read_bytes())[0]
