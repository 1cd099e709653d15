"""This module shows the season's awards, settles their ties, and pays them from the kitty."""

from functools import partial

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.model.ledger import METHODS
from bunco_desk.domain.model.seasons import ALL_TIME
from bunco_desk.domain.season.awards import SeasonAward
from bunco_desk.services.bookkeeping.kitty import kitty_of
from bunco_desk.services.club.kitty import kitty_name
from bunco_desk.services.reporting import checking
from bunco_desk.services.season import season_keeping, seasons
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.controls import Button, MenuItem, label, menu_button, picture
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice, MoneyField
from bunco_desk.ui.kit.layout import STRETCH, Slot, card, column, panel, row, scrolled
from bunco_desk.ui.kit.notices import notice
from bunco_desk.ui.money.kitty import to_spend_words
from bunco_desk.ui.standings.part import SeasonPart

# There is one for each award, in the order that `seasons.season_awards` gives them.
_ICONS = ("crown", "star", "baby", "luggage", "thumbs-down", "calendar-days")


class Awards(SeasonPart):
    """This tab has a card for each award, with its winners and what is left to do about it."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._slot = Slot()
        self.setLayout(column(scrolled(panel(column(self._slot, STRETCH)))))

    def refresh(self) -> None:
        club = self.desk.club
        self.season = seasons.find_season(club, self.season.name)
        paid = seasons.paid_for_awards(club, self.season)
        awards = zip(seasons.season_awards(club, self.season), _ICONS, strict=True)
        cards = (self._card(award, icon, paid[award.name]) for award, icon in awards)
        warning = self._miscount_warning()
        self._slot.hold(column(notice(warning, "warn") if warning else None, *cards, gap=8))

    def _miscount_warning(self) -> str:
        """Return a sentence about the counted nights whose results do not add up, or ""."""
        counted = (night.id for night in seasons.counted_nights(self.desk.club, self.season))
        miscounted = checking.miscounted(self.desk.club, counted)
        days = [local.short_date(night.date) for night in miscounted]
        if not days:
            return ""
        return f"The results of {listed(days, most=3)} do not add up, and count here."

    def _card(self, award: SeasonAward, icon: str, paid: int) -> QWidget:
        names = listed(
            map(self.desk.name, award.winners or award.in_line),
            "or" if award.open else "and",
            most=8,
        )
        question = "who won the roll-off?" if award.open else ""
        text = " · ".join(filter(None, (names or "Nobody yet", award.why, question)))
        actions = self._actions(award, paid)
        for action in actions:  # by this name the slot keeps the keyboard's place
            action.setObjectName(f"{award.name} {action.accessibleName()}")
        body = column(label(award.name, "heading"), label(text, wrap=True), gap=0)
        return card(
            row(picture(icon, size=30), (body, 1), *actions, gap=14, margin=(16, 10)),
            "asking" if award.open else "card",
        )

    def _actions(self, award: SeasonAward, paid: int) -> list[QWidget]:
        """Return the buttons of an award's card, or once it is paid a label that says so."""
        if paid:
            return [label(f"{self.desk.money(paid)} paid", "good")]
        if self.season.name == ALL_TIME.name:
            return []
        buttons: list[QWidget] = []
        if award.is_tied:
            tie_menu = partial(self._tie_menu, award)
            buttons.append(menu_button("Split or roll-off", tie_menu, icon_name="dices"))
        if award.winners:
            pay = f"Pay from {kitty_name(self.desk.club)}…"
            buttons.append(Button(pay, partial(self._pay, award), "link"))
        return buttons

    def _tie_menu(self, award: SeasonAward) -> list[MenuItem]:
        def pick(*people: PersonId) -> None:
            self.desk.do(season_keeping.pick_award, self.season, award.name, people)

        roll_off_items = [
            (f"{self.desk.name(person)} won the roll-off", partial(pick, person))
            for person in award.in_line
        ]
        return [("They share it", partial(pick, *award.in_line)), *roll_off_items]

    def _pay(self, award: SeasonAward) -> None:
        desk = self.desk
        shared = " The winners share it equally." if len(award.winners) > 1 else ""
        kitty = to_spend_words(desk, kitty_of(desk.club))
        intro = f"{kitty}{shared} {self._miscount_warning()}".strip()
        form = Form(self, f"Pay {award.name}", intro)
        amount = MoneyField("Amount", desk.details.currency)
        method = Choice("How", METHODS.items())
        form.add("Amount", amount)
        form.add("How", method)
        form.run(
            "Pay it",
            lambda: desk.attempt(
                season_keeping.pay_award, self.season, award.name, amount.cents(), method.value()
            ),
            amount,
        )
