"""A short name on one tab is matched here to the whole names on the others."""

import re
from collections.abc import Iterable

from bunco_desk.domain.basics.names import name_key, search_key

_NICKNAME = re.compile(r"""\s*["“(]([^\W\d][^"”()]*)["”)]""")


def _words(name: str) -> list[str]:
    return search_key(name).replace(".", " ").split()


def is_short(name: str) -> bool:
    """Say whether a name is like “Mae” or “Mae S.”, with no whole surname."""
    _, *rest = _words(name) or [""]
    return all(len(word) == 1 for word in rest)


class WholeNames:
    """This knows each name by its first name, and by any nickname that it has."""

    def __init__(self, names: Iterable[tuple[str, str]]) -> None:
        """Take each name with its nickname. One may also be within the name, in quotes."""
        self._by_first_word: dict[str, dict[str, tuple[str, list[str]]]] = {}
        for name, nickname in names:
            within = _NICKNAME.search(name)
            first, *rest = _words(_NICKNAME.sub("", name)) or [""]
            for called in filter(None, (first, nickname, within and within[1])):
                words = [*_words(called), *rest] or [""]
                self._by_first_word.setdefault(words[0], {}).setdefault(
                    name_key(name), (name, words)
                )

    def meant_by(self, name: str) -> list[str]:
        """Return the other names that this one could stand for."""
        words = _words(name) or [""]

        def fits(others: list[str]) -> bool:
            if len(words) == 2 and len(words[1]) == 1:
                return len(others) > 1 and others[-1].startswith(words[1])
            return others[: len(words)] == words

        known = self._by_first_word.get(words[0], {}).values()
        found = [other for other, others in known if fits(others) and _words(other) != words]
        whole = [other for other in found if not is_short(other)]
        # “Mae S.” is no rival of “Mae Sato”, since it stands for the same person.
        return whole or [other for other in found if len(_words(other)) > len(words)]
