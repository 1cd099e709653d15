"""This is the released catalogue. It lists the sheets that a `Job` can print, and gains no more."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class SheetKind:
    """A kind names in `maker` the released module and function that give a job's pages."""

    label: str
    maker: str
    for_cause: bool = False  # only a fundraiser is offered it
    options: tuple[str, ...] = ()  # the fields of a job that can be set for it alone
    of_club: bool = False  # it outlasts the night, and takes neither its theme nor its headcount


_NAMED, _PRIVATE = ("named_cards",), ("private",)
KINDS = {
    "kit": SheetKind("The whole kit", "kit.whole_kit", options=(*_NAMED, "photo_cards")),
    "rules": SheetKind("Rules", "game_sheets.rules_sheet"),
    "score-cards": SheetKind("Score cards", "cards.score_cards", options=_NAMED),
    "photo-cards": SheetKind("Photo cards", "photo_cards.photo_cards", options=_NAMED),
    "table-tallies": SheetKind("Table tallies", "lists.table_tallies"),
    "ghost-card": SheetKind("Ghost cards", "cards.ghost_cards"),
    "rotation": SheetKind("Rotation tracker", "game_sheets.rotation_sheet"),
    "table-signs": SheetKind("Table signs", "game_sheets.table_signs"),
    "sign-in": SheetKind("Sign-in sheet", "lists.sign_in"),
    "seating": SheetKind("Seating list", "lists.seating_list"),
    "name-tags": SheetKind("Name tags", "keepsakes.name_tags", options=_NAMED),
    "envelopes": SheetKind("Envelope labels", "keepsakes.envelope_labels"),
    "results": SheetKind("The night's results", "lists.results"),
    "standings": SheetKind("Standings", "lists.standings"),
    "certificates": SheetKind("Certificates", "keepsakes.certificates", of_club=True),
    "invitation": SheetKind("Invitation", "club_sheets.invitation"),
    "hosts": SheetKind("Host schedule", "club_sheets.hosts", options=_PRIVATE, of_club=True),
    "phone-list": SheetKind("Phone list", "club_sheets.phone_list", options=_PRIVATE, of_club=True),
    "treasurer": SheetKind("Treasurer's report", "money_sheets.treasurer"),
    "cash-count": SheetKind("Cash count", "money_sheets.cash_count"),
    "door-list": SheetKind("Door list", "event_sheets.door_list", True, ("lanes",)),
    "bid-sheets": SheetKind("Bid sheets", "event_sheets.bid_sheets", True),
    "thank-yous": SheetKind("Thank-you letters", "event_sheets.thank_yous", True),
}
SHEETS = {key: kind.label for key, kind in KINDS.items()}
