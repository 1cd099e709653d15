"""The other answers to an unsure row, and the books against the statement."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.bookkeeping.accounts import CHECKS, MoneyAccount
from bunco_desk.domain.reconciling.matching import Answer, Review
from bunco_desk.domain.reconciling.statements import Comparison, Statement, StatementRow
from bunco_desk.domain.reconciling.suggestions import Guesses
from bunco_desk.exchange.summary import comparison_lines
from bunco_desk.services.bookkeeping import ledger, money
from bunco_desk.services.imports import statements
from bunco_desk.services.night import nights
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.cells import Cells, Column, words
from bunco_desk.ui.kit.controls import Button, label
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice, person_choice, text_field
from bunco_desk.ui.kit.layout import row
from bunco_desk.ui.kit.notices import notice
from bunco_desk.ui.kit.rows import Rows

Answered = Callable[[Answer], object]
_MOST_PEOPLE, _NEAR = 4, 120


def _form(parent: QWidget, desk: Desk, line: StatementRow, title: str, intro: str = "") -> Form:
    about = f"{desk.money(line.amount)} on {local.short_date(line.day)}, {line.who or line.note}"
    return Form(parent, title, f"{about.rstrip(', ')}. {intro}")


def for_people(
    parent: QWidget, desk: Desk, review: Review, line: StatementRow, then: Answered
) -> None:
    is_in = line.amount > 0
    intro = "Each is paid up in turn. Anything over is the first one's credit." * is_in
    form = _form(parent, desk, line, "Whom is it for?", intro)
    people = desk.active(review.payers.sure(line.who), *review.state.settlements)
    choices = [person_choice("For", people, review.payers.sure(line.who), "Choose…")]
    choices += (
        person_choice(f"And for ({n})", people) for n in range(2, _MOST_PEOPLE + 1) if is_in
    )
    form.add_named(*choices)

    def answer() -> None:
        if not (chosen := list(dict.fromkeys(filter(None, (one.value() for one in choices))))):
            raise Refusal("Choose whom it is for.")
        guesses = Guesses(review)
        then(guesses.shared(line, chosen) if is_in else guesses.paid_back(line, chosen[0]))

    form.run("Done", answer, choices[0])


def what_for(
    parent: QWidget, desk: Desk, review: Review, line: StatementRow, then: Answered
) -> None:
    form, what = (
        _form(parent, desk, line, "What was it for?"),
        text_field("What for", line.note[:100]),
    )
    names = ((name, name) for name in money.club_categories(desk.club))
    category = Choice("Category", [("", "By its purpose"), *names])
    options: list[tuple[int | None, str]] = [(None, "The club")]
    options += (
        (n.id, f"{local.short_date(n.date)} {n.title}")
        for n in reversed(nights.fundraisers(desk.club))
        if not n.cancelled
    )
    night = Choice("For", options)
    form.add_named(what, category, *[night] * (len(options) > 1))

    def answer() -> None:
        said = (
            f"{'Income' if line.amount > 0 else 'Spent'}: "
            f"{what.text() or category.value() or 'other'}"
        )
        then(
            Answer(
                "income" if line.amount > 0 else "expense",
                said,
                night=night.value(),
                category=category.value(),
                what=what.text(),
            )
        )

    what.selectAll()
    form.run("Done", answer, what)


def moved(parent: QWidget, desk: Desk, review: Review, line: StatementRow, then: Answered) -> None:
    form, state = _form(parent, desk, line, "Moved between accounts"), review.state
    others = (
        (k, a.name) for k, a in state.accounts.items() if k not in (state.account.key, CHECKS)
    )
    other = Choice("From" if line.amount > 0 else "To", others)
    form.add_named(other)
    form.run("Done", lambda: then(Guesses(review).transfer(line, other.value())), other)


def in_the_books(
    parent: QWidget, desk: Desk, review: Review, line: StatementRow, then: Answered
) -> None:
    options = [(one, one.words) for one in Guesses(review).of_that_amount(line, _NEAR)]
    intro = "" if options else "The books have no movement of that amount about then."
    form, which = _form(parent, desk, line, "Which one is it?", intro), Choice("Movement", options)
    if options:
        form.add_named(which)
        form.run("Done", lambda: then(which.value()), which)
    else:
        form.run("Close")


def against_the_books(
    parent: QWidget, desk: Desk, statement: Statement, account: MoneyAccount, found: Comparison
) -> None:
    cents = partial(desk.money, always_cents=True)
    agrees = not (found.difference or statement.warnings)
    form = Form(
        parent,
        f"{account.name} {'agrees' if agrees else 'does not yet agree'} with its statement",
        width=720,
    )
    for text, amount in comparison_lines(found):
        kind = "strong" * (text == "Difference")
        form.add("", row((label(text, kind), 1), label(cents(amount), kind)))

    def open_with() -> None:
        again = desk.attempt(statements.open_with, statement, account, found.missing_opening)
        form.accept()
        if again:
            against_the_books(parent, desk, statement, account, again)

    if agrees:
        form.add("", notice("That is kept, and the treasurer's report says so.", "good"))
    elif found.missing_opening:
        text = (
            f"The statement starts with {cents(found.missing_opening)} that the books do not have."
        )
        form.add("", notice(text, "warn", Button("It is the opening balance", open_with)))
    else:
        text = (
            "Drop the statement again. Answer any unsure row, and ask again about any that you "
            "said was not the club's."
        )
        form.add("", notice(text, "warn"))
    if found.waiting:
        lines = {
            one.entry: one for one in ledger.lines_of(desk.club, (e for e, _ in found.waiting))
        }
        amounts, rows = dict(found.waiting), Rows("Not yet on a statement", height=32)

        def cells(number: int) -> Cells:
            entry = found.waiting[number][0]
            return (
                local.short_date(entry.date),
                lines[entry].what,
                lines[entry].who,
                cents(amounts[entry]),
            )

        columns = (
            words("Date", 116, 0),
            words("Not yet on a statement", 200, 2),
            words("Who", 130),
            Column("Amount", 104),
        )
        rows.fill(columns, range(len(found.waiting)), cells)
        rows.fit_height(6)
        form.add("", rows)
    form.run("Close")
