"""This table says where each released name lives now, if it left its module or was renamed.

A key is a module's present path. Under it, each old name points to `module:name`. Paths are below
`bunco_desk`. The `:name` part can be left off where the name itself has not changed.
"""

MOVED_NAMES: dict[str, dict[str, str]] = {
    "artwork": dict.fromkeys(("BODY_FONT", "HEADING_FONT", "bundled_font", "load_fonts"), "fonts"),
    "domain.basics.names": {"match_quality": "_legacy.name_matching"},
    "domain.bookkeeping.books": {
        "explain_debt": "_legacy.bookkeeping",
        "held_by_method": "_legacy.bookkeeping",
        "held_online": "_legacy.bookkeeping",
    },
    "domain.bookkeeping.movements": {
        "CashBox": "_legacy.bookkeeping",
        "Stake": "_legacy.bookkeeping",
        "at_stake": "_legacy.bookkeeping",
        "cash_box": "_legacy.bookkeeping",
    },
    "domain.door": {
        "Accounts": "domain.door_balances:PlayerBalances",
        "DoorCount": "domain.door_balances",
        "PlayerBalances": "domain.door_balances",
        "door_count": "domain.door_balances",
    },
    "domain.fundraiser.fundraising": {
        "TICKET": "domain.fundraiser.tickets",
        "topped_up": "_legacy.single_tickets",
        "with_ticket": "_legacy.single_tickets",
    },
    "domain.fundraiser.tickets": {"passed": "domain.fundraiser.passing_on"},
    "domain.model.ledger": {"ONLINE": "_legacy.bookkeeping"},
    "domain.model.room": {"destination": "domain.game.rotation"},
    "domain.reconciling.matching": {
        "NOT_THE_CLUBS": "domain.reconciling.verdicts",
        "Outcome": "domain.reconciling.verdicts",
        "Way": "domain.reconciling.verdicts",
    },
    "domain.reconciling.statements": {
        "Comparison": "domain.reconciling.agreeing",
        "compared": "domain.reconciling.agreeing",
        "fingerprint": "domain.reconciling.identity",
        "seen_before": "domain.reconciling.identity",
    },
    "ui.statements.forms": {"against_the_books": "ui.statements.agreeing"},
    "domain.reporting.treasurer": {"night_report": "_legacy.bookkeeping"},
    "exchange.files": {"decode": "_legacy.file_reading"},
    "exchange.night_file.pot_reader": {"read_pot": "_legacy.night_file_parts"},
    "exchange.night_file.reader": {"iso_date": "exchange.night_file.value_types"},
    "exchange.night_file.round_reader": {"RoundReader": "_legacy.night_file_parts"},
    "exchange.night_file.tickets": {
        "ticket_key": "_legacy.night_file_parts",
        "with_tickets_read": "_legacy.night_file_parts",
    },
    "exchange.sheets.workbook_reader": {
        "MAX_CELLS": "exchange.sheets.limits",
        "MAX_ROWS": "exchange.sheets.limits",
        "Page": "exchange.sheets.workbook_formats.grid",
        "TOO_MANY_ROWS": "exchange.sheets.limits",
        "read_workbook": "_legacy.file_reading",
    },
    "exchange.tickets.doubts": {
        "column_doubts": "_legacy.ticket_steps",
        "remarks": "exchange.tickets.row",
    },
    "exchange.tickets.refunds": {
        "take_off": "_legacy.ticket_steps",
        "withdraw": "_legacy.ticket_steps",
        "without_a_sale": "_legacy.ticket_steps",
    },
    "exchange.tickets.row_status": {
        "Sense": "_legacy.ticket_steps",
        "Unanswered": "_legacy.ticket_steps",
    },
    "printing.catalogue": {
        "KINDS": "_legacy.printing.catalogue",
        "SHEETS": "_legacy.printing.catalogue",
        "SheetKind": "_legacy.printing.catalogue",
    },
    "printing.output": {
        "copies_of": "_legacy.printing.output",
        "pages_of": "_legacy.printing.output",
        "pdf_of": "_legacy.printing.output",
        "print_pages": "_legacy.printing.output",
    },
    "printing.picture": {
        "night_picture": "_legacy.printing.sheets",
        "winners_of": "_legacy.printing.sheets",
    },
    "services.bookkeeping.cautions": {
        "Overdrawn": "_legacy.cautions",
        "mind_balances": "_legacy.cautions",
        "mind_closed_seasons": "_legacy.cautions",
    },
    "services.bookkeeping.money": {"amend": "_legacy.editing"},
    "services.club.safekeeping": {"make_ready": "services.club.opening"},
    "services.editing": {"edit_night": "_legacy.editing"},
    "services.fundraiser.fundraisers": {
        "Guests": "services.fundraiser.new_tickets",
        "Ticket": "services.fundraiser.new_tickets",
        "add_tickets": "_legacy.ticket_selling",
        "sell_tickets": "_legacy.ticket_selling",
    },
    "services.fundraiser.tickets": {
        "pay_tickets": "services.fundraiser.ticket_money",
        "refund_ticket": "services.fundraiser.ticket_money",
        "refundable": "services.fundraiser.ticket_money",
    },
    "services.imports.ticket_changes": {
        "News": "services.imports.ticket_changes:SaleChanges",
        "news_of": "services.imports.ticket_comparing",
    },
    "starting": {"plain_imports": "_legacy.starting", "without_extras": "_legacy.starting"},
    "storage.file_guard": {"Tether": "storage.file_guard:FileGuard"},
    "storage.ledger_store": {
        "latest_movements": "storage.ledger_rows",
        "read_voids": "storage.ledger_rows",
        "summed_entries": "storage.ledger_rows",
        "unsettled_entries": "storage.ledger_rows",
    },
    "storage.schema": {"APPLICATION_ID": "storage.formats", "REVISION": "storage.formats"},
    "ui.club.hand_over": {"hand_over": "_legacy.printing.saving"},
    "ui.club.terms_editor": {"Fold": "ui.kit.fold"},
    "ui.exporting": {"save_sheet": "_legacy.printing.saving"},
    "ui.kit.fields": {"DateField": "ui.kit.date_field"},
    "ui.kit.layout": {"is_short": "ui.kit.look"},
    "ui.main_window.pages": {"NightPlace": "ui.places"},
    "ui.money.forms": {
        "charge_dues": "ui.money.batch_forms",
        "fifty_fifty": "ui.money.batch_forms",
    },
    "ui.night.event.ticket_forms": {
        "pay_form": "ui.night.event.ticket_money_forms",
        "refund_form": "ui.night.event.ticket_money_forms",
        "void_form": "ui.night.event.ticket_money_forms",
    },
    "ui.night.forms": {"delete_night": "ui.night.calling_off"},
    "ui.night.prizes.envelopes": {"envelope_lines": "_legacy.envelope_lines"},
}
