"""Adding dates from a pattern, swapping hosts, a new sub, and the calendar file."""

from datetime import date, time, timedelta

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import count, listed
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.seasons import Season
from bunco_desk.domain.season.holidays import holiday_on
from bunco_desk.domain.season.planning import WEEKS, monthly_dates
from bunco_desk.services.night import nights
from bunco_desk.services.season import planning, seasons
from bunco_desk.ui import exporting
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.controls import check_box, label
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice, DateField, text_field, time_choice
from bunco_desk.ui.kit.layout import STRETCH, Flow, row

_THURSDAY, _MOST_PLANNED = 3, 60
_EVENING, _A_SCHOOL_YEAR = "19:00", timedelta(days=310)
_SOON = timedelta(days=60)


class PlanForm(Form):
    """It starts from the pattern of the club's last night."""

    def __init__(self, parent: QWidget, desk: Desk) -> None:
        super().__init__(parent, "Plan the dates", width=720)
        today, locale = date.today(), QLocale()
        last = next(
            (n.date for n in reversed(nights.all_nights(desk.club)) if n.kind == "club"), None
        )
        season = seasons.season_on(desk.club, today + _SOON)
        self._week = Choice(
            "Week", WEEKS.items(), min((last.day - 1) // 7, 3) if last else 1, self._preview
        )
        days = ((n, locale.dayName(n + 1)) for n in range(7))
        self._weekday = Choice("Day", days, last.weekday() if last else _THURSDAY, self._preview)
        self._start = DateField("From", today)
        self._end = DateField("To", season.end if season else today + timedelta(days=364))
        self._months = {
            n: check_box(locale.monthName(n, QLocale.FormatType.ShortFormat), True, self._preview)
            for n in range(1, 13)
        }
        self._hosts = check_box(
            "Suggest hosts, starting with whoever has gone longest without", True
        )
        self._dates, self._holidays = label(wrap=True), label(kind="warn", wrap=True)
        self._starts = time_choice("Starts at", planning.usual_time(desk.club) or _EVENING)
        self._desk, self._one_season = desk, check_box("Count them as one season")
        self._season: Season | None = None
        for field in (self._start, self._end):
            field.dateChanged.connect(self._preview)
        self.add(
            "Every",
            row(self._week, self._weekday, label("of the month, at"), self._starts, STRETCH),
        )
        self.add("From", row(self._start, label("to"), self._end, STRETCH))
        self.add("In", Flow(*self._months.values(), gap=12))
        self.add("", self._hosts)
        for part in (self._one_season, self._dates, self._holidays):
            self.add("", part)
        self._preview()
        self.run(
            "Add these nights",
            self._plan,
            self._week,
            500,
        )

    def _plan(self) -> None:
        season = self._season if self._one_season.isChecked() else None
        facts = self._hosts.isChecked(), self._starts.value(), season
        self._desk.attempt(planning.plan_nights, self._days(), *facts)

    def _days(self) -> list[date]:
        skipped = [month for month, tick in self._months.items() if not tick.isChecked()]
        start, end = (local.from_qdate(field.date()) for field in (self._start, self._end))
        return monthly_dates(start, end, self._week.value(), self._weekday.value(), skipped)[
            :_MOST_PLANNED
        ]

    def _preview(self, _: object = None) -> None:
        days, club = self._days(), self._desk.club
        season = planning.season_for(club, days)
        if season and (self._season is None or not self._one_season.isVisible()):
            is_new = not any(night.finished for night in nights.all_nights(club))
            self._one_season.setChecked(is_new and days[-1] - days[0] < _A_SCHOOL_YEAR)
        self._season = season
        self._one_season.setVisible(season is not None)
        self._one_season.setText(f"Count them as one season, {season.name}" if season else "")
        clashes = (
            f"{local.short_date(day)} is {name}." for day in days if (name := holiday_on(day))
        )
        said = " ".join(clashes)
        self._holidays.setText(f"{said} You can move a night once it is added." * bool(said))
        self._dates.setText(
            f"{count(len(days), 'night')}: " + " · ".join(map(local.short_date, days))
        )


def swap_hosts(parent: QWidget, desk: Desk, night: Night) -> None:
    form = Form(parent, f"Swap the hosts of {local.short_date(night.date)}")
    others = (
        (
            n.id,
            f"{local.short_date(n.date)} " + listed(desk.name(h) for h in (n.host, n.co_host) if h),
        )
        for n in planning.upcoming(desk.club)
        if n.id != night.id
    )
    other = Choice("With", others)
    form.add("With", other)
    form.run("Swap", lambda: desk.attempt(planning.swap_hosts, night.id, other.value()), other)


def new_sub(parent: QWidget, desk: Desk, night: Night, member: PersonId) -> None:
    form, name = Form(parent, f"Who subs for {desk.name(member)}?"), text_field("Her name")
    form.add("Her name", name)

    form.run("Done", lambda: desk.attempt(planning.name_sub, night.id, member, name.text()), name)


def save_calendar(parent: QWidget, desk: Desk) -> None:
    form = Form(
        parent,
        "Calendar file",
        (
            "Send it to the members. Opening it adds every planned night, and a later one "
            "updates those that moved."
        ),
    )
    starts = time_choice("Nights start at", planning.usual_time(desk.club) or _EVENING, "All day")
    addresses = check_box("With the hosts' addresses", True)
    form.add("Nights start at", starts)
    form.add("", addresses)

    def save() -> None:
        from bunco_desk.exchange.calendar_file import export_calendar

        target = exporting.beside_club(desk, "nights", ".ics")
        facts = (
            time.fromisoformat(starts.value()) if starts.value() else None,
            addresses.isChecked(),
        )
        all_day = not starts.value()
        exporting.save(desk, target, lambda club: export_calendar(club, target, *facts, all_day))

    form.run("Save it", save, starts)
