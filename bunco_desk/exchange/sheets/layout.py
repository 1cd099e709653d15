"""Finding each sheet's layout: its header, its kind, and what its columns mean."""

from collections.abc import Sequence
from dataclasses import replace

from bunco_desk.exchange.kinds import KINDS, kind_of
from bunco_desk.exchange.sheets import headers
from bunco_desk.exchange.sheets.columns import MEANINGS, NAME_KEYS, meaning_of
from bunco_desk.exchange.sheets.fitting import believed
from bunco_desk.exchange.sheets.loading import RawSheet
from bunco_desk.exchange.sheets.plan import Kind, Plan


def plan_file(sheets: Sequence[RawSheet], kind: Kind | None = None) -> list[Plan]:
    """In a workbook, a sheet that only sums up the others is skipped."""
    plans = [plan_sheet(sheet, kind) for sheet in sheets]
    if len(plans) == 1:
        return plans
    if {"Results", "Prizes", "Treasurer"} <= {s.name for s in sheets}:
        # Our own workbook: every sheet but these two only repeats them.
        return [replace(p, verbatim=True) for p in plans if p.sheet.name in ("Results", "Members")]
    has_nights = any(p.kind == "results" and not p.needs_day for p in plans)
    has_header = any(any(plan.header) for plan in plans)

    def is_extra(plan: Plan) -> bool:
        if plan.kind == "statement":  # beside other sheets, a table of money is the club's own
            return kind is None or (
                plan_sheet(plan.sheet, None).kind != kind and plan is not plans[0]
            )
        if not set(plan.meanings) & set(NAME_KEYS) or (has_header and not any(plan.header)):
            return True
        if kind is not None and plan_sheet(plan.sheet, None).kind != kind:
            return any(plan_sheet(sheet, None).kind == kind for sheet in sheets)
        if plan.kind == "members" and has_nights:
            return not (
                {"email", "phone", "status"} & set(plan.meanings)
                or headers.TITLE_WORDS.search(plan.sheet.name)
            )
        return has_nights and plan.needs_day

    return [replace(plan, kind="skip") if is_extra(plan) else plan for plan in plans]


def plan_sheet(sheet: RawSheet, kind: Kind | None) -> Plan:
    for key, known in KINDS.items():
        if kind in (None, key) and (found := known.finds(sheet, kind == key)):
            return found
    sheet = headers.upright(sheet)
    at = headers.header_row(sheet.rows)
    if at and not set(map(meaning_of, sheet.rows[at][:100])) & set(NAME_KEYS):
        # Amounts like 7.10 can pass for a grid's dates. A row of titles above them cannot.
        above = headers.header_with_titles(sheet.rows[: at + 2])
        at = above if above is not None and any(map(meaning_of, sheet.rows[above][:100])) else at
    if at is None:
        at = headers.header_without_names(sheet.rows)
    if at is None:
        bare = headers.headerless(sheet, kind)
        at = None if "name" in bare.meanings else headers.header_with_titles(sheet.rows)
        if at is None:
            return bare
    if any(top == at for top in sheet.merged.values()):  # a header of two rows
        at += 1
        both = [below or above for above, below in zip(*sheet.rows[at - 1 : at + 1], strict=True)]
        sheet = replace(sheet, rows=[*sheet.rows[:at], both, *sheet.rows[at + 1 :]])
    header = headers.with_dates_above(sheet.rows, at)
    meanings = headers.title_meanings(header)
    if sum(map(bool, header)) == 1 and any(
        sum(map(bool, row)) > 1 for row in sheet.rows[at + 1 : at + 4]
    ):
        return headers.headerless(sheet, kind, at + 1)  # it was only a title, like “Members”
    kind = kind or kind_of(header, meanings)
    plan = Plan(sheet, kind, at + 1, header, for_kind(meanings, kind))
    if kind in KINDS:
        plan = replace(plan, meanings=believed(plan, KINDS[kind].known_titles(header)))
    return replace(plan, figure=headers.figure_named([*header[:1], *plan.titles]))


def replanned(plan: Plan, kind: Kind) -> Plan:
    """The same sheet, read as another kind."""
    return replace(plan, kind=kind) if kind == "skip" else plan_sheet(plan.sheet, kind)


def with_new_sheet(plan: Plan, sheet: RawSheet) -> Plan:
    """Plan the same file in another encoding, keeping the secretary's answers and retyped cells."""
    new_plan = plan_sheet(sheet, plan.kind)
    columns = range(min(len(plan.header), len(new_plan.header)))
    # A title may be spelled differently now, so an answer about a column goes by its place.
    by_place = {new_plan.asked_as(n): plan.answer(n) for n in columns if plan.answer(n)}
    new_plan = new_plan.answered({**plan.answers, **by_place})
    for (row, column), text in plan.retyped.items():
        if row < len(new_plan.sheet.rows) and column in columns:
            new_plan = new_plan.with_cell(row, column, text)
    return replace(new_plan, figure=plan.figure, day=plan.day, paid=plan.paid)


def for_kind(meanings: Sequence[str], kind: Kind) -> tuple[str, ...]:
    return tuple(key if key and kind in MEANINGS[key].kinds else "" for key in meanings)
