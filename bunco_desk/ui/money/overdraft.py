"""Before a form takes an account below zero, it asks where the money came from."""

from collections.abc import Callable
from functools import partial
from typing import Concatenate, ParamSpec

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from bunco_desk.domain.basics.errors import Caution
from bunco_desk.domain.basics.words import listed
from bunco_desk.services.bookkeeping import accounts, cautions
from bunco_desk.services.bookkeeping.cautions import Overdrawn, Source
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import label
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice
from bunco_desk.ui.kit.layout import column, panel

P = ParamSpec("P")


class Overdraft:
    """This part of a form asks where money came from that an account does not have.

    Add it to a form after the form's own fields, and save through `attempt`.
    """

    def __init__(self, form: Form, desk: Desk) -> None:
        self._form = form
        self._desk = desk
        self._answers: dict[str, Choice[Source]] = {}
        self._is_watching = False
        self._lines = column(gap=6)
        self._panel = panel(self._lines)
        form.add("", self._panel)
        self._panel.hide()

    def attempt(
        self,
        service: Callable[Concatenate[ClubFile, P], object],
        *args: P.args,
        **options: P.kwargs,
    ) -> None:
        """Run a service with the answers so far, or ask about an account that would go short."""
        club = self._desk.club
        sources = {key: choice.value() for key, choice in self._answers.items()}
        try:
            with club.vetted(partial(cautions.mind_balances, club, sources)):
                self._desk.attempt(service, *args, **options)
        except Overdrawn as overdrawn:
            self._ask(overdrawn)
            short = self._desk.money(overdrawn.short)
            raise Caution(
                f"By the books, {overdrawn.account.name} is {short} short of "
                "that. Say where the rest came from, or leave it, and press the button again."
            ) from None

    def _drop_questions(self) -> None:
        """Forget the questions, which may no longer arise now that the form has been edited."""
        if not self._answers:
            return
        direct_children = Qt.FindChildOption.FindDirectChildrenOnly
        for part in self._panel.findChildren(QWidget, options=direct_children):
            part.hide()
            part.deleteLater()
        self._answers.clear()
        self._panel.hide()
        self._form.problem.say()

    def _ask(self, overdrawn: Overdrawn) -> None:
        self._watch_for_edits()
        choice = Choice("Where did it come from?", self._source_options(overdrawn))
        self._answers[overdrawn.account.key] = choice
        self._lines.addWidget(label(choice.accessibleName(), "strong"))
        self._lines.addWidget(choice)
        self._panel.show()
        choice.show()
        self._form.refit()
        self._form.reveal(choice)

    def _watch_for_edits(self) -> None:
        """Watch the form's own fields, once, before any question has been added to them."""
        if self._is_watching:
            return
        self._is_watching = True
        for field in self._form.findChildren(QLineEdit):
            field.textEdited.connect(self._drop_questions)
        for box in self._form.findChildren(QComboBox):
            box.activated.connect(self._drop_questions)

    def _source_options(self, overdrawn: Overdrawn) -> list[tuple[Source, str]]:
        """Return the answers to offer. An account is one only if it covers all that is short."""
        desk = self._desk
        options = []
        shares = cautions.gathering(desk.club, overdrawn.account.key, overdrawn.short)
        if len(shares) > 1:
            together = listed(
                f"{desk.money(share)} from {account.name}" for account, share in shares.items()
            )
            options.append((Source(gathered=True), together))
        options.append((Source(), f"Leave {overdrawn.account.name} below zero"))
        for account, balance in accounts.account_balances(desk.club).items():
            if balance >= overdrawn.short and account != overdrawn.account:
                options.append((Source(account.key), f"From {account.name}"))
        options.append((Source(was_there=True), "The club had it before Bunco Desk"))
        options += (
            (Source(lender=person.id), f"{person.name} lent it") for person in desk.active()
        )
        return options
