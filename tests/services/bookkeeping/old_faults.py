"""These write the rows that an earlier version could leave, past the guards of the present one."""

from sqlalchemy import delete, insert, update

from bunco_desk.domain.model.ledger import Entry
from bunco_desk.services.bookkeeping import books, deposits, money
from bunco_desk.services.club import members
from bunco_desk.services.fundraiser import tickets
from bunco_desk.services.night import door, nights
from bunco_desk.storage.ledger_rows import row_of
from bunco_desk.storage.schema import ledger
from tests.services.bookkeeping.test_payments import pay_by_statement
from tests.support import DAY, NAMES, start_fundraiser


def write(club, *statements):
    with club.change("As an earlier version did") as connection:
        for statement in statements:
            connection.execute(statement)
    club.undo()  # which, with the redo, drops whatever was remembered of the old rows
    club.redo()


def adding(entry):
    return insert(ledger).values(row_of(entry))


def check_deleted_after_banking(club):
    members.add_people(club, NAMES[:1])
    check = money.record(club, Entry("on_account", DAY, 2000, 1, method="check", reference="77"))
    delete_after_banking(club, check)


def delete_after_banking(club, check):
    deposits.make_deposit(club, 0, [check.id], DAY)
    write(club, update(ledger).where(ledger.c.id == check.id).values(void=DAY))


def part_of_a_check_moved(club):
    members.add_people(club, NAMES[:2])
    for person, amount in ((1, 2000), (2, 3000)):
        money.record(club, Entry("on_account", DAY, amount, person, method="check"))
    write(club, adding(Entry("transfer", DAY, 2500, account="checks", to_account="bank")))


def spent_from_the_checks(club):
    money.record(club, Entry("income", DAY, 5000, method="zelle"))
    write(club, adding(Entry("fee", DAY, 1200, method="other", account="checks")))


def forgiven_ticket_voided(club):
    night = start_fundraiser(club)
    ana = tickets.sell(club, night, tickets.Order(NAMES[0], 1, 2000, 0))
    tickets.void_ticket(club, night, 0)
    write(club, adding(Entry("forgiven", DAY, 2000, ana)))


def too_much_forgiven(club):
    members.add_people(club, NAMES[:1])
    money.charge_dues(club, [1], 500, "Dues", DAY)
    write(club, adding(Entry("forgiven", DAY, 800, 1)))


def buyers_money_left_with_her_guest(club):
    members.add_people(club, NAMES[:2])
    write(club, adding(Entry("payment", DAY, 2000, 2, "Ticket", payer=1, charge=0)))


def confirmed_tick_erased(club):
    members.add_people(club, NAMES[:1])
    door.mark_paid(club, nights.create_night(club, DAY).id, 1, method="venmo")
    pay_by_statement(club, NAMES[0], 500)
    write(club, delete(ledger).where(ledger.c.id == books.all_entries(club)[-1].id))
