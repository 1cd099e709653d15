"""The solver says whether a set of score cards could have come from a real room.

A card and a starting table fix a player's path: the table and the result in every round. The
night is possible if each player can be given a start so that no (round, table, result) cell holds
more than two, and those who share a cell, being partners, part or stay as the rules say. Ghosts
fill whatever is left, so they need no paths. A path is one integer, with a bit for each cell.
"""

import time
from collections.abc import Sequence

from bunco_desk.domain.game.rotation import destination
from bunco_desk.domain.model.night import WIN
from bunco_desk.domain.model.room import TABLE_SIZE
from bunco_desk.domain.model.rules import Rules


class OutOfTime(Exception):
    """The room is too large to settle before the deadline."""


class CardSolver:
    """A solver searches for starting tables that fit the cards, for one size of room."""

    def __init__(self, rules: Rules, headcount: int, deadline: float) -> None:
        """Prepare to search until `deadline`, which is on the clock of `time.monotonic`."""
        self._rules = rules
        self._deadline = deadline
        self._tables = -(-headcount // TABLE_SIZE)
        self._ghosts = -headcount % TABLE_SIZE
        self._paths: dict[str, list[int]] = {}

    def possible(self, cards: Sequence[str]) -> bool:
        """Return whether the cards fit. They are all of one length, with only wins and losses."""
        rounds = self._rounds = len(cards[0])
        self._all_cells = (1 << rounds * 2 * self._tables) - 1
        # These three have a bit for each round but the last: what happens after that round.
        moves = sum(1 << n for n in range(rounds - 1) if (n + 1) % self._rules.move_every == 0)
        self._parting = moves if self._rules.partners == "change" else 0
        self._staying = (1 << rounds - 1) - 1 & ~self._parting
        self._agreeing: dict[int, bool] = {0: True}
        return self._place([self._paths_of(card) for card in cards], 0, 0)

    def _paths_of(self, card: str) -> list[int]:
        """Return the card's path from each starting table."""
        if card not in self._paths:
            self._check_clock()
            paths = self._paths[card] = []
            for table in range(self._tables):
                path = 0
                for index, mark in enumerate(card):
                    side = 2 * table + 1 if mark == WIN else 2 * table
                    path |= 1 << (side * len(card) + index)
                    if (index + 1) % self._rules.move_every == 0:
                        table = destination(self._rules, table, mark == WIN, self._tables)
                paths.append(path)
        return self._paths[card]

    def _agree(self, shared: int) -> bool:
        """Return whether two players can be partners in just these cells."""
        if shared not in self._agreeing:
            together = 0  # a bit for each round in which the two are partners
            cells = shared
            while cells:
                together |= cells & (1 << self._rounds) - 1
                cells >>= self._rounds
            again = together >> 1
            self._agreeing[shared] = not (
                together & again & self._parting or (together ^ again) & self._staying
            )
        return self._agreeing[shared]

    def _place(self, choices: list[list[int]], once: int, twice: int) -> bool:
        """Return whether each remaining player can take one of the paths in their `choices`.

        `once` has the cells that hold at least one player so far, and `twice` those that are full.
        """
        if not choices:
            return True
        self._check_clock()
        if not self._ghosts and not self._can_fill(choices, once, twice):
            return False
        fewest, *rest = sorted(choices, key=len)
        for path in fewest:
            full = twice | once & path
            narrowed = []
            for paths in rest:
                left = [other for other in paths if not other & full and self._agree(other & path)]
                if not left:
                    break
                narrowed.append(left)
            else:
                if self._place(narrowed, once | path, full):
                    return True
        return False

    def _can_fill(self, choices: list[list[int]], once: int, twice: int) -> bool:
        """Return whether two players can still reach every cell, as they must with no ghosts."""
        for paths in choices:
            reach = 0
            for path in paths:
                reach |= path
            twice |= once & reach
            once |= reach
        return twice == self._all_cells

    def _check_clock(self) -> None:
        if time.monotonic() >= self._deadline:
            raise OutOfTime
