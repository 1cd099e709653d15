"""This part of an import's preview says what each column is, and lets the secretary change it."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date

from PySide6.QtWidgets import QLayout

from bunco_desk.domain.model.night import FIGURES
from bunco_desk.exchange.kinds import KINDS
from bunco_desk.exchange.sheets.columns import MEANINGS
from bunco_desk.exchange.sheets.layout import replanned
from bunco_desk.exchange.sheets.plan import IGNORE, Kind, Plan
from bunco_desk.ui.kit.controls import Button, Line, label
from bunco_desk.ui.kit.date_field import DateField
from bunco_desk.ui.kit.fields import Choice
from bunco_desk.ui.kit.layout import card, column, row

_MOST_COLUMNS = 60
_SAMPLED = 200  # rows
_Replan = Callable[[Plan], object]


def meaning_options(plan: Plan) -> dict[str, str]:
    """Return the label of each meaning that a column of this sheet can have."""
    return {m.key: m.label for m in MEANINGS.values() if plan.kind in m.kinds}


def column_choices(plan: Plan, replan: Callable[[Plan], object]) -> QLayout:
    """Lay out the choices for one sheet. Each change calls `replan` with the new plan."""
    lines = [_kind_choice(plan, replan)]
    if plan.kind == "results" and plan.columns("night"):
        lines.append(_figure_choice(plan, replan))
    if plan.needs_day:
        lines.append(_day_choice(plan, replan))
    if plan.kind in KINDS:
        rows = plan.sheet.rows[plan.start : plan.start + _SAMPLED]
        used = [n for n in range(len(plan.meanings)) if any(cells[n] for cells in rows)]
        for number in used[:_MOST_COLUMNS]:
            examples = [cells[number][:40] for cells in rows if cells[number]][:3]
            lines.append(_meaning_choice(plan, number, ", ".join(examples), replan))
    return column(*lines, gap=6)


def _kind_choice(plan: Plan, replan: _Replan) -> QLayout:
    kinds: dict[Kind, str] = {key: kind.label for key, kind in KINDS.items()}
    kinds |= {"dues": "Dues", "checkbook": "A checkbook", "drawn": "What is marked on it"}
    kinds["skip"] = "Nothing to import"
    name = "This sheet holds"
    choice = Choice(name, kinds.items(), plan.kind, lambda kind: replan(replanned(plan, kind)))
    return row((label(name, "strong"), 1), choice)


def _figure_choice(plan: Plan, replan: _Replan) -> QLayout:
    name = "The grid counts"
    figures = ((figure, figure.capitalize()) for figure in FIGURES)
    choice = Choice(
        name, figures, plan.figure or "wins", lambda figure: replan(replace(plan, figure=figure))
    )
    return row((label(name, "strong"), 1), choice)


def _day_choice(plan: Plan, replan: _Replan) -> QLayout:
    field = DateField("Played on", plan.day or date.today())
    use = Button("Use this date", lambda: replan(replace(plan, day=field.day())))
    field.returnPressed.connect(use.click)
    return row((label("Played on", "strong"), 1), field, use)


def _meaning_choice(plan: Plan, number: int, examples: str, replan: _Replan) -> QLayout:
    def set_meaning(key: str) -> None:
        replan(plan.answered({plan.asked_as(number): key or IGNORE}))

    title = plan.title(number)
    options = {"": "Not read"} | meaning_options(plan)
    choice = Choice(f"{title} is", options.items(), plan.meanings[number], set_meaning)
    text = column(Line(title, "strong"), Line(examples, "quiet"), gap=0)
    return column(card(row((text, 1), choice, margin=(12, 5))))
