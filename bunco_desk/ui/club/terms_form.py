"""This module has the form for one night's own rules and prizes."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.model.pot import Pot
from bunco_desk.domain.model.presets import check_terms
from bunco_desk.domain.model.rules import Rules
from bunco_desk.ui.club.pot_editor import PotEditor
from bunco_desk.ui.club.rules_editor import RulesEditor
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import Tabs, check_box, finish_typing
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.layout import STRETCH, column, row

USUAL_HEADCOUNT = 12


class TermsForm(Form):
    """This form edits the house rules and the prizes in two tabs, and saves nothing itself.

    `keep` is given the rules, the pot, and whether the club should take them too.
    """

    def __init__(
        self,
        parent: QWidget,
        desk: Desk,
        rules: Rules,
        pot: Pot,
        keep: Callable[[Rules, Pot, bool], object],
        headcount: int = USUAL_HEADCOUNT,
    ) -> None:
        super().__init__(parent, "How this night is played", width=1040)
        self._keep = keep
        self._pot_editor = PotEditor(desk, self._show_terms, headcount)
        self._editors = {
            "House rules": RulesEditor(desk, self._show_terms),
            "Prizes": self._pot_editor,
        }
        self._tabs = Tabs(list(self._editors))
        self._tabs.chosen.connect(self._show_tab)
        self._for_club = check_box("Use them for future nights too")
        self.buttons.insertWidget(0, self._for_club)
        self.add("", row(self._tabs, STRETCH))
        self.add("", column(*self._editors.values()), grows=True)
        self._show_terms(rules, pot)
        self._show_tab(self._tabs.current)
        self.run("Use these rules", self._save, self._tabs.buttons["House rules"], height=700)

    def for_a_new_club(self) -> None:
        """Reword the form for setting up a club, and start on the prizes."""
        self._for_club.hide()
        self.set_title("How your club plays")
        self._tabs.select("Prizes")
        self._show_tab("Prizes")

    def for_a_fundraiser(self) -> None:
        """Say that what the prizes leave is the cause's."""
        self._pot_editor.keep_the_rest_for("the cause")

    def _show_tab(self, shown: str) -> None:
        for name, editor in self._editors.items():
            editor.setVisible(name == shown)

    def in_use(self, field: QWidget) -> bool:
        """Count the fields of the tab that is out of view too."""
        holders = (editor for editor in self._editors.values() if editor.isAncestorOf(field))
        return field.isEnabled() and all(field.isVisibleTo(editor) for editor in holders)

    def submit(self) -> None:
        """Submit the form, and turn to the tab of any field that is questioned."""
        super().submit()
        for name, editor in self._editors.items():
            if any(field.property("doubt") for field in editor.findChildren(QWidget)):
                self._tabs.select(name)
                self._show_tab(name)

    def _show_terms(self, rules: Rules, pot: Pot) -> None:
        check_terms(rules, pot)
        self._terms = (rules, pot)
        for editor in self._editors.values():
            editor.show_terms(rules, pot)

    def _save(self) -> None:
        editor = self._editors[self._tabs.current]
        finish_typing()
        if editor.problem.text:
            refusal = editor.problem.text
            editor.problem.say()
            raise Refusal(refusal)
        self._keep(*self._terms, self._for_club.isChecked())
        if isinstance(below := self.parentWidget(), Form):
            below.note_work()
