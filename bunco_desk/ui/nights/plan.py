"""The "Plan ahead" tab lists the nights to come and their hosts, and who is coming to each."""

from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import count, listed
from bunco_desk.domain.model.night import Night, Reply
from bunco_desk.domain.model.room import room_for
from bunco_desk.domain.season.holidays import holiday_on
from bunco_desk.domain.season.messages import clock_words, place_of
from bunco_desk.domain.season.planning import turnout
from bunco_desk.services.night import nights
from bunco_desk.services.season import planning
from bunco_desk.services.season.attendance import lately
from bunco_desk.services.season.subs import call_list
from bunco_desk.ui.desk import Desk, Page
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.cells import Cell, Cells, words
from bunco_desk.ui.kit.controls import Button, Line, MenuItem, label, menu_button, pop_up
from bunco_desk.ui.kit.layout import STRETCH, Flow, Slot, card, column, panel, row
from bunco_desk.ui.kit.notices import empty_state
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.night import calling_off
from bunco_desk.ui.night.forms import NightForm
from bunco_desk.ui.night.messages import copy_message, message_items
from bunco_desk.ui.night.new_date import NewDateForm, can_have_new_date
from bunco_desk.ui.nights import plan_forms
from bunco_desk.ui.places import NIGHT, NightPlace, PrintPlace


class Plan(Page):
    """This page lists the planned nights, beside the members' replies for the one chosen."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.ahead = Rows("Nights ahead", height=36)
        self.replies = Rows("Who's coming?", height=34)
        self.ahead.keeps_selection = True
        self.ahead.moved.connect(self._show_replies)
        self.replies.find_by_name(desk.name)
        self.replies.opened.connect(self._ask_for_reply)
        self._title = Line(kind="heading")
        self.summary = label(kind="strong", wrap=True)
        add_dates = partial(plan_forms.PlanForm, self, desk)
        actions = row(
            Button("Add dates…", add_dates, icon_name="plus"),
            Button(
                "Calendar file…",
                partial(plan_forms.save_calendar, self, desk),
                icon_name="calendar-days",
            ),
            STRETCH,
            menu_button("Change the chosen night", self._menu, "square"),
        )
        self._note = Line(kind="quiet")
        self._card = Slot()  # in place of the replies
        self._copy = Button("Copy the reminder", self._copy_message, icon_name="copy")
        messages = Flow(
            self._copy,
            menu_button(
                "Other messages", lambda: message_items(self, desk, self._night), icon_name="mail"
            ),
        )
        right = column(
            self._title,
            self._note,
            (self.replies, 1),
            (self._card, 1),
            self.summary,
            messages,
            gap=6,
        )
        self._body = panel(row((column((self.ahead, 1), actions), 1), (right, 1), gap=20))
        self._empty = Slot()
        self.setLayout(column(self._body, self._empty))

    @property
    def _night(self) -> Night:
        return nights.night_of(self.desk.club, self.ahead.key)

    def _copy_message(self) -> None:
        night = self._night
        copy_message(self, self.desk, night, "cancelled" if night.cancelled else "reminder")

    def refresh(self) -> None:
        usual_time = planning.usual_time(self.desk.club)
        is_drop_in = self.desk.details.drop_in
        # A cancelled night keeps its row, so that the choice never slips to another night.
        ahead = {night.id: night for night in planning.on_the_calendar(self.desk.club)}

        def cells(night_id: int) -> Cells:
            night = ahead[night_id]
            hosts = listed(self.desk.name(host) for host in (night.host, night.co_host) if host)
            where = place_of(night, self.desk.people, False) if is_drop_in else hosts
            if night.cancelled:
                struck = partial(Cell, colour="quiet", struck=True)
                called_off = Cell("Cancelled", colour="warn")
                return struck(local.short_date(night.date)), struck(where), called_off
            holiday = "" if night.title else holiday_on(night.date)
            day = f"{local.short_date(night.date)} {night.title}"
            if holiday:
                day += f"({holiday})"
            when = Cell(day, colour="warn" if holiday else "ink", bold=True)
            starts = clock_words(night.starts or usual_time)
            return (
                when,
                where if where or is_drop_in else Cell("No host yet", colour="warn"),
                starts,
            )

        self.ahead.fill(
            (
                words("Night", 130),
                words("Place" if is_drop_in else "Host", 150, 2),
                words("Time", 84, 0, spared=1),
            ),
            list(ahead),
            cells,
        )
        self._body.setVisible(bool(ahead))
        self._empty.hold(None if ahead else self._how_to_begin())
        if ahead and self.ahead.key is None:
            self.ahead.go_to(min(ahead.values(), key=lambda night: night.cancelled).id)
        elif ahead:
            self._show_replies()

    def _how_to_begin(self) -> QWidget:
        text = "Pick a pattern like the second Thursday. Hosts are suggested by whose turn it is."
        if self.desk.details.drop_in:
            text = "Pick a day, a time and a place, for every week or every other week."
        add_dates = Button("Plan the dates", partial(plan_forms.PlanForm, self, self.desk))
        return empty_state("calendar-days", "Plan the season", text, add_dates)

    def _show_replies(self) -> None:
        night = self._night
        self._note.setText(night.note)
        self._note.setVisible(bool(night.note) and not night.cancelled)
        self._copy.set_label("Copy a cancellation" if night.cancelled else "Copy the reminder")
        instead = None
        if night.cancelled:
            instead = self._called_off_card(night)
        elif self.desk.details.drop_in:
            instead = self._drop_in_card(night)
        self._card.hold(instead)
        for part in (self._title, self.replies, self.summary):
            part.setVisible(instead is None)
        regulars = planning.regulars(self.desk.club)
        replies = {reply.person: reply for reply in night.replies}

        def cells(person: PersonId) -> Cells:
            return self.desk.name(person), self._reply_cell(replies.get(person))

        self._title.setText(f"Who's coming on {local.short_date(night.date)}?")
        self.replies.fill((words("Member", 130), words("Click to answer", 150, 2)), regulars, cells)
        expected = turnout(night, regulars)
        parts = [
            f"{expected.coming} coming",
            f"{expected.out} out",
            count(expected.subs, "sub"),
            f"{expected.silent} to answer",
            f"{count(expected.seats_to_fill, 'seat')} to fill",
        ]
        self.summary.setText(" · ".join(parts))

    def _drop_in_card(self, night: Night) -> QWidget:
        """Nobody answers ahead, so say how many have been coming."""
        text = "Whoever turns up plays."
        if headcounts := lately(self.desk.club, night.date).headcounts:
            fewest, most = min(headcounts), max(headcounts)
            tables = count(len(room_for(most, night.rules).sizes), "table")
            came = f"{fewest} to {most}" if fewest < most else str(most)
            text += f" Lately {came} have come, so set out {tables}."
        day = label(local.long_date(night.date), "heading", wrap=True)
        return card(column(day, label(text, wrap=True), STRETCH, margin=16))

    def _called_off_card(self, night: Night) -> QWidget:
        new_date = Button("Find a new date…", partial(NewDateForm, self, self.desk, night))
        text = "Copy a cancellation to let everyone know."
        if night.host and (hosting := planning.hosting_ahead(self.desk.club, night.host)):
            text += f" {self.desk.name(night.host)} hosts on {local.short_date(hosting[0].date)}."
        return empty_state(
            "calendar-days",
            f"{local.short_date(night.date)} is cancelled",
            text,
            *([new_date] if can_have_new_date(night) else []),
        )

    def _reply_cell(self, reply: Reply | None) -> Cell:
        if reply is None:
            return Cell("No answer", colour="quiet")
        if reply.coming:
            return Cell("✓ Coming", colour="good", bold=True)
        if reply.sub:
            return Cell(f"Out; {self.desk.name(reply.sub)} subs", colour="warn")
        return Cell("Out", colour="warn", bold=True)

    def _ask_for_reply(self, person: PersonId) -> None:
        def answer(coming: bool | None, sub: PersonId | None = None) -> None:
            self.desk.do(planning.set_reply, self.ahead.key, person, coming, sub)

        taken = {reply.sub for reply in self._night.replies}
        subs = [sub for sub in call_list(self.desk.club) if sub.id not in taken]
        items: list[MenuItem] = [("Coming", partial(answer, True)), ("Out", partial(answer, False))]
        items += [(f"Out, and {sub.name} subs", partial(answer, False, sub.id)) for sub in subs]
        new_sub = partial(plan_forms.new_sub, self, self.desk, self._night, person)
        items += [("Out, with a new sub…", new_sub), None, ("No answer", partial(answer, None))]
        corner: QPoint = self.replies.visualRect(self.replies.currentIndex()).bottomLeft()
        pop_up(self, self.replies.viewport().mapToGlobal(corner), items)

    def _menu(self) -> list[MenuItem]:
        desk = self.desk
        night = self._night
        can_swap = not night.cancelled and len(planning.upcoming(desk.club)) > 1
        write_note = partial(plan_forms.note_form, self, desk, night)
        note: MenuItem = ("Change the note…" if night.note else "Add a note…", write_note)
        print_schedule = partial(desk.go, "Print", PrintPlace(night.id, "hosts"))
        details: list[MenuItem] = [
            ("Change the date, hosts, time or place…", partial(NightForm, self, desk, night)),
            note,
            (
                "Swap hosts with another night…",
                partial(plan_forms.swap_hosts, self, desk, night) if can_swap else None,
            ),
            ("Print the host schedule…", print_schedule),
        ]
        if desk.details.drop_in:
            details = [
                ("Change the date, time or place…", partial(NightForm, self, desk, night)),
                note,
                ("Change the usual time or place…", partial(plan_forms.usual_form, self, desk)),
                ("Print the schedule…", print_schedule),
            ]
        return [
            *details,
            ("Open its door", partial(desk.go, NIGHT, NightPlace(night.id))),
            *calling_off.menu_items(self, desk, night),
            (
                "Delete the night",
                partial(calling_off.delete_night, self, desk, night, "Plan ahead"),
            ),
        ]
