"""These forms take other answers to an unsure row of a statement."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.bookkeeping.accounts import CHECKS
from bunco_desk.domain.reconciling.matching import Review
from bunco_desk.domain.reconciling.statements import StatementRow
from bunco_desk.domain.reconciling.suggestions import Guesses
from bunco_desk.domain.reconciling.verdicts import Answer
from bunco_desk.services.bookkeeping import money
from bunco_desk.services.night import nights
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice, person_choice, text_field

Answered = Callable[[Answer], object]
_MOST_PEOPLE = 4
_MOST_DAYS_APART = 120


def _form_about(
    parent: QWidget, desk: Desk, line: StatementRow, title: str, intro: str = ""
) -> Form:
    about = f"{desk.money(line.amount)} on {local.short_date(line.day)}, {line.who or line.note}"
    return Form(parent, title, f"{about.rstrip(', ')}. {intro}")


def for_people(
    parent: QWidget, desk: Desk, review: Review, line: StatementRow, then: Answered
) -> None:
    """Ask whom a row's money is from or for, and give the answer to `then`."""
    is_money_in = line.amount > 0
    intro = (
        "Each is paid up in turn. Anything over is the first one's credit." if is_money_in else ""
    )
    form = _form_about(parent, desk, line, "Whom is it for?", intro)
    payer = review.payers.sure(line.who)
    people = desk.active(payer, *review.state.settlements)
    choices = [person_choice("For", people, payer, "Choose…")]
    if is_money_in:
        choices += (person_choice(f"And for ({n})", people) for n in range(2, _MOST_PEOPLE + 1))
    form.add_named(*choices)

    def answer() -> None:
        picked = (choice.value() for choice in choices)
        chosen = list(dict.fromkeys(filter(None, picked)))
        if not chosen:
            raise Refusal("Choose whom it is for.")
        guesses = Guesses(review)
        then(guesses.shared(line, chosen) if is_money_in else guesses.paid_back(line, chosen[0]))

    form.run("Done", answer, choices[0])


def what_for(
    parent: QWidget, desk: Desk, review: Review, line: StatementRow, then: Answered
) -> None:
    """Ask what a row's income or spending was for, and give the answer to `then`."""
    form = _form_about(parent, desk, line, "What was it for?")
    what = text_field("What for", line.note[:100])
    names = ((name, name) for name in money.club_categories(desk.club))
    category = Choice("Category", [("", "By its purpose"), *names])
    options: list[tuple[int | None, str]] = [(None, "The club")]
    options += (
        (fundraiser.id, f"{local.short_date(fundraiser.date)} {fundraiser.title}")
        for fundraiser in reversed(nights.fundraisers(desk.club))
        if not fundraiser.cancelled
    )
    night = Choice("For", options)
    form.add_named(what, category)
    if len(options) > 1:
        form.add_named(night)

    def answer() -> None:
        is_money_in = line.amount > 0
        purpose = what.text() or category.value() or "other"
        then(
            Answer(
                "income" if is_money_in else "expense",
                f"Income: {purpose}" if is_money_in else f"Spent: {purpose}",
                night=night.value(),
                category=category.value(),
                what=what.text(),
            )
        )

    what.selectAll()
    form.run("Done", answer, what)


def moved(parent: QWidget, desk: Desk, review: Review, line: StatementRow, then: Answered) -> None:
    """Ask which other account a row's money came from or went to, and tell `then`."""
    form = _form_about(parent, desk, line, "Moved between accounts")
    state = review.state
    others = (
        (key, account.name)
        for key, account in state.accounts.items()
        if key not in (state.account.key, CHECKS)
    )
    other = Choice("From" if line.amount > 0 else "To", others)
    form.add_named(other)
    form.run("Done", lambda: then(Guesses(review).transfer(line, other.value())), other)


def in_the_books(
    parent: QWidget, desk: Desk, review: Review, line: StatementRow, then: Answered
) -> None:
    """Ask which movement of the same amount in the books a row is, and tell `then`."""
    options = [
        (match, local.with_local_dates(match.words))
        for match in Guesses(review).of_that_amount(line, _MOST_DAYS_APART)
    ]
    intro = "" if options else "The books have no movement of that amount about then."
    form = _form_about(parent, desk, line, "Which one is it?", intro)
    which = Choice("Movement", options)
    if options:
        form.add_named(which)
        form.run("Done", lambda: then(which.value()), which)
    else:
        form.run("Close")
