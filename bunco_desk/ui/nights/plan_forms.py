"""These forms add dates, swap hosts, name a new sub, write a note and save the calendar file."""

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
from bunco_desk.ui.kit.date_field import DateField, lately
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice, text_field, time_choice
from bunco_desk.ui.kit.layout import STRETCH, Flow, row
from bunco_desk.ui.night.forms import note_field
from bunco_desk.ui.night.new_date import NOTES_MOVE, hosting_words

_THURSDAY = 3
_MOST_PLANNED = 60
_EVENING = "19:00"
_A_SCHOOL_YEAR = timedelta(days=310)
_SOON = timedelta(days=60)


class PlanForm(Form):
    """This form plans nights by a monthly pattern, starting from that of the club's last night."""

    def __init__(self, parent: QWidget, desk: Desk) -> None:
        super().__init__(parent, "Plan the dates", width=720)
        today = date.today()
        locale = QLocale()
        club_dates = [night.date for night in nights.all_nights(desk.club) if night.kind == "club"]
        # The week of the month counts from 0, and a fifth week is taken as the fourth.
        week = min((club_dates[-1].day - 1) // 7, 3) if club_dates else 1
        weekday = club_dates[-1].weekday() if club_dates else _THURSDAY
        season = seasons.season_on(desk.club, today + _SOON)
        self._week = Choice("Week", WEEKS.items(), week, self._preview)
        days = ((n, locale.dayName(n + 1)) for n in range(7))
        self._weekday = Choice("Day", days, weekday, self._preview)
        self._start = DateField("From", today, "first", lately)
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
        self._starts = time_choice("Starts at", planning.usual_time(desk.club) or _EVENING)
        self._desk = desk
        self._one_season = check_box("Count them as one season")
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
        for part in (self._one_season, self._dates, self._left_out, self._holidays):
            self.add("", part)
        self._preview()
        self.run("Add these nights", self._plan, self._week, height=500)

    def _plan(self) -> None:
        season = self._season if self._one_season.isChecked() else None
        suggest_hosts = self._hosts.isChecked()
        starts = self._starts.value()
        days = self._still_to_plan(self._days())
        self._desk.attempt(planning.plan_nights, days, suggest_hosts, starts, season)

    def _still_to_plan(self, days: list[date]) -> list[date]:
        return planning.dates_to_plan(self._desk.club, days)[:_MOST_PLANNED]

    def _days(self) -> list[date]:
        skipped = [month for month, tick in self._months.items() if not tick.isChecked()]
        start, end = (local.from_qdate(field.date()) for field in (self._start, self._end))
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
        new_days = self._still_to_plan(days)
        self._holidays.setText(_holiday_warning(new_days))
        dates = " · ".join(map(local.short_date, new_days))
        self._dates.setText(
            f"{count(len(new_days), 'night')}: {dates}" if dates else "No new dates."
        )
        self._left_out.setText(_left_out_words(days, {n.date for n in nights.all_nights(club)}))
        self._left_out.setVisible(bool(self._left_out.text()))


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
    name = text_field("Her name")
    form.add("Her name", name)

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
    starts = time_choice("Nights start at", planning.usual_time(desk.club) or _EVENING, "All day")
    addresses = check_box("With the hosts' addresses", True)
    form.add("Nights start at", starts)
    form.add("", addresses)

    def save() -> None:
        from bunco_desk.exchange.calendar_file import export_calendar

        target = exporting.beside_club(desk, "nights", ".ics")
        all_day = not starts.value()
        start_time = None if all_day else time.fromisoformat(starts.value())
        with_addresses = addresses.isChecked()
        exporting.save(
            desk,
            target,
            lambda club: export_calendar(club, target, start_time, with_addresses, all_day),
        )

    form.run("Save it", save, starts)
