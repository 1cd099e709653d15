"""The Supporters step: who gave or pledged what, and who has been thanked."""

from dataclasses import replace
from datetime import date
from functools import partial

from bunco_desk.domain.basics.words import count, listed
from bunco_desk.domain.fundraiser.supporters import Support, support
from bunco_desk.domain.model.event import Asked, Gift
from bunco_desk.domain.model.night import Night
from bunco_desk.services.fundraiser import supporters
from bunco_desk.ui import exporting
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.cells import Cell, Cells, Column, words
from bunco_desk.ui.kit.controls import Button, Line, MenuItem, menu_button
from bunco_desk.ui.kit.layout import column, row
from bunco_desk.ui.kit.notices import empty_state
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.money.forms import open_entry
from bunco_desk.ui.night.event import supporter_forms as forms
from bunco_desk.ui.night.step import Step
from bunco_desk.ui.places import PrintPlace

_COLUMNS = (
    words("Supporter", 180, 2),
    words("Is a", 90, 0, spared=2),
    Column("Given", 100),
    Column("Pledged", 100),
    words("Things", 150, 2, spared=1),
    words("Next", 170),
)


class SupportersStep(Step):
    def __init__(self, desk: Desk, night: Night) -> None:
        super().__init__(desk, night)
        self.summary = Line(kind="strong")
        self._record = menu_button("Record a gift", self._giving, "primary", "gift")
        add = Button("Add a supporter", lambda: forms.details_form(*self._about), icon_name="plus")
        letters = menu_button("Letters", self._letters, icon_name="mail")
        self._rows = Rows("Sponsors and donors", sortable=True)
        self._rows.opens_menu(self._menu)
        self._rows.find_by_name(str)
        text = "Sponsors and donors are not members. Record their money, pledges and gifts here."
        self._empty = empty_state("gift", "No supporters yet", text)
        top = row((self.summary, 1), letters, add, self._record)
        self.setLayout(column(top, (self._rows, 1), (self._empty, 1)))

    @property
    def _about(self) -> tuple[Step, Desk, Night]:
        return self, self.desk, self.night

    def take_focus(self) -> None:
        self._record.setFocus()

    def refresh(self) -> None:
        everyone, money = support(self.night), self.desk.money
        self._support = {one.supporter.name: one for one in everyone}
        given, pledged = sum(s.given for s in everyone), sum(s.pledged for s in everyone)
        still = f" · {money(pledged)} pledged" * bool(pledged)
        self.summary.setText(f"{money(given)} given{still}" * bool(everyone))
        self._rows.fill(_COLUMNS, list(self._support), self._cells)
        self._rows.setVisible(bool(everyone))
        self._empty.setVisible(not everyone)

    def _cells(self, name: str) -> Cells:
        one, money = self._support[name], self.desk.money
        return (
            name,
            Cell(forms.KINDS[one.supporter.sponsor], colour="quiet"),
            Cell(money(one.given) * bool(one.given), one.given),
            Cell(money(one.pledged) * bool(one.pledged), one.pledged, "warn"),
            listed(thing.what for thing in one.things),
            self._next(one),
        )

    def _next(self, one: Support) -> Cell:
        supporter = one.supporter
        if one.needs_thanks:
            return Cell("Send a letter")
        if supporter.thanked:
            return Cell(f"Thanked {local.short_date(supporter.thanked)}", colour="good")
        if one.pledged:
            return Cell("Collect the pledge")
        state = {"asked": "Asked", "declined": "Said no"}.get(supporter.asked, "To ask")
        return Cell(state + f". Last time: {supporter.last_time}" * bool(supporter.last_time))

    def _giving(self, name: str = "") -> list[MenuItem]:
        def gift(is_pledge: bool) -> None:
            forms.GiftForm(*self._about, Gift(0, name, date.today(), is_pledge))

        return [
            ("Money given…", partial(forms.MoneyForm, *self._about, name)),
            ("A pledge…", partial(gift, True)),
            ("A thing given…", partial(gift, False)),
        ]

    def _menu(self, name: str) -> list[MenuItem]:
        one, desk, night = self._support[name], self.desk, self.night
        supporter, money = one.supporter, desk.money
        changes: list[MenuItem] = [
            (
                f"Correct the {money(entry.amount)} of {local.short_date(entry.date)}…",
                partial(open_entry, self, desk, entry),
            )
            for entry in one.money
        ]
        changes += (
            (
                f"Correct the pledge of {money(gift.amount)}…"
                if gift.is_pledge
                else f"Correct “{gift.what}”…",
                partial(forms.GiftForm, *self._about, gift),
            )
            for gift in night.event.gifts
            if gift.supporter == name
        )

        def asked(answer: Asked) -> None:
            desk.do(supporters.keep_supporter, night.id, replace(supporter, asked=answer), name)

        day = None if supporter.thanked else date.today()
        thanks: list[MenuItem] = [
            ("Save her letter as a PDF", partial(self._save_letters, [name])),
            (
                "Her letter is sent" if day else "Her letter is not sent",
                partial(desk.do, supporters.mark_thanked, night.id, [name], day),
            ),
        ]
        asking: list[MenuItem] = [
            ("She has been asked", partial(asked, "asked")),
            ("She said no", partial(asked, "declined")),
            ("Remove her", partial(desk.do, supporters.remove_supporter, night.id, name)),
        ]
        return [
            *self._giving(name),
            None,
            ("Name and address…", partial(forms.details_form, *self._about, supporter)),
            *changes,
            None,
            *(thanks if one.has_given else [] if one.pledges else asking),
        ]

    def _letters(self) -> list[MenuItem]:
        givers = [name for name, one in self._support.items() if one.has_given]
        unsent = [name for name in givers if self._support[name].needs_thanks]
        sent = partial(self.desk.do, supporters.mark_thanked, self.night.id, unsent, date.today())
        look = partial(self.desk.go, "Print", PrintPlace(self.night.id, "thank-yous"))
        return [
            ("Change the wording…", partial(forms.wording_form, *self._about)),
            ("Look at them all, or print…", look if givers else None),
            (
                f"Save the {len(unsent)} not yet sent as a PDF",
                partial(self._save_letters, unsent) if unsent else None,
            ),
            (f"Mark {count(len(unsent), 'letter')} as sent", sent if unsent else None),
        ]

    def _save_letters(self, names: list[str]) -> None:
        from bunco_desk.printing.sheets.fundraiser import ThankYouLetters

        what = f"thank-you, {names[0]}" if len(names) == 1 else "thank-yous"
        name = f"{self.night.date} {what}"
        stationery = exporting.local_stationery(self.desk, self.night)
        exporting.save_pdf(self.desk, ThankYouLetters(self.night, names), name, stationery)
