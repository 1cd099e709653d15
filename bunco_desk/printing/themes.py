"""Themes. Each is one JSON file in resources/themes, so adding one needs no code."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache

from bunco_desk.bundled import bundled
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.season.holidays import easter

CLASSIC = "classic"


@dataclass(frozen=True, slots=True)
class Theme:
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
        ends = (span.split("/") for span in self.dates)
        spans = [
            (date.fromisoformat(f"{year}-{a}"), date.fromisoformat(f"{year}-{b}")) for a, b in ends
        ]
        sunday = easter(year)
        return spans + [(sunday - timedelta(self.days_before_easter), sunday)] * bool(
            self.days_before_easter
        )


@cache
def all_themes() -> Mapping[str, Theme]:
    files = {
        path.stem: json.loads(path.read_text("utf-8"))
        for path in (bundled("resources") / "themes").glob("*.json")
    }
    return {
        key: Theme(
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
        for key, facts in sorted(
            files.items(), key=lambda item: (item[1].get("order", len(files)), item[0])
        )
    }


def suggested_theme(day: date) -> Theme:
    """A holiday's short span wins over the season around it."""
    fits = [
        (end - start, key)
        for key, theme in all_themes().items()
        for start, end in theme.spans(day.year)
        if start <= day <= end
    ]
    return all_themes()[min(fits)[1] if fits else CLASSIC]


def theme_of(night: Night | None) -> Theme:
    """The night's own, or the one that its date suggests. With no night, the classic look."""
    if night is None:
        return all_themes()[CLASSIC]
    return all_themes().get(night.theme) or suggested_theme(night.date)
