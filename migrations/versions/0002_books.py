"""Accounts, voids, cash counts and cancelled nights; fundraisers; imports and statements; saves."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _saves_and_rounds()
    _ledger()
    _nights()
    _accounts_and_counts()
    _events()
    _tickets_held()
    _imports()
    _statements()
    _between_nights()


def _ledger() -> None:
    for name in ("account", "to_account", "category", "party", "reference"):
        op.add_column("ledger", sa.Column(name, sa.Text(), nullable=False, server_default=""))
    for name in ("prize", "charge", "reverses", "deposit"):
        op.add_column("ledger", sa.Column(name, sa.Integer()))
    op.add_column("ledger", sa.Column("void", sa.Date()))
    op.add_column("ledger", sa.Column("replaced_by", sa.Integer()))
    op.add_column("ledger", sa.Column("item", sa.Integer()))
    op.add_column("ledger", sa.Column("quantity", sa.Integer(), nullable=False, server_default="0"))
    op.create_index("ix_ledger_sums", "ledger", ["kind", "person_id", "night_id", "amount", "void"])
    # Format 0001 did not say when a check was deposited, so each counts as banked.
    op.execute("UPDATE ledger SET account = 'bank' WHERE method = 'check'")


def _nights() -> None:
    for name in ("cancelled", "reopened"):
        op.add_column("nights", sa.Column(name, sa.Boolean(), nullable=False, server_default="0"))
    op.add_column(
        "players", sa.Column("prize_method", sa.Text(), nullable=False, server_default="cash")
    )
    op.add_column(
        "players", sa.Column("keep_back", sa.Boolean(), nullable=False, server_default="0")
    )
    op.add_column("players", sa.Column("table", sa.Integer()))
    op.create_table(
        "deleted_nights",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("date", sa.Date(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_deleted_nights")),
    )


def _accounts_and_counts() -> None:
    op.create_table(
        "accounts",
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("own", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("key", name=op.f("pk_accounts")),
    )
    op.create_table(
        "cash_counts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("date", sa.Date(), nullable=False),
        sa.Column("counted", sa.Integer(), nullable=False),
        sa.Column("expected", sa.Integer(), nullable=False),
        sa.Column("night_id", sa.Integer()),
        sa.Column("pieces", sa.Text(), nullable=False),
        sa.Column("kept_as_float", sa.Integer(), nullable=False),
        sa.Column("checks", sa.Integer()),
        sa.Column("checks_expected", sa.Integer(), nullable=False),
        sa.Column("counters", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["night_id"],
            ["nights.id"],
            name=op.f("fk_cash_counts_night_id"),
            initially="DEFERRED",
            deferrable=True,
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_cash_counts")),
        sqlite_autoincrement=True,
    )


def _saves_and_rounds() -> None:
    op.create_table(
        "saves",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("token", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_saves")),
    )
    op.create_table(
        "accepted_rounds",
        sa.Column("night_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("round", sa.Integer(), autoincrement=False, nullable=False),
        sa.ForeignKeyConstraint(
            ["night_id"],
            ["nights.id"],
            name=op.f("fk_accepted_rounds_night_id"),
            initially="DEFERRED",
            deferrable=True,
        ),
        sa.PrimaryKeyConstraint("night_id", "round", name=op.f("pk_accepted_rounds")),
    )


def _refers(table: str, column: str, to: str) -> sa.ForeignKeyConstraint:
    name = op.f(f"fk_{table}_{column}")
    return sa.ForeignKeyConstraint([column], [to], name=name, initially="DEFERRED", deferrable=True)


def _of_event(table: str, *columns: Any, texts: str = "", numbers: str = "") -> None:
    op.create_table(
        table,
        sa.Column("night_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("position", sa.Integer(), autoincrement=False, nullable=False),
        *(sa.Column(name, sa.Text(), nullable=False) for name in texts.split()),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in numbers.split()),
        *columns,
        _refers(table, "night_id", "nights.id"),
        sa.PrimaryKeyConstraint("night_id", "position", name=op.f(f"pk_{table}")),
    )


def _events() -> None:
    _of_event("ticket_types", texts="name", numbers="price seats")
    _of_event(
        "tickets",
        sa.Column("holder", sa.Integer(), nullable=False),
        sa.Column("buyer", sa.Integer()),
        sa.Column("sits_with", sa.Integer()),
        sa.Column("day", sa.Date()),
        *(_refers("tickets", name, "people.id") for name in ("holder", "buyer", "sits_with")),
        texts="type status listed order number",
        numbers="price fee",
    )
    _of_event(
        "supporters",
        sa.Column("sponsor", sa.Boolean(), nullable=False),
        sa.Column("on_screen", sa.Boolean(), nullable=False),
        sa.Column("thanked", sa.Date()),
        texts="name contact address email phone in_return asked last_time",
        numbers="return_value",
    )
    _of_event(
        "gifts",
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("is_pledge", sa.Boolean(), nullable=False),
        texts="supporter what",
        numbers="key amount",
    )
    _of_event("lots", texts="title about donor", numbers="key number value opening step")
    _of_event("wares", texts="name category bundles", numbers="key price")
    _of_event("letters", texts="wording signer charity number")


def _imports() -> None:
    op.create_table(
        "import_answers",
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("header", "asked", "answer")),
        sa.PrimaryKeyConstraint("header", "asked", name=op.f("pk_import_answers")),
    )


def _statements() -> None:
    def required(kind: Any, *names: str) -> list[sa.Column[Any]]:
        return [sa.Column(name, kind, nullable=False) for name in names]

    op.create_table(
        "statement_rows",
        *required(sa.Integer(), "id"),
        *required(sa.Text(), "account", "by_id", "by_look"),
        *required(sa.Boolean(), "pending", "dismissed"),
        *required(sa.Integer(), "entry"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_statement_rows")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "statement_ties",
        sa.Column("entry", sa.Integer(), autoincrement=False, nullable=False),
        *required(sa.Text(), "account"),
        *required(sa.Integer(), "amount"),
        *required(sa.Date(), "day"),
        sa.PrimaryKeyConstraint("entry", "account", name=op.f("pk_statement_ties")),
    )
    op.create_table(
        "agreements",
        *required(sa.Integer(), "id"),
        *required(sa.Text(), "account"),
        *required(sa.Date(), "day"),
        *required(sa.Integer(), "balance"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_agreements")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "payer_names",
        *required(sa.Text(), "name"),
        *required(sa.Integer(), "person_id"),
        _refers("payer_names", "person_id", "people.id"),
        sa.PrimaryKeyConstraint("name", name=op.f("pk_payer_names")),
    )


def _between_nights() -> None:
    added = {"people": ("address", "birthday", "pays_as", "notes"), "nights": ("starts", "place")}
    for table, names in added.items():
        for name in names:
            op.add_column(table, sa.Column(name, sa.Text(), nullable=False, server_default=""))
    op.create_table(
        "habits",
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("key", "value")),
        sa.PrimaryKeyConstraint("key", name=op.f("pk_habits")),
    )


def _tickets_held() -> None:
    """Format 0001 had a key on the holder. A refund left her a pay-in of nothing."""
    op.execute("""
        INSERT INTO tickets
            (night_id, position, holder, buyer, type, status, listed, "order", number, price, fee)
        SELECT night_id, row_number() OVER (PARTITION BY night_id ORDER BY position) - 1, person_id,
            coalesce(
                (SELECT id FROM people WHERE name_key = bought_by),
                (SELECT spellings.person_id FROM spellings WHERE name_key = bought_by)
            ),
            '', CASE WHEN back AND NOT charged THEN 'refunded' ELSE 'valid' END, ticket, '', '',
            CASE WHEN charged THEN charged ELSE back END, 0
        FROM (
            SELECT p.night_id, p.position, p.person_id, p.ticket,
                substr(p.ticket, 1, length(rtrim(p.ticket, '0123456789')) - 1) AS bought_by,
                coalesce(sum(l.amount * (l.kind = 'pay_in')), 0) AS charged,
                coalesce(sum(l.amount * (l.kind = 'refund')), 0) AS back
            FROM players AS p
            LEFT JOIN ledger AS l ON l.night_id = p.night_id AND l.person_id = p.person_id
            WHERE p.ticket != '' GROUP BY p.night_id, p.person_id
        )
    """)
