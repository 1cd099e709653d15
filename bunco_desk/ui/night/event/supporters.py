"""The Supporters step shows who gave or pledged what, and who has been thanked."""

from dataclasses import replace
from datetime import date
from functools import partial

from bunco_desk.domain.basics.words import count, listed
from bunco_desk.domain.fundraiser.purchases import Valued, unknown_worths
from bunco_desk.domain.fundraiser.supporters import Support
from bunco_desk.domain.model.event import Asked, Gift, Supporter
from bunco_desk.domain.model.night import Night
from bunco_desk.services.fundraiser import supporters
from bunco_desk.ui import exporting
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.cells import Cell, Cells, Column, words
from bunco_desk.ui.kit.controls import Button, MenuItem, label, menu_button
from bunco_desk.ui.kit.layout import column, row
from bunco_desk.ui.kit.notices import empty_state
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.money.forms import open_entry
from bunco_desk.ui.money.worth_form import worth_form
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
    """This step lists a fundraiser's sponsors and donors, each with what to do next."""

    def __init__(self, desk: Desk, night: Night) -> None:
        super().__init__(desk, night)
        self.summary = label(kind="strong", wrap=True)
        self._record = menu_button("Record a gift", self._giving_items, "primary", "gift")
        add = Button(
            "Add a supporter", lambda: forms.details_form(*self._form_arguments), icon_name="plus"
        )
        letters = menu_button("Letters", self._letter_items, icon_name="mail")
        self._rows = Rows("Sponsors and donors", sortable=True)
        self._rows.opens_menu(self._menu)
        self._rows.find_by_name(str)
        text = "Sponsors and donors are not members. Record their money, pledges and gifts here."
        self._empty = empty_state("gift", "No supporters yet", text)
        top = row((self.summary, 1), letters, add, self._record)
        self.setLayout(column(top, (self._rows, 1), (self._empty, 1)))

    @property
    def _form_arguments(self) -> tuple[Step, Desk, Night]:
        return self, self.desk, self.night

    def take_focus(self) -> None:
        self._record.setFocus()

    def refresh(self) -> None:
        everyone = supporters.givers_of(self.desk.club, self.night)
        money = self.desk.money
        self._support = {giving.supporter.name: giving for giving in everyone}
        text = f"{money(sum(giving.given for giving in everyone))} given"
        if pledged := sum(giving.pledged for giving in everyone):
            text += f" · {money(pledged)} pledged"
        self.summary.setText(text if everyone else "")
        self._rows.fill(_COLUMNS, list(self._support), self._cells)
        self._rows.setVisible(bool(everyone))
        self._empty.setVisible(not everyone)

    def _cells(self, name: str) -> Cells:
        giving = self._support[name]
        money = self.desk.money
        is_guest = giving.purchases and not giving.has_given
        return (
            name,
            Cell("Guest" if is_guest else forms.KINDS[giving.supporter.sponsor], colour="quiet"),
            Cell(money(giving.given) if giving.given else "", giving.given),
            Cell(money(giving.pledged) if giving.pledged else "", giving.pledged, "warn"),
            listed(thing.what for thing in giving.things),
            self._next_thing_to_do(giving),
        )

    def _next_thing_to_do(self, giving: Support) -> Cell:
        supporter = giving.supporter
        if giving.needs_thanks:
            return Cell("Send a new letter" if supporter.thanked else "Send a letter")
        if supporter.thanked:
            return Cell(f"Thanked {local.short_date(supporter.thanked)}", colour="good")
        if giving.pledged:
            return Cell("Collect the pledge")
        state = {"asked": "Asked", "declined": "Said no"}.get(supporter.asked, "To ask")
        return Cell(f"{state}. Last time: {supporter.last_time}" if supporter.last_time else state)

    def _giving_items(self, name: str = "") -> list[MenuItem]:
        def gift(is_pledge: bool) -> None:
            forms.GiftForm(*self._form_arguments, Gift(0, name, date.today(), is_pledge))

        return [
            ("Money given…", partial(forms.MoneyForm, *self._form_arguments, name)),
            ("A pledge…", partial(gift, True)),
            ("A thing given…", partial(gift, False)),
        ]

    def _menu(self, name: str) -> list[MenuItem]:
        giving = self._support[name]
        details = partial(forms.details_form, *self._form_arguments, giving.supporter)
        items = [*self._giving_items(name), None, ("Name and address…", details)]
        items += [*self._correction_items(giving), None]
        if giving.gets_letter:
            items += self._thanking_items(giving)
        elif not giving.pledges:
            items += self._asking_items(giving.supporter)
        return items

    def _correction_items(self, giving: Support) -> list[MenuItem]:
        money = self.desk.money
        items: list[MenuItem] = []
        for entry in giving.money:
            text = f"Correct the {money(entry.amount)} of {local.short_date(entry.date)}…"
            items.append((text, partial(open_entry, self, self.desk, entry)))
        for gift in self.night.event.gifts:
            if gift.supporter == giving.supporter.name:
                what = f"the pledge of {money(gift.amount)}" if gift.is_pledge else f"“{gift.what}”"
                items.append(
                    (f"Correct {what}…", partial(forms.GiftForm, *self._form_arguments, gift))
                )
        return items

    def _thanking_items(self, giving: Support) -> list[MenuItem]:
        names = [giving.supporter.name]
        day = date.today() if giving.needs_thanks else None
        mark = partial(self.desk.do, supporters.mark_thanked, self.night.id, names, day)
        return [
            ("Save the letter as a PDF", partial(self._save_letters, names)),
            ("The letter is sent" if day else "The letter is not sent", mark),
        ]

    def _asking_items(self, supporter: Supporter) -> list[MenuItem]:
        night_id = self.night.id

        def keep_answer(answer: Asked) -> None:
            answered = replace(supporter, asked=answer)
            self.desk.do(supporters.keep_supporter, night_id, answered, supporter.name)

        remove = partial(self.desk.do, supporters.remove_supporter, night_id, supporter.name)
        return [
            ("Has been asked", partial(keep_answer, "asked")),
            ("Said no", partial(keep_answer, "declined")),
            ("Remove from the list", remove),
        ]

    def _letter_items(self) -> list[MenuItem]:
        givers = [name for name, giving in self._support.items() if giving.gets_letter]
        unsent = [name for name in givers if self._support[name].needs_thanks]
        mark_sent = partial(
            self.desk.do, supporters.mark_thanked, self.night.id, unsent, date.today()
        )
        preview = partial(self.desk.go, "Print", PrintPlace(self.night.id, "thank-yous"))
        return [
            ("Change the wording…", partial(forms.wording_form, *self._form_arguments)),
            *self._worth_items(),
            ("Look at them all, or print…", preview if givers else None),
            (
                f"Save the {len(unsent)} not yet sent as a PDF",
                partial(self._save_letters, unsent) if unsent else None,
            ),
            (f"Mark {count(len(unsent), 'letter')} as sent", mark_sent if unsent else None),
        ]

    def _worth_items(self) -> list[MenuItem]:
        seats = (worth for worth in self.night.event.worths if worth.benefit == "seat")
        asked: list[Valued] = [(seat.benefit, seat.name) for seat in seats]
        asked += unknown_worths(self.night, self._support.values())
        ask = partial(worth_form, *self._form_arguments, asked)
        return [("What things are worth…", ask)] if asked else []

    def _save_letters(self, names: list[str]) -> None:
        from bunco_desk.printing.sheets.letters import ThankYouLetters

        letters = ThankYouLetters.of(self.night, list(self._support.values()), names)
        if unknown := letters.unknown_worths:
            worth_form(*self._form_arguments, unknown, partial(self._save_letters, names))
            return
        what = f"thank-you, {names[0]}" if len(names) == 1 else "thank-yous"
        name = f"{self.night.date} {what}"
        stationery = exporting.local_stationery(self.desk, self.night)
        exporting.save_pdf(self.desk, letters, name, stationery)
