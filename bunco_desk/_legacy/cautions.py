"""These two vets came before `asking.vet`, which gives every reason to ask at once."""

from bunco_desk.domain.basics.errors import Caution
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.bookkeeping.accounts import MoneyAccount
from bunco_desk.services.bookkeeping.cautions import Source, cover, overdrawn_accounts
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.season_store import load_seasons


class Overdrawn(Caution):
    """An account would go below zero. The secretary may say where the money came from, or not."""

    def __init__(self, account: MoneyAccount, short: Cents) -> None:
        super().__init__(f"{account.name} would go below zero.")
        self.account = account
        self.short = short


def mind_closed_seasons(club: ClubFile) -> None:
    """Refuse to correct or void a movement of a closed season, or to move one into it."""
    changed = [pair for pair in club.entries_written if pair[0] and pair[0].is_movement]
    days = {entry.date for pair in changed for entry in pair if entry}
    if not days:
        return
    for season in load_seasons(club):
        if season.closed and any(map(season.includes, days)):
            raise Caution(
                f"That money lies in the closed season {season.name}, so its report would change. "
                "If you mean it, do it once more."
            )


def mind_balances(club: ClubFile, sources: dict[str, Source]) -> None:
    """Refuse a change that overdraws an account, unless `sources` has an answer for it."""
    for account, short in overdrawn_accounts(club).items():
        if account.key not in sources:
            raise Overdrawn(account, short)
        cover(club, account.key, short, sources[account.key])
