"""This table says where each released name lives now, if it left its module or was renamed.

A key is a module's present path. Under it, each old name points to `module:name`. Paths are below
`bunco_desk`. The `:name` part can be left off where the name itself has not changed.
"""

MOVED_NAMES: dict[str, dict[str, str]] = {
    "domain.door": {"Accounts": "domain.door:PlayerBalances"},
    "services.imports.ticket_changes": {"News": "services.imports.ticket_changes:SaleChanges"},
    "starting": {"plain_imports": "_legacy.starting", "without_extras": "_legacy.starting"},
    "ui.club.terms_editor": {"Fold": "ui.kit.fold"},
}
