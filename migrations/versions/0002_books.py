"""Accounts, voids, cash counts and cancelled nights; a token for each save; accepted rounds."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _saves_and_rounds()
    _ledger()
    _nights()
    _accounts_and_counts()


def _ledger() -> None:
    for name in ("account", "to_account", "category", "party", "reference"):
        op.add_column("ledger", sa.Column(name, sa.Text(), nullable=False, server_default=""))
    for name in ("prize", "charge", "reverses", "deposit"):
        op.add_column("ledger", sa.Column(name, sa.Integer()))
    op.add_column("ledger", sa.Column("void", sa.Date()))
    op.add_column("ledger", sa.Column("replaced_by", sa.Integer()))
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
