"""The house rules in plain words: presets, the usual choices, and the rare ones folded away."""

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
from bunco_desk.ui.club.terms_editor import Apply, Fold, TermsEditor
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import Button, Line, MenuItem, menu_button
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice, text_field
from bunco_desk.ui.kit.layout import STRETCH, Columns, Slot, column, panel, row, scrolled
from bunco_desk.ui.kit.notices import notice

_OWN = Preset("Our own rules", "Choose a preset to start from, or change anything below.")


class RulesEditor(TermsEditor):
    def __init__(self, desk: Desk, apply: Apply) -> None:
        super().__init__(desk, apply)
        self._cards = [RuleCard(rule, partial(self._choose, rule.key)) for rule in HOUSE_RULES]
        self._presets: Choice[Preset] = Choice("Preset", chosen=self._use)
        self._about, self._babies = Line(kind="quiet"), Slot()
        self._rare = Fold("Rarer rules", self._two_columns(rare=True))
        self._first_showing = True
        top = row(
            self._presets, (self._about, 1), menu_button("Your own presets", self._menu, "square")
        )
        body = scrolled(panel(column(self._two_columns(rare=False), self._rare, STRETCH)))
        self.setLayout(column(top, self.problem, self._babies, (body, 1)))

    def _two_columns(self, rare: bool) -> QLayout:
        cards = [card for card in self._cards if card.rule.rare == rare]
        tall = [card for card in cards if card.rule.key in ("rotation", "extra_players")]
        right = tall or cards[len(cards) // 2 :]
        left = [card for card in cards if card not in right]
        return column(Columns(column(*left, STRETCH), column(*right, STRETCH)))

    def refresh(self) -> None:
        rules, pot = self.rules, self.pot
        for card in self._cards:
            card.show_terms(rules, pot)
        presets = [
            *clubs.saved_presets(self.desk.club),
            *(with_split_of(one, pot) for one in PRESETS),
        ]
        same = [p for p in presets if (p.rules, p.pot) == (rules, pot.undecided())]
        picked = self._presets.value() if self._presets.count() else None
        current = picked if picked and picked in same else same[0] if same else _OWN
        self._presets.offer(((p, p.name) for p in [_OWN] * (not same) + presets), current)
        self._about.setText(current.explanation)
        if self._first_showing:
            self._first_showing = False
            self._rare.set_open(
                any(
                    r.rare and getattr(rules, r.key) != getattr(Rules(), r.key) for r in HOUSE_RULES
                )
            )
        idle = [] if rules.has_babies else [p.name for p in pot.prizes if p.basis in BABY_BASES]
        remove = partial(self.change, lambda: (self.rules, without_baby_prizes(self.pot)))
        text = f"Without babies, nobody can win {listed(idle)}."
        self._babies.hold(
            notice(text, "warn", Button("Remove the prize", remove)) if idle else None
        )

    def _choose(self, key: str, value: object) -> None:
        rules = with_rule(self.rules, key, value)
        if rules.partners == "none":  # its card is hidden, and must not block the way back
            rules = replace(rules, extra_players="ghosts")
        self.change(lambda: (rules, self.pot))

    def _use(self, preset: Preset) -> None:
        if preset is not _OWN:
            same_pot = preset.pot == self.pot.undecided()
            self.change(lambda: (preset.rules, self.pot if same_pot else preset.pot))
            self._about.setText(preset.explanation)

    def _menu(self) -> list[MenuItem]:
        saved = clubs.saved_presets(self.desk.club)
        return [
            ("Save these rules as a preset…", self._save_preset),
            *((f"Delete “{p.name}”", partial(self._delete_preset, p.name)) for p in saved),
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
