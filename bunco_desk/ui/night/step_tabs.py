"""A night's steps are declared here, in one table, and shown as tabs in that table's order."""

from dataclasses import dataclass
from datetime import date
from pkgutil import resolve_name

from bunco_desk.domain.game.seating import current_round
from bunco_desk.domain.model.night import Night
from bunco_desk.ui.kit.controls import Tabs, label, literal
from bunco_desk.ui.kit.key_names import in_native_keys
from bunco_desk.ui.kit.layout import Flow, column, giving_way, panel, row
from bunco_desk.ui.kit.look import follow_look, look
from bunco_desk.ui.night.step import Step


@dataclass(frozen=True, slots=True)
class StepTab:
    """A step's tab has a name, a group among a fundraiser's tabs, and a key to go with Alt."""

    name: str
    group: str
    key: int | str  # not 0, which starts a letter's code on Windows
    source: str  # its class in this package, imported when first shown to keep the start quick
    at_club_night: bool = False
    title: str = ""  # where its name says too little

    @property
    def shortcut(self) -> str:
        return f"Alt+{self.key}"

    def step_class(self) -> type[Step]:
        step: type[Step] = resolve_name(f"{__package__}.{self.source}")
        return step


STEP_TABS = (
    StepTab("Ticket list", "Before", 5, "event.tickets:TicketsStep"),
    StepTab("Supporters", "Before", 6, "event.supporters:SupportersStep"),
    StepTab("Auction", "Before", 7, "event.auction:AuctionStep", title="Auction & baskets"),
    StepTab("Door", "The night", 1, "door:DoorStep", at_club_night=True),
    StepTab("Sales", "The night", 8, "event.sales:SalesStep"),
    StepTab("Play", "The night", 2, "play.step:PlayStep", at_club_night=True),
    StepTab("Prizes", "The night", 3, "prizes.step:PrizesStep", at_club_night=True),
    StepTab("Draw", "The night", 9, "event.draw:DrawStep"),
    StepTab("Checkout", "The night", "K", "event.checkout:CheckoutStep"),
    StepTab("Money", "After", 4, "money:MoneyStep", at_club_night=True),
)


class StepTabs(Tabs):
    """These are the tabs of one kind of night: a club night's numbered, a fundraiser's grouped."""

    def __init__(self, kind: str) -> None:
        self.kind = kind
        self.steps = {
            tab.name: tab for tab in STEP_TABS if tab.at_club_night or kind == "fundraiser"
        }
        super().__init__(list(self.steps))
        for name, tab in self.steps.items():
            self.buttons[name].setToolTip(in_native_keys(tab.shortcut))
            if kind != "fundraiser":
                self.buttons[name].setText(f"{tab.key}  {name}")
        follow_look(self, StepTabs._show_titles)

    def _show_titles(self) -> None:
        """Give each tab its title or, in a short window, its name, so that they share one line."""
        for name, tab in self.steps.items():
            if tab.title:
                self.buttons[name].setText(literal(name if look.is_short else tab.title))

    def _lay_out(self) -> None:
        if self.kind != "fundraiser":
            super()._lay_out()
            return
        groups = []
        for group in dict.fromkeys(tab.group for tab in self.steps.values()):
            buttons = (self.buttons[tab.name] for tab in self.steps.values() if tab.group == group)
            groups.append(
                panel(column(giving_way(label(group, "group")), row(*buttons, gap=0), gap=2))
            )
        self.setLayout(Flow(*groups, gap=10))


def step_for_today(night: Night) -> str:
    """Return the step that the night has got to, on which its page opens."""
    if night.kind == "fundraiser" and night.finished:
        return "Money"
    if night.kind == "fundraiser" and not night.here:
        return "Ticket list" if night.date > date.today() else "Door"
    if night.finished or current_round(night) >= night.rules.round_count:
        return "Prizes"
    return "Play" if night.rounds or night.entry != "tables" else "Door"
