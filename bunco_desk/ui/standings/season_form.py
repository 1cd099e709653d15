"""This module edits a season's name, dates and way of ranking."""

from dataclasses import replace
from datetime import date
from functools import partial

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.model.seasons import RANK_KEYS, SHARES, Season, name_for
from bunco_desk.services.season import season_keeping, seasons
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import Button, check_box, label
from bunco_desk.ui.kit.date_field import DateField
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice, NumberField, text_field
from bunco_desk.ui.kit.layout import column, panel, row

_MOST_NIGHTS = 999


class SeasonFields:
    """These fields hold a season's dates and name.

    The name follows the dates until the secretary types another.
    """

    def __init__(self, season: Season) -> None:
        self._season = season
        self._start = DateField("From", season.start, "first")
        self._end = DateField("To", season.end, "last", self._start.day)
        self._name = text_field("Name", season.name)
        self._has_own_name = season.name != name_for(season.start, season.end)
        for field in (self._start, self._end):
            field.dateChanged.connect(lambda: self._name_after_dates())
        dates = row(label("From"), (self._start, 1), label("to"), (self._end, 1))
        self.widget = panel(column(dates, row(label("Name"), self._name)))

    def _name_after_dates(self) -> None:
        if not (self._has_own_name or self._name.isModified()):
            years = (date(field.date().year(), 1, 1) for field in (self._start, self._end))
            self._name.setText(name_for(*years))

    def season(self) -> Season:
        return replace(
            self._season, start=self._start.day(), end=self._end.day(), name=self._name.text()
        )


def edit_season(parent: QWidget, desk: Desk, season: Season | None = None) -> None:
    """Show the form that edits a season. With no season, it adds the one after the latest."""
    known = seasons.all_seasons(desk.club)
    form = Form(parent, f"The season {season.name}" if season else "New season")
    if season is None:
        club = desk.club
        season = seasons.season_after(club, known[-1]) if known else seasons.this_year(club)
    fields = SeasonFields(season)
    ranking = season.ranking
    rank_by = Choice(
        "Rank first by",
        ((key, name.capitalize()) for key, name in RANK_KEYS.items()),
        ranking.rank_by,
    )
    best = NumberField("Best nights counted", 0, _MOST_NIGHTS, ranking.best or 0)
    fewest = NumberField("Nights needed for a rank", 0, _MOST_NIGHTS, ranking.min_nights or 0)
    best.setSpecialValueText("All")
    fewest.setSpecialValueText("Any")
    repeat = check_box("Give other years' nights seasons with these dates too", checked=True)
    form.add("", fields.widget)
    for field in (rank_by, best, fewest):
        form.add(field.accessibleName(), field)
    shares = ((part, f"{name.capitalize()} of the nights") for part, name in SHARES.items())
    share = Choice("Share needed for a rank", [(None, "Any"), *shares], ranking.one_night_in)
    if desk.details.drop_in or ranking.one_night_in:
        form.add_named(share)
    if all(other.is_calendar_year for other in known):
        form.add("", repeat)

    def save() -> None:
        changed = replace(
            fields.season(),
            ranking=replace(
                ranking,
                rank_by=rank_by.value(),
                best=best.number() or None,
                min_nights=fewest.number() or None,
                one_night_in=share.value(),
            ),
        )
        for_all = repeat.isVisible() and repeat.isChecked() and not changed.is_calendar_year
        desk.attempt(season_keeping.save_season, changed, for_all)

    if season.id:
        delete = Button(
            "Delete", partial(desk.do, season_keeping.delete_season, season), icon_name="trash-2"
        )
        delete.clicked.connect(form.accept)
        form.buttons.insertWidget(0, delete)
    form.run("Done", save)
