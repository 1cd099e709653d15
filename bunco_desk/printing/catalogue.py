"""The catalogue lists every sheet that can be printed, with the options that it takes.

It names each sheet's document without importing it, so that --help need not load Qt. To add a
sheet, write its document in `sheets/` and give it a row in `CATALOGUE`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from importlib import import_module
from typing import TYPE_CHECKING, Annotated, Any

from bunco_desk.bundled import bundled
from bunco_desk.domain.basics.money import format_amount
from bunco_desk.domain.basics.words import count, day_name
from bunco_desk.printing.options import DropDown, Option, TickBox, TickList, options_with_controls

if TYPE_CHECKING:
    from bunco_desk.domain.model.night import Night
    from bunco_desk.domain.model.seasons import Season
    from bunco_desk.domain.reconciling.statements import Agreement
    from bunco_desk.printing.document import Document
    from bunco_desk.storage.club_file import ClubFile

PAPERS = {"letter": (612.0, 792.0), "a4": (595.0, 842.0)}  # in points
REPLY_DAYS = 3  # how long before the night an invitation usually asks for an answer


def _lane_choices(club: "ClubFile") -> list[tuple[int, str]]:
    from bunco_desk.domain.fundraiser.tickets import MOST_LANES

    return [(0, "As many as it needs"), *((n, str(n)) for n in range(1, MOST_LANES + 1))]


def _deposit_choices(club: "ClubFile") -> list[tuple[int, str]]:
    from bunco_desk.services.club.clubs import club_details
    from bunco_desk.services.reporting.bank_papers import deposit_slips

    sign = club_details(club).currency
    return [
        (slip.number, f"{day_name(slip.day)}, {format_amount(slip.total, sign)}")
        for slip in reversed(deposit_slips(club))
    ]


def _statement_choices(club: "ClubFile") -> list[tuple[str, str]]:
    from bunco_desk.services.bookkeeping.accounts import account_names
    from bunco_desk.services.reporting.bank_papers import agreed_statements

    names = account_names(club)
    return [
        (statement_choice(club, agreed), f"{day_name(agreed.day)}, {names[agreed.account]}")
        for agreed in reversed(agreed_statements(club))
    ]


def _reply_to_choices(club: "ClubFile") -> list[tuple[str, str]]:
    from bunco_desk.services.club.members import everyone

    people = everyone(club).values()
    names = [person.name for person in people if person.role == "member" and not person.archived]
    return [("", "The host, or a blank"), *((name, name) for name in names)]


def _reply_by_choices(club: "ClubFile") -> list[tuple[str, str]]:
    days = [(str(n), f"{count(n, 'day')} before") for n in (1, 2, REPLY_DAYS, 7, 14)]
    return [*days, ("blank", "A blank to fill in")]


def statement_choice(club: "ClubFile", agreement: "Agreement") -> str:
    """Return the value of the option `statement` that picks this agreement."""
    from bunco_desk.services.bookkeeping.accounts import account_names

    return f"{agreement.day} {account_names(club)[agreement.account]}"


_DEPOSIT = DropDown(
    "Deposit", "--deposit", "for `deposit-slip`: its number in the ledger", "N", _deposit_choices
)
_STATEMENT = DropDown(
    "Statement", "--statement", "for `reconciliation`: its last day", "DATE", _statement_choices
)
_NAMES = TickBox("Names on the cards", "--blank", "no names on the score cards", needs_players=True)
_PHOTO_CARDS = TickBox("Cards to read from a photo", "--photo-cards", "those cards in the `kit`")
LARGE_PRINT = TickBox(
    "Large print",
    "--large-print",
    "16 pt or more, for `score-cards`, `table-tallies`, `rules`, `standings` and the `kit`",
)
_KIT_PARTS = TickList(
    "In the kit",
    "--leave-out",
    "sheets of the `kit`",
    (
        ("checklist", "Checklist"),
        ("sign-in", "Sign-in sheet"),
        ("seating", "Seating, once seated"),
        ("rotation", "Rotation tracker"),
        ("rules", "Rules"),
        ("table-signs", "Table signs"),
        ("table-tallies", "Table tallies"),
        ("score-cards", "Score cards"),
        ("ghost-card", "Ghost cards, if needed"),
    ),
    reusable=("checklist", "rules", "table-signs"),
)
_REPLY_TO = DropDown(
    "RSVP to", "--reply-to", "for `invitation`, in place of the host", "NAME", _reply_to_choices
)
_REPLY_BY = DropDown(
    "RSVP by", "--reply-by", "for `invitation`: days before, or `blank`", "DAYS", _reply_by_choices
)
_LANES = DropDown("Lanes", "--lanes", "for `door-list`", "N", _lane_choices)
_ADDRESSES = TickBox(
    "Addresses",
    "--private",
    "addresses on `hosts` and `phone-list`",
    accessible_name="With home addresses",
    is_private=True,
)
_ADDRESSES_AND_BIRTHDAYS = replace(_ADDRESSES, label="Addresses and birthdays")


@dataclass(frozen=True, slots=True)
class NoOptions:
    """A sheet with these options has nothing to choose."""


@dataclass(frozen=True, slots=True)
class RoomOptions:
    """These set how many players a sheet is for. `None` leaves that to the night or the club."""

    headcount: int | None = None


@dataclass(frozen=True, slots=True)
class CardOptions:
    """These set how many score cards there are, and whether they have names."""

    headcount: int | None = None
    named_cards: Annotated[bool, _NAMES] = True


@dataclass(frozen=True, slots=True)
class LargePrintOptions:
    """These set whether a sheet is in large print."""

    large_print: Annotated[bool, LARGE_PRINT] = False


@dataclass(frozen=True, slots=True)
class LargeRoomOptions(RoomOptions):
    """These set how many players a sheet is for, and whether it is in large print."""

    large_print: Annotated[bool, LARGE_PRINT] = False


@dataclass(frozen=True, slots=True)
class ScoreCardOptions(CardOptions):
    """These add large print, which the cards that are read from a photo cannot have."""

    large_print: Annotated[bool, LARGE_PRINT] = False


@dataclass(frozen=True, slots=True)
class InvitationOptions:
    """These set whom to reply to, by name, and how many days before the night."""

    reply_to: Annotated[str, _REPLY_TO] = ""  # empty for the host
    reply_by: Annotated[str, _REPLY_BY] = str(REPLY_DAYS)


@dataclass(frozen=True, slots=True)
class KitOptions:
    """These set the size of the kit, which kind of card it has, and what is left out."""

    headcount: int | None = None
    named_cards: Annotated[bool, _NAMES] = True
    photo_cards: Annotated[bool, _PHOTO_CARDS] = False
    large_print: Annotated[bool, LARGE_PRINT] = False
    left_out: Annotated[Sequence[str], _KIT_PARTS] = ()


@dataclass(frozen=True, slots=True)
class NameTagOptions:
    """These set whether the name tags are filled in."""

    named_cards: Annotated[bool, _NAMES] = True


@dataclass(frozen=True, slots=True)
class HostScheduleOptions:
    """These set whether the schedule gives each host's address."""

    private: Annotated[bool, _ADDRESSES] = False


@dataclass(frozen=True, slots=True)
class PhoneListOptions:
    """These set whether the phone list gives addresses and birthdays."""

    private: Annotated[bool, _ADDRESSES_AND_BIRTHDAYS] = False


@dataclass(frozen=True, slots=True)
class ReportOptions:
    """These set the report's period. `None` means the night, or else the latest season."""

    period: "Season | None" = None


@dataclass(frozen=True, slots=True)
class DoorListOptions:
    """These set how many lanes the door has. With 0, it has as many as the list needs."""

    lanes: Annotated[int, _LANES] = 0


@dataclass(frozen=True, slots=True)
class DepositOptions:
    """These pick a deposit by its number in the ledger, or with 0 the latest."""

    deposit: Annotated[int, _DEPOSIT] = 0
    account: str = ""  # the name of the one that it went into; empty for any
    of_night: int | None = None  # whose money it must have


@dataclass(frozen=True, slots=True)
class ReconciliationOptions:
    """These pick a statement that agreed, by default the latest."""

    statement: Annotated[str, _STATEMENT] = ""  # its last day, and perhaps then its account's name
    account: str = ""  # a name; empty for any
    of_night: int | None = None  # whose money it must cover


@dataclass(frozen=True, slots=True)
class Sheet:
    """A sheet is one row of the catalogue."""

    label: str
    document: str  # a module of `sheets`, and its class
    options_type: type[Any] = NoOptions  # what that class's `read` takes
    for_cause: bool = False  # only a fundraiser is offered it
    of_club: bool = False  # it outlasts the night, and takes neither its theme nor its headcount
    # What it can be printed of. Until the club has one of those, it is not offered.
    subjects: Callable[["ClubFile"], Sequence[object]] | None = None
    looks_back: bool = False  # it is usually wanted of the night that was last played

    def is_offered(self, club: "ClubFile", night: "Night | None") -> bool:
        """Return whether the Print page lists this sheet for this night."""
        if self.for_cause and not (night and night.kind == "fundraiser"):
            return False
        return self.subjects is None or bool(self.subjects(club))

    def takes(self, option: str) -> bool:
        return any(field.name == option for field in fields(self.options_type))

    @property
    def module(self) -> str:
        return f"{__package__}.sheets.{self.document.partition('.')[0]}"

    @property
    def document_type(self) -> "type[Document]":
        class_name = self.document.partition(".")[2]
        document_type: type[Document] = getattr(import_module(self.module), class_name)
        return document_type

    @property
    def options(self) -> list[Option]:
        """Return the options that have a control on the Print page, and a flag."""
        return options_with_controls(self.options_type)

    def read(
        self, club: "ClubFile", night: "Night | None", choices: Mapping[str, object]
    ) -> "Document":
        """Read the sheet's document. Of the `choices`, it takes those that name its own options."""
        options = self.options_type(**{name: choices[name] for name in choices if self.takes(name)})
        with club.reading():
            return self.document_type.read(club, night, options)


CATALOGUE = {
    "kit": Sheet("The whole kit", "kit.Kit", KitOptions),
    "rules": Sheet("Rules", "rules.RulesSheet", LargeRoomOptions),
    "score-cards": Sheet("Score cards", "cards.ScoreCards", ScoreCardOptions),
    "photo-cards": Sheet("Photo cards", "photo_cards.PhotoCards", CardOptions),
    "table-tallies": Sheet("Table tallies", "tallies.TableTallies", LargeRoomOptions),
    "ghost-card": Sheet("Ghost cards", "cards.GhostCards"),
    "rotation": Sheet("Rotation tracker", "game.RotationTracker", RoomOptions),
    "table-signs": Sheet("Table signs", "game.TableSigns", RoomOptions),
    "sign-in": Sheet("Sign-in sheet", "lists.SignInSheet", RoomOptions),
    "seating": Sheet("Seating list", "lists.SeatingList", RoomOptions),
    "name-tags": Sheet("Name tags", "keepsakes.NameTags", NameTagOptions),
    "envelopes": Sheet("Envelope labels", "keepsakes.EnvelopeLabels", RoomOptions),
    "results": Sheet("The night's results", "results.NightResults", RoomOptions, looks_back=True),
    "standings": Sheet("Standings", "results.SeasonStandings", LargePrintOptions, looks_back=True),
    "certificates": Sheet("Certificates", "keepsakes.Certificates", of_club=True),
    "invitation": Sheet("Invitation", "invitation.Invitation", InvitationOptions),
    "hosts": Sheet("Host schedule", "club.HostSchedule", HostScheduleOptions, of_club=True),
    "phone-list": Sheet("Phone list", "club.PhoneList", PhoneListOptions, of_club=True),
    "treasurer": Sheet("Treasurer's report", "money.TreasurersReport", ReportOptions),
    "cash-count": Sheet("Cash count", "money.CashCountSheet"),
    "deposit-slip": Sheet(
        "Deposit slip", "bank.DepositSlip", DepositOptions, of_club=True, subjects=_deposit_choices
    ),
    "reconciliation": Sheet(
        "Reconciliation",
        "bank.ReconciliationSheet",
        ReconciliationOptions,
        of_club=True,
        subjects=_statement_choices,
    ),
    "board-summary": Sheet("The board's summary", "board.BoardSheet", for_cause=True),
    "door-list": Sheet("Door list", "fundraiser.DoorList", DoorListOptions, for_cause=True),
    "bid-sheets": Sheet("Bid sheets", "fundraiser.BidSheets", for_cause=True),
    "receipts": Sheet("Receipts", "receipts.Receipts", for_cause=True),
    "basket-labels": Sheet("Basket labels", "raffle.BasketLabels", for_cause=True),
    "raffle-winners": Sheet("Raffle winners", "raffle.RaffleWinners", for_cause=True),
    "thank-yous": Sheet("Thank-you letters", "letters.ThankYouLetters", for_cause=True),
}


def sheet_of(document: "Document") -> Sheet:
    """Return the row of the catalogue that names a document's class."""
    module = type(document).__module__.rpartition(".")[2]
    rows = {sheet.document: sheet for sheet in CATALOGUE.values()}
    return rows[f"{module}.{type(document).__name__}"]


def all_options() -> list[Option]:
    """Return every sheet's options that have a control, with each control once."""
    by_control = {option.control: option for row in CATALOGUE.values() for option in row.options}
    return list(by_control.values())


def theme_keys() -> list[str]:
    return sorted(path.stem for path in (bundled("resources") / "themes").glob("*.json"))
