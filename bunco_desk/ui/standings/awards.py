"""The season's awards: settling ties, and paying from the kitty."""

from functools import partial

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.model.ledger import METHODS
from bunco_desk.domain.model.seasons import ALL_TIME
from bunco_desk.domain.season.awards import SeasonAward
from bunco_desk.services.bookkeeping import books
from bunco_desk.services.reporting import checking
from bunco_desk.services.season import season_keeping, seasons
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.controls import Button, MenuItem, label, menu_button, picture
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice, MoneyField
from bunco_desk.ui.kit.layout import STRETCH, Slot, card, column, panel, row, scrolled
from bunco_desk.ui.kit.notices import notice
from bunco_desk.ui.money.overdraft import Overdraft
from bunco_desk.ui.standings.part import SeasonPart

_ICONS = ("crown", "star", "baby", "luggage", "thumbs-down", "calendar-days")


class Awards(SeasonPart):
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
        doubt = self._doubt()
        self._slot.hold(column(notice(doubt, "warn") if doubt else None, *cards, gap=8))

    def _doubt(self) -> str:
        counted = (night.id for night in seasons.counted_nights(self.desk.club, self.season))
        days = [local.short_date(n.date) for n in checking.miscounted(self.desk.club, counted)]
        return f"The results of {listed(days, most=3)} do not add up, and count here." * bool(days)

    def _card(self, award: SeasonAward, icon: str, paid: int) -> QWidget:
        names = listed(
            map(self.desk.name, award.winners or award.in_line),
            "or" if award.open else "and",
            most=8,
        )
        text = " · ".join(
            filter(None, (names or "Nobody yet", award.why, "who won the roll-off?" * award.open))
        )
        actions: list[QWidget] = [label(f"{self.desk.money(paid)} paid", "good")] if paid else []
        if not paid and self.season.name != ALL_TIME.name:
            if award.is_tied:
                actions.append(
                    menu_button(
                        "Split or roll-off", partial(self._tie_menu, award), icon_name="dices"
                    )
                )
            if award.winners:
                actions.append(Button("Pay from the kitty…", partial(self._pay, award), "link"))
        for action in actions:
            action.setObjectName(f"{award.name} {action.accessibleName()}")
        body = column(label(award.name, "heading"), label(text, wrap=True), gap=0)
        return card(
            row(picture(icon, size=30), (body, 1), *actions, gap=14, margin=(16, 10)),
            "asking" if award.open else "card",
        )

    def _tie_menu(self, award: SeasonAward) -> list[MenuItem]:
        def pick(*people: PersonId) -> None:
            self.desk.do(season_keeping.pick_award, self.season, award.name, people)

        rolled = [
            (f"{self.desk.name(p)} won the roll-off", partial(pick, p)) for p in award.in_line
        ]
        return [("They share it", partial(pick, *award.in_line)), *rolled]

    def _pay(self, award: SeasonAward) -> None:
        desk = self.desk
        shared = " The winners share it equally." * (len(award.winners) > 1)
        kitty = desk.money(books.club_books(desk.club).kitty)
        intro = f"The kitty has {kitty}.{shared} {self._doubt()}".strip()
        form = Form(self, f"Pay {award.name}", intro)
        amount, method = MoneyField("Amount", desk.details.currency), Choice("How", METHODS.items())
        form.add("Amount", amount)
        form.add("How", method)
        overdraft = Overdraft(form, desk)
        form.run(
            "Pay it",
            lambda: overdraft.attempt(
                season_keeping.pay_award, self.season, award.name, amount.cents(), method.value()
            ),
            amount,
        )
