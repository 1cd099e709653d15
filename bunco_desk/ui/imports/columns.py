"""The part of an import's preview that says what each column is."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial

from PySide6.QtWidgets import QLayout

from bunco_desk.domain.model.night import FIGURES
from bunco_desk.exchange.kinds import KINDS
from bunco_desk.exchange.sheets.columns import MEANINGS
from bunco_desk.exchange.sheets.layout import replanned
from bunco_desk.exchange.sheets.plan import IGNORE, Kind, Plan
from bunco_desk.ui.kit.controls import Button, Line, label
from bunco_desk.ui.kit.fields import Choice, DateField
from bunco_desk.ui.kit.layout import card, column, row

_MOST_COLUMNS, _SAMPLED = 60, 200


def meaning_options(plan: Plan) -> dict[str, str]:
    return {m.key: m.label for m in MEANINGS.values() if plan.kind in m.kinds}


def column_choices(plan: Plan, replan: Callable[[Plan], object]) -> QLayout:
    def set_meaning(number: int, key: str) -> None:
        replan(plan.answered({plan.asked_as(number): key or IGNORE}))

    kinds: dict[Kind, str] = {key: kind.label for key, kind in KINDS.items()}
    kinds["skip"] = "Nothing to import"
    kind = Choice(
        "This sheet holds", kinds.items(), plan.kind, lambda k: replan(replanned(plan, k))
    )
    lines = [row((label("This sheet holds", "strong"), 1), kind)]
    if plan.kind == "results" and plan.columns("night"):
        figures = ((figure, figure.capitalize()) for figure in FIGURES)
        counts = Choice(
            "The grid counts",
            figures,
            plan.figure or "wins",
            lambda f: replan(replace(plan, figure=f)),
        )
        lines.append(row((label("The grid counts", "strong"), 1), counts))
    if plan.needs_day:
        day = DateField("Played on", plan.day or date.today())
        use = Button("Use this date", lambda: replan(replace(plan, day=day.day())))
        day.returnPressed.connect(use.click)
        lines.append(row((label("Played on", "strong"), 1), day, use))
    options = {"": "Not read"} | meaning_options(plan)
    rows = plan.sheet.rows[plan.start : plan.start + _SAMPLED]
    used = [n for n in range(len(plan.meanings)) if any(cells[n] for cells in rows)]
    for number in used[:_MOST_COLUMNS] if plan.kind != "skip" else ():
        title = plan.title(number)
        examples = ", ".join([cells[number][:40] for cells in rows if cells[number]][:3])
        choice = Choice(
            f"{title} is", options.items(), plan.meanings[number], partial(set_meaning, number)
        )
        text = column(Line(title, "strong"), Line(examples, "quiet"), gap=0)
        lines.append(column(card(row((text, 1), choice, margin=(12, 5)))))
    return column(*lines, gap=6)
