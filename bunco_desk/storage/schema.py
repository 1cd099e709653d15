"""This module declares the tables of a club file.

Nothing cascades: every row is written and deleted on purpose, and a migration that rebuilds a
table cannot take its children with it. Ids are never reused, because undo brings rows back.
"""

from typing import Any

from sqlalchemy import (
    Boolean,
    Column,
    Date,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)


# Checked at the commit, so that an action, and its undoing, can write rows in any order.
_DEFERRED: dict[str, Any] = {"deferrable": True, "initially": "DEFERRED"}


def _refers_to(column: str) -> ForeignKey:
    return ForeignKey(column, **_DEFERRED)


def _required(name: str, kind: Any, *args: Any, **options: Any) -> Column[Any]:
    return Column(name, kind, *args, nullable=False, **options)


def _later(name: str, kind: Any, standard: str) -> Column[Any]:
    """Declare a column that format 0001 did not have."""
    return _required(name, kind, server_default=standard)


def _key(name: str, *args: Any) -> Column[Any]:
    return Column(name, Integer, *args, primary_key=True, autoincrement=False)


def _person(name: str) -> Column[Any]:
    return Column(name, Integer, _refers_to("people.id"))


def _numbered(name: str, *columns: Any) -> Table:
    key = Column("id", Integer, primary_key=True)
    return Table(name, metadata, key, *columns, sqlite_autoincrement=True)


def _at_table(name: str, *columns: Any) -> Table:
    place = ["night_id", "round", "table_no"]
    parent = ForeignKeyConstraint(
        place, [f"night_tables.{column}" for column in place], **_DEFERRED
    )
    return Table(name, metadata, *map(_key, place), *columns, parent, sqlite_with_rowid=False)


club = Table(
    "club",
    metadata,
    _key("id"),
    _required("name", Text),
    _required("currency", Text),
    _required("rules", Text),
    _required("pot", Text),
)

# The club's own ways that are no rules: its usual time, and the wording of its messages.
habits = Table("habits", metadata, Column("key", Text, primary_key=True), _required("value", Text))

presets = _numbered(
    "presets",
    _required("name", Text, unique=True),
    _required("rules", Text),
    _required("pot", Text),
)

people = _numbered(
    "people",
    _required("name", Text),
    _required("name_key", Text, unique=True),
    _required("role", Text),
    Column("email", Text),
    Column("phone", Text),
    _person("couple_with"),
    _required("archived", Boolean),
    *(_later(name, Text, "") for name in ("address", "birthday", "pays_as", "notes")),
    _later("former_surnames", Text, ""),
    Column("call_order", Integer),
    Column("stays_at", Integer),
)

# Other spellings of a person's name, which imports recognise.
spellings = Table(
    "spellings",
    metadata,
    Column("name_key", Text, primary_key=True),
    _required("person_id", Integer, _refers_to("people.id")),
)

nights = _numbered(
    "nights",
    _required("date", Date),
    _required("title", Text),
    _person("host_id"),
    _person("co_host_id"),
    _required("theme", Text),
    _required("kind", Text),
    _required("cause", Text),
    _required("goal", Integer),
    _required("in_standings", Boolean),
    _required("finished", Boolean),
    _required("entry", Text),
    _required("partial", Boolean),
    _required("keeps_points", Boolean),
    _required("rules", Text),
    _required("pot", Text),
    _required("ghosts", Text),
    _later("cancelled", Boolean, "0"),
    _later("reopened", Boolean, "0"),
    _later("starts", Text, ""),
    _later("place", Text, ""),
    Column("locked", Date),
    _later("note", Text, ""),
    UniqueConstraint("date", "title"),
)

# So that their voids can say which night, and a night that is entered again is known.
deleted_nights = Table(
    "deleted_nights", metadata, _key("id"), _required("date", Date), _required("title", Text)
)

players = Table(
    "players",
    metadata,
    _key("night_id", _refers_to("nights.id")),
    _key("person_id", _refers_to("people.id")),
    _required("position", Integer),
    _required("absent", Boolean),
    _required("ticket", Text),
    _person("stands_in_for"),
    _person("couple_with"),
    Column("pin", Integer),
    _required("pin_all_night", Boolean),
    _required("arrives", Integer),
    Column("leaves", Integer),
    _required("card", Text),
    Column("wins", Integer),
    Column("losses", Integer),
    Column("buncos", Integer),
    Column("babies", Integer),
    Column("points", Integer),
    _later("prize_method", Text, "cash"),
    _later("keep_back", Boolean, "0"),
    Column("table", Integer),
    _later("won", Text, ""),  # a JSON list of each past prize's name and amount
)

# Who was picked for, paid, or is waiting for the prize at `position` in the night's pot.
prize_people = Table(
    "prize_people",
    metadata,
    _key("night_id", _refers_to("nights.id")),
    _key("position"),
    _key("person_id", _refers_to("people.id")),
    _required("picked", Boolean),
    _required("held", Boolean),
    Column("paid", Integer),
)

night_tables = Table(
    "night_tables",
    metadata,
    _key("night_id", _refers_to("nights.id")),
    _key("round"),
    _key("table_no"),
    _required("rolls", Text),
    _required("roll_off", Text),
    _required("rolling", Boolean),
    sqlite_with_rowid=False,
)

# A seat has a person, a ghost's number, or neither while it is empty.
seats = _at_table(
    "seats",
    _key("side"),
    _key("position"),
    _person("person_id"),
    Column("ghost", Integer),
    Column("won", Boolean),
    Column("points", Integer),
)

marks = _at_table(
    "marks",
    _key("position"),
    _required("mark", Text),
    _required("person_id", Integer, _refers_to("people.id")),
)

# Rounds whose seats do not follow from the one before, but were accepted as played.
accepted_rounds = Table(
    "accepted_rounds", metadata, _key("night_id", _refers_to("nights.id")), _key("round")
)

replies = Table(
    "replies",
    metadata,
    _key("night_id", _refers_to("nights.id")),
    _key("person_id", _refers_to("people.id")),
    _required("coming", Boolean),
    _person("sub_id"),
)

seasons = _numbered(
    "seasons",
    _required("name", Text, unique=True),
    _required("start", Date),
    _required("end", Date),
    _required("rank_by", Text),
    Column("best", Integer),
    Column("min_nights", Integer),
    _required("closed", Boolean),
    Column("one_night_in", Integer),
    _later("from_first_visit", Boolean, "0"),
)

season_roles = Table(
    "season_roles",
    metadata,
    _key("season_id", _refers_to("seasons.id")),
    _key("person_id", _refers_to("people.id")),
    _required("role", Text),
)

season_picks = Table(
    "season_picks",
    metadata,
    _key("season_id", _refers_to("seasons.id")),
    Column("award", Text, primary_key=True),
    _key("person_id", _refers_to("people.id")),
)

# Movements and claims. A row whose `void` is set is in no total.
ledger = _numbered(
    "ledger",
    _required("kind", Text),
    _required("date", Date),
    _required("amount", Integer),
    _person("person_id"),
    _required("what", Text),
    _required("method", Text),
    Column("night_id", Integer, _refers_to("nights.id"), index=True),
    # No foreign keys: the money outlives the night that left a carry, and an award's season.
    Column("from_night", Integer),
    Column("season_id", Integer),
    *(
        _later(name, Text, "")
        for name in ("account", "to_account", "category", "party", "reference")
    ),
    *(Column(name, Integer) for name in ("prize", "charge", "reverses", "deposit")),
    Column("void", Date),
    Column("replaced_by", Integer),
    Column("item", Integer),
    _later("quantity", Integer, "0"),
    Column("payment", Integer, index=True),
    _person("payer_id"),
    Column("follows", Integer),
    _later("uses_any_credit", Boolean, "0"),
    _later("void_by_import", Boolean, "0"),
    Column("recorded_in", Integer),
)
Index("ix_ledger_payers", ledger.c.person_id, sqlite_where=ledger.c.payer_id.is_not(None))
Index(
    "ix_ledger_sums",
    *(ledger.c[name] for name in ("kind", "person_id", "night_id", "amount", "void")),
)


def _of_event(name: str, *columns: Any, texts: str = "", numbers: str = "") -> Table:
    """Declare a table of a night's records, in order. Columns are named as the record's fields."""
    return Table(
        name,
        metadata,
        _key("night_id", _refers_to("nights.id")),
        _key("position"),
        *(_required(column, Text) for column in texts.split()),
        *(_required(column, Integer) for column in numbers.split()),
        *columns,
    )


ticket_types = _of_event(
    "ticket_types", _later("is_at_door", Boolean, "0"), texts="name", numbers="price seats"
)
tickets = _of_event(
    "tickets",
    _required("holder", Integer, _refers_to("people.id")),
    _person("buyer"),
    _person("sits_with"),
    Column("day", Date),
    _later("was_passed", Boolean, "0"),
    texts="type status listed order number",
    numbers="price fee",
)
supporters = _of_event(
    "supporters",
    _required("sponsor", Boolean),
    _required("on_screen", Boolean),
    Column("thanked", Date),
    _later("thanked_for", Integer, "0"),
    texts="name contact address email phone in_return asked last_time",
    numbers="return_value",
)
gifts = _of_event(
    "gifts",
    _required("day", Date),
    _required("is_pledge", Boolean),
    texts="supporter what",
    numbers="key amount",
)
lots = _of_event("lots", texts="title about donor", numbers="key number value opening step")
baskets = _of_event(
    "baskets",
    _required("is_open_to_winners", Boolean),
    texts="title about donor",
    numbers="key number value",
)
draws = _of_event("draws", _person("person"), texts="name ticket claim", numbers="basket")
worths = _of_event("worths", texts="benefit name", numbers="amount")
wares = _of_event("wares", texts="name category bundles", numbers="key price")
letters = _of_event("letters", texts="wording signer charity number")

# Only the accounts that the secretary has added, renamed or marked as her own.
accounts = Table(
    "accounts",
    metadata,
    Column("key", Text, primary_key=True),
    _required("name", Text),
    _required("own", Boolean),
)

# What has changed in a fundraiser since it was finished, for its report and its audit.
night_changes = _numbered(
    "night_changes",
    _required("night_id", Integer, _refers_to("nights.id"), index=True),
    _required("day", Date),
    _required("action", Text),
    _required("what", Text),
    Column("before", Integer),
    Column("after", Integer),
    _required("was_locked", Boolean),
)

cash_counts = _numbered(
    "cash_counts",
    _required("date", Date),
    _required("counted", Integer),
    _required("expected", Integer),
    Column("night_id", Integer, _refers_to("nights.id")),
    _required("pieces", Text),
    _required("kept_as_float", Integer),
    Column("checks", Integer),
    _required("checks_expected", Integer),
    _required("counters", Text),
)

# What the secretary said that a column, or a value in one, means in files with this header.
import_answers = Table(
    "import_answers",
    metadata,
    Column("header", Text, primary_key=True),
    Column("asked", Text, primary_key=True),
    _required("answer", Text),
)
# The movements that a secretary's own checkbook brought, each as that checkbook last worded it.
checkbook_lines = Table(
    "checkbook_lines",
    metadata,
    _key("entry"),
    _required("account", Text),
    _required("opened", Date),  # the checkbook's first day, which tells it from another year's
    _required("what", Text),
    _required("reference", Text),
)
# Fingerprints of the statement rows that have been settled. Nothing else of a row is kept.
statement_rows = _numbered(
    "statement_rows",
    *(_required(name, Text) for name in ("account", "by_id", "by_look")),
    *(_required(name, Boolean) for name in ("pending", "dismissed")),
    _required("entry", Integer),
    Column("was_recorded", Boolean, nullable=False, server_default="0"),
)
# No foreign key: a tick that is taken back leaves the ledger.
statement_ties = Table(
    "statement_ties",
    metadata,
    _key("entry"),
    Column("account", Text, primary_key=True),
    _required("amount", Integer),
    _required("day", Date),
)
agreements = _numbered(
    "agreements",
    _required("account", Text),
    _required("day", Date),
    _required("balance", Integer),
    Column("outstanding", Text),  # a JSON list; format 0002 kept none
)
# A name that pays for a person, such as a spouse's. It is no spelling of the person's own.
payer_names = Table(
    "payer_names",
    metadata,
    Column("name", Text, primary_key=True),
    _required("person_id", Integer, _refers_to("people.id")),
)
actions = _numbered(
    "actions",
    _required("at", Text),
    _required("label", Text),
    _required("state", Text, index=True),
    Column("night_id", Integer),
    Column("round", Integer),
    Column("table_no", Integer),
)

changes = Table(
    "changes",
    metadata,
    Column("id", Integer, primary_key=True),
    _required("action_id", Integer, _refers_to("actions.id"), index=True),
    _required("table_name", Text),
    Column("old", Text),
    Column("new", Text),
)


# A random token for each of the latest saves, which tells one version of a club from another.
saves = Table(
    "saves", metadata, Column("id", Integer, primary_key=True), _required("token", Integer)
)


def journaled_tables() -> list[Table]:
    """Return every table but the journal's own. A new table gets undo by being declared here."""
    return [table for table in metadata.tables.values() if table not in (actions, changes, saves)]
