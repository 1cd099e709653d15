"""The "So far" tab shows what is next or unfinished, and then the nights gone by."""

from datetime import date
from functools import partial

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.words import count, listed
from bunco_desk.domain.game.seating import current_round
from bunco_desk.domain.game.tally import tally, top_winners
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.scorecards.warnings import miscount_words
from bunco_desk.services.night import nights
from bunco_desk.services.season import seasons, setting_up
from bunco_desk.ui.desk import Desk, Page
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.cells import Cell, Cells, Column, words
from bunco_desk.ui.kit.controls import Button, Line, picture
from bunco_desk.ui.kit.layout import Slot, card, column, row
from bunco_desk.ui.kit.notices import empty_state
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.places import NIGHT, NightPlace

_COLUMNS = (
    words("Night", 200, 2),
    words("Host", 160, 1),
    Column("Players", 84, spared=1),
    Column("Pot", 96),
    words("", 16, 0),
    words("Most wins", 200, 2),
)
_DROP_IN_COLUMNS = (_COLUMNS[0], *_COLUMNS[2:])
_MOST_CARDS = 2


class Listing(Page):
    """This page has a card for each of the nights to go on with, above a list of the rest."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._cards = Slot()
        self.next_step: QWidget | None = None
        self.has_night_to_finish = False
        self._is_setting_up = False
        self._empty = empty_state(
            "dices",
            "Ready for the first night?",
            "Start a night, tick off who's here, and Bunco Desk seats everyone and counts the pot.",
            Button("Start a night", partial(new_night, self, desk)),
        )
        self.past = Rows("Nights", height=42)
        self.past.opened.connect(self._open)
        self.setLayout(column(self._cards, (self.past, 1), (self._empty, 1), gap=12))

    def refresh(self) -> None:
        today = date.today()
        everything = nights.all_nights(self.desk.club)
        unfinished = [night for night in everything if night.is_open]
        due = [night for night in reversed(unfinished) if night.date <= today]
        to_come = [night for night in unfinished if night.date > today]
        on_cards = (due + to_come[:1])[:_MOST_CARDS]
        self.has_night_to_finish = bool(due)
        self._show_cards([night.id for night in on_cards])
        rest = [
            night.id
            for night in reversed(everything)
            if night not in on_cards and (not night.is_open or night.date <= today)
        ]
        self._in_no_season = {night.id for night in seasons.nights_in_no_season(self.desk.club)}
        self.past.fill(
            _DROP_IN_COLUMNS if self.desk.details.drop_in else _COLUMNS, rest, self._cells
        )
        self.past.setVisible(bool(everything))
        self._empty.setVisible(not everything)

    def _show_cards(self, night_ids: list[int]) -> None:
        """Show a card for each of these nights, or a new club's first step in their place."""
        club = self.desk.club
        self.next_step = None
        # Each card makes its button `next_step`, so the top card is made last.
        cards = [self._card(nights.night_of(club, night_id)) for night_id in reversed(night_ids)]
        if self.has_night_to_finish and isinstance(self.next_step, Button):
            self.next_step.set_kind("primary")
        was_setting_up = self._is_setting_up
        self._is_setting_up = setting_up.is_waiting(club)
        if not self._is_setting_up:
            self._cards.hold(column(*reversed(cards)) if cards else None)
        elif not was_setting_up:
            from bunco_desk.ui.nights.first_step import FirstStep

            self._cards.hold(FirstStep(self.desk))

    def _card(self, night: Night) -> QWidget:
        is_ahead = night.date > date.today() and not night.rounds
        facts = [
            _title(night),
            f"At {self.desk.name(night.host)}'s" if night.host else "",
            night.place if self.desk.details.drop_in else "",
            _progress(night),
        ]
        doubt = miscount_words(night, self.desk.names(night.pay_ins))
        self.next_step = Button("Open" if is_ahead else "Carry on", partial(self._open, night.id))
        title = Line(("Next: " if is_ahead else "") + local.long_date(night.date), "heading")
        text = column(
            title,
            Line(" · ".join(filter(None, facts)), "quiet"),
            Line(night.note, "quiet") if night.note else None,
            Line(doubt, "warn") if doubt else None,
            gap=2,
        )
        remind = Button("Copy the reminder", partial(self._remind, night), icon_name="copy")
        art = picture("calendar-days" if is_ahead else "dices", size=32)
        return card(
            row(
                art,
                (text, 1),
                remind if night.date >= date.today() and not night.here else None,
                self.next_step,
                gap=16,
                margin=(18, 12),
            ),
            "card" if is_ahead else "asking",
        )

    def _remind(self, night: Night) -> None:
        from bunco_desk.ui.night.messages import copy_message

        copy_message(self, self.desk, night, "reminder")

    def _cells(self, night_id: int) -> Cells:
        night = nights.night_of(self.desk.club, night_id)
        name = local.short_date(night.date)
        if title := _title(night):
            name += f" · {title}"
        if night_id in self._in_no_season:
            name += " · in no season"
        most_wins = listed(map(self.desk.name, top_winners(tally(night))), most=3)
        result = Cell(most_wins) if night.finished else Cell(_progress(night), colour="accent_ink")
        if night.cancelled:
            result = Cell("Cancelled", colour="warn")
        elif doubt := miscount_words(night, self.desk.names(night.pay_ins)):
            result = Cell(f"! Does not add up · {result.text}", colour="warn", bold=True, tip=doubt)
        host = self.desk.name(night.host) if night.host else ""
        return (
            Cell(name, colour="quiet", struck=True) if night.cancelled else Cell(name, bold=True),
            *([] if self.desk.details.drop_in else [host]),
            str(len(night.here)) if night.here and not night.cancelled else "",
            self.desk.money(night.pot_size) if night.pot_size and night.kind == "club" else "",
            "",
            result,
        )

    def _open(self, night_id: int) -> None:
        self.desk.go(NIGHT, NightPlace(night_id))


def new_night(parent: QWidget, desk: Desk, fundraiser: bool = False) -> None:
    from bunco_desk.ui.night.forms import NightForm

    NightForm(parent, desk, fundraiser=fundraiser)


def _title(night: Night) -> str:
    if night.kind == "fundraiser":
        return night.title or "Fundraiser"
    return night.title


def _progress(night: Night) -> str:
    if night.entry != "tables":
        return "Being entered from paper"
    if not night.rounds:
        return f"{count(len(night.here), 'player')} checked in" if night.here else "Not started"
    index = current_round(night)
    rounds = night.rules.round_count
    return f"Round {index + 1} of {rounds}" if index < rounds else "Prizes to pay"
