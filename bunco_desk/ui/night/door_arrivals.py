"""What the door says about each person, and about the room as a whole, is worded here."""

from collections.abc import Mapping
from datetime import date

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import ROLES, Person, PersonId
from bunco_desk.domain.basics.words import count, table_name
from bunco_desk.domain.door_balances import Account, PlayerBalances, door_count
from bunco_desk.domain.fundraiser.namesakes import telling_details
from bunco_desk.domain.model.ledger import METHODS
from bunco_desk.domain.model.night import Night, Player
from bunco_desk.domain.model.walk_ups import door_price
from bunco_desk.services.bookkeeping.payments import bounces_by_payer, covered_pay_ins
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.night.door_tiles import Arrival


def debts_in_words(desk: Desk, night: Night, account: Account) -> str:
    """Name what one click takes beyond the pay-in, as in `$3 old debt`."""
    old_debt = account.old_debt(night)
    debts = (account.beyond_pay_in(night) - old_debt, "bill tonight"), (old_debt, "old debt")
    return " and ".join(f"{desk.money(amount)} {what}" for amount, what in debts if amount)


class Arrivals:
    """This words the door's tiles and its summary, for a night as it stands.

    `tables` has each player's table, if the tables were given out ahead. `away_since` has the last
    visit of each who has not come lately to a drop-in group.
    """

    def __init__(
        self,
        desk: Desk,
        night: Night,
        balances: PlayerBalances,
        tables: Mapping[PersonId, int],
        away_since: Mapping[PersonId, date] | None = None,
    ) -> None:
        self._desk = desk
        self._night = night
        self._balances = balances
        self._tables = tables
        self._away_since = away_since or {}
        self._bounces = bounces_by_payer(desk.club)
        self._covers = covered_pay_ins(desk.club, night, balances)
        self._players = {player.person: player for player in night.players}
        self.details = telling_details(night, desk.people)
        self._withdrawn = night.event.withdrawn
        self._sub_for = {
            player.stands_in_for: player.person for player in night.here if player.stands_in_for
        }

    def of(self, person: PersonId) -> Arrival:
        """Return what one person's tile shows."""
        who = self._desk.people[person]
        player = self._players.get(person)
        is_here = player is not None and not player.absent
        ticket_status = self._withdrawn.get(person, "") if player and player.absent else ""
        if ticket_status:  # a refunded or void ticket no longer puts its holder on the list
            player = None
        account = self._balances.of(person)
        is_listed = player is not None
        note = (
            (self._bounce_note(person) if account.due(self._night) else "")
            or self._balance_note(account, is_listed)
            or ticket_status.capitalize()
            or self._note(who, player, account)
        )
        button, due = self._money_button(account, is_listed)
        how = self._how_paid(person, account) if button == "Paid" else ""
        detail = self.details.get(person, "")
        return Arrival(person, who.name, note, is_here, not due, button, how, detail)

    def summary(self) -> str:
        """Say how many are here, how they fill the room, and what they have paid."""
        tally = door_count(self._night, self._balances)
        money = self._desk.money
        parts = [f"{tally.here} here"]
        if tally.expected:
            parts.append(
                f"{tally.expected} {'did not come' if self._night.finished else 'to come'}"
            )
        room = []
        if tally.room.sizes:
            room.append(count(len(tally.room.sizes), "table"))
        if tally.room.ghosts:
            room.append(count(tally.room.ghosts, "ghost"))
        if tally.room.resting:
            room.append(f"{tally.room.resting} sitting out")
        if room:
            parts.append(", ".join(room))
        if tally.charged:
            covers = self._covers.values()
            forgiven = tally.forgiven + sum(cover.forgiven for cover in covers)
            paid = tally.paid - forgiven - sum(cover.unpaid for cover in covers)
            parts.append(f"{money(paid)} of {money(tally.charged)} paid")
            if forgiven:
                parts.append(f"{money(forgiven)} let off")
            if self._night.kind == "club":
                parts.append(f"pot {money(tally.pot)}")
        if self._night.kind == "fundraiser" and self._night.is_open:
            price = door_price(self._night)
            parts.append(f"walk-ups pay {money(price)}" if price else "walk-ups are free")
        return " · ".join(parts)

    def _money_button(self, account: Account, is_listed: bool) -> tuple[str, Cents]:
        """Return the words on a tile's money button, and what pressing it would take."""
        if due := account.due(self._night):
            return f"{'Owes' if is_listed else 'Pay'} {self._desk.money(due)}", due
        if not account.charge:
            return "", 0
        if is_listed:
            return "Paid", 0
        if self._night.kind == "fundraiser":  # such as a helper whom the club owes
            return "Use credit", account.charge
        return "Prepaid", 0

    def _how_paid(self, person: PersonId, account: Account) -> str:
        if cover := self._covers.get(person):
            if cover.unpaid:
                return "Covered"
            if cover.method:
                return METHODS[cover.method]
            return "Let off" if cover.forgiven else "Credit"
        if method := self._balances.method(person):
            return METHODS[method]
        return "Credit" if account.paid else "Let off"

    def _balance_note(self, account: Account, is_listed: bool) -> str:
        """Name tonight's bill, an old debt or a credit, until the night is finished."""
        if self._night.finished:
            return ""
        if account.before > 0:
            return debts_in_words(self._desk, self._night, account)
        if account.spared_credit:
            return f"Paid {self._desk.money(account.credit)} after this night"
        credit = account.credit if is_listed else -account.before
        return f"{self._desk.money(credit)} credit" if credit > 0 else ""

    def _bounce_note(self, person: PersonId) -> str:
        """Say so if the person owes because a payment bounced, and if for another old debt too."""
        if not (bounces := self._bounces.get(person)):
            return ""
        unpaid = [charge.entry for charge in self._balances.settlement(person).unpaid]
        causes = [bounce for bounce in bounces if any(map(bounce.is_why_unpaid, unpaid))]
        if not causes:
            return ""
        note = "Check bounced" if causes[0].method == "check" else "Charged back"
        others = (e for e in unpaid if not any(bounce.is_why_unpaid(e) for bounce in causes))
        has_old_debt = any(entry.night != self._night.id for entry in others)
        return f"{note} and old debt" if has_old_debt and not self._night.finished else note

    def _note(self, person: Person, player: Player | None, account: Account) -> str:
        """Say the one thing, apart from a balance, that matters most about this person tonight."""
        note = self._player_note(player) if player else self._absence_note(person.id)
        if note:
            return note
        if player and 0 < account.from_credit < account.charge:  # the button shows only the rest
            return f"{self._desk.money(account.from_credit)} from credit"
        if person.id in (self._night.host, self._night.co_host):
            return "Host"
        return "" if person.role == "member" else ROLES[person.role]

    def _absence_note(self, person: PersonId) -> str:
        if person in self._sub_for:
            return f"Sub: {self._first_name(self._sub_for[person])}"
        if any(reply.person == person and not reply.coming for reply in self._night.replies):
            return "Can't come"
        if person in self._away_since:
            day = local.short_date(self._away_since[person])
            return "Last came " + day.replace(" ", "\N{NO-BREAK SPACE}")
        return ""

    def _player_note(self, player: Player) -> str:
        if player.leaves is not None:
            return "Left early"
        if player.arrives:
            return f"From round {player.arrives + 1}"
        if player.stands_in_for:
            return f"For {self._first_name(player.stands_in_for)}"
        if player.person in self._tables and not self._night.finished:
            return table_name(self._tables[player.person])
        if player.pin is not None:
            rounds = self._night.rounds  # once they are seated, the room may have fewer tables
            return table_name(min(player.pin, len(rounds[-1]) - 1) if rounds else player.pin)
        if (cover := self._covers.get(player.person)) and cover.unpaid:
            return f"{self._first_name(cover.payer)} owes it"
        if player.absent:
            return "No-show" if self._night.finished else "Ticket"
        return ""

    def _first_name(self, person: PersonId) -> str:
        return self._desk.name(person).split()[0]
