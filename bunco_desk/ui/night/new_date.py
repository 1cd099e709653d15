"""This form finds a new date for a host whose night was called off."""

from datetime import date, timedelta

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.bookkeeping.books import NightHeading
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.season.hosting import Hosts
from bunco_desk.services.night.nights import night_of
from bunco_desk.services.season import hosting
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.controls import check_box, label
from bunco_desk.ui.kit.date_field import DateField, lately
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice
from bunco_desk.ui.kit.layout import sized

NOTES_MOVE = "Move the notes with their hosts"
_A_WEEK = timedelta(weeks=1)


def hosting_words(day: str, hosts: str, note: str) -> str:
    """Say who would host a night, and what its note would then be."""
    return f"{day}: {hosts or 'no host'}" + (f", with the note “{note}”" if note else "")


def can_have_new_date(night: Night | NightHeading) -> bool:
    return night.cancelled and night.kind == "club"


class NewDateForm(Form):
    """The host gets an extra night, or takes a planned one while the later hosts move along."""

    def __init__(self, parent: QWidget, desk: Desk, night: Night | NightHeading) -> None:
        self._desk, self._night = desk, night
        hosts = self._names((night.host, night.co_host))
        intro = f"The night of {local.short_date(night.date)} stays cancelled."
        super().__init__(parent, f"A new date for {hosts or 'the night'}", intro, 640)
        planned = hosting.nights_to_take(desk.club) if hosts else []
        self._days = {other.id: local.short_date(other.date) for other in planned}
        options: list[tuple[int | None, str]] = [(None, "An extra night")]
        options += ((other.id, self._words_for(other)) for other in planned)
        self._when = Choice("When", options, None, lambda _: self._show_effect())
        sized(self._when, most=(640, 0))
        weeks = max(1, -((night.date - date.today()) // _A_WEEK))
        self._day = DateField("New date", night.date + weeks * _A_WEEK, since=lately)
        self._effect = label(wrap=True)
        self.add_named(self._when, self._day)
        self._with_notes = check_box(NOTES_MOVE, False, lambda _: self._show_effect())
        self.add("", self._effect)
        self.add("", self._with_notes)
        self.show_field(self._when, bool(planned))
        self._show_effect()
        self.run("Set the date", self._save, self._day)
        self._day.selectAll()

    def _names(self, hosts: Hosts) -> str:
        return listed(self._desk.name(host) for host in hosts if host)

    def _words_for(self, planned: NightHeading) -> str:
        hosts = self._names((planned.host, planned.co_host))
        day = self._days[planned.id]
        return f"{day}, in place of {hosts}" if hosts else f"{day}, which has no host"

    def _show_effect(self) -> None:
        taken = self._when.value()
        sentences = []
        has_notes = False
        if taken is not None:
            club = self._desk.club
            changed, left = hosting.hosts_if_taken(club, self._night.id, taken)
            staying = {n: night_of(club, n).note for n in changed}
            moved = hosting.notes_if_moved(club, self._night.id, taken)
            has_notes = moved != staying
            notes = moved if self._with_notes.isChecked() else staying
            sentences = [
                hosting_words(self._days[n], self._names(new), notes[n])
                for n, new in changed.items()
            ]
            if any(left):
                sentences.append(f"That leaves {self._names(left)} waiting for a date.")
        self._effect.setText("\n".join(sentences))
        self.show_field(self._effect, taken is not None)
        self.show_field(self._with_notes, has_notes)
        self.show_field(self._day, taken is None)
        if self.isVisible():
            self.refit()

    def _save(self) -> None:
        desk, taken = self._desk, self._when.value()
        if taken is None:
            new = desk.attempt(hosting.host_on_new_date, self._night.id, self._day.day())
            day = local.short_date(new.date)
        else:
            with_notes = self._with_notes.isChecked()
            desk.attempt(hosting.host_a_planned_night, self._night.id, taken, with_notes)
            day = self._days[taken]
        desk.say(f"The new date is {day}.")
