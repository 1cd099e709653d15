"""Each sheet's layout is found here: its header, its kind, and what its columns mean."""

from collections.abc import Sequence
from dataclasses import replace

from bunco_desk.exchange.kinds import KINDS, kind_of
from bunco_desk.exchange.sheets import headers
from bunco_desk.exchange.sheets.columns import MEANINGS, NAME_KEYS, meaning_of
from bunco_desk.exchange.sheets.drawn.routing import drawn_plan, routed
from bunco_desk.exchange.sheets.fitting import believed
from bunco_desk.exchange.sheets.loading import RawSheet
from bunco_desk.exchange.sheets.people_cells import section_of
from bunco_desk.exchange.sheets.plan import Kind, Plan


def plan_file(sheets: Sequence[RawSheet], kind: Kind | None = None) -> list[Plan]:
    """Plan each sheet of a file, as a plain table or as a drawn page."""
    plain_kind = kind if kind in KINDS else None
    return routed(sheets, _plan_tables(sheets, plain_kind), kind)


def _plan_tables(sheets: Sequence[RawSheet], kind: Kind | None) -> list[Plan]:
    """Plan each sheet as one table. In a workbook, one that only sums up the others is skipped."""
    plans = [plan_sheet(sheet, kind) for sheet in sheets]
    if len(plans) == 1:
        return plans
    if {"Results", "Prizes", "Treasurer"} <= {s.name for s in sheets}:
        # This is our own workbook, in which the other sheets only repeat these.
        prizes = next(sheet for sheet in sheets if sheet.name == "Prizes")
        return [
            replace(p, verbatim=True, prize_list=prizes if p.sheet.name == "Results" else None)
            for p in plans
            if p.sheet.name in ("Results", "Members")
        ]
    has_nights = any(p.kind == "results" and not p.needs_day for p in plans)
    has_header = any(any(plan.header) for plan in plans)

    def is_extra(plan: Plan) -> bool:
        if plan.kind == "statement":  # beside other sheets, a table of money is the club's own
            return kind is None or (
                plan_sheet(plan.sheet, None).kind != kind and plan is not plans[0]
            )
        if plan.kind == "members" and "name" in plan.meanings and section_of(plan.sheet.name):
            return False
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
    """Plan one sheet as `kind`, or with no kind as whatever it looks like."""
    if kind in ("drawn", "dues", "checkbook"):
        return drawn_plan(sheet, kind)
    for key, import_kind in KINDS.items():
        if kind in (None, key) and (plan := import_kind.finds(sheet, kind == key)):
            return plan
    sheet = headers.upright(sheet)
    header_at = _header_by_known_titles(sheet.rows)
    if header_at is None:
        bare_list = headers.headerless(sheet, kind)
        if "name" in bare_list.meanings:
            return bare_list
        header_at = headers.header_with_titles(sheet.rows)
        if header_at is None:
            return bare_list
    if header_at in sheet.merged.values():  # the header has two rows
        sheet = _with_header_joined(sheet, header_at)
        header_at += 1
    return _plan_under_header(sheet, header_at, kind)


def _header_by_known_titles(rows: Sequence[Sequence[str]]) -> int | None:
    def meanings_in(number: int) -> set[str]:
        return set(map(meaning_of, rows[number][:100])) - {""}

    header_at = headers.header_row(rows)
    if header_at is None:
        return headers.header_without_names(rows)
    if header_at > 0 and not meanings_in(header_at) & set(NAME_KEYS):
        # Amounts like 7.10 can pass for a grid's dates. A row of titles above them cannot.
        above = headers.header_with_titles(rows[: header_at + 2])
        if above is not None and meanings_in(above):
            return above
    return header_at


def _with_header_joined(sheet: RawSheet, top: int) -> RawSheet:
    """Fill the gaps in the lower row of a header from the row above it."""
    rows = list(sheet.rows)
    rows[top + 1] = [below or above for above, below in zip(rows[top], rows[top + 1], strict=True)]
    return replace(sheet, rows=rows)


def _plan_under_header(sheet: RawSheet, header_at: int, kind: Kind | None) -> Plan:
    header = headers.with_dates_above(sheet.rows, header_at)
    start = header_at + 1
    has_wide_rows = any(sum(map(bool, row)) > 1 for row in sheet.rows[start : start + 3])
    if sum(map(bool, header)) == 1 and has_wide_rows:
        return headers.headerless(sheet, kind, start)  # it was only a title, like “Members”
    meanings = headers.title_meanings(header)
    kind = kind or kind_of(header, meanings)
    plan = Plan(sheet, kind, start, header, for_kind(meanings, kind))
    if kind in KINDS:
        plan = replace(plan, meanings=believed(plan, KINDS[kind].known_titles(header)))
    return replace(plan, figure=headers.figure_named([*header[:1], *plan.titles]))


def replanned(plan: Plan, kind: Kind) -> Plan:
    """Plan the same sheet as another kind."""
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
    return replace(new_plan, figure=plan.figure, day=plan.day, paid=plan.paid, pointed=plan.pointed)


def for_kind(meanings: Sequence[str], kind: Kind) -> tuple[str, ...]:
    """Blank the meanings that this kind of sheet does not have."""
    return tuple(key if key and kind in MEANINGS[key].kinds else "" for key in meanings)
