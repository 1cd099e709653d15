"""This form moves a player to another table. It shows who else moves, and lets that be chosen."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping

from PySide6.QtWidgets import QCheckBox, QWidget

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import listed, table_name
from bunco_desk.domain.fundraiser.namesakes import telling_details, with_detail
from bunco_desk.domain.game import tables_ahead
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.room import TABLE_SIZE
from bunco_desk.services.fundraiser import tickets
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import check_box, label
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice
from bunco_desk.ui.kit.layout import Flow, Slot, put_in_tab_order


class _Ticks(Slot):
    """This has a tick box for each of some people."""

    def __init__(self, changed: Callable[[], object]) -> None:
        super().__init__()
        self._changed = changed
        self._boxes: dict[PersonId, QCheckBox] = {}

    def offer(self, names: Mapping[PersonId, str], ticked: Collection[PersonId]) -> None:
        self._boxes = {
            person: check_box(name, person in ticked, lambda _: self._changed())
            for person, name in names.items()
        }
        self.hold(Flow(*self._boxes.values(), gap=12))

    def ticked(self) -> list[PersonId]:
        return [person for person, box in self._boxes.items() if box.isChecked()]


class MoveForm(Form):
    """A party moves together, and none is split without a question. `pins` ticks "cannot move"."""

    def __init__(
        self, parent: QWidget, desk: Desk, night: Night, person: PersonId, pins: bool = False
    ) -> None:
        super().__init__(parent, f"{desk.name(person)}'s table", width=680)
        self._desk, self._night, self._person = desk, night, person
        self._details = telling_details(night, desk.people)
        self._seated: defaultdict[int | None, list[PersonId]] = defaultdict(list)
        for other in night.players:
            self._seated[other.table].append(other.person)
        player = night.player(person)
        numbers = range(tables_ahead.tables_needed(night) + 1)
        self._table = Choice("Table", ((n, self._described(n)) for n in numbers), player.table)
        self._stays = check_box("Cannot move: stays there all night", pins or player.pin_all_night)
        self._along = _Ticks(self._offer_seats)
        self._leaving = _Ticks(self._show_outcome)
        self._outcome = label(kind="quiet", wrap=True)
        self._warning = label(kind="warn", wrap=True)
        self.add_named(self._table)
        self.add("", self._stays)
        self.add("Who comes along", self._along)
        self.add("Who gives up a seat", self._leaving)
        self.add("", self._outcome)
        self.add("", self._warning)
        self._offer_company()
        self._offer_seats()
        self._table.currentIndexChanged.connect(self._offer_seats)
        self.run("Done", self._move, self._table)

    def _name(self, person: PersonId) -> str:
        return with_detail(self._desk.people[person].name, self._details.get(person))

    def _described(self, table: int) -> str:
        seats = [self._desk.name(person).split()[0] for person in self._seated[table]]
        if free := TABLE_SIZE - len(seats):
            seats.append(f"{free} free")
        return f"{table_name(table)}: {listed(seats, most=5)}"

    def _offer_company(self) -> None:
        """Tick the whole party, or if it is larger than a table, those who sit with the player."""
        night, person = self._night, self._person
        groups = tables_ahead.parties(night, (player.person for player in night.coming))
        party = [other for group in groups if person in group for other in group if other != person]
        beside = [p for p in party if p in self._seated[night.player(person).table]]
        usual = party if len(party) < TABLE_SIZE else beside[: TABLE_SIZE - 1]
        self._along.offer({other: self._name(other) for other in party}, usual)
        self.show_field(self._along, bool(party))

    def _movers(self) -> list[PersonId]:
        return [self._person, *self._along.ticked()]

    def _offer_seats(self) -> None:
        night, table, movers = self._night, self._table.value(), self._movers()
        try:
            usual = tables_ahead.making_way(night, movers, table)
        except Refusal:  # the outcome says why
            usual = []
        there = (p for p in self._seated[table] if p not in movers and night.player(p).pin is None)
        self._leaving.offer({p: self._name(p) for p in there} if usual else {}, usual)
        self.show_field(self._leaving, bool(usual))
        put_in_tab_order(self)
        self._show_outcome()

    def _after(self) -> Night:
        table = self._table.value()
        return tables_ahead.moved(self._night, self._movers(), table, self._leaving.ticked())

    def _show_outcome(self) -> None:
        try:
            after = self._after()
            moves, warning = self._moves(after), self._splits(after)
        except Refusal as refusal:
            moves, warning = "", str(refusal)
        self._outcome.setText(f"This moves {moves}." if moves else "")
        self._warning.setText(warning)
        self.show_field(self._warning, bool(warning))
        if self.isVisible():
            self.refit()

    def _moves(self, after: Night) -> str:
        before = {player.person: player.table for player in self._night.players}
        going: defaultdict[int, list[str]] = defaultdict(list)
        for player in after.players:
            if player.table is not None and before[player.person] not in (None, player.table):
                going[player.table].append(self._desk.name(player.person))
        return "; ".join(f"{listed(names)} to {table_name(n)}" for n, names in going.items())

    def _splits(self, after: Night) -> str:
        return " ".join(
            f"The party of {listed(map(self._desk.name, party), most=TABLE_SIZE)} would be split."
            for party in tables_ahead.parted(self._night, after)
        )

    def _move(self) -> None:
        desk, after = self._desk, self._after()
        with desk.doubting(self._splits(after), verb="Split the party"):
            desk.attempt(
                tickets.move_to_table,
                self._night.id,
                self._person,
                self._table.value(),
                pinned=self._stays.isChecked(),
                along=self._along.ticked(),
                displaced=self._leaving.ticked(),
            )
        moves = self._moves(after)
        desk.say(f"Moved {moves}." if moves else "")
