"""The secretary is asked whether a text file's accents were read right, if they were guessed."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.exchange.imports import Loaded, change_encoding
from bunco_desk.exchange.text_files import quoted_samples
from bunco_desk.ui.kit.controls import label
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice
from bunco_desk.ui.kit.layout import STRETCH, card, column, row


def accent_cards(form: Form, loaded: Loaded, changed: Callable[[], object]) -> list[QWidget]:
    """Make a card for each guessed file. A choice on one reads the file again, in `loaded`."""
    return [_accent_card(form, loaded, path, changed) for path in loaded.guessed_texts]


def _accent_card(form: Form, loaded: Loaded, path: Path, changed: Callable[[], object]) -> QWidget:
    def show_file() -> None:
        file = loaded.guessed_texts[path]
        question.setText(
            f"{path.name} reads {quoted_samples(file)}. If that is misspelled, choose the line "
            "that looks right."
        )
        choice.select(file.encoding)

    def choose(encoding: str) -> None:
        try:
            change_encoding(loaded, path, encoding)
        except Refusal as refusal:
            form.problem.say(str(refusal).replace(str(path), path.name))
        else:
            form.problem.say()
            changed()
        show_file()

    options = [
        (reading.encoding, f"{reading.label}: {reading.samples()[0]}")
        for reading in loaded.guessed_texts[path].possible_readings()
    ]
    question = label(wrap=True)
    choice = Choice(f"Accents in {path.name}", options, chosen=choose)
    show_file()
    return card(column(question, row(choice, STRETCH), gap=6, margin=(12, 8)), "warn")


def ask_about_accents(parent: QWidget, loaded: Loaded, go_on: Callable[[], object]) -> None:
    """Ask in a form of its own, for the statements and night files that need no preview."""
    form = Form(parent, "Is this spelled right?")
    for accent_card in accent_cards(form, loaded, lambda: None):
        form.add("", accent_card)
    form.accepted.connect(go_on)
    form.run("Go on", lambda: None)
