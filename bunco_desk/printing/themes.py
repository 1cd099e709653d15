"""Each theme is one JSON file in resources/themes, so adding one needs no code."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from typing import Any

from bunco_desk.bundled import bundled
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.season.holidays import easter

CLASSIC = "classic"


@dataclass(frozen=True, slots=True)
class Theme:
    """A theme gives a sheet its heading, colours, border and artwork, and suits certain days."""

    key: str
    label: str
    heading: str
    heading_font: str | None  # a file in resources/themes/fonts
    accent: str
    second: str
    third: str
    wash: str
    border: str
    ornaments: tuple[str, ...]  # SVG on a square of 100, with $accent and the like for colours
    dates: tuple[str, ...] = ()  # like 10-12/10-31
    days_before_easter: int = 0

    def spans(self, year: int) -> list[tuple[date, date]]:
        """Return the first and last day of each stretch of the year that the theme suits."""
        spans = []
        for span in self.dates:
            first, last = (date.fromisoformat(f"{year}-{day}") for day in span.split("/"))
            spans.append((first, last))
        if self.days_before_easter:
            sunday = easter(year)
            spans.append((sunday - timedelta(self.days_before_easter), sunday))
        return spans


@cache
def all_themes() -> Mapping[str, Theme]:
    """Return the themes by key, in their `order`. Those that give none come last."""
    files = {
        path.stem: json.loads(path.read_text("utf-8"))
        for path in (bundled("resources") / "themes").glob("*.json")
    }
    keys = sorted(files, key=lambda key: (files[key].get("order", len(files)), key))
    return {key: _theme_from(key, files[key]) for key in keys}


def _theme_from(key: str, facts: Mapping[str, Any]) -> Theme:
    return Theme(
        key,
        facts["label"],
        facts["heading"],
        facts.get("heading_font"),
        border=facts["border"],
        ornaments=tuple("".join(parts) for parts in facts["ornaments"]),
        dates=tuple(facts.get("dates", ())),
        days_before_easter=facts.get("days_before_easter", 0),
        **facts["palette"],
    )


def suggested_theme(day: date) -> Theme:
    """Return the theme that suits a day. A holiday's short span wins over the season around it."""
    fits = [
        (end - start, key)
        for key, theme in all_themes().items()
        for start, end in theme.spans(day.year)
        if start <= day <= end
    ]
    return all_themes()[min(fits)[1] if fits else CLASSIC]


def theme_of(night: Night | None) -> Theme:
    """Return the night's own theme, or the one that its date suggests. No night gets Classic."""
    if night is None:
        return all_themes()[CLASSIC]
    return all_themes().get(night.theme) or suggested_theme(night.date)
