"""These forms choose or draw a winner, and record a prize that was paid differently."""

import random
from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from bunco_desk.domain.awarding.payouts import method_for
from bunco_desk.domain.awarding.prizes import Outcome, outcomes
from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.model.ledger import METHODS
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.pot import BASES, Award
from bunco_desk.services.night import envelopes, prizes
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import Button, check_box, label
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice, MoneyField, NameChoice, person_choice
from bunco_desk.ui.kit.layout import STRETCH, Slot, column, row
from bunco_desk.ui.night.correction import rules_words

_MARK_OF_TRAVELER = {"traveler": "bunco", "baby_traveler": "baby"}
_SPINS = 14
_SPIN_MILLISECONDS = 70


def _people_here(desk: Desk, night: Night) -> list[Person]:
    here = {player.person for player in night.here}
    return [person for person in desk.people.values() if person.id in here]


def choose_winner(parent: QWidget, desk: Desk, night: Night, index: int) -> None:
    """Open the form that says who won a roll-off, or who has a prize that is not counted."""
    outcome = outcomes(night)[index]
    prize = outcome.prize
    mark = _MARK_OF_TRAVELER.get(outcome.prize.basis)
    counted = BASES[prize.basis].counted
    form = Form(parent, f"{prize.name}: who {'won the roll-off' if counted else 'has it'}?")
    people = [p for p in _people_here(desk, night) if mark or p.id in outcome.in_line]
    likely = next(iter(outcome.winners or outcome.in_line), None)
    options = [(person.id, person.name) for person in people]
    if not (outcome.winners or counted) and night.entry != "tables" and len(outcome.in_line) > 1:
        options.insert(0, (0, "Choose…"))
        likely = 0  # cards do not say whose came last
    who = NameChoice("Winner", options, likely)
    note = label(kind="quiet", wrap=True)
    form.add("Winner", who)
    form.add("", note)

    def follow() -> None:
        adds_mark = who.value() not in (0, *outcome.in_line)
        warning = f"The last {mark} entered is someone else's, so one will be added."
        note.setText(warning if adds_mark else "")
        form.confirm.set_label(f"Add the {mark}" if adds_mark else "That's the winner")

    def save() -> None:
        if not who.value():
            raise Refusal("Choose who has it.")
        if who.value() in outcome.in_line:
            desk.attempt(prizes.pick_winners, night.id, index, [who.value()])
        else:
            desk.attempt(prizes.give_traveler, night.id, index, who.value())

    form.run("That's the winner", save, who, height=260)
    who.currentIndexChanged.connect(follow)
    follow()


def draw(parent: QWidget, desk: Desk, night: Night, index: int) -> None:
    """Open the form that draws a winner, who is saved first: the spinning is only for the room."""
    form = Form(parent, f"Draw for {night.pot.prizes[index].name}")
    only_empty_handed = check_box("Only those who have won nothing else")
    shown = label("?", "title", wrap=True)
    shown.setAlignment(Qt.AlignmentFlag.AlignCenter)
    names = [person.name for person in _people_here(desk, night)]
    reel: list[str] = []
    timer = QTimer(form, interval=_SPIN_MILLISECONDS)

    def turn() -> None:
        shown.setText(reel.pop())
        if not reel:
            timer.stop()
            form.confirm.setFocus()

    def spin() -> None:
        winner = desk.attempt(prizes.draw_winner, night.id, index, only_empty_handed.isChecked())
        form.problem.say()
        reel[:] = [f"{desk.name(winner)}!", *random.choices(names, k=_SPINS)]
        button.set_label("Draw again")
        timer.start()

    timer.timeout.connect(turn)
    button = Button("Draw", spin, icon_name="dices")
    form.add("", shown, grows=True)
    form.add("", row(only_empty_handed, STRETCH, button))
    form.run("Done", focus=button, height=340)


def pay_by(parent: QWidget, desk: Desk, night: Night, person: PersonId) -> None:
    """Open the form that says how one winner's envelope is paid."""
    form = Form(parent, f"{desk.name(person)}'s envelope")
    method = Choice("Paid by", METHODS.items(), method_for(night, person))
    form.add_named(method)
    form.run(
        "Pay it this way",
        lambda: desk.attempt(envelopes.pay_envelope_by, night.id, person, method.value()),
        method,
    )


def _paid_to(outcome: Outcome, typed: Award) -> Award | None:
    """Return what to store as paid for a prize, which is `None` where it went by the rules."""
    if typed == outcome.award:
        return outcome.prize.paid_to
    is_by_the_rules = typed == outcome.due and not outcome.undecided
    return None if is_by_the_rules else typed


def paid_differently(
    parent: QWidget, desk: Desk, night: Night, which: Sequence[int], winner: PersonId | None = None
) -> None:
    """Open the form that records what was really paid for a prize.

    `which` are the prizes that the secretary may mean, and `winner` is whose envelope it is.
    """
    results = outcomes(prizes.as_if_finished(desk.club, night))
    form = Form(parent, "Paid differently", "Write down what the room really paid for this prize.")
    prize = Choice(
        "Prize",
        ((index, results[index].prize.name) for index in which),
        chosen=lambda _: show_prize(),
    )
    by_rules = label(kind="quiet", wrap=True)
    lines = Slot()
    box = column()
    fields: list[tuple[Choice[PersonId | None], MoneyField]] = []

    def add_line(person: PersonId | None = None, amount: int | None = None) -> None:
        number = len(fields) + 1
        who = person_choice(f"Paid to, line {number}", _people_here(desk, night), person)
        paid = MoneyField(f"Amount, line {number}", desk.details.currency, amount)
        fields.append((who, paid))
        box.addLayout(row((who, 1), paid))

    def show_prize() -> None:
        nonlocal box
        outcome = results[prize.value()]
        box = column()
        fields.clear()
        for person, amount in outcome.award:
            add_line(person, amount)
        add_line()
        lines.hold(box)
        by_rules.setText(f"By the rules: {rules_words(desk, outcome)}.")

    def save() -> None:
        paid: Counter[PersonId] = Counter()
        for who, amount in fields:
            if (person := who.value()) is not None:
                paid[person] += amount.cents()
            elif amount.isModified() and amount.cents():
                raise Refusal(f"Choose who was paid the {desk.money(amount.cents())}.")
        paid_to = _paid_to(results[prize.value()], tuple(sorted(paid.items())))
        methods = {winner: method.value()} if winner else {}
        desk.attempt(envelopes.record_payout, night.id, prize.value(), paid_to, methods)

    def as_ruled() -> None:
        desk.attempt(prizes.pay_differently, night.id, prize.value(), None)
        form.accept()

    method = Choice("The envelope is paid by", METHODS.items(), method_for(night, winner or 0))
    if winner:
        form.add(f"{desk.name(winner).split()[0]} is paid by", method)
    form.add("Prize", prize)
    form.add("", by_rules)
    form.add("", lines)
    another_person = Button("Another person", add_line, "link", "plus")
    form.add("", row(another_person, STRETCH, Button("It was paid by the rules", as_ruled, "link")))
    show_prize()
    form.run("That's what was paid", save, fields[0][1], height=490)
