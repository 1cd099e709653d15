"""One history, laid out in seeded ways, comes in right or asks. Pointing always gets it in."""

from dataclasses import replace
from random import Random

import pytest

from bunco_desk.exchange.sheets.drawn.facts import Facts
from bunco_desk.exchange.sheets.drawn.routing import drawn_plan
from bunco_desk.exchange.sheets.drawn.selections import Selection
from bunco_desk.exchange.sheets.layout import plan_file
from bunco_desk.exchange.sheets.reading import read_plans
from tests.exchange.sheets.drawing import Drawing

FACTS = Facts("third Thursday", year=2025)
SEEDS = 100  # in each share


def asks(reading):
    return bool(reading.gaps or reading.problems or reading.questions or reading.doubt)


def history_in(reading):
    contents = reading.contents
    nights = {
        day: {contents.people[key].name: dict(figures) for key, figures in night.items()}
        for (day, _), night in contents.nights.items()
    }
    for (day, _), winners in contents.history.won.items():
        for key, prizes in winners.items():
            nights[day][contents.people[key].name]["prizes"] = sum(dict(prizes).values()) // 100
    return nights, sorted(person.name for person in contents.people.values())


def history_of(drawing):
    nights = {
        day: {
            name: {f: n for f, n in row.items() if n or f != "prizes"}
            for name, row in night.items()
        }
        for day, night in drawing.results.items()
    }
    return nights, sorted(drawing.people)


def outcome(seed):
    """Read a drawing with no help, and then with only the day and the year."""
    drawing = Drawing(Random(seed))
    plans = plan_file([sheet for sheet, _ in drawing.tabs])
    for facts, word in ((Facts(), "right"), (FACTS, "right once dated")):
        reading = read_plans(plans, facts=facts)
        if not asks(reading):
            return word if history_in(reading) == history_of(drawing) else "wrong"
    return "asks"


def pointed_plans(drawing, keeps_guesses):
    for sheet, selections in drawing.tabs:
        wipe = () if keeps_guesses else (Selection(0, 0, 999, 999, "nothing"),)
        rows = enumerate(sheet.rows)
        unknown = [(r, c) for r, row in rows for c, text in enumerate(row) if text == "Victories"]
        labels = (Selection(r, c, r, c, "nothing") for r, c in unknown)
        yield replace(drawn_plan(sheet), pointed=(*wipe, *labels, *selections))


@pytest.mark.parametrize("share", range(4))
def test_it_comes_in_right_or_asks(share):
    outcomes = {seed: outcome(seed) for seed in range(share * SEEDS, (share + 1) * SEEDS)}
    assert [seed for seed, word in outcomes.items() if word == "wrong"] == []
    assert sum(word == "asks" for word in outcomes.values()) < SEEDS / 4


@pytest.mark.parametrize("keeps_guesses", [True, False])
def test_pointing_always_gets_it_in(keeps_guesses):
    for seed in range(2 * SEEDS):
        drawing = Drawing(Random(seed))
        reading = read_plans(list(pointed_plans(drawing, keeps_guesses)), facts=FACTS)
        assert not asks(reading), seed
        assert history_in(reading) == history_of(drawing), seed
