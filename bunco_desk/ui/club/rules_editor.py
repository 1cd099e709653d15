"""This module edits the house rules, in plain words."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QLayout

from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.model.house_rules import HOUSE_RULES
from bunco_desk.domain.model.pot import BABY_BASES
from bunco_desk.domain.model.presets import PRESETS, Preset, with_split_of, without_baby_prizes
from bunco_desk.domain.model.rules import Rules
from bunco_desk.services.club import clubs
from bunco_desk.ui.club.rule_cards import RuleCard, with_rule
from bunco_desk.ui.club.terms_editor import Apply, TermsEditor
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import Button, Line, MenuItem, menu_button
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice, text_field
from bunco_desk.ui.kit.fold import Fold
from bunco_desk.ui.kit.layout import STRETCH, Columns, Slot, column, panel, row, scrolled
from bunco_desk.ui.kit.notices import notice

_OWN_RULES = Preset("Our own rules", "Choose a preset to start from, or change anything below.")


class RulesEditor(TermsEditor):
    """The rules editor has the presets, the usual choices, and the rare ones folded away."""

    def __init__(self, desk: Desk, apply: Apply) -> None:
        super().__init__(desk, apply)
        self._cards = [RuleCard(rule, partial(self._choose, rule.key)) for rule in HOUSE_RULES]
        self._presets: Choice[Preset] = Choice("Preset", chosen=self._use_preset)
        self._about = Line(kind="quiet")
        self._baby_warning = Slot()
        self._rare = Fold("Rarer rules", self._two_columns(rare=True))
        self._first_showing = True
        top = row(
            self._presets, (self._about, 1), menu_button("Your own presets", self._menu, "square")
        )
        body = scrolled(panel(column(self._two_columns(rare=False), self._rare, STRETCH)))
        self.setLayout(column(top, (body, 1), self._baby_warning, self.problem))

    def _two_columns(self, rare: bool) -> QLayout:
        cards = [card for card in self._cards if card.rule.rare == rare]
        tall = [card for card in cards if card.rule.key in ("rotation", "extra_players")]
        right = tall or cards[len(cards) // 2 :]
        left = [card for card in cards if card not in right]
        return column(Columns(column(*left, STRETCH), column(*right, STRETCH)))

    def refresh(self) -> None:
        for card in self._cards:
            card.show_terms(self.rules, self.pot)
        self._show_presets()
        if self._first_showing:
            self._first_showing = False
            self._rare.set_open(self._has_rare_rules())
        self._warn_of_baby_prizes()

    def _show_presets(self) -> None:
        """Select the preset that the terms match, preferring the one that is selected now."""
        presets = [
            *clubs.saved_presets(self.desk.club),
            *(with_split_of(preset, self.pot) for preset in PRESETS),
        ]
        terms = (self.rules, self.pot.undecided())
        matching = [preset for preset in presets if (preset.rules, preset.pot) == terms]
        picked = self._presets.value() if self._presets.count() else None
        if picked and picked in matching:
            current = picked
        elif matching:
            current = matching[0]
        else:
            current = _OWN_RULES
            presets.insert(0, _OWN_RULES)
        self._presets.offer(((preset, preset.name) for preset in presets), current)
        self._about.setText(current.explanation)

    def _has_rare_rules(self) -> bool:
        standard = Rules()
        rare_keys = (rule.key for rule in HOUSE_RULES if rule.rare)
        return any(getattr(self.rules, key) != getattr(standard, key) for key in rare_keys)

    def _warn_of_baby_prizes(self) -> None:
        """Point out any prize for babies, if the rules have no babies."""
        baby_prizes = [prize.name for prize in self.pot.prizes if prize.basis in BABY_BASES]
        if self.rules.has_babies or not baby_prizes:
            self._baby_warning.hold(None)
            return
        remove = partial(self.change, lambda: (self.rules, without_baby_prizes(self.pot)))
        text = f"Without babies, nobody can win {listed(baby_prizes)}."
        self._baby_warning.hold(notice(text, "warn", Button("Remove the prize", remove)))

    def _choose(self, key: str, value: object) -> None:
        rules = with_rule(self.rules, key, value)
        if rules.partners == "none":
            # The card for extra players is now hidden, and its value must not block the way back.
            rules = replace(rules, extra_players="ghosts")
        self.change(lambda: (rules, self.pot))

    def _use_preset(self, preset: Preset) -> None:
        if preset is not _OWN_RULES:
            same_pot = preset.pot == self.pot.undecided()
            self.change(lambda: (preset.rules, self.pot if same_pot else preset.pot))
            self._about.setText(preset.explanation)

    def _menu(self) -> list[MenuItem]:
        saved = clubs.saved_presets(self.desk.club)
        return [
            ("Save these rules as a preset…", self._save_preset),
            *(
                (f"Delete “{preset.name}”", partial(self._delete_preset, preset.name))
                for preset in saved
            ),
        ]

    def _delete_preset(self, name: str) -> None:
        self.desk.do(clubs.delete_preset, name)
        self.refresh()

    def _save_preset(self) -> None:
        form = Form(
            self, "Save as a preset", "It keeps the house rules, the pay-in and the prizes."
        )
        name = text_field("Name", hint="Holiday party")
        form.add("Name", name)
        form.accepted.connect(self.refresh)
        form.run(
            "Save",
            lambda: self.desk.attempt(clubs.save_preset, name.text(), self.rules, self.pot),
            name,
        )
