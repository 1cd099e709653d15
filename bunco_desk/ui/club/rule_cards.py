"""This module builds a card for each house rule, from the rule's declaration."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QRectF, QSignalBlocker
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLayout, QRadioButton, QWidget

from bunco_desk.artwork import draw_rotation
from bunco_desk.domain.model.house_rules import HouseRule
from bunco_desk.domain.model.pot import Pot
from bunco_desk.domain.model.presets import conflicts
from bunco_desk.domain.model.rules import FACES, Rules
from bunco_desk.ui.kit.controls import check_box, label
from bunco_desk.ui.kit.dice import DieButton
from bunco_desk.ui.kit.fields import NumberField
from bunco_desk.ui.kit.layout import STRETCH, column, row, sized
from bunco_desk.ui.kit.look import follow_look, font, look, px


def with_rule(rules: Rules, key: str, value: Any) -> Rules:
    return replace(rules, **{key: value})


class Diagram(QWidget):
    """A diagram shows which way the winners and losers move between tables."""

    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self._rules = rules
        sized(self, 176, 84)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = look.colours
        with QPainter(self) as painter:
            painter.setFont(font())
            draw_rotation(
                painter,
                QRectF(self.rect()),
                self._rules,
                colours.ink,
                colours.good,
                colours.accent_ink,
            )


class RuleCard(QFrame):
    """A rule card offers one house rule as radio buttons, a number or a row of dice."""

    def __init__(self, rule: HouseRule, choose: Callable[[Any], object]) -> None:
        super().__init__()
        self.rule = rule
        self._choose = choose
        self.setProperty("kind", "card")
        self._radios: dict[str, QRadioButton] = {}
        self._note = label(kind="warn", wrap=True)
        if rule.choices:
            body = self._make_radios()
        elif rule.bounds:
            body = self._make_number_field()
        else:
            body = self._make_dice()
        help_text = rule.explanation
        if not help_text and rule.key == "rotation":
            help_text = "Solid arrows are winners, dashed are losers."
        explanation = label(help_text, "quiet", wrap=True) if help_text else None
        self.setLayout(
            column(
                label(rule.label, "strong"), explanation, body, self._note, gap=6, margin=(16, 12)
            )
        )

    def _make_radios(self) -> QLayout:
        lines = []
        for choice in self.rule.choices:
            radio = self._radios[choice.value] = QRadioButton(choice.label)
            radio.setAccessibleName(choice.label)
            radio.setAccessibleDescription(choice.explanation)
            radio.clicked.connect(partial(lambda value, _=False: self._choose(value), choice.value))
            explanation = label(choice.explanation, "quiet", wrap=True)
            follow_look(explanation, lambda text: text.setContentsMargins(px(34), 0, 0, 0))
            diagram = (
                Diagram(with_rule(Rules(), "rotation", choice.value))
                if self.rule.key == "rotation"
                else None
            )
            lines.append(column(radio, row((explanation, 1), diagram), gap=0))
        return column(*lines, gap=6)

    def _make_number_field(self) -> QLayout:
        rule = self.rule
        low, high = rule.bounds or (0, 0)
        self._field = NumberField(rule.label, low, high, rule.suggested)
        self._field.valueChanged.connect(self._choose)
        self._off = check_box(
            rule.off, toggled=lambda off: self._choose(None if off else self._field.value())
        )
        if not rule.off:
            self._off.hide()
        self._unit = label()
        return row(self._field, self._unit, self._off, STRETCH)

    def _make_dice(self) -> QLayout:
        def choose() -> None:
            self._choose(tuple(face for face, die in self._dice.items() if die.isChecked()))

        self._dice = {face: DieButton(face, f"Roll for {face}s", choose) for face in FACES}
        for die in self._dice.values():
            die.setCheckable(True)
        return row(*self._dice.values(), STRETCH, gap=6)

    def show_terms(self, rules: Rules, pot: Pot) -> None:
        """Show the rule's value, and disable each option that conflicts, with the reason."""
        rule = self.rule
        value = getattr(rules, rule.key)
        self.setVisible(rule.matters(rules))
        notes: list[str] = []

        def allowed(option: object) -> bool:
            clashes = conflicts(with_rule(rules, rule.key, option), pot)
            notes.extend(conflict.reason for conflict in clashes)
            return not clashes

        for option, radio in self._radios.items():
            radio.setChecked(option == value)
            radio.setEnabled(allowed(option))
        if rule.bounds:
            with QSignalBlocker(self._field):
                self._field.setValue(self._field.value() if value is None else value)
            self._field.setEnabled(value is not None)
            is_plural = bool(rule.unit) and self._field.value() != 1
            self._unit.setText(f"{rule.unit}s" if is_plural else rule.unit)
            self._off.setChecked(value is None)
            self._off.setEnabled(bool(rule.off) and allowed(None))
        elif not rule.choices:
            for face, die in self._dice.items():
                die.setChecked(face in value)
                die.setEnabled(set(value) != {face})
        self._note.setText(" ".join(notes))
        self._note.setVisible(bool(notes))
