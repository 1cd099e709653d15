"""These forms make a night, and change its date, host or rules."""

from datetime import date, timedelta

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping.books import NightHeading
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.pot import Pot
from bunco_desk.domain.model.presets import FUNDRAISER, with_split_of
from bunco_desk.domain.model.rules import Rules
from bunco_desk.services.club import clubs
from bunco_desk.services.fundraiser.fundraisers import start_fundraiser
from bunco_desk.services.night import nights
from bunco_desk.services.season import planning
from bunco_desk.ui.club.terms_form import USUAL_HEADCOUNT, TermsForm
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import Button, check_box, label
from bunco_desk.ui.kit.date_field import DateField
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import MoneyField, person_choice, text_field, time_choice
from bunco_desk.ui.kit.layout import panel, row
from bunco_desk.ui.night.calling_off import Redating
from bunco_desk.ui.night.fundraiser_forms import CauseFields
from bunco_desk.ui.night.step import terms_line
from bunco_desk.ui.places import NIGHT, NightPlace

PLACE_HINT = "Like the Senior Center, Room 2"


def has_hosts(desk: Desk, night: Night | None = None) -> bool:
    """Return whether to speak of hosts: in a drop-in group, only for a night that has one."""
    return not desk.details.drop_in or bool(night and (night.host or night.co_host))


class NightForm(Form):
    """This form starts a new night or, given `night`, changes its date, hosts and details."""

    def __init__(
        self, parent: QWidget, desk: Desk, night: Night | None = None, fundraiser: bool = False
    ) -> None:
        asks_host = has_hosts(desk, night)
        title = "Date and host" if asks_host else "Date and place"
        super().__init__(parent, title if night else "New night", width=640)
        self._desk = desk
        self._night = night
        self._rules = desk.details.rules
        self._pot = desk.details.pot
        self._has_own_terms = False
        today = date.today()
        host = night.host if night else None
        self._day = DateField("Date", night.date if night else today)
        self._host = person_choice("Host", desk.active(host), host, "Nobody yet")
        co_host = night.co_host if night else None
        self._co_host = person_choice("Co-host", desk.active(co_host), co_host)
        self._title = text_field(
            "Title", night.title if night else "", "Optional, like Holiday party"
        )
        day_buttons = (
            Button("Today", lambda: self._day.set_day(today)),
            Button("Yesterday", lambda: self._day.set_day(today - timedelta(days=1))),
        )
        # Tab passes these by. Otherwise the space in the host's name would press one.
        for button in day_buttons:
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.add("When?", row((self._day, 1), *day_buttons))
        next_host = next(iter(planning.next_hosts(desk.club)), None)
        suggest = Button("Whose turn?", lambda: self._host.select(next_host), "link")
        if asks_host:
            self.add("Who's hosting?", row((self._host, 1), suggest))
        if asks_host and night:
            self.add("Co-host", self._co_host)
        self.add("Title", self._title)
        if night:
            self._add_fields_to_change(night)
        else:
            self._add_fields_to_start(fundraiser)
        self.run("Change" if night else "Start the night", self._save, self._day)
        self._day.selectAll()

    def _add_fields_to_change(self, night: Night) -> None:
        self._starts = time_choice("Starts at", planning.starts_at(self._desk.club, night))
        hint = "The host's address" if has_hosts(self._desk, night) else PLACE_HINT
        self._place = text_field("Place", night.place, hint)
        self._note = note_field(night)
        self.add_named(self._starts, self._place, self._note)
        self._redating = Redating(self, self._desk, night)

    def _add_fields_to_start(self, is_fundraiser: bool) -> None:
        self._terms = label(terms_line(self._desk, self._rules, self._pot), "quiet", wrap=True)
        self.add("", row((self._terms, 1), Button("Change", self._change_terms, "link")))
        self._cause = CauseFields(self._desk, None)
        self._for_cause = check_box("This is a fundraiser", is_fundraiser, self._tick_fundraiser)
        self._for_cause.setProperty("kind", "quiet")
        self.buttons.insertWidget(0, self._for_cause)
        self.add("", self._cause.widget)
        self._door_price = MoneyField("Walk-ups pay", self._desk.details.currency)
        self._about_door = label(kind="quiet")
        self._at_the_door = panel(row(self._door_price, (self._about_door, 1)))
        self.add("Walk-ups pay", self._at_the_door)
        self._set_fundraiser(is_fundraiser)

    def _tick_fundraiser(self, is_fundraiser: bool) -> None:
        """Show or hide a fundraiser's fields. They are above the tick, so the keyboard goes up."""
        self._set_fundraiser(is_fundraiser)
        if is_fundraiser:
            self.reveal(self._cause.first_field)

    def _set_fundraiser(self, is_fundraiser: bool) -> None:
        if not self._has_own_terms:
            details = self._desk.details
            terms = with_split_of(FUNDRAISER, details.pot) if is_fundraiser else details
            self._rules = terms.rules
            self._pot = terms.pot
        self._show_terms()
        self._cause.widget.setVisible(is_fundraiser)
        self.show_field(self._at_the_door, is_fundraiser)
        self.fit()

    def _show_terms(self) -> None:
        self._terms.setText(terms_line(self._desk, self._rules, self._pot))
        pay_in = self._desk.money(self._pot.pay_in)
        self._door_price.setPlaceholderText(pay_in)
        self._about_door.setText(f"Left empty, it is the {pay_in} pay-in.")

    def _create(self, day: date, host: PersonId | None, title: str) -> Night:
        desk = self._desk
        rules = self._rules
        pot = self._pot
        if self._for_cause.isChecked():
            cause = self._cause.values()
            price = self._door_price.cents() if self._door_price.text().strip() else None
            return desk.attempt(start_fundraiser, day, host, title, rules, pot, *cause, price)
        return desk.attempt(nights.create_night, day, host, title, rules=rules, pot=pot)

    def _change_terms(self) -> None:
        def keep(rules: Rules, pot: Pot, for_club: bool) -> None:
            if for_club:
                self._desk.attempt(clubs.set_club_terms, rules, pot)
            self._has_own_terms |= (rules, pot) != (self._rules, self._pot)
            self._rules = rules
            self._pot = pot
            self._show_terms()

        form = TermsForm(self, self._desk, self._rules, self._pot, keep)
        if self._for_cause.isChecked():
            form.for_a_fundraiser()

    def _save(self) -> None:
        day = self._day.day()
        host = self._host.value()
        title = self._title.text()
        if self._night:
            self._desk.attempt(
                planning.change_night,
                self._night.id,
                day,
                host,
                title,
                self._co_host.value(),
                self._redating.is_postponed(day),
                (self._starts.value(), self._place.text()),
                self._note.text(),
            )
            return
        planned = nights.same_night(self._desk.club, day, title)
        if planned and planned.is_open and not self._is_another_than(planned):
            self._open_planned(nights.night_of(self._desk.club, planned.id), host)
        else:
            night = self._create(day, host, title)
            self._desk.go(NIGHT, NightPlace(night.id))

    def _is_another_than(self, planned: NightHeading) -> bool:
        """Return whether the form describes a fundraiser other than the planned night."""
        is_fundraiser = self._for_cause.isChecked()
        is_described = is_fundraiser and any((*self._cause.values(), self._door_price.text()))
        return is_described or (is_fundraiser and planned.kind != "fundraiser")

    def _open_planned(self, night: Night, host: PersonId | None) -> None:
        """Open the night that the date already has, asking before it takes what was chosen here."""
        desk = self._desk
        changes = []
        if host and host != night.host:
            instead = f", in place of {desk.name(night.host)}" if night.host else ""
            changes.append(f"{desk.name(host)} would host it{instead}.")
        terms = None
        if self._has_own_terms and (self._rules, self._pot) != (night.rules, night.pot):
            terms = self._rules, self._pot
            changes.append(f"It would take your rules and prizes: {self._terms.text()}.")
        already = "That night was already started or planned"
        if changes:
            with desk.doubting(" ".join([f"{already}.", *changes]), verb="Change that night"):
                desk.attempt(planning.replan_night, night.id, host or night.host, terms)
        desk.go(NIGHT, NightPlace(night.id))
        desk.say(f"{already}, so here it is.", "info")


def note_field(night: Night) -> QLineEdit:
    return text_field("Note", night.note, "Optional, like 80s night. Gail brings dessert.")


def change_terms(parent: QWidget, desk: Desk, night: Night) -> None:
    """Open the form for the night's rules and prizes."""

    def save(rules: Rules, pot: Pot, for_club: bool) -> None:
        desk.attempt(nights.set_night_terms, night.id, rules, pot, for_club)

    headcount = len(night.players) if len(night.players) > 1 else USUAL_HEADCOUNT
    form = TermsForm(parent, desk, night.rules, night.pot, save, headcount)
    if night.kind == "fundraiser":
        form.for_a_fundraiser()
