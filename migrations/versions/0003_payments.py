"""This format adds payments with lines and a payer, locking, and what a statement left out.

It also gives a night a note, and a person former surnames and a place on the call list.
A person can stay at one table, and a season can rank as a drop-in group does.
A fundraiser gains baskets with their draws, a ticket type for the door, and what seats are worth.
"""

from collections import defaultdict
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _add_to_the_ledger()
    _make_one_kind_of_transfer()
    _name_payers()
    _name_charges()
    _tie_checks_to_transfers()
    _join_lines()
    _set_apart_guests_credit()
    _add_locking()
    _add_the_raffle()
    _add_checkbook_lines()
    thanked_for = sa.Column("thanked_for", sa.Integer(), nullable=False, server_default="0")
    op.add_column("supporters", thanked_for)
    op.add_column("statement_rows", _flag("was_recorded"))
    op.add_column("agreements", sa.Column("outstanding", sa.Text()))
    op.add_column("nights", _words("note"))
    op.add_column("people", _words("former_surnames"))
    op.add_column("people", sa.Column("call_order", sa.Integer()))
    op.add_column("people", sa.Column("stays_at", sa.Integer()))
    op.add_column("seasons", sa.Column("one_night_in", sa.Integer()))
    op.add_column("seasons", _flag("from_first_visit"))
    op.add_column("players", _words("won"))


def _add_checkbook_lines() -> None:
    op.create_table(
        "checkbook_lines",
        sa.Column("entry", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("account", sa.Text(), nullable=False),
        sa.Column("opened", sa.Date(), nullable=False),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("what", "reference")),
        sa.PrimaryKeyConstraint("entry", name=op.f("pk_checkbook_lines")),
    )


def _words(name: str) -> sa.Column[str]:
    return sa.Column(name, sa.Text(), nullable=False, server_default="")


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean(), nullable=False, server_default="0")


def _refers(table: str, column: str, to: str) -> sa.ForeignKeyConstraint:
    name = op.f(f"fk_{table}_{column}")
    return sa.ForeignKeyConstraint([column], [to], name=name, initially="DEFERRED", deferrable=True)


def _rows(query: str) -> list[Any]:
    return list(op.get_bind().exec_driver_sql(query))


def _set(column: str, values: dict[int, int]) -> None:
    for entry, value in values.items():
        update = f"UPDATE ledger SET {column} = ? WHERE id = ?"
        op.get_bind().exec_driver_sql(update, (value, entry))


def _add_to_the_ledger() -> None:
    op.add_column("ledger", sa.Column("payment", sa.Integer()))
    # A foreign key needs the table rebuilt, which would forget the ids of rows that were erased.
    last_ids = _rows("SELECT seq FROM sqlite_sequence WHERE name = 'ledger'")
    with op.batch_alter_table("ledger", table_kwargs={"sqlite_autoincrement": True}) as table:
        table.add_column(sa.Column("payer_id", sa.Integer()))
        deferred: dict[str, Any] = {"deferrable": True, "initially": "DEFERRED"}
        table.create_foreign_key("fk_ledger_payer_id", "people", ["payer_id"], ["id"], **deferred)
    for (last_id,) in last_ids:
        op.execute("DELETE FROM sqlite_sequence WHERE name = 'ledger'")
        op.execute(f"INSERT INTO sqlite_sequence VALUES ('ledger', {int(last_id)})")
    op.add_column("ledger", sa.Column("follows", sa.Integer()))
    op.add_column("ledger", _flag("uses_any_credit"))
    op.add_column("ledger", _flag("void_by_import"))
    op.add_column("ledger", sa.Column("recorded_in", sa.Integer()))
    op.create_index(
        "ix_ledger_payers", "ledger", ["person_id"], sqlite_where=sa.text("payer_id IS NOT NULL")
    )
    op.create_index("ix_ledger_payment", "ledger", ["payment"])
    op.execute("UPDATE ledger SET uses_any_credit = 1 WHERE kind = 'pay_in'")  # as it always has
    op.add_column("tickets", _flag("was_passed"))


def _make_one_kind_of_transfer() -> None:
    """A deposit or a withdrawal moved money between the cash box and its method's account."""
    other = (
        "CASE WHEN account != '' THEN account WHEN method IN ('check', 'zelle') THEN 'bank' "
        "ELSE method END"
    )
    for kind, source, destination, label in (
        ("deposit", "'cash'", other, "Cash moved to an account"),
        ("withdrawal", other, "'cash'", "Moved to the cash box"),
    ):
        op.execute(f"""
            UPDATE ledger SET kind = 'transfer', account = {source}, to_account = {destination},
                what = CASE what WHEN '' THEN '{label}' ELSE what END
            WHERE kind = '{kind}'
        """)


def _name_payers() -> None:
    """A guest's line had only its buyer's name, and credit that was passed on had no owner."""
    op.execute("""
        UPDATE ledger SET payer_id = nullif(coalesce(
            (SELECT id FROM people WHERE name = ledger.party COLLATE NOCASE),
            (SELECT person_id FROM spellings WHERE name_key = lower(ledger.party))
        ), person_id)
        WHERE kind IN ('payment', 'bounced') AND party != ''
    """)
    op.execute("""
        UPDATE ledger SET payer_id = (
            SELECT nullif(giver.person_id, ledger.person_id) FROM ledger AS giver
            WHERE giver.kind = 'credit_out' AND giver.id = ledger.id - 1
        ) WHERE kind = 'credit_in'
    """)


def _name_charges() -> None:
    """A line was for the pay-in or the lot of its own night and person.

    A buyer's money for a guest's withdrawn ticket has been the guest's credit, and stays so.
    """
    op.execute("""
        UPDATE ledger SET charge = (
            SELECT debt.id FROM ledger AS debt
            WHERE debt.kind = CASE WHEN ledger.item THEN 'lot' ELSE 'pay_in' END
                AND debt.person_id = ledger.person_id AND debt.night_id = ledger.night_id
                AND debt.item IS ledger.item AND debt.void IS NULL
                AND (debt.amount OR ledger.payer_id IS NULL)
        )
        WHERE void IS NULL AND night_id IS NOT NULL
            AND (kind IN ('payment', 'credit_in', 'refund') OR (kind = 'on_account' AND item))
    """)
    op.execute("""
        UPDATE ledger SET charge = 0
        WHERE kind IN ('payment', 'credit_in') AND charge IS NULL AND payer_id IS NOT NULL
    """)


# The checks that came into Checks to deposit, with whatever has taken each out again.
_CHECKS = """
    SELECT id, amount, (SELECT out.id FROM ledger AS out WHERE out.id = ledger.deposit
        AND out.void IS NULL) AS deposit,
        id IN (SELECT reverses FROM ledger WHERE void IS NULL AND account = 'checks'
            AND reverses IS NOT NULL) AS is_handed_back
    FROM ledger WHERE void IS NULL AND amount > 0
        AND kind IN ('payment', 'on_account', 'income', 'lent', 'opening', 'over', 'event_over')
        AND (account = 'checks' OR (account = '' AND method = 'check'))
    ORDER BY date, id
"""
_OUT_OF_CHECKS = """
    SELECT id, amount FROM ledger WHERE void IS NULL AND account = 'checks' AND kind IN (
        'transfer', 'to_cause', 'expense', 'refund', 'prize_paid', 'season_award'
    ) ORDER BY date, id
"""


def _tie_checks_to_transfers() -> None:
    """A plain transfer could take checks out without naming them. It took the oldest."""
    checks = _rows(_CHECKS)
    named = {check.deposit for check in checks}
    waiting = [check for check in checks if not (check.deposit or check.is_handed_back)]
    for outflow in _rows(_OUT_OF_CHECKS):
        total = 0
        for number, check in enumerate([] if outflow.id in named else waiting, 1):
            total += check.amount
            if total == outflow.amount:
                _set("deposit", {taken.id: outflow.id for taken in waiting[:number]})
                waiting = waiting[number:]
                break


_REFERENCED_LINES = """
    SELECT id, kind, payer_id, person_id, party, date, method, account, reference, deposit,
        (SELECT date FROM ledger AS back WHERE back.reverses = ledger.id AND back.void IS NULL)
            AS bounced_on
    FROM ledger WHERE void IS NULL AND reference != '' ORDER BY id
"""
_MONEY_IN = ("payment", "on_account", "lent", "income")
_MONEY_OUT = ("refund", "expense", "prize_paid")
_BOUNCES = ("bounced", "bounced_income")


def _join_lines() -> None:
    """Lines with one payer, day, method, account and reference were one payment.

    They stay apart if they were deposited or bounced apart.
    """
    people = {name.casefold(): person for person, name in _rows("SELECT id, name FROM people")}
    payments: defaultdict[tuple[object, ...], list[Any]] = defaultdict(list)
    for line in _rows(_REFERENCED_LINES):
        family = next((k for k in (_MONEY_IN, _MONEY_OUT, _BOUNCES) if line.kind in k), None)
        payer = line.payer_id or line.person_id
        if line.party and not line.payer_id and (not payer or line.kind in ("payment", "bounced")):
            payer = people.get(line.party.casefold(), line.party.casefold())
        if family and payer:
            usual = line.method
            if line.method in ("check", "zelle"):
                usual = "checks" if (line.method, family) == ("check", _MONEY_IN) else "bank"
            alike = (line.date, line.method, line.account or usual, line.reference)
            payments[payer, family, *alike, line.deposit, line.bounced_on].append(line)
    for (payer, *_), (first, *later) in payments.items():
        _set("payment", {line.id: first.id for line in later})
        if later and isinstance(payer, int):  # a gift in the same check had only the payer's name
            _set("payer_id", {line.id: payer for line in (first, *later) if not line.person_id})


# The lines for each pay-in that someone else paid toward, latest first, less any that bounced.
_PAID_FOR_GUESTS = """
    SELECT line.id, line.kind, line.amount, line.payer_id, line.charge, debt.amount AS price
    FROM ledger AS line JOIN ledger AS debt ON debt.id = line.charge
    WHERE line.void IS NULL
        AND line.charge IN (SELECT charge FROM ledger WHERE kind = 'payment' AND payer_id)
        AND line.id NOT IN (SELECT reverses FROM ledger WHERE reverses AND void IS NULL)
    ORDER BY line.id DESC
"""


def _set_apart_guests_credit() -> None:
    """What a buyer paid above a guest's lowered price has been the guest's credit, and stays so.

    It becomes a line of its own in the same payment, for no charge. Otherwise the next change to
    that night would hand it to the buyer unasked, though the guest may have spent it.
    """
    by_charge: defaultdict[int, list[Any]] = defaultdict(list)
    for line in _rows(_PAID_FOR_GUESTS):
        by_charge[line.charge].append(line)
    for lines in by_charge.values():
        own = sum(-x.amount if x.kind == "refund" else x.amount for x in lines if not x.payer_id)
        excess = sum(x.amount for x in lines if x.payer_id) + min(0, own) - lines[0].price
        for line in lines:
            if excess > 0 and line.payer_id and line.kind == "payment":
                _set_apart(line.id, line.amount, min(excess, line.amount))
                excess -= line.amount


def _set_apart(line: int, whole: int, part: int) -> None:
    """Have so much of a line name no charge. A statement that showed the line shows both parts."""
    if part == whole:
        _set("charge", {line: 0})
        return
    _set("amount", {line: whole - part})
    _copy("ledger", f"id = {line}", id="NULL", amount=part, charge=0, payment="ifnull(payment, id)")
    ((added,),) = _rows("SELECT max(id) FROM ledger")
    shown = f"entry = {line} AND amount = {whole}"
    _copy("statement_ties", shown, entry=added, amount=part)
    op.execute(f"UPDATE statement_ties SET amount = {whole - part} WHERE {shown}")


def _copy(table: str, which: str, **changed: object) -> None:
    columns = (column.name for column in _rows(f"PRAGMA table_info({table})"))
    values = ", ".join(str(changed.get(name, f'"{name}"')) for name in columns)
    op.execute(f"INSERT INTO {table} SELECT {values} FROM {table} WHERE {which}")


def _create_event_table(name: str, texts: str, numbers: str, *others: Any) -> None:
    op.create_table(
        name,
        *(sa.Column(key, sa.Integer(), nullable=False) for key in ("night_id", "position")),
        *(sa.Column(column, sa.Text(), nullable=False) for column in texts.split()),
        *(sa.Column(column, sa.Integer(), nullable=False) for column in numbers.split()),
        *others,
        _refers(name, "night_id", "nights.id"),
        sa.PrimaryKeyConstraint("night_id", "position", name=op.f(f"pk_{name}")),
    )


def _add_the_raffle() -> None:
    op.add_column("ticket_types", _flag("is_at_door"))
    is_open: sa.Column[bool] = sa.Column("is_open_to_winners", sa.Boolean(), nullable=False)
    _create_event_table("baskets", "title about donor", "key number value", is_open)
    person = sa.Column("person", sa.Integer()), _refers("draws", "person", "people.id")
    _create_event_table("draws", "name ticket claim", "basket", *person)
    _create_event_table("worths", "benefit name", "amount")


def _add_locking() -> None:
    op.add_column("nights", sa.Column("locked", sa.Date()))
    op.create_table(
        "night_changes",
        *(sa.Column(name, sa.Integer(), nullable=False) for name in ("id", "night_id")),
        sa.Column("day", sa.Date(), nullable=False),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("action", "what")),
        *(sa.Column(name, sa.Integer()) for name in ("before", "after")),
        sa.Column("was_locked", sa.Boolean(), nullable=False),
        _refers("night_changes", "night_id", "nights.id"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_night_changes")),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_night_changes_night_id", "night_changes", ["night_id"])
