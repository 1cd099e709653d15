"""These forms add dates, swap hosts, name a new sub, write a note and save the calendar file."""

from datetime import date, time, timedelta

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import count, listed
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.seasons import Season
from bunco_desk.domain.season.holidays import holiday_on
from bunco_desk.domain.season.planning import (
    WEEKS,
    monthly_dates,
    next_in_step,
    usual_day,
    weekly_dates,
)
from bunco_desk.services.night import nights
from bunco_desk.services.season import planning, seasons
from bunco_desk.ui import exporting
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.controls import check_box, label
from bunco_desk.ui.kit.date_field import DateField, lately
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice, text_field, time_choice
from bunco_desk.ui.kit.layout import STRETCH, Flow, panel, row
from bunco_desk.ui.night.forms import PLACE_HINT, note_field
from bunco_desk.ui.night.new_date import NOTES_MOVE, hosting_words

_THURSDAY = 3
_MOST_PLANNED = 60
_EVENING, _AFTERNOON = "19:00", "13:00"
_MOST_DATES_SHOWN = 13
_FORTNIGHT = timedelta(weeks=2)
_A_SCHOOL_YEAR = timedelta(days=310)
_SOON = timedelta(days=60)


class PlanForm(Form):
    """This form plans nights by a pattern, starting from that of the club's last night.

    A drop-in group is also offered weekly patterns, and has a place where other clubs have hosts.
    """

    def __init__(self, parent: QWidget, desk: Desk) -> None:
        super().__init__(parent, "Plan the dates", width=720)
        today = date.today()
        locale = QLocale()
        club_dates = [night.date for night in nights.all_nights(desk.club) if night.kind == "club"]
        week, weekday = usual_day(club_dates) or (1, _THURSDAY)
        season = seasons.season_on(desk.club, today + _SOON)
        self._is_drop_in = desk.details.drop_in
        self._last_night = club_dates[-1] if club_dates else None
        self._week = Choice("Week", WEEKS.items(), week, self._preview)
        is_fortnightly = len(club_dates) > 1 and club_dates[-1] - club_dates[-2] == _FORTNIGHT
        self._weeks_apart = Choice(
            "How often",
            [(1, "Every week"), (2, "Every other week"), (0, "Once a month")],
            2 if is_fortnightly else 1,
            self._keep_in_step,
        )
        days = ((n, locale.dayName(n + 1)) for n in range(7))
        self._weekday = Choice("Day", days, weekday, self._preview)
        self._start = DateField("From", today, "first", lately)
        self._suggested_start = today
        last = season.end if season else today + timedelta(days=364)
        self._end = DateField("To", last, "last", self._start.day)
        self._months = {
            n: check_box(locale.monthName(n, QLocale.FormatType.ShortFormat), True, self._preview)
            for n in range(1, 13)
        }
        self._hosts = check_box(
            "Suggest hosts, starting with whoever has gone longest without", True
        )
        self._dates = label(wrap=True)
        self._left_out = label(kind="quiet", wrap=True)
        self._holidays = label(kind="warn", wrap=True)
        self._starts = time_choice("Starts at", _usual_time(desk))
        self._place = text_field("Place", planning.usual_place(desk.club), PLACE_HINT)
        self._skips_holidays = check_box("Leave out holidays", self._is_drop_in, self._preview)
        self._desk = desk
        self._one_season = check_box("Count them as one season")
        self._season: Season | None = None
        for field in (self._start, self._end):
            field.dateChanged.connect(self._preview)
        if self._is_drop_in:
            at = panel(row(label("at"), self._starts))
            self.add("When", Flow(self._weeks_apart, self._week, self._weekday, at))
            self.add_named(self._place)
        else:
            self.add(
                "Every",
                row(self._week, self._weekday, label("of the month, at"), self._starts, STRETCH),
            )
        self.add("From", row(self._start, label("to"), self._end, STRETCH))
        self.add("In", Flow(*self._months.values(), gap=12))
        self.add("", self._skips_holidays if self._is_drop_in else self._hosts)
        for part in (self._one_season, self._dates, self._left_out, self._holidays):
            self.add("", part)
        self._keep_in_step()
        first_field = self._weeks_apart if self._is_drop_in else self._week
        self.run("Add these nights", self._plan, first_field, height=500)

    @property
    def _weeks(self) -> int:
        """Return how many weeks apart the nights are, or 0 for once a month."""
        return self._weeks_apart.value() if self._is_drop_in else 0

    def _keep_in_step(self, _: object = None) -> None:
        """Have every other week go on from the last night, unless another start was typed."""
        if local.from_qdate(self._start.date()) == self._suggested_start:
            self._suggested_start = date.today()
            if self._weeks > 1 and self._last_night:
                self._suggested_start = next_in_step(self._last_night, self._weeks, date.today())
            self._start.set_day(self._suggested_start)
        self._week.setVisible(not self._weeks)
        self._preview()

    def _plan(self) -> None:
        season = self._season if self._one_season.isChecked() else None
        suggest_hosts = self._hosts.isChecked()
        starts = self._starts.value()
        days = self._still_to_plan(self._days())
        place = self._place.text() if self._is_drop_in else None
        planned = days[:_MOST_PLANNED]
        self._desk.attempt(planning.plan_nights, planned, suggest_hosts, starts, season, place)

    def _still_to_plan(self, days: list[date]) -> list[date]:
        if self._skips_holidays.isChecked():
            days = [day for day in days if not holiday_on(day)]
        return planning.dates_to_plan(self._desk.club, days)

    def _days(self) -> list[date]:
        skipped = [month for month, tick in self._months.items() if not tick.isChecked()]
        start, end = (local.from_qdate(field.date()) for field in (self._start, self._end))
        if self._weeks:
            return weekly_dates(start, end, self._weeks, self._weekday.value(), skipped)
        return monthly_dates(start, end, self._week.value(), self._weekday.value(), skipped)

    def _preview(self, _: object = None) -> None:
        days = self._days()
        club = self._desk.club
        season = planning.season_for(club, days)
        if season and (self._season is None or not self._one_season.isVisible()):
            is_new_club = not any(night.finished for night in nights.all_nights(club))
            self._one_season.setChecked(is_new_club and days[-1] - days[0] < _A_SCHOOL_YEAR)
        self._season = season
        self._one_season.setVisible(season is not None)
        self._one_season.setText(f"Count them as one season, {season.name}" if season else "")
        wanted = self._still_to_plan(days)
        new_days = wanted[:_MOST_PLANNED]
        self._holidays.setText(_holiday_warning(new_days))
        shown = list(map(local.short_date, new_days))
        if self._weeks and len(shown) > _MOST_DATES_SHOWN:
            shown[3:-1] = ["…"]
        dates = " · ".join(shown)
        self._dates.setText(
            f"{count(len(new_days), 'night')}: {dates}" if dates else "No new dates."
        )
        holidays = [day for day in planning.dates_to_plan(club, days) if day not in wanted]
        sentences = (
            _left_out_words(days, {night.date for night in nights.all_nights(club)}),
            f"Left out: {listed(map(_holiday_words, holidays), most=6)}." if holidays else "",
            f"{_MOST_PLANNED} nights are added at a time." if wanted != new_days else "",
        )
        self._left_out.setText(" ".join(filter(None, sentences)))
        self._left_out.setVisible(bool(self._left_out.text()))


def _usual_time(desk: Desk) -> str:
    return planning.usual_time(desk.club) or (_AFTERNOON if desk.details.drop_in else _EVENING)


def _holiday_words(day: date) -> str:
    return f"{holiday_on(day)} ({local.short_date(day)})"


def _left_out_words(days: list[date], taken: set[date]) -> str:
    """Say which dates of the pattern get no new night, and why."""
    gone = [local.short_date(day) for day in days if day < date.today() and day not in taken]
    known = [local.short_date(day) for day in days if day in taken]
    sentences = []
    if gone:
        sentences.append(
            f"Gone by, and left out: {listed(gone, most=4)}. Use New night for any that was played."
        )
    if known:
        sentences.append(f"Already in the club: {listed(known, most=4)}.")
    return " ".join(sentences)


def _holiday_warning(days: list[date]) -> str:
    holidays = {day: holiday_on(day) for day in days}
    clashes = [f"{local.short_date(day)} is {name}." for day, name in holidays.items() if name]
    return " ".join([*clashes, "You can move a night once it is added."]) if clashes else ""


def usual_form(parent: QWidget, desk: Desk) -> None:
    intro = "For new and planned nights. One with a time or a place of its own keeps it."
    form = Form(parent, "The usual time and place", intro, 640)
    starts = time_choice("Starts at", planning.usual_time(desk.club))
    place = text_field("Place", planning.usual_place(desk.club), PLACE_HINT)
    form.add_named(starts, place)
    form.run(
        "Done",
        lambda: desk.attempt(planning.set_usual_time_and_place, starts.value(), place.text()),
        starts,
    )


def swap_hosts(parent: QWidget, desk: Desk, night: Night) -> None:
    form = Form(parent, f"Swap the hosts of {local.short_date(night.date)}")
    options = []
    for planned in planning.upcoming(desk.club):
        if planned.id != night.id:
            hosts = listed(desk.name(host) for host in (planned.host, planned.co_host) if host)
            options.append((planned.id, f"{local.short_date(planned.date)} {hosts}"))
    other = Choice("With", options, chosen=lambda _: show_effect())
    effect = label(wrap=True)
    with_notes = check_box(NOTES_MOVE, False, lambda _: show_effect())

    def show_effect() -> None:
        pair = [night, nights.night_of(desk.club, other.value())]
        lines = (
            hosting_words(
                local.short_date(own.date),
                listed(desk.name(host) for host in (new.host, new.co_host) if host),
                (new if with_notes.isChecked() else own).note,
            )
            for own, new in (pair, pair[::-1])
        )
        effect.setText("\n".join(lines))
        for part in (effect, with_notes):
            form.show_field(part, pair[0].note != pair[1].note)
        if form.isVisible():
            form.refit()

    def swap() -> None:
        desk.attempt(planning.swap_hosts, night.id, other.value(), with_notes.isChecked())

    form.add("With", other)
    form.add("", effect)
    form.add("", with_notes)
    show_effect()
    form.run("Swap", swap, other)


def new_sub(parent: QWidget, desk: Desk, night: Night, member: PersonId) -> None:
    form = Form(parent, f"Who subs for {desk.name(member)}?")
    name = text_field("Name")
    form.add("Name", name)

    form.run("Done", lambda: desk.attempt(planning.name_sub, night.id, member, name.text()), name)


def note_form(parent: QWidget, desk: Desk, night: Night) -> None:
    intro = "It goes into the reminder, the invitation and the calendar file."
    form = Form(parent, f"A note for {local.short_date(night.date)}", intro, 640)
    note = note_field(night)
    form.add_named(note)
    form.run("Done", lambda: desk.attempt(planning.set_note, night.id, note.text()), note)


def save_calendar(parent: QWidget, desk: Desk) -> None:
    form = Form(
        parent,
        "Calendar file",
        (
            "Send it to the members. Opening it adds every planned night, and a later one "
            "updates those that moved."
        ),
    )
    starts = time_choice("Nights start at", _usual_time(desk), "All day")
    addresses = check_box("With the hosts' addresses", True)
    form.add("Nights start at", starts)
    form.add("", addresses)
    form.show_field(addresses, not desk.details.drop_in)

    def save() -> None:
        from bunco_desk.exchange.calendar_file import export_calendar

        all_day = not starts.value()
        start_time = None if all_day else time.fromisoformat(starts.value())
        with_addresses = addresses.isVisible() and addresses.isChecked()
        exporting.save_beside_club(
            desk,
            "nights",
            ".ics",
            lambda club, target: export_calendar(club, target, start_time, with_addresses, all_day),
        )

    form.run("Save it", save, starts)
