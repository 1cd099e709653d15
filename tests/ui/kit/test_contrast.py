"""Text and marks meet WCAG 2's AA contrast, in light and dark."""

import re

import pytest
from PySide6.QtGui import QColor

from bunco_desk.bundled import bundled
from bunco_desk.ui.imports import sheet_grid
from bunco_desk.ui.kit.look import DARK, LIGHT, look

TEXT, MARK = 4.5, 3
SURFACES = ("page", "sidebar", "card", "hover")
WASHES = ("accent_wash", "good_wash", "warn_wash")
INKS = ("ink", "quiet", "accent_ink", "good", "warn")
PAIRS = [
    *((ink, ground, TEXT) for ink in INKS for ground in (*SURFACES, *WASHES)),
    *((ink, "line", TEXT) for ink in ("ink", "quiet", "accent_ink")),  # under the pointer
    ("ink", "faint", TEXT),  # a round that is played
    ("#FFFFFF", "accent", TEXT),
    ("#FFFFFF", "accent_hover", TEXT),
    *(("edge", ground, MARK) for ground in SURFACES),
    *(("accent", ground, MARK) for ground in ("page", "card")),
]
in_both_looks = pytest.mark.parametrize("colours", [LIGHT, DARK], ids=["light", "dark"])


def luminance(colour):
    parts = QColor(colour).getRgbF()[:3]
    red, green, blue = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def too_faint(colours, pairs):
    def between(*names):
        return contrast(*(getattr(colours, name, name) for name in names))

    return [(ink, ground) for ink, ground, least in pairs if between(ink, ground) < least]


def test_the_measure_gives_the_known_ratios():
    assert contrast("#000000", "#FFFFFF") == pytest.approx(21)
    assert contrast("#777777", "#FFFFFF") < TEXT < contrast("#767676", "#FFFFFF")


@in_both_looks
def test_each_ink_and_mark_stands_out_from_what_it_is_drawn_on(colours):
    assert too_faint(colours, PAIRS) == []


@in_both_looks
def test_the_style_sheet_has_no_faint_text_but_what_is_disabled(colours):
    sheet = (bundled("resources") / "style.qss").read_text("utf-8").replace("$", "")
    pairs = []
    for selector, rule in re.findall(r"([^{}]+)\{([^}]*)\}", sheet):
        ink = re.search(r" color: ([#\w]+)", rule)
        ground = re.search(r" background: (?!transparent)(\w+)", rule)
        if ink and ":disabled" not in selector:
            pairs += [(ink[1], under, TEXT) for under in ([ground[1]] if ground else SURFACES)]
    assert len(pairs) > 30 and too_faint(colours, pairs) == []


@in_both_looks
def test_the_arrows_of_fields_stand_out(colours):
    arrows = (bundled("resources") / "icons").glob("*-grey.svg")
    inks = [re.search(r'stroke="(#\w+)"', arrow.read_text("utf-8"))[1] for arrow in arrows]
    assert inks and too_faint(colours, [(ink, "card", MARK) for ink in inks]) == []


@in_both_looks
def test_a_sheet_can_be_read_through_every_tint(colours, monkeypatch):
    monkeypatch.setattr(look, "colours", colours)
    tints = {sheet_grid.tint(meaning).name() for meaning in (*sheet_grid._HUES, "nothing")}
    assert len(tints) > 8 and too_faint(colours, [("ink", tint, TEXT) for tint in tints]) == []
