"""The secretary's pointing and answers reach the plans here, from the window or a command."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.names import name_key
from bunco_desk.exchange.kinds import KINDS
from bunco_desk.exchange.sheets.drawn import remembering
from bunco_desk.exchange.sheets.drawn.facts import Facts, Gap
from bunco_desk.exchange.sheets.drawn.routing import drawn_plan
from bunco_desk.exchange.sheets.drawn.selections import Selection, selection_at
from bunco_desk.exchange.sheets.layout import plan_sheet
from bunco_desk.exchange.sheets.plan import Kind, Plan
from bunco_desk.services.club import members
from bunco_desk.services.imports.answers import answers_for, keep_answers
from bunco_desk.storage.club_file import ClubFile


def facts_for(club: ClubFile, facts: Facts) -> Facts:
    """Add the club's names to what the secretary has said."""
    return replace(facts, known_names=[person.name for person in members.everyone(club).values()])


def _as_drawn(plan: Plan) -> Plan:
    return plan if plan.kind == "drawn" else replace(drawn_plan(plan.sheet), retyped=plan.retyped)


def pointed_at(plans: Sequence[Plan], plan: Plan, cells: Selection) -> list[Plan]:
    """Say what some cells of one sheet are, and carry that to the other sheets like it."""
    own = replace(_as_drawn(plan), pointed=(*plan.pointed, cells), is_recalled=False)
    likeness = remembering.likeness(plan.sheet)
    alike = [
        other
        for other in plans
        if likeness
        and other is not plan
        and (other.is_recalled or not other.pointed)
        and remembering.likeness(other.sheet) == likeness
    ]
    answers = remembering.as_answers(own) if alike else {}  # which is slow for a long sheet
    new = {id(other): _with_kept(other, answers) for other in alike} | {id(plan): own}
    return [new.get(id(other), other) for other in plans]


def _with_kept(plan: Plan, answers: Mapping[str, str]) -> Plan:
    pointed = remembering.recalled(plan.sheet, answers)
    return replace(_as_drawn(plan), pointed=pointed, is_recalled=True) if pointed else plan


def with_recalled(club: ClubFile, plan: Plan) -> Plan:
    """Point at what the secretary pointed at in the last sheet like this one."""
    if plan.pointed or plan.verbatim or plan.kind == "statement":
        return plan
    return _with_kept(plan, answers_for(club, remembering.likeness(plan.sheet)))


def as_pointed_before(plan: Plan, earlier: Sequence[Plan]) -> Plan:
    """Point at what the secretary did in an `earlier` copy of this sheet, if there is one.

    The club forgets that along with an import that is undone.
    """
    likeness = remembering.likeness(plan.sheet)
    for old in earlier if likeness and not (plan.verbatim or plan.kind == "statement") else ():
        if (old.sheet.name, remembering.likeness(old.sheet)) == (plan.sheet.name, likeness):
            is_alike = remembering.has_the_same_places(old.sheet, plan.sheet)
            answers = {} if is_alike else remembering.as_answers(old)
            if pointed := old.pointed if is_alike else remembering.recalled(plan.sheet, answers):
                return replace(_as_drawn(plan), pointed=pointed, is_recalled=old.is_recalled)
    return plan


def keep_pointing(club: ClubFile, plan: Plan) -> None:
    if plan.kind == "drawn" and plan.pointed and not plan.is_recalled:
        answers = remembering.as_answers(plan)
        keep_answers(club, remembering.likeness(plan.sheet), answers)


def with_cells(plans: Sequence[Plan], cells: Sequence[tuple[str, str]]) -> list[Plan]:
    """Point at each address, like “Jan!B2:B9”. A tab's name alone is all of that tab."""
    result = list(plans)
    for address, meaning in cells:
        tab, mark, place = address.rpartition("!")
        if not mark and any(name_key(plan.sheet.name) == name_key(address) for plan in result):
            tab, place = address, "A1:ZZZ999999"
        named = [p for p in result if not tab or name_key(p.sheet.name) == name_key(tab.strip("'"))]
        if len(named) != 1:
            raise Refusal(f"“{address[:60]}” is not on one tab. Write it like Jan!B2:B9.")
        result = pointed_at(result, named[0], selection_at(place, meaning))
    return result


def as_tables_where_named(
    plans: Sequence[Plan], columns: Mapping[str, str], kind: Kind | None
) -> list[Plan]:
    """Read a sheet as a plain table if an answer is about one of its columns."""

    def chosen(plan: Plan) -> Plan:
        if plan.kind != "drawn":
            return plan
        table = plan_sheet(plan.sheet, kind if kind in KINDS else None)
        return table if any(map(table.takes, columns)) else plan

    return [chosen(plan) for plan in plans]


def how_to_fill(gap: Gap) -> str:
    """Word a gap for the command line, with the option that fills it."""
    tab = f"{gap.tab}!" if gap.tab else ""
    cells = tab + gap.cells.address if gap.cells else ""
    advice = {
        "day": 'Give --day "third Thursday", or --day 15.',
        "date": f'Give --date "{gap.about}=YYYY-MM-DD".',
        "year": "Give --year YYYY.",
        "dues": "Give --dues AMOUNT, with --as dues if that is all that the file holds.",
        "who": f'Say which with --who "{gap.about}=NAME".',
        "cells": f'Say what they are with --cells "{cells}=MEANING": '
        "names, subs, former, dates, wins, losses, buncos, babies, prizes, dues or nothing, "
        "or record for cells like 14/10/2. "
        "For a grid of who has paid, give --as dues --dues AMOUNT.",
        "balance": "Mend that line, or give --mend-balance to add one for the difference, "
        "or --trust-lines if the balance is the slip.",
    }
    return f"{gap.source}: {gap.words} {advice[gap.lack]}"
