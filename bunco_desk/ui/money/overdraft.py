"""Asking where money came from, before a form takes an account below zero."""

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
    """Add it to a form after the form's own fields, and save through `attempt`."""

    def __init__(self, form: Form, desk: Desk) -> None:
        self._form, self._desk = form, desk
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
        club = self._desk.club
        sources = {key: choice.value() for key, choice in self._answers.items()}
        try:
            with club.vetted(partial(cautions.mind_balances, club, sources)):
                self._desk.attempt(service, *args, **options)
        except Overdrawn as asked:
            self._ask(asked)
            raise Caution(
                f"By the books, {asked.account.name} is {self._desk.money(asked.short)} short of "
                "that. Say where the rest came from, or leave it, and press the button again."
            ) from None

    def _withdraw(self) -> None:
        """She has changed what she typed, so the question may no longer arise."""
        if self._answers:
            for part in self._panel.findChildren(
                QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly
            ):
                part.hide()
                part.deleteLater()
            self._answers.clear()
            self._panel.hide()
            self._form.problem.say()

    def _ask(self, asked: Overdrawn) -> None:
        if not self._is_watching:
            self._is_watching = True
            for field in self._form.findChildren(QLineEdit):
                field.textEdited.connect(self._withdraw)
            for box in self._form.findChildren(QComboBox):
                box.activated.connect(self._withdraw)
        desk, held = self._desk, accounts.account_balances(self._desk.club)
        parts = cautions.gathering(desk.club, asked.account.key, asked.short)
        together = listed(f"{desk.money(part)} from {one.name}" for one, part in parts.items())
        options = [
            *[(Source(gathered=True), together)] * (len(parts) > 1),
            (Source(), f"Leave {asked.account.name} below zero"),
            *(
                (Source(account.key), f"From {account.name}")
                for account, amount in held.items()
                if amount >= asked.short and account != asked.account
            ),
            (Source(was_there=True), "The club had it before Bunco Desk"),
            *((Source(lender=p.id), f"{p.name} lent it") for p in desk.active()),
        ]
        choice = self._answers[asked.account.key] = Choice("Where did it come from?", options)
        self._lines.addWidget(label(choice.accessibleName(), "strong"))
        self._lines.addWidget(choice)
        self._panel.show()
        choice.show()
        self._form.refit()
        self._form.reveal(choice)
