"""The Money step has a night's other income and expenses, and a fundraiser's progress."""

from functools import partial

from PySide6.QtWidgets import QProgressBar

from bunco_desk.domain.bookkeeping.movements import is_bounce
from bunco_desk.domain.fundraiser.fundraising import Progress, progress
from bunco_desk.domain.model.ledger import Entry, is_extra, total
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.reporting.to_do import Chore
from bunco_desk.services.bookkeeping import books, ledger
from bunco_desk.services.bookkeeping.ledger import LedgerFilter
from bunco_desk.services.club.kitty import kitty_name
from bunco_desk.services.reporting import counting, reports
from bunco_desk.ui import exporting
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import Button, Line, MenuItem, Tabs, menu_button
from bunco_desk.ui.kit.layout import Spread, card, column, panel, row, tightening
from bunco_desk.ui.kit.notices import notice
from bunco_desk.ui.money import account_forms, forms
from bunco_desk.ui.money.batch_forms import fifty_fifty
from bunco_desk.ui.money.cash_count import CashCount
from bunco_desk.ui.money.floats import float_items, put_float_back
from bunco_desk.ui.money.ledger_rows import LedgerRows
from bunco_desk.ui.money.report import ReportRows
from bunco_desk.ui.night.event.overview import Overview
from bunco_desk.ui.night.step import Step
from bunco_desk.ui.places import OwingPlace

_STEP_FOR_CHORE = {
    **dict.fromkeys(("ask", "pledges", "letters"), "Supporters"),
    **dict.fromkeys(("tables", "tickets"), "Ticket list"),
    "lots": "Auction",
    "bills": "Checkout",
    "draw": "Draw",
    "finish": "Prizes",
}
_TOO_MUCH = (
    "The difference came out of the club's own money. If the handover was mistyped, or the cause "
    "gives some back, open it here and correct its amount."
)


class MoneyStep(Step):
    """This step sums up what the night raised, above tabs for its entries and its report."""

    def __init__(self, desk: Desk, night: Night) -> None:
        super().__init__(desk, night)
        self.headline = Line(kind="heading")
        self._detail = Line(kind="quiet")
        self._goal_bar = QProgressBar(textVisible=False, maximum=1000)
        self._goal_bar.setAccessibleName("Progress toward the goal")
        self._hand_over_button = Button(
            "Hand money to the cause", self._hand_over, icon_name="heart"
        )
        tab_names = ["Income and expenses", "Everything", "Report"]
        self._tabs = Tabs(["Overview", *tab_names] if night.kind == "fundraiser" else tab_names)
        self._overview = Overview(desk, self._do_chore, self._show_owing)
        self._tabs.chosen.connect(self.refresh)
        self._entries = LedgerRows(desk, with_nights=False)
        self._report = ReportRows(desk)
        self._record = menu_button("Record", self._menu, "primary", "plus")
        count = Button("Count the cash", partial(self._do_chore, "count"), icon_name="scale")
        summary = row(
            (column(self.headline, self._goal_bar, gap=6), 1), self._hand_over_button, gap=20
        )
        top = card(column(summary, self._detail, gap=6, margin=(16, 10)))
        self._pdf = Button("Save as PDF", self._save_report, icon_name="download")
        actions = Spread(self._tabs, panel(row(self._pdf, count, self._record)))
        self._cancelled = notice(
            "This night was cancelled. Whoever paid and was not refunded has credit.",
            "info",
            Button("See who", self._see_who_has_credit),
        )
        if night.cancelled:
            self._tabs.select("Everything")
        views = ((view, 1) for view in (self._overview, self._entries, self._report))
        self.setLayout(tightening(column(self._cancelled, top, actions, *views)))

    def refresh(self) -> None:
        self._cancelled.setVisible(self.night.cancelled)
        self._show_summary()
        self._show_tab()

    def _show_summary(self) -> None:
        night = self.night
        money = self.desk.money
        proceeds = progress(night)
        is_fundraiser = night.kind == "fundraiser"
        raised = money(proceeds.raised)
        whose = kitty_name(self.desk.club)
        spent = night.expenses - total(filter(is_bounce, night.ledger), "bounced_income")
        details = [f"Prizes {money(proceeds.prizes)}", f"expenses {money(spent)}"]
        if unpaid := books.unpaid_at(self.desk.club, night):
            details.insert(0, f"Of which unpaid {money(unpaid)}")
        if is_fundraiser:
            raised += f" of {money(night.goal)} raised" if night.goal else " raised"
            whose = night.cause or "the cause"
            details += [f"{money(proceeds.handed)} handed over", self._due_words(proceeds)]
        self.headline.show_longest(f"{raised} for {whose}", raised)
        self._detail.setText(" · ".join(details))
        self._goal_bar.setVisible(bool(night.goal))
        thousandths = 1000 * proceeds.raised // (night.goal or 1)
        self._goal_bar.setValue(max(0, min(1000, thousandths)))
        self._hand_over_button.setVisible(is_fundraiser)

    def _due_words(self, proceeds: Progress) -> str:
        if proceeds.due >= 0 or not proceeds.handed:
            return f"{self.desk.money(max(0, proceeds.due))} still due"
        return f"{self.desk.money(min(proceeds.handed, -proceeds.due))} more than was raised"

    def _show_tab(self) -> None:
        night = self.night
        tab = self._tabs.current
        self._entries.setVisible(tab not in ("Overview", "Report"))
        self._overview.setVisible(tab == "Overview")
        for part in (self._report, self._pdf):
            part.setVisible(tab == "Report")
        if tab == "Overview":
            self._overview.show_night(night)
        elif tab == "Report":
            self._report.show_report(reports.report_on(self.desk.club, night))
        else:
            lines = ledger.ledger_lines(self.desk.club, LedgerFilter(night=night.id, claims=True))
            self._entries.show_lines(
                [line for line in lines if tab == "Everything" or self._is_listed(line.entry)]
            )

    def _is_listed(self, entry: Entry) -> bool:
        """A fundraiser lists all of its money. A club night leaves out its pay-ins and prizes."""
        if self.night.kind == "fundraiser":
            return entry.is_movement or entry.kind == "bought"
        return is_extra(entry)

    def take_focus(self) -> None:
        self._record.setFocus()

    def _do_chore(self, chore: Chore) -> None:
        if chore == "count":
            CashCount(self, self.desk, self.night)
        elif chore == "handover":
            self._hand_over()
        elif chore == "deposit":
            account_forms.deposit(self, self.desk)
        elif chore == "float":
            put_float_back(self, self.desk, counting.float_left_from(self.desk.club, self.night))
        elif chore == "too much":
            self._tabs.select("Income and expenses")
            self.refresh()
            self.desk.say(_TOO_MUCH, "info")
        else:
            self.wants_step.emit(_STEP_FOR_CHORE[chore])

    def _show_owing(self, people: tuple[int, ...]) -> None:
        self.desk.go("Money", OwingPlace(people))

    def _see_who_has_credit(self) -> None:
        owed = books.club_books(self.desk.club).owed
        payers = (entry.paid_by or 0 for entry in self.night.ledger)
        self._show_owing(tuple(who for who in payers if owed.get(who, 0) < 0))

    def _hand_over(self) -> None:
        figures = reports.figures_of_night(self.desk.club, self.night)
        collected = max(0, figures.still_due - figures.unpaid)
        forms.new_movement(self, self.desk, "to_cause", self.night, amount=collected)

    def _save_report(self) -> None:
        from bunco_desk.printing.sheets.money import TreasurersReport

        document = TreasurersReport(reports.report_on(self.desk.club, self.night))
        stationery = exporting.local_stationery(self.desk, self.night)
        exporting.save_pdf(self.desk, document, f"report {self.night.name}", stationery)

    def _menu(self) -> list[MenuItem]:
        return [
            *forms.movement_items(self, self.desk, "income", night=self.night),
            ("Record a 50/50 draw…", partial(fifty_fifty, self, self.desk, self.night)),
            *forms.movement_items(self, self.desk, "expense", "fee", night=self.night),
            None,
            *(float_items(self, self.desk) if self.night.kind == "fundraiser" else ()),
            *forms.movement_items(self, self.desk, "lent", night=self.night),
            ("Make a deposit…", partial(account_forms.deposit, self, self.desk)),
        ]
