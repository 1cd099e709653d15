"""A shared prize is told in one way everywhere: by what each winner gets."""

from dataclasses import replace

import pytest
from openpyxl import load_workbook

from bunco_desk.domain.awarding.prizes import Outcome
from bunco_desk.domain.basics.money import format_amount
from bunco_desk.domain.model.pot import ROUND_MONEY, Pot, Prize
from bunco_desk.exchange.recap import recap
from bunco_desk.exchange.workbook import export_night
from bunco_desk.printing.canvas import Canvas
from bunco_desk.printing.gathering import read_gathering
from bunco_desk.printing.output import document_pdf
from bunco_desk.printing.picture import NightPicture
from bunco_desk.printing.sheets.results import NightResults
from bunco_desk.printing.stationery import stationery_for
from bunco_desk.services.night import prizes
from tests.support import start_night
from tests.ui.night.test_prizes_fit import open_prizes, type_in

SEVEN = Prize("Wins", "wins", amount=700)


@pytest.mark.parametrize(
    ("prize", "amount", "winners", "words"),
    [
        (SEVEN, 700, (), "$7"),
        (SEVEN, 700, (1,), "$7"),
        (SEVEN, 700, (1, 2), "$3 each"),
        (replace(SEVEN, paid_to=((1, 400), (2, 300))), 700, (1, 2), "$4 and $3"),
        (replace(SEVEN, paid_to=((1, 500),)), 700, (1,), "$5"),
        (Prize("Wins", "wins", gift="A mug"), 0, (1,), "A mug"),
        (Prize("Wins", "wins", gift="A mug"), 200, (1,), "A mug and $2"),
    ],
)
def test_a_prize_is_told_by_what_each_winner_gets(prize, amount, winners, words):
    outcome = Outcome(prize, amount, 0, (1, 2), winners, ROUND_MONEY)
    assert outcome.worth_words(format_amount) == words


def test_it_reads_the_same_on_the_page_the_screen_and_paper(she, club, tmp_path, monkeypatch):
    night = start_night(club, 4, pot=Pot(prizes=(SEVEN,), split_unit=ROUND_MONEY)).id
    type_in(club, night, wins=[14, 14, 10, 10], buncos=[1])
    night = prizes.finish_night(club, night)
    open_prizes(she, club, night.id)
    she.click("Who won")
    drawn, draw = [], Canvas.text

    def watched(canvas, box, text, *more, **options):
        drawn.append(text)
        return draw(canvas, box, text, *more, **options)

    def drawn_by(action):
        drawn.clear()
        action()
        return "\n".join(drawn)

    monkeypatch.setattr(Canvas, "text", watched)
    stationery = stationery_for(she.page.desk.details, night)
    export_night(club, night, tmp_path / "night.xlsx")
    results = NightResults(read_gathering(club, night))
    she.page.bar.open_screen()
    she.page.bar.room.reveal()
    told = [
        she.reads(),
        recap(club, night),
        str(list(load_workbook(tmp_path / "night.xlsx")["Prizes"].values)),
        drawn_by(lambda: NightPicture.read(club, night).image(stationery)),
        drawn_by(lambda: document_pdf(results, stationery, 1)),
        drawn_by(she.page.bar.big_screen.grab),
    ]
    assert [("$3 each" in text, "$7" in text) for text in told] == [(True, False)] * len(told)
