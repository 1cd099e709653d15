"""The books' reasons to ask become the window's question here, and its answers become theirs."""

from collections.abc import Callable, Hashable, Mapping, Sequence

from bunco_desk.domain.basics.errors import Caution
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.words import count, listed
from bunco_desk.domain.bookkeeping.accounts import CHECKS, MoneyAccount
from bunco_desk.services.bookkeeping import asking, cautions
from bunco_desk.services.bookkeeping.asking import Answers, Question, Reason, Why
from bunco_desk.services.bookkeeping.cautions import Source
from bunco_desk.services.bookkeeping.knock_ons import KnockOn
from bunco_desk.services.club import members
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.ui.kit.asking import Pick, Query

_Money = Callable[[Cents], str]
_MOST_EFFECTS = 6
_VERBS = (
    *("Add", "Cancel", "Change", "Check", "Close", "Correct", "Count", "Delete", "Edit", "Finish"),
    *("Give", "Hand", "Import", "Keep", "Leave", "Lock", "Make", "Mend", "Merge", "Move", "Pass"),
    *("Pay", "Postpone", "Put", "Record", "Refund", "Remove", "Rename", "Reopen", "Say", "Sell"),
    *("Set", "Settle", "Stop", "Take", "Type", "Use", "Void"),
)
_TITLES: dict[Why, str] = {
    "doubt": "Is that right?",
    "season": "Change a closed season?",
    "locked": "Change a locked fundraiser?",
    "handed over": "Change what it raised?",
    "confirmed": "Change what a statement showed?",
    "deposited": "Change what went to the bank?",
    "overdrawn": "More than the account holds",
    "finished": "Correct a finished night?",
}


def vet(
    club: ClubFile,
    answers: Mapping[Hashable, object],
    money: _Money,
    doubts: Sequence[str],
    night_being_read: int | None = None,
) -> None:
    """Raise a `Question` about the change under way, unless the window's `answers` cover it."""
    seen = {reason: answer for reason, answer in answers.items() if isinstance(reason, Reason)}
    sources = {
        reason.account.key: answer
        for reason, answer in seen.items()
        if reason.account and isinstance(answer, Source)
    }
    taken = frozenset(answer for answer in seen.values() if isinstance(answer, KnockOn))
    asking.vet(club, Answers(frozenset(seen), sources, taken), money, doubts, night_being_read)


def worded(club: ClubFile, question: Caution, money: _Money, verb: str = "") -> Caution:
    """Return a `Question` as the window's `Query`, once its change has been rolled back."""
    if not isinstance(question, Question):
        return question
    effects = list(question.effects) or ["No balance changes."]
    if len(effects) > _MOST_EFFECTS:
        kept = effects[: _MOST_EFFECTS - 1]
        effects = [*kept, f"And {count(len(effects) - len(kept), 'more change')}."]
    short = {reason: reason.account for reason in question.reasons if reason.account}
    picks = [
        Pick(
            reason,
            f"Where did it come from{f', for {account.name}' if len(short) > 1 else ''}?",
            _sources(club, account, reason, money),
        )
        for reason, account in short.items()
    ]
    for reason in question.reasons:
        if (offer := reason.offer) and offer.less:
            options = [(False, offer.leaving), (offer, offer.taking)]
            picks.append(
                Pick(reason, offer.question, options[::-1] if offer.is_likely else options)
            )
    reasons: dict[Hashable, str] = {reason: reason.words for reason in question.reasons}
    title = _TITLES[question.reasons[0].why]
    query = Query(title, reasons, _as_order(question.action), verb, effects, picks)
    if any(reason.why == "finished" for reason in question.reasons):
        query.verb = verb or "Correct it"
        query.way_back = "Leave it as it is"
        query.effects = [f"{question.action}.", *(effects if question.effects else ())]
    return query


def _as_order(action: str) -> str:
    """Word a change's name for a button. Some names only state a fact, as "Ana paid" does."""
    return action if action.partition(" ")[0].rstrip(":") in _VERBS else f"Record: {action}"


def _sources(
    club: ClubFile, account: MoneyAccount, reason: Reason, money: _Money
) -> list[tuple[Source, str]]:
    """Return where money may have come from. The first answer makes up no transfer.

    An account is offered only if it covers it all, and is not where the money is going.
    """
    short, spared = reason.short, reason.moved_to

    def share_words(giver: MoneyAccount, share: Cents) -> str:
        whole = ", in whole checks" if giver.key == CHECKS and share > short else ""
        return f"{money(share)} from {giver.name}{whole}"

    options = [(Source(), f"Leave {account.name} below zero")]
    shares = cautions.gathering(club, account.key, short, cash_last=True, spared=spared)
    if len(shares) > 1:
        gathered = Source(gathered=True, cash_last=True, spared=spared)
        options.append((gathered, listed(map(share_words, shares, shares.values()))))
    for giver, share in cautions.covering_alone(club, account.key, short).items():
        if giver.key not in spared:
            words = f"From {giver.name}" if share == short else share_words(giver, share)
            options.append((Source(giver.key), words))
    was_there = (Source(was_there=True), "The club had it before Bunco Desk")
    options.insert(0 if reason.is_new_to_books else len(options), was_there)
    lenders = (p for p in members.everyone(club).values() if p.role != "guest" and not p.archived)
    options += ((Source(lender=person.id), f"{person.name} lent it") for person in lenders)
    return options
