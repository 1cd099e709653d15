"""What can be printed. Kept apart from the drawing, so that --help need not load Qt."""

from bunco_desk.bundled import bundled

SHEETS = {
    "kit": "The whole kit",
    "rules": "Rules",
    "score-cards": "Score cards",
    "table-tallies": "Table tallies",
    "ghost-card": "Ghost cards",
    "rotation": "Rotation tracker",
    "table-signs": "Table signs",
    "sign-in": "Sign-in sheet",
    "seating": "Seating list",
    "results": "The night's results",
    "standings": "Standings",
    "treasurer": "Treasurer's report",
    "cash-count": "Cash count",
    "door-list": "Door list",
    "bid-sheets": "Bid sheets",
    "thank-yous": "Thank-you letters",
}
EVENT_SHEETS = ("door-list", "bid-sheets", "thank-yous")  # only a fundraiser is offered these
PAPERS = {"letter": (612.0, 792.0), "a4": (595.0, 842.0)}  # in points


def theme_keys() -> list[str]:
    return sorted(path.stem for path in (bundled("resources") / "themes").glob("*.json"))
