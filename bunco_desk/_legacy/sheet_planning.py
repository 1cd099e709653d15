"""The released home of these names."""

from bunco_desk.exchange.sheets.headers import figure_named
from bunco_desk.exchange.sheets.layout import for_kind, plan_file, plan_sheet, replanned
from bunco_desk.exchange.sheets.plan import Kind, Plan

__all__ = ["Kind", "Plan", "figure_named", "for_kind", "plan_file", "plan_sheet", "replanned"]
