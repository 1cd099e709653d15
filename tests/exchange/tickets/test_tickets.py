import pytest

from tests.support import CASES, night_file

DAY = "2026-09-10"


@pytest.fixture
def planned(cli):
    cli.ok(
        "import",
        cli.file(
            night_file(
                players=[], rounds=[], finished=False, kind="fundraiser", pot={"pay_in": "25"}
            )
        ),
    )
    return cli


def imported(cli, content):
    (cli.folder / "tickets.csv").write_text(content, encoding="utf-8")
    cli.ok("import", cli.folder / "tickets.csv", "--night", DAY)
    return [player["name"] for player in cli.show("night", DAY)["players"]], cli.show("money")


@pytest.mark.parametrize(
    ("name", "players"),
    [
        ("eventbrite", ["Ana Reyes", "Cleo Marsh", "Lena Reyes"]),
        ("typed", ["Ana Reyes", "Ana Reyes's guest", "Cleo Marsh"]),
    ],
)
def test_the_ticket_cases_twice_over(planned, name, players):
    for _ in range(2):
        names, money = imported(
            planned, (CASES / "sheets" / f"tickets-{name}.csv").read_text("utf-8")
        )
        assert (names, money["held"], money["owed"]) == (players, "70.00", {})
    night = planned.show("night", DAY)
    assert (night["money"]["pay_ins"], night["next_round"]) == ("70.00", None)
    assert [person["role"] for person in planned.show("members")] == ["guest"] * 3


@pytest.mark.parametrize(
    "content",
    [
        "Buyer first name;Buyer last name;Guest name;Ticket number;Total amount;Payment status\n"
        "Ana;Reyes;;1;25,00;Succeeded\nAna;Reyes;;2;25,00;Succeeded\nBo;Li;Cleo "
        "Marsh;3;20;Succeeded\nBo;Li;;4;20;Refunded",
        "First Name,Last Name,Email,Qty,Item,Amount Paid,Refund Amount\n"
        "Ana,Reyes,,2,Seat,USD "
        "50.00,0.00\nCleo,Marsh,,1,Seat,$20,\nBo,Li,,1,Seat,$25,$25.00\nTotal,,,4,,$95,",
    ],
)
def test_other_ticket_lists(planned, content):
    names, money = imported(planned, content)
    assert (names, money["held"]) == (["Ana Reyes", "Ana Reyes's guest", "Cleo Marsh"], "70.00")


def test_a_ticket_that_is_not_paid_for_is_owed(planned):
    _, money = imported(planned, "Name,Paid\nAna Reyes,yes\nCleo Marsh,no\nDev Rao,\n")
    assert (money["held"], money["owed"]) == ("25.00", {"Cleo Marsh": "25.00", "Dev Rao": "25.00"})


def test_tickets_need_a_night_that_exists(cli):
    path = CASES / "sheets" / "tickets-typed.csv"
    assert "--night DATE" in cli.run("import", path).err
    assert "no night on" in cli.run("import", path, "--night", DAY).err
    assert cli.run("import", path, "--as", "tickets").status == 2
    assert cli.show("members") == []


@pytest.mark.parametrize(
    ("content", "players", "held", "owed"),
    [
        ("Name,Tickets,Amount,Paid?\nBea,1,$25,No", 1, "0.00", "25.00"),
        ("Name,Tickets,Total,Amount Paid\nBea,1,$25,$10", 1, "10.00", "15.00"),
        ("Name,# Tickets Ordered,Paid?,Amount\nBea,2,Yes,$40", 2, "40.00", None),
        ("Name,Tickets,Paid\nBea,1,Check #1042\n,1,\nCy,1,$20 cash", 2, "45.00", None),
        (
            "Name,Ticket Type,Price,Ticket "
            "Revoked\nBea,Seat,25,FALSE\nBea,Donation,9,FALSE\nCy,Seat,25,TRUE",
            1,
            "34.00",
            None,
        ),
    ],
    ids=range(5),
)
def test_what_was_paid_is_told_from_what_is_due(planned, content, players, held, owed):
    names, money = imported(planned, content)
    assert (len(names), money["held"], money["owed"].get("Bea")) == (players, held, owed)


def test_a_newer_list_brings_payments_and_points_out_refunds(planned):
    imported(planned, "Name,Paid,Status\nAna,no,\nBea,25,")
    assert imported(planned, "Name,Paid,Status\nAna,25,\nBea,25,Refunded")[1]["held"] == "50.00"
    assert (
        "Bea's ticket is refunded"
        in planned.ok("import", planned.folder / "tickets.csv", "--night", DAY).err
    )
