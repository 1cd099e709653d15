"""This module edits the pay-in and prizes, and shows what each would pay at any headcount."""

import re
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from functools import partial
from typing import Any

from PySide6.QtWidgets import QFormLayout, QFrame

from bunco_desk.domain.basics.errors import Refusal, at
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import clean_name
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.model.house_rules import RULES_BY_KEY
from bunco_desk.domain.model.night import MAX_PLAYERS
from bunco_desk.domain.model.pot import BASES, Pot, Prize
from bunco_desk.domain.model.prize_preview import preview, short_night, valued_as, with_the_rest
from bunco_desk.domain.model.rules import Rules
from bunco_desk.services.club.kitty import kitty_name
from bunco_desk.ui.club.terms_editor import Apply, TermsEditor
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.controls import Button, MenuItem, check_box, label, menu_button, tip
from bunco_desk.ui.kit.fields import Choice, MoneyField, NumberField, figure_field, text_field
from bunco_desk.ui.kit.fold import Fold
from bunco_desk.ui.kit.layout import STRETCH, Flow, Slot, column, panel, row, scrolled, sized
from bunco_desk.ui.kit.look import follow_look, look, px
from bunco_desk.ui.kit.paint import RIGHT

# The ways to value a prize. Each key is a field of `Prize`, of which exactly one is set.
_WORTH = {"share": "Share", "amount": "Amount", "gift": "Gift"}
_REST = "rest"
_NARROW_WORTH, _WHOLE_WORTH = 112, 196  # widths of the drop-down
_HOW_IT_DIVIDES = (
    "Amounts come out of the pot first; shares divide the rest. "
    "List a prize twice for second place."
)


def _read_number(text: str, what: str) -> Decimal:
    digits = text.strip().removesuffix("%").strip().replace(",", ".")
    if not re.fullmatch(r"[0-9]{1,6}(\.[0-9]{1,2})?", digits):
        raise Refusal(f"“{text.strip()}” is not {what}. Type a number like 4 or 12.5.")
    return Decimal(digits)


class PrizeLine(QFrame):
    """A prize line edits one prize, and shows what it would pay."""

    def __init__(self, editor: "PotEditor", index: int) -> None:
        super().__init__()
        self._editor = editor
        self._index = index
        self._just_typed: Prize | None = None  # the prize as it was once its value was typed
        self._wants_a_share = False  # Share was chosen, though so far it takes all the rest
        self._was_a_share = False  # until an amount was typed in its place
        title = f"Prize {index + 1}"
        self._name = text_field(f"{title} name")
        self._value = figure_field(f"{title} value")
        sized(self._value, 80)
        bases = ((basis.key, basis.label) for basis in BASES.values())
        self._basis = Choice(f"{title} is for", bases, chosen=lambda basis: self._set(basis=basis))
        sized(self._basis, least=(150, 0))
        self._worth = Choice(
            f"{title} is worth",
            [*_WORTH.items(), (_REST, "The rest of the pot")],
            chosen=self._change_worth,
        )
        self.pays = label(kind="strong")
        self.pays.setAlignment(RIGHT)
        sized(self.pays, least=(48, 0))
        self._name.editingFinished.connect(self._rename)
        self._value.editingFinished.connect(self._revalue)
        more = menu_button(f"Move or remove prize {index + 1}", self._menu, "square")
        self.setLayout(
            row((self._name, 5), (self._basis, 7), self._worth, self._value, self.pays, more, gap=6)
        )
        follow_look(self, PrizeLine._fit_worth, now=False)

    def _fit_worth(self) -> None:
        """In large text, leave the names the room that “The rest of the pot” is not using."""
        is_narrow = look.is_short and self._worth.value() != _REST
        self._worth.setFixedWidth(px(_NARROW_WORTH if is_narrow else _WHOLE_WORTH))
        self._worth.view().setMinimumWidth(px(_WHOLE_WORTH))

    @property
    def prize(self) -> Prize:
        return self._editor.pot.prizes[self._index]

    @property
    def bare_number(self) -> Decimal | None:
        """Return the share that was just typed here, if nothing said that it is not an amount."""
        is_bare = self._just_typed == self.prize and not self._wants_a_share
        return self.prize.share if is_bare else None

    @property
    def typed_as_amount(self) -> bool:
        return self._was_a_share and self.prize.amount is not None

    def take_as_amount(self) -> None:
        self._was_a_share = True
        self._set(share=None, amount=int((self.bare_number or 0) * 100))

    def refresh(self) -> None:
        prize = self.prize
        worth = next(key for key in _WORTH if getattr(prize, key) is not None)
        self._name.setText(prize.name)
        self._name.setCursorPosition(0)
        self._basis.select(prize.basis)
        is_typed = self._wants_a_share or self.bare_number is not None
        is_the_rest = self._editor.pot.takes_the_rest(prize) and not is_typed
        self._worth.select(_REST if is_the_rest else worth)
        self._fit_worth()
        self._value.setPlaceholderText("the rest" if is_the_rest else "")
        if is_the_rest:
            self._value.setText("")
        elif worth == "amount":
            self._value.setText(local.typed_money(prize.amount or 0))
        else:
            self._value.setText(str(getattr(prize, worth)))

    def _set(self, **changes: Any) -> None:
        self._edit(lambda: changes)

    def _edit(self, changes: Callable[[], dict[str, Any]]) -> None:
        """Change the prize. `changes` is called by the editor, which shows any refusal from it."""

        def prizes() -> list[Prize]:
            edited = list(self._editor.pot.prizes)
            if self._index < len(edited):  # a line that was just removed still loses the keyboard
                with at(self.prize.name):
                    edited[self._index] = replace(self.prize, **changes())
            return edited

        self._editor.change_prizes(prizes)

    def _change_worth(self, worth: str) -> None:
        """Value the prize in another way, so that it still pays what it did.

        A share that has only just been typed is taken to have been meant as the amount.
        """
        editor = self._editor
        self._wants_a_share = worth == "share"
        self._was_a_share = False
        if worth == _REST:
            self._just_typed = None
            editor.change_prizes(lambda: with_the_rest(editor.pot, self._index, editor.pay_ins))
        if worth == _REST or getattr(self.prize, worth) is not None:
            self.refresh()
            return
        if worth == "amount" and self.prize.share and self._just_typed == self.prize:
            self._set(share=None, amount=int(self.prize.share * 100))
        else:
            changed = valued_as(editor.pot, self._index, worth, editor.pay_ins)
            self._set(**{key: getattr(changed, key) for key in _WORTH})

    def _rename(self) -> None:
        if self._name.isModified():
            self._edit(lambda: {"name": clean_name(self._name.text(), "A prize's name")})

    def _revalue(self) -> None:
        sign = self._editor.desk.details.currency
        typed = self._value.text()
        readers: dict[str, Callable[[str], object]] = {
            "share": lambda text: _read_number(text, "a share"),
            "amount": lambda text: local.read_money(text, sign),
            "gift": lambda text: clean_name(text, "A gift"),
        }
        worth = self._worth.value()
        if self._value.isModified() and (typed.strip() or worth != _REST):
            if worth == _REST or (worth == "share" and sign in typed):
                worth, self._was_a_share = "amount", True
            elif worth == "share" and "%" in typed:
                self._wants_a_share = True
            self._edit(lambda: dict.fromkeys(_WORTH) | {worth: readers[worth](typed)})
            is_still_listed = self._index < len(self._editor.pot.prizes)
            self._just_typed = self.prize if is_still_listed else None
            self._editor.read_bare_numbers()

    def _menu(self) -> list[MenuItem]:
        def move(to: int | None) -> None:
            reordered = list(self._editor.pot.prizes)
            prize = reordered.pop(self._index)
            if to is not None:
                reordered.insert(to, prize)
            self._editor.change_prizes(lambda: reordered)

        index = self._index
        last = len(self._editor.pot.prizes) - 1
        return [
            ("Move up", partial(move, index - 1) if index else None),
            ("Move down", partial(move, index + 1) if index < last else None),
            ("Remove", partial(move, None)),
        ]


class PotEditor(TermsEditor):
    """The pot editor has the pay-in and the prize list, with the rarer terms folded away."""

    def __init__(self, desk: Desk, apply: Apply, headcount: int = 12) -> None:
        super().__init__(desk, apply)
        self._lines: list[PrizeLine] = []
        self._list = Slot()
        self._pay_in = self._money_field("Pay-in", "pay_in")
        self._headcount = NumberField("Players for the preview", 2, MAX_PLAYERS, headcount)
        self._headcount.valueChanged.connect(self._preview)
        self.summary = label(kind="strong", wrap=True)
        self._short_night = label(wrap=True)
        self._set_aside = figure_field("Set aside", hint=f"{desk.details.currency}0")
        self._set_aside.setToolTip(tip(f"Type an amount, like {desk.details.currency}1, or 25%."))
        sized(self._set_aside, 96)
        self._set_aside.editingFinished.connect(lambda: self._set(self._read_set_aside))
        self._goes_to = label()
        self._other_keeper = ""
        self._rare_terms = Fold("Ties and rounding", self._make_rare_fields())
        top = Flow(
            panel(row(label("Each player pays in"), self._pay_in)),
            panel(row(label("of which"), self._set_aside, self._goes_to)),
        )
        at_headcount = row(label("At"), self._headcount, label("players"))
        foot = row(Button("Add a prize", self._add, icon_name="plus"), (self.summary, 1), gap=16)
        self._note = label(_HOW_IT_DIVIDES, "quiet", wrap=True)
        notes = column(self._short_night, self._note, gap=4)
        body = column(self._list, foot, notes, self._rare_terms, STRETCH)
        self.setLayout(
            column(row((top, 1), at_headcount), (scrolled(panel(body)), 1), self.problem)
        )

    def keep_the_rest_for(self, name: str) -> None:
        """Name who gets what the prizes leave, if that is not the kitty."""
        self._other_keeper = name
        self.refresh()

    @property
    def _kept_for(self) -> str:
        return self._other_keeper or kitty_name(self.desk.club)

    def _money_field(self, name: str, key: str) -> MoneyField:
        """Return a field that sets the pot's term `key` when an edit is finished."""
        field = MoneyField(name, self.desk.details.currency)
        field.editingFinished.connect(lambda: self._set(lambda: {key: field.cents()}))
        return field

    def _make_rare_fields(self) -> QFormLayout:
        self._round_to = self._money_field("Round prizes to", "unit")
        self._round_split_to = self._money_field("Round a split prize to", "split_unit")
        ties = [("split", "They split it"), ("roll_off", "They roll off")]
        self._ties = Choice("A tie", ties, chosen=lambda value: self._set(lambda: {"ties": value}))
        unwon = [("keep", "Stays with the club"), ("carry", "Carries to the next night")]
        self._unwon = Choice(
            "An unwon prize", unwon, chosen=lambda value: self._set(lambda: {"unwon": value})
        )
        self._one_each = check_box(
            "One prize each (travelers and draws aside)",
            toggled=lambda is_on: self._set(lambda: {"one_prize_each": is_on}),
        )
        form = QFormLayout()
        follow_look(form, lambda owner: owner.setSpacing(px(10)))
        for field in (self._round_to, self._ties, self._round_split_to, self._unwon):
            form.addRow(label(field.accessibleName()), row(field, STRETCH))
        form.addRow(self._one_each)
        return form

    def refresh(self) -> None:
        pot = self.pot
        percent = pot.set_aside_percent
        if len(self._lines) != len(pot.prizes):
            self._lines = [PrizeLine(self, index) for index in range(len(pot.prizes))]
            self._list.hold(column(*self._lines, gap=6))
        for line in self._lines:
            line.refresh()
        self._pay_in.set_cents(pot.pay_in)
        self._round_to.set_cents(pot.unit)
        self._round_split_to.set_cents(pot.split_unit)
        aside = local.typed_money(pot.set_aside) if pot.set_aside else ""
        self._set_aside.setText(aside if percent is None else f"{percent}%")
        self._ties.select(pot.ties)
        self._unwon.select(pot.unwon)
        self._one_each.setChecked(pot.one_prize_each)
        self._goes_to.setText(f"is for {self._kept_for}")
        rare_terms = Pot(
            unit=pot.unit, ties=pot.ties, unwon=pot.unwon, one_prize_each=pot.one_prize_each
        )
        if rare_terms != Pot():
            self._rare_terms.set_open(True)
        self._note.setText(_HOW_IT_DIVIDES)
        self._preview()

    def read_bare_numbers(self) -> None:
        """Take numbers that were typed as shares for amounts, if as many were typed as amounts.

        Say which way they were taken.
        """
        bare = {line: number for line in self._lines if (number := line.bare_number)}
        if not bare:
            return
        number = list(bare.values())[-1]
        amount = self.desk.money(int(number * 100))
        if len(bare) <= sum(line.typed_as_amount for line in self._lines):
            for line in bare:
                line.take_as_amount()
            note = f"{number} was taken as {amount}, like the other amounts. Or choose Share."
        else:
            note = f"{number} is a share of what the amounts leave. For an amount, type {amount}."
        self._note.setText(note)

    def change_prizes(self, prizes: Callable[[], list[Prize]]) -> None:
        """Replace the prize list, and set a traveling number if a prize now needs one."""

        def terms() -> tuple[Rules, Pot]:
            rules = self.rules
            pot = replace(self.pot, prizes=tuple(prizes()))
            needs_a_number = any(prize.basis == "number_traveler" for prize in pot.prizes)
            if needs_a_number and rules.travel_number is None:
                rules = replace(rules, travel_number=RULES_BY_KEY["travel_number"].suggested)
            return rules, pot

        self.change(terms)

    def _set(self, changes: Callable[[], dict[str, Any]]) -> None:
        self.change(lambda: (self.rules, replace(self.pot, **changes())))

    def _read_set_aside(self) -> dict[str, Any]:
        text = self._set_aside.text().strip() or "0"
        with at("Set aside"):
            if text.endswith("%"):
                return {"set_aside": 0, "set_aside_percent": _read_number(text, "a percentage")}
            return {
                "set_aside": local.read_money(text, self.desk.details.currency),
                "set_aside_percent": None,
            }

    def _add(self) -> None:
        self.change_prizes(lambda: [*self.pot.prizes, Prize("Door prize", "pick", gift="A gift")])

    @property
    def pay_ins(self) -> list[Cents]:
        """Return one pay-in for each player of the headcount that the prizes are shown for."""
        return [self.pot.pay_in] * self._headcount.value()

    def _preview(self) -> None:
        pot, money = self.pot, self.desk.money
        pays = preview(self.pot, self.pay_ins)
        for line, prize, amount in zip(self._lines, pot.prizes, pays.amounts, strict=True):
            line.pays.setText(money(amount) if prize.gift is None else "gift")
        parts = [f"{money(pays.paid_in)} paid in", f"{money(pays.in_prizes)} in prizes"]
        if left := pays.left:
            parts.append(
                f"{money(left)} for {self._kept_for}" if left > 0 else f"{money(-left)} short"
            )
        if any(prize.basis == "number_traveler" for prize in pot.prizes):
            parts.append(f"the traveling number is {self.rules.travel_number} (see House rules)")
        self.summary.setText(" · ".join(parts))
        self._short_night.setText(self._short_night_words())
        self._short_night.setVisible(bool(self._short_night.text()))

    def _short_night_words(self) -> str:
        short = short_night(self.pot, self._headcount.value())
        if short is None:
            return ""
        money = self.desk.money
        sentences = []
        if short.shares:
            pays = listed(f"{name} pays {money(amount)}" for name, amount in short.shares)
            sentences.append(f"With {short.headcount} players, {pays}.")
        if short.short and 2 * short.most_too_few > short.headcount:  # fewer will not happen
            sentences.append(
                f"With {short.most_too_few} players, the pot is {money(short.short)} short of the "
                f"amounts. They are still paid, so {self._kept_for} has that much less."
            )
        return " ".join(sentences)
