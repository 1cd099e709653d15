"""These menus and forms do the less usual things about one player on one night."""

from collections.abc import Callable, Container
from functools import partial

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import table_name
from bunco_desk.domain.bookkeeping.cash import likely_notes
from bunco_desk.domain.door import ticked, without_ticks
from bunco_desk.domain.door_balances import Account, PlayerBalances, door_count
from bunco_desk.domain.game.tables_ahead import are_given_out, tables_needed
from bunco_desk.domain.model.ledger import METHODS, Entry
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.walk_ups import door_price
from bunco_desk.services.club import members
from bunco_desk.services.night import door, nights
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.controls import MenuItem, check_box, literal
from bunco_desk.ui.kit.dialog import Form, ask
from bunco_desk.ui.kit.fields import Choice, MoneyField, person_choice, text_field
from bunco_desk.ui.kit.name_field import NameField
from bunco_desk.ui.night.door_arrivals import debts_in_words
from bunco_desk.ui.night.fundraiser_forms import refund
from bunco_desk.ui.table_choice import most_tables, table_choice

_BRANDS = ("venmo", "paypal", "zelle", "cashapp")


def payment_menu(
    desk: Desk, night: Night, person: PersonId, left_out: Container[str] = ()
) -> list[MenuItem]:
    """Offer other ways to pay than the door's, and keeping the change, each in one click.

    `left_out` may have methods, "change" and "credit".
    """
    balances = door.accounts(desk.club, night)
    account = balances.of(person)
    due = account.due(night)
    taken = ticked(night, person)
    items = [] if "credit" in left_out else _later_credit_items(desk, night, person, balances)
    if not due and not taken:
        return items
    amount, debt = desk.money(due or taken), _debt_words(desk, night, account)
    ways: dict[str, MenuItem] = {
        method: (
            f"Paid {amount} by {name if method in _BRANDS else name.lower()}{debt}",
            partial(desk.do, door.pay_by, night.id, person, method),
        )
        for method, name in METHODS.items()
        if method != "other" and method not in left_out
        if due or method != balances.method(person)
    }
    in_cash = [ways.pop("cash")] if "cash" in ways else []
    if "change" not in left_out and not night.finished:
        in_cash += _change_items(desk, night, person)
    for group in (in_cash, list(ways.values())):
        if group:
            items += [*group, None]  # a separator, before whatever follows in the menu
    return items or [None]


def _change_items(desk: Desk, night: Night, person: PersonId) -> list[MenuItem]:
    account = door.accounts(desk.club, without_ticks(night, person)).of(person)
    cost, debt = account.due(night), _debt_words(desk, night, account)
    use = "for next time" if night.kind == "club" else "as a donation"
    return [
        (
            f"Gave {desk.money(note)}{debt}: keep {desk.money(note - cost)} {use}",
            partial(desk.do, door.keep_the_change, night.id, person, note),
        )
        for note in likely_notes(cost)
    ]


def _debt_words(desk: Desk, night: Night, account: Account) -> str:
    """Name what else paying in full would take, as the end of a menu's item."""
    if not (debts := debts_in_words(desk, night, account)):
        return ""
    return f", {'with' if account.unpaid else 'for'} the {debts}"


def debt_left_words(desk: Desk, night_id: int, person: PersonId) -> str:
    """Say what a player who has paid for tonight still owes from before, if anything."""
    night = nights.night_of(desk.club, night_id)
    account = door.accounts(desk.club, night).of(person)
    debt = 0 if account.unpaid else account.old_debt(night)
    return f"An old debt of {desk.money(debt)} is still owed." if debt else ""


def _later_credit_items(
    desk: Desk, night: Night, person: PersonId, balances: PlayerBalances
) -> list[MenuItem]:
    """Offer to spend, or to keep after all, credit that came after a past night's day."""
    use = partial(desk.do, door.use_later_credit, night.id, person)
    if spared := balances.of(person).spared_credit:
        return [
            (f"Use {desk.money(spared)} of the credit that was paid after this night", use),
            None,
        ]
    if balances.charge(person).entry.uses_any_credit:
        return [("Keep the credit that was paid after this night", partial(use, False)), None]
    return []


def take_back(parent: QWidget, desk: Desk, night: Night, person: PersonId, method: str) -> None:
    """Take a player's payment off, asking first unless one click would put it back as it was."""
    taken = ticked(night, person)
    balances = door.accounts(desk.club, night)
    how = balances.method(person)
    last = balances.charge(person).last_payment
    if not taken and not how:
        desk.say(f"{desk.name(person)} has nothing to pay: it is already covered.", "info")
    elif not taken and last and last.night != night.id:
        desk.say(_recorded_elsewhere(desk, person, last), "info")
    elif not taken or door.ticks_again(desk.club, night, person, method):
        desk.do(door.mark_paid, night.id, person, False)
    else:
        text = (
            f"The {desk.money(taken)} that {desk.name(person)} paid ({METHODS[how or method]}) "
            "leaves the books. If it was only paid another way, use the ··· on the tile."
        )
        ask(
            parent,
            f"Did {desk.name(person)} not pay?",
            text,
            "Take it off",
            lambda: desk.attempt(door.mark_paid, night.id, person, False),
        )


def _recorded_elsewhere(desk: Desk, person: PersonId, line: Entry) -> str:
    return (
        f"{desk.name(person)}'s payment of {local.short_date(line.date)} ({METHODS[line.method]}) "
        "was not taken at this door. Correct it in the ledger, under Money."
    )


def player_menu(
    parent: QWidget,
    desk: Desk,
    night: Night,
    person: PersonId,
    method: str = "cash",
    left_out: Container[str] = (),
) -> list[MenuItem]:
    """Offer the forms about one player, apart from those whose key is `left_out`."""
    is_listed = any(player.person == person for player in night.coming)
    may_stand_in = is_listed or desk.people[person].role != "member"
    forms: dict[str, tuple[str, Callable[[QWidget, Desk, Night, PersonId], None], bool]] = {
        "stand-in": ("Stands in for…", stand_in, may_stand_in),
        "late": ("Came late…", partial(came_late, usual=method), True),
        "early": ("Left early…", left_early, is_listed),
        "pin": ("Keep at a table…", pin, is_listed),
        "pay-in": ("Pay-in and part payment…", partial(pay_in, usual=method), is_listed),
        "refund": ("Refund…", refund, is_listed),
    }
    return [
        (name, partial(form, parent, desk, night, person) if applies else None)
        for key, (name, form, applies) in forms.items()
        if key not in left_out
    ]


def pay_in(
    parent: QWidget, desk: Desk, night: Night, person: PersonId, usual: str = "cash"
) -> None:
    """Open the form for a player's charge and part payment. `usual` is the door's method."""
    who = "Anyone" if desk.details.drop_in else "A host"
    form = Form(parent, f"{desk.name(person)}'s pay-in", f"{who} who plays free is charged 0.")
    charge = MoneyField("Charged", desk.details.currency, night.pay_ins.get(person, 0), small=True)
    balances = door.accounts(desk.club, night)
    tonight = balances.charge(person)
    paid = MoneyField("Paid so far", desk.details.currency, tonight.received, small=True)
    form.add("Charged", charge)
    last = tonight.last_payment
    method = Choice("How", METHODS.items(), balances.method(person) or usual)
    payer = person_choice(
        "Paid by",
        (other for other in desk.active(*night.pay_ins) if other.id != person),
        None,
        desk.name(person),
    )
    for field in (paid, method, payer):
        form.add(field.accessibleName(), field)

    def save() -> None:
        elsewhere = [part for part in tonight.payments if part.entry.night != night.id]
        if paid.cents() < sum(part.amount for part in elsewhere):
            raise Refusal(_recorded_elsewhere(desk, person, elsewhere[-1].entry))
        old_note = last.what if last and last.night == night.id else ""
        note = f"paid by {payer.currentText()}" if payer.value() else old_note
        typed = charge.cents(), paid.cents(), method.value(), note, payer.value()
        desk.attempt(door.set_pay_in, night.id, person, *typed)

    paid.selectAll()
    form.run("Done", save, paid)


def stand_in(parent: QWidget, desk: Desk, night: Night, person: PersonId) -> None:
    """Open the form that says whose place a player takes, even that of someone checked in."""
    name = desk.name(person)
    about = f"The results stay {name}'s own."
    if door.becomes_a_sub(desk.club, night, person):
        about += f" {name} becomes a sub, and joins the list of subs to call."
    form = Form(parent, f"Who does {name} stand in for?", about)
    player = night.find_player(person)
    current = player.stands_in_for if player else None
    listed = {current, *(other.person for other in night.here)}
    others = (
        other
        for other in desk.active(*listed)
        if other.id != person and (other.role == "member" or other.id in listed)
    )
    member = person_choice("Member", others, current)
    form.add("Member", member)

    def save() -> None:
        if (absentee := member.value()) == current:
            return
        if absentee is None:
            desk.attempt(door.set_stand_in, night.id, person, None)
            return
        absent_name = desk.name(absentee)
        doubt = f"{absent_name} is checked in. If {name} stands in, {absent_name} is not here."
        with desk.doubting(
            doubt if door.gives_way(night, absentee) else "", verb=f"{absent_name} is not here"
        ):
            desk.attempt(door.take_place_of, night.id, person, absentee, makes_sub=True)

    form.run("Done", save, member)


def pin(parent: QWidget, desk: Desk, night: Night, person: PersonId) -> None:
    """Open the form that keeps a player at one table, for a round, a night or every night."""
    if are_given_out(night) and not night.rounds:  # others may have to move for it
        from bunco_desk.ui.night.event.move_form import MoveForm

        MoveForm(parent, desk, night, person, pins=True)
        return
    intro = "For the scorekeeper, or someone who cannot move easily. Seats already chosen stay."
    if (usual := desk.people[person].stays_at) is not None:
        intro += f" The usual place, {table_name(usual)}, changes only if you tick the last box."
    form = Form(parent, f"Keep {desk.name(person)} at a table", intro)
    player = night.player(person)
    tables = len(door_count(night).room.sizes) if night.rounds else tables_needed(night)
    if not night.rounds and night.kind == "club":  # more may be on their way
        tables = max(tables, most_tables(desk))
    table = table_choice("Table", tables, player.pin)
    all_night = check_box(
        "All night, not only the first round", player.pin is None or player.pin_all_night
    )

    def follow(is_for_every_night: bool) -> None:
        all_night.setChecked(all_night.isChecked() or is_for_every_night)
        all_night.setEnabled(not is_for_every_night)

    every_night = check_box("At every night from now on", False, follow)
    form.add("Table", table)
    form.add("", all_night)
    form.add("", every_night)

    def save() -> None:
        if every_night.isChecked():
            desk.attempt(door.pin_at_every_night, night.id, person, table.value())
        else:
            desk.attempt(door.pin_player, night.id, person, table.value(), all_night.isChecked())

    form.run("Done", save, table)


def _round_choice(name: str, night: Night, value: int) -> Choice[int]:
    rounds = range(night.rules.round_count)
    options = ((n, f"Round {n + 1} ({night.rules.round_name(n)})") for n in rounds)
    return Choice(name, options, min(value, rounds[-1]))


def came_late(
    parent: QWidget, desk: Desk, night: Night, person: PersonId | None = None, usual: str = "cash"
) -> None:
    """Open the form that seats a latecomer, paid or not. `usual` is the door's method."""
    from bunco_desk.ui.night.event.ticket_forms import known_names

    intro = "A latecomer takes a ghost's seat, even in rounds gone by. With none, the room grows."
    form = Form(parent, "Someone came late", intro, 640)
    people = desk.active(person, *(other.person for other in night.players))
    who = person_choice("Who?", people, person, "Someone new")
    names_here = set(desk.names(other.person for other in night.here).values())
    name = NameField("Name", known_names(desk), doubtful=names_here)
    player = night.find_player(person or 0)
    start = _round_choice(
        "Plays from", night, player.arrives if player and player.arrives else night.rounds_begun
    )
    paid = check_box("Paid")
    method = Choice("How", METHODS.items(), desk.door_methods.get(night.id, usual))
    balances = door.accounts(desk.club, night)

    def follow_choices() -> None:
        known = who.value() or (members.find_person(desk.club, name.known) if name.known else None)
        unpaid = balances.of(known).unpaid if known else door_price(night)
        name.setEnabled(who.value() is None)
        paid.setText(literal(f"Paid {desk.money(unpaid)} for tonight"))
        form.show_field(paid, bool(unpaid))
        form.show_field(method, bool(unpaid) and paid.isChecked())

    form.add_named(who, name, start)
    form.add(" ", paid)
    form.add_named(method)
    for changed in (who.currentIndexChanged, name.changed, paid.toggled):
        changed.connect(follow_choices)
    follow_choices()

    def save() -> None:
        latecomer = who.value() or members.recognise(desk.club, name.text()) or name.text()
        paid_by = method.value() if paid.isChecked() else None
        seated = desk.attempt(door.come_late, night.id, latecomer, start.value(), paid_by)
        first = nights.night_of(desk.club, night.id).player(seated).arrives
        why = "No ghost's seat was free before then." if first > start.value() else ""
        debt = debt_left_words(desk, night.id, seated)
        sentences = f"{desk.name(seated)} plays from round {first + 1}.", why, debt
        desk.say(" ".join(filter(None, sentences)))

    form.run("Give a seat", save, start if person else who)


def left_early(parent: QWidget, desk: Desk, night: Night, person: PersonId | None = None) -> None:
    form = Form(
        parent,
        "Someone left early",
        "The results so far still count. Any prize money waits until you tick Handed over.",
    )
    here = {player.person for player in night.here}
    who = person_choice(
        "Who?", (other for other in desk.people.values() if other.id in here), person, "Choose…"
    )
    first_missed = _round_choice("First round missed", night, night.rounds_begun)
    form.add("Who?", who)
    form.add("First round missed", first_missed)

    def save() -> None:
        if (leaver := who.value()) is None:
            raise Refusal("Choose who left.")
        desk.attempt(door.leave, night.id, leaver, first_missed.value(), prizes_wait=True)

    form.run("Mark as left", save, first_missed if person else who)


def name_ghosts(parent: QWidget, desk: Desk, night: Night) -> None:
    form = Form(parent, "Name the ghosts", "The names carry on to the next night.")
    names = [*night.ghosts, "", "", ""][:3]
    fields = [text_field(f"Ghost {n}", name, "Ghost") for n, name in enumerate(names, 1)]
    for field in fields:
        form.add(field.accessibleName(), field)
    form.run(
        "Done",
        lambda: desk.attempt(nights.name_ghosts, night.id, [ghost.text() for ghost in fields]),
        fields[0],
    )
